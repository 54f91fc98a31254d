"""`slotbook reconcile`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import format_option, store_option


@click.command(cls=StoreCommand)
@click.option("--month", required=True, metavar="YYYY-MM", help="The invoice month. Its bill must be loaded.")
@format_option
@store_option
def reconcile(month: str, output_format: str, store_path: Path) -> None:
    """Explain an invoice, from slotbook's estimate to its total.

    The lines above `invoice` add up to it exactly, in its currency. What no cause accounts for is `unexplained`.
    slotbook.reconciliation_items has the jobs, days and charges behind each line.

    \b
      slotbook reconcile --month 2025-06
      slotbook query "SELECT * FROM slotbook.reconciliation_items WHERE line = 'unexplained'"
    """
    print_answer(Store(store_path).reconcile(month), output_format)
