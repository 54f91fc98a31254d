"""Picks the report's rows from the marts. Every list is cut to a length that does not follow the job count.

Work is ranked by `used_cost`: its `cost` also holds whatever slots stood unused in the hours when it ran.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal, NamedTuple

import duckdb

from slotbook._costs.period import Row, named_rows, on_days, period_table
from slotbook._planning.window import Window
from slotbook._store.database import literal
from slotbook._wording import counted

_TOP = 8
_QUERY_CHARACTERS = 600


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


class Owner(NamedTuple):
    """A line of a ranking. With no `name`, it stands for all the owners that are not listed."""

    name: str | None
    used_cost: Decimal | None
    job_count: int
    owner_count: int = 1


class Figures:
    def __init__(self, db: duckdb.DuckDBPyConnection, window: Window) -> None:
        self.db, self.window = db, window

    def totals(self) -> Row:
        return self._period_rows("period_costs", "where dimension = 'total'")[0]

    def days(self) -> list[Row]:
        return self._period_rows("period_costs", "where dimension = 'day' order by billing_date")

    def regions(self) -> list[Row]:
        return self._period_rows("period_costs", "where dimension = 'region' order by cost desc nulls last, region")

    def change(self, history: Window) -> Change | NoChange:
        """The first of `_recent_windows` whose records are as complete as those of the days before it."""
        windows = list(self._recent_windows(history.first_day, history.last_day))
        if not windows:
            return NoChange("There are no earlier days to compare with.")
        wanted = " or ".join(f"(last_date = '{each.last_day}' and day_count = {each.day_count})" for each in windows)
        gaps = named_rows(self.db, f"from slotbook.period_gaps where period = 'run' and ({wanted}) order by detail")
        details = [
            [gap.detail for gap in gaps if (gap.last_date, gap.day_count) == (each.last_day, each.day_count)]
            for each in windows
        ]
        for recent, its_gaps in zip(windows, details, strict=True):
            if not its_gaps:
                return self._change_in(recent)
        days = counted(windows[0].day_count, "day")
        return NoChange(f"The last {days} cannot be compared with the time before. {details[0][0]}")

    def _recent_windows(self, first_job_day: date, last_job_day: date) -> Iterator[Window]:
        """The report's own days if the store reaches back as far again, then the last week.

        The newest day is often loaded only in part, so each is also tried without it.
        """
        newest = min(self.window.last_day, last_job_day)
        for last_day in (newest, newest - timedelta(days=1)) if newest == last_job_day else (newest,):
            own_days, most = (last_day - self.window.first_day).days + 1, ((last_day - first_job_day).days + 1) // 2
            for length in (own_days, min(7, most)) if own_days > 7 else (min(own_days, most),):
                if 1 <= length <= most:
                    yield self.window.ending_on(last_day, length)

    def _change_in(self, recent: Window) -> Change:
        changes = period_table(self.db, "period_cost_changes", recent.first_day, recent.last_day)
        [total] = named_rows(self.db, f"from {changes} where dimension = 'total'")
        projects = named_rows(
            self.db,
            f"""from {changes} where dimension = 'project' and abs(used_cost_change) >= 0.005
            order by abs(used_cost_change) desc, name limit 5""",
        )
        rising = named_rows(
            self.db,
            f"""select *, name as query_hash from {changes} where dimension = 'on_demand_query' and cost_change > 0
            order by cost_change desc, project_id, user_email, name limit 1""",
        )
        parts = _parts(total, projects)
        return Change(recent, total.cost, total.previous_cost, total.cost_change, parts, next(iter(rising), None))

    def owners(self, *dimensions: str) -> list[list[Owner]]:
        """For each dimension those who used most, then one line for the rest. They add up to all `used_cost`."""
        rows = named_rows(
            self.db,
            f"""select dimension, coalesce(max(owner_name), owner) as name, sum(used_cost) as used_cost,
                sum(job_count) as job_count
            from slotbook.costs_by_owner
            where dimension in ({", ".join(map(literal, dimensions))})
                and {on_days(self.window.first_day, self.window.last_day)}
            group by dimension, owner
            having owner != '(idle)' or sum(job_count) > 0
            order by sum(used_cost) desc nulls last, owner""",
        )
        return [_ranking([Owner(*row[1:]) for row in rows if row.dimension == each]) for each in dimensions]

    def queries(self) -> list[Row]:
        return self._period_rows(
            "period_cost_drivers",
            f"where dimension = 'query' order by used_cost desc, name, project_id, user_email limit {_TOP}",
            "*, name as query_hash",
        )

    def query_texts(self, hashes: list[str | None]) -> dict[str, str]:
        wanted = ", ".join(map(literal, hashes or [None]))
        rows = named_rows(self.db, f"from slotbook.query_texts where query_hash in ({wanted})")
        return {row.query_hash: _cut(row.latest_query) for row in rows}

    def failures(self) -> list[Row]:
        """By reason. The `all_` columns are the totals over every reason, listed or not."""
        return self._period_rows(
            "period_cost_drivers",
            f"where dimension = 'error_reason' order by used_cost desc nulls last, job_count desc, name limit {_TOP}",
            "*, sum(job_count) over () as all_job_count, sum(used_cost) over () as all_used_cost",
        )

    def bi_tools(self) -> list[Row]:
        costliest = "where dimension = 'bi_tool' order by used_cost desc, name limit 1"
        return self._period_rows("period_cost_drivers", costliest)

    def unread_tables(self) -> list[Row]:
        """Over all history, as a read outside the window still shows that a table is needed."""
        return named_rows(
            self.db,
            """select concat_ws('.', project_id, dataset_id, table_id) as name, write_count,
                write_used_cost as used_cost, untraced_job_count
            from slotbook.unread_tables where write_used_cost >= 0.01 order by used_cost desc, name limit 5""",
        )

    def reservations(self) -> list[Row]:
        order = f"order by cost desc nulls last, region, reservation_id limit {_TOP}"
        return self._period_rows("period_utilization", order)

    def slot_hours(self, regions: list[str]) -> list[Row]:
        start, end = self.window.utc_bounds
        return named_rows(
            self.db,
            f"""from slotbook.hourly_slots where region in ({", ".join(map(literal, regions))})
            and hour_start >= '{start}' and hour_start < '{end}'""",
        )

    def stock(self) -> Row:
        return named_rows(
            self.db,
            """select (select count(*) from slotbook.set_aside) as set_aside_count,
                (select bool_or(is_demo) from slotbook.batches) as is_demo,
                (select max(last_creation_time) from slotbook.project_regions) as newest_job_time""",
        )[0]

    def _period_rows(self, mart: str, clauses: str, columns: str = "*") -> list[Row]:
        table = period_table(self.db, mart, self.window.first_day, self.window.last_day)
        return named_rows(self.db, f"select {columns} from {table} {clauses}")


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
    return parts if any(abs(each.change) >= Decimal("0.005") for each in parts) else []


def _ranking(owners: list[Owner]) -> list[Owner]:
    if len(owners) <= _TOP:
        return owners
    listed, rest = owners[: _TOP - 1], owners[_TOP - 1 :]
    costs = [each.used_cost for each in rest if each.used_cost is not None]
    used_cost = sum(costs, Decimal(0)) if costs else None
    return [*listed, Owner(None, used_cost, sum(each.job_count for each in rest), len(rest))]


def _cut(query: str) -> str:
    return query[:_QUERY_CHARACTERS] + ("…" if len(query) > _QUERY_CHARACTERS else "")
