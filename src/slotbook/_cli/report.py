"""`slotbook report`."""

from datetime import datetime
from pathlib import Path

import click

from slotbook._cli.options import first_day_option, last_day_option, store_option
from slotbook._errors import SlotbookError
from slotbook._output import say
from slotbook._report.page import render_report
from slotbook._store import Store
from slotbook._store.progress import progress


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    default="slotbook-report.html",
    show_default=True,
    help="The HTML file to write.",
)
@click.option(
    "--team-label",
    default="team",
    show_default=True,
    metavar="KEY",
    help="The job label that names a team. If no job has it, folders stand in for teams.",
)
@first_day_option
@last_day_option
@store_option
def report(
    output: Path, team_label: str, first_day: datetime | None, last_day: datetime | None, store_path: Path
) -> None:
    """Write a cost report as one HTML file that works offline, and print its path.

    It holds users' addresses and the start of the costliest queries' text.
    """
    if output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{output} does not end in .html. The report is a web page.", param_hint="-o")
    if not output.parent.is_dir():
        raise SlotbookError(f"Cannot write {output}: there is no folder {output.parent}.")
    store = Store(store_path)
    with store.reading() as db, progress() as show_step:
        show_step("Pricing the jobs and replaying their demand")
        page = render_report(
            db, first_day and first_day.date(), last_day and last_day.date(), team_label, store.warnings
        )
    output.write_text(page, encoding="utf-8")
    say(str(output.absolute()))
