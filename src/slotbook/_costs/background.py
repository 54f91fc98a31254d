"""Reads marts on a connection and a thread of their own, since a plan's search leaves all cores but one idle."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Self, TypeVar

import duckdb

from slotbook._store.database import literal

_Answer = TypeVar("_Answer")


class Background:
    """It has the variables that `db` has now, and not its temporary tables. Reads run in the order of their asking."""

    def __init__(self, db: duckdb.DuckDBPyConnection) -> None:
        self._db, self._thread = db.cursor(), ThreadPoolExecutor(1)
        self._reads: list[Future[Any]] = []
        self._db.execute("use warehouse")
        for name, value in db.execute("select name, value from duckdb_variables() where type != '\"NULL\"'").fetchall():
            self._db.execute(f"set variable {name} = {literal(value)}")

    def read(self, work: Callable[[duckdb.DuckDBPyConnection], _Answer]) -> Future[_Answer]:
        self._reads.append(self._thread.submit(work, self._db))
        return self._reads[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        begun = [read for read in reversed(self._reads) if not read.cancel()]
        # DuckDB forgets an interrupt that comes between two statements.
        while wait(begun, timeout=0.01).not_done:
            self._db.interrupt()
        self._thread.shutdown()
        self._db.close()
