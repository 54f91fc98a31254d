"""Pipe operators. Each is a query over the one before it."""

from dataclasses import replace

from sqlglot import exp

from slotbook._googlesql.clauses import calls, common_tables, from_clause, ordering, pivots, select, set_operations
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.errors import QueryError, located, suggestion
from slotbook._googlesql.rows import Named, Relation, Rows, project, row_of


def translate(operators: list[exp.Expr], rows: Rows, outer: Scope) -> tuple[Relation, Scope]:
    """The result, and the scope with any common tables that the operators defined."""
    relation = None
    for operator in operators:
        with located(operator):
            if isinstance(operator, exp.With):
                outer = common_tables.define(operator, outer)
                continue
            result = _apply(operator, rows, outer)
        relation = result if isinstance(result, Relation) else None
        rows = result.opened(outer.environment.new_alias()) if isinstance(result, Relation) else result
    return relation or project(rows, rows.columns), outer


def _apply(node: exp.Expr, rows: Rows, outer: Scope) -> Rows | Relation:
    scope = replace(outer.reading(rows, "this pipe operator"), windows={})
    match node:
        case exp.Join():
            return from_clause.join(rows, node, outer)
        case exp.Pivot():
            return pivots.translate(node, rows, outer)
        case exp.Order():
            ordered = rows._replace(order=ordering.sort_keys(node.expressions, rows.columns, scope))
            return _next(ordered, rows.columns, outer)
        case exp.Limit():
            return _next(rows, rows.columns, outer, limit=node)
        case exp.SetOperation():
            operands = [project(rows, rows.columns), *(outer.query(each) for each in node.expressions)]
            return set_operations.combined(node, operands, outer)
    match node.name:
        case "SELECT":
            return select.translate(node.args["select"], rows, outer)
        case "AGGREGATE":
            return _aggregate(node, rows, outer)
        case "CALL":
            called = from_clause.table_call(node.args["call"].name, rows, node.args["call"].expressions, outer)
            return called.opened(outer.environment.new_alias(), node.args["alias"])
        case "DISTINCT":
            return select.translate(exp.Select(expressions=[exp.Star()], distinct=True), rows, outer)
        case "EXTEND":
            return _next(rows, select.columns_of(node.args["select"], scope), outer)
        case "WHERE":
            condition = node.args["condition"]
            word = "QUALIFY" if calls.has_window(condition) else "WHERE"
            return _next(rows, rows.columns, outer, f"\n{word} {scope.condition(condition).sql}")
        case "AS":
            return rows._replace(ranges={node.expressions[0].lower(): row_of(rows.columns)})
    return _change_columns(node, rows, scope, outer)


def _change_columns(node: exp.Expr, rows: Rows, scope: Scope, outer: Scope) -> Rows:
    """SET, RENAME and DROP."""
    changes: dict[int, Named | None] = {}
    ranges = dict(rows.ranges)
    for item in node.expressions:
        name = item if node.name == "DROP" else item.alias if node.name == "SET" else item.unalias().name
        positions = [n for n, column in enumerate(rows.columns) if column.is_called(name)]
        if not positions or (len(positions) > 1 and node.name != "DROP"):
            known = (column.name or "" for column in rows.columns)
            raise QueryError(f"{node.name} needs exactly one column named {name}.{suggestion(name, known)}")
        for position in positions:
            if node.name == "RENAME":
                changes[position] = rows.columns[position]._replace(name=item.alias or name)
            else:
                changes[position] = Named(name, scope.value(item.this)) if node.name == "SET" else None
        ranges.pop(name.lower(), None)
    columns = [changed for n, column in enumerate(rows.columns) if (changed := changes.get(n, column))]
    if not columns:
        raise QueryError("DROP would leave no column.")
    return _next(rows._replace(ranges=ranges), columns, outer)


def _next(rows: Rows, columns: list[Named], outer: Scope, clauses: str = "", limit: exp.Expr | None = None) -> Rows:
    """The columns as new rows. The tables' aliases stay in scope, carried along as hidden columns."""
    relation = project(rows, [*columns, *(Named(*each) for each in rows.ranges.items())], clauses=clauses)
    opened = (ordering.limited(relation, limit, outer) if limit else relation).opened(outer.environment.new_alias())
    carried = [column.value for column in opened.columns[len(columns) :]]
    return opened._replace(columns=opened.columns[: len(columns)], ranges=dict(zip(rows.ranges, carried, strict=True)))


def _aggregate(node: exp.Expr, rows: Rows, outer: Scope) -> Relation:
    """The keys come first, then the aggregates, and ASC or DESC after either orders the result."""
    keys = node.args.get("group") or []
    terms = [*keys, *node.expressions]
    positions = [exp.Literal.number(n) for n in range(1, len(terms) + 1)]
    order = [
        exp.Ordered(this=position, desc=term.args.get("desc"), nulls_first=term.args["nulls_first"])
        for n, (term, position) in enumerate(zip(terms, positions, strict=True))
        if term.args.get("desc") is not None or (node.args["is_ordered"] and n < len(keys))
    ]
    query = exp.Select(expressions=[term.this for term in terms], group=exp.Group(expressions=positions[: len(keys)]))
    return select.translate(query, rows, outer, order)
