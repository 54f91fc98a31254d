"""The chargeback of a warehouse that damage keeps on models from before the mart `chargeback`."""

from collections.abc import Sequence
from datetime import date

import duckdb

from slotbook._costs.period import Row, named_rows, on_days
from slotbook._store.database import literal

LATER_COLUMNS = ("used_cost", "unused_cost")

_DIMENSIONS = ("user", "project", "folder", "dbt_model", "label")


def is_only_answer(db: duckdb.DuckDBPyConnection, by: Sequence[str], unused: str) -> bool:
    """Whether the warehouse lacks today's mart, and the question is one that the earlier mart answers."""
    if len(by) > 1 or by[0].partition(":")[0] not in _DIMENSIONS or unused != "hour":
        return False
    marts = "from information_schema.tables where table_schema = 'slotbook' and table_name = 'chargeback'"
    return not db.execute(marts).fetchall()


def shares(db: duckdb.DuckDBPyConnection, by: str, first_day: date | None, last_day: date | None) -> list[Row]:
    owner = "owner"
    if not db.execute(f"select 1 from slotbook.costs_by_owner where dimension = {literal(by)} limit 1").fetchall():
        # There are no rows for a label that no job has, and the whole cost must still be there.
        owner, by = "if(owner = '(idle)', owner, '(unallocated)')", "project"
    return named_rows(
        db,
        f"""
        select
            {owner} as owner,
            sum(cost) as cost,
            cast(100 * sum(cost) / nullif(sum(sum(cost)) over (), 0) as decimal(9, 1)) as percent,
            sum(estimated_cost) as estimated_cost,
            sum(job_count) as job_count,
            sum(unpriced_job_count) as unpriced_job_count,
            sum(slot_ms) as slot_ms,
            sum(billed_bytes) as billed_bytes,
            max(owner_name) as owner_name
        from slotbook.costs_by_owner
        where dimension = {literal(by)} and {on_days(first_day, last_day)}
        group by 1
        order by 2 desc nulls last, 1
        """,
    )
