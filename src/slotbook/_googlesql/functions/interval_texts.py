"""An INTERVAL's three fields, from text and as ISO 8601 text."""

import re
from typing import NamedTuple

from slotbook._googlesql.errors import QueryError


class Fields(NamedTuple):
    """They never carry into each other, as a month has no fixed number of days."""

    months: int = 0
    days: int = 0
    microseconds: int = 0


UNITS = {
    "YEAR": Fields(months=12),
    "QUARTER": Fields(months=3),
    "MONTH": Fields(months=1),
    "WEEK": Fields(days=7),
    "DAY": Fields(days=1),
    "HOUR": Fields(microseconds=3600 * 10**6),
    "MINUTE": Fields(microseconds=60 * 10**6),
    "SECOND": Fields(microseconds=10**6),
    "MILLISECOND": Fields(microseconds=10**3),
    "MICROSECOND": Fields(microseconds=1),
}
DAY_LENGTH = 24 * UNITS["HOUR"].microseconds
LIMITS = Fields(120_000, 3_660_000, 3_660_000 * DAY_LENGTH)

# What stands before each part, unless it is the first. A part after a space has a sign of its own.
_SEPARATORS = {"YEAR": "", "MONTH": "-", "DAY": " ", "HOUR": " ", "MINUTE": ":", "SECOND": ":"}
_PARTS = tuple(_SEPARATORS)
# CAST cannot tell MONTH TO DAY from DAY TO HOUR, nor HOUR TO MINUTE from MINUTE TO SECOND.
_UNAMBIGUOUS_SPANS = tuple(
    _PARTS[first:end] for first in range(4) for end in range(first + (3 if first else 2), len(_PARTS) + 1)
)
_WHOLE, _DECIMALS = r"\d{1,19}", r"\.\d{1,6}"
_ISO_8601 = rf"P(?=.)((?:-?{_WHOLE}[YMWD])*)(?:T((?:-?{_WHOLE}(?:[HMS]|[.,]\d{{1,6}}S))*))?"
_ISO_UNITS = {"Y": "YEAR", "M": "MONTH", "W": "WEEK", "D": "DAY"}, {"H": "HOUR", "M": "MINUTE", "S": "SECOND"}


def unit_of(part: str) -> Fields:
    if part not in UNITS:
        raise QueryError(f"An INTERVAL has no part {part}.")
    return UNITS[part]


def read_literal(text: str, parts: str) -> Fields:
    """The text of INTERVAL '1:30' HOUR TO MINUTE, or of INTERVAL '90' MINUTE."""
    first, _, last = parts.partition(" TO ")
    if not last:
        unit_of(first)
        is_amount = re.fullmatch(
            rf"[+-]?(?:{_WHOLE}" + rf"|\d{{0,19}}{_DECIMALS}" * (first == "SECOND") + ")", text, re.ASCII
        )
        return _total(text, [(text, first)] if is_amount else None)
    if first not in _PARTS or last not in _PARTS[_PARTS.index(first) + 1 :]:
        raise QueryError(f"An INTERVAL cannot run from {first} to {last}.")
    return _total(text, _amounts(text, _PARTS[_PARTS.index(first) : _PARTS.index(last) + 1]))


def read_interval(text: str) -> Fields:
    """As CAST reads it."""
    if match := re.fullmatch(_ISO_8601, text, re.ASCII):
        amounts = [
            (amount.replace(",", "."), units[letter])
            for half, units in zip(match.groups(""), _ISO_UNITS, strict=True)
            for amount, letter in re.findall("([^A-Z]+)(.)", half)
        ]
        return _total(text, amounts)
    return _total(text, next(filter(None, (_amounts(text, span) for span in _UNAMBIGUOUS_SPANS)), None))


def iso_8601(months: int, days: int, microseconds: int) -> str:
    def written(total: int, *terms: tuple[object, str]) -> str:
        return "".join(f"{'-' * (total < 0)}{amount}{letter}" for amount, letter in terms if amount)

    minutes, rest = divmod(abs(microseconds), UNITS["MINUTE"].microseconds)
    seconds = rest and f"{rest / 10**6:.6f}".rstrip("0").rstrip(".")
    calendar = written(months, (abs(months) // 12, "Y"), (abs(months) % 12, "M")) + written(days, (abs(days), "D"))
    clock = written(microseconds, (minutes // 60, "H"), (minutes % 60, "M"), (seconds, "S"))
    return f"P{calendar}T{clock}" if clock else f"P{calendar or '0Y'}"


def _amounts(text: str, span: tuple[str, ...]) -> list[tuple[str, str]] | None:
    """Each part's signed amount. A sign holds up to the next space."""
    separators = ["", *(_SEPARATORS[part] for part in span[1:])]
    pattern = "".join(f"{each}[+-]?{_WHOLE}" if each in ("", " ") else each + _WHOLE for each in separators)
    if not re.fullmatch(pattern + f"(?:{_DECIMALS})?" * (span[-1] == "SECOND"), text, re.ASCII):
        return None
    amounts = ["-" * word.startswith("-") + digits for word in text.split() for digits in re.findall(r"[\d.]+", word)]
    return list(zip(amounts, span, strict=True))


def _total(text: str, amounts: list[tuple[str, str]] | None) -> Fields:
    if amounts is None:
        raise QueryError(f"Invalid INTERVAL value: {text[:100]!r}.")
    total = Fields()
    for amount, part in amounts:
        whole, _, decimals = amount.partition(".")
        millionths = int(whole + decimals.ljust(6, "0"))
        total = Fields(*(field + millionths * size // 10**6 for field, size in zip(total, UNITS[part], strict=True)))
    if any(abs(field) > limit for field, limit in zip(total, LIMITS, strict=True)):
        raise QueryError(f"The INTERVAL is out of range: {text[:100]!r}.")
    return total
