"""Reads marts on a connection and a thread of their own, since a plan's search leaves all cores but one idle."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Self, TypeVar

import duckdb

from slotbook._store.database import literal

_Answer = TypeVar("_Answer")


class Background:
    """It has the variables that `db` has now, and not its temporary tables.

    Reads wait for `start`, so as not to slow the caller while it can use every core itself. Then they run in order.
    """

    def __init__(self, db: duckdb.DuckDBPyConnection) -> None:
        self._db, self._thread = db.cursor(), ThreadPoolExecutor(1)
        self._started = threading.Event()
        self._reads: list[Future[Any]] = []
        self._db.execute("use warehouse")
        for name, value in db.execute("select name, value from duckdb_variables() where type != '\"NULL\"'").fetchall():
            self._db.execute(f"set variable {name} = {literal(value)}")

    def read(self, work: Callable[[duckdb.DuckDBPyConnection], _Answer]) -> Callable[[], _Answer]:
        """A function that waits for the answer."""
        if not self._reads:
            self._thread.submit(self._started.wait)
        read = self._thread.submit(work, self._db)
        self._reads.append(read)

        def answer() -> _Answer:
            self.start()
            return read.result()

        return answer

    def start(self) -> None:
        self._started.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        begun = [read for read in reversed(self._reads) if not read.cancel()]
        self.start()
        # DuckDB forgets an interrupt that comes between two statements.
        while wait(begun, timeout=0.01).not_done:
            self._db.interrupt()
        self._thread.shutdown()
        self._db.close()
