"""Which jobs each view shows, to whom, and what the less common sources bring."""

import json
from datetime import timedelta

import pytest
from support import audit_entry, folder, instant, job, project

T = "2025-06-01 10:00:00"
US = "`region-us`.INFORMATION_SCHEMA"
VIEWER = "roles/bigquery.resourceViewer"


CLOCK = instant(T) + timedelta(days=180)
# An organization of its own, with jobs on either side of the default retention.
AGED = [
    job("on_the_edge", T, project="aged"),
    job("past_the_edge", "2025-06-01 09:59:59.999", project="aged"),
    job("unfinished", "2024-01-01 00:00:00", project="aged", state="RUNNING", samples=[(1000, 1000)]),
    project("aged", 6, "folders/6"),
    folder(6, "organizations/7"),
]


def policy(resource, *bindings):
    return {"name": f"//cloudresourcemanager.googleapis.com/{resource}", "iam_policy": {"bindings": list(bindings)}}


def grant(role, member, **more):
    return {"role": role, "members": [member], **more}


def split_pieces():
    """One entry whose query text is cut in two."""
    first = audit_entry(job("split", T, project="home", query="SELECT 'first half"))
    second = json.loads(json.dumps(first))
    second["protoPayload"]["metadata"] = {"jobChange": {"job": {"jobConfig": {"queryConfig": {"query": ", second'"}}}}}
    return first | {"split": {"uid": "u", "totalSplits": 2}}, second | {
        "split": {"uid": "u", "index": 1, "totalSplits": 2}
    }


def timeline_row(second, slot_ms):
    times = {"job_creation_time": T, "job_start_time": T, "job_end_time": "2025-06-01 10:00:02.5"}
    return {
        "period_start": f"2025-06-01 10:00:0{second}",
        "period_slot_ms": slot_ms,
        "job_id": "deep",
        "project_id": "deep",
        **times,
    }


@pytest.fixture(scope="module")
def store(blank, copy_of):
    commands = copy_of(blank)
    first_piece, second_piece = split_pieces()
    commands.workspace.load(
        [job(name, T, project=name, ran=2.5) for name in ("home", "deep", "top", "stranger", "mover")],
        [job("moved", "2025-07-01 00:00:00", project="mover"), job("lead", T, project="home", user="lead@example.com")],
        [project("home", 1, "folders/2"), project("deep", 2, "folders/1"), project("top", 3, "organizations/9")],
        [project("stranger", 4, "organizations/8"), project("mover", 5, "organizations/8")],
        [folder(1, "folders/2"), folder(2, "folders/3"), folder(3, "organizations/9")],
        [
            policy("organizations/9", grant(VIEWER, "user:admin@example.com")),
            policy(
                "folders/3",
                grant(VIEWER, "user:lead@example.com"),
                grant("organizations/9/roles/own", "user:own@example.com"),
            ),
            policy("organizations/7", grant(VIEWER, "user:etl@example.com")),
            policy("projects/3", grant(VIEWER, "group:staff@example.com")),
            policy("projects/4", grant(VIEWER, "user:night@example.com", condition={"expression": "false"})),
        ],
        [{"name": "organizations/9/roles/own", "includedPermissions": ["bigquery.jobs.list"]}],
        [second_piece],
        AGED,
    )
    commands.waiting = [row["gap"] for row in commands.rows("status")]
    commands.workspace.load(
        [project("mover", 5, "folders/2")], [first_piece], [timeline_row(0, 900), timeline_row(1, 0)],
        "--valid-from", "2025-06-15", "--region", "us",
    )  # fmt: skip
    return commands


@pytest.mark.parametrize(
    ("suffix", "current", "expected"),
    [
        ("", "mover", "moved mover"),
        ("_BY_PROJECT", "home", "home lead split"),
        ("_BY_FOLDER", "home", "deep home lead moved split"),
        ("_BY_FOLDER", "deep", "deep"),
        ("_BY_ORGANIZATION", "top", "deep home lead moved split top"),
        ("_BY_ORGANIZATION", "stranger", "mover stranger"),
    ],
)
@pytest.mark.parametrize("family", ["JOBS", "JOBS_TIMELINE"])
def test_scope_follows_the_current_project_and_each_jobs_time(store, family, suffix, current, expected):
    by_flag = store.query(f"SELECT DISTINCT job_id FROM {US}.{family}{suffix} ORDER BY 1", "--project", current)
    by_name = store.query(
        f"SELECT DISTINCT job_id FROM `{current}`.{US}.{family}{suffix} ORDER BY 1", "--project", "top"
    )
    assert by_flag == by_name == [(name,) for name in expected.split()]


def test_two_projects_in_one_statement_keep_their_scopes(store):
    count = f"(SELECT COUNT(*) FROM `{{}}`.{US}.JOBS_BY_ORGANIZATION)"
    assert store.query(f"SELECT {count.format('home')}, {count.format('stranger')}") == [(6, 2)]


def test_folders_run_nearest_first(store):
    assert store.query(f"SELECT project_number, folder_numbers FROM deep.{US}.JOBS_BY_FOLDER") == [(2, [1, 2, 3])]


@pytest.mark.parametrize(
    ("view", "flags", "cause"),
    [
        ("JOBS_BY_ORGANIZATION", [], "--project"),
        ("JOBS_BY_FOLDER", ["--project", "top"], "no parent folder"),
        ("jobs_by_folder", ["--project", "home"], "JOBS_BY_FOLDER"),
        ("JOBS_BY_USER", ["--project", "home"], "--as"),
        ("JOBS_BY_ORGANIZATION", ["--project", "home", "--as", "lead@example.com"], "Access Denied"),
        ("JOBS", ["--project", "home", "--as", "own@example.com"], "bigquery.jobs.listAll"),
        ("RESERVATIONS", ["--project", "home", "--as", "own@example.com"], "bigquery.reservations.list"),
        ("JOBS", ["--project", "top", "--as", "lead@example.com"], "cannot be known"),
        ("JOBS", ["--project", "stranger", "--as", "night@example.com"], "condition"),
    ],
)
def test_refusal_names_its_cause(store, view, flags, cause):
    assert cause in store.refusal("query", f"SELECT 1 FROM {US}.{view}", *flags)


@pytest.mark.parametrize(
    ("view", "principal", "count"),
    [
        ("JOBS_BY_ORGANIZATION", "admin", 6),
        ("JOBS", "admin", 3),
        ("JOBS_BY_FOLDER", "lead", 5),
        ("JOBS_BY_USER", "lead", 1),
        ("JOBS_BY_USER", "own", 0),
    ],
)
def test_permissions_are_inherited_downward(store, view, principal, count):
    sql = f"SELECT COUNT(*) FROM home.{US}.{view}"
    assert store.query(sql, "--as", f"{principal}@example.com") == [(count,)]


def test_split_entry_waits_for_its_pieces(store):
    assert "incomplete_log_entries" in store.waiting
    assert store.query(f"SELECT query FROM home.{US}.JOBS WHERE job_id = 'split'") == [("SELECT 'first half, second'",)]


def test_imported_seconds_stand_and_the_rest_of_the_total_follows(store):
    assert store.query(f"SELECT period_slot_ms FROM deep.{US}.JOBS_TIMELINE ORDER BY period_start") == [
        (900,),
        (0,),
        (100,),
    ]
    assert store.query("SELECT evidence FROM slotbook.timeline_evidence WHERE job_id = 'deep'") == [
        ("partly_imported",)
    ]


@pytest.mark.parametrize("suffix", ["", "_BY_PROJECT", "_BY_USER", "_BY_FOLDER", "_BY_ORGANIZATION"])
@pytest.mark.parametrize("family", ["JOBS", "JOBS_TIMELINE"])
def test_views_show_180_days_to_the_millisecond_and_unfinished_jobs(store, family, suffix):
    sql = f"SELECT DISTINCT job_id FROM aged.{US}.{family}{suffix} ORDER BY 1"
    flags = ["--as-of", CLOCK, "--as", "etl@example.com"]
    assert store.rows("query", sql, *flags) == [{"job_id": "on_the_edge"}, {"job_id": "unfinished"}]
    assert store.query(sql, *flags) == [("on_the_edge",), ("past_the_edge",), ("unfinished",)]


@pytest.mark.parametrize("family", ["JOBS", "JOBS_TIMELINE"])
def test_old_store_gets_a_hint_in_place_of_silence(store, family):
    def answer(clock):
        result = store.run("query", f"SELECT job_id FROM home.{US}.{family}", "--as-of", clock, "--format", "json")
        return bool(json.loads(result.stdout)), result.stderr

    assert answer(CLOCK) == (True, "")
    has_rows, hint = answer(CLOCK + timedelta(milliseconds=1))
    assert not has_rows
    assert "2025-06-01" in hint and "180 days" in hint and "--all-history" in hint


def test_contracts_and_readers_declare_the_same_types(store):
    def types(name):
        return {row[0]: row[1] for row in store.workspace.sql(f"describe slotbook.{name}")}

    assert types("jobs").items() <= types("int_job_events").items()


def test_tables_tells_the_question_that_each_answers(store):
    answers = {row["name"]: row["answers"] for row in store.rows("tables")}
    assert answers["slotbook.job_costs"] == "What did each job cost?"
    assert [name for name, question in answers.items() if not question] == []


def test_hierarchy_that_contradicts_the_store_needs_a_date(store):
    moved = store.workspace.write("moved.jsonl", [project("top", 3, "folders/1")])
    assert "--valid-from" in store.workspace.refusal("load", moved)
    assert store.query("SELECT COUNT(*) FROM slotbook.batches") == [(3,)]
