"""Crashes, full disks, simultaneous commands, mistakes and other versions."""

import json
import os
import resource
import shutil
import signal
import time
from pathlib import Path

import pytest
from support import Workspace, job

FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.fixture(scope="module")
def original(new_workspace):
    workspace = new_workspace()
    workspace.load([job("first", state="RUNNING")])
    return workspace


@pytest.fixture
def store(original, workspace):
    shutil.copytree(original.store.path, workspace.store.path)
    return workspace


def jobs(workspace):
    """The jobs, which must be the same in the timeline and the costs."""
    listed, timed, priced = (
        workspace.sql(f"select distinct job_id from slotbook.{mart} order by all")
        for mart in ("jobs", "jobs_timeline", "job_costs")
    )
    assert listed == timed == priced
    return [job_id for (job_id,) in listed]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def has_logged(store, text):
    log = store / "scratch/logs/dbt.log"
    return log.exists() and text in log.read_text()


@pytest.mark.parametrize(
    ("is_time", "expected"),
    [
        (lambda store: (store / "scratch").exists(), [["first"], ["first", "second"]]),
        (lambda store: (store / "archive/batches/000002").exists(), [["first", "second"]]),
        (
            lambda store: has_logged(store, "START sql incremental model slotbook.int_reconstructed"),
            [["first", "second"]],
        ),
    ],
    ids=["while landing", "after the commit", "between two models"],
)
def test_killed_load_leaves_the_state_before_or_after(store, is_time, expected):
    loading = store.start("load", store.write("more.jsonl", [job("first"), job("second")]), start_new_session=True)
    while not is_time(store.store.path):
        assert loading.poll() is None
        time.sleep(0.005)
    os.killpg(loading.pid, signal.SIGKILL)
    loading.communicate()
    assert jobs(store) in expected


@pytest.mark.parametrize(("room", "count"), [(2_000, 1), (400_000, 3001)], ids=["archive", "warehouse"])
def test_full_disk_is_named_and_the_next_command_recovers(store, room, count):
    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    path = store.write("more.jsonl", [job(f"job_{number}", ran=60) for number in range(3000)])
    assert store.run("load", path, status=1, preexec_fn=leave_little_room).stderr
    assert len(jobs(store)) == count


def test_simultaneous_commands_take_turns(store):
    commands = [store.start("load", store.write(f"{name}.jsonl", [job(name)])) for name in "ab"]
    commands.append(store.start("query", "SELECT COUNT(*) FROM slotbook.job_costs"))
    assert [(command.communicate(), command.returncode)[1] for command in commands] == [0, 0, 0]
    assert jobs(store) == ["a", "b", "first"]


def test_wait_names_the_holder_and_times_out(store):
    store.environment["SLOTBOOK_LOCK_TIMEOUT"] = "0"
    with store.store.writing():
        assert f"process {os.getpid()}" in store.refusal("status")


def test_bad_records_are_set_aside_and_the_load_can_be_withdrawn_and_erased(store):
    wrong_type = job("wrong_type", extra={"statistics": {"totalSlotMs": "many"}})
    path = store.write("mixed.jsonl", [job("first"), job("backwards", ran=-5), job("endless", ran=10**8), wrong_type])
    store.load(path, status=3)
    assert store.sql("select position, reason from slotbook.set_aside order by all") == [
        (2, "the job ends before it starts"),
        (3, "the job lasts longer than the limit of 14 days"),
        (4, "total_slot_ms is not an integer: many"),
    ]
    assert store.sql("select state from slotbook.jobs") == [("DONE",)]

    store.run("unload", 2)
    assert store.sql("select state from slotbook.jobs") == [("RUNNING",)]
    assert list(store.store.path.glob("archive/withdrawn/**/*.parquet"))
    store.run("unload", 2, "--purge")
    assert not list(store.store.path.glob("archive/withdrawn/**/*.parquet"))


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
    assert cause in store.run(*arguments, status=status).stderr
    assert snapshot(store.store.path) == before


def test_same_content_under_another_name_is_no_new_batch(store):
    assert "Nothing new" in store.load(store.write("again.json", [job("first", state="RUNNING")])).stdout
    assert store.store.archive.batches() == [1]


@pytest.mark.parametrize("arguments", [["status"], ["rebuild"], ["unload", "1"], ["demo"], ["verify"]])
def test_newer_format_is_refused_untouched(store, arguments):
    (store.store.path / "store.json").write_text(json.dumps({"format": 3}))
    before = snapshot(store.store.path)
    assert "newer slotbook" in store.refusal(*arguments)
    assert snapshot(store.store.path) == before


def test_store_is_private(original):
    assert original.store.path.stat().st_mode & 0o077 == 0


def test_store_of_format_1_opens_whole(tmp_path):
    """The fixture has an archive and no warehouse, as after an upgrade. It must never be rewritten."""
    old = Workspace(tmp_path)
    shutil.copytree(FORMAT_1, old.store.path)
    assert old.sql("select job_id, total_slot_ms, folder_numbers from slotbook.jobs_by_folder order by all") == [
        (name, 1000, [2]) for name in ("audit", "csv", "parquet", "rest")
    ]
    assert old.sql("select batch, set_aside_count from slotbook.batches order by all") == [(1, 1), (3, 0)]
    assert old.sql("select cost from slotbook.job_costs where job_id = 'rest'") == [(5,)]
    assert old.sql("select slots_assigned from slotbook.reservations_timeline") == [(100,)]
    assert old.sql("select evidence from slotbook.timeline_evidence where job_id = 'rest'") == [("imported",)]
