"""Patterns that make a query read more bytes. Each rule yields the nodes to point at."""

from collections.abc import Iterator

from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from slotbook._query_text.trees import (
    COMPARISONS,
    Statement,
    filters,
    has_limit,
    inputs,
    is_aggregated,
    named_inputs,
    own_columns,
    own_nodes,
)

_PRUNING_FORMATS = ("%F", "%Y-%m-%d", "%Y%m%d")
_PRUNING_PARTS = ("DATE", "YEAR")
_NUMBERS_FROM_DATES = (exp.UnixDate, exp.UnixMicros, exp.UnixMillis, exp.UnixSeconds)


def select_star(statement: Statement) -> Iterator[exp.Expr]:
    """Only a star that reaches the result: BigQuery reads no column that an outer query leaves out."""
    pending = [root for root in statement.roots if not root.expression.find_ancestor(exp.Exists, exp.Merge, exp.Update)]
    seen = set()
    while pending:
        scope = pending.pop()
        if id(scope) in seen:
            continue
        seen.add(id(scope))
        if not isinstance(scope.expression, exp.Select):
            pending += [source for source in inputs(scope) if isinstance(source, Scope)]
            continue
        for column in scope.expression.expressions:
            star, alias = (column.this, column.table) if isinstance(column, exp.Column) else (column, "")
            if not isinstance(star, exp.Star) or star.args.get("except_"):
                continue
            sources = [source for _, name, source in named_inputs(scope) if alias.lower() in ("", name.lower())]
            pending += [source for source in sources if isinstance(source, Scope)]
            if any(map(statement.is_table, sources)):
                yield star


def limit_without_filter(statement: Statement) -> Iterator[exp.Expr]:
    """A LIMIT after sorting or grouping asks for the top rows, and is not meant to save anything."""
    for scope in statement.selects:
        query, sources = scope.expression, inputs(scope)
        if not query.args.get("limit") or has_limit(query, 0) or isinstance(query.parent, exp.Exists):
            continue
        if any(map(query.args.get, ("where", "order", "distinct", "qualify"))) or is_aggregated(query):
            continue
        match sources:
            case [exp.Table() as table] if statement.is_table(table) and not table.args.get("sample"):
                if _returns_columns(query):
                    yield query.args["limit"]


def _returns_columns(query: exp.Expr) -> bool:
    return any(column.find(exp.Column, exp.Star) for column in query.expressions)


def wildcard_without_suffix(statement: Statement) -> Iterator[exp.Expr]:
    for scope in statement.selects:
        tables = [source for source in inputs(scope) if isinstance(source, exp.Table) and source.name.endswith("*")]
        if tables and not _may_filter_suffix(scope):
            yield from tables


def _may_filter_suffix(scope: Scope) -> bool:
    """A subquery that hands the suffix on may have it filtered further out."""
    return any(
        isinstance(node, exp.Column)
        and node.name.upper() == "_TABLE_SUFFIX"
        and (not scope.is_root or isinstance(node.find_ancestor(exp.Where, exp.Join, exp.Having), exp.Expr))
        for node in own_nodes(scope.expression)
    )


def wrapped_date_filter(statement: Statement) -> Iterator[exp.Expr]:
    """Without a schema, a column is known for a date only by what is done to it."""
    for conditions in _filters_on_tables(statement):
        sides = (side for condition in conditions for side in _tested_sides(condition))
        plainly_filtered = {column.name for side in sides if not _hides_date(side) for column in own_columns(side)}
        for comparison in (node for condition in conditions for node in own_nodes(condition)):
            for side in _tested_sides(comparison):
                columns = own_columns(side)
                if len(columns) == 1 and columns[0].name not in plainly_filtered and _hides_date(side):
                    yield side


def _tested_sides(comparison: exp.Expr) -> list[exp.Expr]:
    """The side that holds the column. A name on the other side may be a script's variable, so the left one wins."""
    if not isinstance(comparison, COMPARISONS):
        return []
    sides = [comparison.this, comparison.args.get("expression")]
    return [side for side in sides if side is not None and own_columns(side)][:1]


def _hides_date(side: exp.Expr) -> bool:
    for node in own_nodes(side):
        match node:
            case exp.Extract():
                is_opaque = node.name.upper() not in _PRUNING_PARTS
            case exp.TimeToStr():
                is_opaque = node.text("format") not in _PRUNING_FORMATS
            case exp.Add() | exp.Sub():
                is_opaque = isinstance(node.expression, exp.Interval)
            case _:
                is_opaque = isinstance(node, _NUMBERS_FROM_DATES)
        if is_opaque and own_columns(node):
            return True
    return False


def subquery_in_filter(statement: Statement) -> Iterator[exp.Expr]:
    """Only one that a variable could stand for: not a correlated subquery, an EXISTS or a NOT IN."""
    for query, comparison in compared_subqueries(statement):
        if not isinstance(comparison.parent, exp.Not) and not _is_correlated(query):
            yield query


def compared_subqueries(statement: Statement) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Each subquery on a table that a filter compares a column with, and that comparison."""
    for condition in (condition for conditions in _filters_on_tables(statement) for condition in conditions):
        for node in own_nodes(condition):
            if isinstance(node, exp.Query) and statement.reads_table(node):
                comparison = node.find_ancestor(exp.Predicate, exp.Where)
                if isinstance(comparison, COMPARISONS) and own_columns(comparison):
                    yield node.unnest(), comparison


def _is_correlated(query: exp.Expr) -> bool:
    """A qualifier that the subquery does not define is taken for an outer table, though it may be a struct."""
    names = {node.alias_or_name.lower() for node in query.find_all(exp.Table, exp.TableAlias)}
    names |= {column.name.lower() for alias in query.find_all(exp.TableAlias) for column in alias.columns}
    return any(column.table and column.parts[0].name.lower() not in names for column in query.find_all(exp.Column))


def _filters_on_tables(statement: Statement) -> Iterator[list[exp.Expr]]:
    yield from (filters(scope.expression) for scope in statement.selects if statement.reads_table(scope.expression))
    if isinstance(statement.tree, exp.Update | exp.Delete | exp.Merge):
        yield filters(statement.tree)
