"""Notes on the SQL of the costliest queries. They have no amount, so they are not findings."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

import duckdb

from slotbook._costs.period import keep_top_queries, named_rows, period_table
from slotbook._query_text.patterns import notes_on
from slotbook._store.database import literal
from slotbook._wording import counted

_COSTLIEST = 20


class QueryNote(NamedTuple):
    """`used_cost` is of all the query's runs, and `job_id` is the run whose text was read."""

    region: str
    project_id: str
    job_id: str
    query_hash: str
    used_cost: Decimal
    pattern: str
    line: int | None
    advice: str


def notes_on_costly_queries(
    db: duckdb.DuckDBPyConnection, first_day: date | None, last_day: date | None, owner: str | None
) -> tuple[list[QueryNote], list[str]]:
    """The notes, and a warning on the queries that could not be read."""
    if not db.execute("from slotbook.job_texts limit 1").fetchall():
        return [], ["Not checked for SQL patterns: no query text is loaded."]
    keep_top_queries(db, _COSTLIEST)
    breakdown = period_table(db, "period_breakdown", first_day or date.min, last_day or date.max)
    whose = "dimension = 'query'" if owner is None else f"dimension = 'owner_query' and owner = {literal(owner)}"
    queries = named_rows(
        db,
        f"""select texts.*, name, used_cost
        from {breakdown} left join slotbook.job_texts as texts on job_key = sample_job_key
        where {whose} and cost_rank <= {_COSTLIEST} and name is not null order by cost_rank""",
    )
    whole = [each for each in queries if each.query is not None and not each.is_query_truncated]
    patterns = [notes_on(each.query) for each in whole]
    notes = [
        QueryNote(each.region, each.project_id, each.job_id, each.name, each.used_cost, *pattern)
        for each, found in zip(whole, patterns, strict=True)
        for pattern in found or ()
    ]
    unread = [
        f"{counted(count, 'query', 'queries')} {why}"
        for count, why in ((patterns.count(None), "did not parse"), (len(queries) - len(whole), "had no whole text"))
        if count
    ]
    return notes, [
        f"Of the {len(queries)} costliest checked for SQL patterns, {' and '.join(unread)}."
    ] if unread else []
