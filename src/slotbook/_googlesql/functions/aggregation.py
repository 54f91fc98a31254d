"""One call of an aggregate or window function, with its modifiers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions import registry
from slotbook._googlesql.rows import SortKey, order_by
from slotbook._googlesql.session import Session
from slotbook._googlesql.types import Type
from slotbook._googlesql.values import Value

_ORDERED = ("ARRAY_AGG", "STRING_AGG", "ARRAY_CONCAT_AGG")
_NULL_AWARE = (
    "ARRAY_AGG",
    "APPROX_QUANTILES",
    "FIRST_VALUE",
    "LAST_VALUE",
    "NTH_VALUE",
    "PERCENTILE_CONT",
    "PERCENTILE_DISC",
)


class Aggregation(NamedTuple):
    name: str
    arguments: list[Value]
    session: Session
    is_distinct: bool
    nulls: str | None  # IGNORE or RESPECT
    limit: int | None
    order: Sequence[SortKey] = ()
    having: Sequence[SortKey] = ()
    arrival: Callable[[], list[SortKey]] = list  # the order of the rows, where they have one
    row_filter: str | None = None
    over: str = ""

    def computed(self, functions: Mapping[str, Callable[["Aggregation"], Value]]) -> Value:
        if (self.order or self.limit is not None) and self.name not in _ORDERED:
            raise QueryError(f"{self.name} takes no ORDER BY or LIMIT.")
        if self.nulls and self.name not in _NULL_AWARE:
            raise QueryError(f"{self.name} takes no {self.nulls} NULLS.")
        if self.having and self.name != "ANY_VALUE":
            raise unsupported(f"HAVING MAX or MIN in {self.name}, only in ANY_VALUE")
        if self.is_distinct and self.arguments and self.arguments[0].type.contains("ARRAY", "JSON"):
            raise QueryError(f"DISTINCT does not take values of type {self.arguments[0].type}.")
        return functions[self.name](self)

    def taking(self, *signatures: str) -> list[Value]:
        """The arguments, coerced to the nearest of the signatures."""
        candidates = [registry.Rule(signature.split(), "", "") for signature in signatures]
        return registry.choose(self.name, candidates, self.arguments)[1]

    def constant(self, value: Value) -> Any:
        return self.session.constant(value, f"The second argument of {self.name}")

    def of(
        self, function: str, arguments: str, of_type: Type, where: str | None = None, order: Sequence[SortKey] = ()
    ) -> Value:
        """A DuckDB aggregate, with this call's DISTINCT, filter and window."""
        conditions = " AND ".join(filter(None, (where, self.row_filter)))
        row_filter = f" FILTER (WHERE {conditions})" if conditions else ""
        ordering = order_by(order)
        if self.is_distinct and order:
            if any(key.value.identity != self.arguments[0].identity for key in order):
                raise QueryError(f"With DISTINCT, {self.name} can be ordered only by its argument.")
            ordering = f" ORDER BY {order[0].value.sql} {order[0].direction}"
        return Value(
            f"({function}({'DISTINCT ' * self.is_distinct}{arguments}{ordering}){row_filter}{self.over})", of_type
        )
