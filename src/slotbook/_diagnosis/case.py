"""Gathers all that is known of one job."""

from dataclasses import dataclass
from typing import NamedTuple

import duckdb

from slotbook._costs.period import Row, named_rows
from slotbook._diagnosis.costs import Cost, Ledger
from slotbook._diagnosis.holders import Pool, read_pool
from slotbook._diagnosis.lookup import descendants, is_job, profile
from slotbook._diagnosis.usual import Change, Usual, medians, recent_change, usual_runs
from slotbook._store.database import literal


class Part(NamedTuple):
    """A job under a script, with only its own cost. The script is one too if its children leave it something."""

    job: Row
    cost: Cost


@dataclass(frozen=True)
class Case:
    """`worker` is the job whose plan and text are looked at: itself, or a script's costliest child.

    `parts` and `stages` have the costliest first. `change` and `unpruned` are the worker's.
    """

    job: Row
    children: list[Row]
    cost: Cost
    parts: list[Part]
    worker: Row
    stages: list[Row]
    usual: Usual | None
    change: Change | None
    unpruned: list[Row]
    pool: Pool

    @property
    def family(self) -> list[Row]:
        return [self.job, *self.children]

    @property
    def is_on_demand(self) -> bool:
        """Whether the worker's cost follows its bytes alone."""
        rows = [row for row in self.cost.rows if row.job_id == self.worker.job_id]
        return bool(rows) and all(row.pricing_model in ("on_demand", "free") for row in rows)


def gather(db: duckdb.DuckDBPyConnection, job: Row) -> Case:
    runs = usual_runs(db, job)
    heads = [job, *runs]
    # Read apart, since one of a script's usual runs could be nested in it.
    under = [*descendants(db, [job]), *descendants(db, runs)] if job.is_script else [[] for _ in heads]
    families = [[head, *children] for head, children in zip(heads, under, strict=True)]
    ledger = Ledger(db, [member for family in families for member in family])

    parts = [Part(child, ledger.cost_of([child])) for child in under[0]]
    if parts and (rest := ledger.cost_of([job])).rows:
        parts.append(Part(job, rest))
    parts.sort(key=lambda part: (-(part.cost.total("used_cost") or 0), -(part.cost.total("slot_ms") or 0)))
    worker = next((profile(db, part.job) for part in parts if not part.job.is_script), job)
    return Case(
        job=job,
        children=under[0],
        cost=ledger.cost_of(families[0]),
        parts=parts,
        worker=worker,
        stages=_stages(db, worker) if worker.stage_count else [],
        usual=medians(runs, [ledger.cost_of(family) for family in families[1:]]),
        change=recent_change(db, worker),
        unpruned=_unpruned(db, worker) if worker.stage_count else [],
        pool=read_pool(db, job, families[0]),
    )


def _unpruned(db: duckdb.DuckDBPyConnection, job: Row) -> list[Row]:
    """Only a constant key keeps DuckDB from reading every job's plan."""
    return named_rows(db, f"from slotbook.unpruned_jobs where job_key = {literal(job.job_key)} order by is_dml desc")


def _stages(db: duckdb.DuckDBPyConnection, job: Row) -> list[Row]:
    return named_rows(
        db,
        f"""
        from slotbook.job_stages where {is_job(job)}
        order by slot_ms desc nulls last, duration_ms desc nulls last, stage_id, stage_name
        """,
    )
