"""`slotbook status`."""

from itertools import groupby
from pathlib import Path
from typing import Any

import click

from slotbook import StatusResult, Store
from slotbook._cli.command import StoreCommand, print_table, printing_what_was_done
from slotbook._cli.options import format_option, store_option
from slotbook._output import print_rows, printable, say

_BATCH_COLUMNS = ("batch", "loaded_at", "file_count", "record_count", "skipped_count", "set_aside_count", "first_path")
_BILL_COLUMNS = ("invoice_month", "billing_account_id", "source", "cost", "currency", "first_day", "last_day")
_SHOWN = 10


@click.command(cls=StoreCommand)
@click.option("--max-age", metavar="DURATION", help="Fail if the newest job is older than this, such as 36h.")
@click.option("--all", "shows_all", is_flag=True, help=f"List all batches, months and gaps, not {_SHOWN} of each.")
@format_option
@store_option
def status(max_age: str | None, shows_all: bool, output_format: str, store_path: Path) -> None:
    """Show what the store holds, what it lacks, and how to close each gap.

    Each month that has a bill is listed, with the days whose rows may still be arriving.
    In JSON and CSV, the column `section` names the table that a row is from.

    \b
      slotbook status
      slotbook status --max-age 36h > /dev/null
    """

    def print_status(result: StatusResult) -> None:
        if output_format == "table":
            _print_overview(store_path, result, None if shows_all else _SHOWN)
        else:
            print_table(result, output_format)

    with printing_what_was_done(print_status):
        print_status(Store(store_path).status(max_age=max_age))


def _print_overview(store_path: Path, result: StatusResult, most: int | None) -> None:
    batches, sources, gaps = result.batches.rows, result.job_sources.rows, result.history_gaps.rows
    say(f"Store {store_path}{', holding the synthetic demo' if batches[0]['is_demo'] else ''}\n")
    shown = batches[-most:] if most else batches
    say("Batches" if shown == batches else f"Batches (the last {len(shown)} of {len(batches):,})")
    print_rows(_BATCH_COLUMNS, ([batch[column] for column in _BATCH_COLUMNS] for batch in shown), "table")
    say("\nJobs" if sources else "\nNo jobs are loaded. `slotbook pull --help` shows how to fetch them.")
    if sources:
        print_table(result.job_sources, "table")
    months = result.billed_months.rows
    _print_bill(months, most)
    if result.storage_sources.rows:
        say("\nStorage")
        print_table(result.storage_sources, "table")
    for kind, group in groupby(gaps, key=lambda gap: gap["gap"]):
        found = list(group)
        say(f"\n{kind.replace('_', ' ').capitalize()}")
        for gap in found[:most]:
            say(printable(f"  {gap['subject']} ({gap['item_count']:,}): {gap['detail']}"))
            say(printable(f"    $ {gap['command']}"))
        if most and len(found) > most:
            say(f"  ... and {len(found) - most:,} more, which --all lists")
    if result.warnings:
        say("\nThe store needs mending: see the warnings above.")
    elif sources and not gaps and not any(month["warning"] for month in months):
        say("\nNo gaps found between the first job and the last. slotbook.cost_warnings has any doubt about costs.")


def _print_bill(months: list[dict[str, Any]], most: int | None) -> None:
    if not months:
        say("\nNo bill is loaded.")
        return
    names = sorted({month["invoice_month"] for month in months})
    shown_names = names[-most:] if most else names
    shown = [month for month in months if month["invoice_month"] in shown_names]
    say("\nBill" if shown_names == names else f"\nBill (the last {len(shown_names)} of {len(names):,} months)")
    print_rows(_BILL_COLUMNS, ([month[column] for column in _BILL_COLUMNS] for month in shown), "table")
    has_several_accounts = len({month["billing_account_id"] for month in months}) > 1
    for month in shown:
        name = month["invoice_month"]
        if has_several_accounts and month["billing_account_id"]:
            name += f" of {month['billing_account_id']}"
        if month["provisional_from"]:
            first_day = month["provisional_from"]
            say(
                printable(f"  {name}: Days from {first_day} are provisional until later rows of the export are loaded.")
            )
        if month["warning"]:
            say(printable(f"  {name}: {month['warning']}"))
