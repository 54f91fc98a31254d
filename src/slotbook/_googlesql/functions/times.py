"""Dates and times: building, adding, truncating, differences and parts."""

from collections.abc import Callable

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import coerce
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.interval_texts import DAY_LENGTH, UNITS
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.functions.zones import to_instant, to_local
from slotbook._googlesql.text_values import WEEKDAY_NAMES
from slotbook._googlesql.types import DATE, DATETIME, INT64, TIME, TIMESTAMP
from slotbook._googlesql.values import Value, apply, failing

MAX_GENERATED = 16_000_000  # elements of an array: about BigQuery's 100 MB for a row

_MICROSECONDS = {part: unit.microseconds for part, unit in UNITS.items() if unit.microseconds} | {"DAY": DAY_LENGTH}
_MONTHS = {part: unit.months for part, unit in UNITS.items() if unit.months}
# How many days after a Monday each kind of week starts.
_WEEKS = {"WEEK": 6, "ISOWEEK": 0, **{f"WEEK({day.upper()})": n for n, day in enumerate(WEEKDAY_NAMES)}}
_CLOCK_PARTS = {
    "MICROSECOND": "microsecond($1) % 1000000",
    "MILLISECOND": "millisecond($1) % 1000",
    **{part: f"{part.lower()}($1)" for part in ("SECOND", "MINUTE", "HOUR")},
}
_CALENDAR_PARTS = {
    **{part: f"{part.lower()}($1)" for part in ("DAY", "DAYOFYEAR", "MONTH", "QUARTER", "YEAR", "ISOYEAR")},
    **{week: f"(dayofyear($1) + 6 - (isodow($1) + {6 - start}) % 7) // 7" for week, start in _WEEKS.items()},
    "DAYOFWEEK": "dayofweek($1) + 1",
    "ISOWEEK": "week($1)",
}
_INTERVAL_PARTS = ("YEAR", "MONTH", "DAY", *_CLOCK_PARTS)


def in_range(value: Value) -> Value:
    """DuckDB's dates go beyond the years 1 to 9999."""
    outside = "$1 < DATE '0001-01-01' OR $1 >= DATE '10000-01-01'"
    return apply(failing(outside, f"The {value.type} is out of range", "$1"), value.type, value)


def microseconds_in(part: str) -> int:
    if part not in _MICROSECONDS:
        raise QueryError(f"The part {part} is not allowed here. Use one from MICROSECOND to DAY.")
    return _MICROSECONDS[part]


def calendar_step(amount: Value, part: str) -> Value:
    if part in _MONTHS:
        return apply(f"to_months(($1 * {_MONTHS[part]})::INTEGER)", types.INTERVAL, amount)
    if part not in ("DAY", "WEEK"):
        raise QueryError(f"The part {part} is not allowed here.")
    return apply(f"to_days(($1 * {7 if part == 'WEEK' else 1})::INTEGER)", types.INTERVAL, amount)


def _check_part(value: Value, part: str) -> None:
    is_known = part in (*_MICROSECONDS, *_MONTHS, *_WEEKS, "ISOYEAR")
    if not is_known or (value.type in (DATE, TIME) and (part in _CLOCK_PARTS) != (value.type == TIME)):
        raise QueryError(f"A {value.type} has no part {part}.")


def _moved(sign: str) -> Callable[[Value, Value, Value], Value]:
    def move(value: Value, amount: Value, part: Value) -> Value:
        _check_part(value, part.known)
        if value.type == TIME:
            step = f"$2 % {_MICROSECONDS['DAY'] // microseconds_in(part.known)} * {microseconds_in(part.known)}"
            return apply(f"($1 {sign} to_microseconds({step}))", TIME, value, amount)
        if value.type == TIMESTAMP or part.known in _CLOCK_PARTS:
            interval = apply(f"to_microseconds($1 * {microseconds_in(part.known)})", types.INTERVAL, amount)
        else:
            interval = calendar_step(amount, part.known)
        return in_range(apply(f"($1 {sign} $2)::{value.type.duckdb}", value.type, value, interval))

    return move


def _floor(local: Value, part: str) -> Value:
    if local.type == TIME:
        return apply(f"date_trunc('{part}', DATE '1970-01-01' + $1)::TIME", TIME, local)
    if part in _WEEKS:
        shift = f"INTERVAL {_WEEKS[part]} DAY"
        return apply(f"(date_trunc('week', $1 - {shift}) + {shift})::{local.type.duckdb}", local.type, local)
    return apply(f"date_trunc('{part}', $1)::{local.type.duckdb}", local.type, local)


def _truncate(value: Value, part: Value, zone: Value | None = None) -> Value:
    _check_part(value, part.known)
    if zone is None or value.type != TIMESTAMP:
        return in_range(_floor(value, part.known)) if part.known in _WEEKS else _floor(value, part.known)
    if part.known not in _CLOCK_PARTS:
        return to_instant(_floor(to_local(value, zone), part.known), zone)

    def within_the_hour(instant: Value) -> Value:
        local = to_local(instant, zone)
        return apply(f"($1 - ($2 - date_trunc('{part.known}', $2)))", TIMESTAMP, instant, local)

    return values.once([value], within_the_hour)


def _difference(later: Value, earlier: Value, part: Value) -> Value:
    """Whole units between instants and between times of day, but boundaries crossed between dates and datetimes."""
    _check_part(later, part.known)
    if later.type in (TIMESTAMP, TIME):
        if later.type == TIME:
            later, earlier = _floor(later, part.known), _floor(earlier, part.known)
        return apply(f"((epoch_us($1) - epoch_us($2)) // {microseconds_in(part.known)})", INT64, later, earlier)
    if part.known == "ISOYEAR":
        return apply("(isoyear($1) - isoyear($2))", INT64, later, earlier)
    floors = _floor(later, part.known), _floor(earlier, part.known)
    if part.known in _MONTHS:
        return apply(f"(date_diff('month', $2, $1) // {_MONTHS[part.known]})", INT64, *floors)
    length = 7 * _MICROSECONDS["DAY"] if part.known in _WEEKS else _MICROSECONDS[part.known]
    return apply(f"((epoch_us($1) - epoch_us($2)) // {length})", INT64, *floors)


# Each family also takes the other types, and then follows the rules of its argument's type.
for _family, _kinds in {
    "DATE": ("DATE", "DATETIME", "TIMESTAMP"),
    "DATETIME": ("DATETIME", "TIMESTAMP"),
    "TIMESTAMP": ("TIMESTAMP", "DATETIME"),
    "TIME": ("TIME",),
}.items():
    for _kind in _kinds:
        rule(f"{_family}_ADD", f"{_kind} STEP KEYWORD", _moved("+"))
        rule(f"{_family}_SUB", f"{_kind} STEP KEYWORD", _moved("-"))
        rule(f"{_family}_DIFF", f"{_kind} {_kind} KEYWORD", _difference)
        rule(f"{_family}_TRUNC", f"{_kind} KEYWORD", _truncate)
rule("DATE_TRUNC, DATETIME_TRUNC, TIMESTAMP_TRUNC", "TIMESTAMP KEYWORD STRING", _truncate)
rule("+", "DATE INT64", lambda day, days: _moved("+")(day, days, values.keyword("DAY")))
rule("+", "INT64 DATE", lambda days, day: _moved("+")(day, days, values.keyword("DAY")))
rule("-", "DATE INT64", lambda day, days: _moved("-")(day, days, values.keyword("DAY")))


@rules(
    "EXTRACT",
    *(f"{kind} KEYWORD" for kind in ("DATE", "DATETIME", "TIMESTAMP", "TIME", "INTERVAL")),
    "TIMESTAMP KEYWORD STRING",
)
def _extract(value: Value, part: Value, zone: Value | None = None) -> Value:
    local = to_local(value, zone)
    if part.known in ("DATE", "TIME", "DATETIME") and local.type == DATETIME:
        return apply(f"$1::{types.Type(part.known).duckdb}", types.Type(part.known), local)
    parts = {DATE: _CALENDAR_PARTS, TIME: _CLOCK_PARTS}.get(local.type, _CALENDAR_PARTS | _CLOCK_PARTS)
    if part.known not in parts or (value.type == types.INTERVAL and part.known not in _INTERVAL_PARTS):
        raise QueryError(f"A {value.type} has no part {part.known}.")
    return apply(f"({parts[part.known]})", INT64, local)


@rules("LAST_DAY", "DATE", "DATE KEYWORD", "DATETIME", "DATETIME KEYWORD")
def _last_day(value: Value, part: Value | None = None) -> Value:
    unit = part.known if part else "MONTH"
    if unit == "ISOYEAR":
        return in_range(apply("(date_trunc('isoyear', make_date(isoyear($1) + 1, 2, 1))::DATE - 1)", DATE, value))
    if unit not in (*_MONTHS, *_WEEKS):
        raise QueryError(f"LAST_DAY does not take the part {unit}.")
    length = f"{_MONTHS[unit]} MONTH" if unit in _MONTHS else "7 DAY"
    return in_range(apply(f"(($1 + INTERVAL {length})::DATE - 1)", DATE, _floor(value, unit)))


def _local_as(target: types.Type) -> Callable[..., Value]:
    return lambda instant, zone=None: apply(f"$1::{target.duckdb}", target, to_local(instant, zone))


for _type in (DATE, DATETIME, TIME):
    rule(_type.kind, f"{_type} -> {_type}", "$1")
    rule(_type.kind, "TIMESTAMP", _local_as(_type))
    rule(_type.kind, "TIMESTAMP STRING", _local_as(_type))
rule("DATE", "DATETIME -> DATE", "$1::DATE")
rule("TIME", "DATETIME -> TIME", "$1::TIME")
rule("DATETIME", "DATE TIME -> DATETIME", "($1 + $2)")
rule("DATE", "INT64 INT64 INT64", lambda *parts: in_range(apply("make_date($1, $2, $3)", DATE, *parts)))
rule("TIMESTAMP", "TIMESTAMP -> TIMESTAMP", "$1")


def _since_midnight(hour: Value, minute: Value, second: Value) -> Value:
    """A leap second is the first of the next minute."""
    is_valid = "$1 BETWEEN 0 AND 23 AND $2 BETWEEN 0 AND 59 AND $3 BETWEEN 0 AND 60"
    seconds = "to_seconds(($1 * 60 + $2) * 60 + $3)"
    elapsed = failing(f"NOT ({is_valid}) AND $1 | $2 | $3 IS NOT NULL", "Invalid time", seconds)
    return apply(elapsed, types.INTERVAL, hour, minute, second)


@rules("TIME", "INT64 INT64 INT64")
def _time(*parts: Value) -> Value:
    return apply("(TIME '00:00:00' + $1)", TIME, _since_midnight(*parts))


@rules("DATETIME", " ".join(["INT64"] * 6))
def _datetime(*parts: Value) -> Value:
    def built(*bound: Value) -> Value:
        template = "CASE WHEN $1 | $2 | $3 | $4 | $5 | $6 IS NOT NULL THEN make_date($1, $2, $3) + $7 END"
        return apply(template, DATETIME, *bound, _since_midnight(*bound[3:]))

    return in_range(values.once(parts, built))


@rules("TIMESTAMP", "DATE", "DATETIME", "DATE STRING", "DATETIME STRING")
def _timestamp(local: Value, zone: Value | None = None) -> Value:
    return to_instant(coerce(local, DATETIME), zone)


def _from_unix(unit: int) -> Callable[[Value], Value]:
    return lambda count: in_range(apply(f"make_timestamp($1 * {unit})", TIMESTAMP, count))


for _name, _part in (("SECONDS", "SECOND"), ("MILLIS", "MILLISECOND"), ("MICROS", "MICROSECOND")):
    rule(f"TIMESTAMP_{_name}", "INT64", _from_unix(_MICROSECONDS[_part]))
    rule(f"UNIX_{_name}", "TIMESTAMP -> INT64", f"(epoch_us(date_trunc('{_part}', $1)) // {_MICROSECONDS[_part]})")
rule("UNIX_DATE", "DATE -> INT64", "($1 - DATE '1970-01-01')")
rule("DATE_FROM_UNIX_DATE", "INT64", lambda days: in_range(apply("(DATE '1970-01-01' + $1::INTEGER)", DATE, days)))
