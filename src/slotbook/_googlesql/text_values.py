"""Values from text and as text, by GoogleSQL's rules, for literals, parameters and casts."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation

from slotbook._googlesql.errors import QueryError

INT64_RANGE = range(-(2**63), 2**63)
DECIMAL_PATTERN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
MONTH_NAMES = tuple("January February March April May June July August September October November December".split())  # noqa: SIM905
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_DATE = r"(\d{4})-(\d\d?)-(\d\d?)"
_TIME = r"(\d\d?):(\d\d?):(\d\d?)(?:\.(\d{1,6}))?"
_DATETIME = rf"{_DATE}(?:[ Tt]{_TIME})?"
_OFFSET = r"(?:UTC)?([+-])(\d\d?)(?::?(\d\d)|:(\d))?"


def read_zone(name: str) -> tzinfo:
    if name.upper() in ("UTC", "Z"):
        return UTC
    if match := re.fullmatch(_OFFSET, name, re.ASCII):
        hours, minutes = int(match[2]), int(match[3] or match[4] or 0)
        if minutes < 60 and hours * 60 + minutes <= 14 * 60:
            return timezone(timedelta(hours=hours, minutes=minutes) * (-1 if match[1] == "-" else 1))
    import zoneinfo

    try:
        if name != "localtime":
            return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        pass
    raise QueryError(f"Invalid time zone: {name}.")


def in_utc(local: datetime, zone: tzinfo) -> datetime:
    return local - (zone.utcoffset(local) or timedelta())


def _match(pattern: str, text: str) -> tuple[str | None, ...]:
    match = re.fullmatch(pattern, text, re.ASCII)
    if match is None:
        raise ValueError(text)
    return match.groups()


def _moment(parts: tuple[str | None, ...]) -> datetime:
    year, month, day, hour, minute, second = (int(part or 0) for part in parts[:6])
    if second == 60:  # a leap second is the first of the next minute
        return datetime(year, month, day, hour, minute) + timedelta(minutes=1)
    return datetime(year, month, day, hour, minute, second, int((parts[6] or "").ljust(6, "0")))


def _timestamp(text: str, default_zone: str) -> datetime:
    # Unlike a DATETIME, a TIMESTAMP may stop at the minute.
    parts = _match(
        rf"{_DATE}(?:[ Tt](\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d{{1,6}}))?)?)?( ?[+-].*|[Zz]| \S+)?", text.strip()
    )
    return in_utc(_moment(parts), read_zone((parts[7] or default_zone).strip()))


def _int64(text: str) -> int:
    _match(r"\s*[+-]?(?:\d+|0[xX][\da-fA-F]+)\s*", text)
    number = int(text, 16 if "x" in text.lower() else 10)
    if number not in INT64_RANGE:
        raise ValueError(text)
    return number


def _float64(text: str) -> float:
    _match(rf"(?i)\s*(?:{DECIMAL_PATTERN}|[+-]?(?:inf|infinity|nan))\s*", text)
    return float(text)


def _numeric(text: str) -> Decimal:
    _match(rf"\s*{DECIMAL_PATTERN}\s*", text)
    return Decimal(text).quantize(Decimal("1e-9"), ROUND_HALF_UP, Context(prec=38))


def _bool(text: str) -> bool:
    return ["false", "true"].index(text.lower()) == 1


def _date(text: str) -> date:
    return date(*(int(part or 0) for part in _match(_DATE, text)))


def _time(text: str) -> time:
    return _moment(("1970", "1", "1", *_match(_TIME, text))).time()


_READERS: dict[str, Callable[[str], object]] = {
    "BOOL": _bool,
    "DATE": _date,
    "DATETIME": lambda text: _moment(_match(_DATETIME, text)),
    "FLOAT64": _float64,
    "INT64": _int64,
    "NUMERIC": _numeric,
    "TIME": _time,
}
READABLE_KINDS = frozenset({*_READERS, "TIMESTAMP"})


def read_value(text: str, kind: str, default_zone: str = "UTC") -> object:
    try:
        return _timestamp(text, default_zone) if kind == "TIMESTAMP" else _READERS[kind](text)
    except (ValueError, OverflowError, InvalidOperation):
        raise QueryError(f"Invalid {kind} value: {text[:100]!r}.") from None


def float_text(number: float) -> str:
    """15 digits if they read back as the same number, else 17."""
    short = f"{number + 0.0:.15g}"
    return short if float(short) == number else f"{number:.17g}"
