"""Reads the marts `chargeback` and `invoice_chargeback`, and words what a reader of them should know."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby

import duckdb

from slotbook._costs.period import Row, named_rows
from slotbook._store.database import literal
from slotbook._wording import to_the_cent

NOBODY = ("(idle)", "(unused)", "(unallocated)")

_INPUT_COLUMNS = {"user": "user_email", "folder": "folder_numbers", "label": "labels"}
_KEYS_SHOWN = 20


def choose(
    db: duckdb.DuckDBPyConnection, by: Sequence[str], unused: str, first_day: date | None, last_day: date | None
) -> None:
    """Sets every variable that the marts follow, so that no var from an analyst's project outranks a flag."""
    settings = {
        "slotbook_chargeback_by": by[0],
        "slotbook_chargeback_sub_by": by[1] if len(by) > 1 else "",
        "slotbook_unused": unused,
        "slotbook_first_day": first_day or date.min,
        "slotbook_last_day": last_day or date.max,
    }
    for name, value in settings.items():
        db.execute(f"set variable {name} = {literal(str(value))}")


def estimate_shares(db: duckdb.DuckDBPyConnection) -> list[Row]:
    return named_rows(db, "from slotbook.chargeback order by cost desc nulls last, owner, sub_owner")


def invoice_shares(db: duckdb.DuckDBPyConnection, month: str) -> list[Row]:
    return named_rows(
        db,
        f"""
        from slotbook.invoice_chargeback where invoice_month = {literal(month)}
        order by currency, cost desc, owner, sub_owner
        """,
    )


def by_currency(shares: Sequence[Row]) -> list[list[Row]]:
    return [list(own) for _, own in groupby(shares, key=lambda share: share.currency)]


def unused_note(shares: Sequence[Row]) -> list[str]:
    unused, total = _total(shares, "unused_cost"), _total(shares, "cost")
    if total <= 0 or unused * 4 <= total:
        return []
    return [
        f"{unused / total:.0%} of this cost is slots that were held and not used, and whoever ran in the same hour "
        "pays for them, or (idle) if nobody did. `--unused period` shares them by use over the whole period, "
        "and `--unused apart` gives them a row of their own."
    ]


def unmatched_note(shares: Sequence[Row]) -> list[str]:
    """For the rows of one currency."""
    if not (unmatched := _total(shares, "unmatched_cost")):
        return []
    return [
        f"{to_the_cent(unmatched)} {shares[0].currency} is for work that is not loaded or has no price. "
        "It stays with its project and the bill's labels, and slots are (unallocated)."
    ]


def unowned_note(shares: Sequence[Row], column: str) -> list[str]:
    """For the rows of one currency, and the column that holds the dimension `owner`."""
    unowned = _total([share for share in shares if getattr(share, column) == "(unallocated)"], "cost")
    total = _total(shares, "cost")
    if total <= 0 or unowned * 4 <= total:
        return []
    return [
        f"{unowned / total:.0%} of this cost has no owner. Add rules for it to the store's owners.csv. Once that has "
        "any, the label team counts only through rules of its own, such as sales,label:team,sales."
    ]


def why_unallocated(db: duckdb.DuckDBPyConnection, by: str) -> list[str]:
    """What explains a chargeback in which nothing has an owner."""
    kind, _, key = by.partition(":")
    missing = db.execute(f"""
        select message from slotbook.missing_inputs
        where table_name = 'costs_by_owner' and column_name = {literal(_INPUT_COLUMNS.get(kind))}
    """).fetchall()
    if missing or kind != "label":
        return [message for (message,) in missing]
    rows = db.execute("select label_key from slotbook.label_keys order by job_count desc, label_key").fetchall()
    keys = [name for (name,) in rows]
    if key in keys:
        return []
    return [f"No job has the label {key!r}. Keys in use: {', '.join(map(repr, keys[:_KEYS_SHOWN])) or 'none'}."]


def _total(shares: Sequence[Row], column: str) -> Decimal:
    return Decimal(sum(getattr(share, column) or 0 for share in shares))
