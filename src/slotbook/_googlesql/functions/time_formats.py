"""FORMAT_TIMESTAMP, PARSE_TIMESTAMP and their kin."""

import calendar
import re
from datetime import datetime, timedelta
from functools import cache, partial

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions.registry import rule
from slotbook._googlesql.functions.zones import to_local
from slotbook._googlesql.text_values import in_utc, read_zone
from slotbook._googlesql.types import DATE, DATETIME, STRING, TIME, TIMESTAMP
from slotbook._googlesql.values import Value, apply

_ELEMENT = re.compile(r"%(?:E[\d*]S|E4Y|E\*?z|.)?|[^%]+", re.S)
_SHORTHANDS = {
    "%F": "%Y-%m-%d",
    "%T": "%H:%M:%S",
    "%X": "%H:%M:%S",
    "%R": "%H:%M",
    "%D": "%m/%d/%y",
    "%x": "%m/%d/%y",
    "%h": "%b",
    "%r": "%I:%M:%S %p",
    "%c": "%a %b %e %H:%M:%S %Y",
    "%n": "\n",
    "%t": "\t",
}
_OFFSET = "((epoch_us($1) - epoch_us($2)) // 60000000)"
_SIGN = f"if({_OFFSET} < 0, '-', '+')"
# $1 is the local time and $2 the instant.
_DATE_ELEMENTS = {
    **{f"%{letter}": f"strftime($1, '%{letter}')" for letter in "aAbBdjmuUVwWy"},
    "%Y": "year($1)",
    "%E4Y": "printf('%04d', year($1))",
    "%C": "printf('%02d', year($1) // 100)",
    "%G": "isoyear($1)",
    "%g": "printf('%02d', isoyear($1) % 100)",
    "%e": "printf('%2d', day($1))",
    "%Q": "quarter($1)",
}
_CLOCK_ELEMENTS = {
    **{f"%{letter}": f"strftime($1, '%{letter}')" for letter in "HIMSp"},
    **{f"%E{n}S": f"rpad(strftime($1, '%S.%f'), {n + 3 if n else 2}, '0')" for n in range(10)},
    "%E*S": r"regexp_replace(strftime($1, '%S.%f'), '\.?0*$', '')",
    "%P": "lower(strftime($1, '%p'))",
    "%k": "printf('%2d', hour($1))",
    "%l": "printf('%2d', (hour($1) + 11) % 12 + 1)",
}
_ZONE_ELEMENTS = {
    "%s": "epoch_us(date_trunc('second', $2)) // 1000000",
    "%z": f"printf('%s%02d%02d', {_SIGN}, abs({_OFFSET}) // 60, abs({_OFFSET}) % 60)",
    "%Ez": f"printf('%s%02d:%02d', {_SIGN}, abs({_OFFSET}) // 60, abs({_OFFSET}) % 60)",
}
_ELEMENTS = {
    DATE: _DATE_ELEMENTS,
    TIME: _CLOCK_ELEMENTS,
    DATETIME: _DATE_ELEMENTS | _CLOCK_ELEMENTS,
    TIMESTAMP: _DATE_ELEMENTS | _CLOCK_ELEMENTS | _ZONE_ELEMENTS,
}
_MONTH_NAMES = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_FIELDS = {
    "%Y": r"(?P<year>\d{1,4})",
    "%E4Y": r"(?P<year>\d{4})",
    "%y": r"(?P<short_year>\d\d?)",
    "%m": r"(?P<month>\d\d?)",
    **dict.fromkeys(
        ("%b", "%B"), f"(?P<month_name>(?i:{'|'.join(_MONTH_NAMES + [name[:3] for name in _MONTH_NAMES])}))"
    ),
    **dict.fromkeys(("%d", "%e"), r" ?(?P<day>\d\d?)"),
    "%j": r"(?P<day_of_year>\d{1,3})",
    **dict.fromkeys(("%a", "%A"), "(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun)"),
    **dict.fromkeys(("%H", "%k"), r" ?(?P<hour>\d\d?)"),
    **dict.fromkeys(("%I", "%l"), r" ?(?P<half_day_hour>1[0-2]|0?[1-9])"),
    "%p": "(?P<half_day>(?i:am|pm))",
    "%M": r"(?P<minute>\d\d?)",
    "%S": r"(?P<second>\d\d?)",
    **{f"%E{n}S": rf"(?P<second>\d\d?)(?:\.(?P<fraction>\d{{1,{'' if n == '*' else n}}}))?" for n in "123456*"},
    **dict.fromkeys(("%z", "%Ez"), r"(?P<zone>[Zz]|[+-]\d\d(?::?\d\d)?)"),
    "%Z": r"(?P<zone>\S+)",
    "%s": r"(?P<epoch>-?\d+)",
    "%%": "%",
}


def _elements(layout: str) -> list[str]:
    return [part for each in _ELEMENT.findall(layout) for part in _ELEMENT.findall(_SHORTHANDS.get(each, each))]


def format_time(layout: Value, value: Value, zone: Value | None = None) -> Value:
    known = _ELEMENTS[value.type] | {"%%": "'%'"}
    if value.type == TIMESTAMP and (zone is None or zone.known == "UTC"):
        known["%Z"] = "'UTC'"
    pieces = []
    for element in _elements(values.known_text(layout, "a date or time format")):
        if element.startswith("%") and element not in known:
            raise unsupported(f"the format element {element} for a {value.type}")
        # A dollar sign in the user's text must not be taken for a placeholder.
        pieces.append(known.get(element) or values.text_sql(element).replace("$", "' || chr(36) || '"))
    template = f"CASE WHEN $1 IS NOT NULL THEN concat({', '.join(pieces or [repr('')])}) END"
    if value.type == TIME:
        return apply(template, STRING, apply("(DATE '1970-01-01' + $1)", DATETIME, value))
    return apply(template, STRING, to_local(value, zone), value)


@cache
def _layout_pattern(layout: str) -> re.Pattern[str]:
    pieces = []
    for element in _elements(layout.strip()):
        if element.startswith("%") and element not in _FIELDS:
            raise unsupported(f"parsing with the format element {element}")
        pieces.append(
            f"(?>{_FIELDS[element]})" if element in _FIELDS else r"\s*".join(map(re.escape, re.split(r"\s+", element)))
        )
    try:
        return re.compile("".join(pieces), re.ASCII)
    except re.error:
        raise unsupported("a format that gives one field twice") from None


def _parsed(layout: str, text: str, default_zone: str = "UTC") -> datetime:
    mismatch = QueryError(f"Failed to parse {text[:100]!r} with the format {layout!r}.")
    match = _layout_pattern(layout).fullmatch(text.strip())
    if match is None:
        raise mismatch
    found = {name: part for name, part in match.groupdict().items() if part}
    number = {name: int(part) for name, part in found.items() if part.lstrip("-").isdecimal()}
    if "short_year" in number:
        number["year"] = number["short_year"] + (2000 if number["short_year"] < 69 else 1900)
    if "month_name" in found:
        number["month"] = 1 + [name[:3] for name in _MONTH_NAMES].index(found["month_name"][:3].title())
    if "half_day_hour" in number:
        number["hour"] = number["half_day_hour"] % 12 + 12 * (found.get("half_day", "").upper() == "PM")
    try:
        if "epoch" in number:
            return datetime(1970, 1, 1) + timedelta(seconds=number["epoch"])
        local = datetime(
            number.get("year", 1970),
            number.get("month", 1),
            number.get("day", 1),
            number.get("hour", 0),
            number.get("minute", 0),
        )
        if number.get("second", 0) > 60 or not 1 <= number.get("day_of_year", 1) <= 365 + calendar.isleap(local.year):
            raise mismatch
        fraction = int(found.get("fraction", "").ljust(6, "0")[:6]) if number.get("second") != 60 else 0
        local += timedelta(
            days=number.get("day_of_year", 1) - 1, seconds=number.get("second", 0), microseconds=fraction
        )
        return in_utc(local, read_zone(found.get("zone", default_zone)))
    except (ValueError, OverflowError):
        raise mismatch from None


def _parse(target: types.Type, layout: Value, *rest: Value) -> Value:
    allowed = _ELEMENTS[target].keys() | {"%%", *["%Z"] * (target == TIMESTAMP)}
    for element in _elements(values.known_text(layout, "a date or time format")):
        if element.startswith("%") and element not in allowed:
            raise QueryError(f"PARSE_{target} does not take the format element {element}.")
    _layout_pattern(layout.known)
    return apply(f"$1::{target.duckdb}", target, values.in_python(_parsed, TIMESTAMP, layout, *rest))


for _type in _ELEMENTS:
    rule(f"FORMAT_{_type}", f"STRING {_type}", format_time)
    rule(f"PARSE_{_type}", "STRING STRING", partial(_parse, _type))
rule("FORMAT_DATE, FORMAT_DATETIME", "STRING TIMESTAMP", format_time)
rule("FORMAT_DATE, FORMAT_TIMESTAMP", "STRING DATETIME", format_time)
rule("FORMAT_DATE, FORMAT_DATETIME, FORMAT_TIMESTAMP", "STRING TIMESTAMP STRING", format_time)
rule("PARSE_TIMESTAMP", "STRING STRING STRING", partial(_parse, TIMESTAMP))
