"""`slotbook chargeback`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._arguments import UNUSED_RULES
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import first_day_option, format_option, last_day_option, store_option


@click.command(cls=StoreCommand)
@click.option(
    "--by",
    required=True,
    multiple=True,
    metavar="DIMENSION",
    help="Whom to charge: owner, user, project, folder, reservation, dbt_model or label:KEY. An owner comes from the "
    "store's owners.csv, else the label team. A folder is the one that directly held the project. Give two for a row "
    "for each pair.",
)
@click.option(
    "--unused",
    default="hour",
    show_default=True,
    metavar="|".join(UNUSED_RULES),
    help="Who pays for slots held and not used: those who used the reservation in that hour, those who used it in the "
    "whole period, or nobody, as (unused).",
)
@click.option("--invoice", metavar="YYYY-MM", help="Share out this month's loaded bill, not slotbook's estimate.")
@first_day_option
@last_day_option
@format_option
@store_option
def chargeback(
    by: tuple[str, ...],
    unused: str,
    invoice: str | None,
    first_day: str | None,
    last_day: str | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Share the bill out among its owners.

    The rows add up to slotbook.daily_costs, or with --invoice to that invoice, storage and credits included. Slots
    that nobody used belong to (idle), and work with no owner to (unallocated).

    \b
      slotbook chargeback --by label:team --from 2025-06-01 --to 2025-06-30
      slotbook chargeback --by owner --by project --unused apart
      slotbook chargeback --by owner --invoice 2025-06 --format csv > june.csv
    """
    result = Store(store_path).chargeback(by, unused=unused, invoice=invoice, first_day=first_day, last_day=last_day)
    print_answer(result, output_format)
