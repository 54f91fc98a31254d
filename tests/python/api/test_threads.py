"""Threads that share one `Store`."""

import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import TIB, job

import slotbook
from slotbook._store.lock import locked

COSTS = "SELECT COUNT(*) AS jobs, SUM(cost) AS cost FROM slotbook.job_costs WHERE job_id != 'first'"


def test_each_query_keeps_its_own_settings_and_scratch_space(store):
    script = """
        CREATE TEMP TABLE mine AS SELECT @n AS n;
        SELECT FORMAT('%d', n) AS n, EXTRACT(DAY FROM CURRENT_DATE()) AS day FROM mine
    """

    def ask(n):
        return store.query(script, parameters={"n": n}, as_of=f"2025-07-{n:02}").rows

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(1, 17))) == [[{"n": str(n), "day": n}] for n in range(1, 17)]


def test_stopped_build_then_loads_beside_loads_and_queries(small, copy_of, caplog, capfd):
    """One story, since each step runs dbt."""
    workspace = copy_of(small).workspace
    store = slotbook.open_store(workspace.store.path)
    clean = workspace.write("clean.jsonl", [job(f"a{n}", bytes_billed=TIB) for n in range(10)])
    flawed = workspace.write(
        "flawed.jsonl", [job("backwards", ran=-1), *(job(f"b{n}", bytes_billed=TIB) for n in range(5))]
    )
    caplog.set_level(logging.INFO, "slotbook")
    is_loaded, cancel = threading.Event(), threading.Event()

    def cancel_at_the_first_step(record):
        cancel.set()
        return True

    def watch():
        seen = set()
        while not is_loaded.is_set():
            seen.add(tuple(store.query(COSTS).rows[0].values()))
        return seen

    with store.stream(COSTS) as begun_before, ThreadPoolExecutor(5) as pool:
        workspace.write("store/prices.csv", "region,sku,price\nus,on_demand,2\n")
        caplog.handler.addFilter(cancel_at_the_first_step)
        with pytest.raises(slotbook.CancelledError):
            store.query(COSTS, cancel=cancel)
        caplog.handler.removeFilter(cancel_at_the_first_step)

        loads = [pool.submit(store.load, clean, verbose=True), pool.submit(store.load, flawed)]
        watchers = [pool.submit(watch) for _ in range(3)]
        try:
            loaded, error = loads[0].result(), loads[1].exception()
        finally:
            is_loaded.set()
        assert list(begun_before) == [(0, None)]

    assert set().union(*(each.result() for each in watchers)) <= {(0, None), (5, 10), (10, 20), (15, 30)}
    assert store.query(COSTS).rows == [{"jobs": 15, "cost": 30}]
    assert isinstance(error, slotbook.SetAsideError)
    assert {loaded.batch, error.result.batch} == {2, 3}
    assert (loaded.record_count, error.result.set_aside_record_count) == (10, 1)
    assert {record.name for record in caplog.records} == {"slotbook", "slotbook.dbt", "slotbook.progress"}
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has locks of DuckDB's kind on a descriptor")
def test_other_programs_cannot_write_under_a_query_once_another_has_ended(store):
    program = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    with store.stream(COSTS):
        store.query("SELECT 1")
        done = subprocess.run([sys.executable, "-c", program, store.path / "warehouse.duckdb"], capture_output=True)
    assert b"Could not set lock" in done.stderr


def test_readers_that_always_overlap_let_a_writer_in(small, copy_of, monkeypatch):
    monkeypatch.setenv("SLOTBOOK_LOCK_TIMEOUT", "60")
    folder = copy_of(small).workspace.store
    has_written, arrivals = threading.Event(), threading.Semaphore(0)

    def read_in_relay():
        """Each stays until the next has come, or is plainly being held back."""
        while not has_written.is_set():
            with locked(folder.path, exclusive=False, stop=folder.stop), turn:
                arrivals.release()
                turn.notify_all()
                turn.wait(0.5)

    turn = threading.Condition()
    with ThreadPoolExecutor(2) as pool:
        readers = [pool.submit(read_in_relay) for _ in range(2)]
        try:
            assert all(arrivals.acquire(timeout=60) for _ in range(2))
            with folder.writing():
                pass
        finally:
            has_written.set()
    assert [reader.exception() for reader in readers] == [None, None]


def test_calls_change_no_module(small):
    program = """
import copy, importlib, pkgutil, sys, slotbook
for found in pkgutil.walk_packages(slotbook.__path__, "slotbook."):
    if found.name.split(".")[1] not in ("__main__", "_pull", "_report", "_dbt_project"):
        importlib.import_module(found.name)

def state():
    return {
        (name, key): copy.copy(value) if isinstance(value, dict | list | set) else id(value)
        for name, module in sys.modules.items() if name.startswith("slotbook")
        for key, value in vars(module).items() if not key.startswith("__")
    }

before, store = state(), slotbook.open_store()
store.query("SELECT FORMAT('%t', creation_time), TO_JSON_STRING(labels) FROM INFORMATION_SCHEMA.JOBS")
store.status(), store.tables(), store.chargeback("user"), store.verify()
print([key for key, value in state().items() if value != before.get(key)])
"""
    assert subprocess.check_output([sys.executable, "-c", program], env=small.workspace.environment) == b"[]\n"
