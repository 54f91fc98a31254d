"""A job's usual runs, and their medians."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from statistics import median
from typing import Any

import duckdb

from slotbook._costs.period import Row, named_rows
from slotbook._diagnosis.costs import Cost
from slotbook._store.database import literal

ENOUGH_RUNS = 3
_BASES = ("query_hash", "dbt_model", "target_table")


@dataclass(frozen=True)
class Usual:
    """Each figure is the median over the runs that have it, and None if none does.

    `pricings` counts the runs by how they paid.
    """

    basis: str
    subject: str
    run_count: int
    are_all_earlier: bool
    pricings: Counter[tuple[str, ...]]
    used_cost: Decimal | None
    billed_bytes: float | None
    slot_ms: float | None
    queued_ms: float | None
    run_ms: float | None


@dataclass(frozen=True)
class Change:
    """The runs that built `subject` before a job's hash took it over at `time`, and since, oldest first."""

    basis: str
    subject: str
    time: datetime
    before: list[Row]
    since: list[Row]

    def medians(self, column: str) -> tuple[Any, Any]:
        before, since = (_median(getattr(run, column) for run in runs) for runs in (self.before, self.since))
        return before, since


def recent_change(db: duckdb.DuckDBPyConnection, job: Row) -> Change | None:
    for basis in ("target_table", "dbt_model"):
        if job.query_hash is None or (subject := getattr(job, basis)) is None:
            continue
        runs = named_rows(
            db, f"from slotbook.runs_around_change where {_of_job(job, basis)} order by run_creation_time, run_job_id"
        )
        before = [run for run in runs if run.is_before]
        if len(before) >= ENOUGH_RUNS:
            return Change(basis, subject, runs[0].change_time, before, runs[len(before) :])
    return None


def usual_runs(db: duckdb.DuckDBPyConnection, job: Row) -> list[Row]:
    """By the first basis that has enough of them, else by the one with the most."""
    best: list[Row] = []
    for basis in _BASES:
        if getattr(job, basis) is None or len(best) >= ENOUGH_RUNS:
            continue
        runs = named_rows(
            db,
            f"""
            select
                basis, subject, region, run_project_id as project_id, run_job_id as job_id, is_earlier,
                run_timeline_from as timeline_from, run_timeline_to as timeline_to,
                queued_ms, run_ms, slot_ms, billed_bytes
            from slotbook.usual_runs
            where {_of_job(job, basis)}
            """,
        )
        best = max(best, runs, key=len)
    return best


def medians(runs: list[Row], costs: list[Cost]) -> Usual | None:
    if not runs:
        return None
    figures = ("billed_bytes", "slot_ms", "queued_ms", "run_ms")
    return Usual(
        basis=runs[0].basis,
        subject=runs[0].subject,
        run_count=len(runs),
        are_all_earlier=all(run.is_earlier for run in runs),
        pricings=Counter(cost.pricing for cost in costs if cost.whole("used_cost") is not None),
        used_cost=_median(cost.whole("used_cost") for cost in costs),
        **{name: _median(getattr(run, name) for run in runs) for name in figures},
    )


def _of_job(job: Row, basis: str) -> str:
    return f"""
        basis = '{basis}' and subject = {literal(getattr(job, basis))} and region = {literal(job.region)}
        and project_id = {literal(job.project_id)} and job_id = {literal(job.job_id)}
    """


def _median(values: Iterable[Any]) -> Any:
    known = [value for value in values if value is not None]
    return median(known) if known else None
