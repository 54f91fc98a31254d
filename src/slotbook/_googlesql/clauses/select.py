"""SELECT, with its grouping, aliases and order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlglot import exp

from slotbook._googlesql import types
from slotbook._googlesql.clauses import calls, minute_sums, names, ordering
from slotbook._googlesql.clauses.grouping import Grouping
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.errors import QueryError, located, suggestion
from slotbook._googlesql.rows import Named, Relation, Rows, SortKey, named_fields, project, row_of
from slotbook._googlesql.values import Value


class _Item(NamedTuple):
    """A column of the select list: an expression, or a value that a star stood for."""

    name: str | None
    source: exp.Expr | Value

    def value(self, scope: Scope) -> Value:
        if not isinstance(self.source, Value):
            return scope.value(self.source)
        if scope.grouping is None:
            return self.source
        if (key := scope.grouping.key(self.source)) is None:
            raise QueryError(f"* stands for {self.name}, which is neither grouped nor aggregated.")
        return key

    @property
    def node(self) -> exp.Expr | None:
        return None if isinstance(self.source, Value) else self.source


def translate(node: exp.Expr, rows: Rows, outer: Scope, order: Sequence[exp.Expr] = ()) -> Relation:
    """The SELECT over the rows of its FROM clause."""
    base = outer.reading(rows, "WHERE")
    where = f"\nWHERE {base.condition(node.args['where']).sql}" if node.args.get("where") else ""
    items = [item for each in node.expressions for item in _items(each, replace(base, clause="SELECT *"))]
    windows = {window.name.lower(): window for window in node.args.get("windows") or []}
    scope = replace(base, windows=windows, clause="SELECT")
    later = [*node.expressions, *order, *windows.values(), *filter(None, map(node.args.get, ("having", "qualify")))]
    keyed: dict[int, Value] = {}
    if node.args.get("group") or any(map(calls.has_aggregate, later)):
        grouping = Grouping(outer.environment.new_alias(), base.level)
        keyed = _group_by(node.args.get("group"), items, grouping, replace(base, clause="GROUP BY"))
        scope = replace(scope, grouping=grouping)
    elif node.args.get("having"):
        raise QueryError("HAVING needs GROUP BY or an aggregate function.")
    columns = [Named(item.name, keyed.get(n) or item.value(scope)) for n, item in enumerate(items)]

    aliased = replace(scope, aliases=_aliases(items, columns, scope))
    clauses = ""
    if having := node.args.get("having"):
        clauses += f"\nWHERE {replace(aliased, windows=None, clause='HAVING').condition(having).sql}"
    if qualify := node.args.get("qualify"):
        clauses += f"\nQUALIFY {replace(aliased, clause='QUALIFY').condition(qualify).sql}"
        if not any(map(calls.has_window, later)):
            raise QueryError("QUALIFY needs a window function in it or in the select list.")
    keys = ordering.sort_keys(order, columns, replace(aliased, clause="ORDER BY"))
    if scope.grouping and minute_sums.sums_minutes(node, order, base):
        outer.environment.views.note_minute_sum()
    rows = scope.grouping.grouped(rows, where) if scope.grouping else rows
    is_distinct = bool(node.args.get("distinct"))
    if is_distinct:
        _check_distinct(columns, keys, scope)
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
        return [_Item(name, value.read_at(scope.level)) for name, value in scope.rows.columns]
    # Only the type is needed from this translation if the row is computed from groups or windows.
    is_computed = calls.has_aggregate(row) or calls.has_window(row)
    trial = replace(scope, windows={}, grouping=Grouping("trial", scope.level) if calls.has_aggregate(row) else None)
    value = trial.value(row)
    if value.type.kind != "STRUCT":
        raise QueryError(f".* needs a table or a STRUCT, not {value.type.kind}.")
    if not is_computed:
        return [_Item(name, member.computed_from([value])) for name, member in named_fields(value)]
    positions = (exp.Bracket(this=row, expressions=[exp.Literal.number(n)]) for n in range(len(value.type.names)))
    return list(map(_Item, value.type.names, positions))


def _group_by(group: exp.Expr | None, items: list[_Item], grouping: Grouping, scope: Scope) -> dict[int, Value]:
    """Adds the keys to the grouping. Returns the select items that are keys, by position."""
    keyed: dict[int, Value] = {}
    terms: dict[int, str] = {}

    def key_of_item(position: int) -> str:
        if position not in terms:
            item = items[position]
            terms[position], keyed[position] = grouping.add_key(item.value(scope), item.node, position)
        return terms[position]

    def term_of(node: exp.Expr) -> str:
        if isinstance(node, exp.Rollup | exp.Cube | exp.GroupingSets) or _is_column_list(node):
            word = {"rollup": "ROLLUP", "cube": "CUBE", "groupingsets": "GROUPING SETS", "struct": ""}[node.key]
            return f"{word} ({', '.join(map(term_of, node.expressions))})"
        with located(node):
            position = ordering.item_position(node, len(items))
            if isinstance(node, exp.Column) and (matches := _called(node.name, items)):
                if len({items[n].value(scope).identity for n in matches}) > 1:
                    raise QueryError(f"The name {node.name} in GROUP BY is ambiguous.")
                position = matches[0]
            return grouping.add_key(scope.value(node), node)[0] if position is None else key_of_item(position)

    if group is not None and group.args.get("all"):
        for position, item in enumerate(items):
            is_computed = item.node is not None and (calls.has_aggregate(item.node) or calls.has_window(item.node))
            if not is_computed and scope.is_read_by(item.value(scope)):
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
        if len({columns[position].value.identity for position in matches}) > 1:
            raise QueryError(f"Column name {name} is ambiguous.")
        item, value = items[matches[0]], columns[matches[0]].value
        is_too_early = scope.windows is None and item.node is not None and calls.has_window(item.node)
        if scope.grouping is select_scope.grouping and not is_too_early:
            return value._replace(literal=None) if value.type == types.FLOAT64 else value
        return item.value(replace(scope, aliases={}))

    return {item.name.lower(): partial(resolve, item.name) for item in items if item.name}


def _check_distinct(columns: list[Named], keys: list[SortKey], scope: Scope) -> None:
    if unfit := [column.value.type for column in columns if column.value.type.contains("JSON")]:
        raise QueryError(f"SELECT DISTINCT does not support columns of type {unfit[0]}.")
    selected = {column.value.identity for column in columns}
    unchecked = [key.value for key in keys if not key.value.is_only_drawn]
    while unchecked:
        value = unchecked.pop()
        if value.identity not in selected and (scope.is_read_by(value) or value.lineage.draws):
            if not value.lineage.operands:
                raise QueryError("After SELECT DISTINCT, ORDER BY can use only the selected columns.")
            unchecked += value.lineage.operands
