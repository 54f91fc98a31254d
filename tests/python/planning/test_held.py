"""The marts of what exists today, from files of every source loaded together."""

from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from support import folder, job, project, reservation_minute

START = datetime(2025, 6, 2, 10)
ADMIN = "example.com:admin"
PARENT = f"projects/{ADMIN}/locations/US"
ANALYST = "principal://goog/subject/analyst@example.com"


def id_of(name):
    return f"{ADMIN}:US.{name}"


def change(time, action, **columns):
    return {"change_timestamp": f"{time} UTC", "project_id": ADMIN, "action": action, **columns}


def assignment(reservation, assignment_id, assignee, **fields):
    return {"name": f"{PARENT}/reservations/{reservation}/assignments/{assignment_id}", "assignee": assignee, **fields}


def resources():
    created = {"creationTime": "2025-01-01T00:00:00Z", "updateTime": "2025-05-01T00:00:00Z"}
    etl = {"slotCapacity": "50", "autoscale": {"maxSlots": "200"}, "concurrency": "8", "labels": {"team": "data"}}
    etl |= {"edition": "ENTERPRISE", "reservationGroup": f"{PARENT}/reservationGroups/batch"}
    bi = {"edition": 2, "scalingMode": 1, "maxSlots": "400", "ignoreIdleSlots": True}
    commitment = {"slotCount": "150", "plan": 4, "renewalPlan": 4, "edition": 2, "state": 2}
    commitment |= {"commitmentStartTime": "2025-01-15T20:00:00Z", "commitmentEndTime": "2026-01-15T20:00:00Z"}
    return [
        {"name": f"{PARENT}/reservations/etl", **created, **etl},
        {"name": f"{PARENT}/reservations/bi", **created, **bi},
        {"name": f"{PARENT}/capacityCommitments/1", **commitment},
        assignment("etl", "main", "folders/2", jobType=2),
        assignment("bi", "main", "projects/12", jobType="QUERY"),
        assignment("bi", "personal", "projects/shop", jobType="QUERY", principal=ANALYST),
        assignment("etl", "cap", "projects/shop", schedulingPolicy={"maxSlots": "10"}),
        assignment("none", "out", "projects/lab", jobType="QUERY"),
        assignment("etl", "removed", "projects/lab", jobType="PIPELINE"),
    ]


@pytest.fixture(scope="module")
def rows(copy_of, blank):
    workspace = copy_of(blank).workspace
    scaling = {"reservation_name": "adhoc", "edition": "STANDARD", "slot_capacity": 0}
    workspace.load(
        [
            job("load", str(START), project="shop", reservation=id_of("etl"), edition="ENTERPRISE"),
            job("train", str(START), project="lab", reservation=id_of("ml"), edition="ENTERPRISE_PLUS"),
            job("old", "2025-05-01 10:00:00", project="lab", reservation=id_of("retired"), edition="STANDARD"),
        ],
        [reservation_minute(str(START + timedelta(minutes=minute)), id_of("etl"), 100) for minute in range(90)],
        [
            change("2025-06-02 09:00:00", "CREATE", **scaling, autoscale={"current_slots": 0, "max_slots": 100}),
            change("2025-06-02 10:00:00", "UPDATE", **scaling, autoscale={"current_slots": 50, "max_slots": 100}),
            change("2025-06-02 10:06:00", "UPDATE", **scaling, autoscale={"current_slots": 0, "max_slots": 100}),
        ],
        [change("2025-06-01 00:00:00", "DELETE", assignment_id="removed", reservation_name="etl")],
        resources(),
        [folder(2, "organizations/1")],
        [project("shop", 11, "folders/2"), project("charts", 12, "folders/2"), project("lab", 13, "folders/2")],
        *("--region", "us"),
    )
    return workspace.sql


def test_reservations_take_each_setting_from_the_newest_source_that_has_it(rows):
    assert rows(
        """select reservation_id, edition, baseline, max_slots, may_borrow, scaling_mode, target_job_concurrency,
        source, settings_time from slotbook.held_reservations order by 1"""
    ) == [
        (id_of("adhoc"), "standard", 0, 100, False, None, None, "changes", datetime(2025, 6, 2, 9)),
        (id_of("bi"), "enterprise", 0, 400, False, "AUTOSCALE_ONLY", None, "snapshot", datetime(2025, 1, 1)),
        (id_of("etl"), "enterprise", 100, 300, True, None, 8, "timeline", START),
        (id_of("ml"), "enterprise_plus", None, None, True, None, None, "jobs", None),
    ]
    assert rows(
        "select admin_project_id, reservation_group, labels from slotbook.held_reservations where baseline = 100"
    ) == [(ADMIN, "batch", [{"key": "team", "value": "data"}])]


def test_assignments_keep_their_principal_and_may_share_an_id(rows):
    assert rows(
        "select reservation_name, assignment_id, assignee_id, principal from slotbook.held_assignments order by all"
    ) == [
        ("bi", "main", "charts", None),
        ("bi", "personal", "shop", ANALYST),
        ("etl", "main", "2", None),
        ("none", "out", "lab", None),
    ]


def test_projects_inherit_unless_they_have_an_assignment_for_everyone(rows):
    assert rows("select project_id, reservation_id, assignee_type from slotbook.project_assignments order by 1") == [
        ("charts", id_of("bi"), "project"),
        ("lab", None, "project"),
        ("shop", id_of("etl"), "folder"),
    ]


def test_a_commitment_renews_for_365_days_at_a_time(rows):
    [(sku, paid_until)] = rows("select sku, paid_until from slotbook.held_commitments")
    assert sku == "enterprise_annual"
    assert (paid_until - date(2026, 1, 15)).days % 365 == 0
    assert -1 <= (paid_until - date.today()).days <= 366


def test_hours_have_what_google_bills_and_add_up_to_the_ledger(rows):
    # 150 slots are committed at 0.048, of which etl holds 100. adhoc scales to 50 for six minutes at 0.04.
    assert rows(
        f"""select reservation_id, cost, is_metered, max_slots, committed_slot_ms // 3600000
        from slotbook.reservation_hours where hour_start = '{START}' and is_held order by 1 nulls last"""
    ) == [
        (id_of("adhoc"), Decimal("0.2"), False, 100, 0),
        (id_of("etl"), Decimal("4.8"), True, 300, 150),
        (None, Decimal("2.4"), False, None, 150),
    ]
    assert rows("select sum(cost) from slotbook.reservation_hours") == rows(
        "select sum(cost) from slotbook.daily_costs where pricing_model = 'capacity'"
    )
