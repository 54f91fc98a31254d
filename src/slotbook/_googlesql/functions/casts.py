"""CAST, SAFE_CAST and typed literals."""

import math
import re
from decimal import Decimal

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import can_coerce, coerce
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import json_values
from slotbook._googlesql.functions.intervals import interval_text
from slotbook._googlesql.functions.ranges import range_literal
from slotbook._googlesql.functions.registry import python_rules, rule, rules
from slotbook._googlesql.functions.time_formats import format_time
from slotbook._googlesql.functions.zones import to_local
from slotbook._googlesql.text_values import READABLE_KINDS, float_text, read_value
from slotbook._googlesql.types import FLOAT64, INT64, NUMERIC, STRING, TIMESTAMP, Type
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
    ("TIMESTAMP", "STRING"): f"(strftime($1, '%Y-%m-%d %H:%M:%S') || {_FRACTION.format('$1')} || '+00')",
    ("TIME", "STRING"): "(left($1::VARCHAR, 8) || " + _FRACTION.format("DATE '1970-01-01' + $1") + ")",
    ("STRING", "BYTES"): "encode($1)",
    ("BYTES", "STRING"): "decode($1)",
    **dict.fromkeys((("DATE", "TIMESTAMP"), ("DATETIME", "TIMESTAMP"), ("TIMESTAMP", "DATETIME")), "$1::TIMESTAMP"),
    **dict.fromkeys((("DATETIME", "DATE"), ("TIMESTAMP", "DATE")), "$1::DATE"),
    **dict.fromkeys((("DATETIME", "TIME"), ("TIMESTAMP", "TIME")), "$1::TIME"),
}


def cast(value: Value, target: Type, is_safe: bool = False) -> Value:
    if value.type == STRING and target.kind in READABLE_KINDS:
        return _from_text(value, target, is_safe)
    if can_coerce(value, target):
        result = coerce(value, target)
        return result._replace(literal=None, digits=None, parts=None if target.kind == "ARRAY" else result.parts)
    if is_safe:
        return values.once([value], lambda bound: Value(f"TRY({cast(bound, target).sql})", target))
    if value.type.kind == target.kind == "STRUCT" and len(value.type.members) == len(target.members):
        return values.unless_null(
            value, lambda row: values.struct(target.names, list(map(cast, values.fields(row), target.members)))
        )
    if template := _IN_SQL.get((value.type.kind, target.kind)):
        return apply(template, target, value)
    if (value.type, target) == (FLOAT64, STRING):
        return values.in_python(float_text, STRING, value)
    if (value.type, target) == (FLOAT64, NUMERIC):
        return values.in_python(_float_as_numeric, NUMERIC, value)
    if (value.type, target) == (types.INTERVAL, STRING):
        return interval_text(value)
    raise QueryError(f"Cannot cast {value.type} to {target}.")


def typed_literal(text: str, of_type: Type) -> Value:
    if of_type.kind == "RANGE":
        return range_literal(text, of_type)
    if of_type == types.JSON:
        return values.constant(json_values.normalized(text), of_type)
    return values.constant(read_value(text, of_type.kind), of_type)


def _from_text(text: Value, target: Type, is_safe: bool) -> Value:
    kind = values.keyword(target.kind)
    if text.known is not None and (found := _read_or_null(text.known, target.kind)) is not None:
        return values.constant(found, target)

    def read(bound: Value) -> Value:
        exact = values.in_python(_read_or_null if is_safe else read_value, target, bound, kind)
        if target != INT64:
            return exact
        return Value(f"if(regexp_full_match({bound.sql}, '-?[0-9]{{1,18}}'), {bound.sql}::BIGINT, {exact.sql})", INT64)

    return values.once([text], read)


def _read_or_null(text: str, kind: str) -> object:
    try:
        return read_value(text, kind)
    except QueryError:
        return None


def _float_as_numeric(number: float) -> object:
    return read_value(f"{Decimal(number):f}" if math.isfinite(number) else str(number), "NUMERIC")


@python_rules("PARSE_NUMERIC", "STRING -> NUMERIC")
def _parse_numeric(text: str) -> object:
    """Unlike CAST, it takes commas before the point, and a sign after the number."""
    match = re.fullmatch(r"\s*([+-]?)\s*([\d,]*)(\S*?)\s*([+-]?)\s*", text)
    return read_value(match[1] + match[4] + match[2].replace(",", "") + match[3] if match else text, "NUMERIC")


@rules("STRING", "TIMESTAMP", "TIMESTAMP STRING")
def _timestamp_text(instant: Value, zone: Value | None = None) -> Value:
    offset = format_time(values.constant("%Ez", STRING), instant, zone)
    return apply("($1 || regexp_replace($2, ':00$', ''))", STRING, cast(to_local(instant, zone), STRING), offset)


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
    rule(_kind, "STRING", lambda text, kind=_kind: cast(text, Type(kind)))
