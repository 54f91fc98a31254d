"""Who used the slots of a job's reservation, or of its project on demand, while it waited and ran."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import duckdb

from slotbook._costs.period import Row, named_rows, only_jobs_between
from slotbook._diagnosis.lookup import is_among
from slotbook._store.database import literal

SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class Phase:
    """The whole seconds in which the job waited, or those in which it ran.

    `others` has a row for each project and user with slot time in them, the largest first.
    """

    is_waiting: bool
    second_count: int
    own_slot_ms: int | None
    others: list[Row]
    unmeasured_job_count: int

    @property
    def slot_ms(self) -> int:
        return (self.own_slot_ms or 0) + sum(int(holder.slot_ms) for holder in self.others)


@dataclass(frozen=True)
class Pool:
    """`name` is None for work outside every reservation and project, such as a load in the free pool."""

    name: str | None
    reservation_id: str | None
    phases: list[Phase]


def epoch_ms(moment: datetime) -> int:
    return (moment - datetime(1970, 1, 1)) // timedelta(milliseconds=1)


def span(job: Row) -> tuple[datetime, datetime]:
    """The start of its first second, and the end of its last."""
    first, end = (moment.replace(microsecond=0) for moment in (job.creation_time, job.last_observed_time))
    has_empty_last_second = end == job.last_observed_time and end > first and job.run_ms != 0
    return first, end if has_empty_last_second else end + SECOND


def read_pool(db: duckdb.DuckDBPyConnection, job: Row, family: list[Row]) -> Pool:
    """A script whose children ran in several pools gets the one in which they used most."""
    with only_jobs_between(db, *_whole_hours(job)):
        pools = db.execute(f"""
            select pool, max(reservation_id) from slotbook.pool_seconds where {_during(job)} and {_is_own(family)}
            group by pool order by pool is null, sum(slot_ms) desc nulls last, pool limit 1
        """).fetchall()
        name, reservation_id = pools[0] if pools else (None, None)
        return Pool(name, reservation_id, [] if name is None else _phases(db, job, family, name))


def slots_over_time(db: duckdb.DuckDBPyConnection, job: Row, family: list[Row], pool: Pool, step: int) -> list[Row]:
    """For each `step` seconds of its span with any job, the slot time of its own and of the pool's other jobs."""
    with only_jobs_between(db, *_whole_hours(job)):
        return named_rows(
            db,
            f"""
            select
                date_diff('second', timestamp '{span(job)[0]}', period_start) // {step} as step,
                sum(slot_ms) filter ({_is_own(family)}) as own_slot_ms,
                sum(slot_ms) filter (not {_is_own(family)}) as other_slot_ms
            from slotbook.pool_seconds
            where {_during(job)} and (pool = {literal(pool.name)} or {_is_own(family)})
            group by step
            """,
        )


def _phases(db: duckdb.DuckDBPyConnection, job: Row, family: list[Row], pool: str) -> list[Phase]:
    first, end = span(job)
    never_started = job.start_time is None and job.queued_ms is not None
    started = end if never_started else min(max((job.start_time or first).replace(microsecond=0), first), end)
    holders = named_rows(
        db,
        f"""
        with jobs as (
            select
                period_start < '{started}' as is_waiting, {_is_own(family)} as is_own, project_id, user_email, job_id,
                sum(slot_ms) as slot_ms
            from slotbook.pool_seconds where {_during(job)} and pool = {literal(pool)} group by all
        )
        select
            is_waiting, is_own, project_id, user_email, sum(slot_ms) as slot_ms,
            count(*) filter (slot_ms > 0) as job_count, count(*) filter (slot_ms is null) as unmeasured_job_count,
            max_by(job_id, (coalesce(slot_ms, 0), job_id)) as largest_job_id
        from jobs group by all order by slot_ms desc, project_id, user_email
        """,
    )
    waited = started - first if (job.queued_ms or 0) >= 1000 else timedelta()
    phases = []
    for is_waiting, length in ((True, waited), (False, end - started)):
        rows = [row for row in holders if row.is_waiting == is_waiting]
        own = [row.slot_ms for row in rows if row.is_own and row.slot_ms is not None]
        others = [row for row in rows if not row.is_own]
        unmeasured = sum(row.unmeasured_job_count for row in others)
        if length:
            busy = [row for row in others if row.slot_ms]
            phases.append(Phase(is_waiting, length // SECOND, sum(own) if own else None, busy, unmeasured))
    return phases


def _during(job: Row) -> str:
    first, end = span(job)
    return f"region = {literal(job.region)} and period_start >= '{first}' and period_start < '{end}'"


def _is_own(family: list[Row]) -> str:
    return f"(project_id = {literal(family[0].project_id)} and {is_among('job_id', (job.job_id for job in family))})"


def _whole_hours(job: Row) -> tuple[datetime, datetime]:
    first, last = (time.replace(minute=0, second=0, microsecond=0) for time in (job.timeline_from, job.timeline_to))
    return first, last + timedelta(hours=1)
