"""`slotbook alerts`."""

import textwrap
from pathlib import Path

import click

from slotbook import QueryResult, Store
from slotbook._cli.command import StoreCommand, print_table
from slotbook._cli.messages import print_warnings
from slotbook._cli.options import format_option, store_option
from slotbook._output import print_rows, printable, say

_ALERT_STATUS = 4
_WIDTH = 100


@click.command(cls=StoreCommand)
@click.option("--budget", metavar="USD", help="Alert if the month's compute is forecast to cost more than this.")
@click.option("--as-of", metavar="TIME", help="Set the clock, such as 2025-06-01T12:00:00Z. Default: now.")
@format_option
@store_option
def alerts(budget: str | None, as_of: str | None, output_format: str, store_path: Path) -> None:
    """Check yesterday for spikes, the budget and stale data.

    It judges the last complete billing day (US Pacific) against the same weekday of the last eight weeks, for the
    total and for each project. The exit status is 4 if there is an alert, and 0 if not. It sends nothing itself.

    A bare date in --as-of is midnight UTC, so 2025-06-25 judges 23 June, and 2025-06-25T09:00:00Z judges 24 June.

    \b
      slotbook alerts --budget 30000
      slotbook alerts --as-of 2025-06-24T12:00:00Z --format json
    """
    result = Store(store_path).alerts(budget=budget, as_of=as_of)
    if output_format != "table":
        print_table(result, output_format)
    elif result.rows:
        _print_for_people(result)
    print_warnings(result.warnings)
    if result.rows:
        raise SystemExit(_ALERT_STATUS)


def _print_for_people(result: QueryResult) -> None:
    """A cause is too long for a cell, so it goes below the table. Names stay whole, to be copied."""
    columns = [name for name in result.columns if name != "cause"]
    money = [field.name for field in result.schema if field.is_money]
    print_rows(columns, ([row[name] for name in columns] for row in result.rows), "table", money)
    for row in result.rows:
        words = printable(f"{row['alert']}, {row['subject']}: {row['cause']}")
        lines = textwrap.wrap(words, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
        say("\n" + "\n".join(lines))
