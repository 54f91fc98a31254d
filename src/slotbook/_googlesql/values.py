"""A translated expression, and the few ways to build one from others."""

import re
import zlib
from collections.abc import Callable, Sequence
from datetime import date, time
from decimal import Decimal
from functools import wraps
from typing import Any, NamedTuple

from slotbook._googlesql import types
from slotbook._googlesql.errors import unsupported
from slotbook._googlesql.types import Type, array_of, quoted, struct_of

_PLACEHOLDER = re.compile(r"\$(\d)")

# The Python functions that translated SQL may call, by their name in it. The session registers one on first use.
PYTHON_FUNCTIONS: dict[str, tuple[Callable[..., object], list[Type], Type]] = {}


class Value(NamedTuple):
    sql: str  # DuckDB SQL that needs no brackets around it, and has exactly `type.duckdb`
    type: Type
    literal: Any = None  # set for literals and parameters, which GoogleSQL coerces more freely
    parts: tuple["Value", ...] | None = None  # the members of a struct or array that was written out
    is_plain: bool = False  # a column or a constant: free to repeat, and allowed inside a lambda
    digits: str | None = None  # a number literal as written, which NUMERIC can hold more exactly than a float
    known: Any = None  # set for any scalar that is known before the query runs, such as a variable


NULL = Value("NULL", types.NULL, is_plain=True)


def plain(sql: str, of_type: Type) -> Value:
    return Value(sql, of_type, is_plain=True)


def text_sql(text: str) -> str:
    pieces = ["'" + piece.replace("'", "''") + "'" for piece in text.split("\0")]
    return pieces[0] if len(pieces) == 1 else f"({' || chr(0) || '.join(pieces)})"


def constant(python: object, of_type: Type) -> Value:
    """A scalar Python value as SQL."""
    match python:
        case None:
            sql = f"NULL::{of_type.duckdb}"
        case bool():
            sql = str(python).lower()
        case str():
            sql = text_sql(python)
        case bytes():
            sql = f"unhex('{python.hex()}')"
        case int() if python >= 0:
            sql = f"{python}::{of_type.duckdb}"
        case Decimal():
            sql = f"'{python:f}'::{of_type.duckdb}"
        case int() | float() | date() | time():
            sql = f"'{python}'::{of_type.duckdb}"
        case _:
            raise TypeError(python)
    return plain(sql, of_type)._replace(known=python)


def known_text(value: Value, what: str) -> str:
    if not isinstance(value.known, str):
        raise unsupported(f"{what} that is computed or NULL. Write it as a literal, a parameter or a variable")
    return value.known


def literal(python: object, of_type: Type) -> Value:
    return constant(python, of_type)._replace(literal=python)


def keyword(word: str) -> Value:
    return Value(text_sql(word), types.KEYWORD, word, is_plain=True, known=word)


def once(arguments: Sequence[Value], body: Callable[..., Value]) -> Value:
    """`body(*arguments)`, with each argument evaluated once, and outside any lambda or TRY in the body."""
    bound = {_variable(argument): argument.sql for argument in arguments if not argument.is_plain}
    result = body(*(each if each.is_plain else plain(_variable(each), each.type) for each in arguments))
    if not bound:
        return result
    return Value(f"invoke(lambda {', '.join(bound)}: {result.sql}, {', '.join(bound.values())})", result.type)


def _variable(argument: Value) -> str:
    # Named for its content, so that equal expressions stay equal as text and nested lambdas never capture a name.
    return f"v{zlib.crc32(argument.sql.encode()):08x}"


def apply(template: str, of_type: Type, *arguments: Value) -> Value:
    """The template with $1, $2 and so on replaced by the arguments."""

    def filled(*values: Value) -> Value:
        return Value(_PLACEHOLDER.sub(lambda match: values[int(match[1]) - 1].sql, template), of_type)

    used = _PLACEHOLDER.findall(template)
    repeats = any(not arguments[int(number) - 1].is_plain for number in used if used.count(number) > 1)
    return once(arguments, filled) if repeats or "lambda " in template else filled(*arguments)


def failing(condition: str, message: str, otherwise: str, culprit: str | None = None) -> str:
    """SQL that fails with the message where the condition holds.

    It fails by a cast, because DuckDB's error() is volatile: TRY refuses it, and it keeps filters from the tables.
    """
    text = f"concat({text_sql(f'«{message}: ')}, {culprit}, '.»')" if culprit else text_sql(f"«{message}.»")
    return f"CASE WHEN (CASE WHEN {condition} THEN {text} END)::BOOLEAN THEN NULL ELSE {otherwise} END"


def in_python(function: Callable[..., object], of_type: Type, *arguments: Value) -> Value:
    """A call of a Python function, for what DuckDB cannot compute exactly. Any NULL argument gives NULL."""
    argument_types = [types.STRING if each.type == types.KEYWORD else each.type for each in arguments]
    name = f"python_{function.__name__.strip('_')}_{zlib.crc32(repr((argument_types, of_type)).encode()):08x}"
    PYTHON_FUNCTIONS[name] = (function, argument_types, of_type)
    return Value(f"{name}({', '.join(argument.sql for argument in arguments)})", of_type)


def in_python_with_types(function: Callable[..., object], of_type: Type, *arguments: Value) -> Value:
    """The same for a function that takes a `(value, type)` pair for each argument, and sees NULLs."""
    packed = struct([None] * len(arguments), arguments)

    @wraps(function)
    def unpacking(row: dict[str, object]) -> object:
        return function(*zip(row.values(), packed.type.members, strict=True))

    return in_python(unpacking, of_type, packed)


def struct(names: Sequence[str | None], members: Sequence[Value]) -> Value:
    of_type = struct_of(zip(names, (member.type for member in members), strict=True))
    fields = (f"{quoted(key)} := {member.sql}" for key, member in zip(of_type.keys, members, strict=True))
    return Value(f"struct_pack({', '.join(fields)})", of_type, parts=tuple(members))


def array(elements: Sequence[Value], element_type: Type) -> Value:
    of_type = array_of(element_type)
    sql = f"[{', '.join(element.sql for element in elements)}]::{of_type.duckdb}"
    return Value(f"({sql})", of_type, parts=tuple(elements))


def fields(value: Value) -> list[Value]:
    """The members of a struct."""
    if value.parts is not None:
        return list(value.parts)
    return [
        Value(f"struct_extract({value.sql}, {text_sql(key)})", member, is_plain=value.is_plain)
        for key, member in zip(value.type.keys, value.type.members, strict=True)
    ]


def each_element(elements: Value, change: Callable[[Value], Value]) -> Value:
    name = f"e{_variable(elements)}"
    changed = change(plain(name, elements.type.element))
    return Value(f"list_transform({elements.sql}, lambda {name}: {changed.sql})", array_of(changed.type))


def unless_null(value: Value, change: Callable[[Value], Value]) -> Value:
    """`change(value)`, and NULL for NULL."""

    def guarded(bound: Value) -> Value:
        changed = change(bound)
        return Value(f"CASE WHEN {bound.sql} IS NOT NULL THEN {changed.sql} END", changed.type)

    return change(value) if value.parts is not None else once([value], guarded)
