"""Reservations that share idle slots: the model against Google's examples, then the replay against the model."""

import pytest
from support.bigquery_model import Reservation, play, play_alone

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
