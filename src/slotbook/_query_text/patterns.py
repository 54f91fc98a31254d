"""Notes on the SQL of a query."""

from typing import NamedTuple

from sqlglot import exp

from slotbook._query_text.parsing import parse_statements


class Pattern(NamedTuple):
    name: str
    line: int | None
    advice: str


def notes_on(sql: str) -> list[Pattern] | None:
    """The patterns in a whole query or script, or None if it cannot be parsed."""
    try:
        statements = parse_statements(sql)
    except Exception:  # on odd text, SQLGlot also fails with errors that are not its own
        return None
    advice = "SELECT * reads every column, so name only those that you need."
    return [
        Pattern("select_star", star.meta.get("line"), advice)
        for statement in statements
        if isinstance(statement, exp.Select)
        for star in statement.expressions
        if isinstance(star, exp.Star)
    ]
