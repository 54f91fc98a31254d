"""`plan` on estates whose right plan is known, one to a region. They run for the week from Monday 2 June 2025."""

import re
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from support.records import MIB, TIB, job, project

import slotbook

MONDAY = datetime(2025, 6, 2, 7)
WEEK = {"first_day": "2025-06-02", "last_day": "2025-06-08"}
PRICES = {"on_demand": 6.25, "standard": 0.04, "enterprise": 0.06, "enterprise_plus": 0.1}
PRICES |= {"enterprise_annual": 0.048, "enterprise_three_year": 0.036}
PREDICT = "SELECT * FROM ML.PREDICT(MODEL d.m, TABLE d.t)"


class Estates:
    def __init__(self):
        self.jobs, self.resources, self.changes, self.regions = [], [], [], []

    def region(self, name):
        self.regions.append(name)
        return self

    def daily(self, name, slots=100, seconds=600, hour=3, days=range(7), tib=1, on=None, **fields):
        region = self.regions[-1]
        if on:
            fields = {"reservation": f"admin:{region}.{on}", "edition": "ENTERPRISE"} | fields
        fields = {"project": name, "bytes_billed": round(tib * TIB), "slot_ms": slots * seconds * 1000} | fields
        for day in days:
            created = str(MONDAY + timedelta(days=day, hours=hour))
            self.jobs.append(job(f"{name}_{hour}_{day}", created, ran=seconds, region=region, **fields))
        return self

    def reservation(self, name, baseline, autoscale, *assignees, billed=None, **settings):
        """`billed` is each day's baseline in RESERVATION_CHANGES."""
        region = self.regions[-1]
        path = f"projects/admin/locations/{region}/reservations/{name}"
        resource = {"name": path, "slotCapacity": baseline, "autoscale": {"maxSlots": autoscale}}
        self.resources.append(resource | {"edition": "ENTERPRISE"} | settings)
        for number, assignee in enumerate(assignees):
            assignee, _, job_type = assignee.partition(" ")
            assignment = {"assignee": assignee if "/" in assignee else f"projects/{assignee}", "state": "ACTIVE"}
            self.resources.append({"name": f"{path}/assignments/{number}", "jobType": job_type or "QUERY"} | assignment)
        for day, slots in enumerate(billed or ()):
            self.changes.append(
                {
                    "region": region,
                    "change_timestamp": f"{MONDAY + timedelta(days=day)} UTC",
                    "project_id": "admin",
                    "reservation_name": name,
                    "action": "UPDATE" if day else "CREATE",
                    "edition": settings.get("edition", "ENTERPRISE"),
                    "slot_capacity": slots,
                    "autoscale": {"current_slots": 0, "max_slots": autoscale},
                }
            )
        return self

    def commitment(self, slots, start="2025-01-15"):
        self.resources.append(
            {
                "name": f"projects/admin/locations/{self.regions[-1]}/capacityCommitments/1",
                "slotCount": slots,
                "plan": "THREE_YEAR",
                "state": "ACTIVE",
                "edition": "ENTERPRISE",
                "commitmentStartTime": f"{start}T20:00:00Z",
                "commitmentEndTime": "2099-01-15T20:00:00Z",
            }
        )
        return self


def estates():
    each = Estates()
    each.region("oversized").reservation("etl", 500, 0, "warehouse", billed=[500] * 7)
    each.daily("warehouse", 400, tib=20, on="etl").daily("science", 1000, 60, 15, tib=0.001)
    each.daily("messaging", hour=9, user="ana@example.com").daily("messaging", hour=11, labels={"tool": "dbt"})
    each.daily("messaging", hour=13, tib=2)

    each.region("needy").reservation("etl", 0, 200, "models").daily("models", on="etl")
    each.daily("models", hour=5, days=[-30], on="etl", query=PREDICT)
    each.reservation("wide", 0, 200, "folders/7").daily("filed", on="wide")
    each.reservation("loads", 0, 200, "loader PIPELINE").daily("loader", on="loads", job_type="LOAD")
    each.reservation("cpu", 0, 2000, "heavy").daily("heavy", 1000, 1800, on="cpu", bytes_billed=10 * MIB)

    failover = {"edition": "ENTERPRISE_PLUS", "primaryLocation": "failover", "secondaryLocation": "elsewhere"}
    each.region("failover").reservation("vital", 100, 100, "bank", **failover)
    each.daily("bank", tib=0.001, on="vital", edition="ENTERPRISE_PLUS")

    each.region("committed").commitment(1000).reservation("day", 1000, 0, "office", billed=[1000] * 7)
    each.reservation("night", 0, 500, "batch", billed=[0] * 7).daily("office", 800, hour=10, on="day")
    each.daily("batch", 500, on="night").daily("scanner", hour=20)
    each.region("since").commitment(100, start="2025-09-01").daily("scanner")

    each.region("steady").daily("stream", 100, 86399, 0, tib=100)
    each.region("full").reservation("bi", 0, 400, "charts", concurrency=4)
    each.daily("charts", 400, 10, on="bi", queued=480).daily("charts", 400, 10, 4, on="bi")
    each.region("cut").reservation("etl", 100, 0, "warehouse", billed=[500] * 3 + [100] * 4, concurrency=4)
    each.daily("warehouse", 50, on="etl")
    each.region("moved").reservation("etl", 0, 100, "warehouse", concurrency=4)
    each.daily("warehouse", 50, days=range(3)).daily("warehouse", 50, days=range(3, 7), on="etl")
    each.region("unseen").reservation("etl", 200, 0, "warehouse").daily("other")
    each.daily("warehouse", on="etl").daily("warehouse", hour=5, days=[1], on="etl", state="RUNNING", slot_ms=10**9)
    each.region("hidden").daily("plain").daily("secret", days=[0, 1], bytes_billed=None)
    each.region("spiky").daily("bursts").daily("bursts", 1000, hour=9, days=[6], tib=10)
    each.region("streaming").reservation("feed", 0, 600, "feeder CONTINUOUS").daily("plain")
    each.daily(
        "feeder", 600, 9 * 86400, 0, days=[0], on="feed", extra={"configuration": {"query": {"continuous": True}}}
    )
    each.region("quarterly").reservation("close", 0, 800, "finance").daily("charts")
    each.region("overrun").reservation("etl", 0, 100, "long").daily("long", 100, 7200, 23, days=[6], tib=50, on="etl")
    each.region("standing").reservation(
        "vital", 100, 0, "bank", billed=[100] * 7, **failover | {"primaryLocation": "standing"}
    )
    each.reservation("etl", 0, 100, "rare").daily(
        "rare", 1000, 1800, days=[-20], on="etl", bytes_billed=10 * MIB, query=PREDICT
    )
    each.daily("plain", user="ana@example.com").daily("plain", hour=5, days=[-20], query=PREDICT)
    each.region("borrowing").commitment(500).reservation("big", 500, 0).reservation("small", 0, 50, "guest")
    each.daily("guest", 400, on="small")
    each.region("vast").daily("vast", seconds=1, days=[0], slot_ms=10**12).daily(
        "wide", seconds=1, days=[1], slot_ms=10**11
    )
    each.region("unrecorded").reservation("etl", 500, 0, "warehouse").daily("warehouse", days=range(3))
    each.daily("warehouse", days=range(3, 7), on="etl")
    each.region("settled").daily("science", 1000, 60, tib=0.001)
    return each


@pytest.fixture(scope="module")
def commands(blank, copy_of):
    commands, each = copy_of(blank), estates()
    prices = (f"{region},{sku},2020-01-01,{price}\n" for region in each.regions for sku, price in PRICES.items())
    commands.workspace.write("store/prices.csv", "".join(["region,sku,valid_from,price\n", *prices]))
    commands.workspace.load(each.jobs, each.resources, each.changes, [project("filed", 1, "folders/7")])
    return commands


@pytest.fixture(scope="module")
def store(commands):
    return slotbook.Store(commands.workspace.store.path)


@pytest.fixture(scope="module")
def whole(store):
    return store.plan(**WEEK)


def by_name(result, region):
    return {(row["reservation_id"] or "").rpartition(".")[2]: row for row in result.rows if row["region"] == region}


def said(result, region):
    [verdict] = [each for each in result.verdicts if each.region == region]
    return " ".join([verdict.text, *verdict.notes])


def shape(row):
    return row["action"], row["edition"], row["baseline"], row["max_slots"]


def total(rows, column):
    return sum(row[column] for row in rows.values())


def slot_cost(slots, seconds, price):
    return pytest.approx(Decimal(str(7 * slots * seconds / 3600 * price)))


def test_rows_add_up_to_the_ledger_and_to_the_saving(commands, whole):
    sql = "SELECT region, SUM(cost) FROM slotbook.daily_costs WHERE billing_date BETWEEN '2025-06-02' AND '2025-06-08'"
    ledger = dict(commands.query(f"{sql} GROUP BY 1"))
    for verdict in whole.verdicts:
        if rows := by_name(whole, verdict.region):
            assert float(total(rows, "today_cost")) == pytest.approx(ledger[verdict.region])
            assert verdict.saving == total(rows, "unchanged_cost") - total(rows, "cost")
            assert all((row["max_delay_seconds"] or 0) <= 30 for row in rows.values())


def test_an_oversized_reservation_gives_way_to_a_cheaper_edition(whole):
    rows = by_name(whole, "oversized")
    assert (shape(rows["etl"]), rows["etl"]["today_cost"]) == (("drop", "enterprise", None, None), 500 * 168 * 6 / 100)
    assert shape(rows["etl-standard"]) == ("create", "standard", 0, 400)
    assert rows["etl-standard"]["assignees"] == ["messaging", "warehouse"]
    assert (rows["etl-standard"]["cost"], rows["etl-standard"]["is_fluid"]) == (slot_cost(700, 600, 0.04), False)
    assert rows[""]["assignees"] == ["science"]
    assert "saves $5,182" in said(whole, "oversized")
    assert "VPC Service Controls" in said(whole, "oversized")


def test_only_the_editions_asked_for_are_created(store):
    rows = by_name(store.plan(region="oversized", edition="enterprise", **WEEK), "oversized")
    assert (shape(rows["etl"]), set(rows)) == (("alter", "enterprise", 0, 500), {"etl", ""})


def test_growth_scales_slots_and_bytes(store, whole):
    grown, plain = (
        by_name(store.plan(region="oversized", growth="50%", **WEEK), "oversized"),
        by_name(whole, "oversized"),
    )
    assert grown["etl-standard"]["max_slots"] == 600
    assert total(grown, "cost") == pytest.approx(total(plain, "cost") * Decimal("1.5"))
    assert total(grown, "today_cost") == total(plain, "today_cost")


def test_work_stays_where_it_can_run(whole):
    rows, notes = by_name(whole, "needy"), said(whole, "needy")
    assert (rows["etl"]["action"], rows["wide"]["action"]) == ("keep", "keep")
    assert "models_5_-30" in notes and "would lose its folder assignment" in notes
    assert rows["wide"]["assignees"] == ["filed", "folders/7"]
    assert rows["loads-standard"]["assignees"] == ["loader (PIPELINE)"]
    assert rows["cpu-standard"]["assignees"] == ["heavy"] and "heavy_3_6" in notes
    assert "over the default quota of 500" in notes


def test_a_failover_keeps_its_edition_and_baseline(store, whole):
    assert shape(by_name(whole, "failover")["vital"]) == ("keep", "enterprise_plus", 100, 200)
    assert {(row["edition"], row["baseline"]) for row in store.recommend(region="failover").rows} == {
        ("enterprise_plus", 100)
    }


def test_continuous_queries_keep_a_reservation_of_their_own(store, whole):
    assert by_name(whole, "streaming")["feed"]["assignees"] == ["feeder (CONTINUOUS)"]
    advice = store.recommend(region="streaming", **WEEK)
    assert (advice.rows[0]["max_slots"], float(advice.rows[0]["cost"])) == (100, pytest.approx(6048 + 7 / 1.5))
    for result in (whole, advice):
        assert "for continuous queries, would be 600, over the default quota of 500" in said(result, "streaming")


def test_a_reservation_that_showed_no_need_keeps_its_maximum(commands, store):
    path = commands.workspace.write("close.csv", "workload,field,pattern\nclose,project,charts\n")
    row = store.plan(region="quarterly", workloads=path).rows[0]
    assert (row["max_slots"], row["assignees"]) == (800, ["charts", "finance"])


def test_a_job_that_ends_after_the_window_is_not_free_on_demand(whole):
    assert by_name(whole, "overrun")[""]["assignees"] == []
    assert "No commitment is loaded" in said(whole, "overrun")


def test_what_had_no_job_in_the_window_must_still_run(commands, store):
    advice = store.recommend(region="standing", **WEEK)
    assert {row["edition"] for row in advice.rows} == {"enterprise", "enterprise_plus"}
    assert float(advice.rows[0]["cost"]) == pytest.approx(100 * 168 * 0.1 + 7)
    assert "rare_3_-20" in said(advice, "standing") and "kept ready for a failover" in said(advice, "standing")

    path = commands.workspace.write("ana.csv", "workload,field,pattern\nlookups,user,ana@*\n")
    result = store.plan(region="standing", workloads=path, **WEEK)
    assert by_name(result, "standing")["lookups"]["edition"] != "standard"
    assert "the whole project is assigned" in said(result, "standing")


def test_a_named_limit_does_not_rest_on_borrowed_slots(commands, store):
    path = commands.workspace.write("small.csv", "workload,field,pattern,max_delay\nsmall,project,guest,1s\n")
    assert by_name(store.plan(region="borrowing", workloads=path, **WEEK), "borrowing")["small"]["max_slots"] >= 400


def test_work_past_any_reservation_stays_on_demand(store, whole):
    assert by_name(whole, "vast")[""]["assignees"] == ["vast", "wide"]
    assert store.recommend(region="vast").rows[0]["edition"] == "on_demand"


def test_committed_slots_are_paid_for_and_lent(whole):
    rows = by_name(whole, "committed")
    assert (rows["day"]["action"], rows["night"]["action"]) == ("keep", "keep")
    assert (total(rows, "cost"), total(rows, "commitment_cost")) == (6048, 6048)
    assert (total(rows, "saving"), rows[""]["assignees"]) == (7 * 6.25, [])
    # Then 1,400 slots for ten minutes a day, in Standard edition.
    assert "From 2099-01-15, the best choice without them would save $6,026" in said(whole, "committed")


def test_a_commitment_bought_after_the_window_is_no_loss(store, whole):
    rows = by_name(whole, "since")
    assert (total(rows, "today_cost"), total(rows, "cost"), total(rows, "saving")) == (43.75, Decimal("604.8"), 43.75)
    best = store.recommend(region="since", **WEEK).rows[0]
    assert (best["edition"], best["commitment"], best["baseline"], best["saving"]) == (
        "enterprise",
        "three_year",
        100,
        43.75,
    )


@pytest.mark.parametrize(
    ("longest", "edition", "term", "price"),
    [("three_year", "enterprise", "three_year", 0.036), ("annual", "standard", None, 0.04)],
)
def test_a_commitment_is_bought_only_if_allowed_and_never_applied(store, longest, edition, term, price):
    result = store.plan(region="steady", commitment=longest, admin_project="finops")
    row = result.rows[0]
    assert (row["reservation_id"], row["commitment_to_buy"]) == (f"finops:steady.pooled-{edition}", term)
    assert float(row["cost"]) == pytest.approx(100 * 168 * price, abs=0.01)
    assert re.findall(r"^(\W*)CREATE CAPACITY", result.to_ddl(), re.M) == (["-- "] if term else [])
    assert ("Without it these settings cost $403.20 more" in said(result, "steady")) == bool(term)


def test_a_full_reservation_is_not_made_smaller(store, whole):
    row = by_name(whole, "full")["bi"]
    assert (row["max_slots"], row["is_fluid"], row["observed_wait_seconds"]) == (400, True, 480)
    assert "full for 140 s" in said(whole, "full") and "may be higher" in said(whole, "full")
    assert min(row["max_slots"] or 400 for row in store.recommend(region="full", no_fluid=True).rows) == 400
    [warning] = [
        each for each in store.simulate(region="full", edition="standard", max_slots=100).warnings if "full" in each
    ]
    assert "waited 480 s" in warning


def test_a_change_made_already_is_not_promised_again(store, whole):
    row = by_name(whole, "cut")["etl"]
    assert (row["today_cost"], row["unchanged_cost"]) == ((3 * 500 + 4 * 100) * 24 * 6 / 100, 100 * 168 * 6 / 100)
    assert row["saving"] == row["unchanged_cost"] - row["cost"]
    assert store.recommend(region="cut", **WEEK).rows[0]["saving"] < 1008

    rows = by_name(whole, "moved")
    assert (rows["etl"]["action"], rows["etl"]["assignees"], total(rows, "saving")) == ("keep", ["warehouse"], 0)
    assert said(whole, "moved").startswith("Change nothing")


def test_a_baseline_that_is_not_on_record_is_no_promised_saving(whole):
    assert by_name(whole, "unrecorded")["etl"]["unchanged_cost"] == 4
    assert "their settings replay to $5,040" in said(whole, "unrecorded")


def test_a_reservation_whose_work_cannot_be_replayed_stays_as_it_is(whole):
    row = by_name(whole, "unseen")["etl"]
    assert (shape(row), row["saving"]) == (("keep", "enterprise", 200, 200), 0)
    assert "1 unfinished job" in said(whole, "unseen")


def test_too_much_unpriced_work_gets_no_verdict(commands, whole):
    assert by_name(whole, "hidden") == {}
    assert "22% of the work" in said(whole, "hidden") and "total_bytes_billed" in said(whole, "hidden")
    for command in ("plan", "recommend"):
        assert commands.rows(command, "--region", "hidden") == []
    assert not re.search("^[^-\n]", commands.run("plan", "--region", "hidden", "--format", "ddl").stdout, re.M)


def test_the_held_out_days_are_not_seen_by_the_search(whole):
    [verdict] = [each for each in whole.verdicts if each.region == "spiky"]
    assert str(verdict.held_out_first_day) == "2025-06-07"
    # Sized for 100 slots, it meets 1,000 for ten minutes.
    assert "5,400 s" in verdict.notes[0]
    assert verdict.held_out_saving == pytest.approx(Decimal(12 * 6.25 - 1200 * 600 / 3600 * 0.04))
    assert verdict.higher_demand_cost > Decimal("1.24") * total(by_name(whole, "spiky"), "cost")


def test_nothing_to_change_and_thin_data(store, whole):
    assert [row["action"] for row in by_name(whole, "settled").values()] == ["keep"]
    assert "week" not in said(whole, "settled")
    one_day = store.plan(region="settled", first_day="2025-06-02", last_day="2025-06-02")
    assert "under a week" in one_day.verdicts[0].text and one_day.verdicts[0].held_out_saving is None


def test_workloads_take_projects_users_and_labels(commands, store):
    rules = "workload,field,pattern,max_delay\nlookups,user,ana@*,1s\nnightly,label:tool,dbt\netl,project,ware*,2h\n"
    path = commands.workspace.write("workloads.csv", f"{rules}spare,project,nobody\n")
    result = store.plan(region="oversized", workloads=path, **WEEK)
    rows = by_name(result, "oversized")
    assert {name: row["assignees"] for name, row in rows.items()} == {
        "etl": ["warehouse"],
        "lookups": ["messaging (ana@example.com)"],
        "nightly": ["messaging (label:tool is dbt)"],
        "": ["messaging", "science"],
    }
    assert (shape(rows["etl"])[:3], rows["lookups"]["max_slots"]) == (("alter", "enterprise", 0), 100)
    assert rows[""]["cost"] == pytest.approx(Decimal(7 * 2.001 * 6.25))
    assert "workload spare" in said(result, "oversized")
    assert "subject/ana@example.com" in result.to_ddl() and "@@reservation" in result.to_ddl()


def test_statements_need_an_admin_project_where_none_is_known(blank, copy_of):
    commands = copy_of(blank)
    commands.workspace.load([job("scan", bytes_billed=100 * TIB)])
    assert commands.rows("plan")[0]["reservation_id"] == "ADMIN_PROJECT:US.pooled-standard"
    assert "--admin-project" in commands.run("plan", "--format", "ddl", status=2).stderr


@pytest.mark.parametrize(
    ("flag", "value"), [("--growth", "-100"), ("--growth", "nan"), ("--growth", "1e9"), ("--admin-project", "a`b")]
)
def test_bad_flags_are_refused(commands, flag, value):
    assert flag in commands.run("plan", flag, value, status=2).stderr
