"""The slots held and used, which belong to no one team."""

from dataclasses import dataclass

from slotbook._costs.period import Row
from slotbook._pages.chart import Chart
from slotbook._report import charts
from slotbook._report.scope import Scope
from slotbook._store.database import literal

_MOST_REGIONS = 5
_MOST_RESERVATIONS = 20


@dataclass(frozen=True)
class Slots:
    """The costliest regions have a chart, and the costliest of `reservation_count` reservations a row."""

    charts: dict[str, Chart]
    has_more_regions: bool
    bucket_hours: int
    reservations: list[Row]
    reservation_count: int


def slots_in(scope: Scope, regions: list[str]) -> Slots:
    window, charted = scope.window, regions[:_MOST_REGIONS]
    start, end = window.utc_bounds
    hours = scope.rows(
        f"""from slotbook.hourly_slots where region in ({", ".join(map(literal, charted))})
        and hour_start >= '{start}' and hour_start < '{end}'"""
    )
    by_region = {region: charts.slots([hour for hour in hours if hour.region == region], window) for region in charted}
    reservations = scope.rows("from slotbook.period_utilization order by cost desc nulls last, region, reservation_id")
    return Slots(
        charts={region: chart for region, chart in by_region.items() if chart.drawn},
        has_more_regions=len(regions) > _MOST_REGIONS,
        bucket_hours=charts.bucket_hours(window),
        reservations=reservations[:_MOST_RESERVATIONS],
        reservation_count=len(reservations),
    )
