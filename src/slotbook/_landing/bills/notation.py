"""How one file writes its numbers and dates. Whether 1.234 is a thousand is a fact about the whole file."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache

from slotbook._landing.inputs import Refusal

_SIGN = r"(?:[A-Z]{3}|[A-Z]{0,2}[$€£¥￥₹₩₪₫₺฿₱]|Rp|RM|kr\.?|zł|Kč)?"
_AMOUNT = re.compile(
    rf"(?P<before>[-+(]?){_SIGN}(?P<inner>[-(]?)(?P<digits>[.,]?[0-9][0-9.,]{{0,60}})"
    rf"(?P<exponent>[eE][-+]?[0-9]{{1,3}})?{_SIGN}(?P<after>[-)]?)"
)
_WITHOUT_SPACING = str.maketrans("\u2212", "-", " '\u00a0\u202f\u2019")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
# Groups of two are India's.
_WELL_FORMED = re.compile(r"([0-9]*|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\.[0-9]*)?")
_OTHER_MARK = {".": ",", ",": "."}
_SWAPPED_MARKS = str.maketrans(_OTHER_MARK)

_TIME = r"(?:,?[ T]\d{1,2}:.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})(?:[-/.年] ?)(\d{{1,2}})(?:[-/.月] ?)(\d{{1,2}})[.日]?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d{{1,2}})([-/.])(\d{{1,2}})[-/.](\d{{4}}|\d{{2}}){_TIME}")
_NAMED_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%d %b %y", "%Y%m%d")
_MONTHS = ("%Y%m", "%Y %m", "%m %Y", "%b %Y", "%B %Y", "%b %y", "%Y年%m月")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Numbers:
    """Show it every number of a file, `settle` it, and then `read` them."""

    def __init__(self) -> None:
        self._proofs: dict[str, str] = {}  # an example, by the decimal mark that it proves
        self._doubts: dict[str, str] = {}  # an example, by its mark
        self._has_decimal_comma = False

    def see(self, text: str, place: str) -> None:
        if not (amount := _AMOUNT.fullmatch(text.translate(_WITHOUT_SPACING))):
            return
        digits = amount["digits"]
        if (last := max(digits.rfind("."), digits.rfind(","))) < 0:
            return
        mark = digits[last]
        if _THOUSANDS_OR_DECIMALS.fullmatch(digits) and not amount["exponent"]:
            self._doubts.setdefault(mark, f"{text} {place}")
        elif _with_decimal_point(digits, mark == ","):
            self._proofs.setdefault(mark, f"{text} {place}")
        elif _with_decimal_point(digits, mark != ","):
            self._proofs.setdefault(_OTHER_MARK[mark], f"{text} {place}")

    def settle(self, *, expects_points: bool) -> None:
        """With `expects_points`, 1.234 has decimals unless another number shows otherwise."""
        advice = "Write numbers like 1234.5"
        if len(self._proofs) > 1:
            raise Refusal(f"has numbers in two notations: {' and '.join(self._proofs.values())}. {advice}")
        doubt = self._doubts.get(",") or (None if expects_points else self._doubts.get("."))
        if doubt and not self._proofs:
            raise Refusal(f"has ambiguous numbers: {doubt} could have thousands or decimals. {advice}")
        self._has_decimal_comma = "," in self._proofs

    def read(self, text: str) -> Decimal | None:
        if not (amount := _AMOUNT.fullmatch(text.translate(_WITHOUT_SPACING))):
            return None
        signs = amount["before"] + amount["inner"] + amount["after"]
        digits = _with_decimal_point(amount["digits"], self._has_decimal_comma)
        if not digits or signs not in ("", "+", "-", "()"):
            return None
        return Decimal(f"{'-' if signs in ('-', '()') else ''}{digits}{amount['exponent'] or ''}")


def _with_decimal_point(digits: str, has_decimal_comma: bool) -> str | None:
    digits = digits.translate(_SWAPPED_MARKS) if has_decimal_comma else digits
    return digits.replace(",", "") if _WELL_FORMED.fullmatch(digits) else None


class Dates:
    """Show it every date of a file, `settle` it, and then `read` them."""

    def __init__(self) -> None:
        self._examples: dict[str, str] = {}  # by which comes first: day, month or either

    def see(self, text: str, place: str) -> None:
        if parts := _YEAR_LAST.fullmatch(text):
            first, second = int(parts[1]), int(parts[3])
            if first != second and min(first, second) <= 12:
                order = "day" if first > 12 or parts[2] == "." else "month" if second > 12 else "either"
                self._examples.setdefault(order, f"{text[:40]} {place}")

    def settle(self) -> None:
        advice, examples = "Write dates like 2025-03-04", self._examples
        if {"day", "month"} <= examples.keys():
            raise Refusal(f"has dates in two orders: {examples['day']} and {examples['month']}. {advice}")
        if examples.keys() == {"either"}:
            raise Refusal(f"has ambiguous dates: {examples['either']} could be day first or month first. {advice}")

    def read(self, text: str) -> date | None:
        return _date(text, "day" in self._examples)

    def read_month(self, text: str) -> date | None:
        """A spreadsheet turns a month into its first day."""
        return _parsed(text, _MONTHS) or self.read(text)


@lru_cache(maxsize=1024)
def _date(text: str, is_day_first: bool) -> date | None:
    with suppress(ValueError):
        if parts := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, parts.groups()))
        if parts := _YEAR_LAST.fullmatch(text):
            day, month = (parts[1], parts[3]) if is_day_first else (parts[3], parts[1])
            return date(int(f"20{parts[4]}"[-4:]), int(month), int(day))
    if re.fullmatch(r"[3-7][0-9]{4}([.,]0+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
    return _parsed(text, _NAMED_DATES)


def _parsed(text: str, layouts: tuple[str, ...]) -> date | None:
    words = re.sub(r"[-/.,\s]+", " ", text)
    for layout in layouts:
        with suppress(ValueError):
            return datetime.strptime(words, layout).date()
    return None
