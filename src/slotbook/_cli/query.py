"""`slotbook query`."""

from datetime import datetime
from pathlib import Path
from typing import TextIO

import click

from slotbook._cli.options import Instant, format_option, region_option, store_option
from slotbook._errors import SlotbookError
from slotbook._googlesql import parameters
from slotbook._googlesql.running import Outcome, running
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.syntax.scripts import MAX_QUERY_LENGTH
from slotbook._googlesql.values import Value
from slotbook._output import print_first_rows, print_rows, say, warn
from slotbook._store import Store


def _parameters(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, Value]:
    named = {}
    for text in given:
        name, *typed_value = text.split(":", 2)
        if not name or len(typed_value) < 2:
            raise click.BadParameter(f"{text!r} is not NAME:TYPE:VALUE, such as days:INT64:30.")
        try:
            named[name] = parameters.from_text(*typed_value)
        except SlotbookError as error:
            raise click.BadParameter(f"{name}: {error}") from None
    return named


def _read(source: TextIO) -> str:
    try:
        return source.read(MAX_QUERY_LENGTH + 1)
    except UnicodeDecodeError:
        raise SlotbookError(f"{source.name} is not UTF-8 text. Save it as UTF-8.") from None


# SQL that starts with a comment must not be taken for a flag.
class _QueryCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, [f"\r{each}" if each.startswith("--") and "\n" in each else each for each in args]
        )


@click.command(cls=_QueryCommand)
@click.argument("sql", required=False)
@click.option(
    "-f", "--file", "sql_file", type=click.Path(dir_okay=False, allow_dash=True), help="Read the SQL from a file."
)
@click.option("--project", envvar="SLOTBOOK_PROJECT", help="The current project. Default: $SLOTBOOK_PROJECT.")
@region_option
@click.option("--as", "principal", metavar="EMAIL", help="Answer as BigQuery would answer this user.")
@click.option(
    "--parameter",
    "named",
    metavar="NAME:TYPE:VALUE",
    multiple=True,
    callback=_parameters,
    help="A value for @NAME. Repeat it for more.",
)
@click.option("--as-of", type=Instant(), help="Set the clock, for CURRENT_TIMESTAMP, retention and jobs' states.")
@click.option("--all-history", is_flag=True, help="Show jobs older than BigQuery's 180 days too.")
@click.option(
    "--strict", is_flag=True, help="Refuse what only slotbook allows: no region, several regions, slotbook.*."
)
@click.option("--explain", is_flag=True, help="Print the DuckDB SQL of the last query in place of its rows.")
@format_option
@store_option
def query(
    sql: str | None,
    sql_file: str | None,
    project: str | None,
    region: str | None,
    principal: str | None,
    named: dict[str, Value],
    as_of: datetime | None,
    all_history: bool,
    strict: bool,
    explain: bool,
    output_format: str,
    store_path: Path,
) -> None:
    """Run a GoogleSQL query or script on the store.

    Give the SQL as an argument, with -f, or on standard input with -. A script prints its last result.
    The table format shows the first 10,000 rows. CSV and JSON stream them all.

    \b
      slotbook query 'SELECT COUNT(*) FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION'
      slotbook query -f top_users.sql --parameter days:INT64:7 --format csv
    """
    if (sql is None) == (sql_file is None):
        raise click.UsageError("Give the SQL in one way: as an argument, with -f FILE, or on standard input with -.")
    if sql is None or sql == "-":
        with click.open_file(sql_file or "-", encoding="utf-8-sig") as source:
            sql = _read(source)  # type: ignore[arg-type]
    settings = Settings(project or None, region, principal, as_of, all_history, strict, named)
    with (
        Store(store_path).reading(lets_writers_in=True) as db,
        running(db, sql.removeprefix("\r"), settings, only_explains=explain, is_frugal=output_format != "table") as ran,
    ):
        try:
            if explain:
                say(ran.explanation or "-- The script has no query.")
            else:
                _print_answer(ran, output_format)
        finally:  # what `head` took of the rows needs its warnings too
            for warning in ran.warnings:
                warn(warning)


def _print_answer(outcome: Outcome, output_format: str) -> None:
    if outcome.answer is None:
        warn("The script ran. It has no query to show, and what it created ended with it.")
        if output_format == "json":
            print_rows([], [], output_format)
        return
    columns = list(outcome.answer.columns)
    if output_format == "table":
        costs = [name for name in columns if outcome.reads_marts and "cost" in name.lower().split("_")]
        print_first_rows(columns, outcome.answer.rows, costs)
    else:
        print_rows(columns, outcome.answer.rows, output_format)
