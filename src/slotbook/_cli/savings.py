"""`slotbook savings`."""

import textwrap
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from slotbook import SavingsResult, Store
from slotbook._cli.command import StoreCommand, print_table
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
    if output_format == "table":
        _print_findings(result, shows_all)
    else:
        print_table(result, output_format)
    _print_query_notes(result.query_notes.rows, say if output_format == "table" else warn)
    warn(f"\n{_summary(result)}" if result.rows else "The rules that could run found nothing to save.")
    print_warnings(result.warnings)


def _print_findings(result: SavingsResult, shows_all: bool) -> None:
    shown = result.rows if shows_all else result.rows[:_FINDINGS_SHOWN]
    if shown:
        rows = (
            [number, *(row[name] for name in _SHORT_COLUMNS), _rounded(row), row["trend"] or ""]
            for number, row in enumerate(shown, 1)
        )
        print_rows(["#", *_SHORT_COLUMNS, "slot_hours", "trend"], rows, "table", ["saving", "monthly_saving"])
    for number, row in enumerate(shown, 1):
        _print_details(number, row)
    if len(shown) < len(result.rows):
        warn(f"\nThese are the first {len(shown)} of {len(result.rows):,}. --all, or --format csv, shows every one.")


def _print_query_notes(notes: list[dict[str, Any]], write: Callable[[str], None]) -> None:
    """Each advice once, with the queries that it is about."""
    places: dict[str, dict[str, str]] = {}
    for note in notes:
        job, line = f"{note['project_id']}.{note['job_id']}", f", line {note['line']}" if note["line"] else ""
        places.setdefault(note["advice"], {}).setdefault(
            job, f"{job}{line} (its runs cost {dollars(note['used_cost'])})"
        )
    if places:
        write("\nNotes on the SQL of the costliest queries, which carry no amount:")
    for advice, jobs in places.items():
        write(_paragraph(advice))
        write("\n".join(f"       {printable(place)}" for place in jobs.values()))


def _paragraph(text: str) -> str:
    lines = textwrap.wrap(printable(text), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return textwrap.indent("\n".join(lines), "   ")


def _rounded(row: dict[str, Any]) -> float | None:
    return None if row["slot_hours"] is None else round(row["slot_hours"], 1)


def _print_details(number: int, row: dict[str, Any]) -> None:
    """A statement is never wrapped, so that it can be copied."""
    advice, _, statement = row["fix"].partition("\n\n")
    runner = f". Run by {row['user_email']} in {row['project_id']}" if row["user_email"] else ""
    say("\n" + printable(f"{number}. {row['title']}: {row['subject']}"))
    say(_paragraph(f"Owner: {row['owner']}{runner}"))
    say(_paragraph(f"Evidence: {row['evidence']}"))
    say(_paragraph(f"Fix: {advice}"))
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
