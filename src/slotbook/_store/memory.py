"""How much memory, and how many threads, DuckDB gets for landing and building."""

import os
from typing import NamedTuple

import duckdb

from slotbook._errors import SlotbookError
from slotbook._store.database import connect

_GIB = 2**30
_DEFAULT_BYTES = _GIB
_BYTES_PER_THREAD = _GIB // 2
# Of the user's limit. Python, dbt and what DuckDB holds outside its buffers take the rest.
_BUFFERS_SHARE = 0.6
_GROWTH = 4
_UNLIMITED_BYTES = 2**50


class Allowance(NamedTuple):
    byte_count: int
    threads: int
    ceiling: int  # how far it may be raised

    def raised(self) -> "Allowance | None":
        """DuckDB holds 2,048 stored rows at once, so a long run of very wide jobs cannot be made to fit."""
        byte_count = min(self.byte_count * _GROWTH, self.ceiling)
        return self._replace(byte_count=byte_count) if byte_count > self.byte_count else None

    def as_environment(self) -> dict[str, str]:
        """What the dbt profile reads."""
        return {"SLOTBOOK_MEMORY_LIMIT": f"{self.byte_count}B", "SLOTBOOK_THREADS": str(self.threads)}

    def apply(self, db: duckdb.DuckDBPyConnection) -> None:
        db.execute(f"set memory_limit = '{self.byte_count}B'; set threads = {self.threads}")


def allowance() -> Allowance:
    """The user's own limit is never raised. Each thread holds rows of its own, so the limit bounds the threads."""
    chosen = os.environ.get("SLOTBOOK_MEMORY_LIMIT")
    with connect() as db:  # its limit is the user's, else most of the machine's memory
        [(limit, cores)] = db.execute(
            "select try(parse_formatted_bytes(current_setting('memory_limit'))), current_setting('threads')"
        ).fetchall()
    ceiling = limit or _UNLIMITED_BYTES
    byte_count = max(min(_DEFAULT_BYTES, ceiling), round(ceiling * _BUFFERS_SHARE) if chosen else 0)
    threads = os.environ.get("SLOTBOOK_THREADS") or str(max(1, min(cores, round(byte_count / _BYTES_PER_THREAD))))
    if not threads.isdecimal() or not int(threads):
        raise SlotbookError(f"SLOTBOOK_THREADS is {threads!r}. Set it to a whole number, such as 4.")
    return Allowance(byte_count, int(threads), ceiling)
