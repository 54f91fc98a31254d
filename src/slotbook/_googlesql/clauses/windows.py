"""The OVER clause."""

from collections.abc import Mapping
from typing import Any

from sqlglot import exp

from slotbook._googlesql import types
from slotbook._googlesql.clauses import ordering
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import coerce, settled
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import navigation
from slotbook._googlesql.rows import order_by
from slotbook._googlesql.types import Type


def over_clause(node: exp.Expr, named: Mapping[str, exp.Expr], scope: Scope, function: str) -> str:
    parts = _inherited(node, dict(named))
    partition = [settled(scope.value(each)) for each in parts.get("partition_by", [])]
    if unfit := [each.type for each in partition if each.type.contains("FLOAT64", "JSON")]:
        raise QueryError(f"Partitioning by expressions of type {unfit[0]} is not allowed.")
    terms = parts["order"].expressions if "order" in parts else []
    order = [ordering.sort_key(term, settled(scope.value(term.this))) for term in terms]
    navigation.check_window(function, has_order=bool(order), has_frame="spec" in parts)
    sql = f"PARTITION BY {', '.join(each.sql for each in partition)}" if partition else ""
    if "spec" not in parts:
        return f" OVER ({sql}{order_by(order)})"
    frame = parts["spec"].args
    unit = frame["kind"].upper()
    if unit not in ("ROWS", "RANGE") or frame.get("exclude"):
        raise QueryError("A window frame is ROWS or RANGE, with no EXCLUDE.")
    distance_type, sorting = types.INT64, order_by(order)
    if unit == "RANGE" and any(isinstance(frame.get(edge), exp.Expr) for edge in ("start", "end")):
        if [key.value.type for key in order] not in ([types.INT64], [types.NUMERIC], [types.FLOAT64]):
            raise QueryError("A RANGE frame with a distance needs ORDER BY of one number, such as UNIX_SECONDS(t).")
        distance_type, sorting = order[0].value.type, f" ORDER BY {order[0].value.sql} {order[0].direction}"
    start, end = (_edge(frame.get(edge), frame.get(f"{edge}_side"), distance_type, scope) for edge in ("start", "end"))
    return f" OVER ({sql}{sorting} {unit} BETWEEN {start} AND {end})"


def _inherited(node: exp.Expr, named: dict[str, exp.Expr]) -> dict[str, Any]:
    own = {part: node.args[part] for part in ("partition_by", "order", "spec") if node.args.get(part)}
    if not node.alias:
        return own
    if node.alias.lower() not in named:
        raise QueryError(f"Unrecognized window: {node.alias}.")
    base = _inherited(named.pop(node.alias.lower()), named)
    if own.keys() & {*base, "partition_by"}:
        raise QueryError(f"A window that builds on {node.alias} cannot add PARTITION BY or repeat one of its parts.")
    return base | own


def _edge(distance: exp.Expr | str | None, side: str | None, of_type: Type, scope: Scope) -> str:
    if distance is None or distance == "CURRENT ROW":
        return "CURRENT ROW"
    if side is None:
        raise QueryError("A window frame's edge needs PRECEDING or FOLLOWING.")
    if isinstance(distance, str):
        return f"UNBOUNDED {side.upper()}"
    value = coerce(scope.value(distance), of_type)
    amount = scope.environment.session.constant(value, "A window frame's distance")
    if amount is None or amount < 0:
        raise QueryError("A window frame's distance must not be NULL or negative.")
    return f"{value.sql} {side.upper()}"
