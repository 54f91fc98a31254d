"""The schemas, tables, views and functions that a script creates. They last for its run."""

from dataclasses import dataclass, field
from typing import NamedTuple

from slotbook._googlesql import values
from slotbook._googlesql.errors import QueryError, not_found
from slotbook._googlesql.rows import Named, Relation
from slotbook._googlesql.syntax.nodes import Clause
from slotbook._googlesql.types import Type

_Key = tuple[str, ...]


class Created(NamedTuple):
    statement: Clause
    rows: Relation | None = None  # a table's


@dataclass
class Scratch:
    default_dataset: str | None = None
    _objects: dict[tuple[bool, _Key], Created] = field(default_factory=dict)

    def find(self, kind: str, path: list[str]) -> Created | None:
        """A temporary object hides one of the default dataset."""
        found = self._objects.get(self._key(kind, path))
        if found is None and len(path) == 1 and self.default_dataset and kind != "SCHEMA":
            return self.find(kind, [self.default_dataset, *path])
        return found

    def has_room_for(self, statement: Clause) -> bool:
        """Whether CREATE has anything to do."""
        kind, path = statement.args["kind"], statement.args["path"]
        self._refuse_the_store(statement)
        exists = self._key(kind, self._placed(statement)) in self._objects
        if exists and not (statement.args["replace"] or statement.args["if_not_exists"]):
            raise QueryError(f"Already exists: {'.'.join(path)}.")
        return not exists or bool(statement.args["replace"])

    def add(self, created: Created) -> None:
        self._objects[self._key(created.statement.args["kind"], self._placed(created.statement))] = created

    def drop(self, statement: Clause) -> None:
        kind, path = statement.args["kind"], statement.args["path"]
        self._refuse_the_store(statement)
        found = self.find(kind, path)
        inside = [key for key in self._objects if kind == "SCHEMA" and key[1][0] == path[-1] and key[1][-1]]
        if found is None and not inside:
            if statement.args["if_exists"]:
                return
            raise not_found(f"Not found: {kind.lower()} {'.'.join(path)}.")
        if found and found.statement.args["kind"] != kind:
            raise QueryError(f"{'.'.join(path)} is not a {kind.lower()}.")
        if inside and not statement.args["cascade"]:
            raise QueryError(f"The schema {path[-1]} is not empty. Add CASCADE.")
        self._objects = {key: each for key, each in self._objects.items() if each is not found and key not in inside}

    def _placed(self, statement: Clause) -> list[str]:
        path: list[str] = statement.args["path"]
        if len(path) > 1 or statement.args["is_temporary"] or statement.args["kind"] == "SCHEMA":
            return path
        if self.default_dataset is None:
            raise QueryError(f"{path[0]} needs a dataset before its name, or the word TEMP.")
        return [self.default_dataset, *path]

    @staticmethod
    def _key(kind: str, path: list[str]) -> tuple[bool, _Key]:
        """All projects share one scratch space. Temporary names ignore case."""
        if kind == "SCHEMA":
            return False, (path[-1], "")
        name = [part for part in path[-2:] if part.upper() != "_SESSION"]
        return kind == "FUNCTION", tuple(name if len(name) > 1 else [name[0].lower()])

    @staticmethod
    def _refuse_the_store(statement: Clause) -> None:
        path = statement.args["path"]
        datasets = path[-1:] if statement.args["kind"] == "SCHEMA" else path[-2:-1]
        if any(each.upper() in ("SLOTBOOK", "INFORMATION_SCHEMA") for each in datasets):
            raise QueryError(f"A query cannot change the store, and {'.'.join(path)} would be part of it.")


def stored_rows(table: str, columns: list[tuple[str | None, Type]]) -> Relation:
    names = [(name or "").lower() for name, _ in columns]
    if "" in names or len(set(names)) < len(names):
        raise QueryError("Each column of a table or view needs a name of its own.")
    return Relation(f"SELECT * FROM {table}", [Named(name, values.plain("", each)) for name, each in columns], [])
