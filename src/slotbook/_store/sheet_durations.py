"""Reads a length of time as people and spreadsheets write it."""

import re
from datetime import timedelta

from slotbook._arguments import parse_duration
from slotbook._store.sheet import BadLine, Row, quoted

_UNITS = {"s": "s|secs?|seconds?", "m": "m|mins?|minutes?", "h": "h|hrs?|hours?", "d": "d|days?"}
_NUMBER = r"[0-9]{1,8}(?:[.,][0-9]{1,9})?"
# From days down to milliseconds, each at most once.
_IN_WORDS = re.compile(
    "".join(rf"(?:(?P<{unit}>{_NUMBER})\s*(?:{_UNITS[unit]})\.?\s*)?" for unit in "dhms")
    + rf"(?:(?P<ms>{_NUMBER})\s*(?:ms|milliseconds?))?"
)
_ON_A_CLOCK = re.compile(r"(?P<h>[0-9]{1,4}):(?P<m>[0-5][0-9]):(?P<s>[0-5][0-9](?:[.,][0-9]{1,9})?)")
_ADVICE = "Write it like 30s, 5m, 2h or 0:05:00."


def read_seconds(row: Row, column: str) -> float | None:
    """None for an empty cell."""
    text = row.cells[column].lower()
    if not text:
        return None
    if re.fullmatch(r"0+([.,:]0+)?", text):
        return 0.0
    cell = f"the {column} {quoted(row.cells[column])}"
    if re.fullmatch(_NUMBER, text):
        raise BadLine(row.line, f"{cell} has no unit. {_ADVICE}")
    if re.fullmatch(r"[0-9]+:[0-9]{2}", text):
        raise BadLine(row.line, f"{cell} could be hours and minutes, or minutes and seconds. {_ADVICE}")
    if re.match(r"[1-9][0-9]{0,2},[0-9]{3}(?![0-9])", text):
        raise BadLine(row.line, f"the comma in {cell} could mark thousands or decimals. {_ADVICE}")
    if not (match := _ON_A_CLOCK.fullmatch(text) or _IN_WORDS.fullmatch(text)):
        raise BadLine(row.line, f"{cell} is not a duration. {_ADVICE}")
    parts = [_part(number.replace(",", "."), unit) for unit, number in match.groupdict().items() if number]
    return sum(parts, timedelta()).total_seconds()


def _part(number: str, unit: str) -> timedelta:
    return timedelta(milliseconds=float(number)) if unit == "ms" else parse_duration(number + unit, unit)
