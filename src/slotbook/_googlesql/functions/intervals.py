"""INTERVAL values. DuckDB's have the same three fields and the same order, but other limits and another division."""

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import coerce
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import times
from slotbook._googlesql.functions.aggregation import Aggregation
from slotbook._googlesql.functions.interval_texts import DAY_LENGTH, LIMITS, Fields, iso_8601, read_literal, unit_of
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.text_values import read_value
from slotbook._googlesql.types import DATETIME, INT64, INTERVAL, STRING, TIMESTAMP
from slotbook._googlesql.values import Value, apply, failing

_MONTH_LENGTH = 30 * DAY_LENGTH  # where GoogleSQL must choose one


def field_templates(placeholder: str) -> tuple[str, str, str]:
    """The months, days and microseconds of the INTERVAL at a placeholder such as $1."""
    return (
        f"(year({placeholder}) * 12 + month({placeholder}))",
        f"day({placeholder})",
        f"((hour({placeholder}) * 60 + minute({placeholder})) * 60000000 + microsecond({placeholder}))",
    )


_MONTHS, _DAYS, _MICROS = field_templates("$1")


def fields_of(value: Value) -> list[Value]:
    return [apply(template, INT64, value) for template in field_templates("$1")]


def of_fields(months: Value, days: Value, microseconds: Value) -> Value:
    is_outside = " OR ".join(f"abs(${n}) > {limit}" for n, limit in enumerate(LIMITS, 1))
    built = "to_months($1::INTEGER) + to_days($2::INTEGER) + to_microseconds($3::BIGINT)"
    checked = failing(is_outside, "The INTERVAL is out of range", built)
    return apply(f"CASE WHEN $1 | $2 | $3 IS NOT NULL THEN {checked} END", INTERVAL, months, days, microseconds)


def constant(fields: Fields) -> Value:
    return values.plain("INTERVAL '{} months {} days {} microseconds'".format(*fields), INTERVAL)


def interval(amount: Value, parts: str) -> Value:
    """INTERVAL 90 MINUTE, or INTERVAL '1:30' HOUR TO MINUTE."""
    if amount.type == STRING and amount.known is not None:
        return constant(read_literal(amount.known, parts))
    if " TO " in parts:
        raise QueryError(f"INTERVAL ... {parts} needs a string literal.")
    amount = coerce(amount, INT64)
    if amount.known is not None:
        fields = Fields(*(amount.known * size for size in unit_of(parts)))
        if all(abs(field) <= limit for field, limit in zip(fields, LIMITS, strict=True)):
            return constant(fields)
    return _computed([f"($1 * {size})" for size in unit_of(parts)], amount)


def step_amount(amount: Value) -> Value:
    """The amount in DATE_ADD(day, INTERVAL '3' DAY), which may be a string literal."""
    if amount.type == STRING and amount.literal is not None:
        return values.constant(read_value(amount.literal, INT64.kind), INT64)
    return amount


def interval_text(value: Value) -> Value:
    fraction = f"regexp_replace(printf('.%06d', abs({_MICROS}) % 1000000), '\\.?(000)+$', '')"
    clock = f"if({_MICROS} < 0, '-', ''), abs(hour($1)), abs(minute($1)), abs(second($1))"
    numbers = f"abs(year($1)), abs(month($1)), day($1), {clock}"
    return apply(
        f"(printf('%s%d-%d %d %s%d:%d:%d', if({_MONTHS} < 0, '-', ''), {numbers}) || {fraction})", STRING, value
    )


def iso_text(value: Value) -> Value:
    return values.once([value], lambda bound: values.in_python(iso_8601, STRING, *fields_of(bound)))


def total(value: Value, call: Aggregation, *, is_average: bool) -> Value:
    """SUM or AVG, field by field."""

    def of_list(listed: Value) -> Value:
        templates = (f"list_sum(list_transform($1, lambda item: {field}))" for field in field_templates("item"))
        sums = [apply(template, INT64, listed) for template in templates]
        return _quotient(sums, apply("list_count($1)", INT64, listed)) if is_average else of_fields(*sums)

    if call.is_distinct:  # whole intervals are distinct, not their fields
        return values.once([call.of("list", value.sql, types.array_of(INTERVAL))], of_list)
    sums = [call.of("sum", field.sql, INT64) for field in fields_of(value)]
    return _quotient(sums, call.of("count", value.sql, INT64)) if is_average else of_fields(*sums)


def _computed(templates: list[str], *arguments: Value) -> Value:
    return values.once(arguments, lambda *bound: of_fields(*(apply(each, INT64, *bound) for each in templates)))


def _quotient(fields: list[Value], divisor: Value) -> Value:
    """What a field leaves over goes to the next smaller one."""
    all_days = "($1::HUGEINT % $4 * 30 + $2)"
    templates = ["($1 // $4)", f"({all_days} // $4)", f"(({all_days} % $4 * {DAY_LENGTH} + $3) // $4)"]
    return _computed(templates, *fields, divisor)


@rules("/", "INTERVAL INT64")
def _divided(value: Value, divisor: Value) -> Value:
    checked = failing("$2 = 0 AND $1 IS NOT NULL", "Division by zero", "$2")
    return values.once([value, divisor], lambda *given: _quotient(fields_of(given[0]), apply(checked, INT64, *given)))


@rules("*", "INTERVAL INT64")
def _multiplied(value: Value, factor: Value) -> Value:
    return _computed([f"({field} * $2)" for field in field_templates("$1")], value, factor)


def _added(sign: str, left: Value, right: Value) -> Value:
    pairs = zip(field_templates("$1"), field_templates("$2"), strict=True)
    return _computed([f"({first} {sign} {second})" for first, second in pairs], left, right)


@rules("MAKE_INTERVAL", *(" ".join(["INT64"] * count) for count in range(7)))
def _make(
    year: Value | None = None,
    month: Value | None = None,
    day: Value | None = None,
    hour: Value | None = None,
    minute: Value | None = None,
    second: Value | None = None,
) -> Value:
    given = [coerce(each or values.constant(0, INT64), INT64) for each in (year, month, day, hour, minute, second)]
    return _computed(["($1::HUGEINT * 12 + $2)", "$3", "((($4::HUGEINT * 60 + $5) * 60 + $6) * 1000000)"], *given)


def _moved(sign: str, moment: Value, step: Value) -> Value:
    if moment.type != TIMESTAMP:
        return times.in_range(apply(f"($1 {sign} $2)", DATETIME, moment, step))
    has_months = "$1 IS NOT NULL AND (year($2) != 0 OR month($2) != 0)"
    moved = failing(has_months, "A TIMESTAMP cannot move by months or years", f"$1 {sign} $2")
    return times.in_range(apply(moved, TIMESTAMP, moment, step))


# The fields that a function evens out become one length, which is split again. So they end up with one sign.
_AS_DAYS = f"({_MONTHS} * 30 + {_DAYS})"
_AS_MICROS = f"({_DAYS} * {DAY_LENGTH} + {_MICROS})"
_WHOLE = f"({_AS_DAYS} * {DAY_LENGTH} + {_MICROS})"
for _name, _templates in {
    "DAYS": [f"({_AS_DAYS} // 30)", f"({_AS_DAYS} % 30)", _MICROS],
    "HOURS": [_MONTHS, f"({_AS_MICROS} // {DAY_LENGTH})", f"({_AS_MICROS} % {DAY_LENGTH})"],
    "INTERVAL": [f"({_WHOLE} // {_MONTH_LENGTH})", f"({_WHOLE} // {DAY_LENGTH} % 30)", f"({_WHOLE} % {DAY_LENGTH})"],
}.items():
    rule(f"JUSTIFY_{_name}", "INTERVAL", lambda value, templates=_templates: _computed(templates, value))
for _kind in ("TIMESTAMP", "DATETIME", "DATE"):
    rule("+", f"{_kind} INTERVAL", lambda moment, step: _moved("+", moment, step))
    rule("+", f"INTERVAL {_kind}", lambda step, moment: _moved("+", moment, step))
    rule("-", f"{_kind} INTERVAL", lambda moment, step: _moved("-", moment, step))
rule("-", "DATE DATE -> INTERVAL", "to_days(($1 - $2)::INTEGER)")
rule("-", "DATETIME DATETIME -> INTERVAL", "($1 - $2)")
for _kind in ("TIMESTAMP", "TIME"):
    rule("-", f"{_kind} {_kind} -> INTERVAL", "to_microseconds(epoch_us($1) - epoch_us($2))")
rule("+", "INTERVAL INTERVAL", lambda left, right: _added("+", left, right))
rule("-", "INTERVAL INTERVAL", lambda left, right: _added("-", left, right))
rule("UNARY -", "INTERVAL -> INTERVAL", "(- $1)")
rule("*", "INT64 INTERVAL", lambda factor, value: _multiplied(value, factor))
