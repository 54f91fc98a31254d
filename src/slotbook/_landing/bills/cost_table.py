"""Turns the console's cost table into JSON Lines with English names, plain numbers and ISO dates."""

import json
import re
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from slotbook._landing.bills.cost_table_layout import COSTS, NUMBERS, TOTALS, Cells, Layout, table_rows
from slotbook._landing.bills.cost_table_words import CURRENCIES, cost_type
from slotbook._landing.bills.notation import Dates, Numbers
from slotbook._landing.inputs import Refusal

_DATES = ("usage_start_date", "usage_end_date", "invoice_date")
_FACTS = ("invoice_number", "invoice_date", "invoice_month", "currency", "currency_exchange_rate")
_WITHOUT_CENTS = ("JPY", "KRW", "IDR", "VND", "CLP", "TWD")
_DAY = timedelta(days=1)


class CostTable:
    """Reads the file twice: for its notation and month, and then for its rows. `warnings` are whole after `lines`."""

    def __init__(self, path: Path, layout: Layout) -> None:
        self.warnings: list[str] = []
        self._path = path
        self._layout = layout
        self._numbers, self._dates = Numbers(), Dates()
        usage_dates: dict[str, set[str]] = {"usage_start_date": set(), "usage_end_date": set()}
        self._see(layout.facts, "above the table")
        for line, cells in table_rows(path, layout):
            self._see(cells, f"on line {line}")
            for name in usage_dates.keys() & cells.keys():
                usage_dates[name].add(cells[name])
        self._numbers.settle(expects_points=layout.delimiter != ";")
        self._dates.settle()
        self._facts = dict.fromkeys(_FACTS) | self._plain(layout.facts)
        if "currency" not in layout.names:
            self._facts["currency"] = self._currency()
        if not self._facts["invoice_month"] and "invoice_month" not in layout.names:
            self._facts["invoice_month"] = f"{self._month(*usage_dates.values()):%Y-%m}"

    def lines(self) -> Iterator[bytes]:
        blank = dict.fromkeys(self._layout.names) | self._facts
        totals: dict[str, Cells] = {}
        count, amount = 0, Decimal(0)
        for line, cells in table_rows(self._path, self._layout):
            row = self._plain(cells)
            if row.get("cost_type") in TOTALS:
                totals[row["cost_type"]] = row
                continue
            if (cost := _cost(row)) is None:
                text = next((f"the cost {row[name][:40]!r}, which is no number" for name in COSTS if name in row), None)
                raise Refusal(f"is a cost table whose line {line} has {text or 'no cost'}")
            count, amount = count + 1, amount + cost
            yield json.dumps(blank | row, separators=(",", ":")).encode() + b"\n"
        self._check_total(totals, count, amount)

    def _see(self, cells: Cells, place: str) -> None:
        for name, text in cells.items():
            if name in NUMBERS:
                self._numbers.see(text, place)
            elif name in _DATES or name == "invoice_month":
                self._dates.see(text, place)

    def _plain(self, cells: Cells) -> Cells:
        """What cannot be read stays as it is."""
        plain = dict(cells)
        for name, text in cells.items():
            if name in NUMBERS and (number := self._numbers.read(text)) is not None:
                plain[name] = f"{number:f}"
            elif name in _DATES and (day := self._dates.read(text)):
                plain[name] = day.isoformat()
            elif name == "invoice_month":
                if not (month := self._dates.read_month(text)):
                    raise Refusal(f"is a cost table whose invoice month, {text[:40]!r}, is not written like 2025-06")
                plain[name] = f"{month:%Y-%m}"
            elif name == "cost_type":
                plain[name] = cost_type(text)
        if "unrounded_cost" not in plain and (micros := _number(plain.get("cost_in_micros"))) is not None:
            plain["unrounded_cost"] = f"{micros.scaleb(-6):f}"
        return plain

    def _currency(self) -> str:
        stated = self._layout.facts.get("currency")
        codes = {_currency_code(text) for text in (stated, *self._layout.signs) if text} - {None}
        if len(codes) > 1:
            raise Refusal(f"is a cost table in two currencies: {' and '.join(sorted(map(str, codes)))}")
        if code := next(iter(codes), None):
            return code
        advice = "add a first line such as Currency,CAD"
        if not stated and self._layout.signs == {"$"} and _number(self._facts["currency_exchange_rate"]) in (None, 1):
            self.warnings.append(f"does not say which dollars it is in, and is read as USD. If that is wrong, {advice}")
            return "USD"
        raise Refusal(f"is a cost table that does not say its currency. Download it again, or {advice}")

    def _month(self, starts: set[str], ends: set[str]) -> date:
        """An invoice is dated on its month's last day. Late usage comes from earlier months, never from later ones."""
        issued = self._dates.read(self._layout.facts.get("invoice_date", ""))
        if issued and (issued + _DAY).day == 1:
            return issued
        days = [day for text in starts if (day := self._dates.read(text))]
        days = days or [day - _DAY for text in ends if (day := self._dates.read(text))]
        if not days:
            raise Refusal(
                "is a cost table that does not show its invoice month. Download it with the column Usage start date, "
                "or add a first line such as Invoice month,2025-06"
            )
        return max(days)

    def _check_total(self, totals: dict[str, Cells], count: int, amount: Decimal) -> None:
        """Only a warning: a table that was cut down to BigQuery's rows on purpose has all that is needed."""
        unit = Decimal(1) if self._facts["currency"] in _WITHOUT_CENTS else Decimal("0.01")
        is_rounded = not {"unrounded_cost", "cost_in_micros"} & set(self._layout.names)
        allowance = unit + count * (unit / 2 if is_rounded else Decimal("0.000001"))
        stated = {
            "its Total row": _cost(totals.get("Total", {})),
            "its total amount due": _number(self._facts.get("total_amount_due")),
        }
        doubt = "Some of BigQuery's charges may be missing"
        for name, total in stated.items():
            if total is not None and abs(total - amount) > allowance:
                self.warnings.append(
                    f"has rows that add up to {amount:,f}, but {name} is {total:,f}, "
                    f"so it was filtered, edited or cut off. {doubt}"
                )
                return
        if "Filtered total" in totals and stated["its total amount due"] is None:
            self.warnings.append(f"was filtered in the console. {doubt}")
        elif all(total is None for total in stated.values()):
            self.warnings.append(f"has no Total row, so it may be cut off. {doubt}")


def _currency_code(text: str) -> str | None:
    return CURRENCIES.get(text) or (text.upper() if re.fullmatch("[A-Za-z]{3}", text) else None)


def _cost(row: Cells) -> Decimal | None:
    return _number(row.get("unrounded_cost") or row.get("cost"))


def _number(text: str | None) -> Decimal | None:
    return Decimal(text) if text and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) else None
