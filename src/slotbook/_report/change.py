"""Compares the latest days with as many before them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from typing import Literal, NamedTuple

from slotbook._costs.period import Row
from slotbook._planning.window import Window
from slotbook._report.scope import Scope
from slotbook._wording import counted

_PROJECTS = 5
_HALF_A_CENT = Decimal("0.005")


class Part(NamedTuple):
    """A line of a comparison: one project's work, or else a remainder."""

    name: str
    cost: Decimal
    previous_cost: Decimal
    is_remainder: bool = False

    @property
    def change(self) -> Decimal:
        return self.cost - self.previous_cost


@dataclass(frozen=True)
class Change:
    """The cost of `recent` against that of as many days before it. The `parts` add up to it."""

    recent: Window
    cost: Decimal
    previous_cost: Decimal
    amount: Decimal
    parts: list[Part]
    rising_query: Row | None


@dataclass(frozen=True)
class NoChange:
    """Stands in for a `Change` that cannot be known, and is false."""

    reason: str

    def __bool__(self) -> Literal[False]:
        return False


def latest_change(scope: Scope, history: Window) -> Change | NoChange:
    """The first of `_recent_windows` whose records are as complete as those of the days before it."""
    windows = list(_recent_windows(scope.window, history))
    if not windows:
        return NoChange("There are no earlier days to compare with.")
    wanted = " or ".join(f"(last_date = '{each.last_day}' and day_count = {each.day_count})" for each in windows)
    gaps = scope.rows(f"from slotbook.period_gaps where period = 'run' and ({wanted}) order by detail")
    details = [
        [gap.detail for gap in gaps if (gap.last_date, gap.day_count) == (each.last_day, each.day_count)]
        for each in windows
    ]
    for recent, its_gaps in zip(windows, details, strict=True):
        if not its_gaps:
            return _change_in(replace(scope, window=recent))
    # A gap's detail can name another team's reservation.
    reason = details[0][0] if scope.owner is None else "Records are missing from one of them."
    return NoChange(
        f"The last {counted(windows[0].day_count, 'day')} cannot be compared with the time before. {reason}"
    )


def _recent_windows(window: Window, history: Window) -> Iterator[Window]:
    """The report's own days if the store reaches back as far again, then the last week.

    The newest day is often loaded only in part, so each is also tried without it.
    """
    newest = min(window.last_day, history.last_day)
    for last_day in (newest, newest - timedelta(days=1)) if newest == history.last_day else (newest,):
        own_days, most = (last_day - window.first_day).days + 1, ((last_day - history.first_day).days + 1) // 2
        for length in (own_days, min(7, most)) if own_days > 7 else (min(own_days, most),):
            if 1 <= length <= most:
                yield window.ending_on(last_day, length)


def _change_in(scope: Scope) -> Change:
    rows = scope.rows(
        f"""from slotbook.period_cost_changes
        where dimension = 'total'
            or (dimension = 'project' and abs(used_cost_change) >= {_HALF_A_CENT})
            or (dimension = 'query' and used_cost_change >= {_HALF_A_CENT})
        window largest as (partition by dimension order by abs(used_cost_change) desc, name, project_id, user_email)
        qualify row_number() over largest <= {_PROJECTS}
        order by abs(used_cost_change) desc, name, project_id, user_email"""
    )
    [total], projects, queries = (
        [row for row in rows if row.dimension == each] for each in ("total", "project", "query")
    )
    rising = next(iter(queries), None)
    return Change(scope.window, total.cost, total.previous_cost, total.cost_change, _parts(total, projects), rising)


def _parts(total: Row, projects: list[Row]) -> list[Part]:
    """Empty if nothing moved."""
    listed = [Part(each.name, each.used_cost, each.previous_used_cost) for each in projects]
    others = Part(
        "Other work" if listed else "All work",
        total.used_cost - sum(each.cost for each in listed),
        total.previous_used_cost - sum(each.previous_cost for each in listed),
        is_remainder=True,
    )
    unused = Part("Unused slots", total.unused_cost, total.previous_unused_cost, is_remainder=True)
    parts = [*listed, *(each for each in (others, unused) if each.cost or each.previous_cost)]
    return parts if any(abs(each.change) >= _HALF_A_CENT for each in parts) else []
