"""What Google sells: the editions' limits, and what a replay would be billed at the prices of its days."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

import duckdb
import numpy as np

from slotbook._arguments import COMMITMENTS
from slotbook._errors import SlotbookError
from slotbook._planning.autoscaler import Integers, Replay, Rules
from slotbook._planning.window import Window

ON_DEMAND = "on_demand"
_NINE_PLACES = Decimal("1e-9")


@dataclass(frozen=True)
class Edition:
    """A row of the seed edition_limits. `skus` has its SKU for each commitment plan, and for None."""

    name: str
    skus: dict[str | None, str] = field(compare=False)
    rules: Rules
    max_slots: int | None
    has_baseline: bool
    has_commitments: bool
    has_enterprise_features: bool

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def commitments(self) -> tuple[str, ...]:
        return COMMITMENTS if self.has_commitments else ()

    def sku(self, commitment: str | None = None) -> str:
        return self.skus[commitment]


@dataclass(frozen=True)
class Reservation:
    """`max_slots` includes the baseline. A commitment covers exactly the baseline."""

    edition: Edition
    baseline: int
    max_slots: int
    commitment: str | None = None

    def __post_init__(self) -> None:
        edition, step = self.edition, self.edition.rules.step_slots
        for flag, slots in (("--baseline", self.baseline), ("--max-slots", self.max_slots)):
            if slots % step:
                raise SlotbookError(f"{flag} is {slots}, but BigQuery sells slots in multiples of {step}.")
        if self.max_slots < self.baseline:
            raise SlotbookError(f"--max-slots includes the baseline, so it must be at least {self.baseline}.")
        if self.baseline and not edition.has_baseline:
            raise SlotbookError(f"{edition.title} edition has no baseline. Use --baseline 0, or another edition.")
        if edition.max_slots and self.max_slots > edition.max_slots:
            raise SlotbookError(f"{edition.title} edition stops at {edition.max_slots:,} slots. Lower --max-slots.")
        if self.commitment and not edition.has_commitments:
            raise SlotbookError(f"{edition.title} edition has no commitments. Leave out --commitment.")
        if self.commitment and not self.baseline:
            raise SlotbookError("A commitment covers the baseline, and --baseline is 0.")


def read_editions(db: duckdb.DuckDBPyConnection) -> dict[str, Edition]:
    rows = db.execute(
        """select edition, step_slots, hold_seconds, max_slots, has_baseline, has_commitments, has_enterprise_features
        from slotbook.edition_limits"""
    ).fetchall()
    skus: dict[str, dict[str | None, str]] = defaultdict(dict)
    for edition, plan, sku in db.execute(
        "select coalesce(edition, sku), commitment_plan, sku from slotbook.skus where unit != 'GiB-month'"
    ).fetchall():
        skus[edition][plan] = sku
    if unsold := [name for name, *_ in rows if name not in skus]:
        raise SlotbookError(f"The edition {unsold[0]} of the seed edition_limits has no row in the seed skus.")
    return {name: Edition(name, skus[name], Rules(step, hold), *limits) for name, step, hold, *limits in rows}


@dataclass(frozen=True)
class Bill:
    baseline_slot_seconds: int
    autoscaled_slot_seconds: int
    cost: Decimal | None


@dataclass(frozen=True)
class _Period:
    """Days with the same prices. `steps_above[b]` is the step-seconds held above a baseline of b steps."""

    prices: dict[str, Decimal]
    seconds: int
    steps_above: Integers


class Tariff:
    """A region's prices on each day of a window."""

    def __init__(self, db: duckdb.DuckDBPyConnection, region: str, window: Window) -> None:
        rows = db.execute("select sku, valid_from, valid_to, price from slotbook.prices where region = ?", [region])
        prices = rows.fetchall()
        self.days = [{sku: price for sku, start, end, price in prices if start <= day < end} for day in window.days]
        self._seconds = [end - start for start, end in pairwise(window.midnights)]
        missing = db.execute("select sku, message from slotbook.missing_prices where region = ?", [region])
        self._missing: dict[str, str] = dict(missing.fetchall())

    def has(self, sku: str) -> bool:
        return all(sku in prices for prices in self.days)

    def how_to_price(self, skus: Iterable[str]) -> list[str]:
        """A message for each of these SKUs that has no price."""
        return [self._missing[sku] for sku in skus if sku in self._missing]

    def meter(self, replay: Replay, *, fluid: bool = False) -> "Meter":
        """Time after the window takes the last day's prices, and pays the baseline while carried work runs."""
        groups: dict[tuple[tuple[str, Decimal], ...], list[tuple[int, Integers]]] = defaultdict(list)
        for prices, seconds, counts in zip(
            [*self.days, self.days[-1]],
            [*self._seconds, replay.overtime_seconds],
            replay.needed if fluid else replay.held,
            strict=True,
        ):
            groups[tuple(sorted(prices.items()))].append((seconds, counts))
        periods = []
        for key, days in groups.items():
            total = np.zeros(max(len(counts) for _, counts in days), dtype=np.int64)
            for _, counts in days:
                total[: len(counts)] += counts
            steps_above = np.append(total[:0:-1].cumsum().cumsum()[::-1], 0)
            periods.append(_Period(dict(key), sum(seconds for seconds, _ in days), steps_above))
        return Meter(periods)


@dataclass(frozen=True)
class Meter:
    """Bills one replay for any baseline, edition and commitment."""

    periods: list[_Period]

    def bill(self, reservation: Reservation) -> Bill:
        edition, step = reservation.edition, reservation.edition.rules.step_slots
        baseline, autoscaled, charges = 0, 0, []
        for period in self.periods:
            always = reservation.baseline * period.seconds
            scaled = step * int(period.steps_above[min(reservation.baseline // step, len(period.steps_above) - 1)])
            baseline, autoscaled = baseline + always, autoscaled + scaled
            charges += [
                (always, period.prices.get(edition.sku(reservation.commitment))),
                (scaled, period.prices.get(edition.sku())),
            ]
        priced = [slot_seconds * price for slot_seconds, price in charges if price is not None]
        if len(priced) < len(charges):
            return Bill(baseline, autoscaled, None)
        return Bill(baseline, autoscaled, (sum(priced, Decimal(0)) / 3600).quantize(_NINE_PLACES))
