"""`Store.query` and `Store.stream`, and the steps that a `Connection` shares with them.

Whatever needs SQLGlot is imported late, for the sake of `head_start`.
"""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import duckdb

from slotbook._api.parameters import Parameter
from slotbook._api.rows import QueryStream
from slotbook._api.schema import Field
from slotbook._arguments import Duration, Instant, parse_duration, parse_instant, parse_region
from slotbook._costs.warnings import table_warnings
from slotbook._errors import BadArgumentError, BadQueryError, SlotbookError
from slotbook._googlesql.head_start import start_importing, views_for
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import MAX_QUERY_LENGTH, Settings
from slotbook._googlesql.types import Type
from slotbook._googlesql.values import Value
from slotbook._stopping import Stop
from slotbook._store import StoreOnDisk

if TYPE_CHECKING:
    from slotbook._googlesql.running import Outcome


@contextmanager
def stream(
    path: Path,
    sql: str | TextIO,
    *,
    project: str | None,
    region: str | None,
    principal: str | None,
    parameters: Mapping[str, object] | Sequence[object],
    as_of: Instant | None,
    all_history: bool,
    strict: bool,
    explain: bool,
    timeout: Duration | None,
    cancel: threading.Event | None,
    low_memory: bool,
) -> Iterator[QueryStream]:
    limit = time_limit(timeout)
    settings = for_query(for_store(path, principal, as_of, all_history, strict), project, region, parameters)
    text, stop = sql_text(sql), Stop(limit, cancel)
    stop.check()
    store = StoreOnDisk(path, stop)
    with store.reading(lets_writers_in=True, before_opening=start_importing) as db, stop.watching(db.interrupt):
        session = Session(db, stop.check)
        views = views_for(text, session, settings)
        from slotbook._googlesql.running import running

        with (
            running(session, text, settings, views=views, only_explains=explain, is_frugal=low_memory) as outcome,
            answering(outcome, store, db, session) as answer,
        ):
            yield answer


@contextmanager
def answering(
    outcome: "Outcome", store: StoreOnDisk, db: duckdb.DuckDBPyConnection, session: Session
) -> Iterator[QueryStream]:
    # The rows stream on the same connection, so the warnings are read first.
    warnings = [*store.warning_lines, *outcome.warnings, *_mart_warnings(db, outcome, session)]
    columns, rows = outcome.answer or ({}, iter(()))
    schema = [field_of(name, of_type, is_money=_is_money(name, outcome)) for name, of_type in columns.items()]
    named = outcome.target if outcome.statement_type != "SCRIPT" else None
    target = named and (named.project, named.dataset, named.name or None)
    answer = QueryStream(
        schema, rows, warnings, outcome.explanation, statement_type=outcome.statement_type, target=target
    )
    try:
        yield answer
    finally:
        answer._close()


def time_limit(timeout: Duration | None) -> timedelta | None:
    limit = None if timeout is None else parse_duration(timeout, "timeout")
    if limit is not None and not limit:
        raise BadArgumentError("No query ends in no time. Leave it out for no limit.", "timeout")
    return limit


def for_store(path: Path, principal: str | None, as_of: Instant | None, all_history: bool, strict: bool) -> Settings:
    return Settings(
        principal=principal,
        as_of=parse_instant(as_of, "as_of"),
        all_history=all_history,
        strict=strict,
        read_descriptions=lambda: _descriptions(path),
    )


def _descriptions(path: Path) -> dict[str, dict[str, str]]:
    from slotbook._store.descriptions import column_descriptions  # few queries need YAML

    return column_descriptions(StoreOnDisk(path).project())


def for_query(
    settings: Settings, project: str | None, region: str | None, parameters: Mapping[str, object] | Sequence[object]
) -> Settings:
    if not isinstance(parameters, Mapping | list | tuple):
        raise BadArgumentError("Give a dict of values for @name, or a list of values for ?.", "parameters")
    named = parameters if isinstance(parameters, Mapping) else {f"?{n}": each for n, each in enumerate(parameters, 1)}
    return settings._replace(
        project=(os.environ.get("SLOTBOOK_PROJECT") if project is None else project) or None,
        region=parse_region(region) if region else None,
        parameters={name: _typed(name, given) for name, given in named.items()},
    )


def sql_text(sql: str | TextIO) -> str:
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
    from slotbook._googlesql.parameters import from_python, from_text

    try:
        return from_text(given.type, given.text) if isinstance(given, Parameter) else from_python(given)
    except SlotbookError as error:
        raise BadArgumentError(f"{name}: {error}", "parameters") from None


def _mart_warnings(db: duckdb.DuckDBPyConnection, outcome: "Outcome", session: Session) -> list[str]:
    try:
        return table_warnings(db, outcome.marts_read, session.remembered) if outcome.marts_read else []
    except duckdb.InterruptException:
        session.check_stop()
        raise KeyboardInterrupt from None


def _is_money(column: str, outcome: "Outcome") -> bool:
    return bool(outcome.marts_read) and "cost" in column.lower().split("_")


def field_of(
    name: str, of_type: Type, *, is_money: bool = False, descriptions: Mapping[str, str] = {}, parent: str = ""
) -> Field:
    from slotbook._googlesql.results import field_names

    is_repeated = of_type.kind == "ARRAY"
    element = of_type.element if is_repeated else of_type
    if element.kind == "RANGE":
        members = [("start", element.element), ("end", element.element)]
    else:
        members = list(zip(field_names(element), element.members, strict=True))
    kind, path = "INT64" if element.kind == "NULL" else element.kind, parent + name.lower()
    fields = tuple(field_of(*member, descriptions=descriptions, parent=f"{path}.") for member in members)
    return Field(name, kind, is_repeated, fields, is_money, descriptions.get(path, ""))
