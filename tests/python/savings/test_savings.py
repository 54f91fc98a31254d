"""`savings` end to end: what the replay adds to the rules. Each case has a region, with the prices of `us`."""

from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from support import TIB, job, reservation_minute

import slotbook

MONDAY = datetime(2025, 6, 2, 7)
REGIONS = ("peak", "step", "edge", "unheld", "bytes")
SKUS = {"on_demand": 6.25, "standard": 0.04, "enterprise": 0.06}
PREVIEW = {"query": "SELECT * FROM d.t LIMIT 10", "tables": ["analytics.d.t"], "bytes_billed": 2 * TIB}


def work(region, name, slots, hours, *, fails=True):
    """Ten minutes in the region's reservation, which is a dollar for each 100 slots."""
    return job(
        f"{name}_{hours}",
        str(MONDAY + timedelta(hours=hours)),
        ran=600,
        slot_ms=slots * 600_000,
        region=region,
        user=f"{name}@example.com",
        labels={"team": name},
        reservation=f"admin:{region}.prod",
        edition="ENTERPRISE",
        error="resourcesExceeded" if fails else None,
    )


def held(region, baseline, hours, autoscaled=0):
    """That hour's timeline, with slots added for its first ten minutes."""
    for minute in range(60):
        slots = autoscaled if minute < 10 else 0
        yield reservation_minute(
            str(MONDAY + timedelta(hours=hours, minutes=minute)),
            f"admin:{region}.prod",
            baseline,
            region=region,
            autoscale={"current_slots": slots, "max_slots": 400},
            period_autoscale_slot_seconds=60 * slots,
        )


def on_demand(name, hours, tib, *, writes=None, stage=None, **more):
    """In the region `bytes`. A stage is the rows that a filtered scan read and kept."""
    query = {}
    if writes:
        query["ddlTargetTable"] = {"projectId": "analytics", "datasetId": "d", "tableId": writes}
    if stage:
        steps = [{"kind": "READ", "substeps": ["$1:day", "FROM analytics.d.wide", "WHERE equal($1, 1)"]}]
        query["queryPlan"] = [{"id": "0", "name": "S00: Input", "recordsRead": stage[0], "recordsWritten": stage[1]}]
        query["queryPlan"][0]["steps"] = steps
    query |= more.pop("statistics", {})
    more.setdefault("statement_type", "CREATE_TABLE_AS_SELECT" if writes else "SELECT")
    created, billed = str(MONDAY + timedelta(hours=hours)), round(tib * TIB)
    extra = {"statistics": {"query": query}}
    return job(f"{name}_{hours}", created, bytes_billed=billed, region="bytes", query=name, extra=extra, **more)


def worked_values():
    wide = {"tables": ["analytics.d.wide"]}
    for hours, tib in ((1, 1), (2, 1.01), (3, 1.02)):
        yield on_demand("grows", hours, tib, writes="grows")
        yield on_demand("reads", hours + 0.5, 0.001, tables=["analytics.d.grows"])
    changed = {"dmlStats": {"updatedRowCount": 10**6}}
    yield on_demand("merge", 1, 2, stage=(10**9, 10**9), statement_type="MERGE", statistics=changed, **wide)
    yield on_demand("merge_uncounted", 1, 2, stage=(10**9, 10**9), statement_type="MERGE", **wide)
    yield on_demand("scan", 1, 1, stage=(10**9, 10**7), **wide)
    for run in range(17):
        yield on_demand("dearer", run, 0.16 if run < 10 else 0.48, **wide)
    for hours in (1, 2):
        yield on_demand("feeds", hours, 0.8, writes="feeder", labels={"team": "up"})
        yield on_demand(
            "fed", hours + 0.5, 0.32, writes="secret", tables=["analytics.d.feeder"], labels={"team": "down"}
        )


def cases():
    yield worked_values()
    # At the peak a failure is autoscaled, and at night one fits under the baseline.
    yield [work("peak", "steady", 100, 3, fails=False), work("peak", "day", 200, 3), work("peak", "night", 100, 9)]
    yield [*held("peak", 100, 3, autoscaled=200), *held("peak", 100, 9)]
    # Without either failure, 120 slots become 90, and the one step of 50 is not needed.
    yield [work("step", "steady", 60, 3, fails=False), work("step", "one", 30, 3), work("step", "other", 30, 3)]
    yield list(held("step", 100, 3, autoscaled=50))
    # The first day lacks its morning, so a plan leaves it out.
    yield [work("edge", "steady", 100, hours, fails=False) for hours in (26, 39, 50, 63, 74, 87)]
    yield [work("edge", "early", 100, 15)]
    yield [minute for hours in (15, 26, 39, 50, 63, 74, 87) for minute in held("edge", 0, hours, autoscaled=100)]
    yield [work("unheld", "blind", 48_000, 3)]
    yield [
        job(f"look_{day}", str(MONDAY + timedelta(days=day, hours=3)), labels={"team": "\x1b[2Jsales"}, **PREVIEW)
        for day in range(15)
    ]


@pytest.fixture(scope="module")
def commands(copy_of, blank):
    commands = copy_of(blank)
    prices = [f"{region},{sku},{price}" for region in REGIONS for sku, price in SKUS.items()]
    (commands.workspace.store.path / "prices.csv").write_text("\n".join(["region,sku,price", *prices]))
    records = [record for case in cases() for record in case]
    commands.workspace.load(
        commands.workspace.write("jobs.jsonl", [each for each in records if "kind" in each]),
        commands.workspace.write("minutes.jsonl", [each for each in records if "kind" not in each]),
    )
    return commands


@pytest.fixture(scope="module")
def store(commands):
    return slotbook.open_store(commands.workspace.store.path)


@pytest.fixture(scope="module")
def result(store):
    return store.savings()


def failures(result, region):
    return {row["owner"]: row for row in result.rows if (row["finding"], row["region"]) == ("failed_work", region)}


def test_each_rule_about_bytes_gives_its_worked_value(result):
    totals = Counter()
    for row in result.rows:
        if row["region"] == "bytes" and row["finding"] != "capacity":
            totals[row["finding"]] += float(row["saving"])
    wanted = {"could_be_incremental": 12.5625, "unpruned_merge": 12.4875, "unpruned_scan": 6.1875, "regression": 14}
    assert totals == pytest.approx(wanted | {"dead_end": 14})
    assert any(line.startswith("Not checked for unpruned_merge: 1 large query with no") for line in result.warnings)


def test_one_owner_is_not_shown_the_table_that_a_dead_end_feeds(store, result):
    assert any("only to write analytics.d.secret" in row["evidence"] for row in result.rows)
    [row] = store.savings(owner="up").rows
    assert "only to write another table" in row["evidence"]


def test_slots_are_cash_only_where_the_autoscaler_would_hold_fewer(result):
    found = failures(result, "peak")
    assert {owner: (row["saving"], round(row["slot_hours"], 2)) for owner, row in found.items()} == {
        "day": (2, 33.33),
        "night": (0, 16.67),
    }
    assert "no cash" in found["night"]["evidence"]


def test_one_step_of_the_autoscaler_is_saved_once(result):
    assert [row["saving"] for row in failures(result, "step").values()] == [Decimal("0.25")] * 2


def test_work_on_a_partly_loaded_day_saves_too(result):
    [capacity] = [row for row in result.rows if (row["finding"], row["region"]) == ("capacity", "edge")]
    assert "2025-06-03 to" in capacity["evidence"]
    assert failures(result, "edge")["early"]["saving"] == 1


def test_slots_of_an_unknown_reservation_are_only_a_ceiling(result):
    row = failures(result, "unheld")["blind"]
    assert (row["kind"], row["saving"], row["slot_hours"]) == ("ceiling", 480, 8000)
    assert "RESERVATIONS_TIMELINE" in row["evidence"]


def test_small_findings_share_one_replay_when_the_effort_is_spent(store, monkeypatch):
    monkeypatch.setattr("slotbook._savings.freed_slots.EFFORT", 0)
    [row] = store.savings(owner="day").rows
    assert row["saving"] == Decimal("1.333333333")
    assert "share" in row["evidence"]


def test_capacity_is_what_plan_saves(store, result):
    plans = {verdict.region: verdict.saving for verdict in store.plan().verdicts if (verdict.saving or 0) >= 0.01}
    rows = [row for row in result.rows if row["finding"] == "capacity"]
    assert plans
    assert {row["subject"]: row["saving"] for row in rows} == plans
    assert {(row["kind"], row["owner"]) for row in rows} == {("estimate", "(admins)")}
    assert any(line.startswith("On capacity in edge: No commitment is loaded") for line in result.warnings)
    assert [row["subject"] for row in rows if row["monthly_saving"]] == ["us"]
    assert all(f"slotbook plan --region {row['region']}" in row["fix"] for row in rows)


def test_a_month_is_scaled_only_from_two_weeks_and_the_most_valuable_come_first(result):
    [preview] = [row for row in result.rows if row["finding"] == "paid_preview"]
    assert (preview["saving"], preview["monthly_saving"]) == (Decimal("187.5"), 375)
    assert failures(result, "peak")["day"]["monthly_saving"] is None
    amounts = [row["saving"] for row in result.rows]
    assert amounts == sorted(amounts, reverse=True)


def test_rules_without_their_input_say_so_and_sql_is_noted(result):
    skipped = " ".join(line for line in result.warnings if line.startswith("Not checked"))
    assert all(word in skipped for word in ("unpruned_scan", "job_stages", "storage_model", "TABLE_STORAGE"))
    assert {row["pattern"] for row in result.query_notes.rows if row["job_id"].startswith("look_")} >= {"select_star"}


def test_a_table_for_one_owner_and_some_days_keeps_kinds_apart_and_text_inert(commands):
    done = commands.run("savings", "--owner", "\x1b[2Jsales", "--from", "2025-05-01", "--to", "2025-06-03")
    assert "25.00" in done.stdout
    assert "bq head" in done.stdout
    assert "1 finding, 2025-06-02 to 2025-06-03. Exact: $25.00.\n" in done.stderr
    assert "\x1b" not in done.output


def test_the_jobs_of_a_finding_can_be_checked(commands):
    assert commands.query(
        "SELECT COUNT(*), CAST(SUM(saving) AS FLOAT64) FROM slotbook.finding_jobs WHERE finding = 'paid_preview'"
    ) == [(15, 187.5)]


def test_a_mistake_is_not_taken_for_nothing_to_save(commands):
    assert "There is night" in commands.refusal("savings", "--owner", "nigth")
    assert "They run from 2025-06-02 to 2025-06-16" in commands.refusal("savings", "--from", "2025-07-01")
    assert "is after" in commands.run("savings", "--from", "2025-06-09", "--to", "2025-06-03", status=2).stderr
