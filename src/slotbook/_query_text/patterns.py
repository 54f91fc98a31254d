"""Notes on the SQL of a query. No schema or size is known, so advice that depends on one says so."""

import logging
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import NamedTuple

from sqlglot import exp

from slotbook._query_text import byte_rules, script_rules, slot_rules
from slotbook._query_text.parsing import parse_statements
from slotbook._query_text.trees import Statement


class Pattern(NamedTuple):
    name: str
    line: int | None
    advice: str  # the same for every query, so it holds nothing private


# A pattern is named after its rule. Those that bear most on cost come first.
_STATEMENT_RULES: dict[Callable[[Statement], Iterator[exp.Expr]], str] = {
    byte_rules.select_star: "SELECT * reads every column of the table, so name only the columns that are needed.",
    byte_rules.limit_without_filter: (
        "LIMIT does not cut the bytes billed unless the table is clustered, "
        "so filter on its partitioning column, or use TABLESAMPLE or the free preview."
    ),
    byte_rules.wildcard_without_suffix: (
        "With no filter on _TABLE_SUFFIX, every table that matches the wildcard is read, "
        "so add one with constant bounds unless all are needed."
    ),
    byte_rules.wrapped_date_filter: (
        "If the table is partitioned on this date column, the function or arithmetic around it prevents pruning, "
        "so compare the bare column with a range."
    ),
    byte_rules.subquery_in_filter: (
        "If the filtered column partitions the table or is _TABLE_SUFFIX, comparing it with a subquery may not prune, "
        "so put the subquery's result in a variable first."
    ),
    slot_rules.cross_join: (
        "This join has no equality to match on and pairs every row with every row, "
        "so if both sides are large, add a key or aggregate first."
    ),
    slot_rules.repeated_cte: (
        "This CTE is read more than once and may be computed each time, "
        "so if the plan repeats its stages, put it in a temporary table."
    ),
    slot_rules.order_without_limit: (
        "Sorting many rows with no LIMIT is slow and can run out of memory, "
        "so add a LIMIT, or drop the ORDER BY if nothing depends on it."
    ),
    slot_rules.regexp_for_like: "This regular expression matches only plain text, which LIKE does in less slot time.",
    slot_rules.latest_row_by_window: (
        "ROW_NUMBER orders all of a key's rows to keep one, "
        "so if that stage is slow, try ARRAY_AGG with ORDER BY and LIMIT 1 and compare the slot time."
    ),
    slot_rules.in_without_distinct: (
        "If this IN subquery returns each value many times and its join is slow, "
        "try DISTINCT in it and compare the slot time."
    ),
}
_SCRIPT_RULES: dict[Callable[[list[exp.Expr]], Iterator[exp.Expr]], str] = {
    script_rules.temp_table_not_dropped: (
        "This temporary table is billed as storage for up to 24 hours after the script, "
        "so if it is large, drop it at the end."
    ),
    script_rules.table_created_then_dropped: (
        "The script creates and drops this table, and on physical storage billing a dropped table is still charged "
        "for time travel and fail-safe, so make it a temporary table."
    ),
}

# SQLGlot logs the text that it cannot read, literals and all. Its other users in this process keep their log.
_is_quiet = ContextVar("is_quiet", default=False)
logging.getLogger("sqlglot").addFilter(lambda record: not _is_quiet.get())


def notes_on(sql: str) -> list[Pattern] | None:
    """The patterns in a whole query or script, the weightiest first, or None if it cannot be read."""
    before = _is_quiet.set(True)
    try:
        return _notes_on_trees(parse_statements(sql))
    except Exception:  # on odd text SQLGlot also raises errors that are not its own, such as RecursionError
        return None
    finally:
        _is_quiet.reset(before)


def _notes_on_trees(trees: list[exp.Expr]) -> list[Pattern]:
    statements = [Statement(tree) for tree in trees]
    notes = []
    for rule, advice in _STATEMENT_RULES.items():
        notes += _notes(rule.__name__, [node for statement in statements for node in rule(statement)], advice)
    for script_rule, advice in _SCRIPT_RULES.items():
        notes += _notes(script_rule.__name__, list(script_rule(trees)), advice)
    return notes


def _notes(name: str, nodes: list[exp.Expr], advice: str) -> list[Pattern]:
    return [Pattern(name, line, advice) for line in sorted(set(map(_line, nodes)), key=lambda line: line or 0)]


def _line(node: exp.Expr) -> int | None:
    """Pipe syntax is parsed into nodes that have none."""
    return node.meta.get("line") or min(
        (part.meta["line"] for part in node.walk() if "line" in part.meta), default=None
    )
