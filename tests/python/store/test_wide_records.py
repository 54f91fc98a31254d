"""Wide and nested records, under limits that are small enough to show what would grow with their size."""

import random

import duckdb
import pytest
from support import audit_entry, job

from slotbook._store import memory
from slotbook._store.dbt_process import BuildError, DbtProcess

MINUTES = 3 * 24 * 60


def long_texts():
    noise = random.Random(0)
    return [f"SELECT '{noise.randbytes(500_000).hex()}'" for _ in range(50)]


def pieces(number):
    noise = random.Random(number)
    entry = audit_entry(job(f"split_{number}", query="SELECT "))
    yield entry | {"split": {"uid": str(number), "totalSplits": 5}}
    for index in range(1, 5):
        config = {"queryConfig": {"query": str(index)}, "loadConfig": {"schemaJson": noise.randbytes(120_000).hex()}}
        payload = entry["protoPayload"] | {"metadata": {"jobChange": {"job": {"jobConfig": config}}}}
        yield entry | {"protoPayload": payload, "split": {"uid": str(number), "index": index, "totalSplits": 5}}


@pytest.fixture(scope="module")
def store(new_workspace):
    """A first load, since a rebuild has to fit the same limit."""
    workspace = new_workspace()
    long = [job(f"long_{number}", query=text) for number, text in enumerate(long_texts())]
    plan = {"statistics": {"query": {"queryPlan": [{"id": number, "name": "Join"} for number in range(5000)]}}}
    duckdb.sql(f"""
        select timestamp '2025-06-01 07:00' + to_minutes(range) as period_start, 'admin:US.etl' as reservation_id,
            'ENTERPRISE' as edition, 100 as slot_capacity,
            list_transform(range(60), lambda tick: {{
                start_time: period_start + to_seconds(tick), autoscale_current_slots: 50 * (tick % 2),
                autoscale_max_slots: 500, slots_assigned: 100, slots_max_assigned: 100
            }}) as per_second_details
        from range({MINUTES})
    """).write_parquet(str(workspace.folder / "minutes.parquet"))

    workspace.environment["SLOTBOOK_MEMORY_LIMIT"] = "1GiB"
    planned = job("long_0", query=None, extra=plan)
    split = [piece for number in range(150) for piece in pieces(number)]
    workspace.load(long, [audit_entry(long[0])], [planned], workspace.folder / "minutes.parquet", split)
    return workspace


def test_long_texts_many_stages_and_every_second_of_a_reservation_load_and_merge(store):
    rows = store.sql("""
        select query, len(job_stages) from slotbook.jobs where job_id like 'long%' order by cast(job_id[6:] as integer)
    """)
    assert rows == list(zip(long_texts(), [5000] + [0] * 49, strict=True))
    cost = "select sum(cost)::double from slotbook.daily_costs where pricing_model = 'capacity'"
    assert store.sql(cost) == [(125 * 72 * 0.06,)]


def test_split_entries_hold_only_the_parts_that_a_job_needs(store):
    sql = "select query, count(*) from slotbook.jobs where job_id like 'split%' group by 1"
    assert store.sql(sql) == [("SELECT 1234", 150)]


def test_the_buffers_grow_no_further_than_the_users_limit_or_the_machine(monkeypatch):
    monkeypatch.setenv("SLOTBOOK_MEMORY_LIMIT", "256MiB")
    assert (memory.allowance()[:2], memory.allowance().raised()) == ((2**28, 1), None)
    monkeypatch.setenv("SLOTBOOK_MEMORY_LIMIT", "5GiB")
    assert (memory.allowance().byte_count, memory.allowance().raised().byte_count) == (3 * 2**30, 5 * 2**30)
    monkeypatch.setenv("SLOTBOOK_MEMORY_LIMIT", "-1")
    assert memory.allowance().byte_count > 2**40
    raised = memory.Allowance(2**30, 2, ceiling=6 * 2**30).raised()
    assert (raised.byte_count, raised.raised().byte_count, raised.raised().raised()) == (4 * 2**30, 6 * 2**30, None)


def test_build_that_runs_out_of_the_default_says_so_and_goes_on_with_more(workspace, monkeypatch, caplog):
    limits = []

    def run(*arguments):
        limits.append(writer.allowance.byte_count)
        if len(limits) == 1:
            raise BuildError("dbt failed: Out of Memory Error: failed to allocate")

    monkeypatch.setattr(DbtProcess, "run", run)
    with workspace.store.writing(create=True) as writer:
        writer.allowance = memory.Allowance(2**30, 2, ceiling=2**34)
        writer._run(workspace.folder, ["build"])
    assert limits == [2**30, 2**32]
    assert "too wide to build in 1.0 GiB" in caplog.text
