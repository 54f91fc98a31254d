"""Reads the mart findings on a connection of its own, since a plan's search leaves all cores but one idle."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import date

import duckdb

from slotbook._costs.period import Row, named_rows, period_table
from slotbook._store.database import literal

FREED_JOBS = "memory.freed_jobs"


class FindingsReader:
    """Each finding has a `number`. Once `rows` has answered, FREED_JOBS has the reserved jobs of each."""

    def __init__(self, db: duckdb.DuckDBPyConnection, first_day: date | None, last_day: date | None) -> None:
        self._days = first_day or date.min, last_day or date.max
        self._db, self._thread = db.cursor(), ThreadPoolExecutor(1)
        self._read: Future[list[Row]] | None = None
        self._db.execute("use warehouse")
        for name, value in db.execute("select name, value from duckdb_variables() where type != '\"NULL\"'").fetchall():
            self._db.execute(f"set variable {name} = {literal(value)}")

    def start(self) -> Future[list[Row]]:
        self._read = self._read or self._thread.submit(self._numbered)
        return self._read

    @property
    def rows(self) -> list[Row]:
        return self.start().result()

    def close(self) -> None:
        # DuckDB forgets an interrupt that comes between two statements.
        while self._read and wait([self._read], timeout=0.01).not_done:
            self._db.interrupt()
        self._thread.shutdown()
        self._db.close()

    def _numbered(self) -> list[Row]:
        self._db.execute(f"""create temp table numbered as
            select row_number() over (order by finding, subject, owner, kind, region) as number, *
            from {period_table(self._db, "findings", *self._days)};
            create or replace table {FREED_JOBS} as
            select number, region, unnest(reserved_jobs, recursive := true) from numbered""")
        return named_rows(self._db, "select * exclude (reserved_jobs) from numbered order by number")
