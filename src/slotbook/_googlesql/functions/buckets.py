"""DATE_BUCKET, DATETIME_BUCKET and TIMESTAMP_BUCKET."""

from datetime import datetime

from slotbook._googlesql import types, values
from slotbook._googlesql.functions.interval_texts import DAY_LENGTH
from slotbook._googlesql.functions.intervals import field_templates
from slotbook._googlesql.functions.registry import rules
from slotbook._googlesql.functions.times import in_range
from slotbook._googlesql.functions.zones import to_instant
from slotbook._googlesql.types import DATE, DATETIME, TIMESTAMP
from slotbook._googlesql.values import Value, apply, failing

# $1 is the value, $2 the width and $3 the origin.
_MONTHS, _DAYS, _MICROS = field_templates("$2")
_LENGTH = f"({_DAYS} * {DAY_LENGTH} + {_MICROS})"
_BY_LENGTH = f"$1 - to_microseconds(((epoch_us($1) - epoch_us($3)) % {_LENGTH} + {_LENGTH}) % {_LENGTH})"
_MONTHS_APART = "date_diff('month', $3, $1)"
# The last days of two months count as the same day.
_DAY = "if($1::DATE = last_day($1) AND $3::DATE = last_day($3), day($3), day($1))"
_IS_EARLIER_IN_MONTH = f"(({_DAY}, $1::TIMESTAMP::TIME) < (day($3), $3::TIMESTAMP::TIME))"
_WHOLE_MONTHS = f"({_MONTHS_APART} - {_IS_EARLIER_IN_MONTH}::INTEGER)"
_BY_MONTHS = f"$3 + to_months(({_WHOLE_MONTHS} - ({_WHOLE_MONTHS} % {_MONTHS} + {_MONTHS}) % {_MONTHS})::INTEGER)"
_WIDTHS = {
    DATE: ("days or of months", f"{_MICROS} != 0"),
    DATETIME: ("months, of days or of shorter parts", "false"),
    TIMESTAMP: ("days or of shorter parts", f"{_MONTHS} != 0"),
}


def default_origin(of_type: types.Type, zone: Value | None) -> Value:
    local = values.constant(datetime(1950, 1, 1), DATETIME)
    return to_instant(local, zone) if of_type == TIMESTAMP else values.plain(f"{local.sql}::{of_type.duckdb}", of_type)


@rules(
    "DATE_BUCKET, DATETIME_BUCKET, TIMESTAMP_BUCKET",
    *(f"{kind} INTERVAL{origin}" for kind in (TIMESTAMP, DATETIME, DATE) for origin in ("", f" {kind}")),
)
def bucket(value: Value, width: Value, origin: Value | None = None, *, zone: Value | None = None) -> Value:
    allowed, has_other_part = _WIDTHS[value.type]
    is_one_part = f"least({_MONTHS}, {_DAYS}, {_MICROS}) = 0 AND sign({_MONTHS}) + sign({_DAYS}) + sign({_MICROS}) = 1"
    start = _BY_LENGTH if value.type == TIMESTAMP else f"if({_MONTHS} = 0, {_BY_LENGTH}, {_BY_MONTHS})"
    checked = failing(
        f"(NOT ({is_one_part}) OR {has_other_part}) AND $1 IS NOT NULL AND $3 IS NOT NULL",
        f"The width of a {value.type} bucket must be a positive number of {allowed}",
        f"({start})::{value.type.duckdb}",
    )
    return in_range(apply(checked, value.type, value, width, origin or default_origin(value.type, zone)))
