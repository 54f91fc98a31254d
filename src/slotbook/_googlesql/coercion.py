"""Implicit conversions: which exist, and the common type of several values."""

import math
from collections.abc import Sequence

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.text_values import read_value
from slotbook._googlesql.types import DATE, DATETIME, FLOAT64, INT64, NUMERIC, STRING, TIME, TIMESTAMP, Type
from slotbook._googlesql.values import Value

_WIDER = {INT64: (NUMERIC, FLOAT64), NUMERIC: (FLOAT64,), DATE: (DATETIME,)}
_LITERALS_ALSO = {STRING: (DATE, DATETIME, TIME, TIMESTAMP), FLOAT64: (NUMERIC,)}


def can_coerce(value: Value, target: Type) -> bool:
    source = value.type
    if source in (target, types.NULL):
        return target != types.KEYWORD or source == target
    if source.kind == target.kind == "STRUCT":
        members = values.fields(value)
        return len(members) == len(target.members) and all(map(can_coerce, members, target.members))
    if source.kind == target.kind == "ARRAY":
        if value.parts is not None and all(is_written_out(part) for part in value.parts):
            return all(can_coerce(part, target.element) for part in value.parts)
        return _same_but_for_names(source, target)
    if source == FLOAT64 and target == NUMERIC and value.literal is not None:
        return math.isfinite(value.literal) and abs(value.literal) < 1e29
    return target in _WIDER.get(source, ()) or (value.literal is not None and target in _LITERALS_ALSO.get(source, ()))


def coerce(value: Value, target: Type) -> Value:
    source = value.type
    if source == target:
        return value
    if not can_coerce(value, target):
        raise QueryError(f"Expected {target}, but the value is {source}.")
    if source == types.NULL:
        return Value(f"{value.sql}::{target.duckdb}", target, is_plain=value.is_plain)
    if source.kind == "STRUCT":
        return values.unless_null(
            value, lambda row: values.struct(target.names, list(map(coerce, values.fields(row), target.members)))
        )
    if source.kind == "ARRAY":
        if value.parts is not None:
            return values.array([coerce(part, target.element) for part in value.parts], target.element)
        return values.each_element(value, lambda element: coerce(element, target.element))
    if value.literal is not None:
        return values.constant(read_value(value.digits or str(value.literal), target.kind, value.zone), target)
    if source == NUMERIC:  # DuckDB's own cast is not correctly rounded
        return Value(f"{value.sql}::VARCHAR::DOUBLE", target)
    return Value(f"{value.sql}::{target.duckdb}", target, is_plain=value.is_plain)


def settled(value: Value) -> Value:
    """The value with any still untyped NULL as INT64."""
    return coerce(value, settled_type(value.type)) if value.type.contains("NULL") else value


def unified(given: Sequence[Value], what: str) -> list[Value]:
    """The values, all in their common type."""
    target = supertype(given)
    if target is None:
        kinds = ", ".join(dict.fromkeys(str(value.type) for value in given if value.type != types.NULL))
        raise QueryError(f"{what} have no common type: {kinds}.")
    return [coerce(value, settled_type(target)) for value in given]


def supertype(given: Sequence[Value]) -> Type | None:
    typed = [value for value in given if value.type != types.NULL]
    if not typed:
        return types.NULL
    first = typed[0].type
    if all(value.type.kind == "STRUCT" and len(value.type.members) == len(first.members) for value in typed):
        members = [supertype(column) for column in zip(*map(values.fields, typed), strict=True)]
        found = tuple(member for member in members if member is not None)
        return first._replace(members=found) if len(found) == len(members) else None
    # The type of an expression outranks that of a literal, which can often follow it.
    ranked = [value.type for value in sorted(typed, key=is_written_out)]
    candidates = [*ranked, *(wider for each in ranked for wider in _WIDER.get(each, ()) if wider == FLOAT64)]
    usable = (each for each in dict.fromkeys(candidates) if all(can_coerce(value, each) for value in typed))
    common = next(usable, None)
    return first if common and _same_but_for_names(first, common) else common


def is_written_out(value: Value) -> bool:
    if value.parts is not None:
        return all(map(is_written_out, value.parts))
    return value.literal is not None or value == values.NULL


def _same_but_for_names(left: Type, right: Type) -> bool:
    return (
        left.kind == right.kind
        and len(left.members) == len(right.members)
        and all(map(_same_but_for_names, left.members, right.members))
    )


def settled_type(of_type: Type) -> Type:
    return INT64 if of_type == types.NULL else of_type._replace(members=tuple(map(settled_type, of_type.members)))
