"""Reads from the mart daily_streams which work there is to plan for, and on which days."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import duckdb

from slotbook._errors import NotFoundError, SlotbookError
from slotbook._planning.window import Window
from slotbook._store.database import literal


@dataclass(frozen=True)
class Totals:
    """Sums over a window. The mart describes each."""

    job_count: int
    slot_ms: int
    reserved_slot_ms: int
    on_demand_cost: Decimal
    paid_cost: Decimal
    unpriced_job_count: int
    unpriced_slot_ms: int
    unmeasured_job_count: int
    unmeasured_cost: Decimal
    unfinished_job_count: int
    unfinished_slot_ms: int
    unknown_cost_job_count: int
    unknown_cost_slot_ms: int
    blank_job_count: int
    spark_job_count: int
    spark_cost: Decimal


@dataclass(frozen=True)
class Stream:
    """Jobs that can only move together. `number` is its place in the region's list."""

    number: int
    key: int
    project_id: str
    job_type: str
    reservation_id: str | None
    workload: str | None
    workload_field: str | None
    principal: str | None
    longest_wait_seconds: float
    unknown_cost_reason: str | None
    totals: Totals

    @property
    def reservation_key(self) -> str | None:
        return self.reservation_id.lower() if self.reservation_id else None


def totals_of(streams: Collection[Stream]) -> Totals:
    zeros = {each.name: Decimal(0) if each.type is Decimal else 0 for each in fields(Totals)}
    sums = [sum((getattr(stream.totals, name) for stream in streams), zero) for name, zero in zeros.items()]
    return Totals(*sums)  # type: ignore[arg-type]


def read_streams(db: duckdb.DuckDBPyConnection, region: str, window: Window) -> list[Stream]:
    """A job that ends after the window is billed after it, but its stream is listed: some seconds may be inside."""
    inside = f"filter (billing_date <= '{window.last_day}')"
    sums = ", ".join(f"coalesce(sum({each.name}) {inside}, 0)" for each in fields(Totals))
    rows = db.execute(
        f"""select stream_key, project_id, assignment_type, reservation_id, workload, workload_field, principal,
            coalesce(max(longest_wait_seconds) {inside}, 0), min(unknown_cost_reason) {inside}, {sums}
        from {streams_table(db)}
        where region = {literal(region)} and billing_date >= '{window.first_day}' and first_date <= '{window.last_day}'
        group by all order by project_id, assignment_type, reservation_id, workload, workload_field, principal"""
    ).fetchall()
    return [Stream(number, *row[:9], Totals(*row[9:])) for number, row in enumerate(rows)]  # type: ignore[call-arg]


def regions_with_jobs(db: duckdb.DuckDBPyConnection, wanted: str | None = None) -> list[str]:
    """Every region with jobs, or the one wanted, which must have some."""
    regions = [name for (name,) in db.execute(f"select distinct region from {streams_table(db)} order by 1").fetchall()]
    if not regions:
        raise NotFoundError("The store has no jobs that have run. Add some with `slotbook load`.")
    if wanted and wanted not in regions:
        raise NotFoundError(f"The store has no jobs in region {wanted}. It has jobs in {', '.join(regions)}.")
    return [wanted] if wanted else regions


def find_reservation(db: duckdb.DuckDBPyConnection, name: str, region: str | None) -> tuple[str, str]:
    """The region and id of the reservation with this id, or with this bare name if only one has it."""
    known: list[tuple[str, str]] = db.execute(
        f"""select distinct region, reservation_id from {streams_table(db)}
        where reserved_slot_ms + unfinished_slot_ms > 0 and reservation_id is not null and {_is("region", region)}
        order by all"""
    ).fetchall()
    matches = [pair for pair in known if name.lower() in (pair[1].lower(), pair[1].lower().rpartition(".")[2])]
    if len(matches) == 1:
        return matches[0]
    choices = ", ".join(reservation_id for _, reservation_id in matches or known)
    if matches:
        raise SlotbookError(f"Several reservations are named {name}. Give one in full, or add --region: {choices}.")
    hint = f"Jobs ran in {choices}." if known else "No job ran in any reservation."
    raise NotFoundError(f"No job{f' in {region}' if region else ''} used slots of reservation {name}. {hint}")


def job_window(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None,
    last_day: date | None,
    region: str | None = None,
    reservation: str | None = None,
) -> Window:
    """The window asked for, by default from the first to the last day that has jobs."""
    [(jobs_from, jobs_to)] = db.execute(
        f"""select min(first_date), max(billing_date) from {streams_table(db)}
        where {_is("region", region)} and {_is("reservation_id", reservation)}"""
    ).fetchall()
    if (first_day and not last_day and first_day > jobs_to) or (last_day and not first_day and last_day < jobs_from):
        raise NotFoundError(f"No jobs are in that window. They run from {jobs_from} to {jobs_to}.")
    [(zone,)] = db.execute("select billing_time_zone from slotbook.current_scope").fetchall()
    return Window(first_day or jobs_from, last_day or jobs_to, ZoneInfo(zone))


def streams_table(db: duckdb.DuckDBPyConnection) -> str:
    return read_once(db, "daily_streams")


def read_once(db: duckdb.DuckDBPyConnection, mart: str) -> str:
    """A table of the mart's rows. Reading the view takes a pass over all jobs, so a connection does it once."""
    if not db.execute(f"from duckdb_tables() where temporary and table_name = '{mart}'").fetchall():
        db.execute(f"create temp table {mart} as from slotbook.{mart}")
    return f"temp.{mart}"


def _is(column: str, wanted: str | None) -> str:
    return "true" if wanted is None else f"{column} = {literal(wanted)}"
