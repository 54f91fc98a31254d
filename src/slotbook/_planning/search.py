"""Searches for the cheapest way to run a region's work: one reservation, with some projects left on demand.

Delay depends on the maximum alone, and one replay prices every edition and baseline, with fluid scaling and without.
So the work lies in the splits of projects and in the maxima. Where all of them can be replayed, they are.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

import numpy as np

from slotbook._planning.autoscaler import Replay
from slotbook._planning.editions import ON_DEMAND, Edition
from slotbook._planning.estate import Commitment
from slotbook._planning.freedom import Freedom
from slotbook._planning.needs import where_they_run
from slotbook._planning.survey import Survey
from slotbook._planning.workload import EFFORT, Group, Workload

# Projects are left on demand if a slot-hour of their work costs less there than these multiples of the slot price.
CUTS = (0.6, 1, 1.5, 2.5, 5)
_LEAST_MAXIMA = 6

Split = frozenset[str]


@dataclass(frozen=True)
class Slots:
    """A reservation and what it adds to the fees of commitments held. Those cover `held_slots` of its baseline."""

    edition: Edition
    baseline: int
    max_slots: int
    is_fluid: bool
    held_slots: int
    purchase: str | None
    cost: Decimal
    cost_without_fluid: Decimal
    longest_delay_seconds: float


@dataclass(frozen=True)
class Choice:
    """With no `slots`, every project is on demand."""

    slots: Slots | None
    on_demand_projects: Split
    on_demand_cost: Decimal

    @property
    def cost(self) -> Decimal:
        return self.on_demand_cost + (self.slots.cost if self.slots else 0)

    @property
    def rank(self) -> tuple[Decimal, bool, bool, float]:
        """Of two that cost the same, the one with less to buy or opt in to, and then less delay."""
        if not (slots := self.slots):
            return self.cost, False, False, -1
        return self.cost, bool(slots.purchase), slots.is_fluid, slots.longest_delay_seconds


@dataclass(frozen=True)
class Project:
    id: str
    streams: Group
    editions: frozenset[str]
    slot_ms: int
    has_work: bool
    is_reserved: bool


def projects_of(survey: Survey, max_delay_seconds: float) -> tuple[list[Project], Freedom]:
    """Work in a reservation that stays as it is still tells what its project needs, and is not replayed."""
    workload, groups = survey.workload, defaultdict(set)
    for stream in workload.streams:
        groups[stream.project_id].add(stream.number)
    freedom = Freedom(survey, workload, list(map(frozenset, groups.values())), max_delay_seconds)
    projects = []
    for (name, group), editions in zip(groups.items(), freedom.editions, strict=True):
        if streams := [stream for stream in survey.streams(group) if not survey.is_untouchable(stream)]:
            numbers = frozenset(stream.number for stream in streams)
            slot_ms, is_reserved = workload.demand.slot_ms(numbers), any(survey.estate.homes[n] for n in numbers)
            has_work = bool(slot_ms or workload.cost_by_bytes(numbers))
            editions |= set() if is_reserved else {ON_DEMAND}
            projects.append(Project(name, numbers, editions, slot_ms, has_work, is_reserved))
    # A project with no job in the window adds no demand, but must still be able to run.
    absent = survey.needs.of_absent_projects(survey.estate.reservations.keys() - survey.untouchable.keys())
    for name in sorted({need.project_id for need in absent}):
        editions = where_they_run((need for need in absent if need.project_id == name), workload.editions)
        projects.append(Project(name, frozenset(), editions, 0, has_work=True, is_reserved=True))
    return projects, freedom


class Search:
    """Keeps the best choice for each edition and commitment to buy."""

    def __init__(
        self,
        survey: Survey,
        projects: list[Project],
        held: Sequence[Commitment],
        max_delay_seconds: float,
        tries_fluid: bool,
    ) -> None:
        self._survey, self._held, self._max_delay, self._tries_fluid = survey, held, max_delay_seconds, tries_fluid
        # A project with no paid work, such as one that only loads, costs nothing either way.
        self._projects = {each.id: each for each in projects if each.has_work or ON_DEMAND not in each.editions}
        self._movable = sorted(
            (each for each in self._projects.values() if ON_DEMAND in each.editions), key=self._hourly_cost
        )
        self._best: dict[tuple[str, str | None], Choice] = {}

    def choices(self, sample: Workload) -> list[Choice]:
        """Cheapest first. The splits are chosen on the sample, and every figure is the whole window's."""
        workload = self._survey.workload
        self._search(sample)
        finalists = [choice.on_demand_projects for choice in self._leaders()]
        if sample is not workload:
            self._best.clear()
            finalists += [self._todays_split(), frozenset()]
        for number, split in enumerate(dict.fromkeys(finalists)):
            count = workload.affordable(EFFORT / 4 / len(finalists))
            self._try(workload, split, max(count, 1 if number else _LEAST_MAXIMA))
        if len(self._movable) == len(self._projects) and workload.tariff.has(ON_DEMAND):
            self._offer(workload, None, frozenset(self._projects))

        def pays_off(choice: Choice) -> bool:
            slots = choice.slots
            return not slots or not slots.purchase or choice.cost < self._best[slots.edition.name, None].cost

        return sorted(filter(pays_off, self._best.values()), key=lambda choice: choice.rank)

    def _search(self, workload: Workload) -> None:
        names = [each.id for each in self._movable]
        if (replays := workload.affordable(EFFORT) // 2 ** len(names)) >= 2:
            for size in range(len(names) + 1):
                for split in combinations(names, size):
                    self._try(workload, frozenset(split), replays - 1)
            return

        stop = workload.memory.effort + EFFORT
        for first_split in dict.fromkeys(self._first_splits(workload)):
            self._try(workload, first_split, 1)
        # Totals do not show that a project is bursty, or fills slots that others leave idle. Moving it does.
        before: list[Choice] = []
        while before != self._leaders()[:1]:
            before = self._leaders()[:1]
            for project in sorted(self._movable, key=lambda each: -each.slot_ms):
                if workload.memory.effort < stop and (leaders := self._leaders()):
                    self._try(workload, leaders[0].on_demand_projects ^ {project.id}, 1)

    def _first_splits(self, workload: Workload) -> Iterator[Split]:
        """Today's, and for each edition the projects that cannot run in it with those cheapest on demand."""
        yield self._todays_split()
        for edition in workload.on_sale:
            price = 3600 * workload.tariff.rates(edition.sku())[-1]
            unable = frozenset(each.id for each in self._movable if edition.name not in each.editions)
            for cut in (0, *CUTS):
                yield unable | {each.id for each in self._movable if self._hourly_cost(each) < cut * price}

    def _todays_split(self) -> Split:
        return frozenset(each.id for each in self._movable if not each.is_reserved)

    def _hourly_cost(self, project: Project) -> float:
        """What a slot-hour of the project's work costs on demand."""
        return float(self._survey.workload.cost_by_bytes(project.streams)) * 3_600_000 / max(project.slot_ms, 1)

    def _leaders(self) -> list[Choice]:
        return sorted(self._best.values(), key=lambda choice: choice.rank)

    def _try(self, workload: Workload, on_demand: Split, maximum_count: int) -> None:
        reserved = [each for name, each in self._projects.items() if name not in on_demand]
        if not reserved:
            return
        group = frozenset().union(*(each.streams for each in reserved))
        estate = self._survey.estate
        homes = [estate.reservations[key] for key in {estate.homes[number] for number in group} if key]
        # Only its baseline is kept ready for a failover reservation in its other region.
        standby_slots = sum(each.baseline or 0 for each in homes if each.secondary_location)
        for edition in workload.on_sale:
            if all(edition.name in each.editions for each in reserved):
                step, held = edition.rules.step_slots, self._held_slots(edition)
                baseline = max(held, -(-standby_slots // step) * step)
                at_least = max(baseline, self._survey.least_maximum(group, self._max_delay))
                maxima = workload.maxima(group, step, self._max_delay, at_least, maximum_count)
                for max_slots in filter(edition.allows, maxima):
                    replay = workload.replay(group, max_slots, edition.rules)
                    for slots in self._priced(workload, edition, replay, held, baseline):
                        self._offer(workload, slots, on_demand)

    def _held_slots(self, edition: Edition) -> int:
        """One reservation can use the commitments of one admin project."""
        pools = {each.pool for each in self._held if each.edition == edition.name and edition.has_baseline}
        slots = max((sum(each.slots for each in self._held if each.pool == pool) for pool in pools), default=0)
        return slots - slots % edition.rules.step_slots

    def _priced(self, workload: Workload, edition: Edition, replay: Replay, held: int, least: int) -> Iterator[Slots]:
        tariff, step = workload.tariff, edition.rules.step_slots

        def cost(baseline: int, purchase: str | None, is_fluid: bool) -> Decimal:
            autoscaled = tariff.cost(edition.sku(), replay.autoscaled(is_fluid)[:, baseline // step])
            return autoscaled + tariff.cost_of_holding(edition.sku(purchase), baseline - held, replay.overtime_seconds)

        for is_fluid in (False, True) if self._tries_fluid else (False,):
            # With no commitment a baseline slot costs what an autoscaled one does, so more of them never save.
            baselines: dict[str | None, int] = {None: least}
            if len(steps := np.arange(max(least, held + step) // step, replay.max_slots // step + 1)):
                autoscaled = tariff.rates(edition.sku()) @ replay.autoscaled(is_fluid)[:, steps]
                for term in edition.commitments:
                    if tariff.has(edition.sku(term)):
                        rate = tariff.rates(edition.sku(term)) @ tariff.seconds(replay.overtime_seconds)
                        baselines[term] = step * int(steps[(autoscaled + rate * step * steps).round(9).argmin()])
            for purchase, baseline in baselines.items():
                costs = cost(baseline, purchase, is_fluid), cost(baseline, purchase, False)
                delay = replay.delay.longest_seconds
                yield Slots(edition, baseline, replay.max_slots, is_fluid, held, purchase, *costs, delay)

    def _offer(self, workload: Workload, slots: Slots | None, on_demand: Split) -> None:
        by_bytes = sum((workload.cost_by_bytes(self._projects[name].streams) for name in on_demand), Decimal(0))
        choice = Choice(slots, on_demand, by_bytes)
        key = (slots.edition.name, slots.purchase) if slots else (ON_DEMAND, None)
        if key not in self._best or choice.rank < self._best[key].rank:
            self._best[key] = choice
