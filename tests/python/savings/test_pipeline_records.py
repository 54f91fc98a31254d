"""What each kind of record tells of a rebuild, and of its readers."""

import pytest
from support import TIB, audit_entry, job, job_row, legacy_audit_entry


def target(name):
    return {"projectId": "p", "datasetId": "d", "tableId": name}


def query_into(name, disposition):
    written = {"destinationTable": target(name), "writeDisposition": disposition}
    return job(name, extra={"configuration": {"query": written}})


def create(name, operation):
    done = {"ddlTargetTable": target(name), "ddlOperationPerformed": operation}
    return job(name, statement_type="CREATE_TABLE_AS_SELECT", bytes_billed=TIB, extra={"statistics": {"query": done}})


@pytest.fixture(scope="module")
def store(blank, copy_of):
    logged, legacy = audit_entry(job("logged")), legacy_audit_entry(job("legacy"))
    logged["protoPayload"]["metadata"]["jobChange"]["job"]["jobConfig"]["queryConfig"] |= {
        "destinationTable": "projects/p/datasets/d/tables/logged",
        "writeDisposition": "WRITE_TRUNCATE",
    }
    legacy["protoPayload"]["serviceData"]["jobCompletedEvent"]["job"]["jobConfiguration"]["query"] |= {
        "destinationTable": target("legacy"),
        "writeDisposition": "WRITE_TRUNCATE",
    }
    redacted = {name: value for name, value in job("redacted").items() if name not in ("configuration", "user_email")}
    resources = [
        query_into("truncated", "WRITE_TRUNCATE"),
        query_into("appended", "WRITE_APPEND"),
        query_into("merged", "WRITE_TRUNCATE"),
        create("replaced", "REPLACE"),
        create("skipped", "SKIP"),
        redacted,
    ]
    workspace = copy_of(blank).workspace
    workspace.load(
        workspace.write("resources.jsonl", resources),
        workspace.write("log.jsonl", [logged, legacy]),
        workspace.write("narrow.jsonl", [job_row("no_column"), job_row("merged")]),
        workspace.write("wide.jsonl", [job_row("empty_list", referenced_tables=[])]),
        "--region",
        "us",
    )
    return workspace


def test_a_rebuild_is_told_from_other_writes(store):
    assert dict(store.sql("select table_id, action from slotbook.int_table_events")) == {
        "truncated": "rebuild",
        "appended": "write",
        "merged": "rebuild",
        "replaced": "rebuild",
        "logged": "rebuild",
        "legacy": "rebuild",
    }


def test_tables_are_hidden_only_where_no_record_could_list_them(store):
    doubts = store.sql("select job_id, doubt from slotbook.int_unlisted_reads join slotbook.int_jobs using (job_key)")
    assert dict(doubts) == {"redacted": "hidden_tables", "no_column": "hidden_tables"}
