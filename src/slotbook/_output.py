"""Prints rows as a table, CSV or JSON, and messages. No control character passes as it is."""

import base64
import csv
import json
import math
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain
from types import SimpleNamespace
from typing import Any

import click

from slotbook._controls import printable, printable_json, printable_lines

__all__ = ["print_first_rows", "print_rows", "printable", "say", "warn"]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_CENT = Decimal("0.01")
_MOST_TABLE_ROWS = 10_000
_MOST_TABLE_CHARACTERS = 20_000_000
_WIDEST_COLUMN = 1000  # one long query text must not pad every other row to its length
_CHARACTERS_AT_ONCE = 2**20
# The quote is never closed, so a strict reader of either format refuses the output, and a lenient one shows this.
_BROKEN_END = '"INCOMPLETE: slotbook failed before the last row\n'
_json_text = json.JSONEncoder(ensure_ascii=False).encode

_Rows = Iterable[Sequence[object]]


def print_rows(columns: Sequence[str], rows: _Rows, output_format: str, money_columns: Collection[str] = ()) -> None:
    """Writes every row to standard output. Only the table format rounds money, or holds the rows in memory."""
    if output_format == "json":
        _stream(_json_lines(columns, rows))
    elif output_format == "csv":
        _stream(_csv_lines(columns, rows))
    else:
        table = _Table(columns, money_columns)
        for row in rows:
            table.add(row)
        table.print()


def print_first_rows(columns: Sequence[str], rows: _Rows, money_columns: Collection[str]) -> None:
    """A table of rows that may be too many to hold. If it leaves some out, it says so."""
    table = _Table(columns, money_columns)
    for count, row in enumerate(rows):
        if count == _MOST_TABLE_ROWS or table.character_count > _MOST_TABLE_CHARACTERS:
            table.print()
            warn(f"The table shows only the first {count:,} rows. --format csv or --format json prints them all.")
            return
        table.add(row)
    table.print()


def say(text: str) -> None:
    """Writes a message to standard output. Newlines and tabs stay."""
    click.echo(printable_lines(text))


def warn(text: str) -> None:
    """Writes a warning or hint to standard error. Newlines and tabs stay."""
    click.echo(printable_lines(text), err=True)


def _stream(lines: Iterable[str]) -> None:
    """Writes in large pieces. A failure leaves nothing if it comes within the first, and else a broken end."""
    held: list[str] = []
    size, has_begun = 0, False
    try:
        for line in lines:
            held.append(line)
            size += len(line)
            if size > _CHARACTERS_AT_ONCE:
                has_begun = True
                sys.stdout.write("".join(held))
                held, size = [], 0
    except BaseException:
        held = [_BROKEN_END] if has_begun else []
        raise
    finally:
        sys.stdout.write("".join(held))
        sys.stdout.flush()


def _json_lines(columns: Sequence[str], rows: _Rows) -> Iterator[str]:
    keys = [f"{_json(name)}: " for name in columns]
    separator = "[\n"
    for row in rows:
        members = ", ".join([key + _json(value) for key, value in zip(keys, row, strict=True)])
        yield f"{separator}{{{members}}}"
        separator = ",\n"
    yield "[]\n" if separator == "[\n" else "\n]\n"


def _csv_lines(columns: Sequence[str], rows: _Rows) -> Iterator[str]:
    # writerow returns what its file's write returns, which here is the line.
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="\n")
    return (writer.writerow(map(_csv_cell, row)) for row in chain([columns], rows))


def _csv_cell(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return _text(value)
    is_formula = value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)
    return printable_lines(f"'{value}" if is_formula else value)


class _Table:
    """Rich's own table takes about a millisecond a cell, which is too slow for a long answer."""

    def __init__(self, columns: Sequence[str], money_columns: Collection[str]) -> None:
        self.character_count = 0
        self._header = list(map(printable, columns))
        self._body: list[list[str]] = []
        self._is_money = [name in money_columns for name in columns]
        self._is_numeric = [False] * len(columns)

    def add(self, row: Sequence[object]) -> None:
        self._body.append([_table_cell(value, is_money) for value, is_money in zip(row, self._is_money, strict=True)])
        self._is_numeric = [known or _is_number(value) for known, value in zip(self._is_numeric, row, strict=True)]
        self.character_count += sum(map(len, self._body[-1]))

    def print(self) -> None:
        from rich.cells import cell_len

        columns = zip(self._header, *self._body, strict=True)
        widths = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in columns]
        for line in (self._header, ["-" * width for width in widths], *self._body):
            padded = (
                " " * (width - cell_len(cell)) + cell if numeric else cell + " " * (width - cell_len(cell))
                for cell, width, numeric in zip(line, widths, self._is_numeric, strict=True)
            )
            sys.stdout.write("  ".join(padded).rstrip() + "\n")
        sys.stdout.flush()


def _table_cell(value: object, is_money: bool) -> str:
    if value is None:
        return "NULL"
    if is_money and _is_number(value):
        return f"{Decimal(str(value)).quantize(_CENT, ROUND_HALF_UP) + 0:,}"
    return printable(_text(value))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _json_object(pairs: Iterable[tuple[str, object]]) -> str:
    return "{" + ", ".join(f"{_json(key)}: {_json(value)}" for key, value in pairs) + "}"


def _json(value: object) -> str:
    """The standard encoder cannot write a Decimal as an exact number."""
    if value is None:
        return "null"
    if type(value) in _JSON_LITERALS or (isinstance(value, float) and math.isfinite(value)):
        return _text(value)
    return printable_json(_json_text(_text(value)))


def _json_array(items: Iterable[object]) -> str:
    return "[" + ", ".join(map(_json, items)) + "]"


def _decimal_text(number: Decimal) -> str:
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _datetime_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment.tzinfo else moment.isoformat()


# By exact type, which is quicker than a chain of isinstance, and this runs for every cell.
_TEXTS: dict[type, Callable[[Any], str]] = {
    bool: lambda truth: "true" if truth else "false",
    float: lambda number: str(number) if math.isfinite(number) else json.dumps(number),
    Decimal: _decimal_text,
    datetime: _datetime_text,
    bytes: lambda content: base64.b64encode(content).decode(),
    dict: lambda fields: _json_object(fields.items()),
    list: _json_array,
    tuple: _json_array,
}
_JSON_LITERALS = {bool, int, Decimal, dict, list, tuple}


def _text(value: object) -> str:
    return _TEXTS.get(type(value), str)(value)
