"""DuckDB connections with slotbook's settings."""

import glob
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from slotbook._errors import DamagedError, SlotbookError
from slotbook._one_command import is_about_to_end, leave_open
from slotbook._stopping import Stop
from slotbook._store.lock import Wait, is_pinned


def literal(text: object) -> str:
    """An SQL string literal, or NULL. Bound parameters would make DuckDB import pandas and Arrow, which is slow."""
    return "null" if text is None else "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def path_pattern(path: Path) -> str:
    """An SQL literal for DuckDB's readers, which take every path for a glob."""
    return literal(glob.escape(str(path)))


def connect(spill_folder: Path | None = None) -> duckdb.DuckDBPyConnection:
    """An in-memory database in UTC that downloads nothing."""
    spill_folder = spill_folder or _new_spill_folder()
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": str(spill_folder)})
    db.execute("set global TimeZone = 'UTC'; set enable_progress_bar = false")
    db.execute("set disabled_optimizers = 'projection_pullup'")  # on the deepest marts it takes longer than the query
    if memory_limit := os.environ.get("SLOTBOOK_MEMORY_LIMIT"):
        try:
            db.execute(f"set memory_limit = {literal(memory_limit)}")
        except duckdb.Error:
            raise SlotbookError(f"SLOTBOOK_MEMORY_LIMIT is {memory_limit!r}. Write it like 4GiB.") from None
    return db


@contextmanager
def connection_for_reading() -> Iterator[duckdb.DuckDBPyConnection]:
    """To close it takes as long as a short query, so a process that is about to end does so only to delete files."""
    spill_folder = _new_spill_folder()
    with ExitStack() as closing:
        db = closing.enter_context(connect(spill_folder))
        yield db
        if is_about_to_end():
            db.execute("select 1")  # ends a query whose rows were left unread, which could still spill
            if not spill_folder.exists():
                leave_open(closing.pop_all())


def _new_spill_folder() -> Path:
    return Path(tempfile.gettempdir(), f"slotbook-{os.urandom(8).hex()}")


def is_free_to_write(path: Path) -> bool:
    """False while any other connection has the database open, in this process or another."""
    try:
        if is_pinned(path):
            return False
    except PermissionError:
        return False
    with connect() as db:
        try:
            db.execute(f"attach {literal(path)} as warehouse")
        except duckdb.Error:
            return False
    return True


def attach_warehouse(db: duckdb.DuckDBPyConnection, path: Path, stop: Stop) -> None:
    """For reading. Waits for programs that write to the file without taking the store's lock, such as plain dbt."""
    wait = Wait(stop)
    while True:
        try:
            db.execute(f"attach {literal(path)} as warehouse (read_only); use warehouse")
            return
        except duckdb.Error as error:
            if "Could not set lock" not in str(error):
                raise DamagedError(f"Cannot open {path}: {error}\nRun `slotbook rebuild` to make a new one.") from None
            wait.pause(str(error).partition("is held in ")[2].partition(". ")[0] or "another program")
