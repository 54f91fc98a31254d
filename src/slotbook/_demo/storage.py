"""The tables that the demo's jobs read and write, as rows of BigQuery's storage and dataset views."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from slotbook._demo.company import (
    DAYS,
    FINANCE,
    MARKETING,
    PRODUCT,
    SCIENCE,
    SECONDS,
    START,
    WAREHOUSE,
    Project,
    timestamp,
)
from slotbook._demo.plans import Row

_DAY = 86400
_TIME_TRAVEL_DAYS = _FAIL_SAFE_DAYS = 7
_AGE_IN_DAYS = 700
_BYTES_PER_ROW = 400


class Size(NamedTuple):
    """In MiB. As in BigQuery, the active physical size includes time travel and leaves fail-safe out."""

    active_logical: int
    long_term_logical: int
    active_physical: int
    long_term_physical: int
    time_travel: int
    fail_safe: int


@dataclass(frozen=True)
class Table:
    name: str
    gib: float  # logical, on the first day
    compression: float
    daily_growth_gib: float = 0  # a table that grows has a partition a day, which turns long-term after 90 days
    daily_rewrites: float = 0  # how many times over its active part is written again in a day

    def size(self, day: int) -> Size:
        logical = round((self.gib + day * self.daily_growth_gib) * 1024)
        active = min(logical, round(90 * self.daily_growth_gib * 1024)) if self.daily_growth_gib else logical
        current = round(active / self.compression)
        time_travel, fail_safe = (
            round(current * self.daily_rewrites * days) for days in (_TIME_TRAVEL_DAYS, _FAIL_SAFE_DAYS)
        )
        long_term = logical - active
        return Size(
            active, long_term, current + time_travel, round(long_term / self.compression), time_travel, fail_safe
        )


@dataclass(frozen=True)
class Dataset:
    project: Project
    name: str
    team: str
    tables: tuple[Table, ...]
    billing_model: str = "logical"

    def mib_seconds(self, table: Table, day: int) -> tuple[int, int]:
        """The active and the long-term storage that a day is billed for."""
        size = table.size(day)
        if self.billing_model == "physical":
            return (size.active_physical + size.fail_safe) * _DAY, size.long_term_physical * _DAY
        return size.active_logical * _DAY, size.long_term_logical * _DAY


DATASETS = (
    Dataset(
        WAREHOUSE,
        "raw",
        "data-platform",
        (Table("events", 24000, 9, 42), Table("orders", 900, 6, 1.5), Table("ad_clicks", 2100, 8, 4)),
        billing_model="physical",
    ),
    # Each MERGE leaves old copies of the last days in time travel, though all of it can be built again from raw.
    Dataset(
        WAREHOUSE,
        "staging",
        "data-platform",
        (Table("stg_events", 16000, 9, 42, daily_rewrites=0.27), Table("stg_orders", 600, 6, 1.5, daily_rewrites=0.27)),
        billing_model="physical",
    ),
    # Rebuilt so often that time travel would make physical billing dearer.
    Dataset(
        WAREHOUSE,
        "marts",
        "data-platform",
        (
            Table("sessions", 5200, 7, 9, daily_rewrites=0.27),
            Table("orders", 1100, 6, 2, daily_rewrites=0.27),
            Table("customers", 900, 4, daily_rewrites=1),
            Table("cohorts", 35, 5, daily_rewrites=1),
            Table("funnels", 1400, 7, daily_rewrites=1),
            Table("revenue", 28, 5, daily_rewrites=1),
            Table("page_views_v1", 4800, 9, daily_rewrites=1),
        ),
    ),
    Dataset(
        MARKETING,
        "reports",
        "marketing",
        (Table("attribution", 12, 5, daily_rewrites=24), Table("segments", 8, 3, daily_rewrites=8)),
    ),
    Dataset(PRODUCT, "metrics", "product", (Table("user_history", 40, 5, daily_rewrites=1),)),
    Dataset(
        SCIENCE,
        "features",
        "data-science",
        (
            Table("products", 6, 1.5),
            Table("user_traits", 520, 1.5),
            Table("churn_features", 480, 4, daily_rewrites=1),
            Table("churn_scores", 2, 2, daily_rewrites=1),
        ),
    ),
    # It compresses well and only grows, so physical billing would be cheaper.
    Dataset(FINANCE, "books", "finance", (Table("ledger", 2600, 12, 4), Table("invoices", 700, 10, 1))),
)


def table_storage() -> Iterator[Row]:
    """As June ends."""
    for dataset in DATASETS:
        for table in dataset.tables:
            size = Size(*(mib * 2**20 for mib in table.size(DAYS - 1)))
            logical = size.active_logical + size.long_term_logical
            physical = size.active_physical + size.long_term_physical
            yield _names(dataset, table) | {
                "creation_time": timestamp(SECONDS - _DAY if table.daily_rewrites >= 1 else -_AGE_IN_DAYS * _DAY),
                "total_rows": logical // _BYTES_PER_ROW,
                "total_partitions": round(table.gib / table.daily_growth_gib) + DAYS if table.daily_growth_gib else 0,
                "total_logical_bytes": logical,
                "active_logical_bytes": size.active_logical,
                "long_term_logical_bytes": size.long_term_logical,
                "current_physical_bytes": physical - size.time_travel,
                "total_physical_bytes": physical,
                "active_physical_bytes": size.active_physical,
                "long_term_physical_bytes": size.long_term_physical,
                "time_travel_physical_bytes": size.time_travel,
                "fail_safe_physical_bytes": size.fail_safe,
                "storage_last_modified_time": timestamp(SECONDS - _DAY),
                "deleted": False,
                "table_type": "BASE TABLE",
                "managed_table_type": "NATIVE",
            }


def usage_timeline() -> Iterator[Row]:
    """From the first of April, since storage is priced by whole months."""
    for day in range(1 - START.day, DAYS):
        for dataset in DATASETS:
            for table in dataset.tables:
                row = _names(dataset, table) | {"usage_date": str(START.date() + timedelta(days=day))}
                for model in ("logical", "physical"):
                    active, long_term = dataset.mib_seconds(table, day) if model == dataset.billing_model else (0, 0)
                    row[f"billable_total_{model}_usage"] = active + long_term
                    row[f"billable_active_{model}_usage"] = active
                    row[f"billable_long_term_{model}_usage"] = long_term
                yield row


def schemata() -> Iterator[Row]:
    for dataset in DATASETS:
        location = dataset.project.region
        yield {
            "catalog_name": dataset.project.id,
            "schema_name": dataset.name,
            "creation_time": timestamp(-_AGE_IN_DAYS * _DAY),
            "last_modified_time": timestamp(-60 * _DAY),
            "location": location.upper(),
            "ddl": f'CREATE SCHEMA `{dataset.project.id}.{dataset.name}`\nOPTIONS(\n  location="{location}"\n);',
        }


def schemata_options() -> Iterator[Row]:
    for dataset in DATASETS:
        options = [
            ("location", "STRING", f'"{dataset.project.region}"'),
            ("labels", "ARRAY<STRUCT<STRING, STRING>>", f'[STRUCT("team", "{dataset.team}")]'),
            ("max_time_travel_hours", "INT64", str(24 * _TIME_TRAVEL_DAYS)),
        ]
        if dataset.billing_model == "physical":
            options.append(("storage_billing_model", "STRING", '"PHYSICAL"'))
        for name, kind, value in options:
            yield {
                "region": dataset.project.region,
                "catalog_name": dataset.project.id,
                "schema_name": dataset.name,
                "option_name": name,
                "option_type": kind,
                "option_value": value,
            }


def _names(dataset: Dataset, table: Table) -> Row:
    return {
        "region": dataset.project.region,
        "project_id": dataset.project.id,
        "project_number": dataset.project.number,
        "table_catalog": dataset.project.id,
        "table_schema": dataset.name,
        "table_name": table.name,
    }
