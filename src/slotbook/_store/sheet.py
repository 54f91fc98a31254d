"""Reads a small CSV file that people keep by hand or in a spreadsheet, such as prices.csv."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from slotbook._csv_headers import read_header
from slotbook._errors import SlotbookError

_Result = TypeVar("_Result")

# Passing over such a column would apply a row to days for which it was not meant.
_DATE_HEADER = re.compile(r"(^|_)(date|from|since|start|to|until|end|valid\w*|effective)(_|$)")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NUM|NULL|DIV/0|ERROR|SPILL)!)")
_QUOTED_LENGTH = 40


class BadLine(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # trimmed, by column name. An optional column that the file lacks is empty.
    headers: dict[str, str]  # each column's header as written
    delimiter: str


def plain_name(text: str) -> str:
    name = re.sub(r"[\s_-]+", "_", text.strip().strip('"').strip().lower())
    return re.sub(r"^valid(?=from$|to$)", "valid_", name)


def plain_names(cells: list[str]) -> list[str]:
    return [plain_name(cell) for cell in cells]


def quoted(text: str) -> str:
    return repr(text[:_QUOTED_LENGTH])


@dataclass(frozen=True)
class Layout:
    """One kind of file. Columns that it does not name are the user's notes."""

    noun: str  # what a row is
    required: tuple[str, ...]
    optional: tuple[str, ...]
    max_mebibytes: int
    looks_like_row: Callable[[list[str]], bool]  # tells a row from a title
    advice_on_dates: str
    advice_on_extra_cells: str
    column_names: Callable[[list[str]], list[str]] = plain_names
    check_comment: Callable[[int, list[str]], None] = lambda line, cells: None
    check_columns: Callable[[int, list[str]], None] = lambda line, names: None

    def is_header(self, cells: list[str]) -> bool:
        return set(self.required) <= set(self.column_names(cells))


def read_sheet(path: Path, layout: Layout, interpret: Callable[[list[Row]], _Result]) -> _Result:
    """`interpret` is given the rows below the header, and raises BadLine for a mistake."""
    most_bytes = layout.max_mebibytes * 2**20
    with path.open("rb") as file:
        content = file.read(most_bytes + 1)  # a pipe has no size to ask for
    if len(content) > most_bytes:
        raise SlotbookError(f"{path} is larger than the limit of {layout.max_mebibytes} MiB.")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
        return interpret(list(_rows(text, layout)) if text.strip() else [])
    except UnicodeDecodeError:
        raise SlotbookError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except BadLine as error:
        raise SlotbookError(f"{path}, {error}") from None


def _rows(text: str, layout: Layout) -> Iterator[Row]:
    delimiter = _delimiter(text, layout)
    headers: dict[str, str] = {}
    names: list[str] = []
    for line, cells in _filled_lines(text, delimiter):
        # A header can begin with # too, over a column of row numbers.
        if layout.is_header(cells):
            names = _checked_names(line, layout.column_names(cells), layout)
            headers = dict(zip(names, cells, strict=True))
        elif cells[0].startswith("#") and not _FORMULA_ERROR.fullmatch(cells[0]):
            layout.check_comment(line, cells)
        elif not names:
            if layout.looks_like_row(cells):
                raise BadLine(line, f"this {layout.noun} stands above the header. Move it below.")
        elif any(cells[len(names) :]):
            raise BadLine(line, f"there are more cells than headers. {layout.advice_on_extra_cells}")
        else:
            empty = dict.fromkeys((*names, *layout.optional), "")
            row = Row(line, empty | dict(zip(names, cells, strict=False)), headers, delimiter)
            for name in layout.required:
                if _FORMULA_ERROR.fullmatch(row.cells[name]):
                    raise BadLine(line, f"the {name} is {row.cells[name]}, which a failed formula leaves.")
            yield row


def _delimiter(text: str, layout: Layout) -> str:
    for line in text.splitlines():
        if header := read_header(line, layout.is_header):
            return header.delimiter
    columns = ",".join((*layout.required, *layout.optional))
    raise BadLine(1, f"the header is missing. Begin the file with the line {columns}")


def _filled_lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's trimmed cells, with the line on which it begins."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for raw_cells in reader:
            if any(cells := [cell.strip() for cell in raw_cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadLine(line, f"this is not CSV: {error}.") from None


def _checked_names(line: int, names: list[str], layout: Layout) -> list[str]:
    layout.check_columns(line, names)
    for name in names:
        if name in (*layout.required, *layout.optional):
            if names.count(name) > 1:
                raise BadLine(line, f"the column {name} appears twice.")
        elif _DATE_HEADER.search(name):
            raise BadLine(line, f"{name} is not a known column. {layout.advice_on_dates}")
    return names
