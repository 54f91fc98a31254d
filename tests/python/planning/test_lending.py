"""Reservations that share idle slots: the model against Google's examples, then the replay against the model."""

import math
import random
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pytest
from support.bigquery_model import Reservation, play, play_alone

from slotbook._planning import changes
from slotbook._planning.autoscaler import Rules
from slotbook._planning.demand import Demand
from slotbook._planning.lending import replay_together

ETL, DASHBOARD = Reservation(700, 1300), Reservation(300, 1100)


def first_second(reservations, slots, committed=0):
    records = play(reservations, [[1000 * wanted] for wanted in slots], committed)
    return [(record.used[0] / 1000, record.autoscaled[0]) for record in records]


@pytest.mark.parametrize(
    ("reservations", "committed", "wanted", "used_and_autoscaled"),
    [
        ([Reservation(500, 500), Reservation(100, 100)], 0, [0, 9000], [(0, 0), (600, 0)]),
        ([Reservation(500, 500), Reservation(100, 100)], 0, [500, 9000], [(500, 0), (100, 0)]),
        ([Reservation(500, 500), Reservation(0, 0)], 0, [500, 9000], [(500, 0), (0, 0)]),
        ([ETL, DASHBOARD], 0, [9000, 300], [(1300, 600), (300, 0)]),
        ([ETL, DASHBOARD], 1000, [9000, 0], [(1600, 600), (0, 0)]),
        ([ETL, DASHBOARD], 0, [0, 9000], [(0, 0), (1800, 800)]),
        ([ETL, DASHBOARD], 0, [1001, 0], [(1001, 50), (0, 0)]),
        ([Reservation(1000, 1500)], 1600, [9000], [(2100, 500)]),
        ([Reservation(0, 1000)], 0, [450], [(450, 450)]),
        ([Reservation(0, 0)] * 3, 1200, [9000] * 3, [(400, 0)] * 3),
        ([Reservation(0, 0)] * 2, 1000, [100, 9000], [(100, 0), (900, 0)]),
        ([Reservation(100, 100, ignore_idle_slots=True), DASHBOARD], 0, [9000, 0], [(100, 0), (0, 0)]),
        ([Reservation(100, 100, ignore_idle_slots=True), DASHBOARD], 0, [0, 400], [(0, 0), (400, 0)]),
        ([Reservation(200, 1000, scaling_mode="ALL_SLOTS")], 700, [9000], [(1000, 300)]),
        ([Reservation(200, 1000, scaling_mode="IDLE_SLOTS_ONLY")], 700, [9000], [(700, 0)]),
        ([Reservation(200, 1000, scaling_mode="IDLE_SLOTS_ONLY")], 2000, [9000], [(1000, 0)]),
        ([Reservation(200, 1000, True, "AUTOSCALE_ONLY")], 700, [9000], [(1000, 800)]),
    ],
)
def test_the_model_gives_googles_figures(reservations, committed, wanted, used_and_autoscaled):
    assert first_second(reservations, wanted, committed) == used_and_autoscaled


def test_the_model_queues_what_does_not_fit():
    record = play_alone([2_000_000], 1000, 1000)
    assert (record.used, record.backlog, record.longest_wait) == ([1_000_000] * 2, [1_000_000, 0], 1)


def test_the_model_holds_a_peak_for_a_minute_and_then_falls_at_once():
    demand = [100_000] + [0] * 60 + [50_000, 0]
    assert play_alone(demand, 0, 500).autoscaled[:61] == [100] * 60 + [0]
    assert play_alone(demand[:1] + demand[2:], 0, 500).autoscaled == [100] * 60 + [50, 0]
    assert play_alone(demand, 0, 500, is_fluid=True).autoscaled == [100] + [0] * 60 + [50, 0]


def test_the_model_holds_a_new_peak_anew():
    assert play_alone([100_000] + [0] * 29 + [200_000], 0, 500).autoscaled == [100] * 30 + [200] * 60 + [0]


def random_reservation(rng):
    baseline = rng.choice([0, 0, 50, 100, 200, 75])
    mode = rng.choice([None, None, None, "ALL_SLOTS", "AUTOSCALE_ONLY", "IDLE_SLOTS_ONLY" if baseline else None])
    headroom = rng.choice([50, 100, 300] + [0] * bool(baseline and not mode))
    ignores = mode == "AUTOSCALE_ONLY" or (not mode and rng.random() < 0.2)
    return Reservation(baseline, baseline + headroom, ignores, mode, is_fluid=rng.random() < 0.3)


def random_rows(rng, stream_count, day_minutes):
    """Stream, second and slot-ms. Bursts gather at midnights, so that holds and carried work cross them."""
    midnights = [0, *accumulate(60 * minutes for minutes in day_minutes)]
    centres = [*rng.choices(midnights, k=3), midnights[-1], rng.randrange(midnights[-1])]
    rows = []
    for _ in range(rng.randint(1, 5 * stream_count)):
        stream, start = rng.randrange(stream_count), rng.choice(centres) + rng.randint(-90, 60)
        slot_ms = rng.choice([50_000 * rng.randint(1, 8), rng.randint(1, 400_000)])
        seconds = range(start, start + rng.choice([1, 1, 2, 10, 59, 61]))
        rows += [(stream, second, slot_ms) for second in seconds if 0 <= second < midnights[-1]]
    rng.shuffle(rows)
    return rows


def laid_out(rows, streams, day_minutes, days, scale):
    """The work of these streams in each second of these days."""
    midnights = [0, *accumulate(60 * minutes for minutes in day_minutes)]
    seconds = [0] * midnights[-1]
    for stream, second, slot_ms in rows:
        seconds[second] += slot_ms * (stream in streams)
    return [round(slot_ms * scale) for day in days for slot_ms in seconds[midnights[day] : midnights[day + 1]]]


def as_planned(reservation):
    return changes.Reservation(
        *("us", "admin", "name", "admin:US.name", "enterprise", reservation.baseline, reservation.max_slots),
        is_fluid=reservation.is_fluid,
        may_borrow=not reservation.ignore_idle_slots,
        scaling_mode=reservation.scaling_mode,
    )


def played_in_bursts(reservations, demands, committed):
    """Each reservation's autoscaled slots by second, longest wait and last busy second. It skips quiet hours."""
    length, is_busy = len(demands[0]), np.any(demands, axis=0)
    autoscaled = np.zeros((len(reservations), length + 86400), dtype=np.int64)
    waits, last_busy, start = [0] * len(reservations), [0] * len(reservations), 0
    while is_busy[start:].any():
        start += int(is_busy[start:].argmax())
        stop = start + 1
        while True:
            records = play(reservations, [demand[start:stop] for demand in demands], committed)
            end = start + len(records[0].used)
            if not is_busy[stop : end + 120].any():
                break
            stop += 1 + int(np.flatnonzero(is_busy[stop : end + 120])[-1])
        for number, record in enumerate(records):
            autoscaled[number, start:end] = record.autoscaled
            waits[number] = max(waits[number], record.longest_wait)
            last_busy[number] = max([last_busy[number], *(start + 1 + np.flatnonzero(record.used))])
        start = end
    return autoscaled, waits, last_busy


def check_against_the_model(rng, day_minutes):
    reservations = [random_reservation(rng) for _ in range(rng.randint(1, 4))]
    committed, scale = rng.choice([0, 0, 100, 450]), rng.choice([1, 1, 1.25, 0.5])
    stream_count = len(reservations) + 2
    owners = [*range(len(reservations)), rng.randrange(len(reservations)), None]
    groups = [{s for s, owner in enumerate(owners) if owner == number} for number in range(len(reservations))]
    rows, days = random_rows(rng, stream_count, day_minutes), list(range(len(day_minutes)))

    blocks = np.array_split(np.array(rows, dtype=np.int64).reshape(-1, 3), rng.randint(1, 3))
    demand = replace(Demand.of((block.T for block in blocks), stream_count, day_minutes), scale=scale)
    if rng.random() < 0.3:
        days = sorted(rng.sample(days, rng.randint(1, len(days))))
        demand = demand.on_days(days)
    demands = [laid_out(rows, group, day_minutes, days, scale) for group in groups]
    length = len(demands[0])
    ends = np.array(sorted({*rng.choices(range(1, length // 60 + 1), k=2), length // 60}))

    members = list(zip(map(as_planned, reservations), groups, strict=True))
    outcomes = replay_together(demand, members, committed, Rules(50, 60), ends)
    autoscaled, waits, last_busy = played_in_bursts(reservations, demands, committed)
    has_idle_slots = committed or sum(each.baseline for each in reservations)
    for reservation, outcome, slots, wait, end in zip(
        reservations, outcomes, autoscaled, waits, last_busy, strict=True
    ):
        assert outcome.autoscaled.tolist() == [part.sum() for part in np.split(slots, 60 * ends)]
        assert outcome.overtime_seconds == max(end - length, 0)
        # The delay printed counts on no more idle slots, so a borrower's real one may be shorter.
        assert math.ceil(outcome.longest_delay_seconds) >= wait
        if reservation.ignore_idle_slots or not has_idle_slots:
            assert math.ceil(outcome.longest_delay_seconds) == wait


@pytest.mark.parametrize("seed", range(150))
def test_replay_together_equals_the_model(seed):
    """Days of a few minutes, so that many weeks fit."""
    rng = random.Random(seed)
    check_against_the_model(rng, [rng.randint(1, 4) for _ in range(rng.choice([1, 2, 8, 15]))])


@pytest.mark.parametrize("seed", range(6))
def test_replay_together_equals_the_model_when_the_clocks_change(seed):
    check_against_the_model(random.Random(seed), [[1380, 1440], [1500, 1440], [1440, 1500, 1380]][seed % 3])


def test_work_carried_for_days_past_the_end_is_all_billed():
    seconds = 3 * 86400
    demand = Demand.of([([0], [0], [150_000 * seconds])], 1, [1])
    [outcome] = replay_together(demand, [(as_planned(Reservation(50, 150)), {0})], 0, Rules(50, 60), np.array([1]))
    assert (outcome.autoscaled.sum(), outcome.overtime_seconds) == (100 * seconds, seconds - 60)
