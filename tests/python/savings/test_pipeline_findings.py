"""The rules about tables that nobody reads, or that are rebuilt too often."""

import pytest
from support import MIB, TIB
from support.pipelines import RULES, builds, claims_by_case, move, read, run

A, B = builds("a", [0, 2]), builds("b", [1, 3], ["a"])
FAILED = {"error_result": {"reason": "resourcesExceeded"}}
RUNNING = {"state": "RUNNING", "size": None}
HIT = {"cache_hit": True, "size": 0}
SCRIPT = {"parent_job_id": "script"}
CHAIN = [job for n in range(120) for job in builds(f"t{n}", [0, 1], [f"t{n - 1}"])]
INCREMENTAL = [
    *builds("m__dbt_tmp", [0, 2], ["raw.events", "m"]),
    *builds("m", [1, 3], ["m__dbt_tmp", "m"], "MERGE"),
    run(4, "DROP_TABLE", "m__dbt_tmp", size=0),
]
TWO_STEPS = [
    *builds("_script1.x", [0], ["a"], **SCRIPT),
    *builds("_script1.y", [1], ["_script1.x"], **SCRIPT),
    *builds("c", [2, 3], ["_script1.y"], **SCRIPT),
]

# The jobs, and the tables whose writes are claimed.
DEAD_ENDS = {
    "a table that feeds only a dead end": (A + B, "a b"),
    "a long chain": (CHAIN, " ".join(f"t{n}" for n in range(120))),
    "a long chain that is read at its end": ([*CHAIN, read(5, "t119")], ""),
    "one live branch": (A + B + builds("c", [1, 3], ["a"]) + [read(5, "c")], "b"),
    "a cycle": (builds("a", [0, 2], ["b"]) + B, "a b"),
    "a cycle with a way out": (builds("a", [0, 2], ["b"]) + B + builds("c", [4, 5], ["b"]) + [read(6, "c")], ""),
    "a MERGE reads its own table": (builds("a", [0, 1], ["a"], "MERGE"), "a"),
    "a read before the first write": ([*A, read(-5, "a")], ""),
    "an export": ([*A, run(5, "EXPORT_DATA", None, ["a"])], ""),
    "a model is trained": (A + builds("model", [4, 5], ["a"], "CREATE_MODEL"), ""),
    "a reader writes its table once": (A + B[:1], ""),
    "making a table is no write": (builds("a", [0], [], "CREATE_TABLE") + builds("a", [1], [], "INSERT"), ""),
    "rows that came with no job are only deleted": (builds("a", [0, 1], ["a"], "DELETE"), ""),
    "a failed write": (A[:1] + builds("a", [1], **FAILED), ""),
    "an unfinished write": (A[:1] + builds("a", [1], **RUNNING), ""),
    "a skipped write": (A[:1] + builds("a", [1], ddl_operation="SKIP"), ""),
    "a failed reader still wants it": ([*A, read(5, "a", **FAILED)], ""),
    "partitions are their table": (builds("a$20250101", [0]) + builds("a$20250102", [1]), "a$20250101 a$20250102"),
    "a snapshot is its table": ([*A, read(5, "a@1748887200000")], ""),
    "a wildcard": (A + builds("ab", [0, 1]) + builds("e.a", [0, 1]) + [read(5, "a*")], "e.a"),
    "a wildcard that feeds a dead end": (A + builds("b", [1, 3], ["a*"]), "a b"),
    "an extract": ([*A, move(5, "EXTRACT", ["a"])], ""),
    "a copy from another region": ([*A, move(5, "COPY", ["a"], "far", region="eu")], ""),
    "dbt's temporary table": (INCREMENTAL, "m m__dbt_tmp"),
    "dbt's temporary table, in use": ([*INCREMENTAL, read(5, "m")], ""),
    "a script's temporary tables": (A + TWO_STEPS, "a _script1.x _script1.y c"),
    "a temporary table that the script returns": (A + TWO_STEPS + [read(5, "_script1.y")], "c"),
    "a temporary table with no reader on record": (A + builds("_script1.x", [4, 5], ["a"]), ""),
    "a dropped table has nothing left to fix": (A + B + [run(5, "DROP_TABLE", "b", size=0)], "a"),
    "a table that is dropped and made again": ([*A, run(1, "DROP_TABLE", "a", size=0)], "a"),
    "a rename": ([*A, run(5, "ALTER_TABLE", "a", size=0, query="ALTER TABLE d.a RENAME TO z")], ""),
    "a change with no text may be a rename": ([*A, run(5, "ALTER_TABLE", "a", size=0)], ""),
    "new options": ([*A, run(5, "ALTER_TABLE", "a", size=0, query="ALTER TABLE d.a SET OPTIONS ()")], "a"),
    "a cache hit names it": (A + B + [run(5, query="SELECT x FROM `p`.`d`.`a`", **HIT)], "b"),
    "a cache hit names a wildcard": (A + B + [run(5, query="SELECT x FROM `p.d.a*`", **HIT)], "b"),
    "a cache hit names another": ([*A, run(5, query="SELECT x FROM d.aa JOIN dd.a", **HIT)], "a"),
    "a running query names it": ([*A, run(5, query="SELECT x FROM d.a", **RUNNING)], ""),
    "a query's tables are hidden": ([*A, run(5, has_table_list=False)], ""),
    "hidden before the table was made": ([*A, run(-5, has_table_list=False)], "a"),
    "hidden in another region": ([*A, run(5, has_table_list=False, region="eu")], "a"),
}


def test_dead_ends(claims):
    for case, found in claims_by_case(claims, "dead_end", DEAD_ENDS).items():
        jobs, tables = DEAD_ENDS[case]
        writes = [job["job_id"] for job in jobs if job.get("job_id", "").split("@")[0] in tables.split()]
        assert {name: row["kind"] for name, row in found.items()} == dict.fromkeys(writes, "exact"), case


def test_temporary_tables_count_towards_what_they_feed(claims):
    found = claims("dead_end", INCREMENTAL + TWO_STEPS)
    assert {(name.split("@")[0], row["subject"]) for name, row in found.items()} == {
        ("m", "p.d.m"),
        ("m__dbt_tmp", "p.d.m"),
        ("c", "p.d.c"),
        ("_script1.x", "p.d.c"),
        ("_script1.y", "p.d.c"),
    }


T = [*builds("t", [0, 1, 2]), read(9, "t")]
PAID = read(-1, "t", query_text_hash="same")
DAYS = [read(24 * day, "other") for day in range(9) if day != 4]

# The jobs, and the hours of the builds that are claimed.
UNREAD_BUILDS = {
    "all but the newest": (T, [0, 1]),
    "a read between": ([*T, read(0.5, "t")], [1]),
    "a read that starts while the next is built": ([*T, read(1.001, "t", hours=0.001)], [1]),
    "a read that lasts into the next": ([*T, read(0.5, "t", hours=1)], []),
    "a read in the instant of the build's end": ([*T, read(0.01, "t", hours=0)], [1]),
    "a wildcard": ([*T, read(1.5, "t*")], [0]),
    "an extract": ([*T, move(0.5, "EXTRACT", ["t"])], [1]),
    "a copy from another region": ([*T, move(0.5, "COPY", ["t"], "far", region="eu")], [1]),
    "each build reads the last": (builds("t", [0, 1, 2], ["t"]), []),
    "a cache hit repeats a paid run": ([*T, PAID, run(0.5, query_text_hash="same", **HIT)], [1]),
    "a cache hit of another query": ([*T, PAID, run(0.5, query_text_hash="other", **HIT)], [0, 1]),
    "a rename": ([*T, run(0.5, "ALTER_TABLE", "t", size=0)], [1]),
    "hidden tables": ([*T, run(0.5, has_table_list=False)], [1]),
    "hidden tables in another region": ([*T, run(0.5, has_table_list=False, region="eu")], [0, 1]),
    "a failed rebuild": (T[:1] + builds("t", [1], **FAILED), []),
    "a cancelled rebuild": (T[:1] + builds("t", [1], error_result={"reason": "stopped"}), []),
    "an unfinished rebuild": (T[:1] + builds("t", [1], **RUNNING), []),
    "a read after a failed rebuild": (builds("t", [0, 2]) + builds("t", [1], **FAILED) + [read(1.5, "t")], []),
    "IF NOT EXISTS skipped": (T[:1] + builds("t", [1], ddl_operation="SKIP"), []),
    "IF NOT EXISTS may have skipped": (T[:1] + builds("t", [1], size=0), []),
    "appends": (builds("t", [0, 1, 2], statement="INSERT"), []),
    "an append is not claimed with the build": (T + builds("t", [0.5], statement="INSERT"), [0, 1]),
    "merges": (builds("t", [0, 1, 2], statement="MERGE"), []),
    "a query that truncates": (builds("t", [0, 1], statement="SELECT", write_disposition="WRITE_TRUNCATE"), [0]),
    "a query that appends": (builds("t", [0, 1], statement="SELECT", write_disposition="WRITE_APPEND"), []),
    "a query that may do either": (builds("t", [0, 1], statement="SELECT"), []),
    "a partition": (T[:1] + builds("t$20250101", [1, 2], statement="SELECT", write_disposition="WRITE_TRUNCATE"), []),
    "one name in two regions": (T[:1] + builds("t", [1], region="eu"), []),
    "temporary tables": (builds("t__dbt_tmp", [0, 1]) + builds("_session.t", [0, 1]), []),
    "dropped for good": ([*T, run(10, "DROP_TABLE", "t", size=0)], []),
}


def test_unread_builds(claims):
    for case, found in claims_by_case(claims, "rebuilt_unread", UNREAD_BUILDS).items():
        expected = {f"t@{hour}": "exact" for hour in UNREAD_BUILDS[case][1]}
        assert {name: row["kind"] for name, row in found.items()} == expected, case


@pytest.mark.parametrize(
    ("jobs", "hours"),
    [
        (builds("t", [0, 72, 144]) + DAYS, [0]),
        (builds("t", [0, 1, 2, 500, 501]), [0, 1, 500]),
        (builds("t", [0, 168, 336]), [0, 168]),
    ],
    ids=["a day is missing", "builds are missing with the days", "a weekly job is all there is"],
)
def test_a_gap_in_the_records_may_hide_a_reader(claims, jobs, hours):
    assert set(claims("rebuilt_unread", jobs)) == {f"t@{hour}" for hour in hours}


@pytest.mark.parametrize(
    "unknown",
    [
        move(0.5, "EXTRACT"),
        move(0.5, "COPY", writes="far", region="eu"),
        run(0.5, "SCRIPT", None, query="CALL d.refresh()"),
        read(0.5, *(f"listed{n}" for n in range(50))),
    ],
    ids=["extract", "copy", "script without children", "list cut short"],
)
def test_a_job_of_unknown_source_makes_a_ceiling(claims, unknown):
    jobs = [*builds("t", [0, 1, 2]), unknown]
    assert {name: row["kind"] for name, row in claims("rebuilt_unread", jobs).items()} == {
        "t@0": "ceiling",
        "t@1": "exact",
    }
    [(kind, evidence)] = {(row["kind"], row["evidence"]) for row in claims("dead_end", jobs).values()}
    assert kind == "ceiling"
    assert "1 copy, extract or script whose sources are not on record" in evidence


def test_a_new_table_may_yet_find_its_readers(claims):
    found = claims("dead_end", [*builds("old", [0, 500]), *builds("new", [400, 500])])
    assert (found["old@500"]["kind"], found["new@500"]["kind"]) == ("exact", "ceiling")
    assert "too short" in claims("dead_end", A)["a@0"]["evidence"]


def test_builds_are_in_doubt_while_a_readers_project_is_not_loaded(claims):
    reads = [read(24 * day + 1, "t", project_id="bi") for day in (9, 11)]
    found = claims("rebuilt_unread", builds("t", range(0, 24 * 22, 24)) + reads)
    assert [name for name, row in found.items() if row["kind"] == "exact"] == ["t@240"]
    assert len(found) == 19
    assert "22 days of 2 projects in this region (one of them for only 3 days)" in found["t@0"]["evidence"]


def growing(*sizes, **columns):
    return [builds("t", [hour], size=size and round(size * TIB), **columns)[0] for hour, size in enumerate(sizes)]


def on_slots(scan_ms):
    stages = [
        {"id": 0, "name": "S00: Input", "slot_ms": scan_ms, "input_stages": [], "steps": []},
        {"id": 1, "name": "S01: Output", "slot_ms": 1000 - scan_ms, "input_stages": [0], "steps": []},
    ]
    return {"reservation_id": "p:US.r", "total_slot_ms": 1000, "job_stages": stages if scan_ms else []}


# The jobs, and the share claimed of the run in each hour.
SERIES = {
    "steady growth": (growing(1, 1.01, 1.02), {1: 1 / 1.01, 2: 1.01 / 1.02}),
    "no growth": (growing(1, 1, 1), {1: 1, 2: 1}),
    "five percent": (growing(1, 1.05, 1.1025), {1: 1 / 1.05, 2: 1 / 1.05}),
    "more": (growing(1, 1.051, 1.06), {}),
    "two runs": (growing(1, 1), {}),
    "it shrinks": (growing(1, 0.99, 0.98), {}),
    "a chance series among wobbles": (growing(1, 0.98, 1, 1.01, 0.99, 1.1), {}),
    "a long series after wobbles": (growing(*[3, 2] * 4, *[1] * 8), dict.fromkeys(range(9, 16), 1)),
    "a jump starts a new series": (growing(1, 1, 2, 2, 2), {3: 1, 4: 1}),
    "hidden bytes end a series": (growing(1, 1, None, 1, 1, 1, ddl_operation="REPLACE"), {4: 1, 5: 1}),
    "a failure does not": (growing(1, 1, 1) + builds("t", [0.5], size=None, **FAILED), {1: 1, 2: 1}),
    "the minimum": (builds("t", [0, 1, 2], size=10 * MIB), {}),
    "incremental already": (growing(1, 1, 1) + builds("t", [1.5], statement="MERGE"), {}),
    "incremental since": (growing(1, 1, 1) + builds("t", [3], statement="MERGE"), {}),
    "dbt's temporary table": (builds("t__dbt_tmp", [0, 1, 2]), {}),
    "the scans of slot jobs": (growing(1, 1, 1, **on_slots(300)), {1: 0.3, 2: 0.3}),
    "slot jobs with no stages": (growing(1, 1, 1, **on_slots(0)), {}),
    "an unknown pricing model": (growing(1, 1, 1, has_reservation_column=False), {}),
}


def test_series_of_rebuilds(claims):
    for case, found in claims_by_case(claims, "could_be_incremental", SERIES).items():
        expected = {f"t@{hour}": share for hour, share in SERIES[case][1].items()}
        assert {name: row["share"] for name, row in found.items()} == pytest.approx(expected), case


@pytest.mark.parametrize(
    ("origin", "advice"),
    [
        ({"comment_dbt_model": "model.shop.t"}, ["enabled: false", "tags: [", "materialized: incremental"]),
        ({"parent_job_id": "scheduled_query_1"}, ["--no_auto_scheduling", "--schedule=", "scheduled query"]),
        ({}, ["-- Later: DROP TABLE `p.d.t`;", "Run the statement", "-- MERGE `p.d.t`"]),
    ],
)
def test_the_fix_suits_what_runs_the_job(claims, origin, advice):
    for rule, words in zip(RULES, advice, strict=True):
        assert words in claims(rule, growing(1, 1, 1, **origin))["t@1"]["fix"]


def test_a_models_name_cannot_start_the_statement_of_a_fix(claims):
    for rule in RULES:
        fix = claims(rule, growing(1, 1, 1, comment_dbt_model="model.x\n\nDROP TABLE t"))["t@1"]["fix"]
        assert "DROP" not in fix.partition("\n\n")[2]
