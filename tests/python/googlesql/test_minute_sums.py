"""A query that only adds up whole minutes reads each job's minutes, and must answer as its seconds would."""

import random
from unittest.mock import patch

import pytest
from support import job

from slotbook._googlesql.clauses import minute_sums
from slotbook._googlesql.session import Session

VIEW = "`region-us`.INFORMATION_SCHEMA.JOBS_TIMELINE_BY_ORGANIZATION"
USED = "SUM(period_slot_ms)"
BY_MINUTE = [
    f"SELECT {USED} FROM VIEW",
    f"SELECT job_id, reservation_id, {USED}, MAX(job_start_time), COUNT(DISTINCT edition) FROM VIEW GROUP BY ALL",
    f"SELECT TIMESTAMP_TRUNC(period_start, MINUTE) AS period_start, {USED} AS period_slot_ms FROM VIEW "
    "GROUP BY period_start ORDER BY period_start",
    "SELECT DATE(t.period_start, 'Asia/Kathmandu'), SUM(t.period_slot_ms) / 60000 FROM VIEW AS t GROUP BY 1",
    f"SELECT {USED} FROM VIEW WHERE period_start >= '2025-06-01 10:03:00' AND period_start < '2025-06-01 10:11:00'",
    f"WITH m AS (SELECT {USED} AS used FROM VIEW GROUP BY TIMESTAMP_TRUNC(period_start, MINUTE), reservation_id) "
    "SELECT MAX(used), COUNT(*) FROM m",
    f"SELECT {USED} FROM VIEW; SELECT COUNT(*) FROM VIEW",
]
BY_SECOND = [
    "SELECT COUNT(*) FROM VIEW",
    "SELECT COUNT(job_id), MAX(job_id) FROM VIEW",
    "SELECT MAX(period_slot_ms) FROM VIEW",
    "SELECT SUM(DISTINCT period_slot_ms) FROM VIEW",
    "SELECT SUM(total_bytes_billed) FROM VIEW",
    "SELECT SUM(period_estimated_runnable_units) FROM VIEW",
    "SELECT SUM(DIV(period_slot_ms, 1000)) FROM VIEW",
    f"SELECT state, {USED} FROM VIEW GROUP BY state",
    f"SELECT {USED} FROM VIEW AS t GROUP BY t.period_start",
    f"SELECT {USED} FROM VIEW AS t GROUP BY FORMAT('%t', t)",
    f"SELECT {USED} FROM VIEW GROUP BY TIMESTAMP_TRUNC(period_start, SECOND)",
    f"SELECT {USED} FROM VIEW WHERE period_slot_ms > 500",
    f"SELECT {USED} FROM VIEW WHERE period_start >= '2025-06-01 10:03:30'",
    f"SELECT {USED} FROM VIEW WHERE period_start > '2025-06-01 10:03:00'",
    f"SELECT {USED} FROM VIEW WHERE period_start BETWEEN '2025-06-01' AND '2025-06-01 10:03:00'",
    f"SELECT {USED} FROM VIEW WHERE period_start >= TIMESTAMP_ADD(job_start_time, INTERVAL 1 MINUTE)",
    f"SELECT {USED} FROM VIEW WHERE (SELECT period_slot_ms > 500)",
    f"SELECT {USED} FROM VIEW WHERE RAND() < 2",
    f"SELECT {USED} FROM VIEW GROUP BY job_id HAVING COUNT(*) > 30",
    f"SELECT {USED} FROM VIEW GROUP BY job_id ORDER BY COUNT(*) DESC, job_id LIMIT 3",
    f"SELECT LENGTH(job_id) AS period_slot_ms FROM VIEW GROUP BY job_id HAVING {USED} > 300",
    f"SELECT STRUCT(1 AS period_slot_ms).period_slot_ms FROM VIEW GROUP BY job_id HAVING {USED} > 50",
    "SELECT STRUCT(1 AS period_slot_ms) AS t FROM VIEW AS t GROUP BY job_id HAVING SUM(t.period_slot_ms) > 50",
    f"SELECT (SELECT {USED} FROM VIEW), (SELECT COUNT(*) FROM VIEW)",
    f"SELECT (SELECT {USED} FROM VIEW), (SELECT COUNT(*) FROM slotbook.pool_seconds)",
    f"SELECT {USED} FROM (SELECT * FROM VIEW WHERE state = 'DONE')",
    f"CREATE TEMP FUNCTION drawn() AS (RAND()); SELECT {USED} FROM VIEW WHERE drawn() < 2",
]
# After all jobs, in the middle of a second, and on a minute.
CLOCKS = ["2025-06-02T00:00:00Z", "2025-06-01T10:09:41.400Z", "2025-06-01T10:10:00Z"]


@pytest.fixture(scope="module")
def store(blank, copy_of):
    pick = random.Random(3)

    def any_job(number):
        ran = pick.choice([0, 1, 7, 59, 200, 1300])
        return job(
            f"job_{number}",
            f"2025-06-01 10:{pick.randrange(12):02}:{pick.randrange(60):02}.{pick.randrange(1000):03}",
            queued=pick.choice([0, 3, 90]),
            ran=ran,
            state=pick.choice(["DONE", "DONE", "RUNNING"]),
            slot_ms=pick.choice([None, 0, pick.randrange(10**6), pick.randrange(10**6)]),
            reservation=pick.choice([None, "admin:US.etl"]),
            samples=[(pick.randint(0, ran * 1000), pick.randrange(10**6)) for _ in range(pick.choice([0, 5]))],
        )

    commands = copy_of(blank)
    imported = [
        {
            "period_start": f"2025-06-01 10:00:0{second} UTC",
            "period_slot_ms": "70",
            "project_id": "analytics",
            "job_id": "imported",
            "job_creation_time": "2025-06-01 10:00:00 UTC",
            "reservation_id": f"admin:US.r{second}",
        }
        for second in range(2)
    ]
    commands.workspace.load(list(map(any_job, range(60))), imported, "--region", "us")
    return commands


def answer(store, sql, clock):
    """The rows, and whether minutes were read."""
    with patch.object(Session, "set_variable", autospec=True, side_effect=Session.set_variable) as setting:
        rows = store.query(sql.replace("VIEW", VIEW), "--as-of", clock)
    return sorted(rows, key=repr), any(
        call.args[1:] == ("slotbook_sums_minutes", "true") for call in setting.mock_calls
    )


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("sql", BY_MINUTE)
def test_minutes_answer_as_seconds_do(store, sql, clock):
    with patch.object(minute_sums, "sums_minutes", return_value=False):
        by_second, _ = answer(store, sql, clock)
    assert by_second
    assert answer(store, sql, clock) == (by_second, True)


@pytest.mark.parametrize("sql", BY_SECOND)
def test_what_can_tell_seconds_apart_reads_them(store, sql):
    assert not answer(store, sql, CLOCKS[0])[1]


def test_explain_says_which(store):
    explained = [store.run("query", sql.replace("VIEW", VIEW), "--explain") for sql in (BY_MINUTE[0], BY_SECOND[0])]
    assert ["-- Minutes can stand for seconds" in each.stdout for each in explained] == [True, False]


def test_the_models_as_they_ship_allow_minutes(store):
    """CONTRIBUTING.md says what to do after a change to the timeline's models."""
    count = "select count(*) from slotbook.jobs_timeline_by_organization"
    [(minutes,)] = store.workspace.sql(f"set variable slotbook_sums_minutes = true; {count}")
    assert 0 < minutes < store.workspace.sql(count)[0][0] / 10
