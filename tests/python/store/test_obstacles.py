"""What must not block a store: a batch that cannot be built, a notebook, or where it runs."""

import subprocess
import sys

import duckdb
import pytest
from support import Workspace, job

import slotbook
from slotbook._store.catching_up import _Search
from slotbook._store.dbt_process import BuildError
from slotbook._store.warehouse import Contents

JOBS = "SELECT job_id FROM slotbook.job_costs ORDER BY 1"


class FussyBuilder:
    def __init__(self, bad):
        self.bad, self.built, self.runs = bad, [], 0

    def reach(self, wanted, may_fail):
        self.runs += 1
        if self.bad & set(wanted.batches):
            raise BuildError("no")
        self.built = wanted.batches


@pytest.mark.parametrize("bad", [{1}, {100}, {37, 38}, set(range(1, 101))])
def test_search_finds_just_the_bad_batches_in_few_runs(bad):
    builder, batches = FussyBuilder(bad), list(range(1, 101))
    failures = _Search(builder, Contents("models", [], None)).failures_among(batches, BuildError("no"))
    assert failures.keys() == bad
    assert builder.built == [batch for batch in batches if batch not in bad]
    assert builder.runs <= 20


def test_notebook_that_loads_blocks_nothing_and_keeps_what_it_opened(small, copy_of, monkeypatch):
    workspace = copy_of(small).workspace
    monkeypatch.setenv("SLOTBOOK_LOCK_TIMEOUT", "0")
    with duckdb.connect(workspace.store.path / "warehouse.duckdb", read_only=True) as notebook:
        store = slotbook.open_store(workspace.store.path)
        assert len(store.query(JOBS).rows) == 1
        store.load(workspace.write("from-the-notebook.jsonl", [job("b")]))
        assert len(store.query(JOBS).rows) == 2
        assert notebook.execute("select count(*) from slotbook.job_costs").fetchall() == [(1,)]


def test_backslash_in_the_path_is_refused_before_anything_is_made(tmp_path):
    workspace = Workspace(tmp_path / "back\\slash")
    assert "backslash" in workspace.load([job("a")], status=1).stderr
    assert not workspace.store.path.exists()


@pytest.mark.parametrize(("arguments", "status", "expected"), [(["demo"], 1, "WSL"), (["--help"], 0, "verify")])
def test_windows_is_sent_to_wsl(tmp_path, arguments, status, expected):
    program = "import sys; sys.modules['fcntl'] = None; from slotbook._cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, list(tmp_path.iterdir())) == (status, [])
    assert expected in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
