"""`slotbook savings`."""

import textwrap
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from slotbook import SavingsResult, Store
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.messages import print_warnings
from slotbook._cli.options import first_day_option, format_option, last_day_option, store_option
from slotbook._output import print_rows, printable, say, warn
from slotbook._wording import counted, dollars

_FINDINGS_SHOWN = 20
_WIDTH = 110
_SHORT_COLUMNS = ("finding", "subject", "owner", "kind", "saving", "monthly_saving")


@click.command(cls=StoreCommand)
@click.option("--owner", metavar="NAME", help="Only this team's findings.")
@first_day_option
@last_day_option
@click.option(
    "--all", "shows_all", is_flag=True, help=f"Show every finding in a table, not the first {_FINDINGS_SHOWN}."
)
@format_option
@store_option
def savings(
    owner: str | None,
    first_day: str | None,
    last_day: str | None,
    shows_all: bool,
    output_format: str,
    store_path: Path,
) -> None:
    """Find what to fix, with its owner, its evidence and what it saves.

    `saving` is cash over the days with jobs. It is `exact`, an `estimate`, or a `ceiling`, the most that the fix can
    save. No job counts twice. slotbook.finding_jobs has the jobs of each finding.

    \b
      slotbook savings --owner marketing
      slotbook query "SELECT * FROM slotbook.finding_jobs WHERE finding = 'dead_end'"
    """
    result = Store(store_path).savings(owner=owner, first_day=first_day, last_day=last_day)
    if output_format != "table":
        print_answer(result, output_format)
        return
    shown = result.rows if shows_all else result.rows[:_FINDINGS_SHOWN]
    if shown:
        rows = ([number, *(row[name] for name in _SHORT_COLUMNS), _rounded(row)] for number, row in enumerate(shown, 1))
        print_rows(["#", *_SHORT_COLUMNS, "slot_hours"], rows, "table", ["saving", "monthly_saving"])
    for number, row in enumerate(shown, 1):
        _print_details(number, row)
    warn(f"\n{_summary(result)}" if shown else "The rules that could run found nothing to save.")
    if len(shown) < len(result.rows):
        warn(f"These are the first {len(shown)} of {len(result.rows):,}. --all, or --format csv, shows every one.")
    print_warnings(result.warnings)


def _rounded(row: dict[str, Any]) -> float | None:
    return None if row["slot_hours"] is None else round(row["slot_hours"], 1)


def _print_details(number: int, row: dict[str, Any]) -> None:
    """A statement is never wrapped, so that it can be copied."""
    advice, _, statement = row["fix"].partition("\n\n")
    runner = f", run by {row['user_email']}" if row["user_email"] else ""
    say("\n" + printable(f"{number}. {row['title']}: {row['subject']} ({row['owner']}{runner})"))
    for label, text in (("Evidence", row["evidence"]), ("Fix", advice)):
        lines = textwrap.wrap(printable(f"{label}: {text}"), _WIDTH, break_long_words=False, break_on_hyphens=False)
        say(textwrap.indent("\n".join(lines), "   "))
    if statement:
        say(textwrap.indent(statement, "       "))


def _summary(result: SavingsResult) -> str:
    """Kinds are never added to each other, nor is the plan's saving to the rest."""
    totals: dict[str, Decimal] = {}
    for row in result.rows:
        kind = "capacity" if row["finding"] == "capacity" else row["kind"]
        if row["saving"] is not None:
            totals[kind] = totals.get(kind, Decimal(0)) + row["saving"]
    wordings = {
        "exact": "Exact: {}.",
        "estimate": "Estimated: {}.",
        "ceiling": "Ceilings: up to {}.",
        "capacity": "Capacity, which overlaps with the rest: {}.",
    }
    days = f", {result.first_day} to {result.last_day}" if result.first_day else ""
    amounts = (text.format(dollars(totals[kind])) for kind, text in wordings.items() if kind in totals)
    return " ".join([f"{counted(len(result.rows), 'finding')}{days}.", *amounts])
