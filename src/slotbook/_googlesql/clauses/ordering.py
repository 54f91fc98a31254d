"""ORDER BY and LIMIT."""

from collections.abc import Sequence

from sqlglot import exp

from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.errors import QueryError, located
from slotbook._googlesql.rows import ONE_ROW, Named, Relation, SortKey, order_by
from slotbook._googlesql.values import Value


def sort_key(ordered: exp.Expr, value: Value) -> SortKey:
    direction = "DESC" if ordered.args.get("desc") else "ASC"
    return SortKey(value, f"{direction} NULLS {'FIRST' if ordered.args['nulls_first'] else 'LAST'}")


def sort_keys(order: Sequence[exp.Expr], columns: list[Named], scope: Scope) -> list[SortKey]:
    keys = []
    for term in order:
        position = item_position(term.this, len(columns))
        value = scope.value(term.this) if position is None else columns[position].value
        keys.append(sort_key(term, value))
    return keys


def item_position(node: exp.Expr, column_count: int) -> int | None:
    """The select item that a number in GROUP BY or ORDER BY stands for."""
    if not (isinstance(node, exp.Literal) and not node.is_string and node.name.isdigit()):
        return None
    with located(node):
        if not 1 <= int(node.name[:20]) <= column_count:
            raise QueryError(f"There is no column number {node.name}: the select list has {column_count}.")
    return int(node.name) - 1


def limited(relation: Relation, limit: exp.Expr, outer: Scope) -> Relation:
    alias, constants = outer.environment.new_alias(), outer.reading(ONE_ROW, "LIMIT")
    rows = relation.opened(alias)
    sql = f"SELECT * FROM {rows.sql}{order_by(rows.order)}"
    sql += f" LIMIT {constants.count(limit.expression, 'LIMIT')}"
    if offset := limit.args.get("offset"):
        sql += f" OFFSET {constants.count(offset, 'OFFSET')}"
    return relation._replace(sql=sql)
