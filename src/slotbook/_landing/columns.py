"""The names and types of the views' columns, and how a table's row becomes a JSON record."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from slotbook._landing import limits
from slotbook._landing.inputs import Refusal
from slotbook._store.database import literal
from slotbook._store.project import BUNDLED_PROJECT

# Only what landing needs of the other views: the columns that name a row, and those that spreadsheets respell.
_OTHER_COLUMNS = {
    "timestamp": "period_start job_creation_time job_start_time job_end_time change_timestamp "
    "commitment_start_time commitment_end_time",
    "bigint": "period_slot_ms period_estimated_runnable_units slot_capacity slots_assigned slots_max_assigned "
    "max_slots period_autoscale_slot_seconds target_job_concurrency slot_count assignee_number",
    "double": "period_shuffle_ram_usage_ratio",
    "string": "reservation_name assignment_id capacity_commitment_id",
}


@cache
def job_columns() -> dict[str, Any]:
    """The dbt project's own declaration: a type's name, a dict for a struct, or a one-element list for an array."""
    import jinja2

    returned: list[dict[str, Any]] = []
    source = (BUNDLED_PROJECT / "macros/columns/job_columns.sql").read_text()
    macros: Any = jinja2.Template(source).make_module({"return": returned.append})
    macros.job_columns()
    return returned[0]


@cache
def view_columns() -> dict[str, Any]:
    others = {name: type_name for type_name, names in _OTHER_COLUMNS.items() for name in names.split()}
    autoscale = {"current_slots": "bigint", "max_slots": "bigint"}
    return job_columns() | others | {"autoscale": autoscale, "per_second_details": [{}]}


def column_name(header: str) -> str:
    """`Job ID` and `JOB_ID` are `job_id`. Fields below a column that is not a view's keep their case."""
    top, dot, fields = header.strip().partition(".")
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


def record_sql(cells: Iterable[tuple[str, str]]) -> str:
    """SQL for a JSON object, from column names and the SQL of their values. Dotted names nest."""
    return f"cast({_object(list(cells), view_columns())} as varchar)"


def _object(cells: list[tuple[str, str]], types: dict[str, Any]) -> str:
    members: dict[str, list[tuple[str, str]]] = {}
    for name, value in cells:
        top, _, rest = name.partition(".")
        members.setdefault(top, []).append((rest, value))
    pairs = (f"{literal(name)}, {_member(parts, types.get(name))}" for name, parts in members.items())
    return f"json_object({', '.join(pairs)})"


def _member(parts: list[tuple[str, str]], declared: Any) -> str:
    choices = [value for rest, value in parts if not rest]
    if fields := [(rest, value) for rest, value in parts if rest]:
        is_array = isinstance(declared, list)
        nested = _object(fields, {})
        is_filled = " or ".join(f"{value} is not null" for _, value in fields)
        choices.append(f"case when {is_filled} then {f'json_array({nested})' if is_array else nested} end")
    return choices[0] if len(choices) == 1 else f"coalesce({', '.join(f'to_json({value})' for value in choices)})"


def nests(name: str) -> bool:
    return "." in name
