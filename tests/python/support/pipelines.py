"""Generated jobs that stand in for int_jobs, for the rules about pipelines."""

import re
from datetime import datetime, timedelta

from support import TIB

START = datetime(2025, 6, 2, 18)
RULES = ["dead_end", "rebuilt_unread", "could_be_incremental"]
CTAS = "CREATE_TABLE_AS_SELECT"


def table(name):
    dataset_id, table_id = f"d.{name}".split(".")[-2:]
    return {"project_id": "p", "dataset_id": dataset_id, "table_id": table_id}


def run(hour, statement="SELECT", writes="_anonymous.result", reads=(), hours=0.01, size=TIB, **columns):
    """A job. Tables are in the dataset d unless they name another."""
    return {
        "region": "us",
        "project_id": "p",
        "job_type": "QUERY",
        "statement_type": statement,
        "state": "DONE",
        "creation_time": START + timedelta(hours=hour),
        "last_observed_time": START + timedelta(hours=hour + hours),
        "destination_table": writes and table(writes),
        "referenced_tables": [table(name) for name in reads],
        "source_tables": [],
        "total_bytes_billed": size,
        "labels": [],
        "job_stages": [],
        "has_table_list": True,
        "has_reservation_column": True,
        "has_statement_type_column": True,
    } | columns


def builds(name, hours, reads=("raw.events",), statement=CTAS, **columns):
    return [run(hour, statement, name, reads, job_id=f"{name}@{hour}", **columns) for hour in hours]


def read(hour, *names, **columns):
    return run(hour, reads=names, **columns)


def move(hour, job_type, sources=(), writes=None, **columns):
    return run(hour, None, writes, size=None, job_type=job_type, source_tables=list(map(table, sources)), **columns)


def in_its_own_world(number, job):
    def moved(reference):
        return reference and reference | {"dataset_id": f"{reference['dataset_id']}{number}"}

    return job | {
        "job_id": f"{number}/{job.get('job_id')}",
        "region": f"{job['region']}{number}",
        "query": job.get("query") and re.sub(r"\bd\b", f"d{number}", job["query"]),
        "destination_table": moved(job["destination_table"]),
        "referenced_tables": list(map(moved, job["referenced_tables"])),
        "source_tables": list(map(moved, job["source_tables"])),
    }


def claims_by_case(claims, rule, cases):
    """Planning a rule takes longer than running it, so all cases run at once, in regions and datasets of their own."""
    found = claims(rule, [in_its_own_world(n, job) for n, (jobs, _) in enumerate(cases.values()) for job in jobs])
    return {
        case: {name.split("/")[1]: row for name, row in found.items() if name.startswith(f"{number}/")}
        for number, case in enumerate(cases)
    }
