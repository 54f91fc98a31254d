"""What a short command imports, and what its quick end must not skip."""

import subprocess
import sys

import pytest

HEAVY = {"jinja2", "numba", "numpy", "pandas", "pyarrow", "rich", "yaml", "sqlglot.dialects.duckdb"}
JOBS = "SELECT MAX(creation_time) FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION"


def run(workspace, *arguments, **settings):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=workspace.environment | settings, capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["query", JOBS, "--all-history"], HEAVY), (["chargeback", "--by", "user"], HEAVY | {"sqlglot"})],
)
def test_short_command_imports_nothing_heavy(small, arguments, unwanted):
    done = run(small.workspace, "-X", "importtime", "-m", "slotbook", *arguments, "--format", "json")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout.endswith("]\n") and "duckdb" in imported
    assert not imported & unwanted


def test_query_can_open_the_store_before_sqlglot_is_imported(workspace):
    program = "import sys, slotbook._api.uses.query; print('sqlglot' in sys.modules)"
    assert run(workspace, "-c", program).stdout == "False\n"


def test_query_that_spills_leaves_no_files(small, tmp_path):
    sql = """SELECT a * 3000 + b
        FROM UNNEST(GENERATE_ARRAY(1, 3000)) AS a, UNNEST(GENERATE_ARRAY(1, 3000)) AS b ORDER BY b, a"""
    done = run(small.workspace, "-m", "slotbook", "query", sql, TMPDIR=str(tmp_path), SLOTBOOK_MEMORY_LIMIT="128MiB")
    assert "only the first 10,000 rows" in done.stderr
    assert list(tmp_path.iterdir()) == []
