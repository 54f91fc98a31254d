"""`Store.chargeback`."""

from pathlib import Path
from typing import get_type_hints

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import Day, parse_day
from slotbook._costs.chargeback import Share, chargeback_rows, why_unallocated
from slotbook._costs.warnings import cost_warnings
from slotbook._errors import BadArgumentError
from slotbook._store import Store


def chargeback(path: Path, by: str, first_day: Day | None, last_day: Day | None) -> QueryResult:
    by, first, last = _dimension(by), parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    if first and last and first > last:
        raise BadArgumentError(f"--from {first} is after --to {last}.")
    store = Store(path)
    with store.reading(lets_writers_in=True) as db:
        shares = chargeback_rows(db, by, first, last)
        notes = cost_warnings(db, first, last)
        if not shares:
            notes.append("Nothing was billed on these days. `slotbook status` shows which days are loaded.")
        elif all(share.owner in ("(idle)", "(unallocated)") for share in shares):
            notes += why_unallocated(db, by)
    columns = get_type_hints(Share)
    if by != "folder":
        del columns["owner_name"]  # only folders have a name beside their id
    rows = [[getattr(share, name) for name in columns] for share in shares]
    return QueryResult(schema_of(columns, money=("cost", "estimated_cost")), rows, store.warning_lines + notes)


def _dimension(given: str) -> str:
    text = given if isinstance(given, str) else ""
    kind, _, key = text.partition(":")
    if text.lower() in ("user", "project", "folder", "dbt_model"):
        return text.lower()
    if kind.lower() == "label" and key:
        return f"label:{key}"
    raise BadArgumentError(f"{given!r} is not user, project, folder, dbt_model or label:KEY, such as label:team.", "by")
