"""What the slots that a finding frees are worth: today's reservations are replayed with that work and without it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from slotbook._costs.period import only_jobs_between
from slotbook._planning.compiled import Integers
from slotbook._planning.demand import Demand
from slotbook._planning.estate import read_estate
from slotbook._planning.pools import Pool, autoscaled_cost
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import to_money
from slotbook._planning.today import pools_of
from slotbook._planning.window import Window
from slotbook._planning.workload import EFFORT, Workload
from slotbook._store.database import literal


@dataclass
class Worth:
    """`slot_ms` is what could be replayed. `is_shared` says that the cash is a share of several findings' replay."""

    cash: Decimal = Decimal(0)
    slot_ms: int = 0
    is_shared: bool = False


def worth_of_freed_slots(survey: Survey, window: Window, jobs: str, sure: Collection[int]) -> dict[int, Worth]:
    """By finding. `jobs` is a table of number, region, project_id, job_id and share. `sure` are those not ceilings."""
    worths: dict[int, Worth] = defaultdict(Worth)
    for part in _covering(survey, window):
        for number, worth in _Replays(part, jobs).worths(sure).items():
            total = worths[number]
            total.cash += worth.cash
            total.slot_ms += worth.slot_ms
            total.is_shared |= worth.is_shared
    return worths


def _covering(survey: Survey, window: Window) -> Iterator[Survey]:
    """A survey leaves out a first or last day that is partly loaded, and jobs on it save all the same."""
    yield survey
    workload, whole = survey.workload, survey.workload.window
    before = [day for day in window.days if day < whole.first_day]
    after = [day for day in window.days if day > whole.last_day]
    for days in filter(None, (before, after)):
        edge = Workload.read(workload.db, workload.region, replace(window, first_day=days[0], last_day=days[-1]))
        estate = read_estate(workload.db, workload.region, edge.streams)
        yield replace(survey, workload=edge, estate=replace(estate, reservations=survey.estate.reservations))


class _Replays:
    def __init__(self, survey: Survey, jobs: str) -> None:
        self._survey, self._workload, self._jobs = survey, survey.workload, jobs
        self._pools = [pool for _, pool in pools_of(survey)]
        self._costs_before: dict[tuple[Pool, tuple[int, ...]], Decimal] = {}
        self._effort = 0

    def worths(self, sure: Collection[int]) -> dict[int, Worth]:
        """Each finding alone, the largest first, while the effort lasts. The rest share one replay by slot time."""
        numbers, _, _, slot_ms = self._rows
        freed = {int(number): int(total) for number, total in enumerate(np.bincount(numbers, slot_ms)) if total}
        worths = {number: Worth(slot_ms=total) for number, total in freed.items()}
        left = sorted(freed, key=lambda number: (freed[number], -number))
        while left and self._effort < EFFORT:
            number = left.pop()
            worths[number].cash = self._saving([number])
        for group in ([each for each in left if each in sure], [each for each in left if each not in sure]):
            cash, whole = self._saving(group), sum(freed[number] for number in group)
            for number in group:
                worths[number].cash, worths[number].is_shared = to_money(cash * freed[number] / whole), True

        # Two findings can each do away with the same step of the autoscaler, which is saved only once.
        saving = [number for number in freed if number in sure and worths[number].cash]
        apart = sum((worths[number].cash for number in saving), Decimal(0))
        if len(saving) > 1 and (together := self._saving([each for each in freed if each in sure])) < apart:
            for number in saving:
                worths[number].cash = to_money(worths[number].cash * together / apart)
        return worths

    def _saving(self, findings: list[int]) -> Decimal:
        """Only the days and pools of their work are replayed."""
        if not findings:
            return Decimal(0)
        numbers, *columns = self._rows
        if len(findings) == 1:
            streams, seconds, slot_ms = (
                each[slice(*np.searchsorted(numbers, [findings[0], findings[0] + 1]))] for each in columns
            )
        else:
            is_theirs = np.isin(numbers, findings)
            streams, seconds, slot_ms = (each[is_theirs] for each in columns)
        whole = self._workload
        removed = Demand.of([(streams, seconds, -slot_ms)], len(whole.streams), whole.window.day_minutes)
        days = np.flatnonzero(removed.has_work.any(axis=1)).tolist()
        before = replace(whole, tariff=whole.tariff.on_days(days), demand=whole.demand.on_days(days))
        after = replace(before, demand=replace(before.demand, blocks=[*whole.demand.blocks, *removed.blocks]))
        touched, saving = set(np.unique(streams).tolist()), Decimal(0)
        for pool in self._pools:
            if any(touched & member.streams for member in pool.members):
                if (key := (pool, tuple(days))) not in self._costs_before:
                    self._costs_before[key] = autoscaled_cost(before, pool)
                saving += self._costs_before[key] - autoscaled_cost(after, pool)
        self._effort += before.memory.effort + after.memory.effort
        return max(saving, Decimal(0))

    @cached_property
    def _rows(self) -> tuple[Integers, Integers, Integers, Integers]:
        """Columns of finding, stream, second and slot-milliseconds, in the order of the findings."""
        workload, known = self._workload, self._survey.estate.reservations
        replayed = [
            workload.streams[number]
            for pool in self._pools
            for reservation, streams in pool.members
            if known[reservation.key].max_slots is not None
            for number in streams
        ]
        start, end = workload.window.utc_bounds
        keys, places = [each.key for each in replayed], [each.number for each in replayed]
        with only_jobs_between(workload.db, start, end):
            columns = workload.db.sql(
                f"""select jobs.number::bigint as number, streams.number as stream,
                    epoch_ms(period_start) // 1000 - {workload.window.midnights[0]} as second,
                    floor(slot_ms * share)::bigint as slot_ms
                from slotbook.slot_demand
                join {self._jobs} as jobs using (region, project_id, job_id)
                join (select unnest({keys}::bigint[]) as stream_key, unnest({places}::bigint[]) as number) as streams
                    using (stream_key)
                where region = {literal(workload.region)} and period_start >= '{start}' and period_start < '{end}'
                order by jobs.number"""
            ).fetchnumpy()
        numbers, streams, seconds, slot_ms = (np.asarray(column, dtype=np.int64) for column in columns.values())
        return numbers, streams, seconds, slot_ms
