"""Judges whether the loaded jobs are enough to advise on: whole days, a week of them, and known costs and slot time."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

import duckdb
import numpy as np

from slotbook._planning.editions import ON_DEMAND
from slotbook._planning.estate import Estate
from slotbook._planning.hours import reservation_hours
from slotbook._planning.streams import Totals, job_window, read_once, read_streams, streams_table, totals_of
from slotbook._planning.window import Window
from slotbook._planning.workload import Workload
from slotbook._store.database import literal
from slotbook._wording import counted, listed

MOST_UNKNOWN = 0.1
_LEAST_DAYS = 7
_REMEDIES = {
    "no_reservation_id_column": "Export the jobs again with the column reservation_id, and load that.",
    "no_statement_type_column": "Export the jobs again with the column statement_type, and load that.",
    "unlinked_children": "Export the jobs again with the column parent_job_id, and load that.",
    "redacted": "Load them again as someone who has bigquery.jobs.listAll.",
    "hidden_bytes": "Load records that have total_bytes_billed. Row-level security hides it.",
    "no_slot_time": "Load records that have total_slot_ms.",
}


def whole_window(
    db: duckdb.DuckDBPyConnection, region: str, first_day: date | None, last_day: date | None
) -> tuple[Window, list[str]]:
    """The window to advise on, and a note if it leaves out a part day. A day that was asked for is never left out."""
    window = job_window(db, first_day, last_day, region)
    rows = db.execute(
        f"""select first_day, last_day, first_whole_day, last_whole_day from {read_once(db, "whole_days")}
        where region = {literal(region)}"""
    )
    first, last, first_whole, last_whole = next(iter(rows.fetchall()), (None,) * 4)
    whole = window
    if first_whole and max(first_whole, window.first_day) <= min(last_whole, window.last_day):
        whole = replace(window, first_day=first_day or first_whole, last_day=last_day or last_whole)
        whole = whole if read_streams(db, region, whole) else window
    edges = {first, last} - {None}
    partial = sorted(
        day for day in edges if day in window.days and not (first_whole and first_whole <= day <= last_whole)
    )
    notes = []
    if left_out := [str(day) for day in partial if day not in whole.days]:
        notes.append(f"Left out, as only partly loaded: {listed(left_out)}.")
    if counted_in := [str(day) for day in partial if day in whole.days]:
        notes.append(f"Only partly loaded, yet priced as a whole day: {listed(counted_in)}. Savings may be far off.")
    return whole, notes


def thin_data_warning(workload: Workload) -> str | None:
    days = len(days_with_jobs(workload))
    if days >= _LEAST_DAYS:
        return None
    return f"This rests on {counted(days, 'day')} of jobs, which is under a week. Load more before you act on it."


def notes_on_days(workload: Workload) -> Iterator[str]:
    if empty := sorted(set(workload.days) - days_with_jobs(workload)):
        yield (
            f"{len(empty):,} of the {workload.window.day_count:,} days {'has' if len(empty) == 1 else 'have'} no jobs: "
            f"{listed(list(map(str, empty)), 4)}. If jobs ran then and are not loaded, every cost replayed is too low."
        )


def notes_on_jobs_left_out(totals: Totals) -> Iterator[str]:
    if count := totals.unmeasured_job_count:
        yield f"The replay leaves out {counted(count, 'job')} with no slot time. Load total_slot_ms to include them."
    if count := totals.unfinished_job_count:
        share = unfinished_share(totals)
        yield (
            f"The replay leaves out what no sample shows of {counted(count, 'unfinished job')}"
            + (f", and so {share:.0%} of all slot time" if share >= 0.01 else "")
            + ". Load them again when they have ended, or load JOBS_TIMELINE."
        )


def unfinished_share(totals: Totals) -> float:
    return _share(totals.unfinished_slot_ms, totals.unfinished_slot_ms + totals.slot_ms)


def unmeasured_share(totals: Totals) -> float:
    """Work with no slot time is weighed by its bytes, or by its jobs where it has no cost by the byte."""
    if totals.unmeasured_cost:
        return _share(totals.unmeasured_cost, totals.on_demand_cost)
    return _share(totals.unmeasured_job_count, totals.job_count)


def notes_on_partial_pull(workload: Workload) -> list[str]:
    [(first_day, last_day)] = workload.db.execute(
        f"""select min(billing_date), max(billing_date) from {reservation_hours(workload)}
        where is_partly_pulled and {workload.in_window}"""
    ).fetchall()
    if first_day is None:
        return []
    return [
        f"From {first_day} to {last_day} only the jobs of a project or a folder were pulled, and others may run in "
        "these reservations. Pull those days with --views organization."
    ]


def why_no_verdict(workload: Workload, estate: Estate) -> list[str]:
    """What is unknown and what to load, or nothing if enough is known."""
    if partly_pulled := notes_on_partial_pull(workload):
        return partly_pulled
    tariff, totals = workload.tariff, totals_of(workload.streams)
    if unpriced := sorted({each.sku for each in estate.commitments if not tariff.has(each.sku)}):
        return [f"Commitments that you hold have no price: {listed(unpriced)}.", *tariff.how_to_price(unpriced)]

    [(unpriced_ms, unused_ms, skus)] = workload.db.execute(
        f"""select coalesce(sum(greatest(used_slot_ms, baseline_slot_ms + autoscaled_slot_ms)), 0),
            coalesce(sum(greatest(baseline_slot_ms + autoscaled_slot_ms - used_slot_ms, 0)), 0),
            list(distinct missing_sku order by missing_sku)
        from {reservation_hours(workload)} where {workload.in_window} and cost is null"""
    ).fetchall()
    # Unpriced work is weighed by its slot time, and by its jobs where it has none.
    unpriced_share = _share(totals.unknown_cost_slot_ms + unpriced_ms, totals.slot_ms + unused_ms)
    blank_share = _share(totals.blank_job_count, totals.job_count)
    share = round(unpriced_share + blank_share + _share(totals.unmeasured_cost, totals.on_demand_cost), 9)
    if share <= MOST_UNKNOWN:
        return []

    reasons = {stream.unknown_cost_reason for stream in workload.streams}
    reasons |= {"no_slot_time"} if totals.unmeasured_job_count else set()
    skus = [*(skus or ()), *([ON_DEMAND] if "no_price" in reasons else [])]
    counts = [
        f"{counted(count, 'job')} with {lack}"
        for count, lack in (
            (totals.unknown_cost_job_count, "no known cost"),
            (totals.unmeasured_job_count, "no slot time"),
        )
        if count
    ]
    counts += [f"slots with no price, as {listed(skus)}"] if unpriced_ms else []
    return [
        f"{min(share, 1):.0%} of the work is unpriced or unmeasured, which is over a tenth: {listed(counts)}.",
        *(remedy for reason, remedy in _REMEDIES.items() if reason in reasons),
        *(["Load the reservations, or jobs that have the column edition."] if "unknown_edition" in skus else []),
        *tariff.how_to_price(skus),
    ]


def days_with_jobs(workload: Workload) -> set[date]:
    """A long job counts on each day that it ran."""
    rows = workload.db.execute(
        f"select distinct billing_date from {streams_table(workload.db)} where region = {literal(workload.region)}"
    )
    ended = {day for (day,) in rows.fetchall()}
    has_work = map(bool, map(np.any, workload.demand.has_work))
    return {day for day, is_busy in zip(workload.window.days, has_work, strict=True) if is_busy or day in ended}


def _share(part: int | Decimal, whole: int | Decimal) -> float:
    return float(part) / float(whole) if whole else 0.0
