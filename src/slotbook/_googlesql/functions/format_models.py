"""CAST with a FORMAT such as 'YYYY-MM-DD HH24:MI', between text and the date and time types."""

import re
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import NamedTuple

from slotbook._googlesql import values
from slotbook._googlesql.coercion import coerce
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions.zones import to_local, to_shown_local
from slotbook._googlesql.text_values import MONTH_NAMES, WEEKDAY_NAMES, in_utc, read_zone
from slotbook._googlesql.types import (
    BYTES,
    DATE,
    DATETIME,
    FLOAT64,
    INT64,
    NULL,
    NUMERIC,
    STRING,
    TIME,
    TIMESTAMP,
    Type,
)
from slotbook._googlesql.values import Value, apply

_PARTS = {
    **dict.fromkeys(("YYYY", "YYY", "YY", "Y", "RRRR", "RR", "Y,YYY"), "year"),
    **dict.fromkeys(("MM", "MON", "MONTH"), "month"),
    **dict.fromkeys(("DDD", "DD", "D", "DAY", "DY"), "day"),
    **dict.fromkeys(("HH", "HH12", "HH24"), "hour"),
    "MI": "minute",
    **dict.fromkeys(("SS", "SSSSS"), "second"),
    **{f"FF{n}": "fraction" for n in range(1, 10)},
    **dict.fromkeys(("AM", "PM", "A.M.", "P.M."), "meridian"),
    "TZH": "zone hour",
    "TZM": "zone minute",
}
_CALENDAR, _CLOCK = ("year", "month", "day"), ("hour", "minute", "second", "fraction", "meridian")
_PARTS_OF = {"DATE": _CALENDAR, "TIME": _CLOCK, "DATETIME": _CALENDAR + _CLOCK, "TIMESTAMP": tuple(_PARTS.values())}
_ONLY_WRITTEN, _ONLY_READ = ("DDD", "D", "DAY", "DY", "AM", "PM"), ("Y,YYY",)
_NAMES = "|".join(map(re.escape, sorted(_PARTS, key=len, reverse=True)))
_ELEMENT = re.compile(rf"""({_NAMES})|( +|[-./,';:])|"((?:[^"\\]|\\["\\])*)"|(.)""", re.I | re.S | re.ASCII)
_WORDS = {
    "MON": "|".join(name[:3] for name in MONTH_NAMES),
    "MONTH": "|".join(MONTH_NAMES),
    **dict.fromkeys(("A.M.", "P.M."), r"[AP]\.M\."),
}
_WIDTHS = {"HH12": 2, "HH24": 2, "TZH": 2, "TZM": 2, **{f"FF{n}": n for n in range(1, 10)}}  # else the name's length


class _Element(NamedTuple):
    name: str  # in upper case, or empty for text that stands for itself
    text: str
    is_quoted: bool = False


def formatted_cast(value: Value, target: Type, model: Value, zone: Value | None, *, now: Value, is_safe: bool) -> Value:
    """`zone` is that of AT TIME ZONE, else the script's. Text with no year or month takes those of `now`."""
    source = value.type if value.type != NULL else TIMESTAMP if target == STRING else STRING
    times = (DATE, DATETIME, TIME, TIMESTAMP)
    if (source, target) == (STRING, BYTES) or (target == STRING and source in (BYTES, INT64, NUMERIC, FLOAT64)):
        raise unsupported("CAST with FORMAT for numbers and bytes (use FORMAT, TO_HEX or TO_BASE64)")
    if not ((source in times and target == STRING) or (source == STRING and target in times)):
        raise QueryError(f"A cast from {source} to {target} takes no FORMAT.")

    def converted(given: Value, layout: Value, zone: Value) -> Value:
        if target == STRING:
            moment = apply("(DATE '1970-01-01' + $1)" if source == TIME else "$1::TIMESTAMP", DATETIME, given)
            local = to_shown_local(given, zone) if source == TIMESTAMP else moment
            return values.in_python(_written, STRING, layout, local, moment, values.keyword(source.kind))
        zone_of_text = zone if target == TIMESTAMP else values.constant("UTC", STRING)
        arguments = layout, given, zone_of_text, to_local(now, zone), values.keyword(target.kind)
        return apply(f"$1::{target.duckdb}", target, values.in_python(_read, TIMESTAMP, *arguments))

    zone = coerce(zone or values.constant("UTC", STRING), STRING)
    return (values.tried if is_safe else values.once)([coerce(value, source), coerce(model, STRING), zone], converted)


def _elements(model: str, kind: str, refused: tuple[str, ...]) -> list[_Element]:
    elements = []
    for match in _ELEMENT.finditer(model):
        written, separator, quoted, stray = match.groups()
        if stray:
            raise QueryError(f"The format {model[:100]!r} has no known element at position {match.start() + 1}.")
        if written is None:
            elements.append(_Element("", separator or re.sub(r"\\(.)", r"\1", quoted), is_quoted=not separator))
        elif written.upper() in refused or _PARTS[written.upper()] not in _PARTS_OF[kind]:
            raise QueryError(f"This cast of a {kind} does not take the format element {written}.")
        else:
            elements.append(_Element(written.upper(), written))
    return [each for each in elements if each.text]


def _written(model: str, local: datetime, instant: datetime, kind: str) -> str:
    offset = (local - instant) // timedelta(minutes=1)
    pieces = []
    for name, text, _ in _elements(model, kind, _ONLY_READ):
        piece = _spelled(name, local, offset) if name else text
        if name and text[0].islower():
            piece = piece.lower()
        elif name and not text[1:2].islower():
            piece = piece.upper()
        pieces.append(piece)
    return "".join(pieces)


def _spelled(name: str, local: datetime, offset: int) -> str:
    match name:
        case "MON" | "MONTH":
            return MONTH_NAMES[local.month - 1][: 3 if name == "MON" else None]
        case "DY" | "DAY":
            return WEEKDAY_NAMES[local.weekday()][: 3 if name == "DY" else None]
        case "AM" | "PM" | "A.M." | "P.M.":
            return "AP"[local.hour >= 12] + name[1:]
        case "TZH":
            return f"{'+-'[offset < 0]}{abs(offset) // 60:02d}"
        case _ if _PARTS[name] == "fraction":
            return f"{local.microsecond:06d}000"[: _WIDTHS[name]]
    numbers = {
        "MM": local.month,
        "DDD": local.timetuple().tm_yday,
        "DD": local.day,
        "D": local.isoweekday() % 7 + 1,
        **dict.fromkeys(("HH", "HH12"), (local.hour + 11) % 12 + 1),
        "HH24": local.hour,
        "MI": local.minute,
        "SS": local.second,
        "SSSSS": (local.hour * 60 + local.minute) * 60 + local.second,
        "TZM": abs(offset) % 60,
    }
    width = _WIDTHS.get(name, len(name))
    return f"{numbers.get(name, local.year):0{width}d}"[-width:]


def _read(model: str, text: str, zone: str, now: datetime, kind: str) -> datetime:
    elements = _elements(model, kind, _ONLY_WRITTEN)
    names = [each.name for each in elements if each.name]
    _check_readable(names, model)
    pattern = "".join(_pattern(*pair) for pair in zip_longest(elements, elements[1:]))
    try:
        if not (match := re.fullmatch(rf"\s*+{pattern}\s*", text)):
            raise ValueError(text)
        found = dict(zip(names, match.groups(), strict=True))
        parts = {_PARTS[name]: (name, part) for name, part in found.items()}
        local = datetime(_year(*parts.get("year", ("YYYY", str(now.year))), now.year), *_month_and_time(parts, now))
        if "TZH" in found or "TZM" in found:
            hours = found.get("TZH", "+0").replace(" ", "+")
            zone = f"{hours}:{found.get('TZM', '0')}"
        return in_utc(local, read_zone(zone))
    except (ValueError, OverflowError):
        raise QueryError(f"Failed to parse {text[:100]!r} with the format {model[:100]!r}.") from None


def _check_readable(names: list[str], model: str) -> None:
    parts = [_PARTS[name] for name in names] + ["hour", "minute"] * ("SSSSS" in names)
    if twice := [part for part in parts if parts.count(part) > 1]:
        raise QueryError(f"The format {model[:100]!r} gives the {twice[0]} twice.")
    if ("meridian" in parts) != ("HH" in names or "HH12" in names):
        raise QueryError(f"The format {model[:100]!r} needs both of HH and A.M., or neither. HH24 counts 24 hours.")


def _pattern(element: _Element, following: _Element | None) -> str:
    if not element.name:
        return r"\s++" if element.text.isspace() and not element.is_quoted else re.escape(element.text)
    if element.name in _WORDS:
        return f"((?ai:{_WORDS[element.name]}))"
    if element.name == "Y,YYY":
        return "([0-9]{1,2},[0-9]{3})"
    # A number may be short only if no digit can follow it.
    is_exact = following and (
        following.name not in (*_WORDS, "TZH") if following.name else following.text[0] in "0123456789"
    )
    width = _WIDTHS.get(element.name, len(element.name))
    count = f"{width}" if is_exact else f"1,{5 if element.name in ('YYYY', 'RRRR') else width}"
    return f"({'[-+ ]' * (element.name == 'TZH')}[0-9]{{{count}}}+)"


def _year(name: str, digits: str, current: int) -> int:
    number = int(digits.replace(",", ""))
    if name == "RR":  # the century that puts it in the same or the nearest other half of a century
        return (current // 100 + (current % 100 >= 50) - (number >= 50)) * 100 + number
    return number if len(name) > 3 else current - current % 10 ** len(name) + number


def _month_and_time(parts: dict[str, tuple[str, str]], now: datetime) -> tuple[int, int, int, int, int, int]:
    name, text = parts.get("month", ("MM", str(now.month)))
    month = int(text) if name == "MM" else 1 + [each[:3] for each in MONTH_NAMES].index(text[:3].title())
    hour, minute, second = (int(parts.get(part, ("", "0"))[1]) for part in ("hour", "minute", "second"))
    if "meridian" in parts:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + 12 * (parts["meridian"][1][0] in "Pp")
    if parts.get("second", ("", ""))[0] == "SSSSS":
        hour, minute, second = second // 3600, second // 60 % 60, second % 60
    microsecond = int(parts.get("fraction", ("", ""))[1].ljust(6, "0")[:6])
    return month, int(parts.get("day", ("", "1"))[1]), hour, minute, second, microsecond
