"""The billing days that --from and --to select, and the marts `period_*`, which follow them."""

from collections import namedtuple
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

import duckdb

from slotbook._store.database import literal

# A query's row, with its columns as attributes.
Row = Any
# Each job is looked up in the list of hours, so a longer one saves nothing.
_LONGEST_CHOICE = timedelta(days=31)


def on_days(first_day: date | None, last_day: date | None) -> str:
    """An SQL condition on `billing_date`. Both days are included, and None leaves that side open."""
    first, last = (date.isoformat(day) for day in (first_day or date.min, last_day or date.max))
    return f"billing_date between date '{first}' and date '{last}'"


def literals(values: Iterable[object]) -> str:
    """The items of an SQL list. An empty one matches nothing."""
    return ", ".join(map(literal, values)) or "null"


def period_table(db: duckdb.DuckDBPyConnection, mart: str, first_day: date, last_day: date) -> str:
    """A table of the mart's rows for these days. Each read of a mart is a pass over all jobs, so it is made once."""
    table = f"{mart}_{first_day:%Y%m%d}_{last_day:%Y%m%d}"
    if not db.execute(f"from duckdb_tables() where temporary and table_name = '{table}'").fetchall():
        db.execute(f"""
            set variable slotbook_first_day = date '{first_day}';
            set variable slotbook_last_day = date '{last_day}';
            create temp table {table} as from slotbook.{mart};
            reset variable slotbook_first_day;
            reset variable slotbook_last_day
        """)
    return table


@contextmanager
def only_jobs_between(db: duckdb.DuckDBPyConnection, start: datetime, end: datetime) -> Iterator[None]:
    """Meanwhile the marts may leave out jobs that ran at other times. Both times are on the hour."""
    if end - start <= _LONGEST_CHOICE:
        db.execute(
            f"set variable slotbook_chosen_hours = range(timestamp '{start}', timestamp '{end}', interval 1 hour)"
        )
    try:
        yield
    finally:
        db.execute("reset variable slotbook_chosen_hours")


def keep_top_queries(db: duckdb.DuckDBPyConnection, count: int) -> None:
    """Spares period_breakdown the queries that rank lower."""
    db.execute(f"set variable slotbook_top_queries = {count}")


def named_rows(db: duckdb.DuckDBPyConnection, sql: str) -> list[Row]:
    result = db.execute(sql)
    row_type: Any = namedtuple("row_type", [column[0] for column in result.description])  # type: ignore[misc]
    return [row_type(*values) for values in result.fetchall()]
