"""The page of one job: the words, its plan as a graph and on a time axis, and the slots over time."""

from math import ceil
from typing import NamedTuple

import duckdb

from slotbook._costs.period import Row
from slotbook._diagnosis import spelling
from slotbook._diagnosis.case import Case
from slotbook._diagnosis.holders import SECOND, epoch_ms, slots_over_time, span
from slotbook._diagnosis.plan_graph import NODE_HEIGHT, NODE_WIDTH, lay_out
from slotbook._diagnosis.words import Topic, introduction
from slotbook._pages.chart import Chart, Mark, Series
from slotbook._pages.rendering import render

_MOST_NODES = 24
_MOST_BARS = 40
_MOST_ROWS = 100
_MOST_STEPS = 120
_MOST_TICKS = 4
_ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400)


class Bar(NamedTuple):
    """`left` and `width` are in percent of the axis."""

    name: str
    note: str
    left: float
    width: float
    is_marked: bool


class TimeAxis(NamedTuple):
    bars: list[Bar]
    length_ms: float
    left_off: int


class _Stretch(NamedTuple):
    name: str
    start_ms: float
    length_ms: float
    is_marked: bool


def render_page(db: duckdb.DuckDBPyConnection, case: Case, topics: list[Topic], warnings: list[str]) -> str:
    marked = case.stages[0] if case.stages and case.stages[0].slot_ms else None
    stages = [
        _Stretch(spelling.stage_name(stage), stage.start_ms, stage.duration_ms, stage is marked)
        for stage in case.stages
        if stage.duration_ms is not None
    ]
    children = [
        _Stretch(child.job_id, epoch_ms(child.start_time), child.run_ms, child.job_id == case.worker.job_id)
        for child, _ in case.parts
        if child is not case.job and child.run_ms is not None
    ]
    values = {
        "case": case,
        "introduction": introduction(case.job),
        "topics": topics,
        "warnings": warnings,
        "marked": marked,
        "graph": lay_out(case.stages, _MOST_NODES) if case.stages else None,
        "node_width": NODE_WIDTH,
        "node_height": NODE_HEIGHT,
        "stage_axis": _time_axis(stages),
        "child_axis": _time_axis(children),
        "slots": _slot_chart(db, case),
        "most_rows": _MOST_ROWS,
    }
    spellers = ("amount", "elapsed", "percent", "row_count", "slot_time", "stage_name")
    return render("slotbook._diagnosis", "job.html", values, {name: getattr(spelling, name) for name in spellers})


def _time_axis(stretches: list[_Stretch]) -> TimeAxis | None:
    """`stretches` have the costliest first."""
    if not stretches:
        return None
    first = min(each.start_ms for each in stretches)
    length = max(each.start_ms + each.length_ms for each in stretches) - first
    scale = 100 / (length or 1)
    bars = [
        Bar(name, spelling.elapsed(length_ms), round((start - first) * scale, 2), round(length_ms * scale, 2), marked)
        for name, start, length_ms, marked in sorted(
            stretches[:_MOST_BARS], key=lambda each: (each.start_ms, each.name)
        )
    ]
    return TimeAxis(bars, length, len(stretches) - len(bars))


def _slot_chart(db: duckdb.DuckDBPyConnection, case: Case) -> Chart:
    job: Row = case.job
    first, end = span(job)
    seconds = (end - first) // SECOND
    step = _round_up(seconds / _MOST_STEPS)
    starts = range(0, seconds, step)
    rows = {row.step: row for row in slots_over_time(db, job, case.family, case.pool, step)}

    def slots(column: str) -> list[float | None]:
        slot_times = ((getattr(rows.get(start // step), column, None), start) for start in starts)
        return [(slot_ms or 0) / 1000 / min(step, seconds - start) for slot_ms, start in slot_times]

    clock = "%d %b" if seconds > 4 * 86400 else "%d %b %H:%M" if seconds > 86400 else "%H:%M:%S"
    tick_steps = ceil(_round_up(seconds / _MOST_TICKS) / step)
    waiting_steps = min(round((job.queued_ms or 0) / 1000 / step), len(starts))
    others = "Others in the reservation" if case.pool.reservation_id else "Others in the project"
    return Chart(
        description="Slots in use over time",
        steps=[f"{first + start * SECOND:%Y-%m-%d %H:%M:%S} UTC" for start in starts],
        ticks={each: f"{first + starts[each] * SECOND:{clock}}" for each in range(0, len(starts), tick_steps)},
        series=[
            Series("This job", slots("own_slot_ms"), "bars", "blue"),
            Series(others, slots("other_slot_ms"), "bars", "pale"),
        ],
        spell=lambda count: f"{spelling.figure(count)} slots",
        marks=[Mark(0, waiting_steps - 1, "waiting")] if waiting_steps > 0 else [],
    )


def _round_up(seconds: float) -> int:
    return next((each for each in _ROUND_SECONDS if each >= seconds), ceil(seconds / 86400) * 86400)
