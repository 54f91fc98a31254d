"""The schemas, tables, views and functions that a script creates, and what their names mean."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from slotbook._errors import BadQueryError
from slotbook._googlesql.errors import QueryError, not_found
from slotbook._googlesql.space import MOST_OBJECTS, Created, Name, Space, TableFile
from slotbook._googlesql.syntax.nodes import Clause


class Scratch:
    """One run's use of a space. Temporary objects never enter it."""

    def __init__(self, space: Space | None = None) -> None:
        self.space = space or Space()
        self.project: str | None = None
        self.default_dataset: str | None = None
        self._written: Name | None = None
        self._temporary: dict[Name, Created] = {}
        self._files_read: set[TableFile] = set()  # another run may drop or replace their tables

    def close(self) -> None:
        self._files_read.clear()

    @contextmanager
    def writing(self, name: Name, file: TableFile) -> Iterator[None]:
        self._written = name
        self.space.unfinished.add(file)
        try:
            yield
        except BaseException:
            file.remove()  # the traceback may hold it for long
            raise
        finally:
            self._written = None
            self.space.unfinished.discard(file)

    def overflow(self) -> BadQueryError | None:
        """For another thread to ask, while a table is being written."""
        name = self._written
        return name and self.space.overflow(name)

    @contextmanager
    def as_created_in(self, project: str | None, default_dataset: str | None) -> Iterator[None]:
        outer = self.project, self.default_dataset, self._temporary
        self.project, self.default_dataset, self._temporary = project, default_dataset, {}
        try:
            yield
        finally:
            self.project, self.default_dataset, self._temporary = outer

    def find(self, kind: str, path: list[str]) -> Created | None:
        name = self._resolved(kind, path)
        found = self._temporary.get(name) or self.space.objects.get(name)
        if found and found.file:
            self._files_read.add(found.file)
        return found

    def qualified(self, path: list[str]) -> list[str]:
        """The name of a table, or of a dataset's INFORMATION_SCHEMA view, with the default dataset if it needs it."""
        if self.default_dataset is None or path[:-1] not in ([], ["INFORMATION_SCHEMA"]):
            return path
        return [*filter(None, self.default_dataset.rpartition(".")[::2]), *path]

    def place_for(self, statement: Clause) -> tuple[Name, bool]:
        """Where CREATE puts its object, and whether it has anything to do."""
        kind, path = statement.args["kind"], statement.args["path"]
        if len(path) == 1 and not statement.args["is_temporary"] and kind != "SCHEMA":
            if self.default_dataset is None:
                raise QueryError(f"{path[0]} needs a dataset before its name, or the word TEMP.")
            path = self.qualified(path)
        name = self._name(kind, path)
        self._refuse_the_store(name, path)
        if name.dataset and self.space.is_shared:
            self._check_it_can_last(name, statement)
        return name, self._has_room(name, statement)

    def add(self, name: Name, created: Created) -> None:
        if name.dataset is None:
            self._temporary[name] = created
            return
        with self.space.lock:
            if not self._has_room(name, created.statement):  # another run may have come first
                return
            objects = {**self.space.objects, name: created}
            if self.space.is_shared:
                schema = Created(Clause(this="CREATE", kind="SCHEMA"), created.time)
                objects.setdefault(Name(name.project, name.dataset, ""), schema)
            if len(objects) > MOST_OBJECTS:
                raise QueryError(f"There may be {MOST_OBJECTS:,} datasets, tables, views and functions. Drop some.")
            if error := self.space.overflow(name, created.byte_count):
                raise QueryError(str(error))
            self.space.objects = objects

    def drop(self, statement: Clause) -> Name:
        kind, path = statement.args["kind"], statement.args["path"]
        name = self._resolved(kind, path)
        self._refuse_the_store(name, path)
        with self.space.lock:
            found = self._temporary.get(name) or self.space.objects.get(name)
            inside = {each for each in self.space.objects if kind == "SCHEMA" and each[:2] == name[:2] and each.name}
            if found is None and not inside:
                if statement.args["if_exists"]:
                    return name
                raise not_found(f"Not found: {kind.lower()} {'.'.join(path)}.")
            if found and found.kind != kind:
                raise QueryError(f"{'.'.join(path)} is not a {kind.lower()}.")
            if inside and not statement.args["cascade"]:
                raise QueryError(f"The schema {path[-1]} is not empty. Add CASCADE.")
            gone = inside | {name}
            self._temporary.pop(name, None)
            self.space.objects = {each: kept for each, kept in self.space.objects.items() if each not in gone}
        return name

    def _check_it_can_last(self, name: Name, statement: Clause) -> None:
        """BigQuery's rules, which a single run can do without."""
        written, earlier = ".".join(statement.args["path"]), self.space.objects.get(name)
        if statement.args["is_temporary"]:
            raise QueryError(f"What is temporary has no dataset. Write {name.name} alone, or leave out TEMP.")
        if not re.fullmatch(r"[\w -]+", f"{name.dataset}{name.name}"):
            raise QueryError(f"A name is letters, digits, spaces, - and _, and {written} has more.")
        if earlier and statement.args["replace"] and earlier.kind != statement.args["kind"]:
            raise QueryError(f"{written} is a {earlier.kind.lower()}. Drop it first.")

    def _has_room(self, name: Name, statement: Clause) -> bool:
        exists = name in self._temporary or name in self.space.objects
        if exists and not (statement.args["replace"] or statement.args["if_not_exists"]):
            raise QueryError(f"Already exists: {'.'.join(statement.args['path'])}.")
        return not exists or bool(statement.args["replace"])

    def _resolved(self, kind: str, path: list[str]) -> Name:
        """A temporary object hides one of the default dataset."""
        name = self._name(kind, path)
        if len(path) == 1 and name.dataset is None and name not in self._temporary:
            return self._name(kind, self.qualified(path))
        return name

    def _name(self, kind: str, path: list[str]) -> Name:
        """Temporary names ignore case."""
        *qualifiers, last = [*path, ""] if kind == "SCHEMA" else path
        if not qualifiers or (qualifiers[-1].upper() == "_SESSION" and kind != "SCHEMA"):
            return Name(None, None, last.lower(), kind == "FUNCTION")
        project = (".".join(qualifiers[:-1]) or self.project) if self.space.is_shared else None
        return Name(project, qualifiers[-1], last, kind == "FUNCTION")

    def _refuse_the_store(self, name: Name, path: list[str]) -> None:
        dataset = (name.dataset or "").upper()
        hides_a_region = self.space.is_shared and dataset.startswith(("REGION_", "REGION-"))
        if hides_a_region or dataset in ("SLOTBOOK", "INFORMATION_SCHEMA"):
            raise QueryError(f"A query cannot change the store, and {'.'.join(path)} would be part of it.")
