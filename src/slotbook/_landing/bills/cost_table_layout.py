"""Finds the cost table's columns, and the facts about the invoice that stand above them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from slotbook._csv_headers import read_header
from slotbook._landing.bills.cost_table_words import cost_type, fact_name, known_column, split_sign
from slotbook._landing.bills.kinds import INSTEAD, PRICE_LIST, export_columns
from slotbook._landing.columns import check_names, null_words
from slotbook._landing.inputs import Refusal
from slotbook._landing.statements import NOT_UTF_8

COSTS = ("unrounded_cost", "cost")
NUMBERS = (*COSTS, "cost_in_micros", "list_cost", "usage_amount", "currency_exchange_rate", "total_amount_due")
TOTALS = ("Total", "Subtotal", "Filtered total")

_NEEDED = {
    "Unrounded cost": (*COSTS, "cost_in_micros"),
    "Service description": ("service_description", "service_id"),
    "SKU description": ("sku_description", "sku_id"),
}
_OTHER_TABLES = {"credits", "usage_start_time", "export_time", "job_id"}
_TELLTALES = {"unrounded_cost", "cost_in_micros", "usage_start_date", "usage_end_date"}
_HEADER_LINES = 100

Cells = dict[str, str]


@dataclass(frozen=True)
class Layout:
    facts: Cells
    header_line: int
    delimiter: str
    names: list[str]
    signs: set[str]  # of currencies, in the headers


def find_layout(head: str) -> Layout | None:
    """None unless the text starts a cost table. The console's other downloads are refused."""
    lines = list(io.StringIO(head.lstrip("\ufeff"), newline=None))[:_HEADER_LINES]
    facts: Cells = {}
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith(("{", "[")):
            return None
        if header := read_header(line, _are_columns):
            return _layout(facts, number, header.delimiter, header.cells)
        if fact := read_header(line, lambda cells: _fact(cells) is not None):
            facts |= _fact(fact.cells) or {}
    return None


def cost_table_refusal(head: str) -> str | None:
    """For text in which no header was found."""
    if re.search(r"\b[0-9A-F]{4}(-[0-9A-F]{4}){2}\b", head) and re.search(r"[(（][^()\n]{1,4}[)）]", head):  # noqa: RUF001
        return (
            "looks like a cost table, but slotbook does not know its column names. "
            "Set the console's language to English, and download it again"
        )
    if re.search(r"(?im)^\W*invoice (number|date)\b", head):
        return f"is the summary of an invoice, and has no charges by SKU. {INSTEAD}"
    return None


def _are_columns(cells: list[str]) -> bool:
    return len(set(map(known_column, cells)) - {None}) > 1


def _fact(cells: list[str]) -> Cells | None:
    filled = [cell.strip("\ufeff \t\u00a0") for cell in cells if cell.strip()]
    name = fact_name(filled[0]) if 1 < len(filled) <= 3 else None
    # A third cell is the rest of a number with a comma, which was written without quotes.
    return {name: ",".join(filled[1:]) if name in NUMBERS else filled[1]} if name else None


def _layout(facts: Cells, line: int, delimiter: str, headers: list[str]) -> Layout | None:
    names = _names(headers)
    signs = {
        sign for name, header in zip(names, headers, strict=True) if name in COSTS and (sign := split_sign(header)[1])
    }
    if _OTHER_TABLES.intersection(export_columns(headers)):
        return None
    if "subtotal" in names or (signs and not facts and any("savings" in name for name in names)):
        raise Refusal(f"is from the console's Reports page, which is not tied to an invoice. {INSTEAD}")
    if "list_price" in names and not set(COSTS) & set(names):
        raise Refusal(PRICE_LIST)
    if not (facts or signs or _TELLTALES.intersection(names)):
        return None
    if re.search("[\udc80-\udcff]", "".join(headers)):
        raise Refusal(NOT_UTF_8)
    check_names(names)
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(f"has the column {twice[0]} twice")
    if missing := [header for header, choices in _NEEDED.items() if not set(choices) & set(names)]:
        raise Refusal(
            f"is a cost table that lacks the column {' and '.join(missing)}. "
            "Download it again with that column, and with the console's language set to English"
        )
    return Layout(facts, line, delimiter, names, signs)


def _names(headers: list[str]) -> list[str]:
    return [
        known_column(header) or re.sub(r"\W+", "_", header.lower()).strip("_") or f"column_{number}"
        for number, header in enumerate(headers, 1)
    ]


def table_rows(path: Path, layout: Layout) -> Iterator[tuple[int, Cells]]:
    """The line and the filled cells of each row. A total has its kind in `cost_type`, wherever the file has it."""
    names = layout.names
    width = max(number for number, name in enumerate(names, 1) if name != f"column_{number}")
    blanks = null_words()
    with path.open(encoding="utf-8-sig", newline="") as content:
        for _ in range(layout.header_line):
            content.readline()
        reader = csv.reader(content, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                line = layout.header_line + reader.line_num
                texts = [cell.strip() for cell in row]
                cells = {name: text for name, text in zip(names, texts, strict=False) if text not in blanks}
                if not cells or (_is_header(texts, cells) and _names(row) == names):
                    continue
                if len(cells) <= 3 and (_fact(row) or any(fact_name(text) for text in texts[:1])):
                    raise Refusal(f"has a second invoice from line {line}. Load the files that it was joined from")
                if total := _total(cells):
                    yield line, total
                elif len(cells) == 1 and not cells.keys() & set(NUMBERS) and not re.match(r"[0-9A-F]{6}-", texts[0]):
                    continue  # a note below the table
                elif len(texts) < width or any(texts[len(names) :]):
                    how = (
                        "fewer cells than the header, so it may be cut off" if len(texts) < width else "too many cells"
                    )
                    raise Refusal(f"is a cost table whose line {line} has {how}")
                else:
                    yield line, cells
        except UnicodeDecodeError:
            raise Refusal(NOT_UTF_8) from None
        except csv.Error as error:
            line = layout.header_line + reader.line_num
            raise Refusal(f"is a damaged or cut-off CSV file at line {line}: {error}") from None


def _is_header(texts: list[str], cells: Cells) -> bool:
    return not any(char.isdigit() for name in COSTS for char in cells.get(name, "")) and _are_columns(texts)


def _total(cells: Cells) -> Cells | None:
    words = [text for name, text in cells.items() if name not in NUMBERS]
    label = cost_type(words[0] if len(words) == 1 else cells.get("cost_type", ""))
    return {name: cells[name] for name in NUMBERS if name in cells} | {"cost_type": label} if label in TOTALS else None
