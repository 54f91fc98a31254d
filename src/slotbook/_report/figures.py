"""Reads the report's figures from the cost marts. Every list is cut to a length that does not follow the job count."""

from collections import namedtuple
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, Literal

import duckdb

from slotbook._planning.window import Window
from slotbook._wording import counted

# A query's row, with its columns as attributes.
Row = Any

_TOP = 8
_QUERY_CHARACTERS = 600
_IN_WINDOW = "billing_date between $first and $last"
_CHANGE = """
    coalesce(sum(cost) filter (billing_date between $first and $last), 0) as cost,
    coalesce(sum(cost) filter (billing_date < $first), 0) as previous_cost
"""


@dataclass(frozen=True)
class Change:
    """The cost of `recent` against that of as many days before it."""

    recent: Window
    cost: Decimal
    previous_cost: Decimal
    projects: list[Row]
    rising_query: Row | None

    @property
    def amount(self) -> Decimal:
        return self.cost - self.previous_cost


@dataclass(frozen=True)
class NoChange:
    """Stands in for a `Change` that cannot be known, and is false."""

    reason: str

    def __bool__(self) -> Literal[False]:
        return False


class Figures:
    def __init__(self, db: duckdb.DuckDBPyConnection, window: Window, team_label: str) -> None:
        self.db, self.window, self.team_label = db, window, team_label
        # Each read of a cost mart is a pass over all jobs, so each is read once.
        span = {"first": window.first_day - timedelta(days=window.day_count), "last": window.last_day}
        db.execute("create temp table report_days as from slotbook.daily_costs")
        db.execute(
            f"""create temp table report_owners as from slotbook.costs_by_owner
            where {_IN_WINDOW} and dimension in ('user', 'project', 'folder', $team)""",
            span | {"team": f"label:{team_label}"},
        )
        db.execute(
            f"""create temp table report_work as
            select billing_date, region, project_id, user_email, query_hash, dbt_model, bi_tool, error_reason,
                pricing_model, sum(cost) as cost, count(*) filter (is_last_row) as job_count,
                sum(billed_bytes) as billed_bytes, sum(slot_ms) as slot_ms
            from slotbook.job_costs where {_IN_WINDOW} group by all""",
            span,
        )

    def rows(self, sql: str, window: Window | None = None, **parameters: object) -> list[Row]:
        """Runs SQL in which $first and $last are the window's days."""
        window = window or self.window
        days = {"first": window.first_day, "last": window.last_day}
        result = self.db.execute(sql, parameters | {name: day for name, day in days.items() if f"${name}" in sql})
        row_type: Any = namedtuple("row_type", [column[0] for column in result.description])  # type: ignore[misc]
        return [row_type(*values) for values in result.fetchall()]

    def totals(self) -> Row:
        """`cost` is None if there are unpriced jobs and nothing else has a cost."""
        return self.rows(
            f"""select
                case when sum(unpriced_job_count) > 0 then nullif(sum(cost), 0) else coalesce(sum(cost), 0) end as cost,
                coalesce(sum(cost) filter (pricing_model = 'on_demand'), 0) as on_demand_cost,
                coalesce(sum(cost) filter (pricing_model = 'capacity'), 0) as capacity_cost,
                coalesce(sum(idle_cost), 0) as idle_cost,
                coalesce(sum(estimated_cost), 0) as estimated_cost,
                coalesce(sum(job_count), 0) as job_count,
                coalesce(sum(unpriced_job_count), 0) as unpriced_job_count
            from report_days where {_IN_WINDOW}"""
        )[0]

    def days(self) -> list[Row]:
        return self.rows(
            f"""select billing_date,
                coalesce(sum(cost) filter (pricing_model = 'on_demand'), 0) as on_demand_cost,
                coalesce(sum(cost - coalesce(idle_cost, 0)) filter (pricing_model = 'capacity'), 0) as used_cost,
                coalesce(sum(idle_cost), 0) as idle_cost
            from report_days where {_IN_WINDOW} group by all order by all"""
        )

    def change(self, first_job_day: date, last_job_day: date) -> Change | NoChange:
        """The first of `_recent_windows` whose records are as complete as those of the days before it."""
        windows = list(self._recent_windows(first_job_day, last_job_day))
        if not windows:
            return NoChange("There are no earlier days to compare with.")
        if not self._has("int_period_gaps", "detail"):
            return NoChange("The models that built this store cannot tell a gap in the records from a fall in cost.")
        wanted = " or ".join(f"(last_date = '{each.last_day}' and day_count = {each.day_count})" for each in windows)
        rows = self.rows(
            f"""select last_date, day_count, min(detail) as detail from slotbook.int_period_gaps
            where period = 'run' and ({wanted}) group by all"""
        )
        gaps = {(row.last_date, row.day_count): row.detail for row in rows}
        for recent in windows:
            if (recent.last_day, recent.day_count) not in gaps:
                return self._change_in(recent)
        recent = windows[0]
        detail = gaps[recent.last_day, recent.day_count]
        return NoChange(
            f"The last {counted(recent.day_count, 'day')} cannot be compared with the time before. {detail}"
        )

    def _recent_windows(self, first_job_day: date, last_job_day: date) -> Iterator[Window]:
        """The report's own days if the store reaches back as far again, then the last week.

        The newest day is often loaded only in part, so each is also tried without it.
        """
        newest = min(self.window.last_day, last_job_day)
        for last_day in (newest, newest - timedelta(days=1)) if newest == last_job_day else (newest,):
            own_days, most = (last_day - self.window.first_day).days + 1, ((last_day - first_job_day).days + 1) // 2
            for length in (own_days, min(7, most)) if own_days > 7 else (min(own_days, most),):
                if 1 <= length <= most:
                    yield Window(last_day - timedelta(days=length - 1), last_day)

    def _change_in(self, recent: Window) -> Change:
        since = recent.previous().first_day
        both = "billing_date between $since and $last"
        [total] = self.rows(f"select {_CHANGE} from report_days where {both}", recent, since=since)
        projects = self.rows(
            f"""select *, cost - previous_cost as amount from (
                select owner as name, {_CHANGE} from report_owners where dimension = 'project' and {both} group by all
            ) where abs(amount) >= 0.005 order by abs(amount) desc, name limit 5""",
            recent,
            since=since,
        )
        # Work in a reservation can take a larger share of a bill that has not moved, so only on-demand work counts.
        rising = self.rows(
            f"""select *, cost - previous_cost as amount from (
                select project_id, user_email, query_hash, max(dbt_model) as dbt_model, min(billing_date) as first_day,
                    sum(job_count) filter (billing_date >= $first) as job_count, {_CHANGE}
                from report_work where pricing_model = 'on_demand' and {both} group by all
            ) where amount > 0 order by amount desc, project_id, user_email, query_hash limit 1""",
            recent,
            since=since,
        )
        return Change(recent, total.cost, total.previous_cost, projects, rising[0] if rising else None)

    def owners(self, dimension: str) -> list[Row]:
        """The costliest owners, then one row for the rest, whose `name` is None. They add up to the total."""
        return self.rows(
            f"""with ranked as (
                select coalesce(max(owner_name), owner) as name, sum(cost) as cost, sum(job_count) as job_count,
                    row_number() over (order by sum(cost) desc nulls last, owner) as place, count(*) over () as places
                from report_owners where dimension = $dimension and {_IN_WINDOW} group by owner
            )
            select case when place < {_TOP} or places = {_TOP} then name end as name, sum(cost) as cost,
                sum(job_count) as job_count, count(*) as owner_count
            from ranked group by least(place, {_TOP}), 1 order by least(place, {_TOP})""",
            dimension=dimension,
        )

    def queries(self) -> list[Row]:
        """Runs of one query, by its hash. Jobs with neither hash nor text are grouped by who ran them."""
        return self.rows(
            f"""select query_hash, sum(cost) as cost, sum(job_count) as job_count, sum(billed_bytes) as billed_bytes,
                sum(slot_ms) as slot_ms, max_by(project_id, (cost, project_id)) as project_id,
                max_by(user_email, (cost, user_email)) as user_email, count(distinct user_email) as user_count,
                max(dbt_model) as dbt_model, max(bi_tool) as bi_tool
            from report_work where {_IN_WINDOW} and cost > 0
            group by query_hash, case when query_hash is null then [project_id, user_email] end
            order by cost desc, query_hash, project_id, user_email limit {_TOP}"""
        )

    def query_texts(self, hashes: list[str | None]) -> dict[str, str]:
        text = "query_opening" if self._has("int_job_work", "query_opening") else "query"
        rows = self.rows(
            f"""select query_hash, max_by(left({text}, {_QUERY_CHARACTERS + 1}), (creation_time, job_id)) as text
            from slotbook.int_job_work
            where {text} is not null and query_hash in (select unnest($hashes::varchar[])) group by all""",
            hashes=hashes,
        )
        return {
            row.query_hash: row.text[:_QUERY_CHARACTERS] + ("…" if len(row.text) > _QUERY_CHARACTERS else "")
            for row in rows
        }

    def failures(self) -> list[Row]:
        """By reason. The `all_` columns are the totals over every reason, listed or not."""
        return self.rows(
            f"""select error_reason as reason, sum(job_count) as job_count, sum(cost) as cost, sum(slot_ms) as slot_ms,
                max_by(project_id, (job_count, project_id)) as project_id,
                sum(sum(job_count)) over () as all_job_count, sum(sum(cost)) over () as all_cost
            from (
                select error_reason, project_id, sum(job_count) as job_count, sum(cost) as cost, sum(slot_ms) as slot_ms
                from report_work where {_IN_WINDOW} and error_reason is not null group by all
            )
            group by reason order by cost desc nulls last, job_count desc, reason limit {_TOP}"""
        )

    def bi_tools(self) -> list[Row]:
        return self.rows(
            f"""select bi_tool as name, sum(cost) as cost, sum(job_count) as job_count from report_work
            where {_IN_WINDOW} and bi_tool is not null and cost > 0 group by all order by cost desc, name limit 1"""
        )

    def unread_tables(self) -> list[Row]:
        """Over all history, as a read outside the window still shows that a table is needed."""
        untraced = "untraced_job_count" if self._has("unread_tables", "untraced_job_count") else "0"
        return self.rows(
            f"""select concat_ws('.', project_id, dataset_id, table_id) as name, write_count, write_cost as cost,
                {untraced} as untraced_job_count
            from slotbook.unread_tables where write_cost >= 0.01 order by cost desc, name limit 5"""
        )

    def reservations(self) -> list[Row]:
        return self.rows(
            f"""select region, reservation_id, sum(cost) as cost, coalesce(sum(idle_cost), 0) as idle_cost,
                sum(baseline_slot_ms + autoscaled_slot_ms) filter (not is_estimated) as held_slot_ms,
                sum(used_slot_ms) as used_slot_ms,
                sum(used_slot_ms - borrowed_slot_ms + lent_slot_ms) filter (not is_estimated) / nullif(held_slot_ms, 0)
                    as utilization
            from slotbook.reservation_utilization where {_IN_WINDOW}
            group by all order by cost desc nulls last, region, reservation_id limit {_TOP}"""
        )

    def slots(self, bucket_hours: int) -> list[Row]:
        """Each region's slots in equal buckets: means, and the highest second, which a mean would hide."""
        start, end = self.window.utc_bounds
        bucket = f"time_bucket(interval {bucket_hours} hour, moment, $start)"
        bucket_ms = "(epoch_ms(least(bucket + to_hours($hours), $end)) - epoch_ms(bucket))"
        return self.rows(
            f"""with seconds as (
                select region, period_start as moment, sum(slot_ms) filter (reservation_id is not null) as reserved_ms,
                    sum(slot_ms) filter (reservation_id is null) as on_demand_ms
                from slotbook.slot_demand where period_start >= $start and period_start < $end group by all
            ), used as (
                select region, {bucket} as bucket, sum(reserved_ms) as reserved_ms, sum(on_demand_ms) as on_demand_ms,
                    max(reserved_ms) / 1000 as reserved_peak, max(on_demand_ms) / 1000 as on_demand_peak
                from seconds group by all
            ), held as (
                select region, {bucket} as bucket, sum(baseline_slot_ms + autoscaled_slot_ms) as held_ms
                from (select *, hour_start as moment from slotbook.int_reservation_bills)
                where is_held and moment >= $start and moment < $end group by all
            )
            select region, bucket, held_ms / {bucket_ms} as held, reserved_ms / {bucket_ms} as reserved,
                on_demand_ms / {bucket_ms} as on_demand, reserved_peak, on_demand_peak
            from used full join held using (region, bucket) order by region, bucket""",
            start=start,
            end=end,
            hours=bucket_hours,
        )

    def regions(self) -> list[Row]:
        return self.rows(
            f"""select region, sum(cost) as cost, sum(job_count) as job_count,
                sum(unpriced_job_count) as unpriced_job_count, coalesce(sum(estimated_cost), 0) as estimated_cost,
                count(distinct billing_date) filter (job_count > 0) as days_with_jobs
            from report_days where {_IN_WINDOW} group by all order by cost desc nulls last, region"""
        )

    def _has(self, table: str, column: str) -> bool:
        """An analyst's copy of the dbt project may be older than this code."""
        query = "from duckdb_columns() where schema_name = 'slotbook' and table_name = $1 and column_name = $2"
        return bool(self.db.execute(query, [table, column]).fetchall())

    def stock(self) -> Row:
        return self.rows(
            """select (select count(*) from slotbook.set_aside) as set_aside_count,
                (select bool_or(is_demo) from slotbook.batches) as is_demo,
                (select max(last_creation_time) from slotbook.int_project_regions) as newest_job_time"""
        )[0]
