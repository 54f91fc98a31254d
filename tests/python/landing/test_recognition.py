"""Each record goes to its kind, out of whatever holds it."""

import json

import pytest
from support import folder, job, job_row, project, reservation_minute

LOCATION = "projects/admin/locations/US"
ENTRY = {
    "insertId": "1",
    "resource": {"labels": {"location": "US"}},
    "protoPayload": {"metadata": {"jobChange": {"job": {"jobName": "projects/p/jobs/a"}}}},
}
ASSET = {"name": "//cloudresourcemanager.googleapis.com/projects/7", "ancestors": ["projects/7", "folders/2"]}
CHANGE = {"project_id": "admin", "change_timestamp": "2025-06-01", "reservation_name": "etl"}
SECOND = {"job_id": "a", "project_id": "p", "period_start": "2025-06-01", "job_creation_time": "2025-06-01"}
RECORDS = {
    "rest_jobs": [job("a")],
    "job_exports": [job_row("a"), {"job_id": "a", "project_id": "p", "creation_time": "2025-06-01", "name": "x"}],
    "timeline_exports": [SECOND | {"period_slot_ms": "5", "reservation_id": "admin:US.etl"}],
    "audit_entries": [
        ENTRY,
        {"protopayload_auditlog": {"metadataJson": json.dumps(ENTRY["protoPayload"]["metadata"])}, "split": None},
        {"proto_payload": {"audit_log": {"service_data": {"jobCompletedEvent": {"job": {}}}}}},
    ],
    "audit_splits": [{"insertId": "1.1", "split": {"index": 1, "uid": "u", "totalSplits": 2}, "protoPayload": {}}],
    "hierarchy_resources": [
        project("p", 7, "folders/2"),
        project("p", 7),
        {"name": "projects/7", "projectId": "p", "parent": "folders/2"},
        folder(2, "organizations/1"),
        {"name": "organizations/1", "displayName": "example.com"},
        {"ancestor": [{"resourceId": {"type": "project", "id": "p"}}]},
        ASSET,
    ],
    "iam_policies": [ASSET | {"iam_policy": {"bindings": []}}, {"resource": "//x/projects/p", "policy": {}}],
    "iam_roles": [{"name": "organizations/1/roles/auditor", "includedPermissions": ["bigquery.jobs.listAll"]}],
    "reservation_resources": [
        {"name": f"{LOCATION}/reservations/etl", "slot_capacity": 100},
        {"name": f"{LOCATION}/reservations/etl/assignments/1", "assignee": "projects/p"},
        {"name": f"{LOCATION}/capacityCommitments/1", "slotCount": "100"},
    ],
    "reservation_timeline_exports": [reservation_minute("2025-06-01", "admin:US.etl", 100)],
    "reservation_exports": [CHANGE],
    "assignment_exports": [CHANGE | {"assignment_id": "1", "job_type": "QUERY"}],
    "commitment_exports": [{"project_id": "admin", "capacity_commitment_id": "1"}],
}


def test_every_kind_in_one_file(land):
    landed = land([record for records in RECORDS.values() for record in records])
    assert {kind: landed.records(kind) for kind in landed.rows} == RECORDS
    assert landed.files[0].kinds == set(RECORDS)


def test_asset_with_a_resource_and_a_policy_is_both(land):
    assert set(land([ASSET | {"resource": {"data": {}}, "iamPolicy": {}}]).rows) == {
        "hierarchy_resources",
        "iam_policies",
    }


@pytest.mark.parametrize(
    ("key", "kind"),
    [
        ("jobs", "rest_jobs"),
        ("entries", "audit_entries"),
        ("projects", "hierarchy_resources"),
        ("assets", "iam_policies"),
        ("roles", "iam_roles"),
        ("capacityCommitments", "reservation_resources"),
    ],
)
def test_pages_are_unwrapped(land, key, kind):
    page = {key: RECORDS[kind], "nextPageToken": "2"}
    for content, pages in [(page, 1), ([page, page], 2), (json.dumps([page, {}, page]), 2)]:
        landed = land(content)
        assert landed.records(kind) == RECORDS[kind] * pages
        assert [position for _, position, _ in landed.rows[kind]] == list(range(1, len(RECORDS[kind]) * pages + 1))


def test_cloud_event_is_unwrapped(land):
    assert land({"specversion": "1.0", "id": "1", "data": ENTRY}).records("audit_entries") == [ENTRY]


def test_flat_ancestry_stays_one_chain(land):
    steps = [{"id": "p", "type": "project"}, {"id": "1", "type": "organization"}]
    chain = {"ancestor": [{"resourceId": step} for step in steps]}
    assert land(json.dumps(steps, indent=2) * 2).records("hierarchy_resources") == [chain, chain]


def test_entries_that_are_not_jobs_are_counted_and_skipped(land):
    read = ENTRY | {"protoPayload": {"metadata": {"tableDataRead": {"jobName": "projects/p/jobs/a"}}}}
    sink_row = {"protopayload_auditlog": {"servicedata_v1_bigquery": {"jobCompletedEvent": None}}}
    landed = land([read, ENTRY, sink_row], [read])
    assert [(file.record_count, file.skipped_count, file.refusal) for file in landed.files] == [
        (1, 2, None),
        (0, 1, None),
    ]
    assert landed.records("audit_entries") == [ENTRY]
    assert landed.set_aside == []


@pytest.mark.parametrize("content", ["[]\n", '{"kind": "bigquery#jobList"}', "job_id,creation_time\n", "", "\n"])
def test_answer_with_no_records_is_no_fault(land, content):
    landed = land(content)
    assert (landed.refusal, landed.files[0].record_count) == (None, 0)


def test_incomplete_listing_is_warned_of(land):
    [file] = land({"kind": "bigquery#jobList", "jobs": [job("a")], "unreachable": ["EU"]}).files
    assert file.warnings == ["is an incomplete listing: BigQuery could not reach EU"]
