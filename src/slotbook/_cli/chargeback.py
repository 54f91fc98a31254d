"""`slotbook chargeback`."""

from datetime import datetime
from pathlib import Path

import click

from slotbook._cli.options import first_day_option, format_option, last_day_option, store_option
from slotbook._costs.chargeback import Share, chargeback_rows, why_unallocated
from slotbook._costs.warnings import cost_warnings
from slotbook._output import print_rows, warn
from slotbook._store import Store


def _dimension(ctx: click.Context, param: click.Parameter, value: str) -> str:
    kind, _, key = value.partition(":")
    if value.lower() in ("user", "project", "folder", "dbt_model"):
        return value.lower()
    if kind.lower() == "label" and key:
        return f"label:{key}"
    raise click.BadParameter(f"{value!r} is not user, project, folder, dbt_model or label:KEY, such as label:team.")


@click.command()
@click.option(
    "--by",
    required=True,
    metavar="user|project|folder|dbt_model|label:KEY",
    callback=_dimension,
    help="Whom to charge. A folder is the one that directly held the job's project.",
)
@first_day_option
@last_day_option
@format_option
@store_option
def chargeback(
    by: str, first_day: datetime | None, last_day: datetime | None, output_format: str, store_path: Path
) -> None:
    """Share the bill out among its owners.

    The rows add up to slotbook.daily_costs. Slots held in an hour that nobody used belong to (idle), and work with
    no owner to (unallocated).

    \b
      slotbook chargeback --by label:team --from 2025-06-01 --to 2025-06-30
      slotbook chargeback --by project --format csv > projects.csv
    """
    if first_day and last_day and first_day > last_day:
        raise click.UsageError(f"--from {first_day.date()} is after --to {last_day.date()}.")
    with Store(store_path).reading() as db:
        shares = chargeback_rows(db, by, first_day, last_day)
        notes = cost_warnings(db, first_day, last_day)
        if not shares:
            notes.append("Nothing was billed on these days. `slotbook status` shows which days are loaded.")
        elif all(share.owner in ("(idle)", "(unallocated)") for share in shares):
            notes += why_unallocated(db, by)
    # Only folders have a name beside their id.
    width = None if by == "folder" else -1
    print_rows(Share._fields[:width], (share[:width] for share in shares), output_format, ("cost", "estimated_cost"))
    for note in notes:
        warn(note)
