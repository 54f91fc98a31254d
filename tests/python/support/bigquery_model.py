"""BigQuery's slots, played one second at a time as Google's "Understand slots" page describes them.

It is the yardstick for slotbook's replay, so it is plain, slow and exact, and shares no code with it.
Work is in slot-milliseconds, and sizes are in slots.
"""

from collections import deque
from dataclasses import dataclass, field
from fractions import Fraction

STEP = 50
HOLD_SECONDS = 60
MS = 1000


@dataclass(frozen=True)
class Reservation:
    baseline: int
    # Baseline plus autoscaling. Idle slots come on top, unless a scaling mode makes it a limit on everything.
    max_slots: int
    ignore_idle_slots: bool = False
    scaling_mode: str | None = None
    is_fluid: bool = False
    hold_seconds: int = HOLD_SECONDS

    def idle_wanted(self, waiting):
        if self.ignore_idle_slots or self.scaling_mode == "AUTOSCALE_ONLY":
            return 0
        if self.scaling_mode:
            waiting = min(waiting, self.max_slots * MS)
        return max(waiting - self.baseline * MS, 0)

    def room_to_scale(self, borrowed):
        if self.scaling_mode == "IDLE_SLOTS_ONLY":
            return 0
        return (self.max_slots - self.baseline) * MS - (borrowed if self.scaling_mode else 0)


@dataclass
class Record:
    """What happened to one reservation. Each list has one entry for each second."""

    used: list = field(default_factory=list)
    borrowed: list = field(default_factory=list)
    autoscaled: list = field(default_factory=list)
    backlog: list = field(default_factory=list)
    longest_wait: int = 0
    work_times_wait: int = 0


class _Running:
    def __init__(self):
        self.record = Record()
        self.queue = deque()
        self.waiting = 0
        self.scaled = 0
        self.scaled_up_at = 0

    def arrive(self, second, work):
        if work:
            self.queue.append([second, work])
            self.waiting += work

    def serve(self, second, work):
        """First come, first served."""
        self.waiting -= work
        self.record.used.append(work)
        self.record.backlog.append(self.waiting)
        while work:
            arrival, left = self.queue[0]
            portion = min(left, work)
            work -= portion
            self.queue[0][1] -= portion
            self.record.longest_wait = max(self.record.longest_wait, second - arrival)
            self.record.work_times_wait += portion * (second - arrival)
            if portion == left:
                self.queue.popleft()

    def scale(self, second, work, reservation):
        """A rise starts the hold anew. Once that has run out, capacity may fall in every second."""
        wanted = -(-work // (STEP * MS)) * STEP
        if wanted > self.scaled:
            self.scaled, self.scaled_up_at = wanted, second
        elif reservation.is_fluid or second - self.scaled_up_at >= reservation.hold_seconds:
            self.scaled = wanted
        self.scaled = min(self.scaled, reservation.max_slots - reservation.baseline)
        self.record.autoscaled.append(self.scaled)


def share_equally(supply, wishes):
    """Equal shares, where what one does not want goes to the others."""
    shares = [0] * len(wishes)
    modest_first = sorted((index for index, wish in enumerate(wishes) if wish), key=wishes.__getitem__)
    for served, index in enumerate(modest_first):
        others = len(modest_first) - served
        if wishes[index] * others <= supply:
            shares[index] = wishes[index]
        else:
            shares[index] = Fraction(supply, others) if supply % others else supply // others
        supply -= shares[index]
    return shares


def play(reservations, demands, committed=0):
    """A Record for each reservation of one admin project, region and edition.

    `demands` has the work that arrives in each second, for each reservation. Play goes on past that, until all is
    done and scaled down, or until what is left can never run.
    """
    states = [_Running() for _ in reservations]
    pairs = list(zip(reservations, states, strict=True))
    length = max(map(len, demands))
    second = 0
    while second < length or any(state.waiting or state.scaled for state in states):
        for state, demand in zip(states, demands, strict=True):
            state.arrive(second, demand[second] if second < len(demand) else 0)

        on_baseline = [min(state.waiting, reservation.baseline * MS) for reservation, state in pairs]
        paid_for = max(committed, sum(reservation.baseline for reservation in reservations)) * MS
        wishes = [reservation.idle_wanted(state.waiting) for reservation, state in pairs]
        loans = share_equally(paid_for - sum(on_baseline), wishes)

        for (reservation, state), own, borrowed in zip(pairs, on_baseline, loans, strict=True):
            on_autoscaled = min(state.waiting - own - borrowed, reservation.room_to_scale(borrowed))
            state.scale(second, on_autoscaled, reservation)
            state.serve(second, own + borrowed + on_autoscaled)
            state.record.borrowed.append(borrowed)

        second += 1
        if second > length and not any(state.record.used[-1] or state.scaled for state in states):
            break
    return [state.record for state in states]


def play_alone(demand, baseline, max_slots, committed=0, **settings):
    return play([Reservation(baseline, max_slots, **settings)], [demand], committed)[0]
