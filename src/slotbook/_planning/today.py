"""What a region pays now, and what it has committed to: the figures that a recommendation is set against."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from slotbook._costs.period import named_rows, on_days, period_table
from slotbook._planning.workload import Workload
from slotbook._store.database import literal


@dataclass(frozen=True)
class HeldCommitment:
    """The slots of one edition and plan in the mart held_commitments whose term ends on one day."""

    edition: str
    plan: str | None
    slots: int
    term_end: date | None


@dataclass(frozen=True)
class Today:
    """`cost` leaves out Spark procedures, as every choice does. It is None if nothing that was paid for is priced."""

    cost: Decimal | None = Decimal(0)
    has_slots: bool = False
    has_commitments: bool = False
    unpriced_job_count: int = 0
    spark_cost: Decimal = Decimal(0)
    cost_from_use: Decimal = Decimal(0)
    cost_from_snapshots: Decimal = Decimal(0)


def read_today(workload: Workload) -> Today:
    window = workload.window
    costs = period_table(workload.db, "period_costs", window.first_day, window.last_day)
    rows = named_rows(workload.db, f"from {costs} where region = {literal(workload.region)}")
    if not rows:  # all its work in the window is billed after it
        return Today()
    [row] = rows
    estimates = _estimates(workload) if row.estimated_capacity_cost else {}
    spark = estimates.get("spark_procedure", Decimal(0))
    from_snapshots = estimates.get("commitment_start_unknown", Decimal(0))
    projects = workload.projects.values()
    has_only_spark_slots = (
        any(work.spark_job_count for work in projects)
        and not any(work.reserved_slot_ms for work in projects)
        and row.capacity_cost == spark
    )
    return Today(
        cost=None if row.is_unpriced else (row.cost or Decimal(0)) - spark,
        has_slots=row.has_slots and not has_only_spark_slots,
        has_commitments=row.has_commitments,
        unpriced_job_count=row.unpriced_job_count,
        spark_cost=spark,
        cost_from_use=row.estimated_capacity_cost - spark - from_snapshots,
        cost_from_snapshots=from_snapshots,
    )


def read_commitments(workload: Workload) -> list[HeldCommitment]:
    rows = workload.db.execute(
        """select edition, commitment_plan, sum(slot_count), term_end_date from slotbook.held_commitments
        where region = ? group by all order by all""",
        [workload.region],
    )
    return [HeldCommitment(*row) for row in rows.fetchall()]


def _estimates(workload: Workload) -> dict[str, Decimal]:
    """The cost in doubt, for each reason."""
    rows = workload.db.execute(
        f"""select reason, sum(cost) from slotbook.cost_warnings
        where region = ? and cost is not null and {on_days(workload.window.first_day, workload.window.last_day)}
        group by reason""",
        [workload.region],
    )
    return dict(rows.fetchall())
