"""FORMAT."""

import math
import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from typing import Any

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions.json_values import time_text
from slotbook._googlesql.functions.registry import rules
from slotbook._googlesql.functions.time_values import for_format
from slotbook._googlesql.text_values import float_text
from slotbook._googlesql.types import Type
from slotbook._googlesql.values import Value

_SPECIFIER = re.compile(r"%([-+ #0']*)(\d+|\*)?(?:\.(\d*|\*))?(.?)", re.S)
_TAKES = {
    **dict.fromkeys("dioxX", ("INT64",)),
    **dict.fromkeys("fFeEgG", ("FLOAT64", "NUMERIC")),
    "s": ("STRING",),
    "p": ("JSON",),
}
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\"}
_MAX_WIDTH = 2**20
_Typed = tuple[Any, Type]


class _NullResult(Exception):
    pass


def _formatted(layout: _Typed, *arguments: _Typed) -> str | None:
    remaining = iter(arguments)
    try:
        text: str = _SPECIFIER.sub(partial(_filled, remaining), _not_null(layout[0]))
    except _NullResult:
        return None
    if next(remaining, None):
        raise QueryError("FORMAT has more arguments than its format uses.")
    return text


def _not_null(value: Any) -> Any:
    if value is None:
        raise _NullResult
    return value


def _next_argument(remaining: Iterator[_Typed]) -> _Typed:
    if (argument := next(remaining, None)) is None:
        raise QueryError("FORMAT has fewer arguments than its format uses.")
    return argument


def _filled(remaining: Iterator[_Typed], match: re.Match[str]) -> str:
    flags, letter = match[1], match[4]
    if letter == "%":
        return "%"
    width, precision = (
        None if size is None else int(_not_null(_next_argument(remaining)[0]) if size == "*" else size or 0)
        for size in (match[2], match[3])
    )
    value, of_type = _next_argument(remaining)
    if max(abs(width or 0), precision or 0) > _MAX_WIDTH:
        raise QueryError("FORMAT's result would be longer than 1 MB.")
    if letter not in ("t", "T") and of_type.kind not in _TAKES.get(letter, ()) and value is not None:
        raise QueryError(f"FORMAT's %{letter} does not take a value of type {of_type}.")
    if letter in "tTsp":
        text = (_shown(value, of_type, as_literal=letter == "T") if letter in "tT" else _not_null(value))[:precision]
    else:
        text = _number(_not_null(value), flags, width or 0, precision, letter)
    return text.ljust(abs(width or 0)) if "-" in flags or (width or 0) < 0 else text.rjust(width or 0)


def _number(value: int | float | Decimal, flags: str, width: int, precision: int | None, letter: str) -> str:
    is_grouped = "'" in flags
    if (is_grouped and (letter not in "difF" or "0" in flags)) or (isinstance(value, Decimal) and letter not in "fF"):
        raise unsupported(f"FORMAT's %{flags}{letter} for this value")
    if isinstance(value, Decimal):
        rounded = value.quantize(
            Decimal(1).scaleb(-(6 if precision is None else precision)), ROUND_HALF_UP, Context(prec=_MAX_WIDTH + 40)
        )
        text = f"{rounded:{'+' if '+' in flags else ' ' if ' ' in flags else ''}f}"
    else:
        signs = "".join(flag for flag in flags if flag in "+ #")
        text = (f"%{signs}{'' if precision is None else f'.{precision}'}{letter}" % value).replace("0o", "0")
    if is_grouped:
        return re.sub(r"\d+", lambda digits: re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits[0]), text, count=1)
    fills_with_zeros = (
        "0" in flags
        and "-" not in flags
        and math.isfinite(value)
        and not (isinstance(value, int) and precision is not None)
    )
    return (
        re.sub(r"^([-+ ]?(?:0[xX])?)", lambda sign: sign[0] + "0" * (width - len(text)), text)
        if fills_with_zeros
        else text
    )


def _shown(value: Any, of_type: Type, *, as_literal: bool) -> str:
    """%t, or %T, which writes a literal."""
    if value is None:
        return "NULL"
    match of_type.kind:
        case "ARRAY":
            return f"[{', '.join(_shown(element, of_type.element, as_literal=as_literal) for element in value)}]"
        case "STRUCT":
            fields = [
                _shown(*pair, as_literal=as_literal) for pair in zip(value.values(), of_type.members, strict=True)
            ]
            return f"{'STRUCT' * (as_literal and len(fields) == 1)}({', '.join(fields)})"
        case "STRING":
            return _quoted(value) if as_literal else str(value)
        case "BYTES" if as_literal:
            quote = "'" if b'"' in value and b"'" not in value else '"'
            return f"b{quote}{_escaped_bytes(value, quote)}{quote}"
        case "BYTES":
            return _escaped_bytes(value, "'\"")
        case "BOOL" | "INT64":
            return str(value).lower()
        case "FLOAT64" if not math.isfinite(value):
            return f'CAST("{value}" AS FLOAT64)' if as_literal else str(value)
        case "FLOAT64":
            return re.sub(r"^-?\d+$", r"\g<0>.0", float_text(value)) if value else str(value)
        case "NUMERIC":
            text = f"{value:f}".rstrip("0").rstrip(".")
            return f'NUMERIC "{text}"' if as_literal else text + ".0" * ("." not in text)
        case "JSON":
            return f"JSON {_quoted(value)}" if as_literal else str(value)
        case "DATE" | "DATETIME" | "TIME" | "TIMESTAMP":
            text = time_text(value, " ") + "+00" * (of_type == types.TIMESTAMP)
            return f'{of_type} "{text}"' if as_literal else text
        case "TEXT" if as_literal:
            return f'{of_type} "{value}"' + " YEAR TO SECOND" * (of_type.element == types.INTERVAL)
        case "TEXT":
            return str(value)
    raise unsupported(f"{of_type} values in FORMAT")


def _escaped_bytes(content: bytes, quotes: str) -> str:
    return "".join(
        "\\" * (c in f"{quotes}\\") + c if " " <= c <= "~" else f"\\x{ord(c):02x}" for c in content.decode("latin-1")
    )


def _quoted(text: str) -> str:
    quote = "'" if '"' in text and "'" not in text else '"'
    escaped = (
        _ESCAPES.get(c) or (f"\\x{ord(c):02x}" if c < " " or c == "\x7f" else "\\" * (c == quote) + c) for c in text
    )
    return quote + "".join(escaped) + quote


@rules("FORMAT", "STRING", "STRING ANY ...")
def _format(*given: Value) -> Value:
    return values.in_python_with_types(_formatted, types.STRING, *map(for_format, given))
