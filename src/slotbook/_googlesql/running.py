"""The way in: GoogleSQL text to an answer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from slotbook._errors import BadQueryError
from slotbook._googlesql import space
from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.results import Answer
from slotbook._googlesql.scratch import Scratch
from slotbook._googlesql.script import Script
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.spool import Row, Spool
from slotbook._googlesql.views import Views


class Outcome(NamedTuple):
    answer: Answer | None  # the last query's, if the script has one
    explanation: str | None
    warnings: list[str]
    marts_read: frozenset[str]  # slotbook's own tables, in lower case
    statement_type: str
    target: space.Name | None


@contextmanager
def running(
    session: Session,
    sql: str,
    settings: Settings,
    scratch: Scratch | None = None,
    *,
    views: Views | None = None,
    only_explains: bool = False,
    is_dry: bool = False,
    is_frugal: bool = False,
) -> Iterator[Outcome]:
    """The answer's rows can be read once, inside the block, and reading them can fail.

    `is_frugal` trades time for memory, for a caller that does not keep the rows. `views` is a head start.
    """
    most_spooled = space.MOST_SPOOLED_BYTES if scratch and scratch.space.is_shared else None
    with closing(Spool(most_spooled)) as spool, _pointing_into(sql):
        environment = Environment(session, settings, scratch, views)
        script = Script(environment, spool, only_explains=only_explains, is_dry=is_dry, is_frugal=is_frugal)
        script.run(sql)
        warnings = environment.views.warnings()
        if environment.views.marts_read and settings.region and not environment.views.reads_a_view():
            warnings.append("--region does not narrow slotbook's own tables. Filter on their column `region`.")
        answer = script.answer and script.answer._replace(rows=_rows_pointing_into(sql, script.answer.rows))
        marts_read = frozenset(environment.views.marts_read)
        yield Outcome(answer, script.explanation, warnings, marts_read, script.statement_type, script.target)


def _rows_pointing_into(sql: str, rows: Iterator[Row]) -> Iterator[Row]:
    with _pointing_into(sql):
        yield from rows


@contextmanager
def _pointing_into(sql: str) -> Iterator[None]:
    try:
        yield
    except QueryError as error:
        raise error.kind(error.pointing_into(sql)) from None
    except RecursionError:
        raise BadQueryError(
            "The query is nested too deeply, or one of its views or functions refers to itself."
        ) from None
