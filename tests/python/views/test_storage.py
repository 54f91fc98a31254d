"""The storage and dataset views, and what storage costs, in a store that has no jobs."""

import json
import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from support import folder, project

US = "`region-us`.INFORMATION_SCHEMA"
GIB = 2**30
GIB_DAY = 1024 * 86400  # in MiB-seconds
JUNE, JULY = ("--as-of", "2025-06-15"), ("--as-of", "2025-07-15")


def table(owner, dataset, name, gib=30, **more):
    sizes = {"active_logical_bytes": gib * GIB, "active_physical_bytes": gib * GIB // 10}
    nothing = dict.fromkeys(["long_term_logical_bytes", "long_term_physical_bytes", "fail_safe_physical_bytes"], 0)
    return {"project_id": owner, "table_schema": dataset, "table_name": name, **sizes, **nothing, **more}


def usage(day, name, gib):
    sizes = dict.fromkeys(["billable_total_logical_usage", "billable_active_logical_usage"], gib * GIB_DAY)
    return {"usage_date": str(day), "project_id": "metered", "table_schema": "d", "table_name": name, **sizes}


def option(dataset, name, value):
    return {"catalog_name": "home", "schema_name": dataset, "option_name": name, "option_value": value}


def policy(resource, role, user):
    bindings = [{"role": f"roles/bigquery.{role}", "members": [f"user:{user}@example.com"]}]
    return {"name": f"//cloudresourcemanager.googleapis.com/{resource}", "iam_policy": {"bindings": bindings}}


def overlapping_usage():
    """Three exports of the same ten days, each with any figures for any of four tables."""
    chance = random.Random(7)
    days = [date(2025, 6, 1) + timedelta(days=n) for n in range(10)]
    cells = [(day, name) for day in days for name in "abcd"]
    return [[usage(*cell, chance.randrange(1, 500)) for cell in chance.sample(cells, 25)] for _ in range(3)]


USAGE = overlapping_usage()


@pytest.fixture(scope="module")
def store(blank, copy_of):
    """July's snapshot is loaded before June's."""
    commands = copy_of(blank)
    commands.workspace.load(
        [table("home", "sales", "kept", 62), table("home", "logs", "events", 310)],
        [option("logs", "description", '"Raw"')],
        USAGE[0],
        *("--region", "us", "--valid-from", "2025-07-01 07:00:00"),
    )
    commands.workspace.load(
        [table("home", "sales", "kept"), table("home", "sales", "gone"), table("home", "sales", "bad", total_rows="x")],
        [table("home", "logs", "events", 300), table("top", "d", "top"), table("top", "d", "far", region="me-west1")],
        [table("unlisted", "d", "nested", folder_numbers=[1, 2])],
        [option("logs", "storage_billing_model", "PHYSICAL")],
        [
            {"catalog_name": "home", "schema_name": "sales", "location": "US", "sync_status": {"lag": 5}},
            {"catalog_name": "home", "schema_name": "abroad", "location": "EU"},
        ],
        *USAGE[1:],
        [project("home", 1, "folders/2"), project("top", 3, "organizations/9"), folder(2, "organizations/9")],
        [policy("folders/2", "metadataViewer", "lead"), policy("organizations/9", "resourceViewer", "admin")],
        *("--region", "us", "--valid-from", "2025-06-01 07:00:00"),
        status=3,
    )
    return commands


def names(store, view, *flags):
    return [name for (name,) in store.query(f"SELECT table_name FROM {US}.{view} ORDER BY 1", *flags)]


@pytest.mark.parametrize(
    ("clock", "tables", "options"),
    [
        ("2020-01-01", ["events", "gone", "kept"], "storage_billing_model"),
        ("2025-07-01 06:59:59", ["events", "gone", "kept"], "storage_billing_model"),
        ("2025-07-01 07:00:00", ["events", "kept"], "description"),
    ],
)
def test_a_view_shows_the_snapshot_in_force(store, clock, tables, options):
    flags = ("--project", "home", "--as-of", clock)
    assert names(store, "TABLE_STORAGE", *flags) == names(store, "TABLE_STORAGE_BY_PROJECT", *flags) == tables
    assert store.query(f"SELECT option_name FROM {US}.SCHEMATA_OPTIONS", *flags) == [(options,)]


def test_scope_follows_the_files_and_an_exports_own_folders(store):
    assert names(store, "TABLE_STORAGE_BY_FOLDER", "--project", "home", *JULY) == ["events", "kept", "nested"]
    assert names(store, "TABLE_STORAGE_BY_FOLDER", "--project", "unlisted", *JULY) == ["nested"]
    assert names(store, "TABLE_STORAGE_BY_ORGANIZATION", *JULY) == ["events", "kept", "nested", "top"]
    assert "no parent folder" in store.refusal("query", f"SELECT * FROM top.{US}.TABLE_STORAGE_BY_FOLDER")
    assert "--project" in store.refusal("query", f"SELECT * FROM {US}.TABLE_STORAGE")
    assert store.query(f"SELECT DISTINCT project_number, table_catalog FROM home.{US}.TABLE_STORAGE") == [(1, "home")]


def test_the_largest_figure_for_each_table_and_day_is_served_and_priced_once(store):
    largest = {}
    for row in (row for export in USAGE for row in export):
        cell = row["usage_date"], row["table_name"]
        largest[cell] = max(largest.get(cell, 0), row["billable_total_logical_usage"])
    served = store.query(
        f"SELECT usage_date, table_name, billable_total_logical_usage FROM metered.{US}.TABLE_STORAGE_USAGE_TIMELINE"
    )
    assert sorted(served) == sorted((*cell, used) for cell, used in largest.items())
    costs = store.workspace.sql("select cost from slotbook.storage_costs where project_id = 'metered'")
    assert sorted(costs) == sorted((round(Decimal(used) / GIB_DAY / 30 / 50, 9),) for used in largest.values())


@pytest.mark.parametrize(("clock", "first", "last"), [("2025-06-05 12:00:00", 1, 5), ("2025-09-03 12:00:00", 5, 10)])
def test_the_timeline_keeps_ninety_days_up_to_the_clock(store, clock, first, last):
    sql = f"SELECT MIN(usage_date) a, MAX(usage_date) b FROM {US}.TABLE_STORAGE_USAGE_TIMELINE_BY_ORGANIZATION"
    assert store.rows("query", sql, "--as-of", clock) == [{"a": f"2025-06-{first:02}", "b": f"2025-06-{last:02}"}]


def test_estimates_follow_each_months_snapshot_and_billing_model(store):
    sql = """SELECT EXTRACT(MONTH FROM billing_date), table_id, billing_model, ROUND(CAST(SUM(cost) AS FLOAT64), 6)
        FROM slotbook.storage_costs WHERE project_id = 'home' AND is_estimated GROUP BY 1, 2, 3 ORDER BY 1, 2"""
    assert store.query(sql) == [
        (6, "events", "physical", 1.2),
        (6, "gone", "logical", 0.6),
        (6, "kept", "logical", 0.6),
        (7, "events", "logical", 6.2),
        (7, "kept", "logical", 1.24),
    ]


def test_a_region_with_no_price_has_no_cost_and_the_warning_shows_the_line(store):
    answer = store.run(
        "query", "SELECT SUM(cost) cost FROM slotbook.storage_costs WHERE region != 'us'", "--format=json"
    )
    assert json.loads(answer.stdout) == [{"cost": None}]
    assert "me-west1,active_logical_storage,PRICE" in answer.stderr
    assert "logical billing is assumed" in answer.stderr


def test_datasets_with_no_region_are_those_of_the_us(store):
    sql = "SELECT schema_name, INT64(sync_status.lag) FROM home.INFORMATION_SCHEMA.SCHEMATA"
    assert store.query(sql, "--strict") == [("sales", 5)]
    assert store.query(sql, "--region", "eu") == [("abroad", None)]
    assert "needs a region" in store.refusal("query", "SELECT 1 FROM home.INFORMATION_SCHEMA.TABLE_STORAGE", "--strict")


def test_storage_needs_its_own_permissions(store):
    lead = ("--project", "home", "--as", "lead@example.com")
    assert names(store, "TABLE_STORAGE_BY_FOLDER", *lead, *JUNE) == ["events", "gone", "kept", "nested"]
    assert store.query(f"SELECT schema_name FROM {US}.SCHEMATA", *lead) == [("sales",)]
    message = store.refusal("query", f"SELECT 1 FROM {US}.TABLE_STORAGE_BY_ORGANIZATION", "--as", "admin@example.com")
    assert all(f"bigquery.tables.{verb} on organizations/9" in message for verb in ("get", "list"))


@pytest.mark.parametrize(
    ("view", "warning"),
    [
        (f"metered.{US}.TABLE_STORAGE", "no rows of TABLE_STORAGE for project metered. It has some for: home"),
        ("home.`region-eu`.INFORMATION_SCHEMA.TABLE_STORAGE", "in region-eu. It has some in: us"),
        (f"metered.{US}.TABLE_STORAGE_USAGE_TIMELINE", "from 2025-06-01 to 2025-06-10, and the view shows the 90 days"),
        ("home.INFORMATION_SCHEMA.SCHEMATA", "has datasets in: eu"),
    ],
)
def test_an_answer_that_may_surprise_says_why(store, view, warning):
    assert warning in store.run("query", f"SELECT 1 FROM {view}", "--as-of", "2026-01-01").stderr


@pytest.mark.parametrize("name", [f"{US}.TABLE_STORAGE_BY_FOLDER", "slotbook.storage_costs"])
def test_a_store_with_no_storage_says_what_to_load(small, name):
    assert "Load an export" in small.run("query", f"SELECT 1 FROM {name}", "--format", "json").stderr


def test_a_bad_row_is_set_aside(store):
    assert store.query("SELECT position, reason FROM slotbook.set_aside") == [(3, "total_rows is not an integer: x")]
