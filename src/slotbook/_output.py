"""Prints rows as a table, CSV or JSON."""

import base64
import csv
import json
import math
import sys
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, date, datetime, time
from decimal import ROUND_HALF_UP, Decimal

import click

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_CENT = Decimal("0.01")
# Control characters in users' text would break a table's lines or drive the terminal.
_VISIBLE_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}

_Rows = Iterable[Sequence[object]]


def print_rows(columns: Sequence[str], rows: _Rows, output_format: str, money_columns: Collection[str] = ()) -> None:
    """Writes rows to standard output. Only the table format rounds money."""
    if output_format == "json":
        _print_json(columns, rows)
    elif output_format == "csv":
        _print_csv(columns, rows)
    else:
        _print_table(columns, rows, money_columns)
    sys.stdout.flush()


def warn(text: str) -> None:
    """Writes a warning or hint to standard error."""
    click.echo(text, err=True)


def printable(text: str) -> str:
    return text.translate(_VISIBLE_CONTROLS)


def _print_json(columns: Sequence[str], rows: _Rows) -> None:
    separator = "[\n"
    for row in rows:
        sys.stdout.write(separator + _json_object(zip(columns, row, strict=True)))
        separator = ",\n"
    sys.stdout.write("[]\n" if separator == "[\n" else "\n]\n")


def _print_csv(columns: Sequence[str], rows: _Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def _csv_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)):
        return f"'{value}"
    return _text(value)


def _print_table(columns: Sequence[str], rows: _Rows, money_columns: Collection[str]) -> None:
    # Rich's own table takes about a millisecond a cell, which is too slow for a long answer.
    from rich.cells import cell_len

    values = list(rows)
    header = [_table_cell(name, is_money=False) for name in columns]
    body = [
        [_table_cell(value, name in money_columns) for name, value in zip(columns, row, strict=True)] for row in values
    ]
    widths = [max(map(cell_len, column)) for column in zip(header, *body, strict=True)]
    is_numeric = [any(_is_number(row[index]) for row in values) for index in range(len(columns))]
    for line in (header, ["-" * width for width in widths], *body):
        padded = (
            " " * (width - cell_len(cell)) + cell if numeric else cell + " " * (width - cell_len(cell))
            for cell, width, numeric in zip(line, widths, is_numeric, strict=True)
        )
        sys.stdout.write("  ".join(padded).rstrip() + "\n")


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
    if isinstance(value, int | Decimal | dict | list | tuple) or (isinstance(value, float) and math.isfinite(value)):
        return _text(value)
    return json.dumps(_text(value), ensure_ascii=False)


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return "true" if value else "false"
        case float() if not math.isfinite(value):
            return json.dumps(value)
        case Decimal():
            digits = f"{value:f}"
            return digits.rstrip("0").rstrip(".") if "." in digits else digits
        case datetime() if value.tzinfo:
            return value.astimezone(UTC).replace(tzinfo=None).isoformat() + "Z"
        case date() | time():
            return value.isoformat()
        case bytes():
            return base64.b64encode(value).decode()
        case dict():
            return _json_object(value.items())
        case list() | tuple():
            return "[" + ", ".join(map(_json, value)) + "]"
    return str(value)
