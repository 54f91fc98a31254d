"""Reads from the warehouse the work to be planned for: its projects, and its demand in each second."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import pairwise
from zoneinfo import ZoneInfo

import duckdb
import numpy as np

from slotbook._errors import NotFoundError, SlotbookError
from slotbook._planning.autoscaler import Integers
from slotbook._planning.window import Window

_IN_RESERVATION = "($reservation is null or reservation_id = $reservation)"
_DEMAND_IN_WINDOW = f"""
    slotbook.slot_demand
    where region = $region and {_IN_RESERVATION} and period_start >= $start and period_start < $end
        and project_id in (select unnest($projects::varchar[]))
"""
# Days without work share this, so that a long and mostly empty window takes little memory.
_NO_DEMAND = np.zeros(25 * 3600, dtype=np.int64)
_NO_DEMAND.flags.writeable = False


@dataclass(frozen=True)
class ProjectWork:
    """One project's totals. The mart daily_workloads describes each."""

    project_id: str
    job_count: int
    slot_ms: int
    reserved_slot_ms: int
    on_demand_cost: Decimal
    unpriced_job_count: int
    unpriced_slot_ms: int
    unmeasured_job_count: int
    unmeasured_cost: Decimal
    enterprise_job_count: int
    spark_job_count: int = 0


class Workload:
    """The jobs of one region, or of one reservation in it, over a window."""

    def __init__(self, db: duckdb.DuckDBPyConnection, region: str, window: Window, reservation: str | None = None):
        self.db, self.region, self.window, self.reservation = db, region, window, reservation
        totals = ", ".join(f"sum({name})" for name in list(ProjectWork.__annotations__)[1:])
        rows = db.execute(
            f"""select project_id, {totals} from {_daily_workloads(db)}
            where region = $region and {_IN_RESERVATION} and billing_date between $first and $last
            group by all order by all""",
            {"region": region, "reservation": reservation, "first": window.first_day, "last": window.last_day},
        ).fetchall()
        self.projects = {row[0]: ProjectWork(*row) for row in rows}
        # A job that ends after the window is billed after it, but some of its seconds may be inside.
        for (project_id,) in db.execute(
            f"""select distinct project_id from {_daily_workloads(db)}
            where region = $region and {_IN_RESERVATION} and first_date <= $last and billing_date > $last order by 1""",
            {"region": region, "reservation": reservation, "last": window.last_day},
        ).fetchall():
            self.projects.setdefault(project_id, ProjectWork(project_id, 0, 0, 0, Decimal(0), 0, 0, 0, Decimal(0), 0))
        self._days = [_NO_DEMAND[: end - start] for start, end in pairwise(window.midnights)]
        self._included: set[str] = set()

    def demand(self, projects: Collection[str]) -> list[Integers]:
        """Slot-milliseconds in each second, one array a day. The next call changes these arrays in place."""
        wanted = set(projects)
        removed, added = self._included - wanted, wanted - self._included
        if self._size(removed) > self._size(wanted - added):
            self._days = [_NO_DEMAND[: len(day)] for day in self._days]
            removed, added = set(), wanted
        self._add(removed, -1)
        self._add(added, 1)
        self._included = wanted
        return self._days

    def projects_peaking_above(self, slots: int, projects: Collection[str]) -> list[str]:
        rows = self.db.execute(
            f"""select distinct project_id from {_DEMAND_IN_WINDOW}
            group by project_id, period_start having sum(slot_ms) > $slot_ms order by 1""",
            self._parameters(projects) | {"slot_ms": slots * 1000},
        )
        return [project_id for (project_id,) in rows.fetchall()]

    def _size(self, projects: set[str]) -> int:
        return sum(self.projects[project_id].job_count for project_id in projects)

    def _add(self, projects: set[str], sign: int) -> None:
        if not projects:
            return
        columns = self.db.execute(
            f"""select epoch_ms(period_start) // 1000 as second, sum(slot_ms)::bigint as slot_ms
            from {_DEMAND_IN_WINDOW} group by period_start order by period_start""",
            self._parameters(projects),
        ).fetchnumpy()
        seconds, slot_ms = np.asarray(columns["second"]), np.asarray(columns["slot_ms"])
        for number, (first, last) in enumerate(pairwise(np.searchsorted(seconds, self.window.midnights))):
            if first < last:
                day = self._days[number] = np.require(self._days[number], requirements="W")
                day[seconds[first:last] - self.window.midnights[number]] += sign * slot_ms[first:last]

    def _parameters(self, projects: Collection[str]) -> dict[str, object]:
        start, end = self.window.utc_bounds
        return {"region": self.region, "reservation": self.reservation, "start": start, "end": end} | {
            "projects": sorted(projects)
        }


def regions_with_jobs(db: duckdb.DuckDBPyConnection, wanted: str | None = None) -> list[str]:
    """Every region with jobs, or the one wanted, which must have some."""
    regions = [
        name for (name,) in db.execute(f"select distinct region from {_daily_workloads(db)} order by 1").fetchall()
    ]
    if not regions:
        raise NotFoundError("The store has no jobs that have run. Add some with `slotbook load`.")
    if wanted and wanted not in regions:
        raise NotFoundError(f"The store has no jobs in region {wanted}. It has jobs in {', '.join(regions)}.")
    return [wanted] if wanted else regions


def find_reservation(db: duckdb.DuckDBPyConnection, name: str, region: str | None) -> tuple[str, str]:
    """The region and id of the reservation with this id, or with this bare name if only one has it."""
    known: list[tuple[str, str]] = db.execute(
        f"""select distinct region, reservation_id from {_daily_workloads(db)}
        where reserved_slot_ms > 0 and reservation_id is not null and ($1 is null or region = $1) order by all""",
        [region],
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
        f"""select min(first_date), max(billing_date) from {_daily_workloads(db)}
        where ($region is null or region = $region) and {_IN_RESERVATION}""",
        {"region": region, "reservation": reservation},
    ).fetchall()
    if (first_day and not last_day and first_day > jobs_to) or (last_day and not first_day and last_day < jobs_from):
        raise NotFoundError(f"No jobs are in that window. They run from {jobs_from} to {jobs_to}.")
    [(zone,)] = db.execute("select billing_time_zone from slotbook.current_scope").fetchall()
    return Window(first_day or jobs_from, last_day or jobs_to, ZoneInfo(zone))


def _daily_workloads(db: duckdb.DuckDBPyConnection) -> str:
    """Reading the view takes a pass over all jobs, so a connection reads it once."""
    if not db.execute("from duckdb_tables() where temporary and table_name = 'daily_workloads'").fetchall():
        db.execute("create temp table daily_workloads as from slotbook.daily_workloads")
    return "temp.daily_workloads"
