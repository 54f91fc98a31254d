"""The aggregate functions. The approximate ones are computed exactly, which is within BigQuery's error bounds."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import intervals, registry
from slotbook._googlesql.functions.aggregation import Aggregation
from slotbook._googlesql.rows import SortKey
from slotbook._googlesql.types import BOOL, FLOAT64, INT64, NUMERIC, SKETCH, STRING, array_of
from slotbook._googlesql.values import Value, apply


def _same_in_duckdb(function: str, signature: str, result: types.Type, call: Aggregation) -> Value:
    return call.of(function, ", ".join(each.sql for each in call.taking(signature)), result)


def _correlation(call: Aggregation) -> Value:
    pairs, found = (_same_in_duckdb(name, "FLOAT64 FLOAT64", FLOAT64, call) for name in ("regr_count", "corr"))
    return apply("CASE WHEN $1 > 1 THEN coalesce($2, 'nan'::DOUBLE) END", FLOAT64, pairs, found)


def _count(call: Aggregation) -> Value:
    return call.of("count", call.taking("ANY")[0].sql if call.arguments else "*", INT64)


def _count_distinct(call: Aggregation) -> Value:
    return _count(call._replace(is_distinct=True))


def _count_if(call: Aggregation) -> Value:
    return call.of("count", f"nullif({call.taking('BOOL')[0].sql}, false)", INT64)


def _sum(call: Aggregation) -> Value:
    [number] = call.taking("INT64", "FLOAT64", "NUMERIC", "INTERVAL")
    if number.type == types.INTERVAL:
        return intervals.total(number, call, is_average=False)
    return apply(f"$1::{number.type.duckdb}", number.type, call.of("sum", number.sql, number.type))


def _average(call: Aggregation) -> Value:
    [number] = call.taking("INT64", "FLOAT64", "NUMERIC", "INTERVAL")
    if number.type == types.INTERVAL:
        return intervals.total(number, call, is_average=True)
    if number.type == NUMERIC:
        return registry.call("/", [_sum(call), _count(call)])
    return call.of("avg", number.sql, FLOAT64)


def _extreme(call: Aggregation) -> Value:
    [value] = call.taking("ANY")
    if value.type.contains("ARRAY", "STRUCT", "JSON"):
        raise QueryError(f"{call.name} does not take values of type {value.type}.")
    found = call.of(call.name.lower(), value.sql, value.type)
    if (call.name, value.type) != ("MIN", FLOAT64):
        return found
    return apply("if(isnan($2), $2, $1)", FLOAT64, found, call.of("max", value.sql, FLOAT64))


def _any_value(call: Aggregation) -> Value:
    if call.name == "ANY_VALUE" and not call.having:
        [value] = call.taking("ANY")
        return call.of("any_value", value.sql, value.type)
    value, key = [*call.taking("ANY"), call.having[0].value] if call.having else call.taking("ANY ANY")
    is_max = call.having[0].direction.startswith("DESC") if call.having else call.name == "MAX_BY"
    return call.of(f"arg_{'max' if is_max else 'min'}_null", f"{value.sql}, {key.sql}", value.type)


def _collected(call: Aggregation, value: Value, *, keeps_nulls: bool) -> Value:
    """The values as a DuckDB list, ordered and limited. NULL if there are none."""
    order = call.order or ([] if call.is_distinct or call.over else call.arrival())
    of_type = types.Type("ARRAY", (value.type,))
    found = call.of("list", value.sql, of_type, None if keeps_nulls else f"{value.sql} IS NOT NULL", order)
    return found if call.limit is None else apply(f"$1[:{call.limit}]", of_type, found)


def _array(call: Aggregation) -> Value:
    [value] = call.taking("ANY")
    return _collected(call, value, keeps_nulls=call.nulls != "IGNORE")._replace(type=array_of(value.type))


def _concatenated_arrays(call: Aggregation) -> Value:
    [value] = call.taking("[T]")
    return apply("flatten($1)", value.type, _collected(call, value, keeps_nulls=False))


def _joined(call: Aggregation) -> Value:
    text, *separator = call.taking("STRING", "STRING STRING")
    between = values.constant(call.constant(separator[0]) if separator else ",", STRING)
    return apply("list_aggregate($1, 'string_agg', $2)", STRING, _collected(call, text, keeps_nulls=False), between)


def _quantiles(call: Aggregation) -> Value:
    value, parts = call.taking("ANY INT64")
    if not 1 <= (count := call.constant(parts) or 0) <= 100_000:
        raise QueryError("APPROX_QUANTILES needs from 1 to 100000 parts.")
    ordered = call._replace(order=[SortKey(value, "ASC NULLS FIRST")])
    ranks = f"list_transform(range({count + 1}), lambda n: greatest(1, (n * len($1) + {count - 1}) // {count}))"
    return apply(
        f"list_select($1, {ranks})",
        array_of(value.type),
        _collected(ordered, value, keeps_nulls=call.nulls == "RESPECT"),
    )


def _heaviest(pairs: list[dict[str, Any]], count: int) -> list[dict[str, object]]:
    weights: Counter[object] = Counter()
    weighed = set()
    for value, weight in map(dict.values, pairs):
        if (weight or 0) < 0:
            raise QueryError("APPROX_TOP_SUM's weights must not be negative.")
        weights[value] += weight or 0
        weighed |= {value} if weight is not None else set()
    ranked = sorted(weights, key=lambda value: (value not in weighed, -weights[value]))
    return [
        dict(zip(pairs[0], (value, weights[value] if value in weighed else None), strict=True))
        for value in ranked[:count]
    ]


def _top(call: Aggregation) -> Value:
    if call.name == "APPROX_TOP_SUM":
        value, weight, count = call.taking("ANY INT64 INT64", "ANY FLOAT64 INT64", "ANY NUMERIC INT64")
    else:
        (value, count), weight = call.taking("ANY INT64"), values.constant(1, INT64)
    if value.type.members or (call.constant(count) or 0) < 1:
        raise QueryError(f"{call.name} needs values that are not arrays or structs, and a number of 1 or more.")
    pair = values.struct(["value", call.name.rpartition("_")[2].lower()], [value, weight])
    pairs = _collected(call, pair, keeps_nulls=True)
    return values.in_python(_heaviest, pairs.type, pairs, count)


def _sketch(call: Aggregation) -> Value:
    value = call.taking(*(f"{kind}{rest}" for kind in ("INT64", "STRING", "NUMERIC") for rest in ("", " INT64")))[0]
    return call._replace(is_distinct=True).of("list", f"{value.sql}::VARCHAR", SKETCH, f"{value.sql} IS NOT NULL")


def _merged_sketches(call: Aggregation) -> Value:
    [sketch] = call.taking(SKETCH.kind)
    merged = apply("list_distinct(flatten($1))", SKETCH, call.of("list", sketch.sql, SKETCH))
    return registry.call("HLL_COUNT.EXTRACT", [merged]) if call.name == "HLL_COUNT.MERGE" else merged


registry.rule("HLL_COUNT.EXTRACT", f"{SKETCH.kind} -> INT64", "coalesce(len($1), 0)")

_SPREADS = ("STDDEV", "STDDEV_SAMP", "STDDEV_POP", "VARIANCE", "VAR_SAMP", "VAR_POP")
AGGREGATES: Mapping[str, Callable[[Aggregation], Value]] = MappingProxyType(
    {
        **{name: partial(_same_in_duckdb, name, "INT64", INT64) for name in ("BIT_AND", "BIT_OR", "BIT_XOR")},
        **{name: partial(_same_in_duckdb, name, "FLOAT64", FLOAT64) for name in _SPREADS},
        **{name: partial(_same_in_duckdb, name, "FLOAT64 FLOAT64", FLOAT64) for name in ("COVAR_SAMP", "COVAR_POP")},
        "ANY_VALUE": _any_value,
        "APPROX_COUNT_DISTINCT": _count_distinct,
        "APPROX_QUANTILES": _quantiles,
        "APPROX_TOP_COUNT": _top,
        "APPROX_TOP_SUM": _top,
        "ARRAY_AGG": _array,
        "ARRAY_CONCAT_AGG": _concatenated_arrays,
        "AVG": _average,
        "CORR": _correlation,
        "COUNT": _count,
        "COUNTIF": _count_if,
        "GROUPING": lambda call: Value(f"grouping({call.taking('ANY')[0].sql})::BIGINT", INT64),
        "HLL_COUNT.INIT": _sketch,
        "HLL_COUNT.MERGE": _merged_sketches,
        "HLL_COUNT.MERGE_PARTIAL": _merged_sketches,
        "LOGICAL_AND": partial(_same_in_duckdb, "bool_and", "BOOL", BOOL),
        "LOGICAL_OR": partial(_same_in_duckdb, "bool_or", "BOOL", BOOL),
        "MAX": _extreme,
        "MAX_BY": _any_value,
        "MIN": _extreme,
        "MIN_BY": _any_value,
        "STRING_AGG": _joined,
        "SUM": _sum,
    }
)
