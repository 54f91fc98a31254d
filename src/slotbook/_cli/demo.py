"""`slotbook demo`."""

import shlex
from pathlib import Path

import click
from click.core import ParameterSource

from slotbook import Store
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import store_option, verbose_option
from slotbook._output import warn

_NEXT_STEPS = (
    "query 'SELECT user_email, COUNT(*) AS jobs FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION GROUP BY 1'",
    "savings",
    "alerts",
    "chargeback --by label:team",
    "reconcile --month 2025-06",
    "chargeback --by label:team --invoice 2025-06",
    "recommend",
    "plan",
    "report -o slotbook-report.html",
    "tables",
)


@click.command(cls=StoreCommand)
@store_option
@verbose_option
@click.pass_context
def demo(context: click.Context, store_path: Path, verbose: bool) -> None:
    """Fill a store with ten synthetic weeks of jobs and storage, with a month's bill, and show a first answer.

    The demo never mixes with real records: it refuses a store that has some, and your first load replaces it.
    """
    warn("Loading ten synthetic weeks: 22 April to 30 June 2025 at an invented company.")
    result = Store(store_path).demo(verbose=verbose)
    warn("What did each project cost, in US dollars?\n")
    print_answer(result, "table")
    is_named = context.get_parameter_source("store_path") is ParameterSource.COMMANDLINE
    flag = f" --store {shlex.quote(str(store_path))}" if is_named else ""
    warn("\nTry next:\n" + "\n".join(f"  slotbook {step}{flag}" for step in _NEXT_STEPS))
