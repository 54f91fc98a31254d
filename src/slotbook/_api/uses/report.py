"""`Store.report`."""

from pathlib import Path

from slotbook._arguments import Day, parse_day
from slotbook._diagnostics import progress
from slotbook._errors import BadArgumentError
from slotbook._pages.output import page_path
from slotbook._query_text.redaction import Redactor
from slotbook._report.page import render_report
from slotbook._store import StoreOnDisk


def report(
    path: Path,
    output: Path,
    owner: str | None,
    redact: bool,
    team_label: str,
    first_day: Day | None,
    last_day: Day | None,
) -> Path:
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    if not isinstance(owner, str | None):
        raise BadArgumentError(f"{owner!r} is not text. Give a team's name.", "owner")
    output = page_path(output)
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db, progress() as show_step:
        show_step("Pricing the jobs and replaying their demand")
        page = render_report(
            db,
            first,
            last,
            team_label=team_label,
            owner=owner,
            redactor=Redactor(store.redaction_secret()) if redact else None,
            store_warnings=store.warnings,
            step=show_step,
        )
    output.write_text(page, encoding="utf-8")
    return output
