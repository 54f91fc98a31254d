"""Only a continuous query can run for weeks, and most records do not say whether a job is one."""

import pytest
from support import audit_entry, job, job_row, legacy_audit_entry

T = "2025-06-01 10:00:00"
DAY = 86400
STREAM = "admin:US.stream"
# Just past the limit for other jobs, since every second becomes a row.
LONG = {"ran": 15 * DAY, "slot_ms": 10**11 + 7}


def second(job_id, period_start):
    times = {"job_creation_time": T, "job_start_time": T, "period_start": period_start}
    return {"job_id": job_id, "project_id": "analytics", "reservation_id": STREAM, "period_slot_ms": "70", **times}


@pytest.fixture(scope="module")
def store(blank, copy_of):
    workspace = copy_of(blank).workspace
    workspace.load(
        [
            audit_entry(job("logged", T, reservation=STREAM, **LONG)),
            legacy_audit_entry(job("on_demand", T, **LONG)),
            audit_entry(job("endless", T, reservation=STREAM, ran=181 * DAY)),
        ],
        [
            job_row("exported", T, ran=15 * DAY, statement_type="EXPORT_DATA"),
            job_row("denied", T, ran=15 * DAY, reservation_id=STREAM, continuous="false"),
            job_row("load", T, ran=15 * DAY, reservation_id=STREAM, job_type="LOAD"),
        ],
        [job("ordinary", T, reservation=STREAM, **LONG)],
        [second("logged", "2025-06-16 09:00:00"), second("stray", "2026-06-01 10:00:00")],
        "--region",
        "us",
        status=3,
    )
    return workspace


def test_a_job_that_cannot_be_continuous_is_set_aside(store):
    assert store.sql("select job_id from slotbook.jobs order by all") == [("exported",), ("logged",)]
    assert store.sql("select reason, count(*) from slotbook.set_aside group by all order by all") == [
        ("period_start is far outside the life of its job", 1),
        ("the job lasts longer than the limit of 14 days", 4),
        ("the job lasts longer than the limit of 180 days", 1),
    ]


def test_the_seconds_of_a_long_job_add_up(store):
    sql = "select job_id, count(*), sum(period_slot_ms) from slotbook.jobs_timeline group by all order by all"
    assert store.sql(sql) == [("exported", 15 * DAY + 1, 1000), ("logged", 15 * DAY + 1, LONG["slot_ms"])]


def test_an_imported_second_late_in_the_job_stands(store):
    late = "job_id = 'logged' and period_start = '2025-06-16 09:00:00'"
    assert store.sql(f"select period_slot_ms from slotbook.jobs_timeline where {late}") == [(70,)]
