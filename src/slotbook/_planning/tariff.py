"""A region's prices on a run of days, and what slot time costs at them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby

import duckdb
import numpy as np

from slotbook._planning.compiled import Floats, Integers
from slotbook._planning.window import Window
from slotbook._store.database import literal

CENT = Decimal("0.01")


def to_money(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("1e-9"))


@dataclass(frozen=True, eq=False)
class Tariff:
    """Consecutive days with the same prices are a stretch. Time after the last day is one more, at its prices."""

    days: list[tuple[dict[str, Decimal], int]]  # each day's prices, and its minutes
    messages: dict[str, str]

    @classmethod
    def read(cls, db: duckdb.DuckDBPyConnection, region: str, window: Window) -> "Tariff":
        here = f"where region = {literal(region)}"
        prices = db.execute(f"select sku, valid_from, valid_to, price from slotbook.prices {here}").fetchall()
        by_day = [{sku: price for sku, start, end, price in prices if start <= day < end} for day in window.days]
        missing = db.execute(f"select sku, message from slotbook.missing_prices {here}")
        return cls(list(zip(by_day, window.day_minutes, strict=True)), dict(missing.fetchall()))

    def on_days(self, days: Iterable[int]) -> "Tariff":
        return replace(self, days=[self.days[day] for day in days])

    def has(self, sku: str) -> bool:
        return all(sku in prices for prices, _ in self._stretches)

    def how_to_price(self, skus: Iterable[str]) -> list[str]:
        """A message for each of these SKUs that has no price."""
        return [self.messages[sku] for sku in skus if sku in self.messages]

    @cached_property
    def stretch_ends(self) -> Integers:
        """In minutes."""
        return np.cumsum([minutes for _, minutes in self._stretches[:-1]], dtype=np.int64)

    def seconds(self, overtime_seconds: int = 0) -> list[int]:
        return [*(60 * minutes for _, minutes in self._stretches[:-1]), overtime_seconds]

    def cost(self, sku: str, slot_seconds: Sequence[int] | Integers) -> Decimal:
        """`slot_seconds` are by stretch."""
        charges = (int(each) * prices[sku] for each, (prices, _) in zip(slot_seconds, self._stretches, strict=True))
        return to_money(sum(charges, Decimal(0)) / 3600)

    def cost_of_holding(self, sku: str, slots: int, overtime_seconds: int = 0) -> Decimal:
        return self.cost(sku, [slots * seconds for seconds in self.seconds(overtime_seconds)]) if slots else Decimal(0)

    def rates(self, sku: str) -> Floats:
        """Dollars a slot-second, by stretch. A search compares by these, and prices what it chose exactly."""
        return np.array([float(prices[sku]) / 3600 for prices, _ in self._stretches])

    @cached_property
    def _stretches(self) -> list[tuple[dict[str, Decimal], int]]:
        runs = groupby(self.days, key=lambda day: day[0])
        return [*((prices, sum(minutes for _, minutes in run)) for prices, run in runs), (self.days[-1][0], 0)]
