"""One project's minute of work in a reservation of 1,000 slots, which has served its organization for years."""

from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from support.views_mock import serving_views

import slotbook

RAN = datetime(2025, 6, 29, 10)
PROD = {"project_id": "pool", "reservation_name": "prod"}
SIZE = {"slot_capacity": 1000, "edition": "ENTERPRISE"}


@pytest.fixture(scope="module")
def store(blank, copy_of):
    store = slotbook.Store(copy_of(blank).workspace.store.path)
    job = {
        "job_id": "j",
        "project_id": "tiny",
        "creation_time": RAN,
        "start_time": RAN,
        "end_time": RAN + timedelta(seconds=60),
        "state": "DONE",
        "job_type": "QUERY",
        "statement_type": "SELECT",
        "reservation_id": "pool:US.prod",
        "edition": "ENTERPRISE",
        "total_slot_ms": 60_000,
        "total_bytes_billed": 0,
    }
    with serving_views() as views:
        views.of("JOBS_BY_PROJECT", "tiny").append(job)
        views.of("RESERVATIONS", "pool").append(PROD | SIZE)
        views.of("RESERVATION_CHANGES", "pool").append(
            PROD | SIZE | {"change_timestamp": datetime(2024, 1, 1), "action": "CREATE"}
        )
        views.of("ASSIGNMENTS", "pool").append(
            PROD | {"assignment_id": "1", "assignee_id": "9", "assignee_type": "ORGANIZATION", "job_type": "QUERY"}
        )
        store.pull(
            "tiny", views="project", region="us", admin_project="pool", since="2025-06-29 08:00", endpoint=views.url
        )
    return store


def test_slots_are_priced_from_the_pulls_start_and_the_earlier_change_still_shows(store):
    result = store.chargeback(by="project")
    assert {row["owner"]: row["cost"] for row in result.rows} == {"(idle)": Decimal(120), "tiny": Decimal(60)}
    assert any("$180.00 of held slots. Only the jobs of a project" in line for line in result.warnings)
    [gap] = [gap for gap in store.status().history_gaps.rows if gap["gap"] == "partly_pulled_days"]
    assert gap["command"] == "slotbook pull --views organization --project tiny --region us --since 2025-06-29"
    sql = "SELECT action FROM `region-us`.INFORMATION_SCHEMA.RESERVATION_CHANGES"
    assert store.query(sql, project="pool").rows == [{"action": "CREATE"}]


def test_no_advice_is_given_on_slots_that_others_may_use(store):
    for result in (store.recommend(), store.plan()):
        assert not result.rows and "--views organization" in result.verdicts[0].notes[0]
    savings = store.savings()
    assert not savings.rows and any(
        "Not checked for capacity" in line and "were pulled" in line for line in savings.warnings
    )
