"""Searches for the cheapest layout: the place of each piece of work, and the edition of each reservation."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

from slotbook._planning.changes import Reservation
from slotbook._planning.estate import Commitment, PoolKey, pool_of
from slotbook._planning.plans.board import Board, Site, Work
from slotbook._planning.plans.moves import Layout, Moves, can_run, first_layout
from slotbook._planning.plans.sizing import Sizer, Wish
from slotbook._planning.pools import PoolBill, fee_of
from slotbook._planning.workload import EFFORT, Group, Workload

# Moving a project, or making a reservation, must save this many dollars a day: one a month.
_LEAST_SAVING = 1 / 30
# These rank a layout below any that can do without them.
_UNASKED_CHANGE, _BROKEN_DELAY, _IMPOSSIBLE = 1e10, 1e12, 1e14
# Layouts within this multiple of the best quick score get a closer look.
_NEAR = 1.3
_EFFORT_OF_A_LAYOUT = 20_000
_MOST_EFFORT_OF_A_POOL = EFFORT // 100


@dataclass(frozen=True)
class Solution:
    """`reservations` has, by site, the one that is wanted there. A site that is absent is dropped, or never made."""

    layout: Layout
    reservations: dict[str, Reservation]
    bills: list[PoolBill]
    on_demand: Group
    stranded: list[Commitment]

    def cost(self, workload: Workload) -> Decimal:
        slots = sum((bill.cost for bill in self.bills), fee_of(workload, self.stranded))
        return slots + workload.cost_by_bytes(self.on_demand)


def solve(board: Board, workload: Workload, held: Sequence[Commitment], effort: float = EFFORT) -> Solution:
    """A long window's layout is chosen on a sample of its days. The sizes and every figure are the whole window's."""
    whole, sample = _Placer(board, workload, held), workload.sample()
    if sample is workload:
        return whole.solution(whole.on_a_closer_look(whole.search(effort), effort / 2), effort)
    solution = whole.solution(_Placer(board, sample, held).search(effort), effort)
    if whole.score(solution.layout) >= _BROKEN_DELAY:  # a day outside the sample is too much for an edition
        return whole.solution(whole.improve(solution.layout, 0), effort)
    return solution


class _Placer:
    def __init__(self, board: Board, workload: Workload, held: Sequence[Commitment]) -> None:
        self._board, self._workload, self._held = board, workload, held
        self._works, self._sites = board.works, board.sites
        self._by_bytes = [float(workload.cost_by_bytes(work.streams)) for work in board.works]
        self._least_saving = _LEAST_SAVING * len(workload.demand.days)
        self._sizers: dict[tuple[Wish, ...], Sizer] = {}
        self._pool_scores: dict[tuple[Wish, ...], float] = {}
        self._gains: dict[tuple[Wish, ...], float] = {}
        self._scores: dict[Layout, float] = {}

    def search(self, effort: float) -> Layout:
        """Every layout if there are few, and else moves from today's for as long as one helps."""
        memory, sites = self._workload.memory, self._sites.values()
        best = self.improve(first_layout(self._board), effort)
        choices = [*(work.places for work in self._works), *(site.editions for site in sites)]
        if math.prod(map(len, choices)) * (self._workload.effort_of_a_replay + _EFFORT_OF_A_LAYOUT) <= effort:
            stop = memory.effort + effort
            for places, editions in product(
                product(*choices[: len(self._works)]), product(*(s.editions for s in sites))
            ):
                if memory.effort < stop:
                    best = min(best, Layout(places, editions), key=self.score)
        return best

    def on_a_closer_look(self, best: Layout, effort: float) -> Layout:
        """A quick sizing overprices some layouts more than others, so the leaders are sized thoroughly."""
        memory = self._workload.memory
        stop, scores = memory.effort + effort, {}
        for layout in sorted(self._scores, key=self.score):
            if memory.effort >= stop or self.score(layout) > min(_NEAR * self.score(best), _UNASKED_CHANGE):
                break
            memory.effort += _EFFORT_OF_A_LAYOUT
            pools = self._pools(self._wishes(layout).values()).values()
            scores[layout] = self.score(layout) - sum(self._thorough_gain(each, effort / 10) for each in pools)
        return min(scores, key=scores.__getitem__, default=best)

    def _thorough_gain(self, wishes: tuple[Wish, ...], effort: float) -> float:
        if wishes not in self._gains:
            self._gains[wishes] = self._pool_score(wishes) - float(self._sizer(wishes).thoroughly(effort).cost)
        return self._gains[wishes]

    def improve(self, layout: Layout, effort: float) -> Layout:
        """A layout that breaks a rule is mended whatever the effort."""
        memory, moves, before = self._workload.memory, Moves(self._board, layout, self.score), None
        stop = memory.effort + effort
        while moves.layout != before:
            before = moves.layout
            moves.take(moves.edition_changes(), lambda: self.score(moves.layout) >= _BROKEN_DELAY)
            moves.take(moves.all_steps(), lambda: memory.effort < stop)
        return moves.layout

    def score(self, layout: Layout) -> float:
        """Its cost, with a charge for each change and for each rule that it breaks."""
        if layout not in self._scores:
            self._workload.memory.effort += _EFFORT_OF_A_LAYOUT + 200 * len(self._works)
            wishes = self._wishes(layout)
            score = self._charges(layout, wishes)
            if score < _IMPOSSIBLE:
                pools = self._pools(wishes.values())
                score += sum(map(self._pool_score, pools.values()))
                score += float(fee_of(self._workload, (each for each in self._held if each.pool not in pools)))
                score += sum(cost for cost, place in zip(self._by_bytes, layout.places, strict=True) if place is None)
            self._scores[layout] = score
        return self._scores[layout]

    def solution(self, layout: Layout, effort: float) -> Solution:
        wishes = self._wishes(layout)
        pools = self._pools(wishes.values())
        bills = [self._sizer(each).thoroughly(effort * len(each) / len(wishes) / 2) for each in pools.values()]
        sized = {member.reservation.key: member.reservation for bill in bills for member in bill.pool.members}
        on_demand = (work.streams for work, place in zip(self._works, layout.places, strict=True) if place is None)
        return Solution(
            layout,
            {key: sized[wish.reservation.key] for key, wish in wishes.items()},
            bills,
            frozenset().union(*on_demand),
            [each for each in self._held if each.pool not in pools],
        )

    def _wishes(self, layout: Layout) -> dict[str, Wish]:
        members: dict[str | None, list[Work]] = defaultdict(list)
        for work, place in zip(self._works, layout.places, strict=True):
            members[place].append(work)
        return {
            key: self._wish(site, edition, members[key])
            for (key, site), edition in zip(self._sites.items(), layout.editions, strict=True)
            if members[key] or not site.can_be_dropped
        }

    def _wish(self, site: Site, edition: str, works: list[Work]) -> Wish:
        board, reservation, today = self._board, site.reservation, site.today
        streams = frozenset().union(*(work.streams for work in works))
        if not today or today.edition != edition:
            may_borrow = board.survey.needs.has(edition, "idle_slot_sharing")
            if today:  # BigQuery cannot change an edition, so another reservation takes its place
                new = board.free_name(today.name, edition, today.admin_project_id)
                may_borrow &= today.may_borrow or not board.survey.needs.has(today.edition, "idle_slot_sharing")
                reservation = replace(today, name=new.name, id=new.id, is_fluid=False, scaling_mode=None)
            reservation, today = replace(reservation, edition=edition, may_borrow=may_borrow), None
        least_max_slots = board.survey.least_maximum(streams, site.max_delay_seconds)
        # Nothing tells what the work that is assigned to it needs, and a maximum is free.
        if not any(work.slot_ms for work in works) or not (site.has_shown_its_need or site.can_be_dropped):
            least_max_slots = max(least_max_slots, site.reservation.max_slots or 0)
        return Wish(
            replace(reservation, is_fluid=reservation.is_fluid or board.request.tries_fluid),
            today,
            streams,
            site.max_delay_seconds,
            # Only its baseline is kept ready for a failover reservation in its other region.
            least_baseline=(reservation.baseline or 0) if reservation.secondary_location else 0,
            least_max_slots=least_max_slots,
            takes_spare_slots=site.takes_queries and bool(works),
            may_rely_on_idle_slots=not site.is_named and streams <= board.survey.estate.streams_in(reservation.key),
        )

    def _charges(self, layout: Layout, wishes: dict[str, Wish]) -> float:
        editions = dict(zip(self._sites, layout.editions, strict=True))
        charges = 0.0
        for work, place in zip(self._works, layout.places, strict=True):
            charges += self._least_saving * (place != work.home) + _IMPOSSIBLE * (
                not can_run(self._board, work, place, editions)
            )
        for key, wish in wishes.items():
            site = self._sites[key]
            is_unasked = bool(site.today) and self._board.request.workloads is not None
            charges += 0 if wish.today else _UNASKED_CHANGE if is_unasked else self._least_saving
            charges += _BROKEN_DELAY * (not self._workload.editions[editions[key]].allows(wish.least_max_slots))
        if quota := self._board.survey.quotas.get("standard_reservations"):
            # Those that are dropped still count while the new ones are made.
            standard = [*self._board.survey.estate.reservations.values()]
            standard += [wish.reservation for wish in wishes.values() if not wish.today]
            counts = Counter(each.admin_project_id for each in standard if each.edition == "standard")
            charges += _UNASKED_CHANGE * sum(max(count - quota.most, 0) for count in counts.values())
        return charges

    def _pools(self, wishes: Iterable[Wish]) -> dict[PoolKey, tuple[Wish, ...]]:
        pools: dict[PoolKey, tuple[Wish, ...]] = defaultdict(tuple)
        for wish in wishes:
            pools[pool_of(wish.reservation)] += (wish,)
        return dict(pools)

    def _pool_score(self, wishes: tuple[Wish, ...]) -> float:
        if wishes not in self._pool_scores:
            cost, late_count = self._sizer(wishes).quickly(_MOST_EFFORT_OF_A_POOL)
            self._pool_scores[wishes] = cost + _BROKEN_DELAY * late_count
        return self._pool_scores[wishes]

    def _sizer(self, wishes: tuple[Wish, ...]) -> Sizer:
        if wishes not in self._sizers:
            tariff, pool = self._workload.tariff, pool_of(wishes[0].reservation)
            edition = self._workload.editions[pool[1]]
            terms = [term for term in edition.commitments if term in self._board.request.terms]
            priced = [term for term in (None, *terms) if tariff.has(edition.sku(term))]
            term = min(priced, key=lambda term: tariff.cost_of_holding(edition.sku(term), 1))
            held = [each for each in self._held if each.pool == pool]
            self._sizers[wishes] = Sizer(self._workload, edition, wishes, held, term)
        return self._sizers[wishes]
