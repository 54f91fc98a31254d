"""Turns the mart `storage_warnings` into lines for standard error."""

from datetime import date

import duckdb

from slotbook._costs.period import on_days
from slotbook._wording import counted, to_the_cent


def storage_warnings(
    db: duckdb.DuckDBPyConnection, first_day: date | None = None, last_day: date | None = None
) -> list[str]:
    """One line for each reason why the storage cost of these billing days is incomplete or estimated."""
    if not db.execute("from slotbook.storage_projects where view_name like 'TABLE%' limit 1").fetchall():
        return [
            "The store has no storage. Load an export of TABLE_STORAGE_USAGE_TIMELINE or TABLE_STORAGE, "
            "or run `slotbook pull --views`."
        ]
    rows = db.execute(f"""
        select is_unpriced, max(table_count), sum(cost), min(billing_date), max(billing_date), message
        from (
            select billing_date, is_unpriced, message, sum(table_count) as table_count, sum(cost) as cost
            from slotbook.storage_warnings
            where {on_days(first_day, last_day)}
            group by all
        )
        group by all
        order by is_unpriced desc, sum(cost) desc, message
    """).fetchall()
    lines = []
    for is_unpriced, most_tables, cost, first, last, message in rows:
        tables = counted(most_tables, "table")
        extent = f"{tables} on {first}" if first == last else f"up to {tables} a day, {first} to {last}"
        opening = "Unpriced: storage of" if is_unpriced else f"Estimated: ${to_the_cent(cost)} for storage of"
        lines.append(f"{opening} {extent}. {message}")
    return lines
