"""Bills and storage in the archive: what a load says, repeats and mending. None of it needs dbt."""

from datetime import datetime

import duckdb
import pytest

from slotbook._landing.inputs import find_files
from slotbook._landing.loading import land_and_commit
from slotbook._landing.manifest import Flags
from slotbook._store.damage import find_damage

INPUTS = {
    "billing_exports": """service.description,sku.description,usage_start_time,cost,currency,credits,invoice.month
BigQuery,Analysis,2025-06-13 18:00:00,2.5,USD,[],202506
Compute Engine,Cores,2025-06-13 18:00:00,7,USD,[],202506
""",
    "cost_tables": """Invoice date,2025-05-31
Service description,SKU description,Cost type,Unrounded cost (€)
BigQuery,Analysis,Usage,10
,,Tax,1.9
,,Total,11.9
""",
    "table_storage_exports": "project_id,table_schema,table_name,total_logical_bytes\np,sales,orders,10\n",
}


@pytest.fixture
def archive(workspace):
    paths = [workspace.write(name, content) for name, content in INPUTS.items()]

    def run(valid_from=None):
        with workspace.store.writing(create=True) as writer:
            return land_and_commit(workspace.store, writer, find_files(paths, {}), Flags("us", None, valid_from))[0]

    return run


def test_a_load_says_what_it_left_out(archive):
    result = archive()
    assert (result.record_count, result.skipped_count, result.skipped_bill_row_count) == (3, 2, 2)
    [warning] = result.warnings
    assert "1 bill row with no service" in warning and "1.9 EUR" in warning


def test_only_a_snapshot_is_new_at_another_date(archive):
    archive()
    assert (archive().batch, archive(datetime(2025, 6, 1)).repeated_file_count) == (None, 2)


@pytest.mark.parametrize("kind", INPUTS)
def test_the_original_mends_a_lost_part(archive, workspace, kind):
    archive()
    [part] = (workspace.store.archive.folder(1) / kind).iterdir()
    before = duckdb.read_parquet(str(part)).fetchall()
    part.unlink()
    assert archive().mended_batches == [1]
    assert duckdb.read_parquet(str(part)).fetchall() == before
    assert find_damage(workspace.store.archive, {1}) == []
