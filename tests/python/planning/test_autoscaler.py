"""The fast replay of one reservation against the model, which walks through every second with a real baseline."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.bigquery_model import play_alone

from slotbook._planning.autoscaler import Rules, Series

slot_ms = st.one_of(st.just(0), st.integers(0, 8).map(lambda steps: steps * 50_000), st.integers(0, 600_000))
run = st.tuples(slot_ms, st.sampled_from([1, 1, 1, 2, 3, 29, 59, 60, 61]))
gap = st.tuples(st.just(0), st.sampled_from([60, 119, 120, 200]))
runs = st.lists(st.one_of(run, run, run, gap), min_size=1, max_size=8)
stretch = runs.map(lambda pairs: [value for value, seconds in pairs for _ in range(seconds)])


def whole_minutes(values):
    """Padded in front, so that work can end with its stretch."""
    return [0] * (-len(values) % 60) + values


def series_of(demand):
    by_minute = np.array(demand, dtype=np.int64).reshape(-1, 60)
    return Series(np.flatnonzero(by_minute.any(axis=1)), by_minute[by_minute.any(axis=1)].ravel())


def autoscaled_slot_seconds(slots):
    demand = [1000 * each for each in slots] + [0] * (-len(slots) % 60)
    return series_of(demand).replay(500, Rules(50, 60), np.array([len(demand) // 60])).held[:, 0].sum()


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.lists(stretch.map(whole_minutes), min_size=1, max_size=3),
    st.integers(0, 6),
    st.integers(0, 8),
    st.sampled_from([1, 2, 5, 60, 60]),
)
def test_fast_replay_equals_the_model(stretches, baseline_steps, extra_steps, hold_seconds):
    baseline, max_slots = 50 * baseline_steps, 50 * max(baseline_steps + extra_steps, 1)
    demand, ends = [value for values in stretches for value in values], np.cumsum(list(map(len, stretches)))
    series = series_of(demand)
    fast = series.replay(max_slots, Rules(50, hold_seconds), ends // 60)

    for is_fluid in (False, True):
        plain = play_alone(demand, baseline, max_slots, is_fluid=is_fluid, hold_seconds=hold_seconds)
        expected = [part.sum() for part in np.split(np.array(plain.autoscaled), ends)]
        assert fast.autoscaled(is_fluid)[:, baseline_steps].tolist() == expected

    longest = plain.longest_wait
    assert math.ceil(fast.delay.longest_seconds) == longest
    assert series.keeps_up(max_slots, longest)
    assert longest == 0 or not series.keeps_up(max_slots, longest - 1)
    assert fast.delay.mean_seconds == pytest.approx(plain.work_times_wait / max(sum(demand), 1))
    assert fast.delay.seconds_with_backlog == np.count_nonzero(plain.backlog)
    assert fast.overtime_seconds == np.count_nonzero(plain.used[len(demand) :])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(stretch.map(whole_minutes), st.sampled_from([0, 1, 5, 30, 600]))
def test_the_least_maximum_keeps_the_limit_and_one_step_less_does_not(demand, limit):
    slots = 50 * series_of(demand).least_steps(50, limit)
    assert play_alone(demand, 0, slots).longest_wait <= limit
    assert slots == 50 or play_alone(demand, 0, slots - 50).longest_wait > limit


def test_after_a_hold_capacity_falls_every_second():
    assert autoscaled_slot_seconds([100] + [0] * 59 + [50, 0]) == 100 * 60 + 50


def test_only_a_higher_peak_restarts_the_hold():
    assert autoscaled_slot_seconds([100] + [0] * 29 + [100]) == 100 * 60
    assert autoscaled_slot_seconds([100] + [0] * 29 + [200]) == 100 * 30 + 200 * 60


def test_a_century_of_carried_work_is_billed_without_being_played():
    century = 100 * 365 * 86400
    result = series_of([50_000 * century] + [0] * 59).replay(50, Rules(50, 60), np.array([1]))
    assert result.held[:, 0].sum() == 50 * century
    assert result.delay.longest_seconds == century - 1
