"""Reads what a few jobs cost."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import duckdb

from slotbook._costs.period import Row, named_rows
from slotbook._diagnosis.lookup import is_among
from slotbook._store.database import literal


@dataclass(frozen=True)
class Cost:
    """Some rows of `slotbook.job_costs`: one job's, or those of a script and all under it."""

    rows: list[Row]

    def total(self, column: str) -> Any:
        """As SQL's SUM, but a script that leaves nothing to itself has no row and costs nothing."""
        known = [value for row in self.rows if (value := getattr(row, column)) is not None]
        return sum(known) if known else None if self.rows else Decimal(0) if column.endswith("cost") else 0

    def whole(self, column: str) -> Any:
        """The total, or None if any part of it is unknown."""
        return None if any(getattr(row, column) is None for row in self.rows) else self.total(column)

    @property
    def pricing(self) -> tuple[str, ...]:
        """The pricing models by which it paid. A script's free children change nothing."""
        return tuple(model for model in self.values("pricing_model") if model != "free")

    def values(self, column: str) -> list[str]:
        return sorted({getattr(row, column) for row in self.rows} - {None})


class Ledger:
    def __init__(self, db: duckdb.DuckDBPyConnection, jobs: list[Row]) -> None:
        """`jobs` are of one region."""
        rows = named_rows(
            db,
            f"""
            select
                project_id, job_id, pricing_model, reservation_id, cost, used_cost, unused_cost, on_demand_cost,
                estimate_reason, unpriced_reason, slot_ms, billed_bytes
            from slotbook.job_costs
            where region = {literal(jobs[0].region)} and {is_among("job_id", {job.job_id for job in jobs})}
            """,
        )
        self._rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in rows:
            self._rows[row.project_id, row.job_id].append(row)

    def cost_of(self, jobs: Iterable[Row]) -> Cost:
        """Only for jobs that it was made with."""
        return Cost([row for job in jobs for row in self._rows[job.project_id, job.job_id]])
