"""Pulling one store into another, through `serve --strict`, gives the same views and the same costs."""

import json
from datetime import datetime
from decimal import Decimal
from urllib.parse import urlsplit

import pytest
from google.auth.credentials import AnonymousCredentials
from google.cloud import bigquery
from support import TIB, folder, job_row, project, reservation_minute
from support.views_mock import serving_views

import slotbook
from slotbook._store import StoreOnDisk as Folder

CLOCK, BILL, PROD = "2025-06-03 12:00:00", "finance.billing.export", "pool:US.prod"
CHARGES = """
    SELECT STRUCT('24E6-581D-38E5' AS id, 'BigQuery' AS description) AS service,
        STRUCT('Analysis' AS description) AS sku,
        TIMESTAMP '2025-06-02 10:00:00' AS usage_start_time, TIMESTAMP '2025-06-03 01:02:03.456789' AS export_time,
        STRUCT('202506' AS month) AS invoice, 'USD' AS currency, cost, [STRUCT(-0.000001 AS amount)] AS credits
    FROM UNNEST([3.125001, 3.125001]) AS cost
"""
VIEWS = {
    "analytics": "JOBS JOBS_BY_ORGANIZATION JOBS_TIMELINE_BY_ORGANIZATION TABLE_STORAGE_BY_ORGANIZATION",
    "etl": "JOBS JOBS_BY_FOLDER TABLE_STORAGE_BY_FOLDER TABLE_STORAGE_USAGE_TIMELINE SCHEMATA SCHEMATA_OPTIONS",
    "pool": "RESERVATIONS RESERVATIONS_TIMELINE RESERVATION_CHANGES ASSIGNMENTS ASSIGNMENT_CHANGES "
    "CAPACITY_COMMITMENTS CAPACITY_COMMITMENT_CHANGES",
}


def history():
    day = "2025-06-02 10:00:00"
    awkward = {
        "query": "SELECT 'é\\n\"',\n  NULL",
        "total_bytes_processed": str(2**53 + 1),
        "cache_hit": False,
        "labels": [{"key": "team", "value": ""}],
        "timeline": [{"elapsed_ms": "1000", "total_slot_ms": "900"}],
        "job_stages": [{"id": "0", "wait_ratio_avg": 0.1 + 0.2, "input_stages": ["1"], "steps": [{"substeps": ["a"]}]}],
        "dml_statistics": {"inserted_row_count": "3"},
        "query_info": {"optimization_details": {"optimizations": [{"a": 1}]}},
    }
    created = {"change_timestamp": "2025-06-01 09:00:00.25", "action": "CREATE", "project_id": "pool"}
    table = {"project_id": "etl", "table_schema": "d", "table_name": "t"}
    dataset = {"catalog_name": "etl", "schema_name": "d"}
    return [
        [
            job_row("first", ran=5, query="SELECT 1"),
            job_row("awkward", f"{day}.123", ran=2, total_bytes_billed=TIB, **awkward),
            job_row("abroad", day, region="eu", query="SELECT 2"),
            job_row(
                "reserved", day, ran=90, project_id="etl", reservation_id=PROD, edition="ENTERPRISE", query="SELECT 3"
            ),
            job_row("load", day, project_id="etl", job_type="LOAD", statement_type=None, total_bytes_billed=None),
        ],
        [
            reservation_minute(f"2025-06-02 10:0{minute}:00", PROD, 100, period_autoscale_slot_seconds=3000)
            for minute in range(3)
        ],
        [created | {"reservation_name": "prod", "slot_capacity": 100, "edition": "ENTERPRISE"}],
        [created | {"assignment_id": "7", "reservation_name": "prod", "assignee_id": "etl", "job_type": "QUERY"}],
        [
            created
            | {
                "capacity_commitment_id": "8",
                "commitment_plan": "ANNUAL",
                "slot_count": 50,
                "state": "ACTIVE",
                "edition": "ENTERPRISE",
            }
        ],
        [table | {"total_logical_bytes": TIB, "active_logical_bytes": TIB, "long_term_logical_bytes": 0}],
        [
            table
            | {
                "usage_date": "2025-06-02",
                "billable_active_logical_usage": 10**10,
                "billable_total_logical_usage": 10**10,
            }
        ],
        [dataset | {"location": "US"}],
        [project("etl", 2, "folders/5")],
        [folder(5, "organizations/9")],
        [dataset | {"option_name": "max_time_travel_hours", "option_value": "48"}],
    ]


def rows(store, sql, **keywords):
    answer = store.query(sql, all_history=True, **keywords)
    return sorted(answer.rows, key=repr)


@pytest.fixture(scope="module")
def stores(small, copy_of):
    """Both begin with the job `first` running, and it was created before the pull's --since."""
    original, copy = (copy_of(small).workspace for _ in range(2))
    source, target = (slotbook.Store(each.store.path) for each in (original, copy))
    bill = json.loads(json.dumps(source.query(CHARGES).rows, default=str))
    files = [original.write(f"{number}.jsonl", records) for number, records in enumerate([*history(), bill])]
    source.load(files, region="us", valid_from=CLOCK)
    with source.serve(port=0, as_of=CLOCK, strict=True) as server:
        client = bigquery.Client("finance", AnonymousCredentials(), client_options={"api_endpoint": server.url})
        client.query_and_wait(f"CREATE SCHEMA finance.billing; CREATE TABLE {BILL} AS {CHARGES}")
        keywords = {"region": ["us", "eu"], "billing_table": BILL, "since": "2025-06-02", "endpoint": server.url}
        estimates = target.pull("analytics", views="organization", dry_run=True, **keywords)
        result = target.pull("analytics", views="organization", **keywords)
    assert (estimates.batch, result.batch) == (None, 2)
    assert urlsplit(server.url).path not in str([result.warnings, result.queries.rows, target.status().rows])
    return source, target


@pytest.mark.parametrize(("owner", "view"), [(owner, view) for owner in VIEWS for view in VIEWS[owner].split()])
def test_views_are_the_same(stores, owner, view):
    source, target = (
        rows(each, f"SELECT * FROM INFORMATION_SCHEMA.{view}", project=owner, as_of=CLOCK) for each in stores
    )
    assert target == source != []


def marts(store, sql):
    with Folder(store.path).reading() as db:
        return db.execute(sql).fetchall()


@pytest.mark.parametrize(
    "sql",
    [
        "select * from slotbook.job_costs",
        "select * from slotbook.daily_costs where billing_date >= '2025-06-02' or pricing_model != 'capacity'",
        "select * from slotbook.storage_costs",
        "select invoice_month, sku, cost from slotbook.billed_costs",
    ],
)
def test_costs_are_the_same(stores, sql):
    source, target = (sorted(marts(each, sql), key=repr) for each in stores)
    assert target == source != []


def test_slots_are_priced_from_the_job_that_came_by_file_before_the_pulls_start(stores):
    """That is 21 hours of the day, each with 50 committed slots at $0.048 and 50 more at $0.06."""
    sql = "select cost from slotbook.daily_costs where billing_date < '2025-06-02' and pricing_model = 'capacity'"
    assert marts(stores[1], sql) == [(Decimal("113.4"),)]


def test_what_a_later_pull_no_longer_finds_is_gone_and_the_overlap_counts_once(stores):
    """It changes the target, so it comes last. BigQuery has by then forgotten the deletions."""
    source, target = stores
    with serving_views() as views:
        views.clock = datetime(2025, 8, 1, 7)
        views.rows[BILL] += [row | {"_PARTITIONTIME": datetime(2025, 6, 3)} for row in source.query(CHARGES).rows]
        job = job_row("later", "2025-08-03") | {"creation_time": datetime(2025, 8, 3)}
        views.of("JOBS_BY_ORGANIZATION", "analytics").append(job)
        target.pull("analytics", views="organization", region="us", billing_table=BILL, endpoint=views.url)
    lists = {
        "pool": ["RESERVATIONS", "ASSIGNMENTS", "CAPACITY_COMMITMENTS"],
        "etl": ["TABLE_STORAGE", "SCHEMATA", "SCHEMATA_OPTIONS"],
    }
    for owner, names in lists.items():
        sql = " UNION ALL ".join(f"SELECT '{name}' FROM `region-us`.INFORMATION_SCHEMA.{name}" for name in names)
        counts = [
            len(rows(target, sql, project=owner, as_of=clock)) for clock in ("2025-08-01 06:59", "2025-08-01 07:00")
        ]
        assert counts == [3, 0]
    last_day = "select cast(max(billing_date) as text) from slotbook.daily_costs where pricing_model = 'capacity'"
    assert marts(target, last_day) == [("2025-07-31",)]
    assert marts(target, "select sum(cost) from slotbook.billed_costs") == [(Decimal("6.25"),)]
