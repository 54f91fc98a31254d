"""Day 0 is Monday 2025-06-02, so on day 57 the judged day is the ninth Monday."""

import random
from datetime import date

import pytest

ALL_DAY = range(0, 24, 2)
ETL = {"reservation_id": "admin:US.etl"}


def working(days):
    return [day for day in days if day % 7 < 5]


def raised(ledger, today=57, **settings):
    return [(row["alert"], row["subject"]) for row in ledger.read("alerts", today, **settings)]


def checks(ledger, today=57, **settings):
    return {(row["alert"], row["subject"]): row for row in ledger.read("alert_checks", today, **settings)}


def budget(ledger, today, dollars):
    return checks(ledger, today, budget=dollars)["budget", "total"]


@pytest.mark.parametrize(
    ("today", "hour", "judged"),
    [
        (date(2025, 7, 1), 0, date(2025, 6, 30)),
        (date(2025, 7, 1), -1 / 3600, date(2025, 6, 29)),
        (date(2025, 11, 2), 23.5, date(2025, 11, 1)),  # a day of 25 hours
        (date(2026, 3, 9), 0, date(2026, 3, 8)),  # after one of 23
    ],
)
def test_an_empty_store_is_stale_on_the_last_complete_pacific_day(ledger, today, hour, judged):
    [row] = ledger.read("alerts", (today - ledger.start).days, hour)
    assert (row["alert"], row["billing_date"], row["cost"]) == ("stale", judged, None)


def test_a_quiet_organization_is_not_stale_until_it_misses_a_working_day(ledger):
    ledger.daily(working(range(54)), hours=(9, 13, 17))
    assert [raised(ledger, today, hour=6) for today in (54, 56)] == [[], []]
    assert raised(ledger, 57, hour=6) == raised(ledger, 63) == raised(ledger, 5000) == [("stale", "total")]


def test_a_quiet_weekend_does_not_hide_that_loads_stopped_on_friday(ledger):
    ledger.daily(working(range(53)), hours=(9, 13, 17))
    ledger.job(53, 33, hour=9)
    [friday], [sunday] = ledger.read("alerts", 54), ledger.read("alerts", 56)
    assert "partly loaded" in friday["cause"] and "2025-07-25 09:00" in sunday["cause"]


def test_a_day_that_lacks_its_second_half_is_stale_though_the_next_is_loaded(ledger):
    ledger.daily([*range(56), 57], hours=ALL_DAY)
    ledger.daily([56], 50, hours=range(0, 12, 2))
    assert raised(ledger) == [("stale", "total")]


def test_a_schedule_in_utc_is_not_cut_by_daylight_saving(ledger):
    ledger.start = date(2025, 9, 8)
    ledger.daily(range(55), hours=range(1, 21))
    ledger.daily([55, 56], hours=range(20))
    assert raised(ledger) == []


def test_a_region_that_stopped_is_stale_and_hides_no_spike_elsewhere(ledger):
    ledger.daily(range(120), hours=ALL_DAY)
    ledger.daily(range(54), 300, region="eu", project_id="paris")
    ledger.daily([3, 4, 5, 31], 1, region="asia-east1", project_id="taipei")
    ledger.job(56, 200)
    assert raised(ledger) == [("spike", "shop"), ("stale", "eu")]
    assert raised(ledger, 120) == [], "after eight weeks it is taken to be retired"


@pytest.mark.parametrize("worked", [[49, 56], [0, 7], [2, 3, 4, 11, 12, 15, 49, 56]])
def test_a_region_that_runs_now_and_then_is_never_stale(ledger, worked):
    ledger.daily(range(120), hours=ALL_DAY)
    ledger.daily(worked, 0.01, region="asia-east1", project_id="taipei")
    assert raised(ledger, worked[-1] + 8) == raised(ledger, worked[-1] + 50) == []


def test_a_weekly_region_is_stale_only_on_its_weekday(ledger):
    ledger.daily(range(70))
    ledger.daily(range(0, 57, 7), 1, region="eu", project_id="paris")
    assert (raised(ledger, 64), raised(ledger, 65)) == ([("stale", "eu")], [])


def test_a_large_project_with_no_job_is_stale_until_it_seems_retired(ledger):
    ledger.daily(range(70))
    ledger.daily(range(50), 1000, project_id="large")
    found = checks(ledger, budget=30000)
    assert [key for key, row in found.items() if row["outcome"] == "alert"] == [("budget", "total"), ("stale", "large")]
    assert "after 2025-07-21, and it usually has 90.9%" in found["stale", "large"]["cause"]
    july = found["budget", "total"]
    assert july["expected_cost"] == 31 * 1100 and "missing for 7 days" in july["cause"]
    assert (raised(ledger, 64), raised(ledger, 65)) == ([("stale", "large")], [])


def test_a_large_project_is_missed_only_on_days_that_it_usually_works(ledger):
    ledger.daily(range(57))
    ledger.daily(working(range(54)), 1000, project_id="office")
    ledger.daily([27, 41, 48], 5000, project_id="seldom")
    assert (raised(ledger, 56), raised(ledger, 57)) == ([], [("stale", "office")])


def test_a_project_that_comes_back_is_no_spike_and_no_jump(ledger):
    ledger.daily(range(92))
    ledger.daily([*range(56), 91], 1000, project_id="large")
    assert raised(ledger, 92) == ledger.read("cost_jumps", 92) == []


def test_a_quiet_day_counts_as_zero_and_a_gap_is_skipped(ledger):
    ledger.daily([*working(range(7)), *working(range(35, 57))])
    ledger.job(55, 60)
    ledger.daily(working(range(-7, 0)))
    sunday, monday = (checks(ledger, today)["spike", "total"] for today in (56, 57))
    assert (sunday["outcome"], monday["outcome"], monday["expected_cost"]) == ("too_little_history", "passed", 100)
    ledger.daily(working(range(7, 35)))
    sunday = checks(ledger, 56)["spike", "total"]
    assert (sunday["outcome"], sunday["expected_cost"]) == ("alert", 0)


def test_a_new_project_can_spike_and_a_small_silent_one_is_no_alert(ledger):
    ledger.daily(range(57))
    ledger.daily(range(56), 20, project_id="silent")
    ledger.job(56, 51, project_id="new")
    ledger.job(57, 9000)
    [row] = ledger.read("alerts", 57)
    assert (row["subject"], row["cost"], row["expected_cost"]) == ("new", 51, 0)


def test_unused_slots_raise_the_total_and_no_project(ledger):
    ledger.daily(range(56), 10, unused=90, **ETL)
    ledger.job(56, 11, unused=390, **ETL)
    [row] = ledger.read("alerts", 57)
    assert (row["subject"], row["cause"]) == (
        "total",
        "$401.00 against $100.00 on a usual Monday. Slots held and not used rose by $300.00, most in admin:US.etl.",
    )


def test_a_timeline_that_starts_is_no_spike_and_no_jump(ledger):
    ledger.daily(range(52), 100, estimate_reason="held_slots_unknown", **ETL)
    ledger.daily(range(52, 57), 60, unused=900, **ETL)
    ledger.timeline([1] * 52 + [0] * 5)
    outcomes = {subject: row["outcome"] for (_, subject), row in checks(ledger).items()}
    assert outcomes == {"total": "too_little_history", "shop": "passed"}
    assert ledger.read("cost_jumps", 57) == []


def test_a_timeline_that_stops_is_stale_though_list_prices_raise_the_cost(ledger):
    ledger.daily(range(52), 600, **ETL)
    ledger.daily(range(52, 57), 1000, estimate_reason="held_slots_unknown", **ETL)
    ledger.timeline([0] * 52 + [1] * 5)
    assert raised(ledger) == [("stale", "admin:US.etl")]
    july = budget(ledger, 57, 1)
    assert july["expected_cost"] == 23 * 600 + 5 * 1000 + 3 * 600 and "leaves out unused slots" in july["cause"]
    assert ledger.read("cost_jumps", 57) == []


def test_unpriced_jobs_are_stale_only_in_place_of_the_usual_work(ledger):
    ledger.daily(range(56))
    ledger.daily([55, 56], None)
    assert checks(ledger, 56)["stale", "total"]["outcome"] == "unpriced"
    assert "leaves out 2 unpriced jobs" in budget(ledger, 57, 1)["cause"]
    assert raised(ledger) == [("stale", "total")]


def test_jobs_that_get_a_price_are_no_spike(ledger):
    ledger.daily(range(56), None)
    ledger.job(56, 100)
    assert raised(ledger) == [] and ledger.read("cost_jumps", 57) == []


def test_the_cause_names_the_three_queries_that_rose_most(ledger):
    ledger.daily(range(57), 500)
    ledger.job(49, 900, query_hash=None, dbt_model="model.m")  # last week's spike is not the yardstick
    ledger.job(56, 80, query_hash=None, dbt_model="model.m", job_id="a", **ETL)
    ledger.job(56, 70, query_hash="text:1", target_table="shop.d.t", job_id="b")
    ledger.job(56, 60, query_hash=None, user_email="ann@example.com", job_id="c", project_id="lab")
    ledger.job(56, 50, query_hash="fourth")
    assert checks(ledger)["spike", "total"]["cause"] == (
        "$760.00 against $500.00 on a usual Monday. Projects that rose most: shop +$200.00, lab +$60.00. "
        "Queries that rose most: dbt model model.m +$80.00 in a reservation (job a in shop); "
        "writes to shop.d.t +$70.00 on demand (job b in shop); "
        "jobs of ann@example.com +$60.00 on demand (job c in lab)."
    )


def test_the_forecast_adds_each_day_left_at_its_weekday(ledger):
    """After 11 July there are 14 working days and 6 others."""
    for day in range(40):
        ledger.job(day, 0 if day == 31 else 60 if day == 32 else 120 if day % 7 < 5 else 50)
    over, within = budget(ledger, 40, 2979.99), budget(ledger, 40, 2980)
    assert (over["cost"], over["expected_cost"], over["outcome"], within["outcome"]) == (1000, 2980, "alert", "passed")
    assert "compute only" in over["cause"]


@pytest.mark.parametrize(
    ("risen", "today", "forecast", "at_the_rate"),
    [
        (range(58, 72), 72, 13900, "$31,000"),
        (range(69, 72), 72, 5800, "$22,900"),  # all 19 days left, whether the rise has reached their weekday or not
        (range(63, 67), 67, 6700, "$28,300"),  # the weekend came before the rise
        (working(range(56, 68)), 68, 8500, "$22,000"),  # the weekend was a pause in it
        ([65, 69, 70, 71], 72, 6700, "$23,800"),
        (working(range(63, 70)), 70, 7600, "$21,100"),  # a weekend off ends no rise
        ([70, 71], 72, 4900, None),
        (range(58, 71), 72, 13000, None),
    ],
)
def test_a_rise_that_is_going_on_is_held_against_the_budget(ledger, risen, today, forecast, at_the_rate):
    ledger.daily(range(today))
    ledger.daily(risen, 900, query_hash="new")
    row = budget(ledger, today, forecast)
    assert (row["expected_cost"], row["outcome"]) == (forecast, "alert" if at_the_rate else "passed")
    assert (f"daily excess, the month comes to {at_the_rate}." in row["cause"]) == bool(at_the_rate)


def test_the_first_of_a_month_closes_the_last_and_missing_days_are_no_saving(ledger):
    ledger.daily(day for day in range(62) if day not in (50, 51))
    july, august = budget(ledger, 60, 3000), budget(ledger, 61, 3000)
    assert [(row["cost"], row["expected_cost"]) for row in (july, august)] == [(2900, 3100), (100, 3100)]
    assert "missing for 2 days" in july["cause"] and "30 days left" in august["cause"]
    assert budget(ledger, 95, 1)["outcome"] == "incomplete"


def test_with_little_history_only_an_overrun_is_an_alert(ledger):
    ledger.daily(range(10))
    within, over = budget(ledger, 10, 1000), budget(ledger, 10, 999)
    assert (within["outcome"], over["outcome"], over["expected_cost"]) == ("too_little_history", "alert", None)


def test_noise_seldom_makes_a_spike_and_never_hides_a_doubling(ledger):
    """Each project is a trial, with a tenth of log-normal noise."""
    noise = random.Random(1)
    for trial in range(1200):
        for day in range(0, 57, 7):
            cost = 1000 * noise.lognormvariate(0, 0.1) * (2 if day == 56 and trial < 200 else 1)
            ledger.job(day, cost, project_id=str(trial))
    spikes = [int(subject) for _, subject in raised(ledger) if subject != "total"]
    caught = sum(trial < 200 for trial in spikes)
    assert caught >= 190 and len(spikes) - caught <= 15


@pytest.mark.parametrize("job_count", [3, 30])
def test_jobs_at_random_office_hours_are_seldom_stale(ledger, job_count):
    """Work on every other day gives no day the help of the next one's jobs, as on a morning before work."""
    noise = random.Random(2)
    for day in range(700):
        if day % 7 in (0, 2, 4):
            count = round(job_count * noise.uniform(0.5, 1.5))
            ledger.daily([day], hours=[noise.triangular(7, 20) for _ in range(count)])
    assert sum(not row["is_complete"] for row in ledger.read("expected_costs", 700) if row["cost"]) <= 4
