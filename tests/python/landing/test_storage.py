"""Exports of the storage views and of the two views about datasets."""

import pytest

TABLE = {"project_id": "p", "table_schema": "sales", "table_name": "orders"}
DATASET = {"catalog_name": "p", "schema_name": "sales"}
ROWS = {
    "table_storage_exports": TABLE | {"creation_time": "2025-06-01 00:00:00 UTC", "total_logical_bytes": "10"},
    "storage_usage_exports": TABLE | {"usage_date": "2025-06-10", "billable_active_logical_usage": "5"},
    "schemata_exports": DATASET | {"creation_time": "2025-06-01 00:00:00 UTC"},
    "schemata_option_exports": DATASET | {"option_name": "storage_billing_model", "option_value": "PHYSICAL"},
}


@pytest.mark.parametrize("kind", ROWS)
def test_each_view_is_recognised_in_json_and_csv(land, kind):
    row = ROWS[kind]
    landed = land([row], f"{','.join(row).upper()}\n{','.join(row.values())}\n")
    assert landed.records(kind) == [row, row]


@pytest.mark.parametrize("kind", ROWS)
def test_rows_that_name_no_region_need_the_flag(land, kind):
    assert "--region" in land([ROWS[kind]], region=None).refusal
