"""GROUP BY, as a query of its own between FROM and SELECT.

Keys and aggregates become plain columns of that query. DuckDB so never has to match an expression with a key, and
never gives an aggregate of outer columns to the outer query, as standard SQL would and GoogleSQL does not.
"""

from collections.abc import Hashable

from sqlglot import exp

from slotbook._googlesql import values
from slotbook._googlesql.coercion import settled
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.rows import Rows
from slotbook._googlesql.values import Value


class Grouping:
    def __init__(self, alias: str, level: object) -> None:
        self.alias = alias
        self.key_nodes: list[tuple[exp.Expr, Value]] = []
        self.terms: list[str] = []  # what GROUP BY lists
        self.row_filter: Value | None = None  # PIVOT's: the rows that the next aggregates see
        self._level = level
        self._keys: dict[Hashable, Value] = {}
        self._inputs: dict[Hashable, tuple[str, str]] = {}
        self._outputs: dict[str, str] = {}

    def input(self, value: Value, item: int | None = None) -> Value:
        """A value of each row, as keys and aggregates read it."""
        _, name = self._inputs.setdefault((value.identity, item), (settled(value).sql, f"i{len(self._inputs)}"))
        return values.plain(f"{self.alias}_in.{name}", settled(value).type)

    def output(self, value: Value) -> Value:
        """A value of each group, as the later clauses read it."""
        name = self._outputs.setdefault(value.sql, f"g{len(self._outputs)}")
        return values.plain(f"{self.alias}.{name}", value.type).read_at(self._level)

    def key(self, value: Value) -> Value | None:
        """The key that a value of each row is, as the later clauses read it."""
        return self._keys.get(value.identity)

    def add_key(self, value: Value, node: exp.Expr | None, item: int | None = None) -> tuple[str, Value]:
        """The term for GROUP BY, and the key. Select items that are equal literals stay apart, as ROLLUP shows."""
        if value.type.contains("JSON"):
            raise QueryError(f"Grouping by expressions of type {value.type} is not allowed.")
        column = self.input(value, None if value.literal is None else item)
        key = self._keys[value.identity] = self.output(column)
        if node is not None:
            self.key_nodes.append((node.unnest(), key))
        return column.sql, key

    def grouped(self, rows: Rows, where: str) -> Rows:
        inputs = ", ".join(f"{sql} AS {name}" for sql, name in self._inputs.values()) or "1"
        outputs = ", ".join(f"{sql} AS {name}" for sql, name in self._outputs.items()) or "count(*)"
        source = f"\nFROM {rows.sql}" if rows.sql else ""
        group_by = f"\nGROUP BY {', '.join(self.terms)}" if self.terms else ""
        sql = f"(SELECT {outputs}\nFROM (SELECT {inputs}{source}{where}) AS {self.alias}_in{group_by}) AS {self.alias}"
        return Rows(sql, [], {}, [])
