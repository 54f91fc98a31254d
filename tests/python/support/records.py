"""Small, valid records in the forms that Google's tools write."""

import json
from datetime import UTC, datetime, timedelta

MIB = 2**20
TIB = 2**40


def instant(text):
    """An ISO time as a naive datetime in UTC, which is how the warehouse holds times."""
    moment = datetime.fromisoformat(text.removesuffix(" UTC"))
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def json_lines(records):
    return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records)


def job(
    job_id,
    created="2025-06-01 10:00:00",
    *,
    queued=0,
    ran=1,
    state="DONE",
    slot_ms=1000,
    bytes_billed=10 * MIB,
    project="analytics",
    region="US",
    user="etl@example.com",
    job_type="QUERY",
    statement_type="SELECT",
    query="SELECT 1",
    labels=None,
    reservation=None,
    edition=None,
    parent=None,
    child_count=None,
    samples=(),
    tables=(),
    error=None,
    cache_hit=False,
    extra=None,
):
    """A REST Job resource. A None leaves its field out.

    `queued` and `ran` are seconds, `samples` are (elapsed ms, cumulative slot ms), `tables` are "project.dataset.table"
    and `error` is a reason. `extra` is merged in at any depth.
    """
    creation_ms = (instant(created) - datetime(1970, 1, 1)) // timedelta(milliseconds=1)
    start_ms = creation_ms + round(queued * 1000)
    resource = {
        "kind": "bigquery#job",
        "jobReference": {"projectId": project, "location": region, "jobId": job_id},
        "user_email": user,
        "configuration": {"jobType": job_type, "labels": labels, job_type.lower(): {}},
        "status": {"state": state, "errorResult": error and {"reason": error, "message": f"Failed: {error}"}},
        "statistics": {
            "creationTime": creation_ms,
            "reservation_id": reservation,
            "edition": edition,
            "parentJobId": parent,
            "numChildJobs": child_count,
        },
    }
    statistics = resource["statistics"]
    work = statistics[job_type.lower()] = {}
    if state != "PENDING":
        statistics |= {"startTime": start_ms, "totalSlotMs": slot_ms}
        work["timeline"] = [{"elapsedMs": elapsed, "totalSlotMs": used} for elapsed, used in samples] or None
    if state == "DONE":
        statistics["endTime"] = start_ms + round(ran * 1000)
    if job_type == "QUERY":
        resource["configuration"]["query"] = {"query": query, "useLegacySql": False}
        work |= {"statementType": statement_type, "cacheHit": None if statement_type == "SCRIPT" else cache_hit}
        work["referencedTables"] = [
            dict(zip(("projectId", "datasetId", "tableId"), table.split("."), strict=True)) for table in tables
        ] or None
        if state == "DONE":
            work |= {"totalBytesBilled": bytes_billed, "totalBytesProcessed": bytes_billed}
    return _as_the_api_writes(_merged(resource, extra or {}))


def job_row(job_id, created="2025-06-01 10:00:00", *, ran=1, **columns):
    """A row of a JOBS export. `columns` add to its columns or replace them."""
    start = instant(created)
    return {
        "job_id": job_id,
        "project_id": "analytics",
        "user_email": "etl@example.com",
        "job_type": "QUERY",
        "statement_type": "SELECT",
        "state": "DONE",
        "creation_time": f"{start} UTC",
        "start_time": f"{start} UTC",
        "end_time": f"{start + timedelta(seconds=ran)} UTC",
        "reservation_id": None,
        "total_slot_ms": "1000",
        "total_bytes_billed": str(10 * MIB),
    } | columns


def audit_entry(resource, event="jobChange"):
    """The BigQueryAuditMetadata entry for a finished query built by `job`."""
    reference, statistics = resource["jobReference"], resource["statistics"]
    jobs = f"projects/{reference['projectId']}/jobs"
    logged = {
        "jobName": f"{jobs}/{reference['jobId']}",
        "jobConfig": {
            "type": "QUERY",
            "labels": resource["configuration"].get("labels"),
            "queryConfig": {
                "query": resource["configuration"]["query"]["query"],
                "statementType": statistics["query"]["statementType"],
            },
        },
        "jobStatus": {"jobState": "DONE"},
        "jobStats": _logged_statistics(resource)
        | {
            "parentJobName": f"{jobs}/{statistics['parentJobId']}" if "parentJobId" in statistics else None,
            "queryStats": _logged_bytes(resource),
        },
    }
    return _log_entry(resource, {"metadata": {event: {"job": logged}}})


def legacy_audit_entry(resource):
    """The AuditData entry for the same."""
    logged = {
        "jobName": resource["jobReference"],
        "jobConfiguration": {"query": {"statementType": resource["statistics"]["query"]["statementType"]}},
        "jobStatus": {"state": "DONE", "error": {}},
        "jobStatistics": _logged_statistics(resource) | _logged_bytes(resource),
    }
    return _log_entry(resource, {"serviceData": {"jobCompletedEvent": {"job": logged}}})


def _logged_statistics(resource):
    statistics = resource["statistics"]
    times = {
        logged: f"{datetime(1970, 1, 1) + timedelta(milliseconds=int(statistics[name])):%FT%T.%f}Z"
        for logged, name in {"createTime": "creationTime", "startTime": "startTime", "endTime": "endTime"}.items()
    }
    reservation = statistics.get("reservation_id", "unreserved")
    return times | {"totalSlotMs": statistics["totalSlotMs"], "reservation": reservation}


def _logged_bytes(resource):
    return dict.fromkeys(
        ("totalProcessedBytes", "totalBilledBytes"), resource["statistics"]["query"]["totalBytesBilled"]
    )


def _log_entry(resource, payload):
    caller = {"authenticationInfo": {"principalEmail": resource["user_email"]}}
    return _as_the_api_writes(
        {
            "timestamp": _logged_statistics(resource)["endTime"],
            "resource": {"labels": {"location": resource["jobReference"]["location"]}},
            "protoPayload": {"serviceName": "bigquery.googleapis.com", **caller, **payload},
        }
    )


def project(project_id, number, parent=None):
    """A project as `gcloud projects list` prints it. `parent` is "folders/2" or "organizations/1"."""
    record = {"projectId": project_id, "projectNumber": str(number), "lifecycleState": "ACTIVE"}
    if parent:
        collection, parent_number = parent.split("/")
        record["parent"] = {"type": collection.removesuffix("s"), "id": parent_number}
    return record


def folder(number, parent, name=None):
    return {"name": f"folders/{number}", "parent": parent, "displayName": name or f"Folder {number}"}


def reservation_minute(minute, reservation_id, baseline, **columns):
    """A row of a RESERVATIONS_TIMELINE export. `reservation_id` is "admin:US.name"."""
    admin_project, _, qualified_name = reservation_id.rpartition(":")
    slots = dict.fromkeys(("slot_capacity", "slots_assigned", "slots_max_assigned"), baseline)
    return {
        "period_start": f"{instant(minute)} UTC",
        "project_id": admin_project,
        "reservation_id": reservation_id,
        "reservation_name": qualified_name.partition(".")[2],
        "edition": "ENTERPRISE",
        **slots,
        **columns,
    }


def _merged(base, changes):
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}


def _as_the_api_writes(value):
    """Integers are text, and nulls are left out."""
    if isinstance(value, dict):
        return {key: _as_the_api_writes(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_as_the_api_writes(item) for item in value]
    return str(value) if type(value) is int else value
