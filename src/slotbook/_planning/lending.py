"""Replays together the reservations of one admin project and edition, which lend each other idle slots.

In each second a reservation uses its baseline, then an equal share of the idle slots, then autoscaling. Idle slots are
baselines not in use and committed slots beyond all baselines. Autoscaled slots are never lent.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slotbook._planning.autoscaler import Rules
from slotbook._planning.changes import Reservation
from slotbook._planning.compiled import Integers, compiled
from slotbook._planning.demand import Demand

_NO_LIMIT = 2**62
_OVERTIME_MINUTES = 24 * 60


@dataclass(frozen=True)
class Outcome:
    """One reservation's part. `autoscaled` is slot-seconds by stretch, and then in the time after the last."""

    autoscaled: Integers
    longest_delay_seconds: float
    overtime_seconds: int


class _Limits(NamedTuple):
    """By reservation, in slot-milliseconds a second."""

    baseline: Integers
    borrowed: Integers
    autoscaled: Integers
    beyond_baseline: Integers  # borrowed and autoscaled together
    hold_seconds: Integers


class _State(NamedTuple):
    backlog: Integers
    level: Integers
    since_peak: Integers
    longest_backlog: Integers
    overtime: Integers


def replay_together(
    demand: Demand,
    members: Sequence[tuple[Reservation, Collection[int]]],
    committed_slots: int,
    rules: Rules,
    stretch_ends: Integers,
) -> list[Outcome]:
    """Each member is a reservation and its streams. A delay is the wait if no more idle slots came."""
    limits = _Limits(*np.array([_limits(each, rules) for each, _ in members], dtype=np.int64).T.copy())
    state = _State(*np.zeros((5, len(members)), dtype=np.int64))
    spare, step_ms = max(1000 * committed_slots - int(limits.baseline.sum()), 0), 1000 * rules.step_slots
    autoscaled = np.zeros((len(members), len(stretch_ends) + 1), dtype=np.int64)

    def play(minutes: Integers, slot_ms: Integers, start: int, stop: int) -> None:
        _play(minutes, slot_ms, start, stop, stretch_ends, spare, step_ms, limits, state, autoscaled)

    for part in demand.parts(len(members)):
        series = part.series([streams for _, streams in members])
        play(part.minutes, series, int(part.day_starts[0]), int(part.day_ends[-1]))
    end = int(demand.day_ends[-1])
    play(np.zeros(0, dtype=np.int64), np.zeros((len(members), 0), dtype=np.int64), end, end + _OVERTIME_MINUTES)

    # What is left after that finishes on its reservation's own slots.
    own = np.maximum(limits.baseline + limits.autoscaled, step_ms)
    left_seconds = -(-state.backlog // own)
    autoscaled[:, -1] += left_seconds * limits.autoscaled
    return [
        Outcome(slot_ms // 1000, float(delay), int(overtime))
        for slot_ms, delay, overtime in zip(
            autoscaled, state.longest_backlog / own, state.overtime + left_seconds, strict=True
        )
    ]


def _limits(reservation: Reservation, rules: Rules) -> tuple[int, int, int, int, int]:
    baseline = 1000 * (reservation.baseline or 0)
    headroom = max(1000 * (reservation.max_slots or 0) - baseline, 0)
    beyond_baseline = headroom if reservation.scaling_mode else _NO_LIMIT
    return (
        baseline,
        beyond_baseline if reservation.may_borrow else 0,
        0 if reservation.scaling_mode == "IDLE_SLOTS_ONLY" else headroom,
        beyond_baseline,
        0 if reservation.is_fluid else rules.hold_seconds,
    )


@compiled
def _play(
    minutes: Integers,
    slot_ms: Integers,
    start: int,
    stop: int,
    ends: Integers,
    spare: int,
    step_ms: int,
    limits: _Limits,
    state: _State,
    autoscaled: Integers,
) -> None:
    baseline, most_borrowed, most_autoscaled, most_beyond, hold = limits
    backlog, level, since_peak, longest, overtime = state
    count = len(baseline)
    asked, borrowed = np.zeros(count, dtype=np.int64), np.zeros(count, dtype=np.int64)
    beyond = np.zeros(count, dtype=np.int64)  # the members that want or hold more than their baseline
    minute, number, stretch = start, 0, 0
    while minute < stop:
        is_busy = False
        for member in range(count):
            is_busy |= backlog[member] > 0 or level[member] > 0
        if not is_busy:
            if number == len(minutes):
                return
            minute = minutes[number]
        has_work = number < len(minutes) and minutes[number] == minute
        while stretch < len(ends) and minute >= ends[stretch]:
            stretch += 1

        for second in range(60 * number, 60 * number + 60):
            idle, asking, all_asked, beyond_count = spare, 0, 0, 0
            for member in range(count):
                excess = backlog[member] + (slot_ms[member, second] if has_work else 0) - baseline[member]
                if stretch == len(ends):
                    overtime[member] += backlog[member] > 0
                idle += max(-excess, 0)
                backlog[member] = max(excess, 0)
                if excess > 0 or level[member]:
                    asked[member], borrowed[member] = min(backlog[member], most_borrowed[member]), 0
                    asking, all_asked = asking + (asked[member] > 0), all_asked + asked[member]
                    beyond[beyond_count] = member
                    beyond_count += 1

            # What one does not need of its share goes round again.
            while asking and idle >= asking:
                share, asking = idle if all_asked <= idle else idle // asking, 0
                for place in range(beyond_count):
                    member = beyond[place]
                    taken = min(asked[member] - borrowed[member], share)
                    borrowed[member] += taken
                    idle, all_asked = idle - taken, all_asked - taken
                    asking += borrowed[member] < asked[member]

            for place in range(beyond_count):
                member = beyond[place]
                short = backlog[member] - borrowed[member]
                served = min(short, most_autoscaled[member], most_beyond[member] - borrowed[member])
                backlog[member] = short - served
                longest[member] = max(longest[member], backlog[member])
                need = min(math.ceil(served / step_ms) * step_ms, most_autoscaled[member])
                since_peak[member] = 0 if need > level[member] else since_peak[member] + 1
                if need > level[member] or since_peak[member] >= hold[member]:
                    level[member] = need
                autoscaled[member, stretch] += level[member]
        number, minute = number + has_work, minute + 1
