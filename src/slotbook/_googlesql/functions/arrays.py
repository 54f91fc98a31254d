"""Arrays."""

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import coerce, settled
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import times
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.types import DATE, FLOAT64, INT64, TIMESTAMP
from slotbook._googlesql.values import Value, apply, failing

rule("ARRAY_LENGTH", "[T] -> INT64", "len($1)")
rule("ARRAY_REVERSE", "[T] -> [T]", "list_reverse($1)")
rule("ARRAY_FIRST", "[T] -> T", failing("len($1) = 0", "ARRAY_FIRST was given an empty array", "$1[1]"))
rule("ARRAY_LAST", "[T] -> T", failing("len($1) = 0", "ARRAY_LAST was given an empty array", "$1[-1]"))
rule(
    "ARRAY_SLICE",
    "[T] INT64 INT64 -> [T]",
    "list_filter($1, lambda item, n: n - 1 BETWEEN if($2 < 0, greatest($2 + len($1), 0), $2)"
    " AND if($3 < 0, greatest($3 + len($1), 0), $3))[1 + 0 * sign($2) * sign($3):]",
)
rule(
    "ARRAY_TO_STRING",
    "[STRING] STRING -> STRING",
    "CASE WHEN len($1) + length($2) >= 0 THEN coalesce(list_reduce("
    "if(list_count($1) > 0, list_filter($1, lambda item: item IS NOT NULL), NULL), "
    "lambda text, item: text || $2 || item"
    "), '') END",
)
rule(
    "ARRAY_TO_STRING",
    "[STRING] STRING STRING -> STRING",
    "CASE WHEN len($1) + length($2 || $3) >= 0 THEN coalesce(list_reduce("
    "if(len($1) > 0, list_transform($1, lambda item: coalesce(item, $3)), NULL), "
    "lambda text, item: text || $2 || item"
    "), '') END",
)


def element_at(container: Value, index: Value, mode: str) -> Value:
    container = settled(container)
    if container.type.kind != "ARRAY":
        raise QueryError(f"A subscript needs an array, not {container.type}.")
    first = 0 if mode.endswith("OFFSET") else 1
    is_inside = f"$2 BETWEEN {first} AND len($1) - {1 - first}"
    element = f"CASE WHEN {is_inside} THEN $1[$2 + {1 - first}] END"
    if not mode.startswith("SAFE_"):
        element = failing(f"NOT {is_inside} AND $1 IS NOT NULL", "Array index is out of bounds", element, "$2")
    return apply(element, container.type.element, container, coerce(index, INT64))


@rules("ARRAY_CONCAT", "[T] ...")
def _concatenate(*given: Value) -> Value:
    return Value(f"({' || '.join(each.sql for each in given)})", given[0].type)


def _positions(start: Value, end: Value, step: Value) -> Value:
    """0, 1, 2 and so on, for each element from start to end."""
    steps = "floor(($2::DOUBLE - $1::DOUBLE) / $3::DOUBLE)"
    too_long = failing(
        f"{steps} > {times.MAX_GENERATED}", "The generated array is too long", f"range(({steps} + 2)::BIGINT)"
    )
    return apply(failing("$3 = 0", "The step must not be 0", too_long), types.array_of(INT64), start, end, step)


@rules("GENERATE_ARRAY", *(" ".join([kind] * count) for count in (2, 3) for kind in ("INT64", "FLOAT64", "NUMERIC")))
def _generate(start: Value, end: Value, step: Value | None = None) -> Value:
    step = step or values.constant(1, start.type)
    of_type = types.array_of(start.type)
    if start.type == INT64:
        return apply(
            "CASE WHEN len($4) >= 0 THEN generate_series($1, $2, $3) END",
            of_type,
            start,
            end,
            step,
            _positions(start, end, step),
        )
    if start.type == FLOAT64:
        return values.once(
            [start, end, step], lambda *given: values.in_python(_added_up, of_type, *given, _positions(*given))
        )
    elements = f"list_transform($4, lambda n: ($1 + n * $3)::{start.type.duckdb})"
    return apply(
        f"list_filter({elements}, lambda x: if($3 > 0, x <= $2, x >= $2))",
        of_type,
        start,
        end,
        step,
        _positions(start, end, step),
    )


def _added_up(start: float, end: float, step: float, positions: list[int]) -> list[float]:
    """Each element is the one before plus the step, with that sum's rounding."""
    elements = []
    for _ in positions:
        if start > end if step > 0 else start < end:
            break
        elements.append(start)
        start += step
    return elements


@rules("GENERATE_TIMESTAMP_ARRAY", "TIMESTAMP TIMESTAMP STEP KEYWORD")
def _generate_timestamps(start: Value, end: Value, amount: Value, unit: Value) -> Value:
    step = apply(f"($1 * {times.microseconds_in(unit.known)})", INT64, amount)
    instants = _generate(apply("epoch_us($1)", INT64, start), apply("epoch_us($1)", INT64, end), step)
    return apply("list_transform($1, lambda us: make_timestamp(us))", types.array_of(TIMESTAMP), instants)


@rules("GENERATE_DATE_ARRAY", "DATE DATE", "DATE DATE STEP KEYWORD")
def _generate_dates(start: Value, end: Value, amount: Value | None = None, unit: Value | None = None) -> Value:
    step = times.calendar_step(amount or values.constant(1, INT64), unit.known if unit else "DAY")
    days = failing(
        "$3 = INTERVAL 0 DAY", "The step must not be 0", "generate_series($1::TIMESTAMP, $2::TIMESTAMP, $3)::DATE[]"
    )
    return apply(days, types.array_of(DATE), start, end, step)
