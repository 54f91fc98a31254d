"""JSON text: finding a path in it, and writing GoogleSQL's values as it."""

import base64
import json
import math
import re
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.text_values import float_text
from slotbook._googlesql.types import JSON, TIMESTAMP, Type

_STEP = re.compile(r"""\.([^.\[\]"'*\s]+)|\."((?:\\.|[^"])*)"|\['((?:\\.|[^'])*)'\]|\[(\d+)\]""")
_SPACE = re.compile(r"[ \t\n\r]*")


class Number(str):
    """A number as it was written."""


class Members(list[tuple[str, object]]):
    """An object's members in their order, repeated keys included."""


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


_DECODER = json.JSONDecoder(
    parse_float=Number, parse_int=Number, parse_constant=_refuse_constant, object_pairs_hook=Members
)
MISSING = object()


def steps_of(path: str) -> list[str | int]:
    if not path.startswith("$") or _STEP.sub("", path[1:]).strip("."):
        raise QueryError(f"Invalid or unsupported JSONPath: {path}.")
    return [
        int(index) if index else name or re.sub(r"\\(.)", r"\1", double + single)
        for name, double, single, index in _STEP.findall(path)
    ]


def find(text: str, steps: list[str | int]) -> object:
    """The value at the path, or MISSING. Like BigQuery, it reads no further, so a later fault is no matter."""
    try:
        at = _after_space(text, 0)
        for step in steps:
            at = next(start for key, start in _children(text, at) if key == step)
        return _DECODER.raw_decode(text, at)[0]
    except (ValueError, IndexError, StopIteration, RecursionError):
        return MISSING


def _after_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def _children(text: str, at: int) -> Iterator[tuple[str | int, int]]:
    """Each member's key or element's position, and where its value starts."""
    opening = text[at]
    position = 0
    while opening in "{[" and (position == 0 or text[at] == ","):
        at = _after_space(text, at + 1)
        key: str | int = position
        if opening == "{":
            key, at = _DECODER.raw_decode(text, at)
            at = _after_space(text, _after_space(text, at) + 1)
        yield key, at
        at = _after_space(text, _DECODER.raw_decode(text, at)[1])
        position += 1


def written(value: object) -> str:
    if isinstance(value, Number):
        return str(value)
    if isinstance(value, Members):
        return "{" + ",".join(f"{written(key)}:{written(member)}" for key, member in value) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(written, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def normalized(text: str) -> str:
    """The text of a JSON-typed value: sorted keys, the first of repeated ones, and numbers in one spelling."""

    def number(digits: str) -> int | float:
        if re.fullmatch(r"-?\d+", digits) and -(2**63) <= int(digits) < 2**64:
            return int(digits)
        if not math.isfinite(nearest := float(digits)) or Decimal(repr(nearest)) != Decimal(digits):
            raise ValueError(f"the number {digits} does not fit FLOAT64 exactly")
        return nearest

    try:
        parsed = json.loads(
            text,
            parse_float=number,
            parse_int=number,
            parse_constant=_refuse_constant,
            object_pairs_hook=lambda pairs: dict(reversed(pairs)),
        )
    except (ValueError, RecursionError) as error:
        raise QueryError(f"Invalid JSON: {error}.") from None
    return json.dumps(parsed, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def time_text(value: date | time, separator: str = "T") -> str:
    """ISO 8601, with none, three or six decimals."""
    text = value.isoformat(separator) if isinstance(value, datetime) else value.isoformat()
    return text.removesuffix("000") if "." in text else text


def as_json(value: Any, of_type: Type, *, quotes_wide_numbers: bool) -> object:
    """A GoogleSQL value in the form that `written` takes."""
    if value is None or of_type.kind in ("BOOL", "STRING"):
        return value
    if of_type == JSON:
        return _DECODER.decode(value)
    if of_type.kind == "ARRAY":
        return [as_json(element, of_type.element, quotes_wide_numbers=quotes_wide_numbers) for element in value]
    if of_type.kind == "STRUCT":
        fields = zip(of_type.names, value.values(), of_type.members, strict=True)
        return Members(
            (name or "", as_json(field, member, quotes_wide_numbers=quotes_wide_numbers))
            for name, field, member in fields
        )
    if isinstance(value, float):
        # A JSON value keeps a whole FLOAT64 a float, and JSON text does not.
        digits = float_text(value) if quotes_wide_numbers else repr(value)
        return Number(digits) if math.isfinite(value) else json.dumps(value)
    if isinstance(value, int | Decimal):
        digits = f"{value:f}".rstrip("0").rstrip(".") if isinstance(value, Decimal) else str(value)
        return digits if quotes_wide_numbers and (abs(Decimal(value)) > 2**53 or "." in digits) else Number(digits)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, date | time):
        return time_text(value) + "Z" * (of_type == TIMESTAMP)
    raise unsupported(f"{of_type} values in JSON")
