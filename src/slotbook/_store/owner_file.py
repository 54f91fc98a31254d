"""Reads the rules in the store's owners.csv. Matching them to work is the models' job."""

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from slotbook._store.sheet import BadLine, Layout, Row, quoted, read_sheet
from slotbook._store.sheet_dates import read_dates

_FIELD = re.compile(r"(user|project|folder|reservation|dataset)|label\s*:\s*(\S+)", re.IGNORECASE)
_RESERVED_OWNERS = ("(idle)", "(unused)", "(unallocated)")
_MAX_CELL_LENGTH = 1024
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ROUNDED_NUMBER = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+")
# What a number format, or an attempt to keep a number as text, makes of a folder's number. No digit is lost.
_DRESSED_NUMBER = re.compile(r"""(?:'|=")?([0-9]{6,}|[0-9]{1,3}(?:[,.'’\s][0-9]{3}){2,})(?:[.,]00?)?"?""")  # noqa: RUF001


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
        looks_like_row=_looks_like_rule,
        advice_on_dates="A rule holds from its valid_from to its valid_to.",
        advice_on_extra_cells="Give each pattern a row of its own, and put a name that has a comma in quotes.",
        check_comment=_check_comment,
    )
    return read_sheet(path, layout, _rules)


def _looks_like_rule(cells: list[str]) -> bool:
    return sum(map(bool, cells)) >= 3 and any(map(_FIELD.fullmatch, cells))


def _check_comment(line: int, cells: list[str]) -> None:
    """Teams are often named after their chat channels."""
    if re.match(r"#\w", cells[0]) and _looks_like_rule(cells):
        raise BadLine(
            line,
            f"{quoted(cells[0])} could be an owner or begin a comment. Remove the #, or put a space after it.",
        )


def _rules(rows: list[Row]) -> list[OwnerRule]:
    dates = read_dates(rows, "valid_from", "valid_to")
    return [_rule(row, dates) for row in rows]


def _rule(row: Row, dates: dict[str, date]) -> OwnerRule:
    owner, field = _owner(row), _field(row)
    valid_from, valid_to = dates.get(row.cells["valid_from"]), dates.get(row.cells["valid_to"])
    if valid_from and valid_to and valid_to < valid_from:
        raise BadLine(row.line, f"valid_to, {valid_to}, is before valid_from, {valid_from}.")
    return OwnerRule(row.line, owner, field, _pattern(row, field), valid_from, valid_to)


def _owner(row: Row) -> str:
    owner = _text(row, "owner", "Name one in every row.")
    if owner.lower() in _RESERVED_OWNERS:
        raise BadLine(row.line, f"{owner} is slotbook's name for cost that has no owner. Choose another.")
    return owner


def _field(row: Row) -> str:
    advice = "Use user, project, folder, reservation, dataset or label:KEY."
    text = _text(row, "field", advice)
    if not (match := _FIELD.fullmatch(text)):
        raise BadLine(row.line, f"{quoted(text)} is not a field. {advice}")
    return match[1].lower() if match[1] else f"label:{match[2]}"


def _pattern(row: Row, field: str) -> str:
    pattern = _text(row, "pattern", "Write * to match everything.")
    if _ROUNDED_NUMBER.fullmatch(pattern):
        raise BadLine(
            row.line,
            f"{quoted(pattern)} is a number that a spreadsheet has rounded. "
            "Format the column as text, and enter all its digits again.",
        )
    if field == "folder" and (number := _DRESSED_NUMBER.fullmatch(pattern)):
        return re.sub(r"\D", "", number[1])
    return pattern


def _text(row: Row, column: str, advice_if_empty: str) -> str:
    text = row.cells[column]
    if not text:
        raise BadLine(row.line, f"the {column} is empty. {advice_if_empty}")
    if len(text) > _MAX_CELL_LENGTH:
        raise BadLine(row.line, f"the {column} is longer than the limit of {_MAX_CELL_LENGTH:,} characters.")
    if _CONTROL_CHARACTER.search(text):
        raise BadLine(row.line, f"the {column} {quoted(text)} holds a line break or another control character.")
    return text
