"""What Google would bill the company for June. It shares no rule with the models, so `reconcile` tests both."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import chain

from slotbook._demo.company import FINANCE, JUNE, PROJECTS, SCIENCE, START, WAREHOUSE, Project
from slotbook._demo.invoicing import Sku, Unit, Usage, invoice
from slotbook._demo.plans import Row
from slotbook._demo.storage import DATASETS, Dataset

_SEED = 20250701
_MONTH_START = START + timedelta(days=JUNE.start)
_MIB, _GIB, _TIB = 2**20, 2**30, 2**40
_CONTRACT_DISCOUNT = Decimal("0.1")
# On the billing account, and in no export of jobs.
_SANDBOX = Project("demo-sandbox", 700700, 1220)

_BIGQUERY = ("24E6-581D-38E5", "BigQuery")
_RESERVATIONS = ("16B8-3DDA-9F10", "BigQuery Reservation API")
_HOURS = Unit("seconds", "hour", 3600)
_GIB_MONTHS = Unit("byte-seconds", "gibibyte month", _GIB * len(JUNE) * 86400)

# An id that begins with DEMO stands for one that no public source gives.
_ANALYSIS = Sku(
    _BIGQUERY, "1DF5-1F98-1DD1", "Analysis", Unit("bytes", "tebibyte", _TIB), Decimal("6.25"), _CONTRACT_DISCOUNT, 1
)
_SLOTS = Sku(
    _RESERVATIONS,
    "C0F6-38AB-6629",
    "BigQuery Enterprise Edition for US (multi-region)",
    _HOURS,
    Decimal("0.06"),
    _CONTRACT_DISCOUNT,
)
_NOTEBOOKS = Sku(
    _RESERVATIONS, "DEMO-0000-0001", "BigQuery Standard Edition for Iowa (us-central1)", _HOURS, Decimal("0.04")
)
_STREAMING = Sku(_BIGQUERY, "DEMO-0000-0002", "Streaming Insert", Unit("bytes", "mebibyte", _MIB), Decimal("0.00005"))
_MACHINES = Sku(
    ("6F81-5844-456A", "Compute Engine"),
    "DEMO-0000-0003",
    "E2 Instance Core running in Americas",
    _HOURS,
    Decimal("0.02"),
)
# By billing model: active, then long-term.
_STORAGE = {
    model: [Sku(_BIGQUERY, sku_id, name, _GIB_MONTHS, Decimal(price), free_units=10) for sku_id, name, price in skus]
    for model, skus in {
        "logical": (
            ("947D-3B46-7781", "Active Logical Storage", "0.02"),
            ("993F-6B6B-DCC4", "Long Term Logical Storage", "0.01"),
        ),
        "physical": (
            ("DEMO-0000-0004", "Active Physical Storage (US)", "0.04"),
            ("DEMO-0000-0005", "Long-Term Physical Storage (US)", "0.02"),
        ),
    }.items()
}


def bill(jobs: list[Row], slot_seconds_by_hour: list[int]) -> Iterator[Row]:
    queries = list(_queries(jobs))
    draws = random.Random(_SEED)
    usages = chain(
        _with_an_oddity([usage for usage in queries if usage.hour >= 0]),
        _slots(slot_seconds_by_hour[24 * JUNE.start :]),
        *map(_storage, DATASETS),
        _queries_never_loaded(draws),
        # The last hours of May came too late for its invoice.
        (replace(usage, hours_late=48) for usage in queries if -2 <= usage.hour < 0),
        _other_charges(draws),
    )
    return invoice(usages, _SEED)


def _queries(jobs: list[Row]) -> Iterator[Usage]:
    projects = {project.id: project for project in PROJECTS}
    for job in jobs:
        if job.get("total_bytes_billed") and "reservation_id" not in job and job["statement_type"] != "SCRIPT":
            mib = job["total_bytes_billed"] // _MIB
            if "error_result" in job:
                mib = max(mib // 2, 10)  # a cancelled job's record does not tell how much of it is charged
            yield Usage(
                _ANALYSIS,
                projects[job["project_id"]],
                _hour(job["end_time"]),
                mib * _MIB,
                resource=("jobs", job["job_id"]),
                labels={label["key"]: label["value"] for label in job["labels"]},
            )


def _with_an_oddity(queries: list[Usage]) -> list[Usage]:
    """One job is billed for half a TiB more than its record says, days late, and nothing tells why."""
    odd = max((usage for usage in queries if usage.project == FINANCE), key=lambda usage: usage.hour)
    return [replace(odd, amount=odd.amount + _TIB // 2, hours_late=96) if each is odd else each for each in queries]


def _slots(slot_seconds_by_hour: list[int]) -> Iterator[Usage]:
    """The bill names the admin project, and no reservation."""
    return (Usage(_SLOTS, WAREHOUSE, hour, slot_seconds) for hour, slot_seconds in enumerate(slot_seconds_by_hour))


def _storage(dataset: Dataset) -> Iterator[Usage]:
    """A row a day keeps the demo small. Google writes one an hour."""
    for day in range(len(JUNE)):
        by_age = zip(*(dataset.mib_seconds(table, JUNE[day]) for table in dataset.tables), strict=True)
        for sku, mib_seconds in zip(_STORAGE[dataset.billing_model], map(sum, by_age), strict=True):
            resource, labels = ("datasets", dataset.name), {"team": dataset.team}
            yield Usage(sku, dataset.project, 24 * day, mib_seconds * _MIB, 24, resource, labels)


def _queries_never_loaded(draws: random.Random) -> Iterator[Usage]:
    for day in filter(_is_workday, range(len(JUNE))):
        for hour in (10, 15):
            yield _query(draws, _SANDBOX, 24 * day + hour)


def _query(draws: random.Random, project: Project, hour: int) -> Usage:
    job_id = f"bquxjob_{draws.getrandbits(80):020x}"
    return Usage(_ANALYSIS, project, hour, draws.randint(100, 700) * _GIB, resource=("jobs", job_id))


def _other_charges(draws: random.Random) -> Iterator[Usage]:
    notebook = {"goog-bq-feature-type": "BQ_STUDIO_NOTEBOOK"}
    for day in range(len(JUNE)):
        yield Usage(_STREAMING, WAREHOUSE, 24 * day, draws.randint(28_000, 36_000) * _MIB, hours=24)
        yield Usage(_MACHINES, WAREHOUSE, 24 * day, 8 * 86400, hours=24, location="us-central1")
        for hour in range(13, 17) if _is_workday(day) else ():
            slot_seconds = draws.randint(20_000, 40_000)
            yield Usage(_NOTEBOOKS, SCIENCE, 24 * day + hour, slot_seconds, labels=notebook, location="us-central1")


def _is_workday(day: int) -> bool:
    return (_MONTH_START + timedelta(days=day)).weekday() < 5


def _hour(time: str) -> int:
    return (datetime.fromisoformat(time.replace(" UTC", "Z")) - _MONTH_START) // timedelta(hours=1)
