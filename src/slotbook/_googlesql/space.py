"""Where created schemas, tables, views and functions are kept: for one run, or in a folder for a whole connection."""

import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from slotbook._errors import BadQueryError, NotFoundError
from slotbook._googlesql.rows import Relation
from slotbook._googlesql.syntax.nodes import Clause
from slotbook._wording import byte_size

MOST_OBJECTS = 5_000
MOST_BYTES = 4 * 2**30
MOST_SPOOLED_BYTES = 512 * 2**20

Defaults = tuple[str | None, str | None, str | None]  # a project, dataset and region


class Name(NamedTuple):
    """A schema has an empty `name`, and a temporary object no `dataset`."""

    project: str | None
    dataset: str | None
    name: str
    is_function: bool = False


class TableFile:
    """A table's rows, in a file of their own, since the warehouse comes and goes. It lasts while anything holds it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.remove = weakref.finalize(self, path.unlink, missing_ok=True)

    @property
    def byte_count(self) -> int:
        total = 0
        for path in (self.path, self.path.with_name(f"{self.path.name}.wal")):
            with suppress(FileNotFoundError):
                total += path.stat().st_size
        return total


class Created(NamedTuple):
    statement: Clause
    time: datetime
    rows: Relation | None = None  # a table's. Of a view's, only the columns count.
    descriptions: Mapping[str, str] = MappingProxyType({})  # by column in lower case. Its own is under "".
    row_count: int | None = None
    file: TableFile | None = None
    byte_count: int = 0
    defaults: Defaults | None = None  # of a view or function that outlasts its run

    @property
    def kind(self) -> str:
        return str(self.statement.args["kind"])


class Space:
    """`objects` is replaced and never changed, and only by one who holds `lock`, so reading needs none."""

    def __init__(self, folder: Path | None = None) -> None:
        self.objects: Mapping[Name, Created] = {}
        self.is_shared = folder is not None  # by many runs. Within a single run, all projects share each name.
        self.lock = threading.Lock()
        self.unfinished: set[TableFile] = set()
        self._folder = folder
        self._numbers = count()

    def draft(self) -> "Space":
        """A copy to try statements on, which holds new tables for its run alone."""
        copy = Space()
        copy.objects, copy.is_shared = self.objects, self.is_shared
        return copy

    def new_file(self) -> TableFile | None:
        return TableFile(self._folder / f"{next(self._numbers)}.duckdb") if self._folder else None

    def overflow(self, replaced: Name, new_bytes: int = 0) -> BadQueryError | None:
        new_bytes += sum(file.byte_count for file in list(self.unfinished))
        if new_bytes + sum(each.byte_count for name, each in self.objects.items() if name != replaced) <= MOST_BYTES:
            return None
        return BadQueryError(f"Created tables may take {byte_size(MOST_BYTES)} in all. Drop some, or select less.")

    def describe(self, name: Name, descriptions: Mapping[str, str]) -> None:
        with self.lock:
            if (created := self.objects.get(name)) is None:
                raise NotFoundError(f"No query has created {'.'.join(filter(None, (name.dataset, name.name)))}.")
            described = created._replace(descriptions={**created.descriptions, **descriptions})
            self.objects = {**self.objects, name: described}
