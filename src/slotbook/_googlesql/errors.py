"""Errors in the user's SQL, and where they are."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from slotbook._controls import printable
from slotbook._errors import BadQueryError, DeniedError, NotFoundError, SlotbookError

if TYPE_CHECKING:
    from sqlglot import exp

_EXCERPT_WIDTH = 100


class QueryError(BadQueryError):
    """Raised without a position; the innermost `located` block that it leaves gives it one."""

    def __init__(self, message: str, offset: int | None = None, kind: type[SlotbookError] = BadQueryError) -> None:
        super().__init__(message)
        self.offset = offset
        self.kind = kind  # the class that the caller of `running` sees

    def pointing_into(self, sql: str) -> str:
        """The message with its line and column, and a caret under the place."""
        if self.offset is None:
            return str(self)
        lines_before = sql[: self.offset].split("\n")
        column = len(lines_before[-1])
        line = sql.split("\n")[len(lines_before) - 1].replace("\t", " ")
        first = max(0, column - _EXCERPT_WIDTH // 2) if column >= _EXCERPT_WIDTH else 0
        excerpt = printable(line[first : first + _EXCERPT_WIDTH].rstrip())
        indent = " " * len(printable(line[first:column]))
        return f"{self}\nAt line {len(lines_before)}, column {column + 1}:\n  {excerpt}\n  {indent}^"


def unsupported(what: str, offset: int | None = None) -> QueryError:
    return QueryError(f"slotbook does not support {what}.", offset)


def not_found(message: str) -> QueryError:
    return QueryError(message, kind=NotFoundError)


def denied(message: str) -> QueryError:
    return QueryError(message, kind=DeniedError)


@contextmanager
def located(node: "exp.Expr") -> Iterator[None]:
    try:
        yield
    except QueryError as error:
        if error.offset is None:
            error.offset = next((part.meta["start"] for part in node.dfs() if "start" in part.meta), None)
        raise


def nearest(name: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    import difflib

    spellings = {candidate.lower(): candidate for candidate in known}
    matches = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """A sentence that offers the nearest known name, or nothing."""
    match = nearest(name, known, cutoff)
    return f" Did you mean {match}?" if match else ""
