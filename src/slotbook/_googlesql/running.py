"""The way in: GoogleSQL text to an answer."""

import importlib
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from slotbook._errors import BadQueryError
from slotbook._googlesql import space
from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.results import Answer
from slotbook._googlesql.scratch import Scratch
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.spool import Row, Spool

_TRANSLATOR = "slotbook._googlesql.script"  # the first module that needs SQLGlot


class Outcome(NamedTuple):
    answer: Answer | None  # the last query's, if the script has one
    explanation: str | None
    warnings: list[str]
    marts_read: frozenset[str]  # slotbook's own tables, in lower case
    statement_type: str
    target: space.Name | None


def start_importing() -> None:
    """SQLGlot takes as long to import as a warehouse to open, so `running` lets the two go side by side."""

    def work() -> None:
        with suppress(Exception):  # `running` meets it again, and raises it
            importlib.import_module(_TRANSLATOR)

    if _TRANSLATOR not in sys.modules:
        threading.Thread(target=work, name="slotbook-import").start()


@contextmanager
def running(
    session: Session,
    sql: str,
    settings: Settings,
    scratch: Scratch | None = None,
    *,
    only_explains: bool = False,
    is_dry: bool = False,
    is_frugal: bool = False,
) -> Iterator[Outcome]:
    """The answer's rows can be read once, inside the block, and reading them can fail.

    `is_frugal` trades time for memory, for a caller that does not keep the rows.
    """
    most_spooled = space.MOST_SPOOLED_BYTES if scratch and scratch.space.is_shared else None
    with closing(Spool(most_spooled)) as spool, _pointing_into(sql):
        environment = Environment(session, settings, scratch)
        if "INFORMATION_SCHEMA" in sql:  # only a guess, which fills the wait for SQLGlot
            environment.views.read_ahead()
        from slotbook._googlesql.script import Script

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
