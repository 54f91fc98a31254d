"""Runs the demo's weeks, and writes them in the formats that Google's own tools write."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from slotbook._demo import slots, storage, teams, warehouse
from slotbook._demo.bill import bill
from slotbook._demo.company import ADMIN_PROJECT, BI, DAYS, ETL, FOLDERS, PROJECTS, START
from slotbook._demo.days import Day
from slotbook._demo.jobs import History
from slotbook._demo.plans import Row

_SEED = 20250601
_DAILY_WORK = (
    *(warehouse.ingestion, warehouse.dbt, warehouse.looker, teams.marketing, teams.growth, teams.product),
    *(teams.analysts, teams.recommendations, teams.backfill, teams.churn, teams.finance),
)


def write_files(folder: Path) -> list[Path]:
    history = History(_SEED)
    for number in range(DAYS):
        for work in _DAILY_WORK:
            work(Day(history, number))
    autoscaled = {reservation: slots.autoscaled(reservation, history.slot_ms[reservation]) for reservation in (ETL, BI)}
    timeline = folder / "synthetic-reservations-timeline.parquet"
    pq.write_table(pa.concat_tables(slots.timeline(*each) for each in autoscaled.items()), timeline)
    held = sum(reservation.baseline + minutes for reservation, minutes in autoscaled.items())
    contents: dict[str, Iterable[Row]] = {
        "synthetic-jobs.jsonl": history.rows,
        "synthetic-hierarchy.jsonl": _hierarchy(),
        "synthetic-reservations.jsonl": _reservations(),
        "synthetic-bill.jsonl": bill(history.rows, np.reshape(held, (-1, 3600)).sum(axis=1).tolist()),
        "synthetic-table-storage.jsonl": storage.table_storage(),
        "synthetic-storage-usage.jsonl": storage.usage_timeline(),
        "synthetic-schemata.jsonl": storage.schemata(),
        "synthetic-schemata-options.jsonl": storage.schemata_options(),
    }
    for name, rows in contents.items():
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return [*(folder / name for name in contents), timeline]


def _hierarchy() -> Iterator[Row]:
    for number, (name, parent) in FOLDERS.items():
        yield {"name": f"folders/{number}", "parent": parent, "displayName": name, "lifecycleState": "ACTIVE"}
    for project in PROJECTS:
        yield {
            "projectId": project.id,
            "projectNumber": str(project.number),
            "lifecycleState": "ACTIVE",
            "parent": {"type": "folder", "id": str(project.folder)},
        }


def _reservations() -> Iterator[Row]:
    for project in PROJECTS:
        if reservation := project.reservation:
            name = f"projects/{ADMIN_PROJECT}/locations/US/reservations/{reservation.name}"
            yield {
                "name": name,
                "edition": "ENTERPRISE",
                "slotCapacity": str(reservation.baseline),
                "autoscale": {"maxSlots": str(reservation.autoscale_max)},
                "concurrency": str(reservation.concurrency),
                "ignoreIdleSlots": True,
                "creationTime": START.isoformat(),
                "updateTime": START.isoformat(),
            }
            yield {
                "name": f"{name}/assignments/{project.number}",
                "assignee": f"projects/{project.id}",
                "jobType": "QUERY",
                "state": "ACTIVE",
            }
