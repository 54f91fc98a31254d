"""The report's two kinds of chart. No text from a job goes into either."""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain, count

from slotbook._costs.period import Row
from slotbook._pages.chart import MOST_TICKS, Chart, Mark, Series
from slotbook._planning.window import Window
from slotbook._wording import day_name, dollars

_MOST_BUCKETS = 250


def bucket_hours(window: Window) -> int:
    """The finest bucket that keeps a slots chart readable."""
    fitting = (hours for hours in (1, 2, 3, 6, 12) if 24 * window.day_count <= hours * _MOST_BUCKETS)
    return next(fitting, 24 * -(-window.day_count // _MOST_BUCKETS))


def cost_by_day(days: list[Row], jumps: list[Row], window: Window) -> Chart:
    """Jumps are marked with their numbers, from 1."""
    by_date = {date.fromisoformat(row.name): row for row in days}

    def costs(column: str) -> list[float]:
        return [float(getattr(by_date[day], column) or 0) if day in by_date else 0 for day in window.days]

    def step_of(day: date) -> int:
        return min(max((day - window.first_day).days, 0), window.day_count - 1)

    return Chart(
        description="Cost of each day, by pricing model",
        steps=[f"{day:%a} {day_name(day)}" for day in window.days],
        ticks=_date_ticks(window),
        series=[
            Series("Slots used", costs("used_capacity_cost"), "bars", "blue"),
            Series("Slots held and not used", costs("unused_cost"), "bars", "pale"),
            Series("On demand", costs("on_demand_cost"), "bars", "orange"),
        ],
        spell=lambda cost: dollars(Decimal(str(cost))),
        axis_prefix="$",
        marks=[Mark(step_of(jump.first_date), step_of(jump.last_date), str(n)) for n, jump in enumerate(jumps, 1)],
    )


def slots(hours: list[Row], window: Window) -> Chart:
    """One region's slots in reservations if it has any, else its slots on demand. `hours` are rows of hourly_slots.

    Each bucket shows its means, and its highest second, which a mean would hide.
    """
    start, end = window.utc_bounds
    step = timedelta(hours=bucket_hours(window))
    buckets = [start + number * step for number in range(-((start - end) // step))]
    by_bucket: dict[int, list[Row]] = defaultdict(list)
    for hour in hours:
        by_bucket[(hour.hour_start - start) // step].append(hour)

    def slots_in(bucket: int, column: str, absent: int | None) -> float | None:
        values: list[float] = [value for hour in by_bucket[bucket] if (value := getattr(hour, column)) is not None]
        if not values:
            return absent
        bucket_ms = min(step, end - buckets[bucket]) // timedelta(milliseconds=1)
        return sum(values) / bucket_ms if column.endswith("_slot_ms") else max(values)

    def values(column: str, absent: int | None = 0) -> list[float | None]:
        return [slots_in(bucket, column, absent) for bucket in range(len(buckets))]

    if any(hour.held_slot_ms is not None or hour.reserved_slot_ms for hour in hours):
        series = [
            Series("Held", values("held_slot_ms", None), "area", "pale"),
            Series("Used", values("reserved_slot_ms"), "area", "blue"),
            Series("Busiest second", values("reserved_peak_slots"), "line", "navy"),
            Series("Used on demand", values("on_demand_slot_ms"), "line", "orange"),
        ]
    else:
        series = [
            Series("Used on demand", values("on_demand_slot_ms"), "area", "orange"),
            Series("Busiest second", values("on_demand_peak_slots"), "line", "navy"),
        ]
    return Chart(
        description="Slots over time",
        steps=[f"{bucket:%a} {day_name(bucket)}, {bucket:%H:%M} UTC" for bucket in buckets],
        ticks={timedelta(days=day) // step: label for day, label in _date_ticks(window).items()},
        series=series,
        spell="{:,.1f} slots".format,
    )


def _date_ticks(window: Window) -> dict[int, str]:
    """By the day's number. A long window's labels are wider, so it has fewer."""
    is_long = window.day_count >= 360
    most = MOST_TICKS - 1 if is_long else MOST_TICKS
    stride = next(days for days in chain((1, 2, 3, 4), count(7, 7)) if days * most >= window.day_count)
    days = list(enumerate(window.days))[::stride]
    return {number: f"{day:%b %Y}" if is_long else f"{day.day} {day:%b}" for number, day in days}
