"""Records what a release stored and answered, for test_releases.py to hold every later version to.

Run it once for each release, and never again: PYTHONPATH=tests/python python tests/python/releases/record.py COMMIT
"""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb
from support import ROOT, TIB, Workspace, audit_entry, folder, job, job_row, project, reservation_minute

from slotbook._store.project import read_files
from slotbook._store.upgrading import RELEASES, digests

DAY = "2025-06-02"
NOON = f"{DAY} 19:00:00"
POOL = "analytics:US.pool"
VIEWS = "`region-us`.INFORMATION_SCHEMA"
SCOPE = ["--project", "analytics", "--all-history"]
QUESTIONS = [
    *(
        ["query", f"SELECT * FROM {VIEWS}.{view} ORDER BY job_id", *SCOPE]
        for view in ("JOBS", "JOBS_BY_FOLDER", "JOBS_BY_ORGANIZATION")
    ),
    ["query", f"SELECT * FROM {VIEWS}.JOBS_TIMELINE_BY_ORGANIZATION ORDER BY job_id, period_start", *SCOPE],
    ["query", f"SELECT * FROM {VIEWS}.RESERVATIONS_TIMELINE ORDER BY period_start", *SCOPE],
    ["query", f"SELECT job_id, state FROM {VIEWS}.JOBS ORDER BY 1", *SCOPE[:2], "--as-of", f"{DAY}T19:00:02Z"],
    ["query", "SELECT * FROM slotbook.job_costs ORDER BY job_id, billing_date"],
    ["query", "SELECT * FROM slotbook.daily_costs ORDER BY billing_date, pricing_model"],
    ["query", "SELECT * FROM slotbook.batches ORDER BY batch"],
    ["query", "SELECT * FROM slotbook.set_aside ORDER BY batch, file, position"],
    *(["chargeback", "--by", owner] for owner in ("user", "project", "folder", "label:team")),
    ["simulate", "--edition", "enterprise", "--baseline", "50", "--max-slots", "100", "--from", DAY, "--to", DAY],
]
INTERFACE = """
import duckdb, inspect, json, slotbook
from slotbook._cli.main import main

store = slotbook.open_store()
store.query("SELECT 1")  # brings the warehouse up to date
with duckdb.connect(store.path / "warehouse.duckdb", read_only=True) as db:
    columns = dict(db.execute('''
        select schema_name || '.' || table_name, list(column_name order by column_index) from duckdb_columns()
        where database_name = 'warehouse' and not regexp_matches(table_name, '^(int|stg)_') group by 1 order by 1
    ''').fetchall())
commands = {name: main.get_command(None, name) for name in main.list_commands(None)}
functions = [slotbook.open_store, slotbook.Store.query, slotbook.Store.load, slotbook.QueryResult.to_arrow]
print(json.dumps({
    "columns": columns,
    "flags": {name: [flag for each in command.params for flag in each.opts] for name, command in commands.items()},
    "parameters": {each.__qualname__: list(inspect.signature(each).parameters) for each in functions},
    "names": {"slotbook": slotbook.__all__},
}))
"""


def fill(workspace):
    reserved = job("reserved", NOON, queued=1, ran=4, slot_ms=300_000, reservation=POOL, edition="ENTERPRISE")
    rest = [
        job("plain", NOON, bytes_billed=TIB, labels={"team": "maps"}),
        job("script", NOON, bytes_billed=TIB, statement_type="SCRIPT", labels={"team": "ads"}),
        job("child", NOON, bytes_billed=TIB, parent="script"),
        job("backwards", NOON, ran=-1),
        reserved,
    ]
    workspace.write("jobs.jsonl", rest)
    workspace.write("audit.jsonl", [audit_entry(reserved), audit_entry(job("logged", NOON, bytes_billed=TIB))])
    workspace.write("tree.jsonl", [project("analytics", 1, "folders/2"), folder(2, "organizations/9")])
    workspace.run("load", "jobs.jsonl", "audit.jsonl", "tree.jsonl", status=3)

    workspace.write("mistake.jsonl", [job("withdrawn", NOON)])
    workspace.run("load", "mistake.jsonl")
    workspace.run("unload", 2)

    row = workspace.write("row.jsonl", [job_row("typed", NOON, total_bytes_billed=TIB)])
    times = ", ".join(f"{name}::timestamp as {name}" for name in ("creation_time", "start_time", "end_time"))
    duckdb.sql(f"""
        select * replace ({times}, total_slot_ms::bigint as total_slot_ms, null::text as reservation_id) from '{row}'
    """).write_parquet(str(workspace.folder / "export.parquet"))
    workspace.write("minutes.jsonl", [reservation_minute(f"{DAY} 19:0{minute}", POOL, 100) for minute in range(3)])
    workspace.run("load", "export.parquet", "minutes.jsonl", "--region", "us")
    workspace.write("store/prices.csv", "region,sku,price\nus,on_demand,5.50\n")


def interface(workspace):
    program = [sys.executable, "-c", INTERFACE]
    return json.loads(subprocess.check_output(program, env=workspace.environment, cwd=workspace.folder))


def record_project(commit, root):
    """Digests for slotbook, to tell what an analyst has changed, and the files themselves for the tests."""
    files = dict(sorted(read_files(root).items()))
    (RELEASES / f"{commit}.json").write_text(json.dumps(digests(files), indent=0) + "\n")
    with tarfile.open(Path(__file__).with_name(f"{commit}-project.tar.xz"), "w:xz") as packed:
        for name in files:
            packed.add(root / name, name)


def record(commit, scratch):
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(["git", "-C", ROOT, "archive", commit]))) as source:
        source.extractall(scratch / "release", filter="data")
    record_project(commit, scratch / "release")
    workspace = Workspace(scratch / "work")
    workspace.environment["PYTHONPATH"] = str(scratch / "release/src")
    fill(workspace)
    answers = [{"command": question, "rows": workspace.json(*question)} for question in QUESTIONS]
    recorded = Path(__file__).with_name(commit)
    recorded.with_suffix(".json").write_text(json.dumps({"answers": answers, **interface(workspace)}) + "\n")
    (workspace.store.path / "dbt.log").unlink()
    with tarfile.open(recorded.with_suffix(".tar.xz"), "w:xz") as packed:
        packed.add(workspace.folder, ".")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        record(sys.argv[1], Path(name))
