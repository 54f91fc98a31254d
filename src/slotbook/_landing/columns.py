"""The names and types of the views' columns, and how a table's row becomes a JSON record."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from slotbook._landing import limits
from slotbook._landing.inputs import Refusal
from slotbook._store.database import literal
from slotbook._store.project import BUNDLED_PROJECT

# Only what landing needs of the other views: the columns that name a row, and those that spreadsheets respell.
_OTHER_COLUMNS = {
    "timestamp": "period_start job_creation_time job_start_time job_end_time change_timestamp "
    "commitment_start_time commitment_end_time storage_last_modified_time last_metadata_index_refresh_time "
    "table_deletion_time last_modified_time usage_start_time usage_end_time export_time",
    "date": "usage_date",
    "bigint": "period_slot_ms period_estimated_runnable_units slot_capacity slots_assigned slots_max_assigned "
    "max_slots period_autoscale_slot_seconds target_job_concurrency slot_count assignee_number "
    "total_rows total_partitions total_logical_bytes active_logical_bytes long_term_logical_bytes "
    "current_physical_bytes total_physical_bytes active_physical_bytes long_term_physical_bytes "
    "time_travel_physical_bytes fail_safe_physical_bytes billable_total_logical_usage billable_active_logical_usage "
    "billable_long_term_logical_usage billable_total_physical_usage billable_active_physical_usage "
    "billable_long_term_physical_usage",
    "double": "period_shuffle_ram_usage_ratio",
    "string": "reservation_name assignment_id capacity_commitment_id table_catalog table_schema table_name "
    "catalog_name schema_name option_name option_value",
}


def _returned(path: str, macro: str) -> Any:
    """What a macro of the dbt project declares."""
    import jinja2

    returned: list[Any] = []
    template = jinja2.Template((BUNDLED_PROJECT / "macros" / path).read_text(), extensions=["jinja2.ext.do"])
    getattr(template.make_module({"return": returned.append}), macro)()
    return returned[0]


@cache
def job_columns() -> dict[str, Any]:
    """A type's name, a dict for a struct, or a one-element list for an array."""
    return dict(_returned("columns/job_columns.sql", "job_columns"))


@cache
def null_words() -> frozenset[str]:
    return frozenset(_returned("null_words.sql", "null_words"))


@cache
def view_columns() -> dict[str, Any]:
    others = {name: type_name for type_name, names in _OTHER_COLUMNS.items() for name in names.split()}
    autoscale = {"current_slots": "bigint", "max_slots": "bigint"}
    return job_columns() | others | {"autoscale": autoscale, "per_second_details": [{}]}


@cache
def declared_shape() -> dict[str, Any]:
    """The views' columns, and the way to the arrays that staging reads in a BigQuery sink's log entries."""
    job = {
        "jobConfiguration": {"labels": job_columns()["labels"]},
        "jobStatistics": {"referencedTables": [{}], "reservationUsage": [{}]},
    }
    return view_columns() | {"protopayload_auditlog": {"servicedata_v1_bigquery": {"jobCompletedEvent": {"job": job}}}}


@lru_cache(maxsize=4096)
def array_path(name: str) -> str | None:
    """The outermost array that a column is, or is within: `job_stages` for `job_stages.steps.kind`."""
    declared: Any = declared_shape()
    parts = name.split(".")
    for depth, part in enumerate(parts, 1):
        declared = declared.get(part) if isinstance(declared, dict) else None
        if isinstance(declared, list):
            return ".".join(parts[:depth])
    return None


def column_name(header: str) -> str:
    """`Job ID` and `JOB_ID` are `job_id`. Fields below a column that is not a view's keep their case."""
    top, dot, fields = re.sub(r"\[(\d+)\]", r".\1", header.strip()).partition(".")
    top = re.sub(r"[\s\ufeff]+", "_", top.strip("\ufeff ").lower())
    top = "protoPayload" if top == "protopayload" else top  # staging reads log entries by their own spelling
    return top + dot + (fields.lower() if top in view_columns() else fields)


def top_level(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name.partition(".")[0] for name in names))


def check_names(names: list[str]) -> None:
    if len(names) > limits.COLUMNS:
        raise Refusal(f"has more than {limits.COLUMNS:,} columns")
    if any(name.count(".") > 50 for name in names):
        raise Refusal("has a column whose name nests more than 50 levels")
    repeated = [name for name, count in Counter(names).items() if count > 1 and name.split(".")[0] in view_columns()]
    if repeated:
        raise Refusal(f"has the column {repeated[0]} twice")


def nests(name: str) -> bool:
    """A dotted name within an array stays as it is, until the rows of its record are joined."""
    return "." in name and not array_path(name)


def record_sql(cells: Iterable[tuple[str, str]]) -> str:
    """SQL for a JSON object, from column names and the SQL of their values. Dotted names nest."""
    paths = [(name.split(".") if nests(name) else [name], value) for name, value in cells]
    return f"cast({_object(paths)} as varchar)"


def _object(cells: list[tuple[list[str], str]]) -> str:
    members: dict[str, list[tuple[list[str], str]]] = {}
    for (top, *rest), value in cells:
        members.setdefault(top, []).append((rest, value))
    return f"json_object({', '.join(f'{literal(name)}, {_member(parts)}' for name, parts in members.items())})"


def _member(parts: list[tuple[list[str], str]]) -> str:
    choices = [value for rest, value in parts if not rest]
    if fields := [(rest, value) for rest, value in parts if rest]:
        is_filled = " or ".join(f"{value} is not null" for _, value in fields)
        choices.append(f"case when {is_filled} then {_object(fields)} end")
    return choices[0] if len(choices) == 1 else f"coalesce({', '.join(f'to_json({value})' for value in choices)})"


def missing_words(name: str) -> list[str]:
    """The texts that landing takes for NULL in a column. Staging knows the other words, but not within a struct."""
    if re.search(r"(^|[._])labels(\.(?!key$)|_value$)", name):  # a label's value may be any word
        return [""]
    if nests(name) and not name.endswith(".query"):
        return sorted({*null_words(), "\\N"})
    return ["", "null", "NULL", "\\N"]
