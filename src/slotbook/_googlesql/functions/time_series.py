"""The table functions GAP_FILL and RANGE_SESSIONIZE."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import can_coerce, coerce, settled_type
from slotbook._googlesql.errors import QueryError, suggestion
from slotbook._googlesql.functions import buckets, intervals, registry
from slotbook._googlesql.functions.interval_texts import DAY_LENGTH
from slotbook._googlesql.functions.times import MAX_GENERATED
from slotbook._googlesql.rows import Named, Relation
from slotbook._googlesql.session import Session
from slotbook._googlesql.types import BOOL, DATE, DATETIME, FLOAT64, INT64, INTERVAL, NUMERIC, STRING, TIMESTAMP, Type
from slotbook._googlesql.values import Value, apply, failing, plain

_NAMES = types.array_of(STRING)
_METHODS = types.array_of(types.struct_of([(None, STRING), (None, STRING)]))
# What follows the table. A call must give the first two.
_PARAMETERS = {
    "GAP_FILL": ("ts_column", "bucket_width", "partitioning_columns", "value_columns", "origin", "ignore_null_values"),
    "RANGE_SESSIONIZE": ("range_column", "partitioning_columns", "sessionize_option"),
}
_Query = tuple[str, list[tuple[str | None, Type]]]  # its columns are c0, c1 and so on


class TableCall(NamedTuple):
    name: str
    table: Relation
    named: Mapping[str, Value]
    session: Session
    zone: Value | None  # the script's

    @property
    def columns(self) -> list[tuple[str | None, Type]]:
        return [(name, settled_type(value.type)) for name, value in self.table.columns]

    def result(self, positional: Sequence[Value]) -> Relation:
        parameters = _PARAMETERS[self.name]
        needed, free = parameters[:2], parameters[len(positional) :]
        given = {**dict(zip(parameters, positional, strict=False)), **self.named}
        if len(positional) > len(parameters) or self.named.keys() - free or needed - given.keys():
            optional = ", ".join(parameters[2:])
            raise QueryError(f"{self.name} takes a table, {', '.join(needed)} and optionally {optional}.")
        sql, columns = (_gaps_filled if self.name == "GAP_FILL" else _sessionized)(self._replace(named=given))
        return Relation(sql, [Named(name, plain(f"c{n}", of_type)) for n, (name, of_type) in enumerate(columns)], [])

    def argument(self, parameter: str, of_type: Type, default: Any = None) -> Any:
        if parameter not in self.named:
            return default
        if (found := self.session.constant(self.typed(parameter, of_type), f"The {parameter} of {self.name}")) is None:
            raise QueryError(f"The {parameter} of {self.name} must not be NULL.")
        return found

    def typed(self, parameter: str, of_type: Type) -> Value:
        if not can_coerce(self.named[parameter], of_type):
            raise QueryError(f"The {parameter} of {self.name} must be {of_type}, not {self.named[parameter].type}.")
        return coerce(self.named[parameter], of_type)

    def place_of(self, column: str | None) -> int:
        names = [name or "" for name, _ in self.columns]
        places = [n for n, name in enumerate(names) if name and name.lower() == (column or "").lower()]
        if len(places) != 1:
            hint = "" if places else suggestion(column or "", names)
            raise QueryError(
                f"The table of {self.name} has {'several columns' if places else 'no column'} {column}.{hint}"
            )
        return places[0]

    def partitions(self) -> list[int]:
        places = [self.place_of(each) for each in self.argument("partitioning_columns", _NAMES, [])]
        for name, of_type in (self.columns[n] for n in places):
            if of_type.contains("FLOAT64", "ARRAY", "JSON"):
                raise QueryError(f"{self.name} cannot partition by {name}, which is {of_type}.")
        return places


def _partition_by(places: Sequence[int], *more: str) -> str:
    keys = [*(f"c{n}" for n in places), *more]
    return f"PARTITION BY {', '.join(keys)}" if keys else ""


def _sessionized(call: TableCall) -> _Query:
    place = call.place_of(call.argument("range_column", STRING))
    name, of_type = call.columns[place]
    if of_type.kind != "RANGE":
        raise QueryError(f"RANGE_SESSIONIZE needs a RANGE column, and {name} is {of_type}.")
    option = call.argument("sessionize_option", STRING, "MEETS").upper()
    if option not in ("MEETS", "OVERLAPS"):
        raise QueryError(f"The sessionize_option of RANGE_SESSIONIZE is MEETS or OVERLAPS, not {option}.")
    low, high, places = f"struct_extract(c{place}, 'low')", f"struct_extract(c{place}, 'high')", call.partitions()
    in_order = f"{_partition_by(places)} ORDER BY c{place} NULLS LAST"
    reached = f"max({high}) OVER ({in_order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
    whole = _partition_by(places, "session", f"c{place} IS NULL")
    span = f"struct_pack(low := min({low}) OVER ({whole}), high := max({high}) OVER ({whole}))"
    cells = ", ".join(f"c{n}" for n in range(len(call.columns)))
    opening = f"SELECT {cells}, {low} {'>' if option == 'MEETS' else '>='} {reached} AS opens FROM ({call.table.sql})"
    numbered = f"SELECT *, count(nullif(opens, false)) OVER ({in_order}) AS session FROM ({opening})"
    session = f"CASE WHEN c{place} IS NOT NULL THEN {span} END AS c{len(call.columns)}"
    return (f"SELECT {cells}, {session} FROM ({numbered})", [*call.columns, ("session_range", of_type)])


def _gaps_filled(call: TableCall) -> _Query:
    """Sorts the observations in among the bucket boundaries, so that windows find each boundary's neighbours."""
    time_place, places = call.place_of(call.argument("ts_column", STRING)), call.partitions()
    time_name, time_type = call.columns[time_place]
    if time_type not in (DATE, DATETIME, TIMESTAMP):
        raise QueryError(f"GAP_FILL needs a DATE, DATETIME or TIMESTAMP column, and {time_name} is {time_type}.")
    methods = _methods(call, [time_place, *places])
    keys = "".join(f"c{n}, " for n in places)
    cells = "".join(f", c{n}" for n in methods)

    distinct = (
        f"SELECT DISTINCT {keys}c{time_place} AS moment{cells} FROM ({call.table.sql}) WHERE c{time_place} IS NOT NULL"
    )
    rivals = f"count(*) OVER ({_partition_by(places, 'moment')}) > 1"
    is_single = failing(rivals, "GAP_FILL found different values for one time", "true", culprit="moment")
    observed = f"SELECT * FROM ({distinct}) QUALIFY {is_single}"
    spans = f"SELECT {keys}min(moment) AS earliest, max(moment) AS latest FROM observed GROUP BY ALL"
    boundaries = (
        f"SELECT {keys}unnest({_boundaries(call, time_type).sql}) AS moment, true AS is_boundary FROM ({spans})"
    )
    merged = f"SELECT *, false AS is_boundary FROM observed UNION ALL BY NAME {boundaries}"

    skips_nulls = call.argument("ignore_null_values", BOOL, True)
    neighbours, filled = [], []
    for n, method in methods.items():
        is_point = "NOT is_boundary" + f" AND c{n} IS NOT NULL" * skips_nulls
        point = f"CASE WHEN {is_point} THEN struct_pack(moment, value := c{n}) END"
        for side, direction in (("before", "ASC"), ("after", "DESC"))[: 1 + (method == "linear")]:
            window = f"{_partition_by(places)} ORDER BY moment {direction}, is_boundary ROWS UNBOUNDED PRECEDING"
            neighbours.append(f", last_value({point} IGNORE NULLS) OVER ({window}) AS {side}{n}")
        between = _interpolated(n, call.columns[n][1]).sql if method == "linear" else "NULL"
        exact = f"CASE WHEN before{n}.moment = moment THEN before{n}.value ELSE {between} END"
        filled.append(f"before{n}.value" if method == "locf" else exact)
    outputs = ", ".join(f"{cell} AS o{n}" for n, cell in enumerate(["moment", *(f"c{n}" for n in places), *filled]))
    columns = [call.columns[n] for n in (time_place, *places, *methods)]
    rows = f"SELECT {outputs} FROM (SELECT *{''.join(neighbours)} FROM ({merged})) WHERE is_boundary"
    renamed = ", ".join(f"o{n} AS c{n}" for n in range(len(columns)))
    return (f"WITH observed AS MATERIALIZED ({observed}) SELECT {renamed} FROM ({rows})", columns)


def _methods(call: TableCall, keys: list[int]) -> dict[int, str]:
    """How to fill each value column, by its place."""
    if "value_columns" not in call.named:
        pairs = [(n, "null") for n in range(len(call.columns)) if n not in keys]
    else:
        listed = [pair.values() if pair else (None, None) for pair in call.argument("value_columns", _METHODS)]
        pairs = [(call.place_of(name), (method or "").lower()) for name, method in listed]
    used = [*keys, *(n for n, _ in pairs)]
    if twice := [n for n in used if used.count(n) > 1]:
        raise QueryError(f"GAP_FILL is given the column {call.columns[twice[0]][0]} twice.")
    for n, method in pairs:
        name, of_type = call.columns[n]
        if method not in ("null", "locf", "linear"):
            raise QueryError(f"GAP_FILL fills {name} by 'null', 'locf' or 'linear', not by {method!r}.")
        if method == "linear" and of_type not in (INT64, NUMERIC, FLOAT64):
            raise QueryError(f"GAP_FILL cannot fill {name} by 'linear', as it is {of_type} and no number.")
    return dict(pairs)


def _boundaries(call: TableCall, of_type: Type) -> Value:
    """The bucket boundaries from `earliest` to `latest`."""
    width = call.typed("bucket_width", INTERVAL)
    origin = call.typed("origin", of_type) if "origin" in call.named else buckets.default_origin(of_type, call.zone)
    if call.session.constant(buckets.bucket(origin, width, origin), "The bucket_width and origin of GAP_FILL") is None:
        raise QueryError("The bucket_width and origin of GAP_FILL must not be NULL.")
    origin = values.constant(call.session.constant(origin, "The origin"), of_type)
    months, days, microseconds = (
        call.session.constant(field, "The bucket_width") for field in intervals.fields_of(width)
    )
    size, part = (months, "month") if months else (days * DAY_LENGTH + microseconds, "microsecond")
    first, last = (f"date_diff('{part}', $3::TIMESTAMP, {end}::TIMESTAMP) // {size}" for end in ("$1", "$2"))
    numbers = failing(
        f"{last} - {first} > {MAX_GENERATED}", "GAP_FILL has too many buckets", f"generate_series({first}, {last})"
    )
    step = f"to_months((n * {size})::INTEGER)" if months else f"to_microseconds(n * {size})"
    moments = f"list_transform({numbers}, lambda n: ($3 + {step})::{of_type.duckdb})"
    inside = f"list_filter({moments}, lambda each_moment: each_moment BETWEEN $1 AND $2)"
    return apply(inside, types.array_of(of_type), plain("earliest", of_type), plain("latest", of_type), origin)


def _interpolated(n: int, of_type: Type) -> Value:
    before, after = (plain(f"{side}{n}.value", of_type) for side in ("before", "after"))
    elapsed, span = (
        Value(f"(epoch_us({end}) - epoch_us(before{n}.moment))", INT64) for end in ("moment", f"after{n}.moment")
    )
    if of_type == INT64:  # exact, with a half rounded away from zero
        weighted = "($1::HUGEINT * ($4 - $3) + $2::HUGEINT * $3)"
        return apply(
            f"((2 * {weighted} + sign({weighted}) * $4) // (2 * $4))::BIGINT", INT64, before, after, elapsed, span
        )
    rise = registry.call("*", [registry.call("-", [after, before]), elapsed])
    return registry.call("+", [before, registry.call("/", [rise, span])])
