"""Named parameters, from the command line or from Python. They become typed values, never SQL text."""

import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import supertype
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.casts import typed_literal
from slotbook._googlesql.text_values import READABLE_KINDS, read_value
from slotbook._googlesql.types import Type
from slotbook._googlesql.values import Value

_PYTHON_TYPES = {
    bool: types.BOOL,
    int: types.INT64,
    float: types.FLOAT64,
    Decimal: types.NUMERIC,
    str: types.STRING,
    bytes: types.BYTES,
    datetime: types.DATETIME,
    date: types.DATE,
    time: types.TIME,
}


def from_text(type_name: str, text: str) -> Value:
    """As `bq` takes it: no type is STRING, the value NULL is NULL, and an array is JSON."""
    name = type_name.upper().replace("FLOAT64", "FLOAT").replace("FLOAT", "FLOAT64") or "STRING"
    if name.startswith("RANGE<") and name.endswith(">"):
        return _scalar(types.range_of(types.named_type(name[6:-1])), None if text == "NULL" else text)
    if not (name.startswith("ARRAY<") and name.endswith(">")):
        return _scalar(types.named_type(name), None if text == "NULL" else text)
    element_type = types.named_type(name[6:-1])
    try:
        elements = json.loads(text, parse_int=str, parse_float=str)
    except ValueError:
        elements = None
    if not isinstance(elements, list):
        raise QueryError('Write an array as JSON, such as ["a", "b"].')
    texts = [each if each is None or isinstance(each, str) else json.dumps(each) for each in elements]
    return values.array([_scalar(element_type, each) for each in texts], element_type)


def from_python(given: object) -> Value:
    if given is None:
        return values.NULL
    if isinstance(given, Integral) and not isinstance(given, int):  # NumPy's, from a data frame
        given = int(given)
    if isinstance(given, list | tuple):
        elements = [from_python(each) for each in given]
        if (element_type := supertype(elements)) is None:
            raise QueryError("The elements of an array parameter have no common type.")
        return values.array(elements, element_type)
    if isinstance(given, datetime) and given.tzinfo:
        return values.literal(given.astimezone(UTC).replace(tzinfo=None), types.TIMESTAMP)
    if isinstance(given, timedelta):
        return _scalar(types.INTERVAL, f"PT{Decimal(given // timedelta(microseconds=1)).scaleb(-6):f}S")
    of_type = next((each for python_type, each in _PYTHON_TYPES.items() if isinstance(given, python_type)), None)
    if of_type is None:
        raise QueryError(f"A parameter cannot have the Python type {type(given).__module__}.{type(given).__name__}.")
    return values.literal(given, of_type) if isinstance(given, bytes) else _scalar(of_type, str(given))


def _scalar(of_type: Type, text: str | None) -> Value:
    if text is None:
        return values.constant(None, of_type)
    if of_type == types.STRING:
        return values.literal(text, of_type)
    if of_type in (types.JSON, types.INTERVAL) or of_type.kind == "RANGE":
        return typed_literal(text, of_type)
    if of_type.kind not in READABLE_KINDS:
        raise QueryError(f"slotbook does not support parameters of type {of_type}.")
    return values.constant(read_value(text, of_type.kind), of_type)
