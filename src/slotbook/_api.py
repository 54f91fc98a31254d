"""The public Python interface. Every command imports it too, so it imports the rest of slotbook only when called."""

import os
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from slotbook._arguments import parse_instant, parse_region
from slotbook._controls import printable_lines
from slotbook._errors import SlotbookError

if TYPE_CHECKING:
    import pyarrow

    from slotbook._googlesql.results import Answer

_PathLike = str | os.PathLike[str]


class QueryResult:
    """The answer to a query, or to the last query of a script.

    Attributes:
        columns: The column names, in order.
        rows: One dict per row. A TIMESTAMP is a datetime in UTC, a NUMERIC a Decimal, a STRUCT a dict.
        warnings: What the command line would print on standard error.
    """

    def __init__(self, answer: "Answer", warnings: list[str]) -> None:
        self._types, self._tuples = answer.columns, list(answer.rows)
        self.columns: list[str] = list(answer.columns)
        self.rows: list[dict[str, Any]] = [dict(zip(self.columns, row, strict=True)) for row in self._tuples]
        self.warnings = list(map(printable_lines, warnings))

    def to_arrow(self) -> "pyarrow.Table":
        """The rows as an Arrow table with the query's types."""
        from slotbook._googlesql.arrow import arrow_table

        return arrow_table(self._types, self._tuples)

    def __repr__(self) -> str:
        return f"<QueryResult: {len(self.rows):,} rows of {', '.join(self.columns)}>"


class Store:
    """A store's folder. It holds nothing open, so there is nothing to close, and each call waits its turn."""

    def __init__(self, path: _PathLike) -> None:
        self.path = Path(path).absolute()

    def query(
        self,
        sql: str,
        *,
        project: str | None = None,
        region: str | None = None,
        principal: str | None = None,
        parameters: Mapping[str, object] | None = None,
        as_of: datetime | str | None = None,
        all_history: bool = False,
        strict: bool = False,
    ) -> QueryResult:
        """Runs a GoogleSQL query or script, as `slotbook query` does. `principal` is its `--as`.

        `parameters` are the values of `@name`, typed by their Python types. An `as_of` with no zone is UTC.

        Raises:
            SlotbookError: The store is missing, or the SQL is refused or fails.
        """
        from slotbook import _store
        from slotbook._googlesql.parameters import from_python
        from slotbook._googlesql.results import Answer
        from slotbook._googlesql.running import running
        from slotbook._googlesql.settings import Settings

        named = {name: from_python(value) for name, value in (parameters or {}).items()}
        project = project or os.environ.get("SLOTBOOK_PROJECT") or None
        clock = None if as_of is None else parse_instant(as_of)
        settings = Settings(project, region and parse_region(region), principal, clock, all_history, strict, named)
        warnings: list[str] = []
        with _store.Store(self.path, warnings.append).reading() as db, running(db, sql, settings) as outcome:
            return QueryResult(outcome.answer or Answer({}, iter(())), warnings + outcome.warnings)

    def load(
        self,
        paths: _PathLike | Iterable[_PathLike],
        *,
        region: str | None = None,
        project: str | None = None,
        valid_from: datetime | str | None = None,
    ) -> None:
        """Adds files and folders, as `slotbook load` does, and creates the store if there is none.

        Raises:
            SlotbookError: Nothing could be read, or something was set aside. In that case the rest has been loaded.
        """
        from slotbook import _landing, _store

        files = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        moment = None if valid_from is None else parse_instant(valid_from)
        result = _landing.load(_store.Store(self.path), files, region and parse_region(region), project, moment)
        if result.has_set_aside:
            reasons = "\n  ".join(map(str, result.set_aside_examples))
            raise SlotbookError(f"Some input was set aside, and the rest is loaded.\n  {reasons}")

    def __repr__(self) -> str:
        return f"<Store at {self.path}>"


def open_store(path: _PathLike | None = None) -> Store:
    """The store at `path`, else at `$SLOTBOOK_STORE`, else at `./slotbook-store`."""
    return Store(path or os.environ.get("SLOTBOOK_STORE") or "slotbook-store")
