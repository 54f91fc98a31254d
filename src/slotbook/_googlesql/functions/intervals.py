"""INTERVAL values."""

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import coerce
from slotbook._googlesql.errors import unsupported
from slotbook._googlesql.functions import times
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.types import DATETIME, INT64, INTERVAL, TIMESTAMP
from slotbook._googlesql.values import Value, apply, failing


def interval(amount: Value, part: str) -> Value:
    if " TO " in part:
        raise unsupported("INTERVAL with a range of parts (use MAKE_INTERVAL)")
    if amount.type == types.STRING and amount.literal is not None and amount.literal.lstrip("+-").isdecimal():
        amount = values.constant(int(amount.literal), INT64)
    amount = coerce(amount, INT64)
    if part in ("DAY", "WEEK", "MONTH", "QUARTER", "YEAR"):
        return times.calendar_step(amount, part)
    return apply(f"to_microseconds($1 * {times.microseconds_in(part)})", INTERVAL, amount)


@rules("MAKE_INTERVAL", *(" ".join(["INT64"] * count) for count in range(7)))
def _make(
    year: Value | None = None,
    month: Value | None = None,
    day: Value | None = None,
    hour: Value | None = None,
    minute: Value | None = None,
    second: Value | None = None,
) -> Value:
    given = {"YEAR": year, "MONTH": month, "DAY": day, "HOUR": hour, "MINUTE": minute, "SECOND": second}
    terms = [interval(amount, part).sql for part, amount in given.items() if amount]
    return Value(f"({' + '.join(['INTERVAL 0 DAY', *terms])})", INTERVAL)


def _moved(sign: str, moment: Value, step: Value) -> Value:
    if moment.type != TIMESTAMP:
        return times.in_range(apply(f"($1 {sign} $2)", DATETIME, moment, step))
    moved = failing("year($2) != 0 OR month($2) != 0", "A TIMESTAMP cannot move by months or years", f"$1 {sign} $2")
    return times.in_range(apply(moved, TIMESTAMP, moment, step))


def interval_text(value: Value) -> Value:
    months, micros = "(year($1) * 12 + month($1))", "((hour($1) * 60 + minute($1)) * 60000000 + microsecond($1))"
    fraction = f"regexp_replace(printf('.%06d', abs({micros}) % 1000000), '\\.?(000)+$', '')"
    clock = f"if({micros} < 0, '-', ''), abs(hour($1)), abs(minute($1)), abs(second($1))"
    numbers = f"abs(year($1)), abs(month($1)), day($1), {clock}"
    return apply(
        f"(printf('%s%d-%d %d %s%d:%d:%d', if({months} < 0, '-', ''), {numbers}) || {fraction})", types.STRING, value
    )


for _kind in ("TIMESTAMP", "DATETIME", "DATE"):
    rule("+", f"{_kind} INTERVAL", lambda moment, step: _moved("+", moment, step))
    rule("+", f"INTERVAL {_kind}", lambda step, moment: _moved("+", moment, step))
    rule("-", f"{_kind} INTERVAL", lambda moment, step: _moved("-", moment, step))
rule("-", "DATE DATE -> INTERVAL", "to_days(($1 - $2)::INTEGER)")
rule("-", "DATETIME DATETIME -> INTERVAL", "($1 - $2)")
for _kind in ("TIMESTAMP", "TIME"):
    rule("-", f"{_kind} {_kind} -> INTERVAL", "to_microseconds(epoch_us($1) - epoch_us($2))")
rule("+", "INTERVAL INTERVAL -> INTERVAL", "($1 + $2)")
rule("-", "INTERVAL INTERVAL -> INTERVAL", "($1 - $2)")
rule("UNARY -", "INTERVAL -> INTERVAL", "(- $1)")
rule("*", "INTERVAL INT64 -> INTERVAL", "($1 * $2)")
rule("*", "INT64 INTERVAL -> INTERVAL", "($2 * $1)")
