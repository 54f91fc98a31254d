"""Reads the rules in the store's owners.csv. Matching them to work is the models' job."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from slotbook._store.rule_cells import check_comment, looks_like_rule, read_field, read_pattern, read_text
from slotbook._store.sheet import BadLine, Layout, Row, read_sheet
from slotbook._store.sheet_dates import read_dates

_FIELDS = ("user", "project", "folder", "reservation", "dataset")
_RESERVED_OWNERS = ("(idle)", "(unused)", "(unallocated)")


class OwnerRule(NamedTuple):
    line: int
    owner: str
    field: str
    pattern: str
    valid_from: date | None
    valid_to: date | None


def read_owner_rules(path: Path) -> list[OwnerRule]:
    layout = Layout(
        noun="rule",
        required=("owner", "field", "pattern"),
        optional=("valid_from", "valid_to"),
        max_mebibytes=10,
        looks_like_row=looks_like_rule,
        advice_on_dates="A rule holds from its valid_from to its valid_to.",
        advice_on_extra_cells="Give each pattern a row of its own, and put a name that has a comma in quotes.",
        check_comment=partial(check_comment, "an owner"),
    )
    return read_sheet(path, layout, _rules)


def _rules(rows: list[Row]) -> list[OwnerRule]:
    dates = read_dates(rows, "valid_from", "valid_to")
    return [_rule(row, dates) for row in rows]


def _rule(row: Row, dates: dict[str, date]) -> OwnerRule:
    owner, field = _owner(row), read_field(row, _FIELDS)
    valid_from, valid_to = dates.get(row.cells["valid_from"]), dates.get(row.cells["valid_to"])
    if valid_from and valid_to and valid_to < valid_from:
        raise BadLine(row.line, f"valid_to, {valid_to}, is before valid_from, {valid_from}.")
    return OwnerRule(row.line, owner, field, read_pattern(row, field), valid_from, valid_to)


def _owner(row: Row) -> str:
    owner = read_text(row, "owner", "Name one in every row.")
    if owner.lower() in _RESERVED_OWNERS:
        raise BadLine(row.line, f"{owner} is slotbook's name for cost that has no owner. Choose another.")
    return owner
