"""The work that runs in reservations: the data platform's loads and dbt project, and the dashboards on its marts."""

import json
from dataclasses import replace

from slotbook._demo.company import DASHBOARDS, WAREHOUSE
from slotbook._demo.days import Day
from slotbook._demo.jobs import Query
from slotbook._demo.plans import Plan, Scan

EVENTS = "demo-warehouse.raw.events"
CLICKS = "demo-warehouse.raw.ad_clicks"
MARTS = "demo-warehouse.marts"
_ORDERS = "demo-warehouse.raw.orders"
_STAGING = "demo-warehouse.staging"


def _model(table: str, sql: str, size: tuple[float, float, float], statement: str, plan: Plan) -> Query:
    """`size` is seconds, slots and GiB."""
    node = f"model.warehouse.{table.rpartition('.')[2]}"
    comment = json.dumps({"app": "dbt", "target_name": "prod", "node_id": node})
    return Query(WAREHOUSE, "dbt", f"/* {comment} */\n{sql}", *size, statement=statement, writes=table, plan=plan)


def _table(table: str, select: str, size: tuple[float, float, float], plan: Plan) -> Query:
    return _model(table, f"CREATE OR REPLACE TABLE `{table}` AS\n{select}", size, "CREATE_TABLE_AS_SELECT", plan)


def _incremental(table: str, source: str, columns: str, size: tuple[float, float, float]) -> Query:
    """A MERGE done well: both sides are pruned to the last three days. `columns` are the date, a value and the key."""
    day, value, key = columns.split()
    sql = (
        f"MERGE `{table}` AS old\n"
        f"USING (SELECT {day}, {value}, {key} FROM `{source}` WHERE {day} >= CURRENT_DATE() - 3) AS fresh\n"
        f"ON old.{key} = fresh.{key} AND old.{day} >= CURRENT_DATE() - 3\n"
        f"WHEN MATCHED THEN UPDATE SET {value} = fresh.{value}\n"
        "WHEN NOT MATCHED THEN INSERT ROW"
    )
    recent = "greater_or_equal({}, date_sub(current_date(), 3))"
    scans = Scan(source, columns, 400, 0.5, recent), Scan(table, columns, 400, 0.5, recent)
    return _model(table, sql, size, "MERGE", Plan(scans, "Join+", yields=0.5))


# Each thread of a dbt run builds its models in turn.
_DAYTIME_THREADS = (
    (
        _incremental(f"{_STAGING}.stg_events", EVENTS, "event_date page event_id", (190, 190, 250)),
        _incremental(f"{MARTS}.sessions", f"{_STAGING}.stg_events", "event_date page session_id", (260, 170, 150)),
    ),
    (
        _incremental(f"{_STAGING}.stg_orders", _ORDERS, "order_date amount order_id", (50, 90, 9)),
        _incremental(f"{MARTS}.orders", f"{_STAGING}.stg_orders", "order_date amount order_id", (80, 110, 12)),
    ),
)
# Guests all share one customer_id, so one worker of the join gets most of the rows.
_CUSTOMERS = _table(
    f"{MARTS}.customers",
    "SELECT customer_id, SUM(amount) AS spent, COUNT(session_id) AS visits\n"
    f"FROM `{MARTS}.sessions` JOIN `{MARTS}.orders` USING (customer_id)\n"
    "WHERE event_date >= CURRENT_DATE() - 365 GROUP BY 1",
    (1500, 230, 1900),
    Plan(
        (
            Scan(f"{MARTS}.sessions", "event_date session_id customer_id", 180, 0.75),
            Scan(f"{MARTS}.orders", "amount customer_id", 90, 0.25),
        ),
        "Join+",
        yields=0.15,
        scan_time=0.15,
        skew=38,
    ),
)
_COHORTS = _table(
    f"{MARTS}.cohorts",
    f"SELECT cohort, AVG(visits) AS retained FROM `{MARTS}.customers` GROUP BY 1",
    (500, 190, 300),
    Plan((Scan(f"{MARTS}.customers", "visits cohort", 130),), "Aggregate+", yields=0.04),
)
# Its window is too large for memory: it always spills, and some nights it fails and is run again.
_FUNNELS = replace(
    _table(
        f"{MARTS}.funnels",
        "SELECT session_id, page, ROW_NUMBER() OVER (PARTITION BY session_id ORDER BY event_date DESC) AS step\n"
        f"FROM `{MARTS}.sessions` WHERE event_date >= CURRENT_DATE() - 180",
        (2100, 260, 1400),
        Plan((Scan(f"{MARTS}.sessions", "event_date page session_id", 340),), "Sort+", 1, scan_time=0.2, spills=0.7),
    ),
    error_rates={"resourcesExceeded": 0.2},
)
_REVENUE = _table(
    f"{MARTS}.revenue",
    f"SELECT order_date, SUM(amount) AS amount FROM `{MARTS}.orders`\n"
    "WHERE order_date >= CURRENT_DATE() - 365 GROUP BY 1",
    (400, 150, 260),
    Plan((Scan(f"{MARTS}.orders", "amount order_date", 90),), "Aggregate+", yields=0.02),
)
# The sessions model replaced it, and nobody turned it off.
_PAGE_VIEWS = _table(
    f"{MARTS}.page_views_v1",
    f"SELECT page, user_id, COUNT(*) AS views FROM `{EVENTS}` GROUP BY 1, 2",
    (2400, 210, 6400),
    Plan((Scan(EVENTS, "user_id page", 100),), "Aggregate+", yields=0.18),
)
_NIGHTLY_THREADS = ((_CUSTOMERS, _COHORTS), (_FUNNELS, _REVENUE), (_PAGE_VIEWS,))

_DASHBOARD_TILES = (
    (f"SELECT order_date, SUM(amount) FROM `{MARTS}.revenue` GROUP BY 1", 7, 45, 28),
    (f"SELECT step, COUNT(*) FROM `{MARTS}.funnels` GROUP BY 1", 16, 55, 140),
    (f"SELECT cohort, AVG(retained) FROM `{MARTS}.cohorts` GROUP BY 1", 9, 40, 35),
    (f"SELECT country, COUNT(*) FROM `{MARTS}.sessions` GROUP BY 1", 13, 55, 190),
)


def ingestion(day: Day) -> None:
    for table, hours_apart in ((EVENTS, 1), (_ORDERS, 6), (CLICKS, 6)):
        for hour in range(0, 24, hours_apart):
            partition = f"{table}${day.date:%Y%m%d}"
            day.history.load(WAREHOUSE, "ingestion", partition, day.at(hour), {"team": "data-platform"})


def dbt(day: Day) -> None:
    history = day.history
    for hour, threads in [(2.5, _NIGHTLY_THREADS), *((hour + 0.1, _DAYTIME_THREADS) for hour in range(0, 24, 3))]:
        labels = {"team": "data-platform", "dbt_invocation_id": history.token(32)}
        for thread in threads:
            now = day.at(hour)
            for model in thread:
                now = history.query(replace(model, labels=labels), now) + 1
                if "error_result" in history.rows[-1]:
                    now = history.query(replace(model, labels=labels, error_rates={}), now) + 1


def looker(day: Day) -> None:
    """People open a dashboard of four tiles through the day, and scheduled deliveries all start at nine."""
    deliveries = [day.at(9) for _ in range(8 if day.is_workday else 1)]
    for opened in sorted(day.office_hours(10, 7, 19) + deliveries):
        labels = {"team": "analytics", "looker-context-user_id": str(day.history.random.randint(1, 60))}
        cache_rate = 0 if opened in deliveries else 0.3
        for sql, seconds, slots, gib in _DASHBOARD_TILES:
            tile = Query(DASHBOARDS, "looker", sql, seconds, slots, gib, labels=labels, spread=0.3)
            day.history.query(replace(tile, cache_rate=cache_rate), opened, queues=True)
