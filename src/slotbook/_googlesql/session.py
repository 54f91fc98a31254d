"""The DuckDB connection on which translated SQL runs."""

import os
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from inspect import Parameter, Signature, unwrap
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from slotbook._corruption import is_corruption
from slotbook._googlesql import values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.spool import Row
from slotbook._googlesql.types import Type, quoted
from slotbook._googlesql.values import Value
from slotbook._memo import Memo

_Answer = TypeVar("_Answer")

_ROWS_AT_ONCE = 16  # a row can hold a megabyte of query text
_FRUGAL_MEMORY_LIMIT = "384MiB"
_MOST_SHARED_SPILL = "16GiB"
_RELATIONS = """
    select lower(schema_name), lower(view_name) from duckdb_views() where database_name = 'warehouse' and not internal
    union all
    select lower(schema_name), lower(table_name) from duckdb_tables() where database_name = 'warehouse'
"""
_OWN_FAILURE = re.compile(
    r"(?:Conversion Error: Could not convert string '|Invalid Input Error: Python exception [\w ]+: ValueError: )"
    f"{values.FAILURE_MARK}([0-9A-F]*)"
)
_NUMBERS = count()  # connections share their instance's functions, and instances their folder


def lock_down(db: duckdb.DuckDBPyConnection, own_folder: Path | None = None) -> None:
    """All SQL here is generated, and names no file outside `own_folder`. This holds even if a rule has a fault."""
    if db.execute("select current_setting('lock_configuration')").fetchall() == [(True,)]:
        return
    if own_folder:
        db.execute(f"set temp_directory = {values.text_sql(str(own_folder / f'spill-{next(_NUMBERS)}'))}")
        db.execute(f"set max_temp_directory_size = '{_MOST_SHARED_SPILL}'")
        db.execute(f"set allowed_directories = [{values.text_sql(str(own_folder))}]")
    db.execute("set enable_external_access = false; set allowed_configs = ['memory_limit']")
    db.execute("set lock_configuration = true")


class Session:
    """`check_stop` is called between steps and when `db` is interrupted. It stops the script by raising.

    `memo` is shared by all who read the same state of the store.
    """

    def __init__(
        self, db: duckdb.DuckDBPyConnection, check_stop: Callable[[], None] = lambda: None, memo: Memo | None = None
    ) -> None:
        self.check_stop = check_stop
        self._db = db
        self._memo = memo or Memo()
        self._python_names: dict[Hashable, str] = {}
        with self._in_users_terms():
            lock_down(db)

    def close(self) -> None:
        """For an instance that outlives this connection. Nothing may interrupt it meanwhile."""
        for name in self._python_names.values():
            with suppress(duckdb.Error):
                self._db.remove_function(name)

    def remembered(self, key: Hashable, work: Callable[[], _Answer]) -> _Answer:
        """For what follows from the store alone, whatever the clock and the project."""
        return self._memo.get(key, work, self.check_stop)

    @contextmanager
    def attached(self, file: Path) -> Iterator[str]:
        """The name of a new database in that file. It is closed on a connection that no interrupt reaches."""
        name = f"file_{file.stem}"
        with self._in_users_terms(), self._db.cursor() as control:
            control.execute(f"ATTACH {values.text_sql(str(file))} AS {name}")
            try:
                yield name
            finally:
                control.execute(f"DETACH {name}")

    @contextmanager
    def translating(self) -> Iterator[None]:
        """The Python functions that rules call for in the block are defined on this connection."""
        token = values.PYTHON_DEFINER.set(self._python_name)
        try:
            yield
        finally:
            values.PYTHON_DEFINER.reset(token)

    def run(self, sql: str) -> list[Row]:
        with self._in_users_terms():
            return self._db.execute(sql).fetchall()

    def stream(self, sql: str, *, is_frugal: bool = False) -> Iterator[Row]:
        """Runs the query as its rows are read. Nothing else may run until the last one is."""
        with self._in_users_terms(), ExitStack() as limit:
            is_frugal = is_frugal and not os.environ.get("SLOTBOOK_MEMORY_LIMIT")
            rows = self._start_frugally(sql, limit) if is_frugal else None
            if rows is None:
                self.check_stop()
                rows = self._db.execute(sql).fetchmany(_ROWS_AT_ONCE)
            while rows:
                self.check_stop()
                yield from rows
                self.check_stop()
                rows = self._db.fetchmany(_ROWS_AT_ONCE)

    def relations(self) -> set[Row]:
        """The schema and name of each table and view of the warehouse, in lower case."""
        return self.remembered("relations", lambda: set(self.run(_RELATIONS)))

    def columns(self, schema: str, table: str) -> dict[str, duckdb.sqltypes.DuckDBPyType] | None:
        """Those of a table or view of the warehouse. DuckDB would also find a file, or a view of its own settings."""
        name = schema.lower(), table.lower()
        if name not in self.relations():
            return None
        return self.remembered(("columns", name), lambda: self._bound_columns(*name))

    def duckdb_type(self, of_type: Type | str) -> duckdb.sqltypes.DuckDBPyType:
        """On this connection: the module's own belongs to the program that calls us."""
        return self._db.sqltype(of_type if isinstance(of_type, str) else of_type.duckdb)

    def set_variable(self, name: str, sql: str) -> None:
        self.run(f"SET VARIABLE {name} = {sql}")

    def constant(self, value: Value, what: str) -> Any:
        """The Python value of an expression that reads no row."""
        if value.known is not None:
            return value.known
        try:
            return self.run(f"SELECT {value.sql}")[0][0]
        except QueryError as error:
            if isinstance(error.__context__, duckdb.BinderException):
                raise QueryError(f"{what} must be a constant.") from None
            raise

    def _bound_columns(self, schema: str, table: str) -> dict[str, duckdb.sqltypes.DuckDBPyType] | None:
        with self._in_users_terms():
            try:
                relation = self._db.sql(f"FROM warehouse.{quoted(schema)}.{quoted(table)}")
            except (duckdb.CatalogException, duckdb.PermissionException):  # an analyst's view can have lost its input
                return None
        return dict(zip(relation.columns, relation.types, strict=True))

    def _start_frugally(self, sql: str, limit: ExitStack) -> list[Row] | None:
        """The first rows, with sorts and groups spilled to disk. None if the query needs more memory than that.

        A query that has shown rows cannot start again, so the limit outlasts them only if something has spilled and
        must be read back under it. Closing `limit` lifts it.
        """
        control = limit.enter_context(self._db.cursor())
        [(usual,)] = control.execute("select current_setting('memory_limit')").fetchall()

        @limit.callback
        def lift() -> None:
            with suppress(duckdb.Error):  # an answer that was left unread can outlive its connection
                control.execute(f"set memory_limit = '{usual}'")

        try:
            control.execute(f"set memory_limit = '{_FRUGAL_MEMORY_LIMIT}'")
            rows = self._db.execute(sql).fetchmany(_ROWS_AT_ONCE)
        except (duckdb.OutOfMemoryException, duckdb.IOException):
            rows = None
        if rows is None or not control.execute("from duckdb_memory() where temporary_storage_bytes > 0").fetchall():
            limit.close()
        return rows

    def _python_name(self, function: Callable[..., object], parameters: tuple[Type, ...], result: Type) -> str:
        key = unwrap(function), parameters, result
        if key not in self._python_names:
            self._python_names[key] = f"python_{function.__name__.strip('_')}_{next(_NUMBERS)}"
            self._define(self._python_names[key], function, parameters, result)
        return self._python_names[key]

    def _define(self, name: str, function: Callable[..., object], parameters: tuple[Type, ...], result: Type) -> None:
        def null_for_null(*arguments: object) -> object:
            self.check_stop()  # DuckDB looks for an interrupt only between 2,048 rows
            try:
                return None if None in arguments else function(*arguments)
            except (QueryError, OverflowError) as error:
                raise ValueError(values.FAILURE_MARK + str(error).encode().hex().upper()) from None

        # DuckDB counts the parameters in the signature.
        listed = [Parameter(f"p{n}", Parameter.POSITIONAL_ONLY) for n in range(len(parameters))]
        null_for_null.__signature__ = Signature(listed)  # type: ignore[attr-defined]
        parameter_types = list(map(self.duckdb_type, parameters))
        self._db.create_function(
            name, null_for_null, parameter_types, self.duckdb_type(result), null_handling="special"
        )  # type: ignore[call-overload]

    @contextmanager
    def _in_users_terms(self) -> Iterator[None]:
        self.check_stop()
        try:
            yield
        except duckdb.Error as error:
            self.check_stop()  # the caller's reason to stop outranks whatever the interrupt caused
            if isinstance(error, duckdb.InterruptException):
                raise KeyboardInterrupt from None
            if is_corruption(error):
                raise
            raise QueryError(_explained(error)) from None
        self.check_stop()  # SAFE turns a Python function that was stopped into NULL


def _explained(error: duckdb.Error) -> str:
    if own := _OWN_FAILURE.match(str(error)):
        return bytes.fromhex(own[1]).decode()
    first_line = str(error).partition("\n")[0]
    reason = first_line.partition("Error: ")[2] or first_line
    if isinstance(error, duckdb.OutOfMemoryException):
        return "The query ran out of memory. Narrow it, or raise SLOTBOOK_MEMORY_LIMIT."
    if isinstance(error, duckdb.DataError | duckdb.InvalidInputException):
        return f"The query failed on a value: {reason}"
    return f"slotbook cannot run this query on DuckDB: {reason}\n--explain shows the translated SQL."
