"""Every way to save the same records lands the same records."""

import gzip
import io
import json
from datetime import UTC, datetime

import duckdb
import fastavro
import pytest
from support import job, job_row, json_lines

ROWS = [
    {"job_id": name, "project_id": "p", "creation_time": "2025-06-13 10:00:00", "user_email": user, "query": query}
    for name, user, query in [("a", "zoë@example.com", 'SELECT "x",\n  1'), ("b", None, "SELECT 2; -- x")]
]
CSV = """job_id,project_id,creation_time,user_email,query
a,p,2025-06-13 10:00:00,zoë@example.com,"SELECT ""x"",
  1"
b,p,2025-06-13 10:00:00,,"SELECT 2; -- x"
"""
HEADER, _, BODY = CSV.partition("\n")
PROGRESS = "\rWaiting on bqjob_r5_01 ... (0s) Current status: RUNNING\r \rWaiting on bqjob_r5_01 ... (2s) DONE \n"
ECHO = "Running:\nSELECT\n  job_id, project_id, creation_time\nFROM `region-us`.INFORMATION_SCHEMA.JOBS\n"


def delimited(delimiter):
    return CSV.replace(",", delimiter).replace(f'""{delimiter}', '"",')


def avro(records, fields, codec="null"):
    content = io.BytesIO()
    schema = {"type": "record", "name": "Root", "fields": [{"name": name, "type": kind} for name, kind in fields]}
    fastavro.writer(content, schema, records, codec=codec)
    return content.getvalue()


FORMS = {
    "csv": CSV,
    "csv with a BOM": "\ufeff" + CSV,
    "csv with CRLF": CSV.replace("\n", "\r\n").replace(",\r\n  1", ",\n  1"),
    "semicolons": delimited(";"),
    "semicolons with a hint": "sep=;\n" + delimited(";"),
    "tabs": delimited("\t"),
    "capitals": HEADER.upper() + "\n" + BODY,
    "spaced headers": "Job ID, Project ID, Creation Time, User Email, Query\n" + BODY,
    "a title": "Jobs in June,,,,\n\n" + CSV,
    "blank rows": f"{HEADER}\n\n,,,,\n{BODY}\n,,,,\n",
    "shards joined": CSV.replace("\nb,", f"\n{HEADER}\nb,"),
    "null spelled out": CSV.replace(",,", ",NULL,"),
    "padded cells": CSV.replace(",p,", ", p ,"),
    "csv after progress": PROGRESS + CSV,
    "csv after its SQL": ECHO + CSV,
    "csv in gzip": gzip.compress(CSV.encode()),
    "array": json.dumps(ROWS),
    "pretty array": json.dumps(ROWS, indent=2),
    "array after progress": PROGRESS + json.dumps(ROWS),
    "array after its SQL": ECHO + json.dumps(ROWS),
    "array before a message": json.dumps(ROWS) + "\nDone in 3 s\n",
    "appended arrays": "".join(json.dumps([row], indent=1) + "\n" for row in ROWS),
    "appended objects": "".join(json.dumps(row, indent=1) for row in ROWS),
    "lines": json_lines(ROWS),
    "lines with a BOM, CRLF and blanks": "\ufeff" + json_lines(ROWS).replace("\n", "\r\n\r\n"),
    "lines with capitals": [{key.upper(): value for key, value in row.items()} for row in ROWS],
    "lines with empty text": [row | {"user_email": row["user_email"] or ""} for row in ROWS],
    **{
        f"joined {name}, ending in {end!r}": pack([f"\ufeff{part}{end}".encode() for part in parts])
        for end in ("", "\n")
        for name, parts, pack in [
            ("lines", list(map(json.dumps, ROWS)), b"".join),
            ("arrays", [json.dumps([row], indent=1) for row in ROWS], b"".join),
            ("objects", [json.dumps(row, indent=1) for row in ROWS], b"".join),
            ("csv", CSV.strip().replace("\nb,", f"\0{HEADER}\nb,").split("\0"), b"".join),
            ("gzip members", list(map(json.dumps, ROWS)), lambda parts: b"".join(map(gzip.compress, parts))),
        ]
    },
    "pandas' table": json.dumps({"schema": {"fields": []}, "data": ROWS}),
    "lines in gzip": gzip.compress(json_lines(ROWS).encode()),
    **{
        f"avro, {codec}": avro(ROWS, [(name, ["null", "string"]) for name in ROWS[0]], codec)
        for codec in ("null", "deflate", "snappy")
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_same_rows(land, form):
    landed = land(FORMS[form])
    assert landed.records("job_exports") == ROWS
    assert [position for _, position, _ in landed.rows["job_exports"]] == [1, 2]
    assert landed.set_aside == []
    assert sorted(landed.files[0].columns) == sorted(ROWS[0])


def test_forms_read_together_keep_their_files_and_positions(land):
    landed = land(*FORMS.values())
    assert landed.records("job_exports") == ROWS * len(FORMS)
    expected = [(file, position) for file in range(1, len(FORMS) + 1) for position in (1, 2)]
    assert [row[:2] for row in landed.rows["job_exports"]] == expected


def test_only_forms_that_drop_null_keys_are_marked_so(land):
    uneven = [{key: value for key, value in row.items() if value} for row in ROWS]
    landed = land(CSV, json.dumps(ROWS), FORMS["avro, null"], json.dumps(uneven), ROWS)
    assert [file.leaves_nulls_out for file in landed.files] == [False, False, False, True, True]


def test_byte_order_mark_within_a_value_stays(land):
    row = ROWS[0] | {"query": '\ufeffSELECT "}\ufeff{"'}
    assert land([row, row]).records("job_exports") == [row, row]


def test_dotted_headers_nest(land):
    text = (
        "job_id,project_id,creation_time,Error_Result.Reason,labels.key,labels.value,query_info.query_hashes.x\n"
        "a,p,2025-06-13,stopped,team,ads,abc\nb,p,2025-06-13,,,,\n"
    )
    filled, empty = land(text).records("job_exports")
    assert filled["error_result"] == {"reason": "stopped"}
    assert filled["labels"] == [{"key": "team", "value": "ads"}]
    assert filled["query_info"] == {"query_hashes": {"x": "abc"}}
    assert (empty["error_result"], empty["labels"], empty["query_info"]) == (None, [], None)


def test_rewriting_a_row_keeps_unknown_fields_and_large_integers(land):
    row = {"JOB_ID": "a", "project_id": "p", "creation_time": "2025-06-13", "it's new": {"N": 2**53 + 1}}
    assert land([row]).records("job_exports")[0]["it's_new"] == {"N": 2**53 + 1}


def test_avro_timestamps_are_utc(land):
    fields = [("job_id", "string"), ("creation_time", {"type": "long", "logicalType": "timestamp-micros"})]
    content = avro([{"job_id": "a", "creation_time": datetime(2025, 6, 13, 10, 0, 0, 250, UTC)}], fields)
    [record] = land(content, project="p").records("job_exports")
    assert record["creation_time"] == "2025-06-13 10:00:00.000250+00:00"


def parquet(workspace, columns):
    path = workspace.folder / "export [1].parquet"
    duckdb.sql(f"select 'a' as job_id, 'p' as project_id, {columns}").write_parquet(str(path))
    return path


def test_parquet_with_the_views_types_is_kept_byte_for_byte(land, workspace):
    path = parquet(workspace, "timestamp '2025-06-13' as creation_time, [{key: 'k', value: 'v'}] as labels, 1 as new")
    landed = land(path)
    assert (landed.folder / "job_export_tables/000001.parquet").read_bytes() == path.read_bytes()
    assert landed.files[0].record_count == 1


@pytest.mark.parametrize(
    ("columns", "name", "value"),
    [
        ("'2025-06-13' as creation_time", "creation_time", "2025-06-13"),
        ("timestamp '2025-06-13' as Creation_Time", "creation_time", "2025-06-13 00:00:00"),
        ("now() as creation_time, 'nan'::double as total_slot_ms", "total_slot_ms", None),
        ("now() as creation_time, [{elapsed_ms: '5'}] as timeline", "timeline", [{"elapsed_ms": "5"}]),
        ("now() as creation_time, 'x' as filename", "filename", "x"),
    ],
)
def test_other_parquet_becomes_records(land, workspace, columns, name, value):
    assert land(parquet(workspace, columns)).records("job_exports")[0][name] == value


def test_array_too_large_to_read_whole_streams_in_order(land):
    jobs = [job(f"job_{index}", query="x" * 4000) for index in range(5000)]
    assert land(json.dumps(jobs)).records("rest_jobs") == jobs


def test_folder_of_shards(land, workspace):
    for index in range(600):
        workspace.write(f"shards/day={index % 2}/{index:04}", [job(f"job_{index}")] if index else "")
    workspace.write("shards/_SUCCESS", "")
    workspace.write("shards/.DS_Store", b"\0")
    workspace.write("shards/day=1/0333", gzip.compress(b"cut")[:12])
    landed = land(workspace.folder / "shards")
    assert len(landed.files) == 600
    assert [file.label[-4:] for file in landed.files if file.refusal] == ["0333"]
    assert all(
        json.loads(record)["jobReference"]["jobId"] == f"job_{int(landed.files[file - 1].label[-4:])}"
        for file, _, record in landed.rows["rest_jobs"]
    )
    assert len(landed.rows["rest_jobs"]) == 598


@pytest.mark.parametrize(("count", "is_warned"), [(99, False), (100, True)])
def test_capture_cut_at_bqs_default_is_warned_of(land, count, is_warned):
    [file] = land(json.dumps([ROWS[0]] * count)).files
    assert ("--max_rows" in "".join(file.warnings)) == is_warned


def test_record_of_another_kind_after_a_flattened_row_stays_whole(land):
    resource = job("rest", user=None)
    landed = land([job_row("row", **{"labels.key": "team", "labels.value": "maps"}), resource])
    assert landed.records("rest_jobs") == [resource]
    assert [row["labels"] for row in landed.records("job_exports")] == [[{"key": "team", "value": "maps"}]]


def test_row_whose_values_are_also_column_names_is_no_header(land):
    landed = land("project_id,job_type,job_id,creation_time\ntimeline,QUERY,a,2025-06-01 10:00:00\n")
    assert [row["project_id"] for row in landed.records("job_exports")] == ["timeline"]


def test_empty_listing_may_be_joined_to_another(land):
    listing = json.dumps([job("a")])
    assert len(land(f"\ufeff[]\ufeff[]\ufeff{listing}\ufeff[]").records("rest_jobs")) == 1
