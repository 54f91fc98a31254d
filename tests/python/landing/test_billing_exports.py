"""Every way to save a billing export lands the same charges, and only BigQuery's."""

import csv
import gzip
import io
import itertools
import json
import random
from decimal import Decimal

import duckdb
import fastavro
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import json_lines

from slotbook._landing.bills.notes import bill_warnings

BIGQUERY = {"id": "24E6-581D-38E5", "description": "BigQuery"}
COMPUTE = {"id": "6F81-5844-456A", "description": "Compute Engine"}
ARRAYS = {"labels": ("key", "value"), "credits": ("name", "amount")}


def charge(cost, service=BIGQUERY, labels=(), credits=(), **more):
    return {
        "billing_account_id": "000000-AAAAAA-111111",
        "service": service,
        "sku": {"id": "1DF5-1F98-1DD1", "description": "Analysis"},
        "usage_start_time": "2025-06-13 18:00:00",
        "location": {"location": "us"},
        "cost": cost,
        "currency": "EUR",
        "usage": {"amount": 1099511627776, "unit": "bytes"},
        "labels": [{"key": key, "value": value} for key, value in labels],
        "credits": [{"name": name, "amount": amount} for name, amount in credits],
        "invoice": {"month": "202506"},
        "cost_type": "regular",
        **more,
    }


KEPT = [
    charge(1125.004, labels=[("env", "null"), ("team", "ads")], credits=[("Promotion", -5.25), ("Margin", -0.000001)]),
    charge(5.625),
    charge(5.625),
    charge(0.012256, labels=[("team", "ads")]),
]
OTHER = charge(99.5, COMPUTE, labels=[("tool", "bigquery"), ("x", "y")], credits=[("Promotion", -1.5)])
ROWS = [KEPT[0], OTHER, *KEPT[1:]]


def values(value, name=""):
    """What staging reads: no difference between a number and its text, or between empty and absent."""
    if isinstance(value, dict):
        return {key: values(item, key) for key, item in value.items() if item not in (None, [], {})}
    if isinstance(value, list):
        return sorted(map(values, value), key=lambda item: repr(sorted(item.items())) if "cost" not in item else "")
    return Decimal(str(value)) if name in ("cost", "amount") else str(value)


def table(rows, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, dict.fromkeys(key for row in rows for key in row), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def in_cells(row, wrap=lambda name, value: value):
    return {name: json.dumps(wrap(name, cell)) if isinstance(cell, dict | list) else cell for name, cell in row.items()}


def dotted(value, prefix=""):
    if not isinstance(value, dict | list):
        return {prefix[:-1]: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: cell for key, item in items for name, cell in dotted(item, f"{prefix}{key}.").items()}


def spread(rows, *, is_joined):
    lines = []
    for row in rows:
        own = dotted({name: cell for name, cell in row.items() if name not in ARRAYS})
        arrays = [[dotted({name: item}) for item in row[name] or [dict.fromkeys(ARRAYS[name])]] for name in ARRAYS]
        combined = itertools.product(*arrays) if is_joined else itertools.zip_longest(*arrays, fillvalue={})
        lines += [(own if is_joined or not index else {}) | a | b for index, (a, b) in enumerate(combined)]
    return lines


def with_commas(row):
    return {name: str(cell).replace(".", ",") if isinstance(cell, float) else cell for name, cell in row.items()}


FORMS = {
    "lines": json_lines(ROWS),
    "lines in gzip": gzip.compress(json_lines(ROWS).encode()),
    "array": json.dumps(ROWS, indent=1),
    "bq's strings": json.dumps(json.loads(json.dumps(ROWS), parse_float=str, parse_int=str)),
    "lines with capitals": [{name.upper(): cell for name, cell in row.items()} for row in ROWS],
    "lines with dotted names": list(map(dotted, ROWS)),
    "lines with JSON text": list(map(in_cells, ROWS)),
    "Parquet's own lists": [row | {"credits": {"list": [{"element": c} for c in row["credits"]]}} for row in ROWS],
    "JSON in cells": table(list(map(in_cells, ROWS))),
    "wrapped JSON in cells": table([in_cells(row, lambda name, cell: {name: cell}) for row in ROWS]),
    "JSON in cells beside decimal commas": table([with_commas(in_cells(row)) for row in ROWS], ";"),
    "columns for each element": table(list(map(dotted, ROWS))),
    "capitals": table([{name.upper(): cell for name, cell in dotted(row).items()} for row in ROWS]),
    "rows with blanks": table(spread(ROWS, is_joined=False)),
    "rows of a join": table(spread(ROWS, is_joined=True)),
    "underscores": table(spread(ROWS, is_joined=False)).replace(".", "_", 12),
    "a spreadsheet": "June;;\n"
    + table(list(map(with_commas, spread(ROWS, is_joined=False))), ";")
    .replace("2025-06-13", "13.06.2025")
    .replace("1125,004", "1.125,004")
    .replace("202506", "202.506"),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_same_charges(land, form):
    landed = land(FORMS[form], region=None)
    assert values(landed.records("billing_exports")) == values(KEPT)
    assert landed.set_aside == []
    assert landed.files[0].skipped_count == (2 if form == "rows of a join" else 1)


def test_forms_read_together_stay_apart(land):
    landed = land(*FORMS.values())
    assert values(landed.records("billing_exports")) == values(KEPT * len(FORMS))


def test_parquet_and_avro_lose_no_digit(land, workspace):
    parquet, avro = workspace.folder / "bill.parquet", io.BytesIO()
    source = duckdb.read_json(str(workspace.write("bill", ROWS)))
    source.select("* replace (cast('123456789012.123456789' as decimal(38, 9)) as cost)").write_parquet(str(parquet))
    fields = [{"name": name, "type": "double" if name == "cost" else "string"} for name in ROWS[0]]
    fastavro.writer(avro, {"type": "record", "name": "Root", "fields": fields}, map(in_cells, ROWS))
    records = [json.loads(row[2], parse_float=str) for row in land(parquet, avro.getvalue()).rows["billing_exports"]]
    assert values(records) == values([row | {"cost": "123456789012.123456789"} for row in KEPT] + KEPT)


def test_plain_values_under_nested_names(land):
    text = "service,sku,project,usage_start_time,invoice_month,cost,credits,currency\n"
    [record] = land(f"{text}BigQuery,Analysis,p,2025-06-13,2025-06,2,-0.5,USD\n").records("billing_exports")
    assert [record[name] for name in ("sku", "project", "invoice", "credits")] == [
        {"description": "Analysis"},
        {"id": "p"},
        {"month": "202506"},
        [{"amount": "-0.5"}],
    ]


LABELS = st.dictionaries(st.sampled_from("ab"), st.sampled_from("xy"), min_size=2) | st.just({})


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from([1.5, 2.5]), LABELS, st.booleans()), min_size=1, max_size=6), st.booleans())
def test_spreading_neither_repeats_nor_loses_money(land, drawn, is_joined):
    rows = [charge(cost, labels=labels.items(), credits=[("a", -1), ("b", -1)] * has) for cost, labels, has in drawn]
    assert values(land(table(spread(rows, is_joined=is_joined))).records("billing_exports")) == values(rows)


def test_rows_of_a_join_may_be_in_any_order_and_get_a_warning(land):
    lines = spread(ROWS, is_joined=True)
    random.Random(1).shuffle(lines)
    landed = land(table(lines))
    assert sorted(values(landed.records("billing_exports")), key=lambda row: -row["cost"]) == values(KEPT)
    assert "without UNNEST" in "".join(bill_warnings(landed.files))


def test_every_bigquery_service_is_kept_by_id_or_name(land):
    ids = ["16B8-3DDA-9F10", "DCC9-8DB9-673F", "650B-3C82-34DB"]
    names = ["BigQuery Data Transfer Service", "Gemini in BigQuery"]
    services = [*({"id": each} for each in ids), *({"id": "0", "description": each} for each in names)]
    landed = land([charge(1, service) for service in [*services, {"description": "Cloud Bigtable"}]])
    assert [record["service"] for record in landed.records("billing_exports")] == services


@pytest.mark.parametrize("save", [list, lambda rows: table(list(map(dotted, rows)))])
def test_money_with_no_service_is_named(land, save):
    nobody = {"id": None, "description": None}
    rows = [
        KEPT[1],
        charge(1200.5, nobody, cost_type="tax", credits=[("Refund", -0.25)]),
        charge(-0.004, {"id": "0", "description": "Invoice"}, cost_type="rounding_error"),
        charge(3, nobody),
    ]
    landed = land(save(rows))
    [warning] = bill_warnings(landed.files)
    assert "2 bill rows" in warning and "1,200.246 EUR" in warning
    assert [(row[1], "does not say its service" in row[3]) for row in landed.set_aside] == [(4, True)]
    assert (landed.files[0].record_count, landed.files[0].skipped_count) == (1, 2)


def test_a_file_with_nothing_for_bigquery_says_so(land):
    landed = land([OTHER, OTHER])
    assert (landed.refusal, landed.files[0].skipped_count) == (None, 2)
    assert "is a charge for BigQuery" in "".join(bill_warnings(landed.files))


def test_skipped_rows_show_that_an_export_is_detailed(land):
    [file] = land([KEPT[1], OTHER | {"resource": {"name": "vm"}}]).files
    assert "resource" in file.columns


def test_jobs_and_charges_in_one_file(land):
    job = {"job_id": "a", "project_id": "p", "creation_time": "2025-06-13", "cost": 1, "sku": "x"}
    landed = land([job, *ROWS])
    assert (landed.records("job_exports"), landed.records("billing_exports")) == ([job], KEPT)


@pytest.mark.parametrize("column", ["cost", "currency", "service", "sku", "usage_start_time", "invoice"])
def test_a_missing_column_that_money_needs_is_named(land, column):
    rows = [{name: cell for name, cell in row.items() if name != column} for row in ROWS]
    assert f"lacks {column}" in land(rows).refusal
    assert f"lacks {column}" in land(table(list(map(in_cells, rows)))).refusal


def test_a_table_without_credits_gets_a_warning(land):
    assert "before credits" in "".join(bill_warnings(land(table([dotted(KEPT[1])])).files))


def test_a_broken_cell_is_set_aside_and_not_read_as_empty(land):
    landed = land(table([in_cells(KEPT[0]) | {"credits": "[{'amount': -5}]"}, in_cells(KEPT[1])]))
    assert [(row[1], "not the export's JSON" in row[3]) for row in landed.set_aside] == [(1, True)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table([dotted(charge("1,125"))]), "ambiguous numbers: 1,125 in cost"),
        (table([dotted(charge("1,5")), dotted(charge("2.5"))]), "two notations"),
        (table([dotted(charge(1))]).replace("1099511627776", "1.09951E+12"), "rounded: 1.09951E+12 in usage.amount"),
        (table([dotted(charge(1, usage_start_time="3/4/2025 10:00"))]), "ambiguous dates"),
        ([KEPT[0] | label for label in KEPT[0]["labels"]], "join on UNNEST"),
        ([{"BilledCost": 1, "ChargePeriodStart": "2025-06-01", "ServiceName": "BigQuery"}], "FOCUS"),
        ("BilledCost,EffectiveCost,ServiceName\n1,1,BigQuery\n", "FOCUS"),
        ([{"pricing_as_of_time": "2025-06-01", "service": BIGQUERY, "sku": {}, "export_time": 1}], "list of prices"),
    ],
)
def test_refusal_names_its_cause(land, content, message):
    assert message in land(content).refusal
