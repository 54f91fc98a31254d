"""Writes the demo month in the formats that Google's own tools write."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from slotbook._demo import storage
from slotbook._demo.bill import bill
from slotbook._demo.company import ADMIN_PROJECT, BI, ETL, FOLDERS, PROJECTS, START, WAREHOUSE, timestamp
from slotbook._demo.jobs import History, Row
from slotbook._demo.teams import run_month


def write_files(folder: Path) -> list[Path]:
    history = run_month()
    minutes = list(_reservation_minutes(history))
    contents: dict[str, Iterable[Row]] = {
        "synthetic-jobs.jsonl": history.rows,
        "synthetic-hierarchy.jsonl": _hierarchy(),
        "synthetic-reservations.jsonl": _reservations(),
        "synthetic-reservations-timeline.jsonl": minutes,
        "synthetic-bill.jsonl": bill(history.rows, minutes),
        "synthetic-table-storage.jsonl": storage.table_storage(),
        "synthetic-storage-usage.jsonl": storage.usage_timeline(),
        "synthetic-schemata.jsonl": storage.schemata(),
        "synthetic-schemata-options.jsonl": storage.schemata_options(),
    }
    for name, rows in contents.items():
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return [folder / name for name in contents]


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


def _held_steps(needed: list[int]) -> Iterator[int]:
    """Each new peak is held for a minute."""
    level = held_until = 0
    for second, steps in enumerate(needed):
        if steps > level:
            held_until = second + 60
        level = steps if steps > level or second >= held_until else level
        yield level


def _reservation_minutes(history: History) -> Iterator[Row]:
    for reservation in (ETL, BI):
        above_baseline = np.clip(
            history.slot_ms[reservation] / 1000 - reservation.baseline, 0, reservation.autoscale_max
        )
        autoscaled = 50 * np.array(list(_held_steps(np.ceil(above_baseline / 50).astype(int).tolist())))
        minutes = autoscaled.reshape(-1, 60)
        for minute, (last, total) in enumerate(zip(minutes[:, -1].tolist(), minutes.sum(axis=1).tolist(), strict=True)):
            yield {
                "region": "us",
                "period_start": timestamp(60 * minute),
                "project_id": ADMIN_PROJECT,
                "project_number": WAREHOUSE.number,
                "reservation_id": reservation.id,
                "reservation_name": reservation.name,
                "edition": "ENTERPRISE",
                "ignore_idle_slots": True,
                "slot_capacity": reservation.baseline,
                "slots_assigned": reservation.baseline,
                "slots_max_assigned": reservation.baseline,
                "autoscale": {"current_slots": last, "max_slots": reservation.autoscale_max},
                "period_autoscale_slot_seconds": total,
            }
