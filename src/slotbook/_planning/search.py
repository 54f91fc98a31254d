"""Searches for the cheapest way to run a workload: one reservation, with some projects left on demand.

Three facts keep the search short. Delay depends on the maximum alone and falls as it rises, so the least maximum is
found by bisection. One replay prices every edition and baseline. Cost is convex in the baseline.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from slotbook._planning.autoscaler import Delay, Integers, Rules, keeps_up, replay
from slotbook._planning.tariff import ON_DEMAND, Edition, Meter, Reservation, Tariff, read_editions
from slotbook._planning.workload import ProjectWork, Workload

# A project is not moved to a pricing model under which more than this share of its work has no known cost.
_MOST_UNKNOWN = Decimal("0.01")
# Projects are left on demand if a slot-hour of their work costs less there than these multiples of the slot price.
_CUTS = (Decimal("0.6"), Decimal(1), Decimal("1.5"), Decimal("2.5"), Decimal(5))
_MOST_SINGLE_MOVES = 6


@dataclass(frozen=True)
class Choice:
    """With no reservation, every project is on demand. `held_slots` is the part of its commitment already bought."""

    reservation: Reservation | None
    on_demand_projects: frozenset[str]
    slot_cost: Decimal
    on_demand_cost: Decimal
    fluid_slot_cost: Decimal
    delay: Delay
    held_slots: int = 0

    @property
    def cost(self) -> Decimal:
        return self.slot_cost + self.on_demand_cost

    @property
    def rank(self) -> tuple[Decimal, bool, float]:
        return self.cost, bool(self.reservation and self.reservation.commitment), self.delay.longest_seconds


class Search:
    """Keeps the best choice for each edition and commitment."""

    def __init__(self, workload: Workload, max_delay_seconds: float) -> None:
        self.workload, self.max_delay_seconds = workload, max_delay_seconds
        self.tariff = Tariff(workload.db, workload.region, workload.window)
        editions = read_editions(workload.db)
        self.on_demand_slots = editions.pop(ON_DEMAND).max_slots
        self.editions = list(editions.values())
        self._on_sale = [edition for edition in self.editions if self.tariff.has(edition.sku())]
        self._best: dict[tuple[str, str | None], Choice] = {}
        self._tried: set[frozenset[str]] = set()

        projects = workload.projects
        self.unmeasured = frozenset(name for name, work in projects.items() if _lacks_slot_time(work))
        self.unpriced = frozenset(name for name, work in projects.items() if _lacks_bytes(work))
        self.too_large = self._too_large_for_on_demand()
        movable = [projects[name] for name in projects.keys() - self.unmeasured - self.unpriced - self.too_large]
        # A project with no paid work, such as one that only loads, costs nothing either way.
        self._movable = sorted((work for work in movable if work.slot_ms or work.on_demand_cost), key=_by_hourly_cost)

    def choices(self) -> list[Choice]:
        """Cheapest first. There are none if some project can be priced neither by bytes nor by slots."""
        if self.unmeasured & (self.unpriced | self.too_large):
            return []
        if not (self.unpriced or self.too_large) and self.tariff.has(ON_DEMAND):
            self._offer(None, self.unmeasured | {work.project_id for work in self._movable})
        if self._on_sale:
            for split in self._first_splits():
                self._try(split)
            if self.workload.window.day_count <= 62:
                self._move_single_projects()
            if leader := self._leader():
                self._try(leader.on_demand_projects, with_higher_maxima=True)

        def pays_off(choice: Choice) -> bool:
            plan = choice.reservation
            return not plan or not plan.commitment or choice.cost < self._best[plan.edition.name, None].cost

        return sorted(filter(pays_off, self._best.values()), key=lambda choice: choice.rank)

    def _too_large_for_on_demand(self) -> frozenset[str]:
        """Projects in a reservation today that the slots of an on-demand project would delay beyond the limit."""
        workload, slots = self.workload, self.on_demand_slots
        reserved = [name for name, work in workload.projects.items() if work.reserved_slot_ms]
        if not slots or keeps_up(workload.demand(reserved), slots, self.max_delay_seconds):
            return frozenset()
        suspects = workload.projects_peaking_above(slots, reserved)
        return frozenset(
            name for name in suspects if not keeps_up(workload.demand([name]), slots, self.max_delay_seconds)
        )

    def _first_splits(self) -> Iterator[frozenset[str]]:
        """Sets of projects to leave on demand: those cheapest there by the slot-hour, and today's."""
        names = [work.project_id for work in self._movable]
        price = min(self.tariff.days[-1][edition.sku()] for edition in self._on_sale)
        counts = {sum(_hourly_cost(work) < cut * price for work in self._movable) for cut in _CUTS}
        every_count = range(len(names) + 1)
        for count in sorted({0, len(names), *counts} if len(names) > len(_CUTS) + 1 else every_count, reverse=True):
            yield self.unmeasured | set(names[:count])
        yield self.unmeasured | {work.project_id for work in self._movable if not work.reserved_slot_ms}

    def _move_single_projects(self) -> None:
        """Totals do not show that a project is bursty, or fills slots that others leave idle. Moving it does."""
        largest = sorted(self._movable, key=lambda work: (-work.slot_ms, work.project_id))[:_MOST_SINGLE_MOVES]
        for work in largest:
            if leader := self._leader():
                self._try(leader.on_demand_projects ^ {work.project_id})

    def _leader(self) -> Choice | None:
        with_slots = (choice for choice in self._best.values() if choice.reservation)
        return min(with_slots, key=lambda choice: choice.rank, default=None)

    def _try(self, on_demand: frozenset[str], *, with_higher_maxima: bool = False) -> None:
        if on_demand in self._tried and not with_higher_maxima:
            return
        self._tried.add(on_demand)
        reserved = [work for name, work in self.workload.projects.items() if name not in on_demand]
        if not any(work.slot_ms for work in reserved):
            return
        demand = self.workload.demand([work.project_id for work in reserved])

        @cache
        def maxima(step: int) -> list[int]:
            return _maxima(demand, step, self.max_delay_seconds)[: None if with_higher_maxima else 1]

        @cache
        def meters(max_slots: int, rules: Rules) -> tuple[Meter, Meter, Delay]:
            result = replay(demand, max_slots, rules)
            return self.tariff.meter(result), self.tariff.meter(result, fluid=True), result.delay

        for edition in self._on_sale:
            if not edition.has_enterprise_features and any(work.enterprise_job_count for work in reserved):
                continue
            for max_slots in maxima(edition.rules.step_slots):
                if max_slots <= (edition.max_slots or max_slots):
                    meter, fluid_meter, delay = meters(max_slots, edition.rules)
                    for plan in self._reservations(edition, max_slots, meter):
                        self._offer(plan, on_demand, _cost(meter, plan), _cost(fluid_meter, plan), delay)

    def _reservations(self, edition: Edition, max_slots: int, meter: Meter) -> Iterator[Reservation]:
        # With no commitment a baseline slot costs what an autoscaled one does, so a baseline never saves.
        yield Reservation(edition, 0, max_slots)
        for commitment in edition.commitments:
            if self.tariff.has(edition.sku(commitment)):
                yield _best_baseline(edition, max_slots, commitment, meter)

    def _offer(
        self,
        plan: Reservation | None,
        on_demand: frozenset[str],
        slot_cost: Decimal = Decimal(0),
        fluid_slot_cost: Decimal = Decimal(0),
        delay: Delay | None = None,
    ) -> None:
        by_bytes = sum((self.workload.projects[name].on_demand_cost for name in on_demand), Decimal(0))
        choice = Choice(plan, on_demand, slot_cost, by_bytes, fluid_slot_cost, delay or Delay(0.0, 0.0, 0))
        key = (plan.edition.name, plan.commitment) if plan else (ON_DEMAND, None)
        if key not in self._best or choice.rank < self._best[key].rank:
            self._best[key] = choice


def _maxima(demand: list[Integers], step: int, max_delay_seconds: float) -> list[int]:
    """The least maximum within the delay limit, then a few higher ones. They may cut the delay at no cost."""
    peak = max(-(-max(int(day.max()) for day in demand) // (1000 * step)), 1)
    least = 1 + bisect_left(range(1, peak), True, key=lambda steps: keeps_up(demand, steps * step, max_delay_seconds))
    ladder = (least, least + 1, least + 2, least * 3 // 2, least * 2, peak)
    return [step * steps for steps in sorted({min(steps, peak) for steps in ladder})]


def _best_baseline(edition: Edition, max_slots: int, commitment: str, meter: Meter) -> Reservation:
    step = edition.rules.step_slots

    def plan(steps: int) -> Reservation:
        return Reservation(edition, steps * step, max_slots, commitment)

    def is_enough(steps: int) -> bool:
        return _cost(meter, plan(steps + 1)) >= _cost(meter, plan(steps))

    return plan(1 + bisect_left(range(1, max_slots // step), True, key=is_enough))


def _cost(meter: Meter, plan: Reservation) -> Decimal:
    cost = meter.bill(plan).cost
    assert cost is not None, "only priced editions and commitments are searched"
    return cost


def _lacks_slot_time(work: ProjectWork) -> bool:
    if work.unmeasured_job_count and not work.slot_ms:
        return True
    return work.unmeasured_cost > _MOST_UNKNOWN * work.on_demand_cost


def _lacks_bytes(work: ProjectWork) -> bool:
    if work.unpriced_job_count and not work.on_demand_cost:
        return True
    return work.unpriced_slot_ms > _MOST_UNKNOWN * work.slot_ms


def _hourly_cost(work: ProjectWork) -> Decimal:
    """What a slot-hour of the project's work costs on demand."""
    return work.on_demand_cost * 3_600_000 / max(work.slot_ms, 1)


def _by_hourly_cost(work: ProjectWork) -> tuple[Decimal, str]:
    return _hourly_cost(work), work.project_id
