"""Turns the marts `cost_warnings` and `missing_inputs` into lines for standard error."""

from collections.abc import Collection
from datetime import date

import duckdb

from slotbook._costs.period import on_days
from slotbook._store.database import literal
from slotbook._wording import counted

_MARTS_WITH_COSTS = frozenset(
    {
        "bi_tool_costs",
        "cost_movers",
        "costs_by_owner",
        "daily_costs",
        "dbt_model_costs",
        "failures",
        "job_costs",
        "on_demand_projects",
        "pricing_comparison",
        "repeated_queries",
        "reservation_utilization",
        "table_usage",
        "unread_tables",
    }
)
MISSING = "Missing"  # opens the line about days that lack records
_GAPS = ("no_jobs", "idle_slots_unknown")


def cost_warnings(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None = None,
    last_day: date | None = None,
    region: str | None = None,
) -> list[str]:
    """One line for each reason why a total over these billing days is incomplete or estimated."""
    in_region = f"region = {literal(region)}" if region else "true"
    rows = db.execute(f"""
        select is_unpriced, sum(job_count), sum(cost), message, reason, list(distinct billing_date)
        from slotbook.cost_warnings
        where {on_days(first_day, last_day)} and {in_region}
        group by all
        order by is_unpriced desc, sum(cost) desc, message
    """).fetchall()
    lines = []
    for is_unpriced, job_count, cost, message, reason, days in rows:
        jobs = counted(job_count, "job")
        if reason in _GAPS:
            span = f"{min(days)} to {max(days)}" if len(days) > 1 else days[0]
            lines.append(f"{MISSING}: {counted(len(days), 'day')}, {span}. {message}")
        elif is_unpriced:
            lines.append(f"Unpriced: {jobs if job_count else 'held slots'}. {message}")
        elif cost is None:
            lines.append(f"Assumed: {jobs}. {message}")
        else:
            lines.append(f"Estimated: {cost:,.2f} {f'for {jobs}' if job_count else 'of held slots'}. {message}")
    return lines


def table_warnings(db: duckdb.DuckDBPyConnection, names: Collection[str]) -> list[str]:
    """What a reader of these marts should know."""
    lines = []
    if not {*_MARTS_WITH_COSTS, "queued_jobs", "slot_holders"}.isdisjoint(names):
        rows = db.execute("select table_name, message from slotbook.missing_inputs order by all").fetchall()
        lines += [f"slotbook.{name} is incomplete: {message}" for name, message in rows if name in names]
    if not _MARTS_WITH_COSTS.isdisjoint(names):
        lines += cost_warnings(db)
    return lines


def missing_price_message(region: str, sku: str) -> str:
    """For a price that no loaded work needs, so that `cost_warnings` does not name it."""
    return (
        f"There is no {sku} price for {region}. Add the line {region},{sku},PRICE under the header region,sku,price "
        f"in the file prices.csv of the store, with PRICE per {'TiB' if sku == 'on_demand' else 'slot-hour'}."
    )
