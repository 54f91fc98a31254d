"""A bad record is set aside, a bad file is refused, and each says why."""

import gzip
import json

import duckdb
import pytest
from support import job, job_row, json_lines

from slotbook._landing import limits

GOOD = json_lines([job("good")])
HEADER = "job_id,project_id,creation_time"
REFUSALS = {
    "lacks job_id and creation_time": json.dumps([{"user_email": "etl@example.com", "total_slot_ms": "5"}]),
    "lacks creation_time": "job_id,project_id\na,p\n",
    "lacks job_creation_time": [{"job_id": "a", "period_start": "2025-06-01"}],
    "lacks jobReference": [{"status": {}, "statistics": {}}],
    "lacks includedPermissions": [{"name": "roles/owner", "title": "Owner"}],
    "does not name its resource": {"bindings": [], "etag": "x"},
    "Its fields: colour": [{"colour": "red"}],
    "cut-off JSON": json.dumps([job("a"), job("b")], indent=2)[:-40],
    "cut-off gzip": gzip.compress(GOOD.encode())[:-20],
    "cut-off Parquet": b"PAR1" + bytes(100),
    "cut-off Avro": b"Obj\x01\x02",
    "save it as UTF-8": f"{HEADER}\n".encode("utf-16"),
    "Save it as UTF-8": f"{HEADER}\nzoë,p,2025-06-01\n".encode("latin-1"),
    "Excel workbook": b"PK\x03\x04",
    "Access Denied": "BigQuery error in query operation: Access Denied: Table JOBS\n",
    "--format=json": "+--------+\n| job_id | creation_time |\n+--------+\n",
    "no CSV header": "Dear team,\nthe jobs are attached.\n",
    "column job_id twice": f"{HEADER},JOB_ID\na,p,2025-06-01,b\n",
    "more than 2,000 columns": HEADER + "".join(f",c{index}" for index in range(2000)) + "\n",
    "is a dry run": job("a", extra={"configuration": {"dryRun": True}}),
    "reply to a query": {"jobReference": {"jobId": "a"}, "jobComplete": True, "totalRows": "0"},
    "to_api_repr": {"jobReference": {"jobId": "a"}, "configuration": {}},
    "is YAML": "---\ninsertId: a\nprotoPayload:\n  query: |\n    job_id, creation_time\n",
    "gcloud print by default": "PROJECT_ID  NAME  PROJECT_NUMBER\np           P     7\n",
    'orient="records"': {"job_id": {"0": "a"}, "creation_time": {"0": 1748772000000}},
    "printed Python": "[{'job_id': 'a'}]",
    "second header": f"{HEADER}\na,p,2025-06-01\ufeffproject_id,job_id,creation_time\np,b,2025-06-01\n",
    "limit of 4 levels": "[" * 50 + "]" * 50,
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_file_is_refused(land, reason):
    assert reason in land(REFUSALS[reason]).refusal


def test_refused_files_take_no_others_with_them(land):
    good = [json.dumps([job("good")]), GOOD, f"{HEADER}\na,p,2025-06-01\n"]
    landed = land(*good, *REFUSALS.values(), *good)
    assert [bool(file.refusal) for file in landed.files] == [False] * 3 + [True] * len(REFUSALS) + [False] * 3
    assert {kind: len(rows) for kind, rows in landed.rows.items()} == {"rest_jobs": 4, "job_exports": 2}
    assert landed.set_aside == []


def nested(levels):
    return json.dumps(job("deep"))[:-1] + ', "x": ' + '[[], "]", ' * (levels - 2) + "[]" + "]" * (levels - 2) + "}"


BAD_LINES = {
    "not valid JSON": '{"jobReference": {"jobId": "cut',
    "not a JSON object": "17",
    "Its fields: colour": '{"colour": "red"}',
    "lacks creation_time": '{"job_id": "a"}',
    "column twice": json.dumps(job_row("a") | {"JOB_ID": "b"}),
    "16 MiB": json.dumps(job("large", query="x" * limits.RECORD_BYTES)),
    "1,000 levels": nested(limits.NESTING_LEVELS + 1),
}


@pytest.mark.parametrize("reason", BAD_LINES)
def test_record_is_set_aside_whole(land, reason):
    landed = land(f"{GOOD}\n{BAD_LINES[reason]}\n{GOOD}")
    [(file, position, record, given_reason)] = landed.set_aside
    assert (file, position, record == BAD_LINES[reason]) == (1, 2, True)
    assert reason in given_reason
    assert [row[:2] for row in landed.rows["rest_jobs"]] == [(1, 1), (1, 3)]


def test_record_at_the_nesting_limit_lands(land):
    assert len(land(GOOD + nested(limits.NESTING_LEVELS)).rows["rest_jobs"]) == 2


@pytest.mark.parametrize("first_line", ['{"jobReference": {"jobId": "cut', '"cut"}}'])
def test_lines_survive_a_cut_at_either_end(land, first_line):
    landed = land(f"{first_line}\n{GOOD}".encode() + '{"user_email": "zoë'.encode()[:-1])
    assert len(landed.rows["rest_jobs"]) == 1
    assert [record for _, _, record, _ in landed.set_aside] == [first_line, '{"user_email": "zo\\xc3']


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n" + "a,p,2025-06-01\n" * 9000 + "zoë,p,2025-06-01\n",
        f"{HEADER},coût\na,p,2025-06-01,1\n",
        json.dumps([job("a")] * 200 + [job("zoë")], ensure_ascii=False, indent=1),
        json_lines([job("zoë")] * 2),
    ],
    ids=["deep in csv", "header", "deep in an array", "every line"],
)
def test_other_encoding_is_named(land, text):
    assert "not UTF-8" in land(text.encode("cp1252")).refusal


def test_line_in_another_encoding_is_set_aside_for_that(land):
    landed = land((GOOD * 200 + json_lines([job("zoë")])).encode("cp1252"))
    [(_, position, _, reason)] = landed.set_aside
    assert (len(landed.rows["rest_jobs"]), position, "not UTF-8" in reason) == (200, 201, True)


def test_unreadable_line_among_pages_keeps_its_text(land):
    page = json.dumps({"jobs": [job("a"), job("b")]})
    assert [row[:3] for row in land(f"{page}\n{{cut\n{page}\n").set_aside] == [(1, 3, "{cut")]


def test_ragged_csv_rows_are_set_aside(land):
    landed = land(f"{HEADER}\na,p,2025-06-01\nb,p,x,2025-06-01\nc,p,2025-06-01,\nd,p")
    assert [record["job_id"] for record in landed.records("job_exports")] == ["a", "c"]
    assert [(position, reason) for _, position, _, reason in landed.set_aside] == [
        (2, "it has more cells than the header"),
        (4, "it has fewer cells than the header"),
    ]


@pytest.mark.parametrize("rest", ["", "\nb,p,2025-06-01,x\n"])
def test_csv_quote_that_is_never_closed_is_not_read_as_a_value(land, rest):
    landed = land(f'{HEADER},total_slot_ms\nz,p,2025-06-01,"5"\na,p,2025-06-01,"1234{rest}')
    assert [record["job_id"] for record in landed.records("job_exports")] == ["z"]
    assert "never closed" in landed.set_aside[0][3]


def test_damaged_parquet_page_never_reaches_the_archive(land, workspace):
    path = workspace.folder / "export.parquet"
    rows = "select md5(range::text) as job_id, 'p' as project_id, now() as creation_time from range(9000)"
    duckdb.sql(rows).write_parquet(str(path), compression="zstd")
    content = path.read_bytes()
    assert "damaged" in land(content[:20] + bytes(2000) + content[2020:]).refusal


@pytest.mark.parametrize("filler", [b" ", b","])
def test_gzip_bomb_is_refused_early(land, filler):
    member = gzip.compress(filler * 16 * limits.MIB)
    assert "decompressed size" in land(gzip.compress(GOOD.encode()) + member * 1000).refusal


def test_endless_line_is_refused(land):
    assert "64 MiB" in land(GOOD + '{"query": "' + "x" * 3 * limits.DOCUMENT_BYTES).refusal


@pytest.mark.parametrize(
    ("content", "flag"),
    [
        ([job_row("a")], "--region"),
        ([job("a"), job("b", region=None)], "--region"),
        ([job("a", project=None)], "--project"),
        ("job_id,creation_time,region\na,2025-06-01,us\n", "--project"),
        ([{"protoPayload": {"metadata": {"jobChange": {"job": {}}}}}], "--region"),
        ([{"project_id": "admin", "reservation_name": "etl"}], "--region"),
    ],
)
def test_missing_region_or_project_names_the_flag(land, content, flag):
    assert flag in land(content, region=None).refusal
    assert land(content, region="us", project="p").files[0].record_count > 0
