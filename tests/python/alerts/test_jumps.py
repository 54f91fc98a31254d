"""Day 0 is a Monday."""

import random

import pytest


def jumps(ledger, today, **settings):
    return [
        (
            *((row[name] - ledger.start).days for name in ("first_date", "last_date")),
            row["excess_cost"],
            row["is_ongoing"],
        )
        for row in ledger.read("cost_jumps", today, **settings)
    ]


@pytest.mark.parametrize(
    ("day_count", "raised", "found"),
    [
        (14, [9], [(9, 9, 24, False)]),
        (14, [0], [(0, 0, 24, False)]),
        (14, [2, 3], [(2, 3, 48, False)]),
        (14, range(3, 14), [(3, 11, 168, True)]),  # no weekend from before shows what one should cost
        (14, range(7, 14), [(7, 13, 168, True)]),
        (14, [5], [(5, 5, 24, False)]),
        (56, [53], [(53, 53, 24, False)]),  # a Friday, and then a usual weekend
        (54, [53], [(53, 53, 24, True)]),
        (21, [2, 9, 16], []),  # a weekly schedule
        (21, range(7), []),  # a fall
        (70, [10, 39, 42], [(10, 10, 24, False), (39, 42, 48, False)]),
        (70, [day for day in range(42, 70) if day % 7 < 5], [(42, 67, 480, True)]),
    ],
)
def test_a_small_bill_that_rises_fivefold(ledger, day_count, raised, found):
    ledger.daily(range(day_count), 6)
    ledger.daily(raised, 24, query_hash="new")
    assert jumps(ledger, day_count) == found


def test_a_lasting_rise_hides_no_later_jump(ledger):
    ledger.daily(range(120))
    ledger.daily(range(60, 120))
    ledger.job(100, 900)
    first, second = jumps(ledger, 120)
    assert first == (60, 87, 2800, True) and (second[:2], second[3]) == ((100, 100), False)


@pytest.mark.parametrize(("end", "words"), [(100, "has lasted to 2025-09-09"), (85, "ended on 2025-08-25")])
def test_a_long_rise_says_that_its_figures_are_of_its_first_days(ledger, end, words):
    ledger.daily(range(100))
    ledger.daily(range(40, end), 300, query_hash="new")
    [row] = ledger.read("cost_jumps", 100)
    assert (row["excess_cost"], row["high_until_date"], row["is_ongoing"]) == (8400, ledger.day(end - 1), end == 100)
    assert row["cause"].startswith(f"These figures are for only the first 28 days of a rise that {words}. Projects")


def test_weekends_a_holiday_and_gaps_make_no_jump(ledger):
    for day in range(40):
        if day not in (9, 10, *range(20, 30)):
            ledger.job(day, 20 if day % 7 > 4 or day == 7 else 100)
    assert jumps(ledger, 40) == []


def test_a_region_whose_records_begin_later_is_no_jump(ledger):
    ledger.daily(range(60))
    ledger.daily(range(40, 60), region="eu", project_id="paris")
    assert jumps(ledger, 60) == []


def test_an_owner_sees_only_the_jumps_of_their_own_use(ledger):
    teams = {name: {"labels": [{"key": "team", "value": name}], "project_id": name} for name in ("ads", "ops")}
    ledger.daily(range(20), 1000, **teams["ads"])
    ledger.daily(range(20), 10, unused=5, **teams["ops"])
    ledger.job(15, 40, unused=7, user_email="ann@example.com", query_hash="new", **teams["ops"])
    [row] = ledger.read("cost_jumps", 20, owner="ops")
    assert [row[name] for name in ("cost", "expected_cost", "user_email", "query_hash")] == [
        50,
        10,
        "ann@example.com",
        "new",
    ]
    assert jumps(ledger, 20) == jumps(ledger, 20, owner="ads") == []


def test_noise_seldom_makes_a_jump(ledger):
    noise = random.Random(3)
    for day in range(730):
        ledger.job(day, (1000 if day % 7 < 5 else 300) * noise.lognormvariate(0, 0.1))
    assert len(jumps(ledger, 730)) <= 10
