"""Intervals and ranges on their way to Python, which has no type for them."""

from collections.abc import Callable
from functools import partial

from slotbook._googlesql import types, values
from slotbook._googlesql.functions import casts, intervals, ranges
from slotbook._googlesql.types import INTERVAL, STRING
from slotbook._googlesql.values import Value

_KINDS = ("INTERVAL", "RANGE")


def for_answer(value: Value) -> Value:
    """An INTERVAL becomes its text, and a range's unbounded end NULL."""

    def changed(part: Value) -> Value:
        if part.type == INTERVAL:
            return intervals.interval_text(part)
        return _ends(part, "low", "high")._replace(type=part.type, parts=None)

    return _replaced(value, changed)


def for_json(value: Value) -> Value:
    return _replaced(
        value, lambda part: intervals.iso_text(part) if part.type == INTERVAL else _ends(part, "start", "end")
    )


def for_format(value: Value) -> Value:
    """FORMAT shows a TIMESTAMP in UTC, whatever the script's zone."""
    return _replaced(value, lambda part: casts.cast(part, STRING)._replace(type=types.text_of(part.type)))


def _ends(span: Value, *names: str) -> Value:
    return values.unless_null(span, lambda bound: values.struct(names, ranges.ends_of(bound)))


def _replaced(value: Value, change: Callable[[Value], Value]) -> Value:
    """The value with every interval and range in it changed, however deep it lies."""
    if value.type.kind in _KINDS:
        return change(value)
    if not value.type.contains(*_KINDS):
        return value
    inner = partial(_replaced, change=change)
    if value.type.kind == "ARRAY":
        return values.each_element(value, inner)
    return values.unless_null(value, lambda row: values.struct(row.type.names, list(map(inner, values.fields(row)))))
