"""The way in: GoogleSQL text to an answer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import duckdb

from slotbook._errors import SlotbookError
from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.results import Answer
from slotbook._googlesql.script import Script
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.spool import Spool


class Outcome(NamedTuple):
    answer: Answer | None  # the last query's, if the script has one
    explanation: str | None
    warnings: list[str]
    reads_marts: bool  # slotbook's own tables, whose cost columns are money


@contextmanager
def running(
    db: duckdb.DuckDBPyConnection, sql: str, settings: Settings, *, only_explains: bool = False, is_frugal: bool = False
) -> Iterator[Outcome]:
    """The answer's rows can be read once, inside the block, and reading them can fail.

    `is_frugal` trades time for memory, for a caller that does not keep the rows.
    """
    with closing(Spool()) as spool, _pointing_into(sql):
        environment = Environment(Session(db), settings)
        script = Script(environment, spool, only_explains=only_explains, is_frugal=is_frugal)
        script.run(sql)
        warnings = environment.views.warnings()
        if environment.views.marts_read:
            from slotbook._costs.warnings import table_warnings

            warnings += table_warnings(db, environment.views.marts_read)
            if settings.region and not environment.views.reads_a_view():
                warnings.append("--region does not narrow slotbook's own tables. Filter on their column `region`.")
        yield Outcome(script.answer, script.explanation, warnings, bool(environment.views.marts_read))


@contextmanager
def _pointing_into(sql: str) -> Iterator[None]:
    try:
        yield
    except QueryError as error:
        raise SlotbookError(error.pointing_into(sql)) from None
    except RecursionError:
        raise SlotbookError(
            "The query is nested too deeply, or one of its views or functions refers to itself."
        ) from None
