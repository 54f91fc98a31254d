"""The folder is whole or as it was, and nothing of anyone else's is touched. Two quick marts stand for all."""

import errno
import json
import signal
import stat
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from support import ODD_NAMES, snapshot

import slotbook
from slotbook._export import exporting, replacing
from slotbook._export.marts import Mart
from slotbook._store import StoreOnDisk
from slotbook._store.database import is_free_to_write
from slotbook._store.lock import locked

MARTS = [Mart("slotbook", name, "", {}) for name in ("current_scope", "prices")]
FILES = ["current_scope.parquet", "prices.parquet", "slotbook-export.json"]
WRITE_MART = exporting.write_mart
IN_A_PROCESS = """
import os, resource, signal, sys, threading
from slotbook._cli.main import main
from slotbook._export import exporting
from slotbook._export.marts import Mart
def marts(db):
    yield Mart("slotbook", "current_scope", "", {{}})
    {trouble}
    yield Mart("slotbook", "prices", "", {{}})
exporting.exported_marts, exporting._warnings = marts, lambda db, marts: []
main(sys.argv[1:])
"""
CTRL_C_IN_A_QUERY = """signal.signal(signal.SIGINT, signal.default_int_handler)
    db.execute("create temp view endless as select max(hash(range)) as n from range(1000000000000000)")
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    yield Mart("temp", "endless", "", {})"""


@pytest.fixture
def export(small, monkeypatch):
    monkeypatch.setattr(exporting, "exported_marts", lambda db: MARTS)
    monkeypatch.setattr(exporting, "_warnings", lambda db, marts: [])
    return slotbook.Store(small.workspace.store.path).export


@pytest.fixture
def before_prices(monkeypatch):
    def arrange(action):
        def write_mart(db, mart, *more):
            if mart.table == "prices":
                action()
            return WRITE_MART(db, mart, *more)

        monkeypatch.setattr(exporting, "write_mart", write_mart)

    return arrange


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def clock(folder):
    return json.loads((folder / FILES[-1]).read_text())["clock"]


@pytest.mark.parametrize("name", [*ODD_NAMES, "ü\\\n" + "x" * 250])
def test_a_new_folder_is_private_whatever_its_name(export, tmp_path, name):
    assert [row["file"] for row in export(tmp_path / name).rows] == FILES[:2]
    assert names(tmp_path) == [name] and names(tmp_path / name) == FILES
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o700, 0o600}


@pytest.mark.parametrize("can_exchange", [True, False])
def test_an_empty_folder_and_then_an_export_is_replaced_through_a_link(export, tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(replacing, "_exchange", lambda one, other: False)
    real, link = tmp_path / "real", tmp_path / "link"
    real.mkdir(mode=0o750)
    link.symlink_to(real)
    export(link)
    first = clock(real)
    monkeypatch.setattr(exporting, "exported_marts", lambda db: MARTS[1:])
    export(link)
    assert link.is_symlink() and names(tmp_path) == ["link", "real"] and names(real) == FILES[1:]
    assert clock(real) > first and stat.S_IMODE(real.stat().st_mode) == 0o750


def test_what_no_export_wrote_is_refused_and_left_alone(export, small, tmp_path, monkeypatch):
    for name in ("added", "changed", "linked"):
        export(tmp_path / name)
    (tmp_path / "added/mine.parquet").write_text("mine")
    (tmp_path / "changed/prices.parquet").write_text("mine")
    (tmp_path / "linked/prices.parquet").replace(tmp_path / "file")
    (tmp_path / "linked/prices.parquet").symlink_to(tmp_path / "file")
    for name in ("current", "lookalike"):
        (tmp_path / name).mkdir()
    (tmp_path / "lookalike/slotbook-export.json").write_text("[]")
    (tmp_path / "dangling").symlink_to(tmp_path / "nowhere")
    (tmp_path / "to-store").symlink_to(small.workspace.store.path)
    monkeypatch.chdir(tmp_path / "current")
    before = snapshot(tmp_path), names(small.workspace.store.path)
    for output, cause in {
        "../added": "holds mine.parquet",
        "../changed": "holds prices.parquet",
        "../linked": "holds prices.parquet",
        "../lookalike": "holds slotbook-export.json",
        "..": "holds added",
        ".": "cannot be the current one",
        "../file": "is a file",
        "../dangling": "which does not exist",
        "../nowhere/out": "there is no folder",
        small.workspace.store.path: "is the store",
        "../to-store/out": "is in it",
    }.items():
        with pytest.raises(slotbook.SlotbookError, match=cause):
            export(output)
    assert (snapshot(tmp_path), names(small.workspace.store.path)) == before


def test_a_file_that_arrives_meanwhile_is_kept(export, tmp_path, before_prices):
    export(tmp_path / "out")
    before = snapshot(tmp_path)
    before_prices(lambda: (tmp_path / "out/notes.txt").write_text("mine"))
    with pytest.raises(slotbook.SlotbookError, match="holds notes"):
        export(tmp_path / "out")
    assert snapshot(tmp_path) == before | {tmp_path / "out/notes.txt": b"mine"}


def test_loads_are_let_in_and_a_second_export_is_not(export, small, tmp_path, before_prices):
    store = StoreOnDisk(small.workspace.store.path)

    def meanwhile():
        with locked(store.path, exclusive=True, stop=store.stop):
            assert not is_free_to_write(store.path / "warehouse.duckdb")  # so a load builds a copy
        with pytest.raises(slotbook.BusyError, match="Another export"):
            export(tmp_path / "out")

    before_prices(meanwhile)
    export(tmp_path / "out")
    assert pq.read_table(tmp_path / "out" / FILES[0])["clock"][0].as_py().isoformat() == clock(tmp_path / "out")


def test_a_full_disk_leaves_no_folder(export, tmp_path, before_prices):
    def fill():
        raise OSError(errno.ENOSPC, "No space left on device")

    before_prices(fill)
    with pytest.raises(slotbook.SlotbookError, match="Cannot export prices: No space left"):
        export(tmp_path / "out")
    assert names(tmp_path) == []


@pytest.mark.parametrize(
    ("trouble", "status", "message"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))", 1, "Cannot export prices: File too large"),
        (CTRL_C_IN_A_QUERY, 1, "Aborted"),
        ("os.kill(os.getpid(), signal.SIGKILL)", -signal.SIGKILL, ""),
    ],
    ids=["full", "interrupted", "killed"],
)
def test_the_earlier_export_outlives_one_that_fails(export, small, tmp_path, trouble, status, message):
    output = tmp_path / "out"
    export(output)
    before = snapshot(output)
    command = [sys.executable, "-c", IN_A_PROCESS.format(trouble=trouble), "export", "-o", output]
    done = subprocess.run(
        command,
        env=small.workspace.environment | {"TMPDIR": str(small.workspace.folder)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == status and message in done.stderr and "Traceback" not in done.stderr
    assert snapshot(output) == before and len(names(tmp_path)) == (2 if status < 0 else 1)
    export(output)
    assert names(tmp_path) == ["out"] and snapshot(output) != before


def test_a_failure_between_two_renames_puts_the_earlier_export_back(export, tmp_path, monkeypatch):
    def interrupted(draft, folder, aside):
        folder.rename(aside)
        raise KeyboardInterrupt

    export(tmp_path / "out")
    before = snapshot(tmp_path)
    monkeypatch.setattr(replacing, "_swap", interrupted)
    with pytest.raises(KeyboardInterrupt):
        export(tmp_path / "out")
    assert snapshot(tmp_path) == before


def test_a_redacted_export_says_that_the_store_fell_short_and_does_not_quote_why(export, tmp_path, monkeypatch):
    monkeypatch.setattr("slotbook._store.store.shortfalls", lambda *_: ["Could not convert 'secret'"])
    monkeypatch.setattr(StoreOnDisk, "redaction_secret", lambda store: b"k" * 32)
    warnings = export(tmp_path / "out", redact=True).warnings
    assert "'secret'" in warnings[0] and "Withheld: region, sku, unit and source in prices.parquet" in warnings[-1]
    files = snapshot(tmp_path / "out").values()
    assert all(b"totals may be wrong" in content and b"secret" not in content for content in files)
