"""Plotly figures, as the plain data that plotly.js takes.

Plotly reads markup in its labels, so no text from a job goes into a chart. Names of users and projects are in the
page's tables, where the template escapes them.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from slotbook._costs.period import Row
from slotbook._planning.window import Window

Chart = dict[str, Any]

_BLUE, _PALE_BLUE, _ORANGE, _NAVY, _GRID = "#2f6db5", "#b9d0ea", "#e08a1e", "#16324f", "#e6e9ee"
_MOST_BUCKETS = 250


def bucket_hours(window: Window) -> int:
    """The finest bucket that keeps a slots chart readable."""
    fitting = (hours for hours in (1, 2, 3, 6, 12) if 24 * window.day_count <= hours * _MOST_BUCKETS)
    return next(fitting, 24 * -(-window.day_count // _MOST_BUCKETS))


def cost_by_day(days: list[Row], window: Window) -> Chart:
    series = (
        ("Slots used", "used_capacity_cost", _BLUE),
        ("Slots held and not used", "unused_cost", _PALE_BLUE),
        ("On demand", "on_demand_cost", _ORANGE),
    )
    dates = [day.billing_date.isoformat() for day in days]
    traces = [
        {"type": "bar", "name": name, "x": dates, "y": costs, "marker": {"color": color}, "width": 0.8 * 86_400_000}
        | {"hovertemplate": "%{y:$,.2f}"}
        for name, column, color in series
        if any(costs := [float(round(getattr(day, column), 2)) for day in days])
    ]
    x_axis: Chart = {"range": [f"{window.first_day - timedelta(days=1)} 12:00", f"{window.last_day} 12:00"]}
    x_axis |= {"hoverformat": "%a %-d %b %Y", "tickformat": "%-d %b" if window.day_count < 360 else "%b %Y"}
    if window.day_count <= 7:
        x_axis["dtick"] = 86_400_000
    return {"data": traces, "layout": _layout(x_axis, {"tickprefix": "$", "tickformat": ",~r"}) | {"barmode": "stack"}}


def slots(hours: list[Row], window: Window) -> Chart:
    """One region's slots in reservations if it has any, else its slots on demand. `hours` are rows of hourly_slots.

    Each bucket shows its means, and its highest second, which a mean would hide.
    """
    start, end = window.utc_bounds
    step = timedelta(hours=bucket_hours(window))
    buckets = [start + number * step for number in range(-((start - end) // step))]
    by_bucket: dict[datetime, list[Row]] = defaultdict(list)
    for hour in hours:
        by_bucket[buckets[(hour.hour_start - start) // step]].append(hour)

    def slots_in(bucket: datetime, column: str) -> float | None:
        values: list[float] = [value for hour in by_bucket[bucket] if (value := getattr(hour, column)) is not None]
        if not values:
            return None
        bucket_ms = min(step, end - bucket) // timedelta(milliseconds=1)
        return sum(values) / bucket_ms if column.endswith("_slot_ms") else max(values)

    def line(name: str, column: str, absent: int | None, **style: object) -> Chart:
        values = [slots_in(bucket, column) for bucket in buckets]
        y = [absent if value is None else round(value, 2) for value in values]
        trace = {"type": "scatter", "mode": "lines", "name": name, "hovertemplate": "%{y:,.1f} slots"}
        # A step needs a point at its end too.
        return trace | {"x": [moment.isoformat() for moment in (*buckets, end)], "y": y + y[-1:]} | style

    def area(color: str) -> Chart:
        return {"fill": "tozeroy", "fillcolor": color, "line": {"shape": "hv", "width": 0, "color": color}}

    peak = {"line": {"shape": "hv", "width": 1, "color": _NAVY}, "opacity": 0.55}
    if any(hour.held_slot_ms is not None or hour.reserved_slot_ms for hour in hours):
        traces = [
            line("Held", "held_slot_ms", None, **area(_PALE_BLUE)),
            line("Used", "reserved_slot_ms", 0, **area(_BLUE)),
            line("Busiest second", "reserved_peak_slots", 0, **peak),
            line("Used on demand", "on_demand_slot_ms", 0, line={"shape": "hv", "width": 1.5, "color": _ORANGE}),
        ]
    else:
        traces = [
            line("Used on demand", "on_demand_slot_ms", 0, **area(_ORANGE)),
            line("Busiest second", "on_demand_peak_slots", 0, **peak),
        ]
    x_axis = {"hoverformat": "%a %-d %b %Y, %H:%M UTC"} | (
        {"tickformat": "%-d %b"} if 7 < window.day_count < 360 else {}
    )
    return {"data": [trace for trace in traces if any(trace["y"])], "layout": _layout(x_axis, {"tickformat": ",~r"})}


def _layout(x_axis: Chart, y_axis: Chart) -> Chart:
    axis = {"fixedrange": True, "automargin": True}
    return {
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#4a5565"},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "hovermode": "x unified",
        "dragmode": False,
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "xaxis": axis | {"type": "date", "showgrid": False, "tickangle": 0} | x_axis,
        "yaxis": axis | {"gridcolor": _GRID, "zerolinecolor": _GRID, "rangemode": "tozero"} | y_axis,
    }
