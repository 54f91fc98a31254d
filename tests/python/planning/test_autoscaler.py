"""The fast replay against a plain one that walks through every second with a real baseline."""

from collections import deque
from dataclasses import dataclass
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotbook._planning.autoscaler import Autoscaler, Rules, keeps_up, replay


@dataclass
class Plain:
    autoscaled: list[int]
    waits: list[tuple[int, int]]
    backlogs: list[int]


def plain_replay(demand, baseline, max_slots, hold_seconds):
    result = Plain([], [], [])
    queue = deque()
    granted, granted_at = 0, 0
    for second in count():
        if second < len(demand):
            queue.append([second, demand[second]])
        elif not queue and not granted:
            return result
        served = 0
        while queue and (served < max_slots * 1000 or not queue[0][1]):
            portion = min(queue[0][1], max_slots * 1000 - served)
            served += portion
            queue[0][1] -= portion
            result.waits.append((second - queue[0][0], portion))
            if not queue[0][1]:
                queue.popleft()
        wanted = 0
        while (baseline + wanted) * 1000 < served:
            wanted += 50
        if wanted > granted:
            granted, granted_at = wanted, second
        elif second - granted_at >= hold_seconds:
            granted = wanted
        result.autoscaled.append(granted)
        result.backlogs.append(sum(work for _, work in queue))


def autoscaled_slot_seconds(counts, baseline):
    return sum(int(seconds) * max(50 * steps - baseline, 0) for steps, seconds in enumerate(counts))


slot_ms = st.one_of(st.just(0), st.integers(0, 8).map(lambda steps: steps * 50_000), st.integers(0, 600_000))
runs = st.lists(st.tuples(slot_ms, st.sampled_from([1, 1, 1, 2, 3, 29, 59, 60, 61])), min_size=1, max_size=12)
stretch = runs.map(lambda pairs: [value for value, seconds in pairs for _ in range(seconds)])


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(stretch, min_size=1, max_size=4), st.integers(0, 6), st.integers(0, 8), st.sampled_from([1, 2, 5, 60]))
def test_fast_replay_equals_plain_replay(stretches, baseline_steps, extra_steps, hold_seconds):
    baseline, max_slots = 50 * baseline_steps, 50 * max(baseline_steps + extra_steps, 1)
    demand = [value for values in stretches for value in values]
    arrays = [np.array(values) for values in stretches]
    fast = replay(arrays, max_slots, Rules(50, hold_seconds))

    ends = np.cumsum([len(values) for values in stretches])
    for counts, hold in ((fast.held, hold_seconds), (fast.needed, 0)):
        plain = plain_replay(demand, baseline, max_slots, hold)
        expected = [int(part.sum()) for part in np.split(np.array(plain.autoscaled), ends)]
        assert [autoscaled_slot_seconds(part, baseline) for part in counts] == expected

    longest = max(wait for wait, work in [(0, 1), *plain.waits] if work)
    assert np.ceil(fast.delay.longest_seconds) == longest
    assert keeps_up(arrays, max_slots, longest)
    assert longest == 0 or not keeps_up(arrays, max_slots, longest - 1)
    waited = sum(wait * work for wait, work in plain.waits)
    assert fast.delay.mean_seconds == pytest.approx(waited / max(sum(demand), 1))
    assert fast.delay.seconds_with_backlog == np.count_nonzero(plain.backlogs)
    assert fast.overtime_seconds == np.count_nonzero(plain.backlogs[len(demand) - 1 :])


def test_after_a_hold_capacity_falls_every_second():
    held = Autoscaler(60).follow(np.array([2] + [0] * 59 + [1, 0]))
    assert held.tolist() == [2] * 60 + [1, 0]


def test_only_a_higher_peak_restarts_the_hold():
    assert Autoscaler(60).follow(np.array([2] + [0] * 29 + [2] + [0] * 70)).sum() == 2 * 60
    assert Autoscaler(60).follow(np.array([2] + [0] * 29 + [4] + [0] * 70)).sum() == 2 * 30 + 4 * 60


def test_a_century_of_carried_work_is_billed_without_being_played():
    century = 100 * 365 * 86400
    result = replay([np.array([50_000 * century])], 50, Rules(50, 60))
    assert sum(autoscaled_slot_seconds(counts, 0) for counts in result.held) == 50 * century
    assert result.delay.longest_seconds == century - 1
