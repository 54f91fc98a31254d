"""`recommend` on workloads whose cheapest choice is known, one to a day."""

import random
from datetime import datetime, timedelta

import pytest
from support.records import MIB, TIB, job, reservation_minute

ETL = {"reservation": "admin:US.etl", "edition": "ENTERPRISE"}
IN_VIRGINIA = {"reservation": "admin:us-east4.etl", "edition": "ENTERPRISE", "region": "us-east4"}
SNAPSHOT = {
    "project_id": "admin",
    "capacity_commitment_id": "1",
    "commitment_plan": "THREE_YEAR",
    "state": "ACTIVE",
    "slot_count": "100",
    "edition": "ENTERPRISE",
}


def work(name, day, slots, seconds, tib, at="18:00:00", **fields):
    fields = {"project": name, "bytes_billed": tib and round(tib * TIB)} | fields
    return job(name, f"2025-06-{day:02} {at}", ran=seconds, slot_ms=slots and slots * seconds * 1000, **fields)


def random_bursts(day):
    draw = random.Random(7)
    for number in range(60):
        at = f"{draw.randint(8, 23):02}:{draw.randint(0, 59):02}:{draw.randint(0, 59):02}"
        yield work(f"burst{number}", day, draw.randint(10, 300), draw.randint(1, 900), 5, at, project="bursty")


def flat_hour(number):
    created = str(datetime(2025, 6, 2, 16) + timedelta(hours=number))
    return job(f"flat{number}", created, ran=3600, slot_ms=360_000_000, bytes_billed=10 * TIB, region="EU")


@pytest.fixture(scope="module")
def store(blank, copy_of):
    commands = copy_of(blank)
    commands.workspace.load(
        [
            work("light", 1, 500, 3600, 0.001),
            work("scanner", 2, 100, 3600, 10),
            work("cruncher", 2, 1000, 3600, 0.16),
            work("steady", 3, 100, 86399, 100, at="07:00:00"),
            work("peaky", 5, 200, 100, 10),
            work("trainer", 6, 100, 3600, 1, statement_type="CREATE_MODEL"),
            work("wide", 7, 3000, 3600, 100),
            work("huge", 8, 5000, 3600, 1, **ETL),
            work("hidden", 9, 100, 3600, None, **ETL),
            work("unmeasured", 10, None, 3600, 1),
            work("measured", 10, 100, 3600, 10),
            work("floor", 11, 60, 86399, 100, at="07:00:00", project="bursty"),
            *random_bursts(11),
            job("nowhere", "2025-06-01 18:00:00", region="mars-north1", bytes_billed=MIB),
            work("plain", 12, 500, 3600, 0.16),
            work("spark", 12, 100, 3600, 50, extra={"statistics": {"query": {"sparkStatistics": {"sparkJobId": "1"}}}}),
            work("unmeasured_half", 15, None, 3600, 10),
            work("measured_half", 15, 100, 3600, 10),
            work("early", 2, 100, 60, 1, at="23:00:00", region="us-east1"),
            work("late", 9, 100, 60, 1, at="09:00:00", region="us-east1"),
            work("burst", 16, 100, 1, 0.002),
            *(flat_hour(number) for number in range(168)),
            work("committed", 13, 100, 86399, 100, at="07:00:00", **IN_VIRGINIA),
            work("grown", 14, 150, 86399, 100, at="07:00:00", **IN_VIRGINIA),
        ],
        [
            reservation_minute(str(datetime(2025, 6, 13, 7) + timedelta(minutes=n)), IN_VIRGINIA["reservation"], 100)
            for n in range(24 * 60)
        ],
        [SNAPSHOT],
        "--region",
        "us-east4",
    )
    return commands.remembering()


def arguments(day, *flags, region="us"):
    return "recommend", "--region", region, "--from", f"2025-06-{day:02}", "--to", f"2025-06-{day:02}", *flags


def plan(row):
    return row["edition"], row["commitment"], row["baseline"], row["max_slots"]


def test_light_scanning_stays_on_demand(store):
    best = store.rows(*arguments(1))[0]
    assert (best["edition"], best["saving"]) == ("on_demand", 0)
    assert "Stay on demand" in store.run(*arguments(1)).stderr


def test_a_project_that_computes_much_and_scans_little_is_left_on_demand(store):
    rows = store.rows(*arguments(2))
    assert (plan(rows[0]), rows[0]["on_demand_projects"]) == (("standard", None, 0, 100), ["cruncher"])
    assert (rows[0]["cost"], rows[0]["today_cost"], rows[0]["saving"]) == pytest.approx((4 + 1, 63.5, 58.5))
    assert [row["edition"] for row in rows] == ["standard", "enterprise", "enterprise_plus", "on_demand"]


def test_steady_work_is_cheapest_committed(store):
    best = store.rows(*arguments(3))[0]
    assert (plan(best), best["cost"]) == (("enterprise", "three_year", 100, 100), pytest.approx(100 * 24 * 0.036))
    assert "three years" in store.run(*arguments(3)).stderr


def test_a_commitment_seen_only_in_a_later_snapshot_is_paid_and_not_advised_again(store):
    best = store.rows(*arguments(13, region="us-east4"))[0]
    assert (best["today_cost"], best["saving"]) == (86.4, 0)
    notes = " ".join(store.run(*arguments(13, region="us-east4")).stderr.split())
    for words in ("Keep today's", "you hold 100, so buy none", "$86.40 of today's cost assumes", "Do not buy these"):
        assert words in notes
    assert "slots used" not in notes and "The commitment lasts" not in notes


def test_only_the_slots_beyond_a_held_commitment_are_to_be_bought(store):
    notes = " ".join(store.run(*arguments(14, region="us-east4")).stderr.split())
    assert "150 slots committed for three years (you hold 100, so buy only 50)" in notes


def test_spark_is_left_out_of_every_choice_and_of_today(store):
    rows = store.rows(*arguments(12))
    assert (rows[0]["edition"], rows[0]["cost"], rows[0]["saving"]) == ("on_demand", pytest.approx(1), 0)
    assert {row["max_slots"] for row in rows} == {None, 500}
    notes = " ".join(store.run(*arguments(12)).stderr.split())
    assert "Stay on demand" in notes and "$6.00 of Spark" in notes and "slots used" not in notes


@pytest.mark.parametrize(("limit", "seconds"), [("0", 0), ("30s", 30), ("2m", 120)])
def test_no_choice_breaks_the_delay_limit(store, limit, seconds):
    rows = [row for day in (5, 11) for row in store.rows(*arguments(day, "--max-delay", limit)) if row["max_slots"]]
    assert max(row["max_delay_seconds"] for row in rows) <= seconds


@pytest.mark.parametrize("day", [6, 7])
def test_standard_is_not_offered_for_models_or_past_its_maximum(store, day):
    editions = {row["edition"] for row in store.rows(*arguments(day))}
    assert editions == {"enterprise", "enterprise_plus", "on_demand"}


@pytest.mark.parametrize(("day", "reason"), [(8, "2,000 slots would delay"), (9, "cannot be priced by bytes")])
def test_a_project_is_not_moved_on_demand_where_that_would_fail_or_is_unknown(store, day, reason):
    assert {len(row["on_demand_projects"]) for row in store.rows(*arguments(day))} == {0}
    notes = store.run(*arguments(day)).stderr
    assert reason in notes
    assert "estimated from slots used" in notes


def test_work_with_no_slot_time_is_not_taken_to_be_free_on_slots(store):
    best = store.rows(*arguments(10))[0]
    assert (best["on_demand_projects"], best["cost"]) == (["unmeasured"], pytest.approx(6.25 + 4))


def test_with_over_a_tenth_unmeasured_there_is_no_verdict(store):
    assert store.rows(*arguments(15)) == []
    notes = store.run(*arguments(15)).stderr
    assert "No verdict" in notes and "50% of the work" in notes and "total_slot_ms" in notes


def test_fluid_scaling_is_searched_unless_refused(store):
    best = store.rows(*arguments(16))[0]
    assert (best["edition"], best["is_fluid"]) == ("standard", True)
    assert best["cost"] == pytest.approx(100 / 3600 * 0.04, abs=1e-9)
    assert "and fluid scaling" in store.run(*arguments(16)).stderr
    assert store.rows(*arguments(16, "--no-fluid"))[0]["edition"] == "on_demand"


def test_part_days_are_left_out_unless_asked_for(store):
    notes = store.run("recommend", "--region", "eu").stderr
    assert "eu, 2025-06-03 to 2025-06-08" in notes and "partly loaded: 2025-06-02 and 2025-06-09" in notes
    assert "6 days of jobs, which is under a week" in notes
    notes = store.run("recommend", "--region", "eu", "--from", "2025-06-02").stderr
    assert "eu, 2025-06-02 to 2025-06-08" in notes and "priced as a whole day: 2025-06-02" in notes


def test_part_days_stay_where_only_empty_days_lie_between(store):
    assert store.rows("recommend", "--region", "us-east1")[0]["today_cost"] == 12.5


def test_a_region_with_no_price_is_named_and_does_not_stop_the_others(store):
    result = store.run("recommend", "--from", "2025-06-01", "--to", "2025-06-01", "--format", "table")
    assert "mars-north1" in result.stderr
    assert {line.split()[0] for line in result.stdout.splitlines()[2:]} == {"us"}
    assert "no on_demand price" in store.run("recommend", "--region", "mars-north1").stderr


def test_bad_flags_are_refused(store):
    assert "30s" in store.run("recommend", "--max-delay", "soon", status=2).stderr
    assert "No jobs ran" in store.run(*arguments(20), status=1).stderr
