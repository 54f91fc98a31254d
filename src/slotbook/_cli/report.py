"""`slotbook report`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._arguments import DEFAULT_REPORT, DEFAULT_TEAM_LABEL
from slotbook._cli.command import StoreCommand
from slotbook._cli.options import first_day_option, last_day_option, store_option
from slotbook._output import say


@click.command(cls=StoreCommand)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    default=DEFAULT_REPORT,
    show_default=True,
    help="The HTML file to write.",
)
@click.option(
    "--owner",
    metavar="NAME",
    help="Show only this team's costs, queries, datasets and savings. A saving's evidence can still count other "
    "teams' runs of a shared query or table, and name their tables.",
)
@click.option(
    "--redact",
    is_flag=True,
    help="Give people pseudonyms, and remove literals and comments from queries, so that the page can be sent on.",
)
@click.option(
    "--team-label",
    default=DEFAULT_TEAM_LABEL,
    show_default=True,
    metavar="KEY",
    help="The job label that names a team. The default gives way to the store's owners.csv. If no job has a team, "
    "folders stand in.",
)
@first_day_option
@last_day_option
@store_option
def report(
    output: Path,
    owner: str | None,
    redact: bool,
    team_label: str,
    first_day: str | None,
    last_day: str | None,
    store_path: Path,
) -> None:
    """Write a cost report as one HTML file that works offline, and print its path.

    Without --redact it holds users' addresses and the start of the costliest queries' text.
    """
    written = Store(store_path).report(
        output, owner=owner, redact=redact, team_label=team_label, first_day=first_day, last_day=last_day
    )
    say(str(written))
