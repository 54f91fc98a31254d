"""BigQuery's autoscaler, replayed over per-second demand.

Demand is in slot-milliseconds and capacity in steps, so all arithmetic is on integers. A replay does not take a
baseline: with a baseline of b steps the autoscaler adds max(level - b, 0), where level is what it would hold with
none. One replay therefore prices every baseline.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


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
    """`held[i][n]` counts the seconds of stretch i at n steps, and `needed` the same with no hold (fluid scaling).

    Both have one more entry than there were stretches, for the time after them: the last hold, and the
    `overtime_seconds` that it took to finish carried work.
    """

    held: list[Integers]
    needed: list[Integers]
    overtime_seconds: int
    delay: Delay


class Autoscaler:
    """Turns the steps needed in each second into the steps held. It keeps its state from one call to the next."""

    def __init__(self, hold_seconds: int) -> None:
        self._hold = hold_seconds
        self._seconds_since_peak = hold_seconds
        self.level = 0

    def follow(self, needed: Integers) -> Integers:
        # Replaying the last peak in front of the new seconds restores both the level and what is left of its hold.
        lead = np.full(1 + self._seconds_since_peak, self.level, dtype=np.int32)
        lead[0] = 0
        steps = np.concatenate([lead, needed.astype(np.int32)])
        rises, crests = self._holds(steps)

        # From a rise to the end of its crest's hold, the level is the running maximum. Elsewhere it is the need.
        edges = np.zeros(len(steps) + self._hold + 1, dtype=np.int8)
        edges[rises + 1] = 1
        edges[crests + self._hold] -= 1
        starts_afresh = np.cumsum(edges[: len(steps)], dtype=np.int8) == 0
        lift = np.cumsum(starts_afresh, dtype=np.int64) << 32
        held: Integers = np.maximum.accumulate(steps + lift) - lift

        self.level = int(held[-1])
        self._seconds_since_peak = min(self._hold, len(steps) - int(crests[-1])) if len(crests) else self._hold
        return held[len(lead) :]

    def _holds(self, steps: NDArray[np.int32]) -> tuple[Integers, Integers]:
        """Where each climb begins, and its crest: the first second that nothing exceeds for a whole hold.

        This is the one sequential part. It takes a step for each hold, not for each second.
        """
        is_rise = b"\0" + (steps[1:] > steps[:-1]).tobytes()
        is_crest = (steps >= _highest_ahead(steps, self._hold + 1)).tobytes()
        rises, crests = [], []
        rise = is_rise.find(1)
        while rise >= 0:
            crest = is_crest.find(1, rise)
            rises.append(rise)
            crests.append(crest)
            rise = is_rise.find(1, crest + self._hold + 1)
        return np.array(rises, dtype=np.int64), np.array(crests, dtype=np.int64)


def _highest_ahead(steps: NDArray[np.int32], width: int) -> NDArray[np.int32]:
    """The maximum of each run of `width` seconds, by doubling the run."""
    highest = np.concatenate([steps, np.zeros(width - 1, dtype=np.int32)])
    covered = 1
    while covered < width:
        shift = min(covered, width - covered)
        highest = np.maximum(highest[:-shift], highest[shift:])
        covered += shift
    return highest


def _backlogs(stretches: Iterable[Integers], max_slots: int) -> Iterator[tuple[Integers, int, Integers | None]]:
    """Each stretch, the work carried into it, and the work left after each of its seconds (None: none ever is)."""
    carried, capacity = 0, max_slots * 1000
    for demand in stretches:
        if not carried and demand.max() <= capacity:
            yield demand, 0, None
            continue
        excess = np.cumsum(demand - capacity)
        backlog = excess - np.minimum(np.minimum.accumulate(excess), -carried)
        yield demand, carried, backlog
        carried = int(backlog[-1])


def keeps_up(stretches: Iterable[Integers], max_slots: int, max_delay_seconds: float) -> bool:
    """Whether no work waits longer than the limit. Neither the baseline nor the hold changes that."""
    most = max_delay_seconds * max_slots * 1000
    return all(backlog is None or backlog.max() <= most for _, _, backlog in _backlogs(stretches, max_slots))


def replay(stretches: Sequence[Integers], max_slots: int, rules: Rules) -> Replay:
    """Replays consecutive stretches of demand, such as days, and goes on until all carried work is done."""
    autoscaler = Autoscaler(rules.hold_seconds)
    step_ms, capacity = rules.step_slots * 1000, max_slots * 1000
    held: list[Integers] = []
    needed: list[Integers] = []

    def serve(slot_ms: Integers) -> None:
        if not autoscaler.level and not slot_ms.any():
            needed.append(np.array([len(slot_ms)]))
            held.append(needed[-1])
            return
        steps = (slot_ms + (step_ms - 1)) // step_ms
        needed.append(np.bincount(steps))
        held.append(np.bincount(autoscaler.follow(steps)))

    work = left = longest = seconds_with_backlog = 0
    waited = 0.0
    for demand, carried, backlog in _backlogs(stretches, max_slots):
        work += int(demand.sum())
        if backlog is None:
            serve(demand)
            continue
        serve(demand - np.diff(backlog, prepend=carried))
        left, longest = int(backlog[-1]), max(longest, int(backlog.max()))
        seconds_with_backlog += int(np.count_nonzero(backlog))
        waited += float(backlog.sum(dtype=np.float64))

    # Carried work can take years. Once a hold has passed at the maximum, more such seconds change nothing.
    full_seconds, remainder = divmod(left, capacity)
    played = min(full_seconds, rules.hold_seconds)
    serve(np.array([capacity] * played + [remainder] + [0] * rules.hold_seconds))
    if full_seconds > played:
        held[-1][-1] += full_seconds - played
        needed[-1][-1] += full_seconds - played
    overtime_seconds = full_seconds + bool(remainder)
    waited += full_seconds * left - capacity * full_seconds * (full_seconds + 1) // 2
    seconds_with_backlog += max(overtime_seconds - 1, 0)

    delay = Delay(longest / capacity, waited / work if work else 0.0, seconds_with_backlog)
    return Replay(held, needed, overtime_seconds, delay)
