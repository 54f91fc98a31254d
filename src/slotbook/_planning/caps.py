"""Finds where reservations were full. What jobs used then is what they were given, and they may have wanted more."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from slotbook._planning.changes import Reservation
from slotbook._planning.estate import PoolKey, pool_of
from slotbook._planning.hours import HOUR_MS, UNKNOWN, read_hours
from slotbook._planning.workload import Workload
from slotbook._wording import duration, listed

# A scheduler never keeps quite every slot busy.
_SLACK = 0.02


@dataclass(frozen=True)
class FullReservation:
    """`max_slots` is the highest maximum that it reached."""

    reservation: Reservation
    seconds: int
    max_slots: int
    longest_wait_seconds: float


def find_full(workload: Workload, reservations: Iterable[Reservation]) -> list[FullReservation]:
    pools: dict[PoolKey, list[Reservation]] = defaultdict(list)
    for each in reservations:
        if each.max_slots is not None:
            pools[pool_of(each)].append(each)
    found = [each for members in pools.values() for each in _full_in_pool(workload, members)]
    return sorted(found, key=lambda each: -each.seconds)


def notes_on_full(full: list[FullReservation]) -> Iterator[str]:
    parts = [
        f"{each.reservation.id} was full for {duration(each.seconds)} at {each.max_slots:,} slots"
        + (
            f", where a job waited {each.longest_wait_seconds:,.0f} s to start"
            if each.longest_wait_seconds >= 1
            else ""
        )
        for each in full
    ]
    if parts:
        yield f"{listed(parts, 4)}. Use under a cap is not demand, so the need may be higher than this replay shows."


def _full_in_pool(workload: Workload, members: list[Reservation]) -> Iterator[FullReservation]:
    ran_in = [[stream for stream in workload.streams if stream.reservation_key == each.key] for each in members]
    if not any(ran_in):
        return
    hours = read_hours(workload, [each.key for each in members])
    baseline_now, max_now = np.array([(each.baseline or 0, each.max_slots) for each in members]).T[:, :, None]
    baselines = np.where(hours.is_held, hours.baseline_slot_ms // HOUR_MS, baseline_now)
    maxima = np.where(hours.max_slots == UNKNOWN, np.maximum(max_now, baselines), hours.max_slots)
    spare = np.maximum(hours.committed_slot_ms.max(axis=0) // HOUR_MS - baselines.sum(axis=0), 0)
    # Under a scaling mode, idle slots count toward the maximum.
    can_exceed = np.array([[each.may_borrow and not each.scaling_mode] for each in members])

    seconds, reached = np.zeros(len(members), dtype=np.int64), np.zeros(len(members), dtype=np.int64)
    for part in workload.demand.parts(len(members)):
        used = part.series([[stream.number for stream in streams] for streams in ran_in])
        is_near = used.reshape(len(members), -1, 60) >= (1 - _SLACK) * 1000 * maxima[:, part.minutes // 60, None]
        is_near = is_near.reshape(used.shape) & (used > 0)
        near = np.flatnonzero(is_near.any(axis=0))
        hour, slots = part.minutes[near // 60] // 60, used[:, near] / 1000
        unused, borrowed = np.maximum(baselines[:, hour] - slots, 0), np.maximum(slots - maxima[:, hour], 0)
        idle = spare[hour] + (unused - borrowed).sum(axis=0)
        is_full = is_near[:, near] & ~(can_exceed & (idle > _SLACK * maxima[:, hour]))
        seconds += is_full.sum(axis=1)
        reached = np.maximum(reached, (maxima[:, hour] * is_full).max(axis=1, initial=0))
    for reservation, streams, count, cap in zip(members, ran_in, seconds.tolist(), reached.tolist(), strict=True):
        if count:
            yield FullReservation(reservation, count, cap, max(stream.longest_wait_seconds for stream in streams))
