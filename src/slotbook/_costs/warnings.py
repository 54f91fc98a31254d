"""Turns the marts `cost_warnings` and `missing_inputs` into lines for standard error."""

from collections.abc import Callable, Collection, Hashable
from datetime import date
from functools import partial
from typing import Any

import duckdb

from slotbook._costs.period import on_days
from slotbook._costs.storage_warnings import storage_warnings
from slotbook._store.database import literal
from slotbook._wording import byte_size, counted, slot_hours, to_the_cent

MISSING = "Missing"  # opens the line about days that lack records
_GAPS = ("no_jobs", "idle_slots_unknown")
# Their money is not the ledger's, or they are its warnings themselves.
_NOT_COMPUTE = ("billed_costs", "billed_months", "cost_warnings", "storage_costs", "storage_warnings")


def cost_warnings(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None = None,
    last_day: date | None = None,
    region: str | None = None,
    *,
    with_counts: bool = True,
) -> list[str]:
    """One line for each reason why a total over these billing days is incomplete or estimated."""
    in_region = f"region = {literal(region)}" if region else "true"
    rows = db.execute(f"""
        -- A damaged store can be left with an earlier release's mart, which lacks two columns.
        with warnings as (
            from slotbook.cost_warnings
            union all by name
            select 0 as external_slot_ms, 0 as external_billed_bytes where false
        )
        select is_unpriced, sum(job_count), sum(cost), message, reason, list(distinct billing_date),
            sum(external_slot_ms), sum(external_billed_bytes)
        from warnings
        where {on_days(first_day, last_day)} and {in_region}
        group by all
        order by is_unpriced desc, sum(cost) desc, message
    """).fetchall()
    lines = []
    for is_unpriced, job_count, cost, message, reason, days, external_slot_ms, external_bytes in rows:
        jobs = counted(job_count, "job")
        jobs += f", {slot_hours(external_slot_ms)} slot-hours" if external_slot_ms else ""
        jobs += f", {byte_size(external_bytes)}" if external_bytes else ""
        if reason in _GAPS:
            span = f"{min(days)} to {max(days)}" if len(days) > 1 else days[0]
            lines.append(f"{MISSING}: {counted(len(days), 'day')}, {span}. {message}")
        elif not with_counts:
            lines.append(f"{'Unpriced' if is_unpriced else 'Assumed' if cost is None else 'Estimated'}: {message}")
        elif is_unpriced:
            lines.append(f"Unpriced: {jobs if job_count else 'held slots'}. {message}")
        elif cost is None:
            lines.append(f"Assumed: {jobs}. {message}" if job_count else f"Assumed: {message}")
        else:
            extent = f"for {jobs}" if job_count else "of held slots"
            lines.append(f"Estimated: ${to_the_cent(cost)} {extent}. {message}")
    return lines


def table_warnings(
    db: duckdb.DuckDBPyConnection,
    names: Collection[str],
    remembered: Callable[[Hashable, Callable[[], Any]], Any] = lambda key, work: work(),
) -> list[str]:
    """What a reader of these marts should know. The parts that follow from the store alone are `remembered`."""
    lines = []
    # Both kinds of warning take a pass over all jobs, so neither is read for a mart that it cannot concern.
    if any(name in names for (name,) in db.execute("select table_name from slotbook.table_inputs").fetchall()):
        sql = "select table_name, message from slotbook.missing_inputs order by all"
        rows = remembered("missing inputs", lambda: db.execute(sql).fetchall())
        lines += [f"slotbook.{name} is incomplete: {message}" for name, message in rows if name in names]
    priced = (name for name in names if name not in _NOT_COMPUTE)
    if any(remembered(("shows costs", name), partial(_shows_costs, db, name)) for name in priced):
        lines += remembered("cost warnings", partial(cost_warnings, db))
    if "storage_costs" in names:
        lines += storage_warnings(db)
    return lines


def _shows_costs(db: duckdb.DuckDBPyConnection, name: str) -> bool:
    """A column of money is named `cost` or ends in `_cost`, also in an analyst's own marts."""
    identifier = name.replace('"', '""')
    try:
        columns = db.execute(f'select column_name from (describe slotbook."{identifier}")').fetchall()
    except duckdb.CatalogException:
        return False  # a table of another schema
    return any(column.rpartition("_")[2] == "cost" for (column,) in columns)
