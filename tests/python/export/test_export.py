"""One whole export, redacted, of records that have a secret wherever a record has text."""

import hashlib
import json
import re
from datetime import UTC, datetime
from decimal import Decimal

import duckdb
import pyarrow.parquet as pq
import pytest
from support import TIB, folder, job, job_row, project, reservation_minute

from slotbook._query_text.redaction import Redactor

ZOE, POOL_USER = "zoe@example.com", "pool-user-hush"
SQL = "SELECT * FROM `d.{}` /* comment-hush */ WHERE a = 'literal-hush' AND b = 4242424242 -- ask ann@example.com"
SECRETS = re.compile(r"hush|4242424242|example[._-]com|text:[0-9a-f]")


def at(place):
    return f"{place}@example.com"


def jobs():
    stage = {"name": at("stage"), "id": 0, "recordsRead": 10**9, "recordsWritten": 10, "slotMs": 1000}
    steps = [{"kind": "READ", "substeps": [f"$1:{at('column')}", "FROM p.d.t", "WHERE equal($1, 'step-hush')"]}]
    table = {"projectId": "p", "datasetId": at("target"), "tableId": at("written")}
    labels = {"team": at("team"), at("key"): "zoe_example_com", "requestor": at("tool"), "dbt_model": at("model")}
    labels |= {"looker_studio_report_id": at("report"), "who": POOL_USER, "looker-context-user_id": "13"}
    common = {"user": ZOE, "query": SQL.format(at("quoted")), "bytes_billed": TIB, "labels": labels}
    scan = {"statistics": {"query": {"queryPlan": [stage | {"steps": steps}]}}}
    failure = {"status": {"errorResult": {"message": "message-hush", "location": "where-hush", "debugInfo": "hush"}}}
    in_pool = {"reservation": f"admin:US.{at('pool')}", "edition": "ENTERPRISE", "ran": 30}
    return [
        job(at("job"), "2025-06-01 10:00:00", tables=["p.d.t"], extra=scan, **common),
        job("again", "2025-06-02 10:00:00", extra={"configuration": {"query": {"destinationTable": table}}}, **common),
        job("stopped", "2025-06-03 10:00:00", error="stopped", extra=failure, **common | {"user": POOL_USER}),
        job("holder", "2025-06-03 10:00:00", parent=at("parent"), **common | in_pool),
        job("queued", "2025-06-03 10:00:01", queued=9, project=at("project"), **common | in_pool),
        *(job(f"long_{run}", query=f"SELECT a{' ' * 980}, 'cut-hush {'x' * 20}'", bytes_billed=0) for run in (1, 2)),
    ]


def others():
    charge = {
        "billing_account_id": "000000-AAAAAA-111111",
        "service": {"description": "BigQuery"},
        "sku": {"id": at("sku"), "description": f"Analysis for {at('sku')}"},
        "usage_start_time": "2025-06-01 10:00:00",
        "project": {"id": at("billed")},
        "location": {"location": "us"},
        "labels": [{"key": "team", "value": at("payer")}],
        "cost": 1.25,
        "currency": "USD",
        "invoice": {"month": "202506"},
    }
    table = {"project_id": "p", "table_schema": at("dataset"), "table_name": "t", "table_type": "BASE TABLE"}
    table |= {"active_logical_bytes": TIB, "long_term_logical_bytes": 0, "active_physical_bytes": 10**9}
    return [
        [project("analytics", 1, "folders/2"), folder(2, "organizations/9", f"Sandbox of {at('folder')}")],
        [job_row("exported", user_email="Zoe@Example.com", query="SELECT 'row-hush'", total_bytes_billed="0")],
        [reservation_minute("2025-06-03 10:00:00", f"admin:US.{at('pool')}", 0)],
        [charge],
        [table | {"creation_time": "2025-05-01 00:00:00 UTC", "deleted": False, "long_term_physical_bytes": 0}],
    ]


@pytest.fixture(scope="module")
def exported(blank, copy_of):
    commands = copy_of(blank)
    commands.workspace.load(jobs(), *others(), "--region", "us", "--valid-from", "2025-06-01")
    output = commands.workspace.folder / "out"
    return commands, output, commands.run("export", "-o", output, "--redact", "--format", "json")


def rows(output, sql):
    with duckdb.connect() as db:
        for path in output.glob("*.parquet"):
            db.register(path.stem, pq.read_table(path))
        return db.execute(sql).fetchall()


def test_no_secret_is_in_any_value_name_or_metadata(exported):
    _, output, _ = exported
    texts = {path.name: str(pq.read_table(path).to_pylist()) for path in output.glob("*.parquet")}
    for name in ("job_costs", "findings", "billed_costs", "storage_costs", "slot_holders", "costs_by_owner"):
        assert "anon_" in texts[f"{name}.parquet"]
    texts["manifest"] = (output / "slotbook-export.json").read_text()
    texts["metadata"] = str([pq.read_metadata(path).metadata for path in output.glob("*.parquet")])
    assert {name: found for name, text in texts.items() if (found := SECRETS.findall(text))} == {}


def test_every_column_of_the_marts_that_ship_has_a_rule(exported):
    manifest = json.loads((exported[1] / "slotbook-export.json").read_text())
    assert {each["file"]: each["withheld_columns"] for each in manifest["files"] if each["withheld_columns"]} == {}


def test_the_marts_are_those_that_need_no_setting_and_have_no_row_for_each_second(exported):
    _, output, result = exported
    printed = {row["file"]: row["row_count"] for row in json.loads(result.stdout)}
    assert printed == {path.name: pq.read_metadata(path).num_rows for path in output.glob("*.parquet")}
    names = {name.removesuffix(".parquet") for name in printed}
    assert {"daily_costs", "chargeback", "reconciliation", "alerts", "reservation_hours", "unread_tables"} <= names
    assert not {"slot_demand", "pool_seconds", "jobs_by_organization", "set_aside", "int_ledger"} & names
    assert [name for name in names if "job_costs" in name] == ["job_costs"]


def test_amounts_and_counts_are_the_stores(exported):
    commands, output, _ = exported
    totals = "select count(*), sum(cost), sum(used_cost), sum(slot_ms) from {}job_costs"
    assert rows(output, totals.format("")) == commands.workspace.sql(totals.format("slotbook."))
    on_demand = "select sum(cost) from job_costs where pricing_model = 'on_demand'"
    assert rows(output, on_demand) == [(Decimal("18.75"),)]
    by_dimension = "select distinct sum(cost) from costs_by_owner group by dimension"
    assert rows(output, by_dimension) == rows(output, "select sum(cost) from daily_costs")
    [first] = [row for row in pq.read_table(output / "job_costs.parquet").to_pylist() if row["job_id"] == "again"]
    assert first["creation_time"] == datetime(2025, 6, 2, 10, tzinfo=UTC)


def test_pseudonyms_are_the_reports_and_join_between_files(exported):
    commands, output, _ = exported
    redactor = Redactor(commands.workspace.store.redaction_secret())
    zoe, pool_user = redactor.principal(ZOE), redactor.principal(POOL_USER)
    assert rows(output, "select user_email from job_costs where job_id in ('again', 'exported')") == [(zoe,), (zoe,)]
    assert rows(output, "select user_email, error_reason from failures") == [(pool_user, "stopped")]
    assert {(zoe,), (pool_user,)} <= set(rows(output, "select owner from costs_by_owner where dimension = 'user'"))
    assert rows(output, f"from costs_by_owner where owner = '{zoe}' and dimension like 'label:anon%'")
    [(name, latest, sample, text)] = rows(
        output,
        """select query_hash, latest_query, sample_query, query
        from job_costs join query_texts using (query_hash) join repeated_queries using (query_hash)
        where job_id = 'again'""",
    )
    assert name.startswith("anon:")
    assert latest == sample == text == f"SELECT * FROM `{redactor.text('d.' + at('quoted'))}` WHERE a = ? AND b = ?"


def test_the_warnings_and_one_clock_travel_with_the_files(exported):
    _, output, result = exported
    manifest = json.loads((output / "slotbook-export.json").read_text())
    assert "Cancelled jobs are charged" in result.stderr and "The bill for 2025-06" in result.stderr
    assert manifest["is_redacted"] and set(manifest["warnings"]) <= set(result.stderr.splitlines())
    assert "Not redacted: labels such as looker-context-user_id. " in result.stderr
    assert any("Cancelled jobs" in line for line in manifest["warnings"])
    for each in manifest["files"]:
        assert hashlib.sha256((output / each["file"]).read_bytes()).hexdigest() == each["sha256"]
        inside = json.loads(pq.read_metadata(output / each["file"]).metadata[b"slotbook"])
        assert (inside["clock"], inside["warnings"]) == (manifest["clock"], manifest["warnings"])
