"""Three batches of records in every form, with late, repeated and broken ones."""

import json
import os

import bills
import duckdb
import storage
import waste
from support import TIB, audit_entry, folder, job, job_row, legacy_audit_entry, project, reservation_minute

T = "2025-06-02 06:59:30"
ETL = "analytics:US.etl"
PLAN = {
    "statistics": {"query": {"queryPlan": [{"name": "S00", "id": 0, "startMs": 1748847571000, "waitRatioAvg": 0.5}]}}
}
WRITES = {"configuration": {"query": {"destinationTable": {"projectId": "p", "datasetId": "d", "tableId": "out"}}}}
VIEWER = {"role": "roles/bigquery.resourceViewer", "members": ["user:etl@example.com"]}
COMMITMENT_SNAPSHOT = {
    "project_id": "analytics",
    "capacity_commitment_id": "2",
    "commitment_plan": "THREE_YEAR",
    "state": "ACTIVE",
    "slot_count": "50",
    "edition": "ENTERPRISE",
}
# Every field, both dates, and signs that LIKE or a regular expression would take for its own.
OWNERS = """owner,field,pattern,valid_from,valid_to
nobody,user,%_@example.(com),,
Zoë's \\ team,user,zoë'\\@*,,
dashboards,user,bi@*,2025-06-01,9999-12-31
scripts,label:team,s,,
shop,dataset,sal*,,
pipelines,reservation,*etl,,2025-06-01
before June,project,analy*,1900-01-01,2025-05-31
platform,folder,3,,2025-06-01
"""
# For a shorter run: only these marts are built and compared.
CHOSEN_MARTS = os.environ.get("TEST_SPARK_MARTS", "").split()
WORKLOADS = [
    {"workload": "nobody", "field": "user", "pattern": "%_@example.(com)"},
    {"workload": "zoe", "field": "user", "pattern": "zoë'\\@*"},
    {"workload": "scripts", "field": "label:team", "pattern": "S"},
    {"workload": "pipelines", "field": "reservation", "pattern": "*etl"},
    {"workload": "platform", "field": "folder", "pattern": "3"},
]


def reserved(job_id, created=T, **details):
    return job(job_id, created, reservation=ETL, edition="ENTERPRISE", **details)


def minutes(hour, numbers, baseline):
    autoscaled = {"period_autoscale_slot_seconds": "3000"}
    return [reservation_minute(f"2025-06-02 {hour}:{minute:02}:00", ETL, baseline, **autoscaled) for minute in numbers]


def change(time, **columns):
    return {"change_timestamp": time, "project_id": "analytics", "action": "CREATE", "edition": "ENTERPRISE"} | columns


def split_pieces():
    first = audit_entry(job("split", T, query="SELECT 'one", labels={"team": "lo"}))
    rest = {"jobConfig": {"queryConfig": {"query": " two'"}, "labels": {"team": "gs"}}}
    second = json.loads(json.dumps(first))
    second["protoPayload"]["metadata"] = {"jobChange": {"job": rest}}
    return [
        piece | {"split": {"uid": "u", "index": index, "totalSplits": 2}} for index, piece in enumerate([first, second])
    ]


def repeats():
    """Texts long enough to overflow the stack of Java's regular expressions, and the runs that they repeat."""
    text = "SELECT '" + "\\'-- " * 20_000 + "', '''it's''' " + "/* c */ " * 20_000
    info = {"query_hashes": {"normalized_literals": "ab"}}
    return [
        job_row("hashed", T, query=text, query_info=info),
        job_row("cached", T, query=f"{text} # again", cache_hit="true"),
        job_row("labelled", T, labels=[{"key": "node_id", "value": "model_m"}]),
    ]


def older_copy():
    usage = [{"name": "unreserved", "slotMs": 9}, {"name": "projects/analytics/locations/US/reservations/etl"}]
    source = {"sourceTables": [{"projectId": "p", "datasetId": "d", "tableId": "a.b@1"}]}
    extra = {"configuration": {"copy": source}, "statistics": {"reservationUsage": usage}}
    return job("copy", T, job_type="COPY", extra=extra)


def priced_otherwise():
    """A Spark procedure, models of two types, and a job that used other services."""

    def statistics(**members):
        return {"statistics": {"query": members}}

    model = {"statement_type": "CREATE_MODEL", "bytes_billed": TIB}
    external = [{"slotMs": 7, "billingMethod": "SERVICES_SKU"}, {"bytesBilled": 2**20}]
    return [
        job("spark", T, statement_type="CALL", slot_ms=10**7, extra=statistics(sparkStatistics={"sparkJobId": "1"})),
        job("kmeans", T, query="CREATE MODEL m OPTIONS(model_type='kmeans') AS SELECT 1", **model),
        job("trees", T, extra=statistics(mlStatistics={"modelType": "BOOSTED_TREE_CLASSIFIER"}), **model),
        job("remote", T, bytes_billed=TIB, extra=statistics(totalServicesSkuSlotMs=7, externalServiceCosts=external)),
    ]


def lending():
    """One reservation that records what it lent, one what it borrowed, and one that may not borrow."""

    def minute(name, **slots):
        seconds = [{"start_time": f"2025-06-02 06:59:{s:02} UTC", "slots_assigned": 50} | slots for s in range(60)]
        return reservation_minute("2025-06-02 06:59:00", f"analytics:US.{name}", 50, per_second_details=seconds)

    barred = reservation_minute("2025-06-02 06:59:00", "analytics:US.barred", 50, ignore_idle_slots=True)
    return [minute("lender", lent_slots=30), minute("borrower", borrowed_slots=30), barred]


def needing_features():
    secured = job("secured", T, extra={"statistics": {"rowLevelSecurityStatistics": {"rowLevelSecurityApplied": True}}})
    return [
        job("predict", T, query="select * from ml /* c */ . `predict`(model d.m, table d.t) -- x"),
        reserved(
            "spanner", statement_type="EXPORT_DATA", query="EXPORT DATA OPTIONS(format='CLOUD_SPANNER') AS SELECT 1"
        ),
        job("worker_cdc_background_1", T),
        secured,
        audit_entry(secured),
    ]


def unfinished():
    return [
        job("unsampled", T, state="RUNNING", slot_ms=10**6),
        job("sampled_short", T, state="RUNNING", slot_ms=10**6, samples=[(1500, 500), (2500, 900)]),
    ]


def estate():
    """Today's settings and assignments, as the API gives them."""
    name = "projects/analytics/locations/US/reservations/etl"
    assigned = {"assignee": "folders/3", "state": "ACTIVE"}
    principal = "principal://goog/subject/bi@example.com"
    return [
        {"name": name, "slotCapacity": "150", "edition": "ENTERPRISE", "autoscale": {"maxSlots": "100"}}
        | {"labels": {"a": "b"}},
        assigned | {"name": f"{name}/assignments/2", "jobType": "PIPELINE"},
        assigned | {"name": f"{name}/assignments/3", "jobType": "QUERY", "principal": principal},
    ]


def parquet_export(path):
    duckdb.execute(f"""
        copy (
            select
                'parquet_' || n as job_id, 'analytics' as project_id, 'DONE' as state, 'SELECT' as statement_type,
                null::text as reservation_id, timestamp '2025-05-30' + to_hours(n * 7) as creation_time,
                creation_time as start_time, creation_time + to_milliseconds(n * 777) as end_time,
                n * 1001 as total_slot_ms, n << 30 as total_bytes_billed,
                [{{key: 'team', value: 't' || n % 2}}] as labels
            from range(12) as numbers (n)
        ) to '{path}'
    """)
    return path


def batches(workspace):
    first_piece, second_piece = split_pieces()
    logged = job("logged", T, labels={"team": "a", "user_id": "7"}, bytes_billed=TIB)
    timeline_row = {"job_id": "sampled", "project_id": "analytics", "job_creation_time": T, "period_start": T}
    workspace.write("store/owners.csv", OWNERS)
    yield [
        [
            reserved("overnight", state="RUNNING", slot_ms=500, samples=[(1500, 500)]),
            reserved("sampled", ran=4.2, slot_ms=9001, samples=[(2000, 7000), (1900, 6000)], extra=PLAN),
            job("script", T, statement_type="SCRIPT", ran=9, slot_ms=3000, bytes_billed=3 * TIB, labels={"team": "s"}),
            job("cancelled", T, error="stopped", bytes_billed=TIB, tables=["p.d.a", "p.d.b$2025"], extra=WRITES),
            job("sheets_dataconnector_1", T, region="EU", user="zoë'\\@example.com", slot_ms=2**53 + 1),
            job("backwards", T, ran=-1),
        ],
        [legacy_audit_entry(logged), second_piece],
        [project("analytics", 1, "folders/2"), folder(2, "folders/3"), folder(3, "organizations/9")],
        [{"name": "//cloudresourcemanager.googleapis.com/folders/3", "iam_policy": {"bindings": [VIEWER]}}],
        minutes("06", range(50, 60), 100),
        bills.detailed_export()[:-4],
        bills.broken_export(),
        storage.usage_timeline("2025-05-31", "2025-06-01"),
    ]
    yield [
        [
            reserved("overnight", ran=3700, slot_ms=10**9 + 7),
            reserved("failed", error="timeout", slot_ms=10**7),
            reserved("waiter", queued=3, user="bi@example.com"),
            job("child", T, parent="script", bytes_billed=TIB, query='/* {"node_id": "model.m"} */ SELECT 1'),
            job("insert", T, statement_type="INSERT", extra=WRITES),
            job("load", T, job_type="LOAD", reservation="default-pipeline"),
        ],
        [audit_entry(logged), first_piece],
        parquet_export(workspace.folder / "export.parquet"),
        minutes("06", range(55, 60), 100) + minutes("07", range(20), 50),
        [change("2025-06-02 07:10:00", reservation_name="etl", slot_capacity="150")],
        [
            change(
                "2025-06-01 00:00:00",
                capacity_commitment_id="1",
                commitment_plan="ANNUAL",
                slot_count="100",
                state="ACTIVE",
            )
        ],
        [
            change(
                "2025-06-01 00:00:00",
                assignment_id="1",
                reservation_name="etl",
                assignee_id="analytics",
                job_type="QUERY",
            )
        ],
        [COMMITMENT_SNAPSHOT],
        estate(),
        bills.detailed_export()[1:],
        *bills.cost_tables(workspace),
        storage.table_storage(),
        storage.schemata(),
        storage.schemata_options(),
        [{"pulled_scope": "folder", "project_id": "analytics", "region": "us", "since": T, "has_all_jobs": True}],
        # A snapshot is otherwise dated by its load.
        *("--valid-from", "2025-06-02 07:15:00"),
    ]
    yield [
        [job("late", "2025-01-01 00:00:00", region="mars-north1"), logged, older_copy()],
        repeats(),
        [job_row("overnight", T, ran=3700, total_slot_ms="1000000008", reservation_id=ETL)],
        [timeline_row | {"period_slot_ms": "4000", "reservation_id": ETL}],
        priced_otherwise(),
        needing_features(),
        unfinished(),
        waste.jobs(),
        [job("borrowing", T, reservation="analytics:US.borrower", edition="ENTERPRISE", ran=20, slot_ms=4_000_000)],
        lending(),
        bills.standard_export(),
        [
            {"whole_view": view, "project_id": owner, "region": "us"}
            for view in ("RESERVATIONS", "ASSIGNMENTS", "TABLE_STORAGE")
            for owner in ("admin", "analytics", "p")
        ],
        storage.usage_timeline("2025-05-30", "2025-05-31"),
    ]
