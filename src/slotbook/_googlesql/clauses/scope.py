"""What a name means at one place in a query."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from sqlglot import exp

from slotbook._googlesql.clauses.rows import ONE_ROW, Relation, Rows
from slotbook._googlesql.errors import QueryError, suggestion
from slotbook._googlesql.values import Value

if TYPE_CHECKING:
    from slotbook._googlesql.clauses.grouping import Grouping
    from slotbook._googlesql.environment import Environment


@dataclass(frozen=True)
class Scope:
    environment: "Environment"
    outer: "Scope | None" = None
    rows: Rows = ONE_ROW
    common_tables: Mapping[str, Relation] = field(default_factory=dict)
    definitions: tuple[str, ...] = ()  # the common tables' SQL
    # Select aliases, a function's arguments and WITH variables. They hide columns of the same name.
    aliases: Mapping[str, Callable[["Scope"], Value]] = field(default_factory=dict)
    grouping: "Grouping | None" = None
    windows: Mapping[str, exp.Expr] | None = None  # the named windows, where window functions are allowed
    clause: str = "this place"

    def reading(self, rows: Rows, clause: str) -> "Scope":
        """The scope of a query inside this one."""
        return Scope(self.environment, self, rows, self.common_tables, self.definitions, clause=clause)

    def before_grouping(self, clause: str) -> "Scope":
        return replace(self, grouping=None, windows=None, clause=clause)

    def with_values(self, named: Mapping[str, Value]) -> "Scope":
        given = {name.lower(): _always(value) for name, value in named.items()}
        return replace(self, aliases={**self.aliases, **given})

    def find(self, name: str) -> tuple[Value, "Grouping | None"] | None:
        """The value of a name, and the grouping through which it must be read."""
        for scope in self._outwards():
            if name.lower() in scope.aliases:
                return scope.aliases[name.lower()](scope), None
            if name.lower() in scope.rows.ranges:
                return scope.rows.ranges[name.lower()], scope.grouping
            matches = [column.value for column in scope.rows.columns if column.is_called(name)]
            if len(matches) > 1:
                raise QueryError(f"Column name {name} is ambiguous. Put its table's alias before it.")
            if matches:
                return matches[0], scope.grouping
        variable = self.environment.variables.get(name.lower())
        return (variable, None) if variable else None

    def unrecognized(self, name: str) -> QueryError:
        known = [*self.environment.variables]
        for scope in self._outwards():
            known += [*scope.aliases, *scope.rows.ranges, *(column.name or "" for column in scope.rows.columns)]
        hint = self.environment.views.elsewhere(name) or suggestion(name, known)
        return QueryError(f"Unrecognized name: {name}.{hint}")

    def _outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer


def _always(value: Value) -> Callable[[Scope], Value]:
    return lambda _: value
