"""Sizes the reservations of one pool, given the work of each: baselines, maxima, fluid scaling and slots to buy.

Each maximum keeps its delay limit with no idle slots, as Google advises, since a lender takes them back at once.
Lending decides the cost, and so how many slots are worth holding.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from slotbook._arguments import MOST_SLOTS
from slotbook._planning.autoscaler import Replay
from slotbook._planning.changes import Purchase, Reservation
from slotbook._planning.compiled import Floats, Integers
from slotbook._planning.editions import Edition
from slotbook._planning.estate import Commitment
from slotbook._planning.pools import Member, Pool, PoolBill, bill_pool, fee_of
from slotbook._planning.tariff import CENT
from slotbook._planning.workload import Group, Workload


@dataclass(frozen=True)
class Wish:
    """`reservation` has all but its sizes, and `today` is the same one as it stands, if it does.

    With its work and limit unchanged, it may keep a maximum that is enough only with what it borrows.
    """

    reservation: Reservation
    today: Reservation | None
    streams: Group
    max_delay_seconds: float
    least_baseline: int
    least_max_slots: int
    takes_spare_slots: bool
    may_rely_on_idle_slots: bool


class _Size(NamedTuple):
    baseline: int
    max_slots: int
    is_fluid: bool


_Sizes = tuple[_Size, ...]


class Sizer:
    """`term` is the commitment that may be bought."""

    def __init__(
        self, workload: Workload, edition: Edition, wishes: Sequence[Wish], held: Sequence[Commitment], term: str | None
    ) -> None:
        self._workload, self._edition, self._wishes, self._held, self._term = workload, edition, wishes, held, term
        self._step = edition.rules.step_slots
        self._held_steps = sum(each.slots for each in held) // self._step if edition.has_baseline else 0
        tariff = workload.tariff
        # A hair more, so that a baseline which saves nothing is not chosen.
        self._step_price = float(tariff.rates(edition.sku(term)) @ tariff.seconds()) * self._step * (1 + 1e-9)
        self._bills: dict[_Sizes, PoolBill] = {}

    def quickly(self, effort: float) -> tuple[float, int]:
        """Its cost, and how many break their delay limit. If a replay together takes more effort, it is estimated."""
        maxima = [self._maxima(wish, 1) for wish in self._wishes]
        candidates = self._estimates(maxima)
        if self._effort_together <= effort:
            bill = min(map(self._bill, candidates), key=lambda bill: bill.cost)
            return float(bill.cost), self._late_count(bill)
        replays = (self._replay(wish.streams, tops[0]) for wish, tops in zip(self._wishes, maxima, strict=True))
        late = (
            each.delay.longest_seconds > wish.max_delay_seconds
            for each, wish in zip(replays, self._wishes, strict=True)
        )
        return min(candidates.values()) + float(fee_of(self._workload, self._held)), sum(late)

    def thoroughly(self, effort: float) -> PoolBill:
        """Tries more maxima and more baselines, then undoes each change that does not save a cent."""
        memory, count = self._workload.memory, self._workload.affordable(effort / len(self._wishes))
        maxima = [self._maxima(wish, max(count, 1)) for wish in self._wishes]
        candidates = self._estimates(maxima)
        if self._effort_together > effort / 2:
            return self._bill(min(candidates, key=candidates.__getitem__))
        best = min(candidates, key=lambda sizes: self._bill(sizes).cost)
        if self._effort_together:
            best = self._with_lending(best, maxima, memory.effort + effort)
        return self._bill(self._with_fewest_changes(best, memory.effort + effort))

    def _late_count(self, bill: PoolBill) -> int:
        """How many of the reservations break their delay limit."""
        delays = (charge.longest_delay_seconds for charge in bill.charges.values())
        return sum(delay > wish.max_delay_seconds for delay, wish in zip(delays, self._wishes, strict=True))

    @property
    def _can_lend(self) -> bool:
        has_borrower = any(wish.reservation.may_borrow and wish.streams for wish in self._wishes)
        return has_borrower and self._edition.has_baseline and len(self._wishes) > 1

    @property
    def _effort_together(self) -> int:
        """Where nothing can be lent, the replays of each alone serve."""
        if not self._can_lend or not (self._term or self._held or any(each.least_baseline for each in self._wishes)):
            return 0
        return self._workload.effort_together([wish.streams for wish in self._wishes])

    def _replay(self, streams: Group, max_slots: int) -> Replay:
        return self._workload.replay(streams, max_slots, self._edition.rules)

    def _maxima(self, wish: Wish, count: int) -> list[int]:
        """Where the edition's largest is too small, that one, which will break the delay limit."""
        at_least = max(wish.least_max_slots, wish.least_baseline)
        maxima = self._workload.maxima(wish.streams, self._step, wish.max_delay_seconds, at_least, count)
        return list(filter(self._edition.allows, maxima)) or [self._edition.most_slots]

    def _autoscaling_costs(self, streams: Group, max_slots: int, is_fluid: bool) -> Floats:
        """By baseline in steps, with nothing borrowed."""
        return self._workload.tariff.rates(self._edition.sku()) @ self._replay(streams, max_slots).autoscaled(is_fluid)

    def _options(self, wish: Wish, maxima: list[int]) -> tuple[Floats, Integers]:
        """For each baseline that could pay, in steps: the least that autoscaling costs, and the maximum for that."""
        curves = [self._autoscaling_costs(wish.streams, slots, wish.reservation.is_fluid) for slots in maxima]
        least = -(-wish.least_baseline // self._step)
        useful = self._useful_steps(curves[0][0])
        width = 1 + max(min(len(curves[0]) - 1, useful), least) if self._edition.has_baseline else 1
        # From the highest maximum down, so that of two which cost the same the one with less delay wins.
        costs = np.array([curve[:width] for curve in reversed(curves)]).round(9)
        costs[:, :least] = np.inf
        return costs.min(axis=0), np.array(maxima[::-1])[costs.argmin(axis=0)]

    def _estimates(self, maxima: list[list[int]]) -> dict[_Sizes, float]:
        """The cheapest sizes if none lent, and those for the baseline that the borrowers together would want.

        Each has a rough cost, less the fees of commitments held.
        """
        options = [self._options(wish, each) for wish, each in zip(self._wishes, maxima, strict=True)]
        totals, picks = _cheapest_by_total([costs for costs, _ in options])

        def share_out(total: int) -> _Sizes:
            left = min(max(total, int(np.isfinite(totals).argmax())), len(totals) - 1)
            spare, sizes = max(total - left, 0), []
            for wish, (_, tops), pick in reversed(list(zip(self._wishes, options, picks, strict=True))):
                steps = int(pick[left])
                left -= steps
                baseline = (steps + spare * wish.takes_spare_slots) * self._step
                spare *= not wish.takes_spare_slots
                sizes.append(_Size(baseline, max(int(tops[steps]), baseline), wish.reservation.is_fluid))
            return tuple(reversed(sizes))

        total, cost = self._best_total(totals)
        estimates = {share_out(total): cost}
        borrowers = [number for number, wish in enumerate(self._wishes) if wish.reservation.may_borrow]
        if self._effort_together and len(borrowers) > 1:
            streams = frozenset().union(*(self._wishes[number].streams for number in borrowers))
            is_fluid = all(self._wishes[number].reservation.is_fluid for number in borrowers)
            together = self._autoscaling_costs(streams, sum(maxima[number][0] for number in borrowers), is_fluid)
            # Each still rounds up and holds for itself, so they autoscale more than one reservation would.
            alone = sum(self._autoscaling_costs(self._wishes[n].streams, maxima[n][0], is_fluid)[0] for n in borrowers)
            together = together[: self._useful_steps(alone) + 1] * (alone / together[0] if together[0] else 1)
            others = [costs for number, (costs, _) in enumerate(options) if number not in borrowers]
            total, pooled_cost = self._best_total(_cheapest_by_total([together, *others])[0])
            estimates[share_out(total)] = min(cost, pooled_cost)
        return estimates

    def _useful_steps(self, cost_with_no_baseline: float) -> int:
        """More would cost more than all the autoscaling that they could save."""
        return self._held_steps + int(min(cost_with_no_baseline / max(self._step_price, 1e-9), MOST_SLOTS))

    def _best_total(self, costs: Floats) -> tuple[int, float]:
        costs = costs + self._step_price * np.maximum(np.arange(len(costs)) - self._held_steps, 0)
        return max(int(costs.argmin()), self._held_steps), float(costs.min())

    def _with_lending(self, best: _Sizes, maxima: list[list[int]], stop: float) -> _Sizes:
        """Every combination if there are few, and else steps from the estimate for as long as one helps."""
        memory, pool = self._workload.memory, self._bill(best).pool
        ranges = [
            (range(-(-wish.least_baseline // self._step) * self._step, tops[-1] + 1, self._step), tops)
            for wish, tops in zip(self._wishes, maxima, strict=True)
        ]
        if math.prod(len(baselines) * len(tops) for baselines, tops in ranges) * self._effort_together <= (
            stop - memory.effort
        ):
            choices = [
                [_Size(low, top, size.is_fluid) for low in baselines for top in tops if top >= low]
                for size, (baselines, tops) in zip(best, ranges, strict=True)
            ]
            return min([best, *product(*choices)], key=lambda sizes: self._bill(sizes).cost)

        before = None
        while pool.baseline and best != before:
            before = best
            for sizes in self._neighbours(before):
                if memory.effort < stop and self._bill(sizes).cost < self._bill(best).cost:
                    best = sizes
        return best

    def _neighbours(self, sizes: _Sizes) -> Iterator[_Sizes]:
        numbers = range(len(sizes))
        steps = [{number: sign} for number in numbers for sign in (-1, 1)]
        for change in [*steps, *({giver: -1, taker: 1} for giver, taker in permutations(numbers, 2))]:
            baselines = [size.baseline + self._step * change.get(number, 0) for number, size in enumerate(sizes)]
            if all(low >= wish.least_baseline for low, wish in zip(baselines, self._wishes, strict=True)):
                yield tuple(
                    _Size(low, max(size.max_slots, low), size.is_fluid)
                    for size, low in zip(sizes, baselines, strict=True)
                )

    def _with_fewest_changes(self, best: _Sizes, stop: float) -> _Sizes:
        limit = self._bill(best).cost + CENT

        def will_do(sizes: _Sizes) -> bool:
            return (bill := self._bill(sizes)).cost < limit and not self._late_count(bill)

        plainest = tuple(next(self._plainer(wish, size)) for wish, size in zip(self._wishes, best, strict=True))
        if will_do(plainest):
            return plainest
        for number, wish in enumerate(self._wishes):
            for size in self._plainer(wish, best[number]):
                sizes = (*best[:number], size, *best[number + 1 :])
                if self._workload.memory.effort < stop and will_do(sizes):
                    best = sizes
                    break
        return best

    def _plainer(self, wish: Wish, size: _Size) -> Iterator[_Size]:
        """Sizes that change less, the plainest first."""
        today, shapes = wish.today, [(size.baseline, size.max_slots)]
        if today and today.baseline is not None and today.max_slots is not None:
            shapes = [(today.baseline, today.max_slots), (size.baseline, max(today.max_slots, size.baseline)), *shapes]
        least = 0 if wish.may_rely_on_idle_slots else self._maxima(wish, 1)[0]
        for baseline, max_slots in dict.fromkeys(shape for shape in shapes if shape[1] >= least):
            for is_fluid in dict.fromkeys([bool(today and today.is_fluid), size.is_fluid]):
                yield _Size(baseline, max_slots, is_fluid)

    def _bill(self, sizes: _Sizes) -> PoolBill:
        if sizes not in self._bills:
            members = tuple(
                Member(replace(wish.reservation, **size._asdict()), wish.streams)
                for wish, size in zip(self._wishes, sizes, strict=True)
            )
            pool = Pool(self._edition, members, tuple(self._held))
            lacking = (pool.baseline - pool.committed_slots) // self._step * self._step
            if self._term and lacking > 0:
                admin = members[0].reservation.admin_project_id
                pool = replace(pool, purchase=Purchase(admin, self._edition.name, self._term, lacking))
            self._bills[sizes] = bill_pool(self._workload, pool)
        return self._bills[sizes]


def _cheapest_by_total(curves: list[Floats]) -> tuple[Floats, list[Integers]]:
    """The least cost for each total of steps that the curves share, and the last curve's part in each such sum."""
    totals, picks = np.zeros(1), []
    for costs in curves:
        least, pick = np.full(len(totals) + len(costs) - 1, np.inf), np.zeros(len(totals) + len(costs) - 1, np.int64)
        for steps, cost in enumerate(costs):
            better = steps + np.flatnonzero(totals + cost < least[steps : steps + len(totals)])
            least[better], pick[better] = totals[better - steps] + cost, steps
        totals = least
        picks.append(pick)
    return totals, picks
