"""Tells whether a SELECT over a timeline view gives the same answer from each job's minutes as from its seconds.

It does if it adds up `period_slot_ms`, and nothing else in it can differ within a minute or counts rows. What is not
known to be so is read by the second.
"""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlglot import exp

from slotbook._googlesql import types
from slotbook._googlesql.clauses import calls, names
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import coerce
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.aggregates import AGGREGATES
from slotbook._googlesql.syntax.nodes import Call, Path, Query

_IGNORE_REPEATS = ("MIN", "MAX", "LOGICAL_AND", "LOGICAL_OR")
_RANDOM = ("RAND", "GENERATE_UUID")
_TRUNCATIONS = ("TIMESTAMP_TRUNC", "DATETIME_TRUNC", "DATE_TRUNC")
_WHOLE_MINUTES = ("MINUTE", "HOUR", "DAY", "WEEK", "ISOWEEK", "MONTH", "QUARTER", "YEAR", "ISOYEAR")


def sums_minutes(select: exp.Expr, order: Sequence[exp.Expr], scope: Scope) -> bool:
    """For a SELECT that groups, and has been translated. `scope` is that of its WHERE."""
    source = select.args.get("from_")
    if not source or source.args.get("joins") or source.this.args.get("pivots") or select.args.get("windows"):
        return False
    if not isinstance(source.this.this, Path) or not scope.environment.views.is_timeline(scope.rows.sql):
        return False
    aliases = {name.lower(): item.unalias() for item in select.expressions if (name := names.implied_name(item))}
    judge = _Judge(scope, aliases)
    # In HAVING and ORDER BY, a select item hides the column or table of its name.
    if any(map(judge.is_row, aliases)):
        return False
    if "period_slot_ms" in aliases and not calls.has_aggregate(aliases["period_slot_ms"]):
        return False

    def without_aliases(terms: Sequence[exp.Expr]) -> list[exp.Expr]:
        return [term for term in terms if not (isinstance(term, exp.Column) and term.name.lower() in aliases)]

    parts = [
        *select.expressions,
        *filter(None, map(select.args.get, ("where", "having", "qualify"))),
        *without_aliases(select.args["group"].expressions if select.args.get("group") else []),
        *without_aliases([term.this for term in order]),
    ]
    return all(map(judge.is_steady, parts))


@dataclass(frozen=True)
class _Judge:
    scope: Scope
    aliases: Container[str]

    def is_steady(self, node: exp.Expr) -> bool:
        """Whether it has the same value from a minute as from its seconds."""
        if (name := self._column(node)) is not None:
            return not (name.startswith("period_") or name == "state" or self.is_row(name))
        if isinstance(node, Query | exp.Select | exp.Star | exp.Window | exp.With):
            return False
        if isinstance(node, Call):
            return self._is_steady_call(node)
        if isinstance(node, exp.GTE | exp.LT) and self._column(node.this) == "period_start":
            return self._is_whole_minute(node.expression)
        return all(map(self.is_steady, node.iter_expressions()))

    def _is_steady_call(self, call: Call) -> bool:
        name = call.name.upper()
        is_plain = "." not in name and not self.scope.environment.scratch.find("FUNCTION", [call.name])
        if not is_plain or name in _RANDOM or any(map(call.args.get, ("having", "order", "limit"))):
            return False
        columns = list(map(self._column, call.expressions))
        if name == "SUM":
            return columns == ["period_slot_ms"] and not call.args.get("distinct")
        if name in AGGREGATES and name not in _IGNORE_REPEATS and not (name == "COUNT" and call.args.get("distinct")):
            return False
        drops_seconds = name == "DATE" or (name in _TRUNCATIONS and call.expressions[1].name.upper() in _WHOLE_MINUTES)
        skipped = 1 if drops_seconds and columns[0] == "period_start" else 0
        return all(map(self.is_steady, call.expressions[skipped:]))

    def _is_whole_minute(self, node: exp.Expr) -> bool:
        if not self.is_steady(node) or any(each.name.lower() in self.aliases for each in node.find_all(exp.Column)):
            return False
        with suppress(QueryError):
            if not (bound := self.scope.aside().value(node)).varies:
                time = self.scope.environment.session.constant(coerce(bound, types.TIMESTAMP), "A bound")
                return time is not None and not (time.second or time.microsecond)
        return False

    def _column(self, node: exp.Expr) -> str | None:
        """The name of the column that it is, with or without the table's alias."""
        if isinstance(node, exp.Dot) and isinstance(node.this, exp.Column) and self.is_row(node.this.name.lower()):
            return str(node.expression.name.lower())
        return node.name.lower() if isinstance(node, exp.Column) else None

    def is_row(self, name: str) -> bool:
        return any(name in (path, path.rpartition(".")[2]) for path in self.scope.rows.ranges)
