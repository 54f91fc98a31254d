"""PIVOT as filtered aggregates, and UNPIVOT as a join with an array."""

from dataclasses import replace

from sqlglot import exp

from slotbook._googlesql import types, values
from slotbook._googlesql.clauses import calls
from slotbook._googlesql.clauses.grouping import Grouping
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import unified
from slotbook._googlesql.errors import QueryError, located
from slotbook._googlesql.functions import comparisons
from slotbook._googlesql.rows import ONE_ROW, Named, Relation, Rows, elements_of, project
from slotbook._googlesql.values import Value


def translate(node: exp.Expr, rows: Rows, outer: Scope) -> Rows:
    with located(node):
        scope = outer.reading(rows, "UNPIVOT" if node.args["unpivot"] else "PIVOT")
        relation = (_unpivot if node.args["unpivot"] else _pivot)(node, scope)
    return relation.opened(outer.environment.new_alias(), node.args.get("alias"))


def _pivot(node: exp.Expr, scope: Scope) -> Relation:
    if not all(map(calls.has_aggregate, node.expressions)):
        raise QueryError("PIVOT needs aggregate functions before FOR.")
    if len(node.expressions) > 1 and not all(aggregate.alias for aggregate in node.expressions):
        raise QueryError("With several aggregates, PIVOT needs an alias for each.")
    grouping = Grouping(scope.environment.new_alias(), scope.level)
    used = {name for part in (node.this, *node.expressions) for name in _column_names(part, scope.rows)}
    columns = []
    for column in scope.rows.columns:
        if not any(map(column.is_called, used)):
            term, key = grouping.add_key(column.value, None)
            grouping.terms.append(term)
            columns.append(Named(column.name, key))
    subject = scope.value(node.this)
    for choice in node.args["fields"]:
        value = replace(scope, rows=ONE_ROW).value(choice.unalias())
        grouping.row_filter = Value(f"(NOT {comparisons.is_distinct(subject, value).sql})", types.BOOL)
        for aggregate in node.expressions:
            name = _pivot_name(aggregate.alias, choice.alias or _value_name(value, scope), is_given=bool(choice.alias))
            columns.append(Named(name, replace(scope, grouping=grouping).value(aggregate.unalias())))
    return project(grouping.grouped(scope.rows, ""), columns)


def _column_names(node: exp.Expr, rows: Rows) -> list[str]:
    return [
        column.parent.expression.name
        if column.name.lower() in rows.ranges and isinstance(column.parent, exp.Dot)
        else column.name
        for column in node.find_all(exp.Column)
    ]


def _value_name(value: Value, scope: Scope) -> str:
    python = scope.environment.session.constant(value, "A value of PIVOT")
    if python is None or isinstance(python, bool):
        return "NULL" if python is None else str(python).upper()
    if value.type == types.DATE:
        return str(python).replace("-", "_")
    if value.type in (types.INT64, types.NUMERIC):
        digits = f"{python.normalize():f}" if value.type == types.NUMERIC else str(python)
        return digits.replace("-", "minus_").replace(".", "_point_")
    if value.type == types.STRING and python:
        return str(python)
    raise QueryError("This value of PIVOT needs an alias.")


def _pivot_name(prefix: str, name: str, is_given: bool) -> str:
    if prefix:
        return f"{prefix}_{name}"
    return f"_{name}" if name[0].isdigit() and not is_given else name


def _unpivot(node: exp.Expr, scope: Scope) -> Relation:
    value_names = [name for each in node.expressions for name in _names(each)]
    groups = [_names(choice.this) for choice in node.args["fields"]]
    if any(len(group) != len(value_names) for group in groups):
        raise QueryError(f"Each group of UNPIVOT needs {len(value_names)} columns.")
    labels = [
        scope.value(choice.args["alias"]) if choice.args.get("alias") else values.literal("_".join(group), types.STRING)
        for choice, group in zip(node.args["fields"], groups, strict=True)
    ]
    members = [[scope.value(exp.column(name)) for name in group] for group in groups]
    by_column = [unified(cells, "The columns of UNPIVOT") for cells in (*zip(*members, strict=True), labels)]
    output_names = [*value_names, *_names(node.this)]
    elements = [values.struct(output_names, cells) for cells in zip(*by_column, strict=True)]
    unnested = elements_of(values.array(elements, elements[0].type), scope.environment.new_alias())
    order = scope.rows.order and scope.rows.order + unnested.order
    joined, unpivoted = (
        scope.rows._replace(sql=f"{scope.rows.sql} CROSS JOIN {unnested.sql}", order=order),
        unnested.columns,
    )
    kept = [column for column in scope.rows.columns if not any(column.is_called(name) for g in groups for name in g)]
    has_value = " OR ".join(f"{column.value.sql} IS NOT NULL" for column in unpivoted[:-1])
    return project(joined, kept + unpivoted, clauses="" if node.args["include_nulls"] else f"\nWHERE {has_value}")


def _names(node: exp.Expr) -> list[str]:
    columns = node.expressions if isinstance(node, exp.Struct) else [node.unnest()]
    if not all(isinstance(column, exp.Column) for column in columns):
        raise QueryError("UNPIVOT takes the names of columns.")
    return [column.name for column in columns]
