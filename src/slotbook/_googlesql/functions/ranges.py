"""RANGE values. An unbounded end is infinite, so DuckDB compares and sorts ranges as GoogleSQL does."""

import re
from datetime import date

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.interval_texts import DAY_LENGTH
from slotbook._googlesql.functions.intervals import field_templates
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.functions.times import MAX_GENERATED
from slotbook._googlesql.text_values import read_value
from slotbook._googlesql.types import DATE, DATETIME, TIMESTAMP, Type
from slotbook._googlesql.values import Value, apply, failing

_LOW, _HIGH = "struct_extract($1, 'low')", "struct_extract($1, 'high')"
_OTHER_LOW, _OTHER_HIGH = "struct_extract($2, 'low')", "struct_extract($2, 'high')"
_OVERLAPS = f"({_LOW} < {_OTHER_HIGH} AND {_OTHER_LOW} < {_HIGH})"
_RANGES = [types.range_of(each) for each in (DATE, DATETIME, TIMESTAMP)]
_MONTHS, _DAYS, _MICROS = field_templates("$2")
_STEPS = {
    DATE: ("days or of months", f"{_MICROS} != 0"),
    DATETIME: ("months or of shorter parts", "false"),
    TIMESTAMP: ("days or of shorter parts", f"{_MONTHS} != 0"),
}


def read_ends(text: str, kind: str, zone: str) -> list[object]:
    """The start and the end in a range's text. None is unbounded."""
    match = re.fullmatch(r"\[([^,\s](?:[^,]*[^,\s])?), ([^,\s](?:[^,]*[^,\s])?)\)", text)
    if match is None:
        raise QueryError(f"Invalid RANGE<{kind}> value: {text[:100]!r}. Write it as [START, END).")
    low, high = (
        None if end.upper() in ("UNBOUNDED", "NULL") else read_value(end, kind, zone) for end in match.groups()
    )
    if isinstance(low, date) and isinstance(high, date) and low >= high:
        raise QueryError("A range must start before it ends.")
    return [low, high]


@rules("RANGE", *(f"{each.element} {each.element}" for each in _RANGES))
def between(low: Value, high: Value) -> Value:
    packed = "struct_pack(low := coalesce($1, '-infinity'), high := coalesce($2, 'infinity'))"
    return apply(failing("$1 >= $2", "A range must start before it ends", packed), types.range_of(low.type), low, high)


def ends_of(span: Value) -> list[Value]:
    """NULL where it is unbounded."""
    return [apply(f"CASE WHEN isfinite({end}) THEN {end} END", span.type.element, span) for end in (_LOW, _HIGH)]


@rules("RANGE_INTERSECT", *(f"{each} {each}" for each in _RANGES))
def _intersection(first: Value, second: Value) -> Value:
    shared = f"struct_pack(low := greatest({_LOW}, {_OTHER_LOW}), high := least({_HIGH}, {_OTHER_HIGH}))"
    template = failing(f"NOT {_OVERLAPS}", "The ranges do not overlap", f"CASE WHEN {_OVERLAPS} THEN {shared} END")
    return apply(template, first.type, first, second)


@rules("GENERATE_RANGE_ARRAY", *(f"{each} INTERVAL{last}" for each in _RANGES for last in ("", " BOOL")))
def _split(span: Value, step: Value, keeps_partial: Value | None = None) -> Value:
    element: Type = span.type.element
    length = f"({_DAYS} * {DAY_LENGTH} + {_MICROS})"
    count = f"1 + if({_MONTHS} = 0, (epoch_us({_HIGH}) - epoch_us({_LOW})) // {length}, "
    count += f"date_diff('month', {_LOW}, {_HIGH}) // {_MONTHS})"

    def boundary(n: str) -> str:
        # Counted from the start, so that a short month does not shift the days after it.
        return f"({_LOW} + to_months(({_MONTHS} * {n})::INTEGER) + to_microseconds({length} * {n}))::{element.duckdb}"

    pieces = f"list_transform(range({count}), lambda n: struct_pack(a := {boundary('n')}, b := {boundary('(n + 1)')}))"
    kept = f"list_filter({pieces}, lambda piece: piece.b <= {_HIGH} OR (piece.a < {_HIGH} AND $3))"
    template = f"list_transform({kept}, lambda piece: struct_pack(low := piece.a, high := least(piece.b, {_HIGH})))"
    allowed, has_other_part = _STEPS[element]
    is_unfit = f"least({_MONTHS}, {_DAYS}, {_MICROS}) < 0 OR ({_MONTHS} = 0) = ({length} = 0) OR {has_other_part}"
    for condition, message in (
        (f"{count} > {MAX_GENERATED}", "The generated array is too long"),
        (f"isinf({_LOW}) OR isinf({_HIGH})", "GENERATE_RANGE_ARRAY cannot split an unbounded range"),
        (is_unfit, f"The step for a {span.type} must be a positive number of {allowed}"),
    ):
        template = failing(condition, message, template)
    template = f"CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL AND $3 IS NOT NULL THEN {template} END"
    return apply(template, types.array_of(span.type), span, step, keeps_partial or values.constant(True, types.BOOL))


for _range in _RANGES:
    rule("RANGE_START", str(_range), lambda span: ends_of(span)[0])
    rule("RANGE_END", str(_range), lambda span: ends_of(span)[1])
    rule("RANGE_CONTAINS", f"{_range} {_range.element} -> BOOL", f"({_LOW} <= $2 AND $2 < {_HIGH})")
    rule("RANGE_CONTAINS", f"{_range} {_range} -> BOOL", f"({_LOW} <= {_OTHER_LOW} AND {_OTHER_HIGH} <= {_HIGH})")
    rule("RANGE_OVERLAPS", f"{_range} {_range} -> BOOL", _OVERLAPS)
