"""Files as clients and consoles save them, from `load` to the views, in one store."""

import csv
import io
import json
from datetime import datetime

import pytest

CREATED = datetime(2025, 6, 1, 10, 0, 1)
ROW = {"project_id": "p", "creation_time": str(CREATED), "job_type": "QUERY", "state": "DONE"}
LABELS = [{"key": "env", "value": "None"}, {"key": "team", "value": "ads"}]
SKEW = {"stage_id": 1, "partition_skew": {"skew_sources": [3, 14]}}
INSIGHTS = "query_info.performance_insights.stage_performance_standalone_insights"
# By job id: the cells, an expression on the job, and its value.
READ = {
    "zone": (
        {"creation_time": "6/1/2025 3:00:01 AM America/Los_Angeles", "end_time": "6/13/2025"},
        "creation_time",
        CREATED,
    ),
    "wrapped": ({"labels": json.dumps({"labels": LABELS}, indent=2)}, "labels", LABELS),
    "wrapped_struct": ({"error_result": '{"error_result": {"reason": "stopped"}}'}, "error_result.reason", "stopped"),
    "wrapped_null": ({"error_result": '{"error_result": null}'}, "error_result", None),
    "word": (
        {"reservation_id": "<NA>", "end_time": "NaT", "total_slot_ms": "NA", "labels": "None"},
        "reservation_id",
        None,
    ),
    "None": ({"query": "NA"}, "query", "NA"),
    "load": ({"job_type": "LOAD", "query": "NA"}, "query", None),
    "node": ({"creation_time": json.dumps({"value": f"{CREATED}Z"})}, "creation_time", CREATED),
    "node_integer": ({"total_slot_ms": '{"type": "BigQueryInt", "value": "7"}'}, "total_slot_ms", 7),
    "node_nested": (
        {"continuous_query_info": json.dumps({"output_watermark": {"value": f"{CREATED}Z"}})},
        "continuous_query_info.output_watermark",
        CREATED,
    ),
    "bare_group": (
        {
            "query_info": json.dumps(
                {"performance_insights": {"stage_performance_standalone_insights": [SKEW]}}, separators=(",", ":")
            )
        },
        f"({INSIGHTS})[1].partition_skew.skew_sources",
        [{"stage_id": 3}, {"stage_id": 14}],
    ),
}
SET_ASIDE = {
    "ambiguous": ({"creation_time": "2025-06-01 15:30:01 IST"}, "zone is ambiguous"),
    "ambiguous_nested": (
        {"continuous_query_info": '{"output_watermark": "2025-06-01 10:00 CST"}'},
        "zone is ambiguous",
    ),
    "printed": ({"labels": str(LABELS)}, "to_parquet"),
    "printed_numbers": ({"folder_numbers": "[3 2]"}, "to_parquet"),
}


@pytest.fixture(scope="module")
def store(blank, copy_of):
    workspace = copy_of(blank).workspace
    rows = [{"job_id": name} | ROW | case[0] for name, case in (READ | SET_ASIDE).items()]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    workspace.load(workspace.write("jobs.csv", text.getvalue()), "--region", "us", status=3)
    return workspace


@pytest.mark.parametrize("name", READ)
def test_value_is_read(store, name):
    _, expression, value = READ[name]
    assert store.sql(f"select {expression} from region_us.jobs where job_id = '{name}'") == [(value,)]


def test_the_rest_is_set_aside_with_its_cause(store):
    reasons = store.sql("select reason from slotbook.set_aside order by position")
    assert all(cause in reason for (_, cause), (reason,) in zip(SET_ASIDE.values(), reasons, strict=True))
