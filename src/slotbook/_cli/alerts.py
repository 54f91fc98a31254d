"""`slotbook alerts`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import format_option, store_option

_ALERT_STATUS = 4


@click.command(cls=StoreCommand)
@click.option("--budget", metavar="USD", help="Alert if the month's compute is forecast to cost more than this.")
@click.option("--as-of", metavar="TIME", help="Set the clock, such as 2025-06-01T12:00:00Z. Default: now.")
@format_option
@store_option
def alerts(budget: str | None, as_of: str | None, output_format: str, store_path: Path) -> None:
    """Check yesterday for spikes, the budget and stale data.

    It judges the last complete billing day (US Pacific) against the same weekday of the last eight weeks, for the
    total and for each project. The exit status is 4 if there is an alert, and 0 if not. It sends nothing itself.

    \b
      slotbook alerts --budget 30000
      slotbook alerts --as-of 2025-06-24T12:00:00Z --format json
    """
    result = Store(store_path).alerts(budget=budget, as_of=as_of)
    print_answer(result, output_format)
    if result.rows:
        raise SystemExit(_ALERT_STATUS)
