"""Wide input lands in bounded pieces, whole and in order."""

import csv
import gzip
import io
import json

import duckdb
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import job

from slotbook._landing import limits
from slotbook._landing.unwrapping import in_small_pages


@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('x,"\n', max_size=8).map("q{}".format), min_size=2, max_size=6))
def test_csv_is_cut_only_between_rows(land, monkeypatch, queries):
    monkeypatch.setattr(limits, "MIB", 3)
    monkeypatch.setattr(limits, "PIECE_BYTES", 1)
    text = io.StringIO()
    text.write('job_id,creation_time,query\n5" disk,2025-06-01,q\n')
    csv.writer(text, lineterminator="\n").writerows(["a", "2025-06-01", query] for query in queries)
    records = land(text.getvalue(), project="p").records("job_exports")
    assert [record["query"] for record in records] == ["q", *queries]


def test_wide_parquet_is_archived_in_small_row_groups(land, workspace):
    path = workspace.folder / "wide.parquet"
    rows = "select range::text as job_id, now() as creation_time, repeat('x', 1000000) as query from range(50)"
    duckdb.sql(rows).write_parquet(str(path))
    archived = str(land(path, project="p").folder / "job_export_tables/000001.parquet")
    db = duckdb.connect()
    expected = [(str(number), 1000000) for number in range(50)]
    assert db.execute("select job_id, strlen(query) from read_parquet(?)", [archived]).fetchall() == expected
    assert db.execute("select max(row_group_num_rows) from parquet_metadata(?)", [archived]).fetchall()[0][0] < 33


def test_page_too_large_to_parse_whole(land):
    jobs = [job(f"job_{index}", query="x" * 1000000) for index in range(21)]
    landed = land(json.dumps({"kind": "bigquery#jobList", "jobs": jobs, "unreachable": ["EU"]}, indent=1))
    assert landed.records("rest_jobs") == jobs
    assert landed.files[0].warnings == ["is an incomplete listing: BigQuery could not reach EU"]


def test_large_pages_in_an_array_are_split_in_place(workspace):
    pages = [{"jobs": ["x" * limits.MIB, "y"], "etag": "e"}, {"jobs": ["z", "w"]}]
    split = b"".join(in_small_pages(workspace.write("pages", json.dumps(pages)), is_array=True))
    assert json.loads(split) == [{"jobs": ["x" * limits.MIB], "etag": "e"}, {"jobs": ["y"], "etag": "e"}, pages[1]]


@pytest.mark.parametrize("free_mib", [4, 100])
def test_expansion_is_limited_by_the_disk(land, monkeypatch, free_mib):
    monkeypatch.setattr("shutil.disk_usage", lambda _: type("Usage", (), {"free": free_mib * limits.MIB}))
    [file] = land(gzip.compress(json.dumps(job("a", query="x" * 3 * limits.MIB)).encode())).files
    assert ("free disk" in (file.refusal or ""), file.record_count) == ((True, 0) if free_mib == 4 else (False, 1))
