"""BigQuery's autoscaler, replayed for one reservation that borrows nothing.

Demand is in slot-milliseconds and capacity in steps, so all arithmetic is on integers. A replay does not take a
baseline: with a baseline of b steps the autoscaler adds max(level - b, 0), where level is what it would hold with
none. One replay therefore prices every baseline, with fluid scaling and without.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from slotbook._planning.compiled import Integers, compiled, unsigned


@dataclass(frozen=True)
class Rules:
    """How capacity moves: in steps of `step_slots`, with each new peak kept for `hold_seconds`."""

    step_slots: int
    hold_seconds: int


@dataclass(frozen=True)
class Delay:
    """How long work waited for slots, served first come, first served."""

    longest_seconds: float
    mean_seconds: float
    seconds_with_backlog: int


@dataclass(frozen=True)
class Replay:
    """`held[i, b]` is the slot-seconds autoscaled in stretch i above a baseline of b steps. `needed` has no hold.

    Both have one more row than there were stretches, for the time after them: the last hold, and the
    `overtime_seconds` that it took to finish carried work.
    """

    max_slots: int
    held: Integers
    needed: Integers
    overtime_seconds: int
    delay: Delay

    def autoscaled(self, is_fluid: bool) -> Integers:
        return self.needed if is_fluid else self.held


@dataclass(frozen=True)
class Series:
    """`slot_ms` has sixty seconds for each of `minutes`. The minutes between have no work."""

    minutes: Integers
    slot_ms: Integers

    def keeps_up(self, max_slots: int, max_delay_seconds: float) -> bool:
        """Whether no work waits longer than the limit. Neither the baseline nor the hold changes that."""
        return _keeps_up(self.minutes, self.slot_ms, max_slots * 1000, float(max_delay_seconds) * max_slots * 1000)

    def steps_for_no_delay(self, step_slots: int) -> int:
        return max(-(-int(self.slot_ms.max(initial=0)) // (1000 * step_slots)), 1)

    def least_steps(self, step_slots: int, max_delay_seconds: float) -> int:
        """Delay falls as the maximum rises, so bisection finds the least maximum within the limit."""
        steps = range(1, self.steps_for_no_delay(step_slots))
        return 1 + bisect_left(steps, True, key=lambda count: self.keeps_up(count * step_slots, max_delay_seconds))

    def replay(self, max_slots: int, rules: Rules, stretch_ends: Integers) -> Replay:
        """Goes on past the last of `stretch_ends`, which are minutes, until all carried work is done."""
        capacity = max_slots * 1000
        held, needed = np.zeros((2, len(stretch_ends) + 1, -(-max_slots // rules.step_slots) + 1), dtype=np.int64)
        overtime, longest, waited, delayed = _replay(
            self.minutes,
            self.slot_ms,
            stretch_ends,
            capacity,
            rules.step_slots * 1000,
            rules.hold_seconds,
            held,
            needed,
        )
        delay = Delay(longest / capacity, waited / int(self.slot_ms.sum()) if waited else 0.0, delayed)
        return Replay(max_slots, rules.step_slots * _above(held), rules.step_slots * _above(needed), overtime, delay)


def _above(seconds_at_level: Integers) -> Integers:
    """The step-seconds above each level, from the seconds spent at each."""
    above = seconds_at_level[:, :0:-1].cumsum(axis=1).cumsum(axis=1)[:, ::-1]
    return np.pad(above, ((0, 0), (0, 1)))


@compiled
def _keeps_up(minutes: Integers, slot_ms: Integers, capacity: int, most_backlog: float) -> bool:
    backlog = 0
    for number in range(len(minutes)):
        if backlog:
            empty_seconds = 60 * (minutes[number] - minutes[number - 1] - 1)
            backlog -= capacity * min(empty_seconds, backlog // capacity + 1)
            backlog = max(backlog, 0)
        longest = 0
        for second in range(unsigned(60 * number), unsigned(60 * number + 60)):
            backlog = max(backlog + (slot_ms[second] - capacity), 0)
            longest = max(longest, backlog)
        if longest > most_backlog:
            return False
    return True


@compiled
def _replay(
    minutes: Integers,
    slot_ms: Integers,
    ends: Integers,
    capacity: int,
    step_ms: int,
    hold: int,
    held: Integers,
    needed: Integers,
) -> tuple[int, int, float, int]:
    """Counts in `held` and `needed` the seconds spent at each level."""
    backlog = level = since_peak = overtime = longest = delayed = number = minute = stretch = 0
    waited = 0.0
    while number < len(minutes) or backlog or level:
        if not backlog and not level:
            minute = minutes[number]
        has_work = number < len(minutes) and minutes[number] == minute
        while stretch < len(ends) and minute >= ends[stretch]:
            stretch += 1
        is_over = stretch == len(ends)

        # Carried work can take years. Once a hold has passed at the maximum, more such seconds change nothing.
        skipped = backlog // capacity - hold - 1
        if is_over and skipped > 0:
            held[stretch, level] += skipped
            needed[stretch, level] += skipped
            waited += skipped * (backlog - capacity * (skipped + 1) / 2)
            backlog, overtime, delayed = backlog - skipped * capacity, overtime + skipped, delayed + skipped

        held_at, needed_at = held[stretch], needed[stretch]
        for second in range(unsigned(60 * number), unsigned(60 * number + 60)):
            served, backlog = backlog + (slot_ms[second] if has_work else 0), 0
            if served > capacity:
                served, backlog = capacity, served - capacity
                longest, waited, delayed = max(longest, backlog), waited + backlog, delayed + 1
            need = math.ceil(served / step_ms)
            since_peak = 0 if need > level else since_peak + 1
            level = need if need > level or since_peak >= hold else level
            held_at[unsigned(level)] += 1
            needed_at[unsigned(need)] += 1
            overtime += is_over and served > 0
        number, minute = number + has_work, minute + 1
    return overtime, longest, waited, delayed
