"""Reads the file that names the reservations wanted in a plan. Matching its rules to jobs is the models' job."""

import json
import re
import unicodedata
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from slotbook._arguments import PathLike
from slotbook._errors import NotFoundError, SlotbookError
from slotbook._store.rule_cells import check_comment, looks_like_rule, read_field, read_pattern, read_text
from slotbook._store.sheet import BadLine, Layout, Row, plain_names, quoted, read_sheet
from slotbook._store.sheet_durations import read_seconds

MOST_RULES = 10_000
MOST_WORKLOADS = 200
_FIELDS = ("user", "project", "folder", "reservation")
_LONGEST_NAME = 64


class WorkloadRule(NamedTuple):
    workload: str
    field: str
    pattern: str


@dataclass(frozen=True)
class Workloads:
    rules: tuple[WorkloadRule, ...]
    max_delays: dict[str, float | None]  # seconds, by workload in the file's order. None where it gives no limit.

    @property
    def selectors(self) -> dict[str, str]:
        """Each workload's rules in words."""
        phrases: dict[str, list[str]] = {workload: [] for workload in self.max_delays}
        for rule in dict.fromkeys(self.rules):
            phrases[rule.workload].append(f"{rule.field} is {rule.pattern}")
        return {workload: " or ".join(each) for workload, each in phrases.items()}

    def as_json(self) -> str:
        """The value of the session variable slotbook_workloads."""
        return json.dumps([rule._asdict() for rule in self.rules])


def read_workloads(path: PathLike) -> Workloads:
    layout = Layout(
        noun="rule",
        required=("workload", "field", "pattern"),
        optional=("max_delay",),
        max_mebibytes=10,
        looks_like_row=looks_like_rule,
        advice_on_dates="A plan is for the future, so its rules have no dates. Keep the rows that hold from now on.",
        advice_on_extra_cells="Give each pattern a row of its own.",
        column_names=_column_names,
        check_comment=partial(check_comment, "a workload"),
        check_columns=_check_columns,
    )
    try:
        workloads = read_sheet(Path(path), layout, _workloads)
    except FileNotFoundError:
        raise NotFoundError(f"There is no file {path}.") from None
    except OSError as error:
        raise SlotbookError(f"Cannot read {path}: {error.strerror}.") from None
    if not workloads.rules:
        raise SlotbookError(
            f"{path} names no workload. Under the header workload,field,pattern,max_delay, "
            "write rows like etl,project,warehouse-*,10m"
        )
    return workloads


def _column_names(cells: list[str]) -> list[str]:
    return ["max_delay" if name == "maxdelay" else name for name in plain_names(cells)]


def _check_columns(line: int, names: list[str]) -> None:
    """Taken for a column of notes, its limits would be lost."""
    for name in names:
        if re.search("delay|dealy|wait|latency", name) and "max_delay" not in names:
            raise BadLine(line, f"{quoted(name)} is not a known column. Name it max_delay, and give each limit a unit.")


def _workloads(rows: list[Row]) -> Workloads:
    if len(rows) > MOST_RULES:
        raise BadLine(rows[MOST_RULES].line, f"there are more rules than the limit of {MOST_RULES:,}.")
    rules: list[WorkloadRule] = []
    max_delays: dict[str, float | None] = {}
    limit_rows: dict[str, Row] = {}
    for row in rows:
        workload, field = _name(row), read_field(row, _FIELDS)
        rules.append(WorkloadRule(workload, field, read_pattern(row, field)))
        max_delays.setdefault(workload, None)
        if len(max_delays) > MOST_WORKLOADS:
            raise BadLine(row.line, f"there are more workloads than the limit of {MOST_WORKLOADS}.")
        if (seconds := read_seconds(row, "max_delay")) is None:
            continue
        first = limit_rows.setdefault(workload, row)
        if max_delays[workload] not in (None, seconds):
            raise BadLine(
                row.line,
                f"{workload} has the max_delay {quoted(row.cells['max_delay'])} here, and "
                f"{quoted(first.cells['max_delay'])} on line {first.line}. Give it one limit, or make two workloads.",
            )
        max_delays[workload] = seconds
    return Workloads(tuple(rules), max_delays)


def _name(row: Row) -> str:
    written = read_text(row, "workload", "Name one in every row.")
    name = written.lower()
    if len(name) > _LONGEST_NAME or not re.fullmatch("[a-z]([a-z0-9-]*[a-z0-9])?", name):
        raise BadLine(
            row.line,
            f"{quoted(written)} cannot name a reservation. BigQuery takes up to {_LONGEST_NAME} letters from a to z, "
            f"digits and dashes, with a letter first and no dash last. Try {_nearest_name(name)}.",
        )
    return name


def _nearest_name(name: str) -> str:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    dashed = "-".join(re.findall("[a-z0-9]+", unaccented))
    return (dashed if dashed[:1].isalpha() else f"workload-{dashed}")[:_LONGEST_NAME].rstrip("-")
