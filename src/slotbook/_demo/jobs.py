"""Runs invented jobs: draws their sizes, queues them, and keeps them as rows of a JOBS export."""

import hashlib
import heapq
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slotbook._demo.company import SECONDS, START, Project, Reservation, timestamp
from slotbook._demo.plans import Plan, Row

_MIB = 2**20
_ERRORS = {
    "invalidQuery": "Unrecognized name: event_ts at [1:8]",
    "accessDenied": "Access Denied: User does not have permission to query the table.",
    "resourcesExceeded": "Resources exceeded during query execution: the query could not run in the allotted memory.",
    "stopped": "Job execution was cancelled: User requested cancellation",
}
_REJECTIONS = ("invalidQuery", "accessDenied")
_STEADY = ((1.0, 1.0),)


@dataclass(frozen=True)
class Query:
    """A kind of job, with the size that its runs vary around. Tables are project.dataset.table."""

    project: Project
    user: str
    sql: str
    seconds: float
    slots: float
    gib: float
    statement: str = "SELECT"
    writes: str | None = None
    labels: dict[str, str] = field(default_factory=dict)
    id_prefix: str = "job_"
    priority: str = "INTERACTIVE"
    spread: float = 0.15
    cache_rate: float = 0.0
    error_rates: dict[str, float] = field(default_factory=dict)
    plan: Plan | None = None  # short jobs go without, to keep the demo small


class History:
    """The jobs run so far, and the slot-milliseconds that each reservation used in each second."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.rows: list[Row] = []
        self.slot_ms: dict[Reservation, NDArray[np.float64]] = defaultdict(lambda: np.zeros(SECONDS))
        self._running: dict[Reservation, list[float]] = defaultdict(list)

    def token(self, digits: int) -> str:
        return f"{self.random.getrandbits(4 * digits):0{digits}x}"

    def query(self, query: Query, created: float, *, queues: bool = False, **columns: Any) -> float:
        """Runs one query and returns the second it ends. Jobs that queue must come in order of creation."""
        reservation = query.project.reservation
        error = next((reason for reason, rate in query.error_rates.items() if self.random.random() < rate), None)
        cached = not error and self.random.random() < query.cache_rate
        size = self.random.lognormvariate(0, query.spread)
        start = created + self.random.uniform(0.05, 0.3)
        running = self._running[reservation] if queues and reservation else []
        if reservation and len(running) >= reservation.concurrency:
            start = max(start, heapq.heappop(running))

        row = self._row(query.project, query.user, query.id_prefix, query.labels) | {
            "job_type": "QUERY",
            "priority": query.priority,
            "query": query.sql,
            "error_result": error and {"reason": error, "message": _ERRORS[error]},
        }
        if error in _REJECTIONS:
            end = start
        elif cached:
            end = start + 0.1
            row |= {"statement_type": "SELECT", "cache_hit": True, "total_bytes_processed": 0, "total_bytes_billed": 0}
        else:
            end = start + query.seconds * size
            row |= self._scan(query, size, failed=error == "resourcesExceeded")
            row |= self._work(query, start, end, row["total_bytes_processed"], failed=bool(error))
        if reservation:
            row |= {"reservation_id": reservation.id, "edition": "ENTERPRISE"}
        heapq.heappush(running, end)
        self._keep(row | columns, created, start, end)
        return end

    def script(self, statements: list[Query], created: float, labels: dict[str, str]) -> None:
        """Runs statements in turn, under a parent that repeats their totals and alone has the labels."""
        parent = self._row(statements[0].project, statements[0].user, "job_", labels)
        token, first, now = self.token(32), len(self.rows), created + 0.2
        for number, statement in enumerate(statements):
            now = self.query(statement, now, job_id=f"script_job_{token}_{number}", parent_job_id=parent["job_id"])
        for total in ("total_slot_ms", "total_bytes_processed", "total_bytes_billed"):
            parent[total] = sum(child.get(total, 0) for child in self.rows[first:])
        text = ";\n".join(statement.sql for statement in statements)
        parent |= {"job_type": "QUERY", "statement_type": "SCRIPT", "priority": "INTERACTIVE", "query": text}
        self._keep(parent, created, created + 0.1, now + 0.1)

    def load(self, project: Project, user: str, table: str, created: float, labels: dict[str, str]) -> None:
        """Runs a load in the free shared pool."""
        end = created + 0.2 + self.random.uniform(8, 30)
        row = self._row(project, user, "load_", labels) | {
            "job_type": "LOAD",
            "reservation_id": "default-pipeline",
            "destination_table": _table(table),
            "total_slot_ms": round((end - created) * self.random.uniform(100, 400) * 1000),
        }
        self._keep(row, created, created + 0.2, end)

    def _row(self, project: Project, user: str, id_prefix: str, labels: dict[str, str]) -> Row:
        return {
            "region": project.region,
            "project_id": project.id,
            "project_number": project.number,
            "job_id": id_prefix + self.token(20),
            "user_email": f"{user}@example.com",
            "state": "DONE",
            "labels": [{"key": key, "value": value} for key, value in labels.items()],
        }

    def _keep(self, row: Row, created: float, start: float, end: float) -> None:
        if end < SECONDS:
            row |= {"creation_time": timestamp(created), "start_time": timestamp(start), "end_time": timestamp(end)}
            self.rows.append({column: value for column, value in row.items() if value is not None})

    @staticmethod
    def _scan(query: Query, size: float, failed: bool) -> Row:
        processed = round(query.gib * size * 2**30)
        without_literals = re.sub(r"'[^']*'|\b\d+\b", "?", query.sql)
        return {
            "statement_type": query.statement,
            "cache_hit": False,
            "total_bytes_processed": processed,
            "total_bytes_billed": 0 if failed else max(-(-processed // _MIB), 10) * _MIB,
            "referenced_tables": [_table(name) for name in re.findall(r"(?:FROM|JOIN|MERGE) `(.+?)`", query.sql)],
            "destination_table": query.writes and _table(query.writes),
            "query_info": {
                "query_hashes": {"normalized_literals": hashlib.sha256(without_literals.encode()).hexdigest()[:16]}
            },
        }

    def _work(self, query: Query, start: float, end: float, processed: int, failed: bool) -> Row:
        """The job's slot time, with samples, stages and the rows that it changed if it has a plan."""
        phases = query.plan.phases if query.plan else _STEADY
        whole = (end - start) * query.slots * self.random.uniform(0.8, 1.1) * 1000
        slot_ms = [round(whole * share * pace) for share, pace in phases]
        times = list(accumulate((share * (end - start) for share, _ in phases), initial=start))
        totals = list(accumulate(slot_ms, initial=0))
        if (reservation := query.project.reservation) and end < SECONDS:
            seconds = np.arange(int(start), int(end) + 2)
            self.slot_ms[reservation][seconds[:-1]] += np.diff(np.interp(seconds, times, totals))
        if not query.plan:
            return {"total_slot_ms": totals[-1]}
        millis = [round(START.timestamp() * 1000) + round(time * 1000) for time in times]
        return {
            "total_slot_ms": totals[-1],
            "timeline": [
                {"elapsed_ms": at - millis[0], "total_slot_ms": total}
                for at, total in zip(millis[1:], totals[1:], strict=True)
            ],
            "job_stages": query.plan.stages(processed, millis, slot_ms, failed),
            "dml_statistics": _changes(query.statement, query.plan.rows_written(processed)),
        }


def _changes(statement: str, rows: int) -> Row | None:
    if statement not in ("MERGE", "INSERT"):
        return None
    inserted = rows // 4 if statement == "MERGE" else rows
    return {"inserted_row_count": inserted, "deleted_row_count": 0, "updated_row_count": rows - inserted}


def _table(name: str) -> dict[str, str]:
    return dict(zip(("project_id", "dataset_id", "table_id"), name.split("."), strict=True))
