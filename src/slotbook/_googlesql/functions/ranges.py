"""RANGE values. An unbounded end is NULL."""

import re

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.registry import rule
from slotbook._googlesql.text_values import read_value
from slotbook._googlesql.values import Value, apply, failing


def range_literal(text: str, of_type: types.Type) -> Value:
    match = re.fullmatch(r"\[(.+), (.+)\)", text)
    if match is None:
        raise QueryError(f"Invalid {of_type} literal: {text!r}.")
    ends = (
        None if end.upper() in ("UNBOUNDED", "NULL") else read_value(end, of_type.element.kind)
        for end in match.groups()
    )
    return _range(*(values.constant(end, of_type.element) for end in ends))


def _range(low: Value, high: Value) -> Value:
    built = failing("$1 >= $2", "A range must start before it ends", "struct_pack(low := $1, high := $2)")
    return apply(built, types.range_of(low.type), low, high)


def _holds(*tests: str) -> str:
    return f"CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN {' AND '.join(tests)} END"


_LOW, _HIGH = "coalesce(struct_extract(${}, 'low'), '-infinity')", "coalesce(struct_extract(${}, 'high'), 'infinity')"
for _kind in ("DATE", "DATETIME", "TIMESTAMP"):
    _one, _two = f"RANGE<{_kind}>", f"RANGE<{_kind}> RANGE<{_kind}>"
    rule("RANGE", f"{_kind} {_kind}", _range)
    rule("RANGE_START", f"{_one} -> {_kind}", "struct_extract($1, 'low')")
    rule("RANGE_END", f"{_one} -> {_kind}", "struct_extract($1, 'high')")
    rule("RANGE_CONTAINS", f"{_one} {_kind} -> BOOL", _holds(f"{_LOW.format(1)} <= $2", f"$2 < {_HIGH.format(1)}"))
    rule(
        "RANGE_CONTAINS",
        f"{_two} -> BOOL",
        _holds(f"{_LOW.format(1)} <= {_LOW.format(2)}", f"{_HIGH.format(2)} <= {_HIGH.format(1)}"),
    )
    rule(
        "RANGE_OVERLAPS",
        f"{_two} -> BOOL",
        _holds(f"{_LOW.format(1)} < {_HIGH.format(2)}", f"{_LOW.format(2)} < {_HIGH.format(1)}"),
    )
