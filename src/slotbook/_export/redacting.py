"""Redacts a mart's rows as they pass. Text that no rule covers is never read from the warehouse."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from slotbook._export.columns import Column
from slotbook._export.marts import Mart
from slotbook._export.texts import with_texts_changed
from slotbook._query_text.known_users import known_users
from slotbook._query_text.redaction import Redactor
from slotbook._store.database import identifier
from slotbook._wording import listed

_REMEMBERED_USERS = 2**16


class Redaction:
    def __init__(self, db: duckdb.DuckDBPyConnection, redactor: Redactor) -> None:
        self._redactor = redactor
        self._users = known_users(db, redactor)
        self._changes: dict[str, Callable[[str], str]] = {
            "names": self.text,
            "identities": lru_cache(_REMEMBERED_USERS)(redactor.principal),
        }
        # A query is slow to redact, and all of them need not fit in memory. SQLite keeps this in a file with no name.
        self._queries = sqlite3.connect("")
        self._queries.execute("create table queries (digest blob primary key, redacted text)")

    def close(self) -> None:
        self._queries.close()

    def text(self, text: str) -> str:
        return self._users.hidden(text)

    def notes(self, db: duckdb.DuckDBPyConnection) -> list[str]:
        rows = db.execute("select label_key from slotbook.personal_labels order by label_key").fetchall()
        keys = [self.text(key) for (key,) in rows]
        advice = "Only addresses are replaced in a label. See whether these identify people before you send this."
        return [f"Not redacted: labels such as {listed(keys, most=10)}. {advice}"] if keys else []

    def withholds(self, mart: Mart, column: Column) -> bool:
        is_unknown = column.has_text and column.name.lower() not in mart.rules
        return is_unknown or column.has_bytes or self._names_someone(column)

    def selection(self, mart: Mart, columns: list[Column]) -> list[str]:
        """The select list whose rows `redacted` takes: the columns, then whether each query among them is cut short."""
        values = [f"{self._value(mart, column)} as {identifier(self.text(column.name))}" for column in columns]
        rules = [mart.rules[column.name.lower()] for column in columns if self._holds(mart, column) == "queries"]
        return values + [f"coalesce(cast(({rule.cut_when}) as boolean), false)" for rule in rules]

    def redacted(self, mart: Mart, columns: list[Column], batch: pa.RecordBatch) -> pa.RecordBatch:
        cuts = iter(batch.columns[len(columns) :])
        arrays = [
            self._array(self._holds(mart, column), array, cuts)
            for column, array in zip(columns, batch.columns, strict=False)
        ]
        return pa.RecordBatch.from_arrays(arrays, schema=pa.schema(list(batch.schema)[: len(columns)]))

    def _value(self, mart: Mart, column: Column) -> str:
        if not self.withholds(mart, column):
            return column.value
        return f"cast(null as {'varchar' if self._names_someone(column) else column.type})"

    def _names_someone(self, column: Column) -> bool:
        """A pivot takes the names of its fields from the data."""
        return "struct(" in column.type and self.text(column.type) != column.type

    def _holds(self, mart: Mart, column: Column) -> str | None:
        return mart.rules[column.name.lower()].holds if column.has_text and not self.withholds(mart, column) else None

    def _array(self, holds: str | None, array: pa.Array, cuts: Iterator[pa.Array]) -> pa.Array:
        if holds is None:
            return array
        if holds != "queries":
            return with_texts_changed(array, self._changes[holds])
        is_cut, nothing = next(cuts), pa.nulls(len(array), array.type)
        cut = with_texts_changed(pc.if_else(is_cut, array, nothing), partial(self._query, True))
        whole = with_texts_changed(pc.if_else(is_cut, nothing, array), partial(self._query, False))
        return pc.if_else(is_cut, cut, whole)

    def _query(self, is_cut: bool, sql: str) -> str:
        digest = hashlib.sha256(sql.encode()).digest() + bytes([is_cut])
        for (known,) in self._queries.execute("select redacted from queries where digest = ?", [digest]).fetchall():
            return str(known)
        redacted = self._users.hidden(self._redactor.query(sql, is_cut))
        self._queries.execute("insert into queries values (?, ?)", [digest, redacted])
        return redacted
