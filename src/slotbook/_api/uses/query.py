"""`Store.query` and `Store.stream`."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import duckdb

from slotbook._api.parameters import Parameter
from slotbook._api.rows import QueryStream
from slotbook._api.schema import Field
from slotbook._arguments import Duration, Instant, parse_duration, parse_instant, parse_region
from slotbook._costs.warnings import table_warnings
from slotbook._errors import BadArgumentError, BadQueryError, SlotbookError
from slotbook._googlesql.parameters import from_python, from_text
from slotbook._googlesql.results import field_names
from slotbook._googlesql.running import Outcome, running
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.syntax.scripts import MAX_QUERY_LENGTH
from slotbook._googlesql.types import Type
from slotbook._googlesql.values import Value
from slotbook._stopping import Stop
from slotbook._store import Store


@contextmanager
def stream(
    path: Path,
    sql: str | TextIO,
    *,
    project: str | None,
    region: str | None,
    principal: str | None,
    parameters: Mapping[str, object],
    as_of: Instant | None,
    all_history: bool,
    strict: bool,
    explain: bool,
    timeout: Duration | None,
    cancel: threading.Event | None,
    low_memory: bool,
) -> Iterator[QueryStream]:
    limit = None if timeout is None else parse_duration(timeout, "timeout")
    if limit is not None and not limit:
        raise BadArgumentError("No query ends in no time. Leave it out for no limit.", "timeout")
    settings = Settings(
        project=(os.environ.get("SLOTBOOK_PROJECT") if project is None else project) or None,
        region=parse_region(region) if region else None,
        principal=principal,
        as_of=parse_instant(as_of, "as_of"),
        all_history=all_history,
        strict=strict,
        parameters={name: _typed(name, given) for name, given in parameters.items()},
    )
    text, stop = _text(sql), Stop(limit, cancel)
    stop.check()
    store = Store(path, stop)
    with (
        store.reading(lets_writers_in=True) as db,
        stop.watching(db.interrupt),
        running(db, text, settings, only_explains=explain, is_frugal=low_memory, check_stop=stop.check) as outcome,
    ):
        # The rows stream on the same connection, so the warnings are read first.
        warnings = [*store.warning_lines, *outcome.warnings, *_mart_warnings(db, outcome, stop)]
        columns, rows = outcome.answer or ({}, iter(()))
        schema = [_field(name, of_type, _is_money(name, outcome)) for name, of_type in columns.items()]
        answer = QueryStream(schema, rows, warnings, outcome.explanation)
        try:
            yield answer
        finally:
            answer._close()


def _text(sql: str | TextIO) -> str:
    if isinstance(sql, str):
        return sql
    try:
        text = sql.read(MAX_QUERY_LENGTH + 1) if hasattr(sql, "read") else None
    except UnicodeDecodeError:
        raise BadQueryError(f"{getattr(sql, 'name', 'The SQL')} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(text, str):
        raise BadArgumentError("Give the SQL as text, or as a file that is open in text mode.", "sql")
    return text.removeprefix("\ufeff")


def _typed(name: str, given: object) -> Value:
    try:
        return from_text(given.type, given.text) if isinstance(given, Parameter) else from_python(given)
    except SlotbookError as error:
        raise BadArgumentError(f"{name}: {error}", "parameters") from None


def _mart_warnings(db: duckdb.DuckDBPyConnection, outcome: Outcome, stop: Stop) -> list[str]:
    try:
        return table_warnings(db, outcome.marts_read) if outcome.marts_read else []
    except duckdb.InterruptException:
        stop.check()
        raise KeyboardInterrupt from None


def _is_money(column: str, outcome: Outcome) -> bool:
    return bool(outcome.marts_read) and "cost" in column.lower().split("_")


def _field(name: str, of_type: Type, is_money: bool = False) -> Field:
    is_repeated = of_type.kind == "ARRAY"
    element = of_type.element if is_repeated else of_type
    if element.kind == "RANGE":
        members = [("start", element.element), ("end", element.element)]
    else:
        members = list(zip(field_names(element), element.members, strict=True))
    kind = "INT64" if element.kind == "NULL" else element.kind
    return Field(name, kind, is_repeated, tuple(_field(*member) for member in members), is_money)
