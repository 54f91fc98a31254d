"""Each stream's slot time in each second, kept so that any streams can be summed over any days quickly.

Only minutes with work take room, so a long and mostly empty window costs little.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotbook._planning.compiled import Integers, compiled, unsigned

_MOST_MINUTES_A_DAY = 25 * 60
_SECONDS_AT_ONCE = 2_000_000


class _Block(NamedTuple):
    """Rows in the order of their stream and day. Those of stream s and day d begin at `starts[s * day_count + d]`."""

    starts: Integers
    seconds_of_day: NDArray[np.int32]
    slot_ms: Integers

    @property
    def totals(self) -> Integers:
        """The slot time of each stream and day."""
        totals, filled = np.zeros(len(self.starts) - 1, dtype=np.int64), np.flatnonzero(np.diff(self.starts))
        totals[filled] = np.add.reduceat(self.slot_ms, self.starts[filled])
        return totals


@dataclass(frozen=True, eq=False)
class Demand:
    """`days` are numbers of the window's days, laid end to end: each begins at its minute in `day_starts`."""

    blocks: list[_Block]
    has_work: NDArray[np.bool_]  # by day of the window and minute of the day
    day_minutes: Integers
    days: Integers
    day_starts: Integers
    scale: float = 1

    @classmethod
    def of(
        cls, rows: Iterable[tuple[Integers, Integers, Integers]], stream_count: int, day_minutes: Sequence[int]
    ) -> "Demand":
        """`rows` are columns of stream numbers, seconds since the first day began, and slot-milliseconds."""
        lengths = np.array(day_minutes, dtype=np.int64)
        starts = lengths.cumsum() - lengths
        has_work = np.zeros((len(lengths), _MOST_MINUTES_A_DAY), dtype=np.bool_)
        blocks = []
        for columns in rows:
            # Every caller's arrays become the one kind that the loop is compiled for.
            streams, seconds, slot_ms = (np.require(column, np.int64, ["C", "W"]) for column in columns)
            block = _Block(
                np.zeros(stream_count * len(lengths) + 2, dtype=np.int64),
                np.empty(len(seconds), dtype=np.int32),
                np.empty(len(seconds), dtype=np.int64),
            )
            _sort(streams, seconds, slot_ms, 60 * starts, has_work, np.empty(len(seconds), dtype=np.int32), *block)
            blocks.append(block._replace(starts=block.starts[:-1]))
        return cls(blocks, has_work, lengths, np.arange(len(lengths)), starts)

    @cached_property
    def minutes(self) -> Integers:
        """The minutes in which any stream has work. A series has sixty seconds for each."""
        day, minute = np.nonzero(self.has_work[self.days])
        return np.asarray(self.day_starts[day] + minute, dtype=np.int64)

    @property
    def day_ends(self) -> Integers:
        return self.day_starts + self.day_minutes[self.days]

    @property
    def second_count(self) -> int:
        return 60 * len(self.minutes)

    def row_count(self, streams: Collection[int]) -> int:
        return int(self._row_counts[list(streams)].sum()) if self.blocks else 0

    def slot_ms(self, streams: Collection[int]) -> int:
        """Before any scaling. Jobs' totals count on the day they end, and this is what falls on `days`."""
        return int(self._slot_ms[list(streams)].sum()) if self.blocks else 0

    def series(self, groups: Sequence[Collection[int]]) -> Integers:
        """For each group of streams, its slot-milliseconds in each second of `minutes`."""
        totals = np.zeros((len(groups), self.second_count), dtype=np.int64)
        for total, group in zip(totals, groups, strict=True):
            streams = np.array(sorted(group), dtype=np.int64)
            for block in self.blocks:
                _add(total, *block, streams, self.days, len(self.day_minutes), self._places)
            if self.scale != 1:
                _scale(total, self.scale)
        return totals

    def on_days(self, days: Sequence[int]) -> "Demand":
        chosen = np.array(days, dtype=np.int64)
        return replace(self, days=chosen, day_starts=self.day_minutes[chosen].cumsum() - self.day_minutes[chosen])

    def parts(self, group_count: int) -> Iterator["Demand"]:
        """Runs of days that keep their place in time, each short enough for that many series to stay in the cache."""
        length = max(_SECONDS_AT_ONCE * len(self.days) // max(group_count * self.second_count, 1), 1)
        if length >= len(self.days):
            yield self
            return
        for first in range(0, len(self.days), length):
            days = slice(first, first + length)
            yield replace(self, days=self.days[days], day_starts=self.day_starts[days])

    @cached_property
    def _places(self) -> Integers:
        """Where each minute of each of `days` begins in a series."""
        return 60 * (self.has_work[self.days].cumsum(dtype=np.int64) - 1).reshape(len(self.days), -1)

    @cached_property
    def _row_counts(self) -> Integers:
        return self._by_stream([np.diff(block.starts) for block in self.blocks])

    @cached_property
    def _slot_ms(self) -> Integers:
        return self._by_stream([block.totals for block in self.blocks])

    def _by_stream(self, by_block: list[Integers]) -> Integers:
        by_day = np.sum(by_block, axis=0).reshape(-1, len(self.day_minutes))
        return np.asarray(by_day[:, self.days].sum(axis=1), dtype=np.int64)


@compiled
def _sort(
    streams: Integers,
    seconds: Integers,
    slot_ms: Integers,
    midnights: Integers,
    has_work: NDArray[np.bool_],
    days: NDArray[np.int32],
    starts: Integers,
    seconds_of_day: NDArray[np.int32],
    sorted_ms: Integers,
) -> None:
    """A counting sort into the last three, which also marks the minutes with work. `days` is scratch space."""
    day_count = len(midnights)
    for row in range(len(seconds)):
        day = min(seconds[row] // 86400, day_count - 1)
        while midnights[day] > seconds[row]:  # a change of the clocks moves a midnight
            day -= 1
        while day + 1 < day_count and midnights[day + 1] <= seconds[row]:
            day += 1
        days[row] = day
        starts[unsigned(streams[row] * day_count + day + 2)] += 1
    for bucket in range(1, len(starts)):
        starts[bucket] += starts[bucket - 1]

    for row in range(len(seconds)):
        day = days[row]
        next_place = unsigned(streams[row] * day_count + day + 1)
        place, second = unsigned(starts[next_place]), unsigned(seconds[row] - midnights[day])
        starts[next_place] += 1
        seconds_of_day[place], sorted_ms[place] = second, slot_ms[row]
        has_work[day, second // unsigned(60)] = True


@compiled
def _add(
    total: Integers,
    starts: Integers,
    seconds_of_day: NDArray[np.int32],
    slot_ms: Integers,
    streams: Integers,
    days: Integers,
    day_count: int,
    places: Integers,
) -> None:
    for number in range(len(days)):
        minute_places = places[number]
        for stream in streams:
            bucket = stream * day_count + days[number]
            for row in range(unsigned(starts[bucket]), unsigned(starts[bucket + 1])):
                second = unsigned(seconds_of_day[row])
                total[unsigned(minute_places[second // unsigned(60)]) + second % unsigned(60)] += slot_ms[row]


@compiled
def _scale(total: Integers, factor: float) -> None:
    for second in range(len(total)):
        total[second] = np.rint(total[second] * factor)
