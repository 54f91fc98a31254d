"""The steps by which a search improves a layout, those that tend to save most first."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from slotbook._planning.plans.board import Board, Work
from slotbook._planning.search import CUTS


@dataclass(frozen=True)
class Layout:
    """`places` are in the order of the board's works, and `editions` in that of its sites."""

    places: tuple[str | None, ...]
    editions: tuple[str, ...]


def first_layout(board: Board) -> Layout:
    """Today's, or with a file of workloads the one that it asks for."""
    return Layout(tuple(work.places[0] for work in board.works), tuple(s.editions[0] for s in board.sites.values()))


def can_run(board: Board, work: Work, place: str | None, editions: dict[str, str]) -> bool:
    """Work can run where it runs today."""
    if place is None or editions[place] in work.editions:
        return True
    return place == work.home and editions[place] == board.sites[place].reservation.edition


class Moves:
    """Each step starts from `layout`, the best so far."""

    def __init__(self, board: Board, layout: Layout, score: Callable[[Layout], float]) -> None:
        self.layout, self._board, self._score = layout, board, score
        workload = board.survey.workload
        self._slot_price = min((3600 * workload.tariff.rates(each.sku())[-1] for each in workload.on_sale), default=0)
        # What a slot-hour costs on demand, for each work that can move.
        self._hourly_costs = {
            number: float(workload.cost_by_bytes(work.streams)) * 3_600_000 / max(work.slot_ms, 1)
            for number, work in enumerate(board.works)
            if len(work.places) > 1
        }

    def take(self, steps: Iterable[Layout], may_go_on: Callable[[], bool]) -> None:
        for step in steps:
            if not may_go_on():
                return
            self.layout = min(self.layout, step, key=self._score)

    def all_steps(self) -> Iterator[Layout]:
        yield from self._joining()
        for cut in CUTS:
            yield self._sent(None, [n for n, cost in self._hourly_costs.items() if cost <= cut * self._slot_price])
        yield from self.edition_changes()
        for key in self._board.sites:
            yield self._sent(None, [number for number, place in enumerate(self.layout.places) if place == key])
        yield from (self._sent(key, self._newcomers()) for key in self._destinations())
        # Totals do not show that a project is bursty, or fills slots that others leave idle. Moving it does.
        for number, work in enumerate(self._board.works):
            yield from (self._sent(place, [number]) for place in work.places)

    def edition_changes(self) -> Iterator[Layout]:
        """All at once, which takes one replay of each, and then one by one."""
        sites = self._board.sites
        for edition in dict.fromkeys(edition for site in sites.values() for edition in site.editions):
            yield self._with_edition(edition, [key for key, site in sites.items() if edition in site.editions])
        yield from (self._with_edition(edition, [key]) for key, site in sites.items() for edition in site.editions)

    def _joining(self) -> Iterator[Layout]:
        """One project alone may not pay for a reservation or a commitment, where several do."""
        for cut in (*CUTS[::-1], -math.inf):
            dear = [number for number, cost in self._hourly_costs.items() if cost > cut * self._slot_price]
            dear = [number for number in dear if self.layout.places[number] is None]
            if joined := Counter(self.layout.places[number] for number in self._newcomers()):
                yield self._sent(joined.most_common(1)[0][0], dear)
            else:
                yield from (self._sent(key, dear) for key in self._destinations()[:4])
        yield from (self._sent(key, self._newcomers()) for key in self._destinations()[:4])

    def _newcomers(self) -> list[int]:
        """The works that are on demand today, and on slots in the layout."""
        return [n for n in self._hourly_costs if self._board.works[n].home is None and self.layout.places[n]]

    def _destinations(self) -> list[str]:
        """New sites, the cheapest edition first, in turn with those that exist, the busiest first."""
        sites, slot_ms = self._board.sites, Counter[str | None]()
        for work in self._board.works:
            slot_ms[work.home] += work.slot_ms
        old = sorted(
            (key for key, site in sites.items() if site.today and site.takes_queries), key=lambda key: -slot_ms[key]
        )
        new = [key for key, site in sites.items() if not site.today]
        return [key for pair in zip_longest(new, old) for key in pair if key]

    def _sent(self, place: str | None, numbers: Iterable[int]) -> Layout:
        """Those of the works that can go there."""
        board, places = self._board, list(self.layout.places)
        editions = dict(zip(board.sites, self.layout.editions, strict=True))
        for number in numbers:
            if place in board.works[number].places and can_run(board, board.works[number], place, editions):
                places[number] = place
        return Layout(tuple(places), self.layout.editions)

    def _with_edition(self, edition: str, keys: list[str]) -> Layout:
        """Work that cannot run in it goes on demand, if it may."""
        board = self._board
        editions = dict(zip(board.sites, self.layout.editions, strict=True)) | dict.fromkeys(keys, edition)
        places = (
            None if None in work.places and not can_run(board, work, place, editions) else place
            for work, place in zip(board.works, self.layout.places, strict=True)
        )
        return Layout(tuple(places), tuple(editions.values()))
