"""The text of the queries that the report shows, with notes on the SQL of the costliest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from slotbook._costs.period import Row
from slotbook._query_text.patterns import Pattern, notes_on
from slotbook._report.scope import Scope

# Parsing is slow, and a thousand teams each have costly queries.
_MOST_PARSED = 60


@dataclass(frozen=True)
class Quote:
    """One job's whole text, which only the template cuts. `patterns` is None if it was not read, or did not parse."""

    job_id: str
    sql: str
    is_truncated: bool
    patterns: list[Pattern] | None = None


@dataclass(frozen=True)
class Quotes:
    """`tried_count` texts were to be searched for patterns. Of those, some were cut short and some did not parse."""

    by_job_key: dict[int, Quote] = field(default_factory=dict)
    tried_count: int = 0
    truncated_count: int = 0
    unparsed_count: int = 0


def quotes_of(scope: Scope, queries: Sequence[Row]) -> Quotes:
    """`queries` have a `sample_job_key`, and those that matter most come first."""
    keys = list(dict.fromkeys(row.sample_job_key for row in queries if row.sample_job_key is not None))
    if not keys:
        return Quotes()
    rows = scope.rows(f"from slotbook.job_texts where job_key in ({', '.join(map(str, keys))})")
    quotes = {row.job_key: Quote(row.job_id, row.query, row.is_query_truncated) for row in rows}
    tried = keys[:_MOST_PARSED]
    whole = [key for key in tried if not quotes[key].is_truncated]
    quotes |= {key: replace(quotes[key], patterns=notes_on(quotes[key].sql)) for key in whole}
    return Quotes(quotes, len(tried), len(tried) - len(whole), sum(quotes[key].patterns is None for key in whole))
