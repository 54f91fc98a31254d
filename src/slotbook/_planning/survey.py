"""Gathers all that `recommend` and `plan` must know of a region before they search, so both obey the same rules."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

import duckdb

from slotbook._errors import SlotbookError
from slotbook._planning.backtest import Backtest, run_backtest
from slotbook._planning.caps import FullReservation, find_full, notes_on_full
from slotbook._planning.editions import ON_DEMAND, Quota, read_quotas
from slotbook._planning.estate import Commitment, Estate, pool_of, read_estate
from slotbook._planning.evidence import (
    MOST_UNKNOWN,
    notes_on_days,
    notes_on_jobs_left_out,
    thin_data_warning,
    unfinished_share,
    unmeasured_share,
    whole_window,
    why_no_verdict,
)
from slotbook._planning.hours import read_hours
from slotbook._planning.needs import Needs
from slotbook._planning.streams import Stream, job_window, read_streams, regions_with_jobs, totals_of
from slotbook._planning.workload import Group, Workload
from slotbook._wording import listed

# A job that runs once a quarter must still run, though the window has none.
_NEEDS_REACH_BACK = timedelta(days=92)


@dataclass(frozen=True)
class Survey:
    """`untouchable` says, by key, why a reservation must stay as it is. With any `obstacles` there is no verdict."""

    workload: Workload
    estate: Estate
    needs: Needs
    quotas: dict[str, Quota]
    backtest: Backtest
    full: list[FullReservation]
    untouchable: dict[str, str]
    obstacles: list[str]
    window_notes: list[str]

    def streams(self, group: Collection[int]) -> list[Stream]:
        return [self.workload.streams[number] for number in sorted(group)]

    @property
    def commitments(self) -> list[Commitment]:
        """What is left of those held when the untouchable reservations keep their part, as the ledger shares them."""
        estate, left = self.estate, []
        for commitment in estate.commitments:
            pool = {
                key: each.baseline or 0
                for key, each in estate.reservations.items()
                if pool_of(each) == commitment.pool and key not in estate.standbys
            }
            whole = max(sum(pool.values()), estate.committed_slots(commitment.pool))
            kept = sum(pool.get(key, 0) for key in self.untouchable)
            left.append(replace(commitment, slots=commitment.slots - commitment.slots * kept // whole))
        return left

    def is_untouchable(self, stream: Stream) -> bool:
        return self.estate.homes[stream.number] in self.untouchable

    def as_one_reservation(self) -> "Survey":
        """For a search that puts all work on slots together, which some reservations cannot be part of."""
        job_types: dict[str | None, set[str]] = defaultdict(set)
        for stream, home in zip(self.workload.streams, self.estate.homes, strict=True):
            if home or self.workload.demand.slot_ms([stream.number]):
                job_types[home].add(stream.job_type)
        reason = "continuous queries cannot share a reservation with other jobs"
        apart = {key: reason for key, types in job_types.items() if key and types == {"CONTINUOUS"}}
        apart = {} if len(apart) == len(job_types) else apart
        for key, reservation in self.estate.reservations.items():
            if reservation.secondary_location and key not in job_types:
                apart[key] = "it is kept ready for a failover"
        return replace(self, untouchable=apart | self.untouchable)

    def continuous_quota_uses(self, members: Iterable[tuple[str, Group, int]]) -> Iterator[tuple[str, str, int]]:
        """Of those reservations, each a name, streams and a maximum, and of the untouchable ones."""
        kept = (self.estate.reservations[key] for key in self.untouchable)
        for name, group, max_slots in [
            *members,
            *((each.id, self.estate.streams_in(each.key), each.max_slots) for each in kept),
        ]:
            if any(stream.job_type == "CONTINUOUS" for stream in self.streams(group)):
                slots = max_slots or self.workload.series(group).steps_for_no_delay(1)
                yield "continuous_slots", f"The maximum of {name}, for continuous queries,", slots

    def least_maximum(self, group: Group, max_delay_seconds: float) -> int:
        """Work that filled its reservation for longer than it may wait has shown no room for a lower maximum."""
        least = 0
        for full in self.full:
            if full.seconds > max_delay_seconds:
                ran_in = {each.number for each in self.workload.streams if each.reservation_key == full.reservation.key}
                if 2 * self.workload.demand.slot_ms(ran_in & group) > self.workload.demand.slot_ms(ran_in):
                    least = max(least, full.max_slots)
        return least

    def questions(self, moves: Iterable[tuple[int, str]]) -> Iterator[str]:
        """What to check before each stream, by number, goes to that edition or on demand."""
        sources: dict[str, set[str]] = defaultdict(set)
        for number, edition in moves:
            home = self.estate.homes[number]
            sources[edition].add(self.estate.reservations[home].edition if home else ON_DEMAND)
        if questions := list(filter(None, (self.needs.question(*move) for move in sorted(sources.items())))):
            yield from (*questions, *self.needs.blind_spots())

    def cautions(self) -> Iterator[str]:
        """What stands beside the verdict."""
        if thin := thin_data_warning(self.workload):
            yield thin
        if self.estate.reservations:
            yield from self.backtest.notes()
        else:
            yield "No backtest: no reservation is loaded whose bill the replay could be set beside."
        editions = (self.workload.editions.get(each.edition) for each in self.estate.reservations.values())
        if not self.estate.commitments and any(edition and edition.has_commitments for edition in editions):
            yield "No commitment is loaded. If you hold one, it is paid whatever you change: load CAPACITY_COMMITMENTS."
        yield from notes_on_full(self.full)
        for key, reason in self.untouchable.items():
            yield f"{self.estate.reservations[key].id} stays as it is, at today's cost: {reason}."
        unused = [
            each.id
            for key, each in self.estate.reservations.items()
            if each.baseline and key not in self.untouchable and not self.estate.streams_in(key)
        ]
        if unused:
            yield f"No loaded job ran in {listed(unused)}. Any saving there is false if its jobs were not exported."
        yield from notes_on_days(self.workload)
        yield from notes_on_jobs_left_out(totals_of(self.workload.streams))
        yield from self.window_notes


def survey_regions(
    db: duckdb.DuckDBPyConnection,
    region: str | None,
    first_day: date | None,
    last_day: date | None,
    step: Callable[[str], None],
) -> Iterator[Survey]:
    """Each region that has jobs on those days, one at a time, since a survey holds all its demand."""
    step("Reading the jobs")
    regions, window = regions_with_jobs(db, region), job_window(db, first_day, last_day, region)
    if not (busy := [name for name in regions if read_streams(db, name, window)]):
        raise SlotbookError(f"No jobs ran from {window}.")
    for name in busy:
        yield survey_region(db, name, first_day, last_day, step)


def survey_region(
    db: duckdb.DuckDBPyConnection,
    region: str,
    first_day: date | None,
    last_day: date | None,
    step: Callable[[str], None],
) -> Survey:
    step(f"Reading each second of work in {region}")
    window, window_notes = whole_window(db, region, first_day, last_day)
    workload = Workload.read(db, region, window)
    step(f"Reading the reservations of {region}")
    estate = read_estate(db, region, workload.streams)
    needs = Needs(db, region, workload.streams, min(window.first_day, window.last_day - _NEEDS_REACH_BACK))
    obstacles = why_no_verdict(workload, estate)
    step(f"Replaying today's settings in {region}")
    backtest = run_backtest(workload, estate)
    as_billed = {each.reservation.key: each.reservation for each in backtest.comparisons}
    estate = replace(estate, reservations=estate.reservations | as_billed)
    full, untouchable = find_full(workload, estate.reservations.values()), dict(_untouchable(workload, estate))
    return Survey(
        workload, estate, needs, read_quotas(db, region), backtest, full, untouchable, obstacles, window_notes
    )


def _untouchable(workload: Workload, estate: Estate) -> Iterator[tuple[str, str]]:
    autoscaled = read_hours(workload, list(estate.reservations)).autoscaled_slot_ms.sum(axis=1)
    on_sale = {edition.name for edition in workload.on_sale}
    for (key, reservation), autoscaled_slot_ms in zip(estate.reservations.items(), autoscaled, strict=True):
        streams = [each for each in workload.streams if key in (each.reservation_key, estate.homes[each.number])]
        totals = totals_of(streams)
        if key in estate.standbys:
            yield key, "it stands by for a failover"
        elif reservation.edition not in on_sale:
            yield key, "its edition is unknown or has no price"
        elif reservation.scaling_mode == "IDLE_SLOTS_ONLY":
            yield key, "it does not autoscale"
        elif autoscaled_slot_ms and not streams:
            yield key, "it autoscaled, and none of its jobs is loaded"
        elif unfinished_share(totals) + unmeasured_share(totals) > MOST_UNKNOWN:
            yield key, "over a tenth of its work cannot be replayed"
