"""Reads what exists in a region today: reservations, assignments and commitments, and where each stream now runs."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

import duckdb

from slotbook._costs.period import named_rows
from slotbook._planning.changes import Assignment, Reservation
from slotbook._planning.streams import Stream, read_once, streams_table
from slotbook._store.database import literal

# An admin project and an edition: the scope of commitments, and of idle slots.
PoolKey = tuple[str, str]
# No project's id has capitals.
UNKNOWN_ADMIN = "ADMIN_PROJECT"
# Jobs that ran elsewhere as lately as this, among the project's others, are taken to name their own reservation.
_LATELY = timedelta(days=7)


@dataclass(frozen=True)
class Commitment:
    """The slots in the mart held_commitments that are alike but for their id."""

    admin_project_id: str
    edition: str
    plan: str | None
    sku: str
    renewal_plan: str | None
    term_end: date | None
    paid_until: date | None
    slots: int

    @property
    def pool(self) -> PoolKey:
        return self.admin_project_id, self.edition


@dataclass(frozen=True)
class Estate:
    """`homes` has, by stream number, the key of the reservation where its jobs would run today, or None on demand.

    No assignment can move the streams in `self_routed`.
    """

    reservations: dict[str, Reservation]
    standbys: frozenset[str]
    change_times: dict[str, datetime]
    assignments: list[Assignment]
    commitments: list[Commitment]
    homes: list[str | None]
    self_routed: frozenset[int]

    def assignments_to(self, key: str) -> list[Assignment]:
        return [each for each in self.assignments if (each.reservation_id or "").lower() == key]

    def streams_in(self, key: str | None) -> frozenset[int]:
        return self._streams.get(key, frozenset())

    @cached_property
    def _streams(self) -> dict[str | None, frozenset[int]]:
        return {key: frozenset(n for n, home in enumerate(self.homes) if home == key) for key in set(self.homes)}

    def committed_slots(self, pool: PoolKey) -> int:
        return sum(each.slots for each in self.commitments if each.pool == pool)


def pool_of(reservation: Reservation) -> PoolKey:
    return reservation.admin_project_id, reservation.edition


def read_estate(db: duckdb.DuckDBPyConnection, region: str, streams: list[Stream]) -> Estate:
    here = f"where region = {literal(region)}"
    rows = named_rows(db, f"from {read_once(db, 'held_reservations')} {here} order by lower(reservation_id)")
    reservations = {
        row.reservation_id.lower(): Reservation(
            region=region,
            admin_project_id=row.admin_project_id,
            name=row.reservation_name,
            id=row.reservation_id,
            edition=row.edition,
            baseline=row.baseline,
            max_slots=row.max_slots,
            may_borrow=row.may_borrow,
            scaling_mode=row.scaling_mode,
            target_job_concurrency=row.target_job_concurrency,
            secondary_location=row.secondary_location,
            reservation_group=row.reservation_group,
            labels=tuple((label["key"], label["value"]) for label in row.labels or ()),
        )
        for row in rows
    }
    assignments = db.execute(
        f"""select admin_project_id, reservation_name, assignment_id, reservation_id, assignee_type, assignee_id,
            job_type, principal
        from {read_once(db, "held_assignments")} {here} order by all"""
    ).fetchall()
    return Estate(
        reservations,
        frozenset(row.reservation_id.lower() for row in rows if row.is_standby),
        {row.reservation_id.lower(): row.settings_time for row in rows if row.settings_time},
        [Assignment(*row) for row in assignments],
        read_commitments(db, region),
        *_homes(db, here, streams, {None, *reservations}),
    )


def read_commitments(db: duckdb.DuckDBPyConnection, region: str) -> list[Commitment]:
    rows = db.execute(
        f"""select admin_project_id, edition, commitment_plan, sku, renewal_plan, term_end_date, paid_until,
            sum(slot_count)
        from {read_once(db, "held_commitments")} where region = {literal(region)}
        group by all order by paid_until, 1, 2, 3, 4, 5, 6"""
    )
    return [Commitment(*row) for row in rows.fetchall()]


def usual_admin(db: duckdb.DuckDBPyConnection, region: str) -> str:
    """The one with the most slots in the region, else anywhere."""
    rows = db.execute(
        f"""select admin_project_id from (
            select region, admin_project_id, max_slots as slots from {read_once(db, "held_reservations")}
            union all select region, admin_project_id, slot_count from {read_once(db, "held_commitments")}
        ) where admin_project_id != ''
        group by all order by max(region = {literal(region)}) desc, sum(slots) desc nulls last, count(*) desc, 1
        limit 1"""
    ).fetchall()
    return rows[0][0] if rows else UNKNOWN_ADMIN


def read_ancestors(db: duckdb.DuckDBPyConnection) -> dict[str, list[str]]:
    rows = db.execute("select project_id, folder_numbers, organization_id from slotbook.project_ancestry").fetchall()
    return {
        project: [*(f"folders/{number}" for number in folders or ()), *([f"organizations/{top}"] if top else [])]
        for project, folders, top in rows
    }


def _homes(
    db: duckdb.DuckDBPyConnection, here: str, streams: list[Stream], places: set[str | None]
) -> tuple[list[str | None], frozenset[int]]:
    """Work runs where its project is assigned, or with no known assignment where its latest job ran."""
    rows = db.execute(
        f"select project_id, job_type, lower(reservation_id) from {read_once(db, 'project_assignments')} {here}"
    )
    assigned = {(project, job_type): key for project, job_type, key in rows.fetchall() if key in places}
    spans: dict[tuple[str, str], dict[str | None, tuple[datetime, datetime]]] = defaultdict(dict)
    for project, job_type, key, first, last in db.execute(
        f"""select project_id, assignment_type, lower(reservation_id), min(first_job_time), max(last_job_time)
        from {streams_table(db)} {here} and first_job_time is not null
            -- A cached result or a failed job names no reservation, wherever its project is assigned.
            and (reservation_id is not null or paid_cost > 0 or unknown_cost_job_count > 0)
        group by all order by all"""
    ).fetchall():
        spans[project, job_type][key] = first, last

    homes: list[str | None] = []
    self_routed = set()
    for stream in streams:
        work, ran_in = (stream.project_id, stream.job_type), stream.reservation_key
        seen = spans[work]
        latest = max(seen, key=lambda key: seen[key][1], default=ran_in)
        home = assigned.get(work, latest if latest in places else None)
        beside = {
            key
            for key in seen.keys() & places - {home}
            if home in seen and seen[key][1] > max(seen[home][0], seen[latest][1] - _LATELY)
        }
        # With no assignment loaded, nothing tells which of two such places is the assigned one.
        if ran_in in beside or (beside and work not in assigned):
            self_routed.add(stream.number)
        is_free = ran_in is None and not stream.totals.slot_ms
        homes.append(ran_in if ran_in in beside or (is_free and stream.job_type != "QUERY") else home)
    return homes, frozenset(self_routed)
