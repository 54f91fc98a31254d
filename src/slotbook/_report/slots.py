"""The slots held and used, which belong to no one team."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from slotbook._costs.period import Row, literals, only_jobs_between
from slotbook._pages.chart import Chart
from slotbook._report import charts
from slotbook._report.scope import Scope

_MOST_REGIONS = 5
_MOST_RESERVATIONS = 20
_JOBS_AT_ONCE = 200_000
_HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Slots:
    """The costliest regions have a chart, and the costliest of `reservation_count` reservations a row."""

    charts: dict[str, Chart]
    has_more_regions: bool
    bucket_hours: int
    reservations: list[Row]
    reservation_count: int


def slots_in(scope: Scope, regions: list[str], job_count: int) -> Slots:
    window, charted = scope.window, regions[:_MOST_REGIONS]
    hours = list(_hours(scope, charted, job_count))
    by_region = {region: charts.slots([hour for hour in hours if hour.region == region], window) for region in charted}
    reservations = scope.rows("from slotbook.period_utilization order by cost desc nulls last, region, reservation_id")
    return Slots(
        charts={region: chart for region, chart in by_region.items() if chart.drawn},
        has_more_regions=len(regions) > _MOST_REGIONS,
        bucket_hours=charts.bucket_hours(window),
        reservations=reservations[:_MOST_RESERVATIONS],
        reservation_count=len(reservations),
    )


def _hours(scope: Scope, regions: list[str], job_count: int) -> Iterator[Row]:
    """A part of the window at a time, since the mart holds a sum for every second that it is asked for."""
    start, end = scope.window.utc_bounds
    length = _HOUR * max((end - start) // _HOUR // (job_count // _JOBS_AT_ONCE + 1), 24)
    while start < end:
        stop = end if end - start < 1.5 * length else start + length
        with only_jobs_between(scope.db, start, stop):
            yield from scope.rows(
                f"""from slotbook.hourly_slots
                where region in ({literals(regions)}) and hour_start >= '{start}' and hour_start < '{stop}'"""
            )
        start = stop
