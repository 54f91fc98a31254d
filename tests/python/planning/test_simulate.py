"""`simulate` on small workloads, one to a day, whose bills can be worked out by hand."""

import pytest
from support.records import TIB, job

DAY = 86400
ETL = "example.com:admin:US.etl"


def burst(name, day, slots, seconds, at="18:00:00", **fields):
    fields = {"bytes_billed": TIB} | fields
    return job(name, f"2025-{day} {at}", ran=seconds, slot_ms=slots * seconds * 1000, **fields)


def load_job(name, day, **fields):
    return burst(name, day, 1000, 60, job_type="LOAD", **fields)


def script(name, day, slots, seconds, **fields):
    return burst(name, day, slots, seconds, statement_type="SCRIPT", child_count=2, **fields)


@pytest.fixture(scope="module")
def store(blank, copy_of):
    commands = copy_of(blank)
    commands.workspace.write(
        "store/prices.csv",
        "region,sku,valid_from,price\neu,enterprise,2025-01-01,0.036\neu,enterprise,2025-06-02,0.072\n",
    )
    commands.workspace.load(
        [
            burst("short", "06-01", 120, 10),
            burst("spike", "06-02", 1000, 1),
            burst("lull", "06-02", 0, 9, at="18:00:01"),
            burst("query", "06-03", 100, 60),
            load_job("pooled", "06-03", reservation="default-pipeline"),
            load_job("pooled_unnamed", "06-03"),
            script("whole", "06-04", 100, 20, bytes_billed=2 * TIB),
            burst("first", "06-04", 100, 10, parent="whole"),
            burst("second", "06-04", 100, 10, at="18:00:10", parent="whole"),
            script("childless", "06-05", 100, 20),
            script("partial", "06-06", 100, 7),
            burst("only_child", "06-06", 100, 2, parent="partial"),
            burst("long", "06-07", 200, 100),
            burst("reserved", "06-08", 100, 60, reservation=ETL, edition="ENTERPRISE"),
            load_job("reserved_load", "06-08", reservation=ETL, edition="ENTERPRISE"),
            burst("elsewhere", "06-08", 50, 60, project="other"),
            burst("before_midnight", "06-11", 200, 10, at="06:59:45"),
            burst("over_midnight", "06-14", 100, 20, at="06:59:50", project="late"),
            job("no_slot_time", "2025-06-16 18:00:00", slot_ms=None, bytes_billed=TIB),
            burst("hidden", "06-16", 50, 60, bytes_billed=None),
            burst("model", "06-17", 50, 60, statement_type="CREATE_MODEL"),
            burst("old_price", "06-01", 100, 60, region="EU"),
            burst("new_price", "06-02", 100, 60, region="EU"),
            burst("no_price", "06-01", 100, 60, region="mars-north1"),
        ]
    )
    return commands.remembering()


def arguments(day, flags):
    window = f"--region us --from 2025-{day} --to 2025-{day}" if day else ""
    return f"simulate --edition enterprise --max-slots 2000 {window} {flags}".split()


def simulate(store, day, flags=""):
    [row] = store.rows(*arguments(day, flags))
    return row


def test_slots_held_are_billed_not_slots_used(store):
    row = simulate(store, "06-01")
    assert (row["used_slot_seconds"], row["billed_slot_seconds"]) == (1200, 9000)
    assert (row["cost"], row["on_demand_cost"], row["max_delay_seconds"]) == (0.15, 6.25, 0)


def test_fluid_scaling_keeps_the_step_and_drops_the_hold(store):
    assert simulate(store, "06-01", "--fluid")["billed_slot_seconds"] == 1500


def test_a_commitment_discounts_the_baseline_alone(store):
    row = simulate(store, "06-01", "--baseline 100 --commitment three_year")
    assert row["billed_slot_seconds"] == 100 * DAY + 50 * 60
    assert row["cost"] == pytest.approx(100 * 24 * 0.036 + 50 / 60 * 0.06)


def test_averaging_does_not_hide_a_peak(store):
    row = simulate(store, "06-02")
    assert (row["peak_slots"], row["billed_slot_seconds"]) == (1000, 60_000)


def test_free_loads_are_not_demand(store):
    assert simulate(store, "06-03")["used_slot_seconds"] == 6000


@pytest.mark.parametrize(("day", "used"), [("06-04", 2000), ("06-05", 2000), ("06-06", 700)])
def test_a_scripts_slot_time_counts_once_whichever_children_were_loaded(store, day, used):
    assert simulate(store, day)["used_slot_seconds"] == used


def test_work_above_the_maximum_waits(store):
    row = simulate(store, "06-07", "--max-slots 100")
    assert (row["billed_slot_seconds"], row["max_delay_seconds"], row["mean_delay_seconds"]) == (20_000, 100, 50)


@pytest.mark.parametrize("name", [ETL, ETL.lower(), "etl"])
def test_one_reservation_brings_its_region_its_days_and_its_loads(store, name):
    row = simulate(store, None, f"--reservation {name}")
    assert (row["region"], row["first_day"], row["last_day"]) == ("us", "2025-06-08", "2025-06-08")
    assert (row["used_slot_seconds"], row["on_demand_cost"]) == (1100 * 60, 6.25)


def test_an_excluded_project_leaves_both_costs(store):
    row = simulate(store, "06-08", "--exclude-project analytics")
    assert (row["used_slot_seconds"], row["on_demand_cost"]) == (3000, 6.25)


def test_a_hold_and_carried_work_are_billed_past_the_window(store):
    assert simulate(store, "06-10")["billed_slot_seconds"] == 200 * 60
    assert simulate(store, "06-10", "--baseline 50 --max-slots 50")["billed_slot_seconds"] == 50 * (DAY + 25)


def test_a_job_over_midnight_uses_slots_on_both_days(store):
    assert [simulate(store, day)["used_slot_seconds"] for day in ("06-13", "06-14")] == [1000, 1000]


@pytest.mark.parametrize(("day", "hours"), [("03-09", 23), ("06-20", 24), ("11-02", 25)])
def test_the_baseline_is_billed_for_every_hour_of_a_day_without_jobs(store, day, hours):
    assert simulate(store, day, "--baseline 50")["billed_slot_seconds"] == 50 * 3600 * hours


def test_the_default_window_runs_from_the_first_job_to_the_last(store):
    row = simulate(store, None, "--region us")
    assert (row["first_day"], row["last_day"]) == ("2025-06-01", "2025-06-17")


def test_each_day_takes_its_own_price(store):
    assert simulate(store, None, "--region eu")["cost"] == pytest.approx(6000 / 3600 * (0.036 + 0.072))


def test_a_missing_price_is_null_and_a_warning(store):
    row = simulate(store, None, "--region mars-north1")
    assert (row["billed_slot_seconds"], row["cost"], row["on_demand_cost"]) == (6000, None, None)
    assert "mars-north1,enterprise" in store.run(*arguments(None, "--region mars-north1")).stderr


def test_what_the_replay_cannot_see_is_told(store):
    warnings = store.run(*arguments("06-16", "")).stderr
    assert "1 job with no slot time" in warnings
    assert "on_demand_cost leaves out 1 job" in warnings
    assert "BigQuery ML" in store.run(*arguments("06-17", "--edition standard --max-slots 100")).stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--region us --edition standard --max-slots 1650", "1,600"),
        ("--region us --edition standard --max-slots 100 --baseline 50", "no baseline"),
        ("--region us --edition standard --max-slots 100 --commitment annual", "no commitments"),
        ("--region us --commitment annual", "--baseline is 0"),
        ("--region us --baseline 75", "multiples of 50"),
        ("--region us --max-slots 120", "multiples of 50"),
        ("--region us --baseline 200 --max-slots 100", "includes the baseline"),
        ("", "--region: eu, mars-north1, us"),
        ("--region asia-east1", "no jobs in region asia-east1"),
        ("--reservation nightly", ETL),
        ("--region eu --reservation etl", "No job in eu"),
        ("--region us --exclude-project nobody", "nobody"),
        ("--region us --from 2025-06-05 --to 2025-06-01", "backwards"),
        ("--region us --from 2026-01-01", "2025-06-17"),
        ("--region us --from 0001-01-01 --to 9999-12-31", "20 years"),
        ("--region us --from 9999-12-31 --to 9999-12-31", "no billing days"),
    ],
)
def test_refusals_name_the_cause(store, flags, cause):
    assert cause in store.run(*arguments(None, flags), status=1).stderr
