"""The JSON functions, on text and on the JSON type."""

import json
import math
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from typing import Any

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.json_values import (
    MISSING,
    Members,
    Number,
    as_json,
    find,
    normalized,
    steps_of,
    written,
)
from slotbook._googlesql.functions.registry import python_rules, rule, rules
from slotbook._googlesql.functions.time_values import for_json
from slotbook._googlesql.text_values import INT64_RANGE, float_text, read_value
from slotbook._googlesql.types import JSON, STRING, Type
from slotbook._googlesql.values import Value

_Typed = tuple[Any, Type]


def _scalar_text(found: object) -> str | None:
    return json.dumps(found) if isinstance(found, bool) else str(found) if isinstance(found, str) else None


def _is_array(found: object) -> bool:
    return isinstance(found, list) and not isinstance(found, Members)


def _scalar_at(text: str, path: str) -> str | None:
    return _scalar_text(find(text, steps_of(path)))


def _part_at(text: str, path: str) -> str | None:
    found = find(text, steps_of(path))
    return None if found is MISSING else written(found)


def _text_at(text: str, path: str) -> str | None:
    """In text, unlike the JSON type, null is NULL."""
    return None if (part := _part_at(text, path)) == "null" else part


def _parts_at(text: str, path: str) -> list[str] | None:
    found: Any = find(text, steps_of(path))
    return list(map(written, found)) if _is_array(found) else None


def _scalars_at(text: str, path: str) -> list[str | None] | None:
    found: Any = find(text, steps_of(path))
    return (
        list(map(_scalar_text, found))
        if _is_array(found) and not any(isinstance(each, list) for each in found)
        else None
    )


def _extract(function: Any, result: Type, document: Value, path: Value | None = None) -> Value:
    path = path or values.constant("$", STRING)
    if path.known is not None:
        steps_of(path.known)
    return values.in_python(function, result, document, path)


for _source in (STRING, JSON):
    for _names, _function, _result in (
        ("JSON_VALUE, JSON_EXTRACT_SCALAR", _scalar_at, STRING),
        ("JSON_QUERY, JSON_EXTRACT", _part_at if _source == JSON else _text_at, _source),
        ("JSON_QUERY_ARRAY, JSON_EXTRACT_ARRAY", _parts_at, types.array_of(_source)),
        ("JSON_VALUE_ARRAY, JSON_EXTRACT_STRING_ARRAY", _scalars_at, types.array_of(STRING)),
    ):
        if not _names.startswith("JSON_QUERY,"):  # the others' path is optional
            rule(_names, _source.kind, partial(_extract, _function, _result))
        rule(_names, f"{_source} STRING", partial(_extract, _function, _result))
python_rules("PARSE_JSON", "STRING -> JSON")(normalized)


def _child(text: str, key: str | int) -> str | None:
    found = find(text, [key])
    return None if found is MISSING else written(found)


def member(document: Value, key: Value) -> Value:
    if key.type not in (STRING, types.INT64):
        raise QueryError(f"A JSON subscript is a STRING or an INT64, not {key.type}.")
    return values.in_python(_child, JSON, document, key)


def _json_text(given: _Typed, is_pretty: _Typed = (False, types.BOOL)) -> str | None:
    compact = written(as_json(*given, quotes_wide_numbers=True))
    if is_pretty[0]:
        raise QueryError("slotbook does not support pretty-printed JSON.")
    return None if is_pretty[0] is None else compact


def _json_value(given: _Typed) -> str:
    return normalized(written(as_json(*given, quotes_wide_numbers=False)))


def _json_array(*given: _Typed) -> str:
    return f"[{','.join(map(_json_value, given))}]"


def _json_object(*given: _Typed) -> str:
    if len(given) % 2 or not all(isinstance(key, str) for key, _ in given[::2]):
        raise QueryError("JSON_OBJECT takes pairs of a STRING key that is not NULL and a value.")
    members = (f"{written(key)}:{_json_value(value)}" for (key, _), value in zip(given[::2], given[1::2], strict=True))
    return normalized(f"{{{','.join(members)}}}")


def _of_any_values(function: Callable[..., object], of_type: Type, *given: Value) -> Value:
    return values.in_python_with_types(function, of_type, *map(for_json, given))


rule("TO_JSON_STRING", "ANY", partial(_of_any_values, _json_text, STRING))
rule("TO_JSON_STRING", "ANY BOOL", partial(_of_any_values, _json_text, STRING))
rule("TO_JSON", "ANY", partial(_of_any_values, _json_value, JSON))
rule("JSON_ARRAY", "ANY ...", partial(_of_any_values, _json_array, JSON))
rule("JSON_OBJECT", "ANY ...", partial(_of_any_values, _json_object, JSON))
rule("JSON_ARRAY", "-> JSON", "'[]'")
rule("JSON_OBJECT", "-> JSON", "'{}'")


@python_rules("JSON_TYPE", "JSON -> STRING")
def _json_type(text: str) -> str:
    return {"{": "object", "[": "array", '"': "string", "t": "boolean", "f": "boolean", "n": "null"}.get(
        text[0], "number"
    )


_ANY_DEPTH = 2**31


@python_rules("JSON_KEYS", "JSON -> [STRING]")
def _keys(text: str, depth: int = _ANY_DEPTH) -> list[str]:
    if depth < 1:
        raise QueryError("JSON_KEYS needs a depth of 1 or more.")
    found, paths = find(text, []), []
    for key, child in found if isinstance(found, Members) else []:
        name = key if key.isidentifier() else written(key)
        paths += [name, *(f"{name}.{path}" for path in (_keys(written(child), depth - 1) if depth > 1 else []))]
    return sorted(paths)


@rules("JSON_KEYS", "JSON INT64")
def _keys_to_a_depth(document: Value, depth: Value) -> Value:
    limit = values.apply(f"coalesce($1, {_ANY_DEPTH})", types.INT64, depth)
    return values.in_python(_keys, types.array_of(STRING), document, limit)


def _converted(text: str, kind: str) -> object:
    found = find(text, [])
    if isinstance(found, Number) and kind == "FLOAT64":
        return float(found)
    if (
        isinstance(found, Number)
        and kind == "INT64"
        and Decimal(found) == (whole := int(Decimal(found)))
        and whole in INT64_RANGE
    ):
        return whole
    if type(found) is {"BOOL": bool, "STRING": str}.get(kind):
        return found
    raise QueryError(f"The JSON value {text[:40]} is not of type {kind}.")


def _loosely_converted(text: str, kind: str) -> object:
    found = find(text, [])
    if not isinstance(found, str | bool) or (isinstance(found, bool) and kind == "FLOAT64"):
        return None
    if kind == "STRING":
        return (
            float_text(float(found))
            if isinstance(found, Number) and not found.lstrip("-").isdecimal()
            else _scalar_text(found)
        )
    if isinstance(found, bool):
        return found if kind == "BOOL" else int(found)
    try:
        if kind != "INT64":
            return bool(float(found)) if isinstance(found, Number) and kind == "BOOL" else read_value(found, kind)
        is_finite = math.isfinite(float(str(read_value(found, "FLOAT64"))))
        return read_value(f"{Decimal(found).to_integral_value(ROUND_HALF_UP):f}", kind) if is_finite else None
    except QueryError:
        return None


def _convert(function: Any, kind: str, document: Value) -> Value:
    return values.in_python(function, Type(kind), document, values.keyword(kind))


for _kind in ("BOOL", "INT64", "FLOAT64", "STRING"):
    rule(_kind, "JSON", partial(_convert, _converted, _kind))
    rule(f"LAX_{_kind}", "JSON", partial(_convert, _loosely_converted, _kind))
