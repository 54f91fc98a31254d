"""Properties of generated histories. A build takes seconds, so each seed makes many jobs and one store holds them."""

import json
import os
import random
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from support import ODD_NAMES, Commands, audit_entry, job, job_row, reservation_minute

SEED = int(os.environ.get("TEST_SEED", "1"))
START = datetime(2025, 6, 1, 6, 50)
RESERVATION = "admin:US.etl"
MARTS = ("jobs", "jobs_timeline", "timeline_evidence", "job_costs", "daily_costs", "reservations_timeline")


def records_of_a_job(number, chance):
    """What different sources might say of one job, at different times in its life."""
    created = START + timedelta(milliseconds=chance.randrange(1_200_000))
    ran_ms, total = (
        chance.choice([0, 1, 999, 1000, chance.randrange(30_000), 700_000]),
        chance.randrange(10 ** chance.randint(1, 15)),
    )
    details = {
        "queued": chance.choice([0, 0.001, 2.5]),
        "ran": ran_ms / 1000,
        "slot_ms": total,
        "reservation": chance.choice([None, RESERVATION]) if total < 10**9 else None,
        "parent": chance.choice([None, None, "script"]),
        "labels": chance.choice([None, {"team": "a"}]),
        "samples": [
            (chance.randint(-100, ran_ms + 2000), chance.randint(0, total * 2)) for _ in range(chance.choice([0, 1, 6]))
        ],
    }
    name, at = f"job_{number}", str(created)
    done = job(name, at, **details)
    exported = job_row(
        name, str(created.replace(microsecond=0)), total_slot_ms=str(total), start_time=None, end_time=None
    )
    others = [job(name, at, state=state, **details | {"slot_ms": total // 2}) for state in ("PENDING", "RUNNING")]
    return [done, *chance.sample([*others, done, audit_entry(done), exported], chance.randint(0, 3))]


@pytest.fixture(scope="module")
def parts():
    chance = random.Random(SEED)
    records = [record for number in range(300) for record in records_of_a_job(number, chance)]
    records += [job("script", str(START), statement_type="SCRIPT", ran=2000, slot_ms=10**17, bytes_billed=10**12)]
    records += [job("priced", str(START), bytes_billed=2**31)]
    records += [job("unfinished", str(START), state="RUNNING", samples=[(2500, 400)], slot_ms=400)]
    records += [
        reservation_minute(str(START + timedelta(minutes=minute)), RESERVATION, chance.choice([50, 100]))
        for minute in range(5, 40)
    ]
    chance.shuffle(records)
    return [records[offset::3] for offset in range(3)]


@pytest.fixture(scope="module")
def loaded(blank, copy_of, tmp_path_factory):
    def load(folder_name, *batches):
        workspace = copy_of(blank, tmp_path_factory.mktemp("odd") / folder_name).workspace
        workspace.write("store/prices.csv", "region,sku,price\nus,on_demand,1024\n")
        for records in batches:
            workspace.load(records, "--region", "us")
        return workspace

    return load


@pytest.fixture(scope="module")
def at_once(loaded, parts):
    return loaded(ODD_NAMES[0], [record for part in parts for record in part])


@pytest.fixture(scope="module")
def piecemeal(loaded, parts):
    return loaded(ODD_NAMES[1], parts[2], parts[0], parts[1] + parts[2][:50])


def contents(workspace):
    return {mart: workspace.sql(f"select mart::text from slotbook.{mart} as mart order by all") for mart in MARTS}


def test_any_order_and_repetition_of_loads_equals_one_load(piecemeal, at_once):
    expected = contents(piecemeal)
    assert contents(at_once) == expected and all(expected.values())


def test_odd_path_works_like_any_other(piecemeal, at_once):
    """A first load in each of these folders is what builds the stores `blank` and `small`."""
    for workspace, batch_count in ((at_once, 2), (piecemeal, 4)):
        assert workspace.query("SELECT cost FROM slotbook.job_costs WHERE job_id = 'priced'") == [(2,)]
        assert f"{batch_count} batches" in workspace.run("verify").stdout


def test_bad_records_are_set_aside_and_withdrawing_their_load_rebuilds_the_same_rows(piecemeal, copy_of):
    store = copy_of(Commands(piecemeal)).workspace
    wrong_type = job("wrong_type", extra={"statistics": {"totalSlotMs": "many"}})
    finished = job("unfinished", str(START), ran=3)
    store.load([finished, job("backwards", ran=-5), job("endless", ran=10**8), wrong_type], status=3)
    assert store.sql("select position, reason from slotbook.set_aside where batch = 5 order by all") == [
        (2, "the job ends before it starts"),
        (3, "the job lasts longer than the limit of 14 days"),
        (4, "total_slot_ms is not an integer: many"),
    ]
    assert store.sql("select state from slotbook.jobs where job_id = 'unfinished'") == [("DONE",)]

    store.run("unload", 5)
    assert contents(store) == contents(piecemeal)
    assert list(store.store.path.glob("archive/withdrawn/**/*.parquet"))
    secret = store.store.redaction_secret()
    store.run("unload", 5, "--purge")
    assert store.store.redaction_secret() == secret
    assert not list(store.store.path.glob("archive/withdrawn/**/*.parquet"))


def test_seconds_are_whole_and_add_up_to_the_job(piecemeal):
    rows = piecemeal.sql("""
        select
            job_id,
            sum(period_slot_ms) = any_value(total_slot_ms),
            min(period_slot_ms) >= 0,
            count(*) = date_diff('second', date_trunc('second', any_value(creation_time)), any_value(end_time)) + 1,
            count(*) filter (seconds.state = 'DONE') = 1,
            count(*) filter (seconds.state = 'PENDING' and period_slot_ms != 0) = 0
        from slotbook.jobs_timeline as seconds join slotbook.jobs using (job_id)
        where jobs.state = 'DONE'
        group by job_id
    """)
    assert len(rows) == 302
    assert [row for row in rows if not all(row)] == []


def test_a_job_never_seen_to_finish_stops_at_its_last_sample(piecemeal):
    sql = "select state, period_slot_ms from slotbook.jobs_timeline where job_id = 'unfinished' order by period_start"
    assert piecemeal.sql(sql) == [("RUNNING", 160), ("RUNNING", 160), ("RUNNING", 80)]


def test_an_earlier_clock_shows_a_prefix_of_the_timeline(piecemeal):
    clock = START + timedelta(seconds=600, milliseconds=random.Random(SEED).randrange(1000))
    sql = f"""SELECT job_id, period_start, period_slot_ms, state FROM INFORMATION_SCHEMA.JOBS_TIMELINE
              WHERE period_start < '{clock:%F %T}' ORDER BY 1, 2"""
    assert piecemeal.query(sql, "--as-of", str(clock)) == piecemeal.query(sql, "--all-history") != []
    later = (
        f"SELECT COUNTIF(period_start > '{clock}' OR job_end_time > '{clock}') FROM INFORMATION_SCHEMA.JOBS_TIMELINE"
    )
    assert piecemeal.query(later, "--as-of", str(clock)) == [(0,)]


@pytest.mark.parametrize("by", ["user", "project", "folder", "label:team"])
def test_chargeback_adds_up_to_the_daily_costs(piecemeal, by):
    printed = Commands(piecemeal).run("chargeback", "--by", by, "--format", "json").stdout
    owed = sum(Decimal(row["cost"] or 0) for row in json.loads(printed, parse_float=Decimal))
    assert [(owed,)] == piecemeal.sql("select sum(cost) from slotbook.daily_costs") != [(0,)]
