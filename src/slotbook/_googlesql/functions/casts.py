"""CAST, SAFE_CAST and typed literals."""

import math
import re
from contextlib import suppress
from decimal import Decimal
from functools import partial

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import can_coerce, coerce
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import intervals, json_values, ranges
from slotbook._googlesql.functions.interval_texts import Fields, read_interval
from slotbook._googlesql.functions.registry import python_rules, rule, rules
from slotbook._googlesql.functions.time_formats import format_time
from slotbook._googlesql.functions.zones import to_instant, to_local, to_shown_local
from slotbook._googlesql.text_values import READABLE_KINDS, float_text, read_value
from slotbook._googlesql.types import DATE, DATETIME, FLOAT64, INT64, INTERVAL, NUMERIC, STRING, TIME, TIMESTAMP, Type
from slotbook._googlesql.values import Value, apply

_FRACTION = r"regexp_replace(strftime({}, '.%f'), '\.?(000)+$', '')"
_IN_SQL = {
    ("INT64", "BOOL"): "($1 != 0)",
    ("BOOL", "INT64"): "$1::BIGINT",
    ("FLOAT64", "INT64"): "round($1)::BIGINT",
    ("NUMERIC", "INT64"): "$1::BIGINT",
    ("NUMERIC", "STRING"): "rtrim(rtrim($1::VARCHAR, '0'), '.')",
    **dict.fromkeys((("INT64", "STRING"), ("BOOL", "STRING"), ("DATE", "STRING")), "$1::VARCHAR"),
    ("DATETIME", "STRING"): f"(strftime($1, '%Y-%m-%d %H:%M:%S') || {_FRACTION.format('$1')})",
    ("TIME", "STRING"): "(left($1::VARCHAR, 8) || " + _FRACTION.format("DATE '1970-01-01' + $1") + ")",
    ("STRING", "BYTES"): "encode($1)",
    ("BYTES", "STRING"): "decode($1)",
    ("DATETIME", "DATE"): "$1::DATE",
    ("DATETIME", "TIME"): "$1::TIME",
}


def cast(value: Value, target: Type, is_safe: bool = False, zone: Value | None = None) -> Value:
    """`zone` is the script's."""
    if value.type == STRING and target.kind in (*READABLE_KINDS, "INTERVAL", "RANGE"):
        return _from_text(value, target, is_safe, zone)
    if can_coerce(value, target):
        result = coerce(value, target)
        return result._replace(literal=None, digits=None, parts=None if target.kind == "ARRAY" else result.parts)
    if is_safe:
        return values.tried([value], lambda bound: cast(bound, target, zone=zone))
    if value.type.kind == target.kind == "STRUCT" and len(value.type.members) == len(target.members):
        each_cast = partial(cast, zone=zone)
        return values.unless_null(
            value, lambda row: values.struct(target.names, list(map(each_cast, values.fields(row), target.members)))
        )
    if template := _IN_SQL.get((value.type.kind, target.kind)):
        return apply(template, target, value)
    if value.type == TIMESTAMP and target in (DATE, DATETIME, TIME):
        return apply(f"$1::{target.duckdb}", target, to_local(value, zone))
    if value.type in (DATE, DATETIME) and target == TIMESTAMP:
        return to_instant(apply("$1::TIMESTAMP", DATETIME, value), zone)
    if (value.type, target) == (FLOAT64, NUMERIC):
        return values.in_python(_float_as_numeric, NUMERIC, value)
    match value.type.kind, target.kind:
        case "FLOAT64", "STRING":
            return values.in_python(float_text, STRING, value)
        case "TIMESTAMP", "STRING":
            return _timestamp_text(value, zone)
        case "INTERVAL", "STRING":
            return intervals.interval_text(value)
        case "RANGE", "STRING":
            return values.unless_null(value, partial(_range_text, zone=zone))
    raise QueryError(f"Cannot cast {value.type} to {target}.")


def typed_literal(text: str, of_type: Type, zone: Value | None = None) -> Value:
    if of_type == types.JSON:
        return values.constant(json_values.normalized(text), of_type)
    found = _read(text, of_type.kind, _element_kind(of_type), zone.known if zone else "UTC")
    if not isinstance(found, list):
        return values.constant(found, of_type)
    if of_type == INTERVAL:
        return intervals.constant(Fields(*found))
    return ranges.between(*(values.constant(end, of_type.element) for end in found))


def _from_text(text: Value, target: Type, is_safe: bool, zone: Value | None) -> Value:
    if text.known is not None:
        with suppress(QueryError):  # it fails only if a row needs it
            return typed_literal(text.known, target, zone)
    how = values.keyword(target.kind), values.keyword(_element_kind(target)), zone or values.constant("UTC", STRING)
    reader = partial(values.in_python, _read_or_null if is_safe else _read)

    def read(bound: Value) -> Value:
        if target == INTERVAL or target.kind == "RANGE":
            member = INT64 if target == INTERVAL else target.element
            return values.unless_null(reader(types.array_of(member), bound, *how), partial(_assembled, target))
        exact = reader(target, bound, *how)
        if target != INT64:
            return exact
        return Value(f"if(regexp_full_match({bound.sql}, '-?[0-9]{{1,18}}'), {bound.sql}::BIGINT, {exact.sql})", INT64)

    return values.once([text], read)


def _element_kind(of_type: Type) -> str:
    return of_type.element.kind if of_type.members else ""


def _read(text: str, kind: str, element_kind: str, zone: str) -> object:
    """An INTERVAL comes as the list of its fields, and a RANGE as that of its ends."""
    if kind == "INTERVAL":
        return list(read_interval(text))
    return ranges.read_ends(text, element_kind, zone) if kind == "RANGE" else read_value(text, kind, zone)


def _read_or_null(text: str, kind: str, element_kind: str, zone: str) -> object:
    try:
        return _read(text, kind, element_kind, zone)
    except QueryError:
        return None


def _assembled(target: Type, listed: Value) -> Value:
    members = [apply(f"$1[{n}]", listed.type.element, listed) for n in (1, 2, 3)]
    return intervals.of_fields(*members) if target == INTERVAL else ranges.between(*members[:2])


def _range_text(span: Value, zone: Value | None) -> Value:
    ends = [cast(end, STRING, zone=zone) for end in ranges.ends_of(span)]
    return apply("('[' || coalesce($1, 'UNBOUNDED') || ', ' || coalesce($2, 'UNBOUNDED') || ')')", STRING, *ends)


def _float_as_numeric(number: float) -> object:
    return read_value(f"{Decimal(number):f}" if math.isfinite(number) else str(number), "NUMERIC")


@python_rules("PARSE_NUMERIC", "STRING -> NUMERIC")
def _parse_numeric(text: str) -> object:
    """Unlike CAST, it takes commas before the point, and a sign after the number."""
    match = re.fullmatch(r"\s*([+-]?)\s*([\d,]*)(\S*?)\s*([+-]?)\s*", text)
    return read_value(match[1] + match[4] + match[2].replace(",", "") + match[3] if match else text, "NUMERIC")


@rules("STRING", "TIMESTAMP", "TIMESTAMP STRING")
def _timestamp_text(instant: Value, zone: Value | None = None) -> Value:
    if zone is None:
        return apply("($1 || '+00')", STRING, cast(to_local(instant, None), STRING))

    def written(bound: Value) -> Value:
        local, offset = to_shown_local(bound, zone), format_time(values.constant("%Ez", STRING), bound, zone)
        return apply("($1 || regexp_replace($2, ':00$', ''))", STRING, cast(local, STRING), offset)

    return values.once([instant], written)


@rules("TIMESTAMP", "STRING STRING")
def _timestamp_in_zone(text: Value, zone: Value) -> Value:
    return values.in_python(_read_in_zone, TIMESTAMP, text, zone)


def _read_in_zone(text: str, zone: str) -> object:
    if re.search(r":\d\d?(?:\.\d+)?(?: ?[+-]|[Zz]| \S)", text.strip()):
        raise QueryError("TIMESTAMP was given a time zone both in the text and beside it.")
    return read_value(text, "TIMESTAMP", zone)


for _kind in ("DATE", "DATETIME", "TIME"):
    rule("STRING", _kind, lambda value: cast(value, STRING))
for _kind in ("TIMESTAMP", "DATE", "DATETIME"):
    rule(_kind, "STRING", lambda text, zone=None, kind=_kind: cast(text, Type(kind), zone=zone))
