"""What each team of the invented company runs in a day. Hours are US Pacific."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from slotbook._demo.company import DASHBOARDS, DAYS, FINANCE, MARKETING, PRODUCT, SCIENCE, START, WAREHOUSE
from slotbook._demo.jobs import History, Query

_SEED = 20250601
# From this day on, the hourly attribution query has lost its partition filter.
_SPIKE_BEGINS = date(2025, 6, 24)

_EVENTS = "demo-warehouse.raw.events"
_ORDERS = "demo-warehouse.raw.orders"
_CLICKS = "demo-warehouse.raw.ad_clicks"
_MARTS = "demo-warehouse.marts"

# Each thread of a dbt run builds its models in turn: name, the table it reads, seconds, slots and GiB.
_HOURLY_THREADS = (
    (("stg_events", _EVENTS, 150, 190, 420), ("sessions", f"{_MARTS}.stg_events", 210, 170, 520)),
    (("stg_orders", _ORDERS, 40, 90, 60), ("orders", f"{_MARTS}.stg_orders", 70, 110, 110)),
)
_NIGHTLY_THREADS = (
    (("customers", f"{_MARTS}.orders", 1500, 230, 3100), ("cohorts", f"{_MARTS}.customers", 1100, 190, 900)),
    (("funnels", f"{_MARTS}.sessions", 2300, 260, 5200), ("revenue", f"{_MARTS}.orders", 600, 150, 800)),
    (("page_views_v1", _EVENTS, 2700, 210, 6400),),
)
_DASHBOARD_TILES = (
    (f"SELECT order_date, SUM(amount) FROM `{_MARTS}.revenue` GROUP BY 1", 7, 45, 28),
    (f"SELECT step, COUNT(*) FROM `{_MARTS}.funnels` GROUP BY 1", 16, 55, 140),
    (f"SELECT cohort, AVG(retained) FROM `{_MARTS}.cohorts` GROUP BY 1", 9, 40, 35),
    (f"SELECT country, COUNT(*) FROM `{_MARTS}.sessions` GROUP BY 1", 13, 55, 190),
)
_EXPLORATIONS = (
    (f"SELECT feature, COUNT(DISTINCT user_id) FROM `{_EVENTS}` WHERE event_date = '{{day}}' GROUP BY 1", 9, 160, 45),
    (f"SELECT * FROM `{_MARTS}.sessions` WHERE user_id = {{number}} LIMIT 100", 12, 220, 150),
    (f"SELECT variant, AVG(converted) FROM `{_MARTS}.funnels` WHERE test_id = {{number}} GROUP BY 1", 7, 120, 30),
    (f"SELECT plan, COUNT(*) FROM `{_MARTS}.customers` JOIN `{_MARTS}.orders` USING (id) GROUP BY 1", 15, 140, 22),
)


@dataclass(frozen=True)
class _Day:
    history: History
    number: int

    @property
    def date(self) -> date:
        return START.date() + timedelta(days=self.number)

    @property
    def is_workday(self) -> bool:
        return self.date.weekday() < 5

    def at(self, hour: float) -> float:
        return self.number * 86400 + hour * 3600 + self.history.random.uniform(0, 3)

    def office_hours(self, on_workdays: int, first: float = 8, last: float = 18) -> list[float]:
        """Moments in order, at about the given number on a workday and far fewer at the weekend."""
        random = self.history.random
        count = round(on_workdays * random.uniform(0.8, 1.2) * (1 if self.is_workday else 0.12))
        return sorted(self.at(random.triangular(first, last)) for _ in range(count))


def _ingestion(day: _Day) -> None:
    for hour in range(24):
        for table in (_EVENTS, _ORDERS, _CLICKS):
            partition = f"{table}${day.date:%Y%m%d}"
            day.history.load(WAREHOUSE, "ingestion", partition, day.at(hour), {"team": "data-platform"})


def _dbt(day: _Day) -> None:
    for hour, threads in [(2.5, _NIGHTLY_THREADS), *((hour + 0.1, _HOURLY_THREADS) for hour in range(24))]:
        labels = {"team": "data-platform", "dbt_invocation_id": day.history.token(32)}
        for thread in threads:
            now = day.at(hour)
            for model, source, seconds, slots, gib in thread:
                comment = json.dumps({"app": "dbt", "target_name": "prod", "node_id": f"model.warehouse.{model}"})
                table = f"{_MARTS}.{model}"
                query = Query(
                    WAREHOUSE,
                    "dbt",
                    f"/* {comment} */\nCREATE OR REPLACE TABLE `{table}` AS SELECT * FROM `{source}`",
                    seconds,
                    slots,
                    gib,
                    statement="CREATE_TABLE_AS_SELECT",
                    writes=table,
                    labels=labels,
                    error_rates={"resourcesExceeded": 0.2 if model == "funnels" else 0.002},
                )
                now = day.history.query(query, now) + 1


def _looker(day: _Day) -> None:
    """People open a dashboard of four tiles through the day, and scheduled deliveries all start at nine."""
    deliveries = [day.at(9) for _ in range(9 if day.is_workday else 0)]
    for opened in sorted(day.office_hours(45, 7, 19) + deliveries):
        labels = {"team": "analytics", "looker-context-user_id": str(day.history.random.randint(1, 60))}
        for sql, seconds, slots, gib in _DASHBOARD_TILES:
            query = Query(DASHBOARDS, "looker", sql, seconds, slots, gib, labels=labels, spread=0.3, cache_rate=0.2)
            day.history.query(query, opened, queues=True)


def _marketing(day: _Day) -> None:
    sql = f"SELECT campaign_id, COUNT(*) AS visits FROM `{_EVENTS}` JOIN `{_CLICKS}` USING (click_id)"
    attribution = Query(
        MARKETING,
        "campaigns",
        f"{sql} WHERE event_date = CURRENT_DATE() GROUP BY 1",
        seconds=8,
        slots=140,
        gib=42,
        writes="demo-marketing.reports.attribution",
        labels={"team": "marketing", "data_source_id": "scheduled_query"},
        id_prefix="scheduled_query_",
        spread=0.03,
    )
    if day.date >= _SPIKE_BEGINS:
        unpruned = f"{sql} WHERE DATE(event_time) = CURRENT_DATE() GROUP BY 1"
        attribution = replace(attribution, sql=unpruned, seconds=110, slots=520, gib=3900)
    for hour in range(24):
        day.history.query(attribution, day.at(hour + 0.5))

    labels = {"team": "marketing", "requestor": "looker_studio", "looker_studio_report_id": "campaign-overview"}
    sql = f"SELECT * FROM `demo-marketing.reports.attribution` JOIN `{_CLICKS}` USING (campaign_id)"
    report = Query(MARKETING, "marketing-reports", sql, 4, 60, 38, labels=labels, spread=0.4, cache_rate=0.35)
    for moment in day.office_hours(60):
        day.history.query(report, moment)


def _product(day: _Day) -> None:
    """Analysts explore by hand. They set no labels, make mistakes and cancel."""
    random = day.history.random
    errors = {"invalidQuery": 0.07, "accessDenied": 0.01, "stopped": 0.015}
    for moment in day.office_hours(110):
        sql, seconds, slots, gib = random.choice(_EXPLORATIONS)
        user = random.choice(("product-analyst", "product-analyst", "growth-analyst", "support-analyst"))
        sql = sql.format(day=day.date - timedelta(days=random.randint(1, 7)), number=random.randint(1, 9999))
        query = Query(PRODUCT, user, sql, seconds, slots, gib, id_prefix="bquxjob_", spread=0.6, error_rates=errors)
        day.history.query(query, moment)


def _science(day: _Day) -> None:
    """Much computing over few bytes: the kind of work that is cheapest on demand."""
    sql = (
        f"SELECT a.id, b.id, ML.DISTANCE(a.traits, b.traits) FROM `{_MARTS}.customers` a"
        " JOIN `demo-science.features.products` b USING (segment)"
    )
    query = Query(SCIENCE, "recommender", sql, 420, 900, 130, labels={"team": "data-science"}, priority="BATCH")
    for moment in [day.at(5), *day.office_hours(3, 10, 16)]:
        day.history.query(replace(query, error_rates={"resourcesExceeded": 0.05}), moment)


def _finance(day: _Day) -> None:
    """A European team, so its office hours are the Pacific night."""
    ledger, invoices = "demo-finance.books.ledger", "demo-finance.books.invoices"
    day.history.load(FINANCE, "ingestion", invoices, day.at(0.2), {"team": "finance"})
    step = Query(FINANCE, "ledger", f"SELECT COUNT(*) FROM `{invoices}` WHERE amount IS NULL", 5, 50, 40)
    merge = f"MERGE `{ledger}` l USING `{invoices}` i ON l.id = i.id WHEN NOT MATCHED THEN INSERT ROW"
    totals = f"SELECT account, SUM(amount) FROM `{ledger}` GROUP BY 1"
    statements = [
        step,
        replace(step, sql=merge, seconds=70, slots=240, gib=900, statement="MERGE", writes=ledger),
        replace(step, sql=totals, seconds=25, slots=150, gib=380),
    ]
    for hour in (0.5, 6.5, 12.5):
        day.history.script(statements, day.at(hour), {"team": "finance"})

    sheet = Query(
        FINANCE,
        "controller",
        f"SELECT * FROM `{ledger}` WHERE fiscal_year = 2025 LIMIT 50000",
        seconds=6,
        slots=80,
        gib=95,
        labels={"connector": "connected_sheets", "sheets_trigger": "user"},
        id_prefix="sheets_dataconnector_",
        cache_rate=0.25,
    )
    for moment in day.office_hours(40, 0, 9):
        day.history.query(sheet, moment)


_TEAMS: tuple[Callable[[_Day], None], ...] = (_ingestion, _dbt, _looker, _marketing, _product, _science, _finance)


def run_month() -> History:
    history = History(_SEED)
    for number in range(DAYS):
        for team in _TEAMS:
            team(_Day(history, number))
    return history
