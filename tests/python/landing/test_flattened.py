"""A record spread over several rows lands as one."""

import csv
import io
import itertools

import duckdb
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

OWN = "job_id,project_id,creation_time"
A, B = "a,p,2025-06-01", "b,p,2025-06-01"


def labels(*pairs):
    return [{"key": key, "value": value} for key, value in pairs]


def column(landed, name, kind="job_exports"):
    return [record[name] for record in landed.records(kind)]


@pytest.mark.parametrize(
    "rows",
    [
        f"{A},env,null\n{A},team,\n{B},,\n",
        f"{A},env,null\n{B},NA,NA\n{A},team,\n{A},env,null\n",
        f"{A},env,null\n,,,team,\n{B},,\n",
    ],
)
def test_a_row_for_each_label(land, rows):
    landed = land(f"{OWN},labels.key,labels.value\n{rows}")
    assert column(landed, "labels") == [labels(("env", "null"), ("team", "")), []]
    assert landed.files[0].record_count == 2


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("labels.env,labels.x,labels.team", "prod,,ads"),
        ("labels[0].key,labels[0].value,labels.1.key,labels.1.value", "env,prod,team,ads"),
    ],
)
def test_columns_for_each_label(land, headers, cells):
    assert column(land(f"{OWN},{headers}\n{A},{cells}\n"), "labels") == [labels(("env", "prod"), ("team", "ads"))]


def test_arrays_within_arrays_and_unknown_columns(land):
    header = f"{OWN},job_stages.id,job_stages.steps.kind,job_stages.steps.substeps,folder_numbers,new.x\n"
    [record] = land(f"{header}{A},0,READ,x,3,m\n,,,,,y,2,n\n,,,,READ,x,,\n,,,1,,,,\n").records("job_exports")
    steps = [{"kind": "READ", "substeps": ["x", "y"]}, {"kind": "READ", "substeps": ["x"]}]
    assert record["job_stages"] == [{"id": "0", "steps": steps}, {"id": "1", "steps": []}]
    assert (record["folder_numbers"], record["new"]) == (["3", "2"], [{"x": "m"}, {"x": "n"}])


def test_array_of_plain_values_alone(land):
    assert column(land(f"{OWN},folder_numbers\n{A},3\n,,,2\n{B},\n"), "folder_numbers") == [["3", "2"], []]


def test_rows_after_a_flawed_one_join_no_other_job(land):
    landed = land(f"{OWN},labels.key,labels.value\n{A},env,prod\n{B},x,y,z\n,,,team,ads\n")
    assert column(landed, "labels")[0] == labels(("env", "prod"))
    assert [(position, reason) for _, position, _, reason in landed.set_aside] == [
        (2, "it has more cells than the header")
    ]


def test_seconds_of_a_reservation_in_json_and_parquet(land, workspace):
    rows = [
        {"period_start": "2025-06-01", "reservation_id": "admin:US.etl", "per_second_details.slots_assigned": slots}
        for slots in (100, 150)
    ]
    lines, parquet = workspace.write("seconds", rows), workspace.folder / "seconds.parquet"
    duckdb.read_json(str(lines)).write_parquet(str(parquet))
    seconds = [{"slots_assigned": 100}, {"slots_assigned": 150}]
    assert column(land(lines, parquet), "per_second_details", "reservation_timeline_exports") == [seconds, seconds]


def test_words_for_null_make_no_struct(land):
    assert column(land(f"{OWN},error_result.reason,error_result.message\n{A},NA,<NA>\n"), "error_result") == [None]


WORDS = st.lists(st.text('ab,"', min_size=1, max_size=3), max_size=3, unique=True)


@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4), st.booleans())
def test_flattening_loses_nothing(land, jobs, is_joined):
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*OWN.split(","), "labels.key", "referenced_tables.table_id"])
    for number, arrays in enumerate(jobs):
        spread = itertools.product if is_joined else itertools.zip_longest
        for index, cells in enumerate(spread(*(array or [""] for array in arrays))):
            writer.writerow([*([number, "p", "2025-06-01"] if is_joined or not index else [""] * 3), *cells])
    assert [
        ([label["key"] for label in record["labels"]], [table["table_id"] for table in record["referenced_tables"]])
        for record in land(text.getvalue()).records("job_exports")
    ] == jobs
