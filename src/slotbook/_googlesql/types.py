"""GoogleSQL's types, and the DuckDB type that holds each."""

from collections.abc import Iterable
from typing import NamedTuple

from duckdb.sqltypes import DuckDBPyType

from slotbook._googlesql.errors import QueryError, unsupported


class Type(NamedTuple):
    kind: str
    members: tuple["Type", ...] = ()  # a struct's fields, or the one element type of an array or range
    names: tuple[str | None, ...] = ()  # a struct's field names, which may be missing or repeated

    def __str__(self) -> str:
        if self.kind == "TEXT":
            return str(self.element)
        if self.kind == "STRUCT":
            fields = (f"{name or ''} {member}".strip() for name, member in zip(self.names, self.members, strict=True))
            return f"STRUCT<{', '.join(fields)}>"
        return f"{self.kind}<{self.element}>" if self.members else self.kind

    @property
    def element(self) -> "Type":
        return self.members[0]

    @property
    def keys(self) -> list[str]:
        """The field names in DuckDB, which needs each to be present and distinct."""
        lowered = [(name or "").lower() for name in self.names]
        prefix = "_" * max(map(len, lowered), default=0)  # a made-up name is longer than any given one
        return [
            name if name and lowered.count(name) == 1 else f"{prefix}field {position}"
            for position, name in enumerate(lowered, 1)
        ]

    @property
    def duckdb(self) -> str:
        if self.kind == "ARRAY":
            return f"{self.element.duckdb}[]"
        if self.kind == "RANGE":
            return f"STRUCT(low {self.element.duckdb}, high {self.element.duckdb})"
        if self.kind == "STRUCT":
            fields = (f"{quoted(key)} {member.duckdb}" for key, member in zip(self.keys, self.members, strict=True))
            return f"STRUCT({', '.join(fields)})"
        return _DUCKDB_TYPES[self.kind]

    def contains(self, *kinds: str) -> bool:
        return self.kind in kinds or any(member.contains(*kinds) for member in self.members)


BOOL = Type("BOOL")
BYTES = Type("BYTES")
DATE = Type("DATE")
DATETIME = Type("DATETIME")
FLOAT64 = Type("FLOAT64")
INT64 = Type("INT64")
INTERVAL = Type("INTERVAL")
JSON = Type("JSON")
NUMERIC = Type("NUMERIC")
STRING = Type("STRING")
TIME = Type("TIME")
TIMESTAMP = Type("TIMESTAMP")
NULL = Type("NULL")  # a bare NULL, until its context gives it a type
KEYWORD = Type("KEYWORD")  # an argument such as DAY or NFC
SKETCH = Type("HLL_SKETCH")  # BYTES in BigQuery; here the distinct values themselves, so it cannot be shown

_DUCKDB_TYPES = {
    "BOOL": "BOOLEAN",
    "BYTES": "BLOB",
    "DATE": "DATE",
    "DATETIME": "TIMESTAMP",
    "FLOAT64": "DOUBLE",
    "HLL_SKETCH": "VARCHAR[]",
    "INT64": "BIGINT",
    "INTERVAL": "INTERVAL",
    "JSON": "VARCHAR",
    "NULL": "BIGINT",
    "NUMERIC": "DECIMAL(38,9)",
    "STRING": "VARCHAR",
    "TEXT": "VARCHAR",
    "TIME": "TIME",
    "TIMESTAMP": "TIMESTAMP",  # in UTC, as in the warehouse, so that filters reach the stored tables
}
_SYNONYMS = {
    **dict.fromkeys(("INT", "SMALLINT", "INTEGER", "BIGINT", "TINYINT", "BYTEINT"), "INT64"),
    "BOOLEAN": "BOOL",
    "DECIMAL": "NUMERIC",
}
_WAREHOUSE_TYPES = {
    **dict.fromkeys(("tinyint", "smallint", "integer", "bigint", "hugeint"), INT64),
    **dict.fromkeys(("utinyint", "usmallint", "uinteger", "ubigint"), INT64),
    **dict.fromkeys(("timestamp", "timestamp with time zone"), TIMESTAMP),
    **dict.fromkeys(("varchar", "enum", "uuid"), STRING),
    **dict.fromkeys(("double", "float"), FLOAT64),
    "blob": BYTES,
    "boolean": BOOL,
    "date": DATE,
    "decimal": NUMERIC,
    "interval": INTERVAL,
    "time": TIME,
}


def quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def array_of(element: Type) -> Type:
    if element.kind == "ARRAY":
        raise QueryError("An array cannot hold arrays. Wrap the inner array in a STRUCT.")
    return Type("ARRAY", (element,))


def struct_of(fields: Iterable[tuple[str | None, Type]]) -> Type:
    pairs = list(fields)
    if not pairs:
        raise unsupported("a STRUCT with no fields")
    return Type("STRUCT", tuple(member for _, member in pairs), tuple(name for name, _ in pairs))


def range_of(element: Type) -> Type:
    if element not in (DATE, DATETIME, TIMESTAMP):
        raise QueryError(f"A range holds DATE, DATETIME or TIMESTAMP, not {element}.")
    return Type("RANGE", (element,))


def text_of(shown: Type) -> Type:
    """The text of a value, for a function that must still know the value's type."""
    return Type("TEXT", (shown,))


def named_type(name: str) -> Type:
    kind = _SYNONYMS.get(name.upper(), name.upper())
    if kind in ("BIGNUMERIC", "BIGDECIMAL", "GEOGRAPHY"):
        raise unsupported(f"the {kind} type")
    if kind not in _DUCKDB_TYPES or kind in (NULL.kind, SKETCH.kind, "TEXT"):
        raise QueryError(f"Type not found: {name}.")
    return Type(kind)


def warehouse_type(stored: DuckDBPyType, column: str = "") -> Type:
    """The type that a column or field of the warehouse has in GoogleSQL."""
    # The JSON values of Google's views are stored as text, which Spark has too.
    if column in ("optimization_details", "sync_status") and stored.id == "varchar":
        return JSON
    if stored.id in ("list", "struct"):
        members = [
            (name, warehouse_type(child, name)) for name, child in stored.children if isinstance(child, DuckDBPyType)
        ]
        return struct_of(members) if stored.id == "struct" else array_of(members[0][1])
    if str(stored) == "JSON":
        return JSON
    if stored.id not in _WAREHOUSE_TYPES:
        raise unsupported(f"columns of DuckDB's type {stored}")
    return _WAREHOUSE_TYPES[stored.id]
