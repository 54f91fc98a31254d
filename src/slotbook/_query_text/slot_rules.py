"""Patterns that make a query take more slot time. Each rule yields the nodes to point at."""

from collections import Counter
from collections.abc import Iterator

from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from slotbook._query_text.byte_rules import compared_subqueries
from slotbook._query_text.trees import (
    Source,
    Statement,
    filters,
    has_limit,
    inputs,
    is_aggregated,
    is_whole_number,
    named_inputs,
    own_columns,
    own_nodes,
)

_SPECIAL_IN_REGEXP = frozenset(r"\.+*?()|[]{}^$")


def repeated_cte(statement: Statement) -> Iterator[exp.Expr]:
    uses = Counter(
        source
        for scope in statement.scopes
        for source in inputs(scope)
        if isinstance(source, Scope) and source.is_cte and statement.reads_table(source.expression)
    )
    for source, count in uses.items():
        cte = source.expression.find_ancestor(exp.CTE)
        if count > 1 and cte and not _is_recursive(cte):
            yield cte.args["alias"]


def _is_recursive(cte: exp.CTE) -> bool:
    """BigQuery does keep the result of one that reads itself."""
    is_allowed = isinstance(cte.parent, exp.With) and cte.parent.recursive
    return is_allowed and any(table.name == cte.alias and not table.db for table in cte.find_all(exp.Table))


def cross_join(statement: Statement) -> Iterator[exp.Expr]:
    for scope in statement.selects:
        # BigQuery joins on an equality in WHERE too, and on some geography functions.
        links = [node for condition in filters(scope.expression) for node in own_nodes(condition) if _is_link(node)]
        linked = {column.table for link in links for column in own_columns(link)}
        has_rows_before = False
        for node, name, source in named_inputs(scope):
            has_many_rows = statement.is_stored(source) and not _is_one_row(source)
            is_linked = name in linked or "" in linked
            if has_rows_before and has_many_rows and _is_joined_without_condition(node) and not is_linked:
                yield node
            has_rows_before = has_rows_before or has_many_rows


def _is_joined_without_condition(node: exp.Expr) -> bool:
    join = node.find_ancestor(exp.Join, exp.From)
    return isinstance(join, exp.Join) and not join.args.get("using") and join.args.get("on") in (None, exp.true())


def _is_link(node: exp.Expr) -> bool:
    if isinstance(node, exp.EQ):
        return bool(own_columns(node.this) and own_columns(node.expression))
    name = node.name if isinstance(node, exp.Anonymous) else node.sql_name() if isinstance(node, exp.Func) else ""
    return name.upper().startswith("ST_")


def _is_one_row(source: Source) -> bool:
    while isinstance(source, Scope):
        query, sources = source.expression, inputs(source)
        if has_limit(query, 1) or (is_aggregated(query) and not query.args.get("group")):
            return True
        if len(sources) != 1:
            return False
        [source] = sources
    return False


def order_without_limit(statement: Statement) -> Iterator[exp.Expr]:
    """The groups of a final result are few as a rule, and an array needs its order."""
    for scope in statement.scopes:
        query = scope.expression
        if not query.args.get("order") or query.args.get("limit") or not statement.reads_table(query):
            continue
        is_limited_outside = isinstance(query.parent, exp.Subquery) and query.parent.args.get("limit")
        is_array = isinstance(query.parent, exp.Array)
        if not (is_limited_outside or is_array or (scope.is_root and is_aggregated(query))):
            yield query.args["order"]


def regexp_for_like(statement: Statement) -> Iterator[exp.Expr]:
    for call in statement.tree.find_all(exp.RegexpLike):
        if isinstance(call.expression, exp.Literal | exp.RawString) and own_columns(call.this):
            text = call.expression.name.removeprefix("^").removesuffix("$").removeprefix(".*").removesuffix(".*")
            if text and _SPECIAL_IN_REGEXP.isdisjoint(text):
                yield call


def in_without_distinct(statement: Statement) -> Iterator[exp.Expr]:
    for query, comparison in compared_subqueries(statement):
        is_small_or_unique = query.args.get("distinct") or query.args.get("limit") or is_aggregated(query)
        if isinstance(comparison, exp.In) and comparison.args.get("query") and not is_small_or_unique:
            yield query


def latest_row_by_window(statement: Statement) -> Iterator[exp.Expr]:
    """Not RANK, which keeps ties, so that ARRAY_AGG would give other rows."""
    for scope in statement.selects:
        qualify = scope.expression.args.get("qualify")
        for condition in [*filters(scope.expression), *(own_nodes(qualify) if qualify else [])]:
            if not _keeps_first(condition):
                continue
            tested = condition.this
            if isinstance(tested, exp.Column):
                tested = _definition(tested, scope)
            is_row_number = isinstance(tested, exp.Window) and isinstance(tested.this, exp.RowNumber)
            if is_row_number and statement.reads_table(scope.expression):
                yield tested


def _keeps_first(condition: exp.Expr) -> bool:
    bound = 2 if isinstance(condition, exp.LT) else 1
    return isinstance(condition, exp.EQ | exp.LT | exp.LTE) and is_whole_number(condition.expression, bound)


def _definition(column: exp.Column, scope: Scope) -> exp.Expr | None:
    """The expression behind a column, through the subqueries that hand it on under its name or by a star."""
    pending = [source for _, name, source in named_inputs(scope) if column.table in ("", name)]
    if isinstance(column.find_ancestor(exp.Qualify, exp.Where), exp.Qualify):
        pending.append(scope)
    seen = set()
    while pending:
        source = pending.pop()
        if not isinstance(source, Scope) or source in seen:
            continue
        seen.add(source)
        for output in source.expression.expressions:
            if isinstance(output, exp.Alias) and output.alias == column.name:
                return output.unalias()
            if output.is_star or output.name == column.name:
                pending += inputs(source)
    return None
