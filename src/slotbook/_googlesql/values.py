"""A translated expression, and the few ways to build one from others."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextvars import ContextVar
from datetime import date, time
from decimal import Decimal
from functools import wraps
from hashlib import sha256
from typing import Any, NamedTuple

from slotbook._googlesql import types
from slotbook._googlesql.errors import unsupported
from slotbook._googlesql.types import Type, array_of, quoted, struct_of

_PLACEHOLDER = re.compile(r"\$(\d+)")
FAILURE_MARK = "slotbook fails with "

# Set by the session that translates in this thread. It makes a Python function callable from SQL, and returns its name.
PYTHON_DEFINER: ContextVar[Callable[[Callable[..., object], tuple[Type, ...], Type], str]] = ContextVar("definer")


class Lineage(NamedTuple):
    """What a value varies with. Rules ask this, and never search the SQL, in which a literal can look like anything."""

    levels: frozenset[object] = frozenset()  # those of the scopes whose rows it reads
    draws: frozenset[object] = frozenset()  # one token for each call of a random function in it
    has_window: bool = False  # outside its subqueries
    operands: tuple["Value", ...] = ()  # those that vary. A column, aggregate, window or random draw has none.


class Value(NamedTuple):
    sql: str  # DuckDB SQL that needs no brackets around it, and has exactly `type.duckdb`
    type: Type
    literal: Any = None  # set for literals and parameters, which GoogleSQL coerces more freely
    parts: tuple["Value", ...] | None = None  # the members of a struct or array that was written out
    is_plain: bool = False  # a column or a constant: free to repeat, and allowed inside a lambda
    digits: str | None = None  # a number literal as written, which NUMERIC can hold more exactly than a float
    known: Any = None  # set for any scalar that is known before the query runs, such as a variable
    zone: str = "UTC"  # that of a string literal, should it be taken for a TIMESTAMP
    lineage: Lineage = Lineage()  # added as each expression is translated, so a function's rule need not pass it on

    @property
    def identity(self) -> Hashable:
        """Equal for expressions that have one value in every row. Two types can share their SQL, as can two draws."""
        return self.sql, self.type, self.lineage.draws

    @property
    def varies(self) -> bool:
        return bool(self.lineage.levels or self.lineage.draws)

    @property
    def is_only_drawn(self) -> bool:
        return self.varies and not self.lineage.levels

    def read_at(self, level: object, *, has_window: bool = False) -> "Value":
        return self._replace(lineage=Lineage(frozenset({level}), has_window=has_window))

    def computed_from(self, operands: Iterable["Value"]) -> "Value":
        varying = [each for each in operands if each.varies]
        if not varying or self == NULL:
            return self
        if self.varies and not any(self.lineage is each.lineage for each in varying):
            varying.append(self)
        lineages = [each.lineage for each in varying]
        levels = frozenset().union(*(each.levels for each in lineages))
        draws = frozenset().union(*(each.draws for each in lineages if not self.is_plain))
        return self._replace(lineage=Lineage(levels, draws, any(each.has_window for each in lineages), tuple(varying)))


NULL = Value("NULL", types.NULL, is_plain=True)


def plain(sql: str, of_type: Type) -> Value:
    return Value(sql, of_type, is_plain=True)


def text_sql(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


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


def random(sql: str, of_type: Type) -> Value:
    return Value(sql, of_type, lineage=Lineage(draws=frozenset({object()})))


def once(arguments: Sequence[Value], body: Callable[..., Value]) -> Value:
    """`body(*arguments)`, with each argument evaluated once, and outside any lambda or TRY in the body."""
    names = {n: f"v{n}_{_digest(each)}" for n, each in enumerate(arguments) if not each.is_plain}
    result = body(*(plain(names[n], each.type) if n in names else each for n, each in enumerate(arguments)))
    if not names:
        return result
    bound = ", ".join(arguments[n].sql for n in names)
    return Value(f"invoke(lambda {', '.join(names.values())}: {result.sql}, {bound})", result.type)


def tried(arguments: Sequence[Value], body: Callable[..., Value]) -> Value:
    """`body(*arguments)`, and NULL where it fails. An argument that fails still does."""

    def attempt(*bound: Value) -> Value:
        result = body(*bound)
        return Value(f"TRY({result.sql})", result.type)

    return once(arguments, attempt)


def _digest(argument: Value) -> str:
    # A variable is named for its content, so that equal expressions get equal SQL and no lambda hides another's name.
    return sha256(argument.sql.encode(errors="surrogatepass")).hexdigest()[:16]


def apply(template: str, of_type: Type, *arguments: Value) -> Value:
    """The template with $1, $2 and so on replaced by the arguments. Users' text belongs in those, never in it."""

    def filled(*values: Value) -> Value:
        return Value(_PLACEHOLDER.sub(lambda match: values[int(match[1]) - 1].sql, template), of_type)

    used = _PLACEHOLDER.findall(template)
    repeats = any(not arguments[int(number) - 1].is_plain for number in used if used.count(number) > 1)
    return once(arguments, filled) if repeats or "lambda " in template else filled(*arguments)


def failing(condition: str, message: str, otherwise: str, culprit: str | None = None) -> str:
    """SQL that fails with the message where the condition holds.

    It fails by a cast, because DuckDB's error() is volatile: TRY refuses it, and it keeps filters from the tables.
    """
    text = f"concat({text_sql(f'{message}: ')}, {culprit}, '.')" if culprit else text_sql(f"{message}.")
    return f"CASE WHEN (CASE WHEN {condition} THEN {marked(text)} END)::BOOLEAN THEN NULL ELSE {otherwise} END"


def marked(message: str) -> str:
    """SQL for a message as the session finds it in an error. In hexadecimal, no part can pass for DuckDB's words."""
    return f"('{FAILURE_MARK}' || hex({message}))"


def in_python(function: Callable[..., object], of_type: Type, *arguments: Value) -> Value:
    """A call of a Python function, for what DuckDB cannot compute exactly. Any NULL argument gives NULL."""
    argument_types = tuple(types.STRING if each.type == types.KEYWORD else each.type for each in arguments)
    name = PYTHON_DEFINER.get()(function, argument_types, of_type)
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
    name = f"e_{_digest(elements)}"
    changed = change(plain(name, elements.type.element))
    return Value(f"list_transform({elements.sql}, lambda {name}: {changed.sql})", array_of(changed.type))


def unless_null(value: Value, change: Callable[[Value], Value]) -> Value:
    """`change(value)`, and NULL for NULL."""

    def guarded(bound: Value) -> Value:
        changed = change(bound)
        return Value(f"CASE WHEN {bound.sql} IS NOT NULL THEN {changed.sql} END", changed.type)

    return change(value) if value.parts is not None else once([value], guarded)
