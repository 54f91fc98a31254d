"""The way in: GoogleSQL text to an answer."""

from typing import NamedTuple

import duckdb

from slotbook._errors import SlotbookError
from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.results import Answer
from slotbook._googlesql.script import Script
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings


class Outcome(NamedTuple):
    answer: Answer | None  # the last query's, if the script has one
    explanation: str | None
    warnings: list[str]
    reads_marts: bool  # slotbook's own tables, whose cost columns are money


def run(db: duckdb.DuckDBPyConnection, sql: str, settings: Settings, *, only_explains: bool = False) -> Outcome:
    environment = Environment(Session(db), settings)
    script = Script(environment, only_explains=only_explains)
    try:
        script.run(sql)
    except QueryError as error:
        raise SlotbookError(error.pointing_into(sql)) from None
    except RecursionError:
        raise SlotbookError(
            "The query is nested too deeply, or one of its views or functions refers to itself."
        ) from None
    warnings = environment.views.warnings()
    if environment.views.marts_read:
        from slotbook._costs.warnings import table_warnings

        warnings += table_warnings(db, environment.views.marts_read)
    return Outcome(script.answer, script.explanation, warnings, bool(environment.views.marts_read))
