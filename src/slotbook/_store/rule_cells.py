"""Reads the cells that the owners' and the workloads' files share: a rule's field and pattern."""

import re

from slotbook._store.sheet import BadLine, Row, quoted

_FIELD = re.compile(r"(user|project|folder|reservation|dataset)|label\s*:\s*(\S+)", re.IGNORECASE)
_MAX_CELL_LENGTH = 1024
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ROUNDED_NUMBER = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+")
# What a number format, or an attempt to keep a number as text, makes of a folder's number. No digit is lost.
_DRESSED_NUMBER = re.compile(r"""(?:'|=")?([0-9]{6,}|[0-9]{1,3}(?:[,.'’\s][0-9]{3}){2,})(?:[.,]00?)?"?""")  # noqa: RUF001


def looks_like_rule(cells: list[str]) -> bool:
    return sum(map(bool, cells)) >= 3 and any(map(_FIELD.fullmatch, cells))


def check_comment(first_cell: str, line: int, cells: list[str]) -> None:
    """Teams are often named after their chat channels."""
    if re.match(r"#\w", cells[0]) and looks_like_rule(cells):
        raise BadLine(
            line,
            f"{quoted(cells[0])} could be {first_cell} or begin a comment. Remove the #, or put a space after it.",
        )


def read_field(row: Row, fields: tuple[str, ...]) -> str:
    """One of `fields`, or a label."""
    advice = f"Use {', '.join(fields)} or label:KEY."
    text = read_text(row, "field", advice)
    match = _FIELD.fullmatch(text)
    if not match or (match[1] and match[1].lower() not in fields):
        raise BadLine(row.line, f"{quoted(text)} is not a field. {advice}")
    return match[1].lower() if match[1] else f"label:{match[2]}"


def read_pattern(row: Row, field: str) -> str:
    pattern = read_text(row, "pattern", "Write * to match everything.")
    if _ROUNDED_NUMBER.fullmatch(pattern):
        raise BadLine(
            row.line,
            f"{quoted(pattern)} is a number that a spreadsheet has rounded. "
            "Format the column as text, and enter all its digits again.",
        )
    if field == "folder" and (number := _DRESSED_NUMBER.fullmatch(pattern)):
        return re.sub(r"\D", "", number[1])
    return pattern


def read_text(row: Row, column: str, advice_if_empty: str) -> str:
    text = row.cells[column]
    if not text:
        raise BadLine(row.line, f"the {column} is empty. {advice_if_empty}")
    if len(text) > _MAX_CELL_LENGTH:
        raise BadLine(row.line, f"the {column} is longer than the limit of {_MAX_CELL_LENGTH:,} characters.")
    if _CONTROL_CHARACTER.search(text):
        raise BadLine(row.line, f"the {column} {quoted(text)} holds a line break or another control character.")
    return text
