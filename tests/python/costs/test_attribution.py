"""What a job read, which query and dbt model it was, and where it ran, by every route. One project a case."""

import copy
import json

import pytest
from support import TIB, audit_entry, job, job_row, legacy_audit_entry

T = "2025-06-02 18:00:00"
ETL = "admin:US.etl"
LONG_NAME = "model.Shop." + "very_" * 12
CUT_TEXT = "SELECT region, SUM(amount) FROM sal"


def table(project, name, dataset="d"):
    return {"projectId": project, "datasetId": dataset, "tableId": name}


def path(project, name):
    return f"projects/{project}/datasets/d/tables/{name}"


def logged(job_id, project, config=None, stats=None, *, legacy=False, **details):
    """An audit entry, with its configuration and some of its statistics replaced."""
    entry = (legacy_audit_entry if legacy else audit_entry)(job(job_id, T, project=project, **details))
    payload = entry["protoPayload"]
    body = (payload["serviceData"]["jobCompletedEvent"] if legacy else payload["metadata"]["jobChange"])["job"]
    if config:
        body["jobConfiguration" if legacy else "jobConfig"] = config
    body["jobStatistics" if legacy else "jobStats"] |= stats or {}
    return entry


def split(entry, rest):
    second = copy.deepcopy(entry)
    second["protoPayload"]["metadata"] = {"jobChange": {"job": rest}}
    uid = entry["protoPayload"]["metadata"]["jobChange"]["job"]["jobName"]
    return [piece | {"split": {"uid": uid, "index": n, "totalSplits": 2}} for n, piece in enumerate([entry, second])]


def moving(job_id, project, kind, region="US", **config):
    extra = {"configuration": {kind.lower(): config}}
    return job(job_id, T, project=project, region=region, job_type=kind, extra=extra)


def writing(project, name):
    extra = {"configuration": {"query": {"destinationTable": table(project, name)}}}
    return job(f"write_{name}", T, project=project, statement_type="INSERT", extra=extra)


def reading(project, *tables):
    extra = {"statistics": {"query": {"referencedTables": list(tables)}}}
    return job("read", T, project=project, bytes_billed=2 * TIB, extra=extra)


def dbt_comment(model):
    return f"/* {json.dumps({'app': 'dbt', 'node_id': model})} */ SELECT 1"


def dbt_run(job_id, model=None, label=None, **details):
    query = dbt_comment(model) if model else "SELECT 1"
    return job(job_id, T, project="dbt", query=query, labels=label and {"node_id": label}, **details)


def exported_run(job_id, created, google_hash=None):
    info = google_hash and {"query_hashes": {"normalized_literals": google_hash}}
    return job_row(job_id, created, project_id="hashed", query=f"SELECT cached -- {job_id}", query_info=info)


def cut_config(text=CUT_TEXT, **more):
    return {"type": "QUERY", "queryConfig": {"query": text, "statementType": "SELECT", **more}}


def used(*entries):
    return {"reservationUsage": [{"name": name, "slotMs": str(slot_ms)} for name, slot_ms in entries]}


SOURCES = [
    "single",
    "first",
    "second",
    "extracted",
    "far",
    "log_copy",
    "log_extract",
    "old_copy",
    "old_extract",
    "split",
]
READS = [
    *(writing("moved", name) for name in [*SOURCES, "unread"]),
    moving("single", "moved", "COPY", sourceTable=table("moved", "single@1748887200000"), operationType="SNAPSHOT"),
    moving("both", "moved", "COPY", sourceTables=[table("moved", "first"), table("moved", "second")]),
    moving("extract", "moved", "EXTRACT", sourceTable=table("moved", "extracted$20250601")),
    moving("far", "moved", "COPY", region="EU", sourceTable=table("moved", "far")),
    job_row("both", T, project_id="moved", job_type="COPY", statement_type=None),
    job_row("untraced", T, project_id="moved", job_type="EXTRACT", statement_type=None),
    logged("l1", "moved", {"type": "COPY", "tableCopyConfig": {"sourceTables": [path("moved", "log_copy")]}}),
    logged("l2", "moved", {"type": "EXPORT", "extractConfig": {"sourceTable": path("moved", "log_extract")}}),
    logged("l3", "moved", {"tableCopy": {"sourceTables": [table("moved", "old_copy")]}}, legacy=True),
    logged("l4", "moved", {"extract": {"sourceTable": table("moved", "old_extract")}}, legacy=True),
    *split(
        logged("l5", "moved", {"type": "COPY", "tableCopyConfig": {"sourceTables": [path("moved", "sp")]}}),
        {"jobConfig": {"tableCopyConfig": {"sourceTables": ["lit"]}}},
    ),
    reading("dotted", table("example.com:dotted", "INFORMATION_SCHEMA.JOBS", "region-us")),
    reading("half", table("half", "orders", "_staging"), table("half", "dim"), table("half", "dim$2025")),
]
DBT_RUNS = [
    dbt_run("daily", LONG_NAME + "daily", ("model_shop_" + "very_" * 12)[:63]),
    dbt_run("weekly", LONG_NAME + "weekly"),
    dbt_run("ambiguous", label=("model_shop_" + "very_" * 12)[:63]),
    dbt_run("commented", "model.Shop.orders"),
    dbt_run("labelled", label="model_shop_orders"),
    dbt_run("long", "model.mart." + "x" * 70),
    dbt_run("long_labelled", label="model_mart_" + "x" * 52),
    dbt_run("script", LONG_NAME + "daily", statement_type="SCRIPT"),
    dbt_run("child", label=("model_shop_" + "very_" * 12)[:63], parent="script"),
    dbt_run("labelled_script", label="model_shop_orders", statement_type="SCRIPT"),
    dbt_run("bare_child", parent="labelled_script"),
]
ALIKE = [
    ("/* run 1 */ SELECT a FROM t", "SELECT a FROM t -- run 2"),
    ("SELECT a # it's\nFROM t", "SELECT a\r\n  FROM t\n"),
    ("SELECT/* x\n y */'a' /* \" */ /* z */ FROM t", "SELECT 'a' FROM t"),
    (r"SELECT 'it\'s' -- 1", r"SELECT 'it\'s' -- 2"),
    (r"SELECT '\\', '' /* 1 */", r"SELECT '\\', '' /* 2 */"),
    ("SELECT '''it's''' -- 1", "SELECT '''it's''' -- 2"),
]
UNLIKE = [
    ("SELECT '-- 1'", "SELECT '-- 2'"),
    ('SELECT "/* 1 */"', 'SELECT "/* 2 */"'),
    ("SELECT * FROM `a--1`", "SELECT * FROM `a--2`"),
    (r"SELECT 'it\'s # 1'", r"SELECT 'it\'s # 2'"),
    ("SELECT '''it's\n-- 1\n'''", "SELECT '''it's\n-- 2\n'''"),
    ("/* a */ SELECT 1 /* b */", "/* a */ SELECT 2 /* b */"),
    ("SELECT a/**/b", "SELECT ab"),
    ("SELECT 'a  b'", "SELECT 'a b'"),
]
TEXTS = [
    *(
        job(f"run_{side}", T, project=f"pair{number}", query=text)
        for number, pair in enumerate(ALIKE + UNLIKE)
        for side, text in enumerate(pair)
    ),
    exported_run("before", "2025-06-02 17:00:00"),
    exported_run("paid", "2025-06-02 18:00:00", "aa"),
    exported_run("paid_again", "2025-06-02 20:00:00", "bb"),
    exported_run("last_hit", "2025-06-02 21:00:00"),
    job("hit", "2025-06-02 19:00:00", project="hashed", query="SELECT cached", cache_hit=True),
    *(logged(name, "cut", cut_config(queryTruncated=True)) for name in ("alone", "in_rest", "in_both_formats")),
    job("in_rest", T, project="cut", query=CUT_TEXT + "es"),
    logged("in_both_formats", "cut", {"query": {"query": CUT_TEXT}}, {"totalSlotMs": "2000"}, legacy=True),
    logged("legacy", "cut", {"query": {"query": CUT_TEXT, "queryTruncated": True}}, legacy=True),
    logged("whole_in_legacy", "cut", cut_config(queryTruncated=True), {"totalSlotMs": "2000"}),
    logged("whole_in_legacy", "cut", {"query": {"query": CUT_TEXT + "es"}}, legacy=True),
    *split(
        logged("split", "cut", cut_config(CUT_TEXT[:9])),
        {"jobConfig": {"queryConfig": {"query": CUT_TEXT[9:], "queryTruncated": True}}},
    ),
]
SEVERAL = used(("unreserved", 900), ("default-pipeline", 800), ("admin:US.minor", 9), (ETL, 10))
OLDER_STATISTICS = {
    "several": (SEVERAL, ETL),
    "under_query": ({"query": used((ETL, 1))}, ETL),
    "resource_name": (used(("projects/admin/locations/us/reservations/etl", 1)), ETL),
    "primary_wins": ({"reservation_id": ETL, **used(("admin:US.parent", 1))}, ETL),
    "unreserved": (used(("unreserved", 1)), None),
    "free_pool": (used(("default-pipeline", 1)), "default-pipeline"),
}
OLDER = [
    *(job(name, T, project="older", extra={"statistics": stats}) for name, (stats, _) in OLDER_STATISTICS.items()),
    logged("current", "older_logs", stats={"reservation": None, **SEVERAL}),
    logged("legacy", "older_logs", stats={"reservation": None, **SEVERAL}, legacy=True),
    *split(
        logged("split", "older_logs", stats={"reservation": None, **used(("unreserved", 9), (ETL[:6], 1))}),
        {"jobStats": {"reservationUsage": [{}, {"name": ETL[6:]}]}},
    ),
]


@pytest.fixture(scope="module")
def store(blank, copy_of):
    workspace = copy_of(blank).workspace
    records = READS + DBT_RUNS + TEXTS + OLDER
    files = [[record for record in records if key in record] for key in ("jobReference", "protoPayload", "job_id")]
    workspace.load(*files, "--region", "us")
    return workspace


def of(store, project, columns, mart="job_costs"):
    return store.sql(f"select {columns} from slotbook.{mart} where project_id = '{project}' order by all")


def test_copies_and_extracts_read_their_sources(store):
    assert of(store, "moved", "table_id", "unread_tables") == [("unread",)]
    assert of(store, "moved", "sum(read_count)", "table_usage") == [(len(SOURCES),)]


def test_googles_column_has_the_tables_of_queries_only(store):
    assert of(store, "moved", "sum(len(referenced_tables))", "jobs") == [(0,)]


def test_unread_tables_own_up_to_an_extract_with_no_known_source(store):
    [(count, note)] = of(store, "moved", "untraced_job_count, note", "unread_tables")
    assert count == 1 and "copy or extract" in note


def test_a_table_keeps_its_three_parts(store):
    parts = of(store, "example.com:dotted", "dataset_id, table_id", "table_usage")
    assert parts == [("region-us", "INFORMATION_SCHEMA.JOBS")]


def test_a_hidden_table_keeps_its_share(store):
    assert of(store, "half", "table_id, read_cost, read_billed_bytes", "table_usage") == [("dim", 6.25, TIB)]


def test_a_label_stands_for_a_full_name_only_if_it_fits_just_one(store):
    assert dict(of(store, "dbt", "job_id, dbt_model")) == {
        "daily": LONG_NAME + "daily",
        "child": LONG_NAME + "daily",
        "weekly": LONG_NAME + "weekly",
        "ambiguous": ("model_shop_" + "very_" * 12)[:63],
        **dict.fromkeys(("commented", "labelled", "bare_child"), "model.Shop.orders"),
        **dict.fromkeys(("long", "long_labelled"), "model.mart." + "x" * 70),
    }


@pytest.mark.parametrize("pair", ALIKE + UNLIKE, ids=lambda pair: pair[0])
def test_comments_and_layout_do_not_make_another_query_but_quoted_text_does(store, pair):
    project = f"pair{(ALIKE + UNLIKE).index(pair)}"
    assert of(store, project, "count(query_hash), count(distinct query_hash)") == [(2, 1 if pair in ALIKE else 2)]


def test_a_job_with_no_hash_joins_the_run_that_it_repeats(store):
    hashes = dict(of(store, "hashed", "job_id, query_hash"))
    assert hashes == {"before": "aa", "paid": "aa", "hit": "aa", "paid_again": "bb", "last_hit": "bb"}
    assert store.sql("select job_count from slotbook.repeated_queries where query_hash = 'aa'") == [(3,)]


def test_a_text_that_was_cut_short_has_no_hash_and_loses_to_a_whole_one(store):
    rows = of(store, "cut", "job_id, query, is_query_truncated, query_hash is null")
    assert {job_id: tuple(rest) for job_id, *rest in rows} == {
        **dict.fromkeys(("alone", "in_both_formats", "legacy", "split"), (CUT_TEXT, True, True)),
        **dict.fromkeys(("in_rest", "whole_in_legacy"), (CUT_TEXT + "es", False, False)),
    }


def test_an_older_job_ran_in_the_reservation_that_it_used_most(store):
    expected = {name: reservation for name, (_, reservation) in OLDER_STATISTICS.items()}
    assert dict(of(store, "older", "job_id, reservation_id", "jobs")) == expected
    assert of(store, "older", "count(*) filter (pricing_model = 'capacity')") == [(4,)]
    assert of(store, "older_logs", "reservation_id, pricing_model") == [(ETL, "capacity")] * 3
