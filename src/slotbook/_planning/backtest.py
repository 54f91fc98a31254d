"""Replays today's own settings, and sets the result beside what RESERVATIONS_TIMELINE says was billed."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from slotbook._planning.changes import Reservation
from slotbook._planning.estate import Estate, PoolKey, pool_of
from slotbook._planning.hours import HOUR_MS, UNKNOWN, read_hours
from slotbook._planning.lending import replay_together
from slotbook._planning.workload import Workload
from slotbook._wording import counted, listed

# Beyond this share of the autoscaled slot time, the reader is told not to trust the replay.
_TOLERANCE = 0.1
# No record says that fluid scaling is on. The bill does, if a fluid replay is this near and the other is far above it.
_FLUID_TOLERANCE = 0.05


@dataclass(frozen=True)
class Comparison:
    """One reservation's slot-seconds, over the hours in which it was metered and had today's settings."""

    reservation: Reservation
    hour_count: int
    baseline: int
    billed_autoscaled: int
    replayed_autoscaled: int

    @property
    def excess(self) -> int:
        return self.replayed_autoscaled - self.billed_autoscaled

    @property
    def is_off(self) -> bool:
        return abs(self.excess) > _TOLERANCE * self.billed_autoscaled


@dataclass(frozen=True)
class Backtest:
    comparisons: list[Comparison]
    has_timeline: bool

    @property
    def error(self) -> float | None:
        """How far the replayed slot-seconds are above the billed ones, as a share of those. Below is negative."""
        billed = sum(each.baseline + each.billed_autoscaled for each in self.comparisons)
        return sum(each.excess for each in self.comparisons) / billed if billed else None

    @property
    def is_off(self) -> bool:
        return any(each.is_off for each in self.comparisons)

    def notes(self) -> Iterator[str]:
        if not self.comparisons:
            yield (
                "No backtest: no hour of RESERVATIONS_TIMELINE in this window has today's settings."
                if self.has_timeline
                else "No backtest: load RESERVATIONS_TIMELINE for these days, to set the replay beside the bill."
            )
            return
        baseline = sum(each.baseline for each in self.comparisons)
        billed = sum(each.billed_autoscaled for each in self.comparisons)
        replayed = sum(each.replayed_autoscaled for each in self.comparisons)
        hours = counted(max(each.hour_count for each in self.comparisons), "hour")
        note = (
            f"Backtest: over {hours}, today's settings replay to {baseline + replayed:,} slot-seconds, "
            f"{_against(baseline + replayed, baseline + billed)} the {baseline + billed:,} billed."
        )
        if baseline and billed + replayed:
            note += f" Autoscaling alone is {_against(replayed, billed)} its {billed:,}."
        yield note
        if off := sorted((each for each in self.comparisons if each.is_off), key=lambda each: -abs(each.excess)):
            parts = [
                f"{_against(each.replayed_autoscaled, each.billed_autoscaled)} the bill in {each.reservation.id}"
                for each in off
            ]
            yield (
                f"Take the costs on slots as rough: replayed autoscaling is {listed(parts, 3)}. Check that all its "
                "jobs are loaded, and load JOBS_TIMELINE for their true peaks."
            )
        if fluid := [each.reservation.id for each in self.comparisons if each.reservation.is_fluid]:
            yield f"Fluid scaling is taken to be on already in {listed(fluid)}, as only that fits what was billed."


def run_backtest(workload: Workload, estate: Estate) -> Backtest:
    pools: dict[PoolKey, list[Reservation]] = defaultdict(list)
    for key, each in estate.reservations.items():
        if each.max_slots is not None and each.edition in workload.editions and key not in estate.standbys:
            pools[pool_of(each)].append(each)
    comparisons = [each for members in pools.values() for each in _compare(workload, estate, members)]
    has_timeline = bool(comparisons) or bool(read_hours(workload, list(estate.reservations)).is_metered.any())
    return Backtest(comparisons, has_timeline)


def _compare(workload: Workload, estate: Estate, reservations: list[Reservation]) -> list[Comparison]:
    hours = read_hours(workload, [each.key for each in reservations])
    baselines, maxima = np.array([(each.baseline or 0, each.max_slots) for each in reservations]).T[:, :, None]
    has_other_baseline = hours.is_metered & (hours.baseline_slot_ms != baselines * HOUR_MS)
    has_other_maximum = (hours.max_slots != maxima) & (hours.max_slots != UNKNOWN)
    # A sibling with another baseline had other slots to lend.
    has_other_lenders = has_other_baseline.any(axis=0) & np.array([[each.may_borrow] for each in reservations])
    is_comparable = hours.is_metered & ~(has_other_baseline | has_other_maximum | has_other_lenders)
    start, end = workload.window.utc_bounds
    for chosen, reservation in zip(is_comparable, reservations, strict=True):
        if start < (change_time := estate.change_times.get(reservation.key, start)) < end:
            chosen[: math.ceil((change_time - start) / timedelta(hours=1))] = False
    if not is_comparable.any():
        return []
    # Commitments lend as they stood at the end.
    committed = hours.committed_slot_ms.max(axis=0)
    committed_slot_ms = int(committed[is_comparable.any(axis=0)][-1])
    is_comparable &= (committed == committed_slot_ms) | np.array([[not each.may_borrow] for each in reservations])
    hour_ends = 60 * np.arange(1, is_comparable.shape[1] + 1)
    ran_in = [{s.number for s in workload.streams if s.reservation_key == each.key} for each in reservations]

    def compare(settings: list[Reservation]) -> list[Comparison]:
        rules = workload.editions[settings[0].edition].rules
        members = list(zip(settings, ran_in, strict=True))
        outcomes = replay_together(workload.demand, members, committed_slot_ms // HOUR_MS, rules, hour_ends)
        return [
            Comparison(
                reservation,
                int(chosen.sum()),
                int(hours.baseline_slot_ms[number, chosen].sum()) // 1000,
                int(hours.autoscaled_slot_ms[number, chosen].sum()) // 1000,
                int(outcome.autoscaled[:-1][chosen].sum()),
            )
            for number, (reservation, outcome, chosen) in enumerate(zip(settings, outcomes, is_comparable, strict=True))
        ]

    found = compare(reservations)
    if any(each.is_off and each.excess > 0 < each.billed_autoscaled for each in found):
        as_fluid = compare([replace(each, is_fluid=True) for each in reservations])
        found = [
            fluid if held.is_off and abs(fluid.excess) < _FLUID_TOLERANCE * fluid.billed_autoscaled else held
            for held, fluid in zip(found, as_fluid, strict=True)
        ]
    return [each for each in found if each.hour_count]


def _against(replayed: int, billed: int) -> str:
    if not billed:
        return f"{replayed:,} over" if replayed else "0.0% from"
    side = "from" if abs(replayed / billed - 1) < 0.0005 else "over" if replayed > billed else "under"
    return f"{abs(replayed / billed - 1):.1%} {side}"
