"""`job_needs`, from records of all three sources in one load."""

import random

import pytest
from support import MIB, audit_entry, job, job_row, legacy_audit_entry

ETL = {"reservation": "admin:US.etl", "edition": "ENTERPRISE"}
KEY = {"kmsKeyName": "projects/p/locations/us/keyRings/r/cryptoKeys/k"}
VAULT = {"projectId": "p", "datasetId": "d", "tableId": "vault"}
PREDICT = "SELECT * FROM ML.PREDICT(MODEL d.m, TABLE d.t)"

# The tokens stand apart, so that any spacing can be put between them.
STATEMENTS = {
    "SELECT * FROM ML . PREDICT ( MODEL d.m , TABLE d.t )": {"bigquery_ml"},
    "SELECT * FROM `ML` . `FORECAST` ( MODEL `my-project.d.m` )": {"bigquery_ml"},
    "SELECT * FROM ML . NOT_YET_INVENTED ( MODEL d.m )": {"bigquery_ml"},
    "SELECT 1 FROM a JOIN b ON AI . IF ( 'it\\'s--so' )": {"bigquery_ml"},
    "SELECT SAFE . ML . DECODE_IMAGE ( data ) FROM d.t": {"object_table_inference"},
    "SELECT '#' ; CREATE OR REPLACE MODEL d.m AS SELECT 1": {"bigquery_ml"},
    "CREATE MODEL d.m OPTIONS ( MODEL_TYPE = 'matrix_factorization' )": {"bigquery_ml", "matrix_factorization"},
    "ALTER MODEL d.m SET OPTIONS ( description = 'x' )": {"bigquery_ml"},
    "EXPORT MODEL d.m OPTIONS ( uri = 'gs://b' )": {"bigquery_ml"},
    "CREATE MATERIALIZED VIEW d.v AS SELECT 1": {"materialized_views"},
    "ALTER MATERIALIZED VIEW d.v SET OPTIONS ( enable_refresh = TRUE )": {"materialized_views"},
    "CALL BQ . REFRESH_MATERIALIZED_VIEW ( 'p.d.v' )": {"materialized_views"},
    "CREATE SEARCH INDEX i ON d.t ( ALL COLUMNS )": {"search_indexes"},
    "ALTER SEARCH INDEX i ON d.t REBUILD": {"search_indexes"},
    "CREATE OR REPLACE VECTOR INDEX i ON d.t ( e )": {"vector_indexes"},
    "ALTER VECTOR INDEX i ON d.t REBUILD": {"vector_indexes"},
    "CREATE ROW ACCESS POLICY p ON d.t FILTER USING ( TRUE )": {"row_security"},
    "CREATE DATA_POLICY `p.region-us.n`": {"data_masking"},
    "CREATE FUNCTION d.f ( x STRING ) OPTIONS ( data_governance_type = 'DATA_MASKING' ) AS ( x )": {"data_masking"},
    "CREATE TABLE d.t ( x INT64 ) OPTIONS ( kms_key_name = 'projects/p/locations/us' )": {"customer_keys"},
    "EXPORT DATA OPTIONS ( uri = 'https://x;y' , format = \"CLOUD_BIGTABLE\" ) AS SELECT 1": {"database_exports"},
    "EXPORT DATA OPTIONS ( format = '''CLOUD_SPANNER''' ) AS SELECT 1": {"database_exports"},
    "EXPORT DATA WITH CONNECTION `p.us.c` OPTIONS ( format = 'ALLOYDB' ) AS SELECT 1": {"database_exports"},
    "EXPORT DATA OPTIONS ( format = 'CLOUD_PUBSUB' ) AS SELECT 1": {"continuous_queries"},
    "CREATE PROPERTY GRAPH d.g NODE TABLES ( d.t )": {"graphs"},
    "SELECT * FROM GRAPH_EXPAND ( 'd.g' )": {"graphs"},
    "GRAPH d.g MATCH ( n ) RETURN n.id": {"graph_queries"},
    "SELECT * FROM GRAPH_TABLE ( d.g MATCH ( n ) RETURN n.id )": {"graph_queries"},
    "SELECT ml . predict , ai . score FROM d.t AS ml , d.u AS ai": set(),
    "SELECT html . predict ( x ) , my_ml . predict ( x ) , ml . own_function ( x )": set(),
    "SELECT p . ml . predict ( x ) , `my-project.ml.predict` ( x ) , `my-project` . ai . score ( x )": set(),
    "INSERT INTO ml . forecast ( day ) SELECT * FROM ml . weights": set(),
    "CREATE TABLE IF NOT EXISTS `ml.weights` ( model STRING )": set(),
    "SELECT 'ML.PREDICT(' , \"\\\"ML.PREDICT(\" , r'''it's\nML.PREDICT(''' , 'ML' . predict": set(),
    "SELECT * FROM d.t WHERE SEARCH ( t , 'x' ) AND ( kms_key_name = 'projects/p' )": set(),
    "EXPORT DATA OPTIONS ( format = 'CSV' ) AS SELECT 'CLOUD_SPANNER'": set(),
    "DROP MODEL d.m ; DROP MATERIALIZED VIEW d.v ; DROP SEARCH INDEX i ON d.t": set(),
}
GAPS = [" ", "\n\t", " /* ML.PREDICT( it's */ ", " -- CREATE MODEL m 'x\r\n", '# "ALTER MODEL m\n', "/**/"]


def respelled(statement, seed):
    chance = random.Random(seed)
    return "".join(
        chance.choice([str.upper, str.lower, str])(token) + chance.choice(GAPS) for token in statement.split(" ")
    )


TEXTS = {
    f"text_{number}_{seed}": (respelled(statement, f"{number}.{seed}") if seed else statement, features)
    for number, (statement, features) in enumerate(STATEMENTS.items())
    for seed in range(8)
}


def rest(name, statistics=None, query_statistics=None, configuration=None, **fields):
    extra = {"statistics": {"query": query_statistics or {}} | (statistics or {}), "configuration": configuration or {}}
    return job(name, **ETL | fields, extra=extra)


def row(name, **columns):
    return job_row(name, **{"reservation_id": "admin:US.etl", "edition": "ENTERPRISE"} | columns)


def logged(name, **query_config):
    entry = audit_entry(rest(name))
    entry["protoPayload"]["metadata"]["jobChange"]["job"]["jobConfig"]["queryConfig"] |= query_config
    return entry


def chosen(view):
    used = {"tableReference": VAULT | {"tableId": view}, "chosen": True}
    return {"materializedViewStatistics": {"materializedView": [used]}}


@pytest.fixture(scope="module")
def workspace(blank, copy_of):
    legacy = legacy_audit_entry(rest("legacy_key"))
    configuration = legacy["protoPayload"]["serviceData"]["jobCompletedEvent"]["job"]["jobConfiguration"]
    configuration["query"]["destinationTableEncryption"] = KEY
    keyed_load = {"load": {"destinationTable": VAULT, "destinationEncryptionConfiguration": KEY}}
    tables = [{"project_id": "p", "dataset_id": "d", "table_id": "t"}]
    workspace = copy_of(blank).workspace
    workspace.load(
        [
            *(rest(name, query=text, statement_type="SCRIPT") for name, (text, _) in TEXTS.items()),
            rest("secured", {"rowLevelSecurityStatistics": {"rowLevelSecurityApplied": True}}),
            rest("unsecured", {"rowLevelSecurityStatistics": {}, "dataMaskingStatistics": {}}),
            rest("both", {"dataMaskingStatistics": {"dataMaskingApplied": True}}),
            rest("trained", query_statistics={"mlStatistics": {"modelType": "KMEANS"}}),
            rest("generated", query_statistics={"genAiStats": {"functionStats": [{"functionName": "AI.IF"}]}}),
            rest("graphed", query_statistics={"referencedPropertyGraphs": [{"propertyGraphId": "g"}]}),
            rest("tiered", query_statistics={"billingTier": 101}),
            rest("accelerated", query_statistics={"biEngineStatistics": {"accelerationMode": "PARTIAL_INPUT"}}),
            rest("tuned", query_statistics=chosen("totals"), query="SELECT * FROM d.t", tables=["p.d.t"]),
            rest("read_view", query_statistics=chosen("totals"), query="SELECT * FROM d.totals", tables=["p.d.t"]),
            rest("streaming", configuration={"query": {"continuous": True}}, state="RUNNING"),
            job("free_load", job_type="LOAD", extra={"configuration": keyed_load}),
            rest("key_reader", tables=["p.d.t", "p.d.vault"]),
            rest("parent", query=f"SELECT 1; {PREDICT}", statement_type="SCRIPT", child_count=1),
            rest("mirrored", reservation="admin:US.safe", edition="ENTERPRISE_PLUS"),
            rest("heavy", slot_ms=500 * 3_600_000, bytes_billed=10 * MIB),
        ],
        [
            logged("logged_text", query=PREDICT + " WHERE x = 'cut sho", queryTruncated=True),
            logged("logged_key", destinationTableEncryption=KEY),
            logged("both", destinationTableEncryption=KEY),
            legacy,
        ],
        [
            row("child", parent_job_id="parent"),
            row("searched", search_statistics={"index_usage_mode": "FULLY_USED"}),
            row("hidden", total_bytes_billed=None, referenced_tables=tables),
            row("materialized_view_refresh_a1", statement_type="CALL"),
            row("search_index_a1", job_type=None, statement_type=None),
            row("search_index_free", job_type=None, statement_type=None, reservation_id=None, edition=None),
        ],
        [{key: value for key, value in row("narrow", referenced_tables=tables).items() if key != "total_bytes_billed"}],
        [{"name": "projects/admin/locations/US/reservations/safe", "slotCapacity": "50", "secondaryLocation": "EU"}],
        "--region",
        "us",
    )
    return workspace


@pytest.fixture(scope="module")
def needs(workspace):
    found = {}
    for job_id, feature, editions in workspace.sql("select job_id, feature, editions from slotbook.job_needs"):
        found.setdefault(job_id, {})[feature] = editions
    return found


def test_text_is_read_in_any_case_and_spacing_and_never_from_comments_strings_or_own_names(needs):
    assert {text: set(needs.get(name, ())) for name, (text, _) in TEXTS.items()} == dict(TEXTS.values())


def test_each_source_shows_what_it_records(needs):
    assert {name: set(features) for name, features in needs.items() if name not in TEXTS} == {
        "secured": {"row_security"},
        "both": {"data_masking", "customer_keys"},
        "trained": {"bigquery_ml"},
        "generated": {"bigquery_ml"},
        "graphed": {"graphs"},
        "tiered": {"high_cpu"},
        "accelerated": {"bi_engine"},
        "tuned": {"smart_tuning"},
        "streaming": {"continuous_queries"},
        "key_reader": {"customer_keys"},
        "mirrored": {"failover"},
        "heavy": {"high_cpu"},
        "logged_text": {"bigquery_ml"},
        "logged_key": {"customer_keys"},
        "legacy_key": {"customer_keys"},
        "child": {"bigquery_ml"},
        "searched": {"search_indexes"},
        "hidden": {"row_security"},
        "materialized_view_refresh_a1": {"materialized_views"},
        "search_index_a1": {"index_management"},
    }


@pytest.mark.parametrize(
    ("name", "editions"),
    [
        ("trained", ["enterprise", "enterprise_plus", "on_demand"]),
        ("heavy", ["standard", "enterprise", "enterprise_plus"]),
        ("streaming", ["enterprise", "enterprise_plus"]),
        ("search_index_a1", ["enterprise", "enterprise_plus"]),
        ("mirrored", ["enterprise_plus"]),
    ],
)
def test_the_seed_says_where_a_job_can_run(needs, name, editions):
    assert list(needs[name].values()) == [editions]


def test_each_need_belongs_to_a_stream_of_its_day(workspace):
    unmatched = "from slotbook.job_needs anti join slotbook.daily_streams using (stream_key, billing_date)"
    assert workspace.sql(f"select job_id {unmatched}") == []
