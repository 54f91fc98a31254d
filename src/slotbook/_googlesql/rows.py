"""The two shapes that rows take: a FROM clause being read, and a finished query."""

from collections.abc import Sequence
from typing import NamedTuple

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import settled
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.values import Value


class Named(NamedTuple):
    name: str | None
    value: Value

    def is_called(self, name: str) -> bool:
        return self.name is not None and self.name.lower() == name.lower()


class SortKey(NamedTuple):
    value: Value
    direction: str = "ASC"


class Rows(NamedTuple):
    """A FROM clause, and the names that it puts in scope."""

    sql: str
    columns: list[Named]
    ranges: dict[str, Value]  # each table's alias, in lower case, stands for its row
    order: list[SortKey]


ONE_ROW = Rows("", [], {}, [])


class Relation(NamedTuple):
    """A query whose columns are c0, c1 and so on.

    It is not sorted, but has a column o0, o1 and so on for each sort key. An order so survives a subquery or a pipe
    operator, and an array's order survives UNNEST, where DuckDB would shuffle the rows.
    """

    sql: str
    columns: list[Named]
    order: list[SortKey]
    is_value_table: bool = False

    def column_values(self, alias: str) -> list[Value]:
        return [values.plain(f"{alias}.c{n}", settled(column.value).type) for n, column in enumerate(self.columns)]

    def opened(self, alias: str, name: str | None = None) -> Rows:
        """The query as a FROM clause in which users call it `name`."""
        cells = self.column_values(alias)
        order = [
            SortKey(values.plain(f"{alias}.o{n}", key.value.type), key.direction) for n, key in enumerate(self.order)
        ]
        sql = f"({self.sql}) AS {alias}"
        if self.is_value_table:
            return value_table(sql, cells[0], name)._replace(order=order)
        columns = [Named(column.name, cell) for column, cell in zip(self.columns, cells, strict=True)]
        return table(sql, columns, name)._replace(order=order)


def row_of(columns: Sequence[Named]) -> Value:
    return values.struct([column.name for column in columns], [column.value for column in columns])


def named_fields(row: Value) -> list[Named]:
    return list(map(Named, row.type.names, values.fields(row)))


def table(sql: str, columns: list[Named], name: str | None) -> Rows:
    return Rows(sql, columns, {name.lower(): row_of(columns)} if name else {}, [])


def value_table(sql: str, row: Value, name: str | None) -> Rows:
    """Rows that are each one value. The fields of a struct act as columns."""
    columns = named_fields(row) if row.type.kind == "STRUCT" else [Named(name, row)]
    return Rows(sql, columns, {name.lower(): row} if name else {}, [])


def elements_of(array: Value, alias: str, name: str | None = None) -> Rows:
    sql = f"unnest({array.sql}) WITH ORDINALITY AS {alias}(element, ordinal)"
    rows = value_table(sql, values.plain(f"{alias}.element", array.type.element), name)
    return rows._replace(order=[SortKey(values.plain(f"{alias}.ordinal", types.INT64))])


def order_by(order: Sequence[SortKey]) -> str:
    """An ORDER BY clause, or nothing. NaN sorts before other numbers in GoogleSQL, and after them in DuckDB."""
    terms = []
    for value, direction in order:
        if value.type.contains("ARRAY", "STRUCT", "JSON", types.SKETCH.kind):
            raise QueryError(f"ORDER BY does not support expressions of type {value.type}.")
        if value.type == types.FLOAT64:
            terms.append(f"NOT isnan({value.sql}) {direction}")
        if value.literal is None and value != values.NULL:
            terms.append(f"{value.sql} {direction}")
    return f" ORDER BY {', '.join(terms)}" if terms else ""


def project(rows: Rows, columns: list[Named], *, clauses: str = "", distinct: bool = False) -> Relation:
    """A SELECT of the columns, which keeps the rows' order."""
    items = [f"{settled(column.value).sql} AS c{n}" for n, column in enumerate(columns)]
    # A key that is also a column must be the same value, even if it is random.
    outputs = {column.value.identity: f"c{n}" for n, column in enumerate(columns) if column.value.lineage.draws}
    copied = {n: outputs[key.value.identity] for n, key in enumerate(rows.order) if key.value.identity in outputs}
    if distinct:  # a key that is only a random draw must not keep equal rows apart
        copied = {n: key.value.sql for n, key in enumerate(rows.order) if key.value.is_only_drawn} | copied
    keys = [f"{settled(key.value).sql} AS o{n}" for n, key in enumerate(rows.order) if n not in copied]
    source = f"\nFROM {rows.sql}" if rows.sql else ""
    sql = f"SELECT {'DISTINCT ' * distinct}{', '.join(items + keys)}{source}{clauses}"
    copies = [f"{column} AS o{n}" for n, column in copied.items()]
    order = [key._replace(value=settled(key.value)) for key in rows.order]
    return Relation(f"SELECT *, {', '.join(copies)} FROM ({sql})" if copies else sql, columns, order)
