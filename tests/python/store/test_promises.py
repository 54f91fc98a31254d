"""Crashes, full disks, simultaneous commands, mistakes and other versions."""

import errno
import json
import os
import re
import resource
import shutil
import signal
import time
from functools import partial
from pathlib import Path

import duckdb
import pytest
from platformdirs import user_cache_path
from support import Commands, Workspace, job, snapshot

FORMAT_1 = Path(__file__).with_name("format_1")
# A limit on the size of a file stands in for a full disk, so this stands in for "No space left on device".
TOO_LARGE = os.strerror(errno.EFBIG)


@pytest.fixture
def store(small, copy_of):
    return copy_of(small).workspace


def jobs(workspace):
    """The jobs, which must be the same in the timeline and the costs."""
    listed, timed, priced = (
        workspace.sql(f"select distinct job_id from slotbook.{mart} order by all")
        for mart in ("jobs", "jobs_timeline", "job_costs")
    )
    assert listed == timed == priced
    return [job_id for (job_id,) in listed]


def is_committed(store):
    return (store / "archive/batches/000002").exists()


def has_logged(store, text):
    log = store / "scratch/logs/dbt.log"
    return log.exists() and text in log.read_text()


def kill_load(store, records, is_time):
    loading = store.start("load", store.write("more.jsonl", records), start_new_session=True)
    while not is_time(store.store.path):
        assert loading.poll() is None
        time.sleep(0.005)
    os.killpg(loading.pid, signal.SIGKILL)
    loading.communicate()
    assert loading.returncode == -signal.SIGKILL


def test_load_killed_while_landing_leaves_the_state_before_or_after(store):
    kill_load(store, [job("first"), job("second")], lambda path: (path / "scratch").exists())
    assert jobs(store) == (["first", "second"] if is_committed(store.store.path) else ["first"])


def test_loads_killed_after_the_commit_and_between_two_models_lose_nothing(store):
    kill_load(store, [job("second")], is_committed)
    half_done = partial(has_logged, text="START sql appended model slotbook.int_reconstructed")
    kill_load(store, [job("first"), job("third")], half_done)
    assert jobs(store) == ["first", "second", "third"]


def failure_to_load(store, room, cause=TOO_LARGE):
    """The message of a load of 3,000 jobs in which no file may grow past `room` bytes. It must name that cause."""
    path = store.write("more.jsonl", [job(f"job_{number}", ran=60) for number in range(3000)])
    store.environment["PYTHONDONTWRITEBYTECODE"] = "1"  # Python would save bytecode cut short, for every later run
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    message = store.run("load", path, status=1, preexec_fn=limit).stderr.partition("Error: ")[2]
    assert re.search(cause, message)
    return message


@pytest.mark.parametrize(
    ("room", "outcome", "count"),
    [(2_000, "Nothing was loaded", 1), (400_000, "The records are safe in the archive as batch 2", 3001)],
    ids=["in the archive", "as dbt starts"],
)
def test_full_disk_is_named_and_the_next_command_recovers(store, room, outcome, count):
    assert outcome in failure_to_load(store, room)
    assert len(jobs(store)) == count


def test_warehouse_with_no_room_to_grow_is_named_and_the_next_command_recovers(store):
    warehouse = store.store.path / "warehouse.duckdb"
    saved_parses = user_cache_path("slotbook").glob("*/*.msgpack")  # dbt starts by copying one
    room = max(file.stat().st_size for file in [warehouse, *saved_parses])
    # A reader sends the load to a copy, which spares this test the rebuild that follows a failure in place.
    with duckdb.connect(warehouse, read_only=True):
        # Which it is depends on whether the file first grows in a commit or as DuckDB closes it.
        failure_to_load(store, room, f"warehouse.duckdb.*{TOO_LARGE}|could not write the warehouse out")
    assert len(jobs(store)) == 3001


def test_simultaneous_commands_take_turns_and_wait_for_no_notebook(store):
    """The first load swaps in a new file. The notebook keeps the old one, so the second load works in place."""
    count = "SELECT COUNT(*) FROM slotbook.job_costs"
    with duckdb.connect(store.store.path / "warehouse.duckdb", read_only=True) as notebook:
        commands = [store.start("load", store.write(f"{name}.jsonl", [job(name)])) for name in "ab"]
        commands.append(store.start("query", count))
        assert [(command.communicate(), command.returncode)[1] for command in commands] == [0, 0, 0]
        assert store.query(count) == [(3,)]
        assert notebook.execute(count).fetchall() == [(1,)]
    assert store.store.archive.batches() == [1, 2, 3]
    assert jobs(store) == ["a", "b", "first"]


def test_wait_names_the_holder_and_times_out(store):
    store.environment["SLOTBOOK_LOCK_TIMEOUT"] = "0"
    with store.store.writing():
        assert f"process {os.getpid()}" in store.refusal("status")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["load", "absent.json"], 1, "absent.json"),
        (["load", "x", "--valid-from", "soon"], 2, "soon"),
        (["unload", "7"], 1, "no batch 7"),
        (["query", "SELEC 1"], 1, "SELEC"),
    ],
)
def test_mistake_changes_nothing(store, arguments, status, cause):
    before = snapshot(store.store.path)
    assert cause in Commands(store).run(*arguments, status=status).stderr
    assert snapshot(store.store.path) == before


def test_same_content_under_another_name_is_no_new_batch(store):
    assert "Nothing new" in store.load(store.write("again.json", [job("first", state="RUNNING")])).stdout
    assert store.store.archive.batches() == [1]


@pytest.mark.parametrize("arguments", [["status"], ["rebuild"], ["unload", "1"], ["demo"], ["verify"]])
def test_newer_format_is_refused_untouched(store, arguments):
    (store.store.path / "store.json").write_text(json.dumps({"format": 3}))
    before = snapshot(store.store.path)
    assert "newer slotbook" in Commands(store).refusal(*arguments)
    assert snapshot(store.store.path) == before


def test_store_is_private(small):
    assert small.workspace.store.path.stat().st_mode & 0o077 == 0


def test_store_of_format_1_is_built_again_by_the_next_command(tmp_path):
    """The fixture has an archive and no warehouse, as after an upgrade. It must never be rewritten."""
    old = Workspace(tmp_path)
    shutil.copytree(FORMAT_1, old.store.path)
    assert old.query("SELECT COUNT(*) FROM slotbook.batches") == [(2,)]
    assert old.sql("select job_id, total_slot_ms, folder_numbers from slotbook.jobs_by_folder order by all") == [
        (name, 1000, [2]) for name in ("audit", "csv", "parquet", "rest")
    ]
    assert old.sql("select batch, set_aside_count from slotbook.batches order by all") == [(1, 1), (3, 0)]
    assert old.sql("select cost from slotbook.job_costs where job_id = 'rest'") == [(5,)]
    assert old.sql("select slots_assigned from slotbook.reservations_timeline") == [(100,)]
    assert old.sql("select evidence from slotbook.timeline_evidence where job_id = 'rest'") == [("imported",)]
