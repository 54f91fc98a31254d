"""`Store.alerts`."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import Instant, parse_dollars, parse_instant
from slotbook._costs.period import Row, named_rows
from slotbook._errors import BadArgumentError
from slotbook._store import StoreOnDisk
from slotbook._wording import counted

_COLUMNS = {"alert": str, "subject": str, "billing_date": date, "cost": Decimal, "expected_cost": Decimal, "cause": str}
_FIRST_YEAR = 2000
_NAMED_PROJECTS = 5


def alerts(path: Path, budget: Decimal | float | str | None, as_of: Instant | None) -> QueryResult:
    dollars = None if budget is None else parse_dollars(budget, "budget")
    clock = parse_instant(as_of, "as_of")
    if clock and clock.year < _FIRST_YEAR:
        raise BadArgumentError(f"{clock.date()} is before BigQuery. Give a time from {_FIRST_YEAR} on.", "as_of")
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db:
        db.execute("set variable slotbook_budget = ?", [dollars])
        db.execute("set variable slotbook_as_of = ?", [clock])
        checks = named_rows(
            db,
            "from slotbook.alert_checks order by alert = 'spike', alert, subject != 'total', "
            "cost - expected_cost desc, subject",
        )
    rows = [[getattr(check, name) for name in _COLUMNS] for check in checks if check.outcome == "alert"]
    notes = _notes(checks)
    if clock and checks:  # a bare date is midnight UTC, when the day before has not ended in the US
        day, time = checks[0].billing_date, f"{clock:%Y-%m-%d %H:%M} UTC"
        notes.insert(0, f"Judged {day}, the last billing day (US Pacific) that had ended by {time}.")
    return QueryResult(schema_of(_COLUMNS, ("cost", "expected_cost")), rows, store.warning_lines + notes)


def _notes(checks: Sequence[Row]) -> list[str]:
    """What came of the checks that raised no alert, so that one that could not be made never passes in silence."""
    totals = [check for check in checks if check.subject == "total" and check.outcome != "alert"]
    notes = [f"{check.billing_date}: {check.cause}" for check in totals]
    projects = [check.subject for check in checks if check.subject != "total" and check.outcome == "too_little_history"]
    if projects:
        named = ", ".join(projects[:_NAMED_PROJECTS]) + (" and more" if len(projects) > _NAMED_PROJECTS else "")
        notes.append(f"Not judged, with too little history: {counted(len(projects), 'project')} ({named}).")
    return notes
