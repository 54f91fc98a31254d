"""`slotbook chargeback`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import first_day_option, format_option, last_day_option, store_option


@click.command(cls=StoreCommand)
@click.option(
    "--by",
    required=True,
    metavar="user|project|folder|dbt_model|label:KEY",
    help="Whom to charge. A folder is the one that directly held the job's project.",
)
@first_day_option
@last_day_option
@format_option
@store_option
def chargeback(by: str, first_day: str | None, last_day: str | None, output_format: str, store_path: Path) -> None:
    """Share the bill out among its owners.

    The rows add up to slotbook.daily_costs. Slots held in an hour that nobody used belong to (idle), and work with
    no owner to (unallocated).

    \b
      slotbook chargeback --by label:team --from 2025-06-01 --to 2025-06-30
      slotbook chargeback --by project --format csv > projects.csv
    """
    print_answer(Store(store_path).chargeback(by, first_day=first_day, last_day=last_day), output_format)
