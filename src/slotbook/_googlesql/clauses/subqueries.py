"""Queries inside expressions."""

from sqlglot import exp

from slotbook._googlesql import types, values
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import comparisons
from slotbook._googlesql.rows import Relation, Rows, order_by
from slotbook._googlesql.values import Value


def scalar(query: exp.Expr, scope: Scope) -> Value:
    cell, rows = _one_column(query, scope, "A scalar subquery")
    # DuckDB's own check would also fail for a subquery in a branch that is not taken.
    summary = Value(f"(SELECT struct_pack(n := count(*), cell := first({cell.sql})) FROM {rows.sql})", cell.type)
    checked = values.failing("$1.n > 1", "A scalar subquery produced more than one element", "$1.cell")
    return values.apply(checked, cell.type, summary)


def array(query: exp.Expr, scope: Scope) -> Value:
    cell, rows = _one_column(query, scope, "An ARRAY subquery")
    elements = f"list({cell.sql}{order_by(rows.order)})"
    return Value(f"coalesce((SELECT {elements} FROM {rows.sql}), [])", types.array_of(cell.type))


def exists(query: exp.Expr, scope: Scope) -> Value:
    return Value(f"(EXISTS ({_relation(query, scope).sql}))", types.BOOL)


def membership(value: Value, query: exp.Expr, scope: Scope) -> Value:
    cell, rows = _one_column(query, scope, "The subquery of IN")
    left, right = comparisons.comparable([value, cell], "IN")
    if not left.type.contains("STRUCT", "FLOAT64"):
        return Value(f"({left.sql} IN (SELECT {right.sql} FROM {rows.sql}))", types.BOOL)
    # DuckDB's own IN finds NaN equal to NaN, and a NULL field equal to a NULL field.
    if value.lineage.has_window:
        raise QueryError("slotbook does not support a window function before IN here. Compute it in a subquery.")
    equal = comparisons.compare("=", left, right).sql
    verdict = f"CASE WHEN EXISTS (FROM {rows.sql} WHERE {equal}) THEN true"
    return values.Value(f"{verdict} WHEN NOT EXISTS (FROM {rows.sql} WHERE {equal} IS NULL) THEN false END", types.BOOL)


def _relation(query: exp.Expr, scope: Scope) -> Relation:
    """Each expression of the query is an operand of the expression around it, but their windows end with the query."""
    inner = scope.aside()
    relation = inner.query(query)
    scope.operands.extend(each._replace(lineage=each.lineage._replace(has_window=False)) for each in inner.operands)
    return relation


def _one_column(query: exp.Expr, scope: Scope, what: str) -> tuple[Value, Rows]:
    relation = _relation(query, scope)
    if len(relation.columns) != 1:
        raise QueryError(f"{what} must have one column. For several, write SELECT AS STRUCT.")
    alias = scope.environment.new_alias()
    return relation.column_values(alias)[0], relation.opened(alias)
