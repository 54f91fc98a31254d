"""PARSE_TIMESTAMP and its kin. DuckDB's strptime reads other texts, and settles rival elements in other ways."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial

from slotbook._googlesql import values
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions.registry import rule
from slotbook._googlesql.functions.time_formats import ELEMENTS, PIECE, SHORTHANDS
from slotbook._googlesql.text_values import MONTH_NAMES, WEEKDAY_NAMES, in_utc, read_zone
from slotbook._googlesql.types import STRING, TIMESTAMP, Type
from slotbook._googlesql.values import Value, apply

_Found = dict[str, str]  # the text that each element matched last, in the order of those last matches

_NUMBERS = {
    "%E4Y": (r"\d{4}", 0, 9999),
    "%G": (r"\d{1,20}", 0, 9999),
    "%s": (r"-?\d{1,12}", -(10**12), 10**12),
    "%Y": (r"\d{1,4}", 0, 9999),
    **dict.fromkeys(("%C", "%y", "%g"), (r"\d\d?", 0, 99)),
    "%Q": (r"\d", 1, 4),
    "%m": (r"\d\d?", 1, 12),
    "%d": (r"\d\d?", 1, 31),
    "%e": (r" *\d\d?", 1, 31),
    "%j": (r"\d{1,3}", 1, 366),
    "%J": (r"\d{1,3}", 1, 371),
    **dict.fromkeys(("%U", "%W"), (r"\d\d?", 0, 53)),
    "%V": (r"\d\d?", 1, 53),
    "%u": (r"\d", 1, 7),
    "%w": (r"\d", 0, 6),
    "%H": (r"\d\d?", 0, 23),
    "%k": (r" *\d\d?", 0, 23),
    **dict.fromkeys(("%I", "%l"), (r"\s*\d\d?", 1, 12)),
    "%M": (r"\d\d?", 0, 59),
    **dict.fromkeys(("%S", "%E0S"), (r"\d\d?", 0, 60)),
}
_PATTERNS = {
    **{element: pattern for element, (pattern, _, _) in _NUMBERS.items()},
    **dict.fromkeys(("%b", "%B"), f"(?i:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTH_NAMES)})"),
    **dict.fromkeys(("%a", "%A"), f"(?i:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in WEEKDAY_NAMES)})"),
    **{f"%E{n}S": rf"\d\d?(?:\.\d{{1,{n}}})?" for n in range(1, 7)},
    "%E*S": r"\d\d?(?:\.\d+)?",
    "%p": "(?i:am|pm)",
    "%z": r"[+-]\d\d(?:[0-5]\d)?",
    "%Ez": r"Z|[+-]\d\d(?::?[0-5]\d)?",
    "%Z": r"\S+",
    "%%": "%",
}
_SECONDS = ("%S", *(f"%E{n}S" for n in "0123456*"))
_YEARS, _MONTHS, _DAYS = ("%Y", "%E4Y", "%y", "%C"), ("%m", "%b", "%B", "%Q"), ("%d", "%e", "%Q")
_WEEKDAYS, _ZONES = ("%a", "%A", "%u", "%w"), ("%z", "%Ez", "%Z")


def _pieces(layout: str) -> list[str]:
    pieces = [part for each in re.findall(PIECE, layout) for part in re.findall(PIECE, SHORTHANDS.get(each, each))]
    for piece in pieces:
        if piece.startswith("%") and piece not in (*ELEMENTS[TIMESTAMP], "%%", "%"):
            raise unsupported(f"the format element {piece}, which Google does not document")
    return pieces


def _reader(layout: str, kind: str) -> str:
    """A line of the layout's elements, and then a pattern with a group for each."""
    pieces = _pieces(layout)
    elements = [piece for piece in pieces if piece.startswith("%")]
    for element in elements:
        if element not in _PATTERNS or element not in (*ELEMENTS[Type(kind)], "%%"):
            raise QueryError(f"PARSE_{kind} does not take the format element {element}.")
    # An element takes all that it can, and gives nothing back to the next.
    patterns = (
        f"((?>{_PATTERNS[piece]}))" if piece in _PATTERNS else r"\s*+".join(map(re.escape, re.split(r"\s+", piece)))
        for piece in pieces
    )
    return " ".join(elements) + "\n" + rf"\s*+{''.join(patterns)}\s*"


def _parsed(layout: str, reader: str, text: str, zone: str) -> datetime:
    default_zone = read_zone(zone)
    try:
        found = _matched(reader, text)
        if "%s" in found:
            return datetime(1970, 1, 1) + timedelta(seconds=int(found["%s"]))
        local = datetime.combine(_day(found), time()) + _time_of_day(found)
        written_zone = _last(found, *_ZONES)
        return in_utc(local, read_zone(found[written_zone]) if written_zone else default_zone)
    except (ValueError, OverflowError):
        raise QueryError(f"Failed to parse {text[:100]!r} with the format {layout[:100]!r}.") from None


def _matched(reader: str, text: str) -> _Found:
    elements, _, pattern = reader.partition("\n")
    match = re.fullmatch(pattern, text, re.ASCII)
    if match is None:
        raise ValueError(text)
    found: _Found = {}
    for element, part in zip(elements.split(), match.groups(), strict=True):
        if element in _NUMBERS and not _NUMBERS[element][1] <= int(part) <= _NUMBERS[element][2]:
            raise ValueError(part)
        if element in _ZONES:
            read_zone(part)
        found.pop(element, None)
        found[element] = part
    return found


def _last(found: _Found, *elements: str) -> str:
    """Of elements that tell the same thing, the last one counts. Empty if there is none."""
    for element in reversed(found):
        if element in elements:
            return element
    return ""


def _time_of_day(found: _Found) -> timedelta:
    element = _last(found, "%H", "%k", "%I", "%l")
    hour = int(found.get(element, 0))
    if element in ("%I", "%l"):
        hour = hour % 12 + 12 * (found.get("%p", "").upper() == "PM")
    second = int(found.get(_last(found, *_SECONDS), "0").partition(".")[0])
    if second > 60:
        raise ValueError(second)
    decimals = next(
        (found[each].partition(".")[2] for each in reversed(found) if each in _SECONDS and "." in found[each]), ""
    )
    microseconds = int(decimals.ljust(6, "0")[:6]) if second < 60 else 0  # a leap second is the next minute's first
    return timedelta(hours=hour, minutes=int(found.get("%M", 0)), seconds=second, microseconds=microseconds)


def _day(found: _Found) -> date:
    if _last(found, "%G", "%g") and not _last(found, *_YEARS, *_MONTHS, *_DAYS, "%j", "%U", "%W"):
        return _iso_day(found)
    year, month_element, day_element = _year(found), _last(found, *_MONTHS), _last(found, *_DAYS)
    if month_element in ("%b", "%B"):
        month = 1 + [name[:3] for name in MONTH_NAMES].index(found[month_element][:3].title())
    else:
        month = int(found["%Q"]) * 3 - 2 if month_element == "%Q" else int(found.get(month_element, 1))
    day = 1 if day_element == "%Q" else int(found.get(day_element, 1))
    counted = _counter(found, "%j", "%U", "%W")
    if not counted:
        return date(year, month, day)
    # A week or a day of the year overrides only the elements before it.
    named = _counted_day(found, counted, year)
    return date(
        named.year if _last(found, counted, *_YEARS) == counted else year,
        named.month if _last(found, counted, *_MONTHS) == counted else month,
        named.day if _last(found, counted, *_DAYS) == counted else day,
    )


def _year(found: _Found) -> int:
    full = _last(found, "%Y", "%E4Y")
    short, century = (found[each] if _last(found, each, full) == each else None for each in ("%y", "%C"))
    if century is not None:
        return int(century) * 100 + int(short or 0)
    return int(found.get(full, 1970)) if short is None else _with_century(int(short))


def _with_century(year: int) -> int:
    return year + (2000 if year < 69 else 1900)


def _counter(found: _Found, day_of_year: str, *weeks: str) -> str:
    """A week overrides a day of the year only if it comes later and has a weekday."""
    is_contested = day_of_year not in found or _last(found, *_WEEKDAYS)
    return _last(found, day_of_year, *weeks) if is_contested else day_of_year


def _weekday(found: _Found, default: int) -> int:
    """Monday is 0."""
    element = _last(found, *_WEEKDAYS)
    if element in ("%a", "%A"):
        return [name[:3] for name in WEEKDAY_NAMES].index(found[element][:3].title())
    return (int(found[element]) - 1) % 7 if element else default


def _counted_day(found: _Found, element: str, year: int) -> date:
    number, new_year = int(found[element]), date(year, 1, 1)
    if element == "%j":
        if number > 365 + calendar.isleap(year):
            raise ValueError(number)
        return new_year + timedelta(number - 1)
    first_weekday = calendar.SUNDAY if element == "%U" else calendar.MONDAY
    start = (first_weekday - new_year.weekday()) % 7 + 7 * (number - 1)
    if not -7 < start < 365 + calendar.isleap(year):
        raise ValueError(number)
    return new_year + timedelta(start + (_weekday(found, first_weekday) - first_weekday) % 7)


def _iso_day(found: _Found) -> date:
    year = int(found["%G"]) if _last(found, "%G", "%g") == "%G" else _with_century(int(found["%g"]))
    if _counter(found, "%J", "%V") == "%V":
        return date.fromisocalendar(year, int(found["%V"]), 1 + _weekday(found, calendar.MONDAY))
    weeks, days = divmod(int(found.get("%J", 1)) - 1, 7)
    return date.fromisocalendar(year, 1 + weeks, 1 + days)


def _parse(target: Type, layout: Value, text: Value, zone: Value | None = None) -> Value:
    def parsed(layout: Value, text: Value, zone: Value) -> Value:
        return values.in_python(_parsed, TIMESTAMP, layout, _reader_of(layout, target), text, zone)

    zone = zone if zone and target == TIMESTAMP else values.constant("UTC", STRING)
    return apply(f"$1::{target.duckdb}", target, values.once([layout, text, zone], parsed))


def _reader_of(layout: Value, target: Type) -> Value:
    if layout.known is not None:
        _pieces(layout.known)  # a refusal comes now, so that SAFE. cannot turn it into NULL
        with suppress(QueryError):  # an error of the user's comes only if a row needs it
            return values.constant(_reader(layout.known, target.kind), STRING)
    return values.in_python(_reader, STRING, layout, values.keyword(target.kind))


for _type in ELEMENTS:
    rule(f"PARSE_{_type}", "STRING STRING", partial(_parse, _type))
rule("PARSE_TIMESTAMP", "STRING STRING STRING", partial(_parse, TIMESTAMP))
