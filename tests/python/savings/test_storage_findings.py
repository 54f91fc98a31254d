"""The three rules about storage, from files to findings. Each dataset is one case."""

from datetime import datetime, timedelta

import pytest
from support.records import job

GIB = 2**30
FIRST_JOB = datetime(2025, 3, 1, 18)
DAYS = 100


def table(name, logical, physical, *, old=False, time_travel=0, fail_safe=0, **more):
    """Sizes are in GiB. An old table is all long-term."""
    project, dataset, table_name = name.split(".")
    age, other = ("long_term", "active") if old else ("active", "long_term")
    sizes = {f"{age}_logical": logical, f"{age}_physical": physical, f"{other}_logical": 0, f"{other}_physical": 0}
    sizes |= {"time_travel_physical": time_travel, "fail_safe_physical": fail_safe}
    return {
        "project_id": project,
        "table_schema": dataset,
        "table_name": table_name,
        "table_type": "BASE TABLE",
        "creation_time": "2024-01-01 00:00:00",
        "storage_last_modified_time": "2024-01-02 00:00:00" if old else "2025-06-08 00:00:00",
        **{f"{size}_bytes": gib * GIB for size, gib in sizes.items() if gib is not None},
        **more,
    }


def physical(dataset):
    names = {"catalog_name": "analytics", "schema_name": dataset}
    return names | {"option_name": "storage_billing_model", "option_value": '"PHYSICAL"'}


def on_day(day, name, **more):
    return job(name, str(FIRST_JOB + timedelta(days=day)), **more)


@pytest.fixture(scope="module")
def store(blank, copy_of):
    workspace = copy_of(blank).workspace
    source = {"projectId": "analytics", "datasetId": "attic", "tableId": "extracted"}
    extract = {"configuration": {"extract": {"sourceTable": source}}}
    workspace.load(
        [
            *(on_day(day, f"daily{day}", tables=["lake.feeds.live"]) for day in range(DAYS)),
            on_day(9, "too_early", tables=["analytics.attic.unused"]),
            on_day(10, "just_in_time", tables=["analytics.attic.read"]),
            on_day(50, "wildcard", tables=["analytics.attic.events_*"]),
            on_day(50, "script", statement_type="SCRIPT", query="SELECT * FROM `analytics.attic.scripted`; SELECT 1"),
            on_day(50, "extract", job_type="EXTRACT", region="EU", extra=extract),
        ],
        [
            table("analytics.sales.orders", 1000, 150, time_travel=50, fail_safe=50),
            table("analytics.sales.clone", 9000, 900, table_type="CLONE"),
            table("analytics.sales.sheet", None, None, table_type="EXTERNAL"),
            table("analytics.sales.unused", 1024, 10, old=True),
            table("analytics.churn.orders", 10000, 800, time_travel=700),
            table("analytics.rebuilt.summary", 100, 700, time_travel=690, table_type="MATERIALIZED VIEW"),
            table("analytics.rebuilt.dropped", 5000, 100, old=True, deleted=True),
            table("analytics._script1.temporary", 1000, 10),
            table("analytics.unsized.known", 1000, 10),
            table("analytics.unsized.unknown", 1000, None),
            table("analytics.abroad.orders", 1000, 10, region="me-west1"),
            *(table(f"analytics.attic.{name}", 100, 50, old=True) for name in ("unused", "read", "extracted")),
            *(table(f"analytics.attic.{name}", 100, 50, old=True) for name in ("events_2023", "scripted")),
            table('lake.feeds.odd `name"', 200, 100, old=True),
            table("elsewhere.d.t", 300, 150, old=True),
        ],
        [physical("churn"), physical("rebuilt"), physical("attic")],
        *("--region", "us", "--valid-from", "2025-06-09"),
    )
    return workspace


def findings(store, rule):
    sql = f"select subject, cast(monthly_saving as double), evidence, fix from slotbook.int_finding_{rule}"
    return {subject: rest for subject, *rest in store.sql(sql)}


def test_the_cheaper_model_either_way(store):
    found = findings(store, "storage_model")
    assert {subject: row[0] for subject, row in found.items()} == {"analytics.sales": 12, "analytics.rebuilt": 30}
    _, evidence, fix = found["analytics.sales"]
    assert all(words in evidence for words in ("$20.00", "$8.00", "1 unused table", "1 clone"))
    assert fix.endswith("\n\nALTER SCHEMA `analytics.sales` SET OPTIONS (storage_billing_model = 'PHYSICAL');")
    assert "100.0 GiB are in dropped tables" in found["analytics.rebuilt"][1]


def test_time_travel_is_judged_on_the_better_model(store):
    found = findings(store, "time_travel")
    amounts = {subject: row[0] for subject, row in found.items()}
    assert amounts == pytest.approx({"analytics.churn": 20, "analytics.sales": 10 / 7})
    assert ["second step" in found[f"analytics.{name}"][1] for name in ("churn", "sales")] == [False, True]


def test_unused_tables(store):
    found = findings(store, "unused_table")
    odd = 'lake.feeds.odd `name"'
    amounts = {subject: row[0] for subject, row in found.items()}
    assert amounts == {"analytics.sales.unused": 10.24, "analytics.attic.unused": 1, odd: 2}
    _, evidence, fix = found["analytics.attic.unused"]
    assert "from 2025-03-11 to 2025-06-08; the last did on 2025-03-10" in evidence
    assert "after 14 days" in fix
    _, evidence, fix = found[odd]
    assert "Logical billing is assumed" in evidence
    assert fix.endswith('= "lake.feeds.odd \\x60name\\""\nGROUP BY 1, 2;\n-- DROP TABLE `lake.feeds.odd \\x60name"`;')


def test_what_was_passed_over_is_named(store):
    gaps = store.sql("select finding, message from slotbook.int_storage_finding_gaps order by all")
    wanted = [
        ("storage_model", "(analytics.abroad), a storage price for me-west1 is missing"),
        ("storage_model", "(analytics.unsized), sizes are missing"),
        ("unused_table", "(analytics.abroad), a storage price for me-west1 is missing"),
        ("unused_table", "0 days in me-west1"),
        ("unused_table", "1 table in 1 project (elsewhere), costing $3.00"),
    ]
    for (finding, message), (rule, words) in zip(gaps, wanted, strict=True):
        assert finding == rule
        assert words in message


def test_every_rule_says_that_no_sizes_are_loaded(blank):
    sql = "select finding from slotbook.int_storage_finding_gaps where message like 'No TABLE_STORAGE%' order by all"
    assert blank.workspace.sql(sql) == [("storage_model",), ("time_travel",), ("unused_table",)]
