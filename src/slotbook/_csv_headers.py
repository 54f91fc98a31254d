"""Finds a CSV file's delimiter from its header. DuckDB's sniffer goes by the rows, which titles and notes mislead."""

import csv
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

_DELIMITERS = ",;\t|"


class Header(NamedTuple):
    delimiter: str
    cells: list[str]


def read_header(line: str, are_known_columns: Callable[[list[str]], bool]) -> Header | None:
    """None if no delimiter splits the line into the columns that the caller knows."""
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if are_known_columns(cells):
                return Header(delimiter, cells)
    return None
