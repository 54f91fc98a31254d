"""Totals the mart `costs_by_owner` over a range of billing days."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import duckdb

from slotbook._costs.period import on_days
from slotbook._store.database import literal

_INPUT_COLUMNS = {"user": "user_email", "folder": "folder_numbers", "label": "labels"}
_KEYS_SHOWN = 20


class Share(NamedTuple):
    owner: str
    cost: Decimal | None
    percent: Decimal | None
    estimated_cost: Decimal
    job_count: int
    unpriced_job_count: int
    slot_ms: int | None
    billed_bytes: int | None
    owner_name: str | None


def chargeback_rows(
    db: duckdb.DuckDBPyConnection, by: str, first_day: date | None = None, last_day: date | None = None
) -> list[Share]:
    """`by` is a dimension of the mart. The largest cost comes first."""
    if by.startswith("label:") and by.removeprefix("label:") not in label_keys(db):
        # The mart has no rows for a key that no job has, and the whole bill must still be there.
        return shares(db, ["project"], first_day, last_day, "if(owner = '(idle)', owner, '(unallocated)')")["project"]
    return shares(db, [by], first_day, last_day)[by]


def shares(
    db: duckdb.DuckDBPyConnection,
    dimensions: Collection[str],
    first_day: date | None,
    last_day: date | None,
    owner: str = "owner",
) -> dict[str, list[Share]]:
    """Each dimension's owners, costliest first, from one read of the mart."""
    rows = db.execute(f"""
        select
            dimension,
            {owner},
            sum(cost) as total,
            cast(100 * total / nullif(sum(sum(cost)) over (partition by dimension), 0) as decimal(9, 1)),
            sum(estimated_cost),
            sum(job_count),
            sum(unpriced_job_count),
            sum(slot_ms),
            sum(billed_bytes),
            max(owner_name)
        from slotbook.costs_by_owner
        where dimension in ({", ".join(map(literal, dimensions))}) and {on_days(first_day, last_day)}
        group by 1, 2
        order by total desc nulls last, 2
    """).fetchall()
    return {dimension: [Share(*row[1:]) for row in rows if row[0] == dimension] for dimension in dimensions}


def why_unallocated(db: duckdb.DuckDBPyConnection, by: str) -> list[str]:
    """What explains a chargeback in which nothing has an owner."""
    kind, _, key = by.partition(":")
    missing = db.execute(f"""
        select message from slotbook.missing_inputs
        where table_name = 'costs_by_owner' and column_name = {literal(_INPUT_COLUMNS.get(kind))}
    """).fetchall()
    if missing or kind != "label":
        return [message for (message,) in missing]
    keys = label_keys(db)
    if key in keys:
        return []
    return [f"No job has the label {key!r}. Keys in use: {', '.join(map(repr, keys[:_KEYS_SHOWN])) or 'none'}."]


def label_keys(db: duckdb.DuckDBPyConnection) -> list[str]:
    """The most used come first."""
    rows = db.execute("select label_key from slotbook.label_keys order by job_count desc, label_key").fetchall()
    return [key for (key,) in rows]
