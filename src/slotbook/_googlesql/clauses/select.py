"""SELECT, with its grouping, aliases and order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlglot import exp

from slotbook._googlesql import types
from slotbook._googlesql.clauses import calls, expressions, names
from slotbook._googlesql.clauses.grouping import Grouping
from slotbook._googlesql.clauses.rows import Named, Relation, Rows, SortKey, named_fields, project, row_of
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.errors import QueryError, located, suggestion
from slotbook._googlesql.values import Value


class _Item(NamedTuple):
    """A column of the select list: an expression, or a value that a star stood for."""

    name: str | None
    source: exp.Expr | Value

    def value(self, scope: Scope) -> Value:
        if not isinstance(self.source, Value):
            return expressions.translate(self.source, scope)
        if scope.grouping is None:
            return self.source
        if self.source.sql not in scope.grouping.keys:
            raise QueryError(f"* stands for {self.name}, which is neither grouped nor aggregated.")
        return scope.grouping.keys[self.source.sql]

    @property
    def node(self) -> exp.Expr | None:
        return None if isinstance(self.source, Value) else self.source


def translate(node: exp.Expr, rows: Rows, outer: Scope, order: Sequence[exp.Expr] = ()) -> Relation:
    """The SELECT over the rows of its FROM clause."""
    base = outer.reading(rows, "WHERE")
    where = f"\nWHERE {expressions.condition(node.args['where'], base)}" if node.args.get("where") else ""
    items = [item for each in node.expressions for item in _items(each, replace(base, clause="SELECT *"))]
    windows = {window.name.lower(): window for window in node.args.get("windows") or []}
    scope = replace(base, windows=windows, clause="SELECT")
    later = [*node.expressions, *order, *windows.values(), *filter(None, map(node.args.get, ("having", "qualify")))]
    keyed: dict[int, Value] = {}
    if node.args.get("group") or any(map(calls.has_aggregate, later)):
        grouping = Grouping(outer.environment.new_alias())
        keyed = _group_by(node.args.get("group"), items, grouping, replace(base, clause="GROUP BY"))
        scope = replace(scope, grouping=grouping)
    elif node.args.get("having"):
        raise QueryError("HAVING needs GROUP BY or an aggregate function.")
    columns = [Named(item.name, keyed.get(n) or item.value(scope)) for n, item in enumerate(items)]

    aliased = replace(scope, aliases=_aliases(items, columns, scope))
    clauses = ""
    if having := node.args.get("having"):
        clauses += f"\nWHERE {expressions.condition(having, replace(aliased, windows=None, clause='HAVING'))}"
    if qualify := node.args.get("qualify"):
        clauses += f"\nQUALIFY {expressions.condition(qualify, replace(aliased, clause='QUALIFY'))}"
        if not any(map(calls.has_window, later)):
            raise QueryError("QUALIFY needs a window function in it or in the select list.")
    keys = sort_keys(order, columns, replace(aliased, clause="ORDER BY"))
    rows = scope.grouping.grouped(rows, where) if scope.grouping else rows
    is_distinct = bool(node.args.get("distinct"))
    if is_distinct:
        _check_distinct(columns, keys, rows)
    rows = rows._replace(order=keys if keys or is_distinct else rows.order)
    if node.args.get("kind") == "STRUCT":
        columns = [Named(None, row_of(columns))]
    elif node.args.get("kind") and len(columns) > 1:
        raise QueryError("SELECT AS VALUE must have one column.")
    relation = project(rows, columns, clauses=clauses if scope.grouping else where + clauses, distinct=is_distinct)
    return relation._replace(is_value_table=bool(node.args.get("kind")))


def columns_of(node: exp.Expr, scope: Scope) -> list[Named]:
    """The select list alone, with no grouping."""
    scope = replace(scope, windows={window.name.lower(): window for window in node.args.get("windows") or []})
    return [Named(item.name, item.value(scope)) for each in node.expressions for item in _items(each, scope)]


def sort_keys(order: Sequence[exp.Expr], columns: list[Named], scope: Scope) -> list[SortKey]:
    keys = []
    for term in order:
        position = _position(term.this, len(columns))
        value = expressions.translate(term.this, scope) if position is None else columns[position].value
        keys.append(expressions.sort_key(term, value))
    return keys


def _position(node: exp.Expr, column_count: int) -> int | None:
    """The select item that a number in GROUP BY or ORDER BY stands for."""
    if not (isinstance(node, exp.Literal) and not node.is_string and node.name.isdigit()):
        return None
    with located(node):
        if not 1 <= int(node.name[:20]) <= column_count:
            raise QueryError(f"There is no column number {node.name}: the select list has {column_count}.")
    return int(node.name) - 1


def _items(node: exp.Expr, scope: Scope) -> list[_Item]:
    if not isinstance(node, exp.Star):
        return [_Item(names.implied_name(node), node.unalias())]
    with located(node):
        items = _star(node.this, scope)
        replacements = {each.alias.lower(): each.this for each in node.args.get("replace") or []}
        left_out = [name.lower() for name in node.args.get("except_") or []]
        known = [(item.name or "").lower() for item in items]
        for name in (*left_out, *replacements):
            if name not in known:
                raise QueryError(f"* has no column {name} to leave out or replace.{suggestion(name, known)}")
        kept = [(name, item) for name, item in zip(known, items, strict=True) if name not in left_out]
        if not kept:
            raise QueryError("SELECT * has no columns here.")
        return [item._replace(source=replacements.get(name, item.source)) for name, item in kept]


def _star(row: exp.Expr | None, scope: Scope) -> list[_Item]:
    if row is None:
        return [_Item(*column) for column in scope.rows.columns]
    # Only the type is needed from this translation if the row is computed from groups or windows.
    is_computed = calls.has_aggregate(row) or calls.has_window(row)
    trial = replace(scope, windows={}, grouping=Grouping("trial") if calls.has_aggregate(row) else None)
    value = expressions.translate(row, trial)
    if value.type.kind != "STRUCT":
        raise QueryError(f".* needs a table or a STRUCT, not {value.type.kind}.")
    if not is_computed:
        return [_Item(*member) for member in named_fields(value)]
    positions = (exp.Bracket(this=row, expressions=[exp.Literal.number(n)]) for n in range(len(value.type.names)))
    return list(map(_Item, value.type.names, positions))


def _group_by(group: exp.Expr | None, items: list[_Item], grouping: Grouping, scope: Scope) -> dict[int, Value]:
    """Adds the keys to the grouping. Returns the select items that are keys, by position."""
    keyed: dict[int, Value] = {}

    def key_of_item(position: int) -> str:
        value = items[position].value(scope)
        term = grouping.add_key(value, items[position].node)
        keyed[position] = grouping.keys[value.sql]
        return term

    def term_of(node: exp.Expr) -> str:
        if isinstance(node, exp.Rollup | exp.Cube | exp.GroupingSets) or _is_column_list(node):
            word = {"rollup": "ROLLUP", "cube": "CUBE", "groupingsets": "GROUPING SETS", "struct": ""}[node.key]
            return f"{word} ({', '.join(map(term_of, node.expressions))})"
        with located(node):
            position = _position(node, len(items))
            if isinstance(node, exp.Column) and (matches := _called(node.name, items)):
                if len({items[n].value(scope).sql for n in matches}) > 1:
                    raise QueryError(f"The name {node.name} in GROUP BY is ambiguous.")
                position = matches[0]
            return (
                grouping.add_key(expressions.translate(node, scope), node)
                if position is None
                else key_of_item(position)
            )

    if group is not None and group.args.get("all"):
        for position, item in enumerate(items):
            is_computed = item.node is not None and (calls.has_aggregate(item.node) or calls.has_window(item.node))
            if not is_computed and scope.rows.is_read_by(item.value(scope).sql):
                grouping.terms.append(key_of_item(position))
    elif group is not None:
        grouping.terms += map(term_of, group.expressions)
    return keyed


def _is_column_list(node: exp.Expr) -> bool:
    return isinstance(node, exp.Struct) and not node.meta.get("is_named") and not isinstance(node.parent, exp.Group)


def _called(name: str, items: list[_Item]) -> list[int]:
    return [position for position, item in enumerate(items) if (item.name or "").lower() == name.lower()]


def _aliases(items: list[_Item], columns: list[Named], select_scope: Scope) -> dict[str, Callable[[Scope], Value]]:
    """The select list's names, as HAVING, QUALIFY and ORDER BY see them."""

    def resolve(name: str, scope: Scope) -> Value:
        matches = _called(name, items)
        if len({columns[position].value.sql for position in matches}) > 1:
            raise QueryError(f"Column name {name} is ambiguous.")
        item, value = items[matches[0]], columns[matches[0]].value
        is_too_early = scope.windows is None and item.node is not None and calls.has_window(item.node)
        if scope.grouping is select_scope.grouping and not is_too_early:
            return value._replace(literal=None) if value.type == types.FLOAT64 else value
        return item.value(replace(scope, aliases={}))

    return {item.name.lower(): partial(resolve, item.name) for item in items if item.name}


def _check_distinct(columns: list[Named], keys: list[SortKey], rows: Rows) -> None:
    if unfit := [column.value.type for column in columns if column.value.type.contains("JSON")]:
        raise QueryError(f"SELECT DISTINCT does not support columns of type {unfit[0]}.")
    for key in keys:
        rest = key.value.sql
        for sql in sorted((column.value.sql for column in columns), key=len, reverse=True):
            rest = rest.replace(sql, "") if rows.is_read_by(sql) or sql == rest else rest
        if rows.is_read_by(rest) or " OVER (" in rest or "random()" in rest:
            raise QueryError("After SELECT DISTINCT, ORDER BY can use only the selected columns.")
