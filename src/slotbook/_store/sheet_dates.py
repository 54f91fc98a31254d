"""Reads the dates of a sheet, however a spreadsheet has respelled them."""

import re
from contextlib import suppress
from datetime import date, datetime

from slotbook._store.sheet import BadLine, Row, quoted

_PLAIN_DATES = ("%Y-%m-%d", "%d-%b-%Y", "%d-%b-%y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y")
_DAY_FIRST = ("%d-%m-%Y", "%d-%m-%y")
_MONTH_FIRST = ("%m-%d-%Y", "%m-%d-%y")
_MIDNIGHT = re.compile(r"[ T](0?0:00(:00(\.0+)?)?|12:00(:00)?\sAM)$")
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)$")


def read_dates(rows: list[Row], *columns: str) -> dict[str, date]:
    """The day that each text in these columns means. Whether day or month comes first is settled for the whole file."""
    first_lines: dict[str, int] = {}
    for row in rows:
        for text in filter(None, (row.cells[column] for column in columns)):
            first_lines.setdefault(text, row.line)
    readings = [{text: _date(text, order) for text in first_lines} for order in (_DAY_FIRST, _MONTH_FIRST)]
    for text, line in first_lines.items():
        if not any(reading[text] for reading in readings):
            raise BadLine(line, f"{quoted(text)} is not a date. Write it like 2025-03-04.")
    whole = [reading for reading in readings if all(reading.values())]
    for text, line in first_lines.items():
        if len({reading[text] for reading in whole or readings}) > 1:
            raise BadLine(line, f"{text} could have the day or the month first. Write it like 2025-03-04.")
    return {text: day for text, day in whole[0].items() if day}


def _date(text: str, order: tuple[str, ...]) -> date | None:
    text = _COMPACT.sub(r"\1-\2-\3", _MIDNIGHT.sub("", text))
    for spelling in (*_PLAIN_DATES, *(_DAY_FIRST if "." in text else order)):
        with suppress(ValueError):
            day = datetime.strptime(re.sub(r"[\s/.,-]+", "-", text), spelling).date()
            # 1900 and 1970 are written for "always", but a year of 99 is as likely 9999 cut short as 1999.
            if day.year >= (1900 if "%Y" in spelling else 2000):
                return day
    return None
