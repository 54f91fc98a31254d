"""What the teams that pay on demand run in a day, with the habits and the accidents that cost them money."""

from dataclasses import replace
from datetime import date, timedelta

from slotbook._demo.company import FINANCE, MARKETING, PRODUCT, SCIENCE, Project
from slotbook._demo.days import Day
from slotbook._demo.jobs import Query
from slotbook._demo.plans import Plan, Scan
from slotbook._demo.warehouse import CLICKS, EVENTS, MARTS

# Data science computes two years of features once.
_BACKFILL_DAYS = (date(2025, 5, 20), date(2025, 5, 21), date(2025, 5, 22))
# From this day on, the recommender's embeddings are four times as wide.
_EMBEDDINGS_GROW = date(2025, 6, 16)
# From this day on, the hourly attribution query has lost its partition filter.
_SPIKE_BEGINS = date(2025, 6, 24)

_ATTRIBUTION = "demo-marketing.reports.attribution"
_SEGMENTS = "demo-marketing.reports.segments"
_USER_HISTORY = "demo-product.metrics.user_history"
_FEATURES = "demo-science.features"
_LEDGER, _INVOICES = "demo-finance.books.ledger", "demo-finance.books.invoices"

_EXPLORATIONS = (
    (f"SELECT feature, COUNT(DISTINCT user_id) FROM `{EVENTS}` WHERE event_date = '{{day}}' GROUP BY 1", 9, 160, 30),
    (f"SELECT page, COUNT(*) FROM `{MARTS}.sessions` WHERE event_date < '{{day}}' GROUP BY 1", 12, 220, 240),
    (f"SELECT variant, AVG(converted) FROM `{MARTS}.funnels` WHERE test_id = {{number}} GROUP BY 1", 7, 120, 30),
    (f"SELECT plan, COUNT(*) FROM `{MARTS}.customers` JOIN `{MARTS}.orders` USING (id) GROUP BY 1", 15, 140, 60),
)


def _scheduled(project: Project, user: str, team: str, sql: str, size: tuple[float, float, float]) -> Query:
    """`size` is seconds, slots and GiB."""
    labels = {"team": team, "data_source_id": "scheduled_query"}
    return Query(project, user, sql, *size, labels=labels, id_prefix="scheduled_query_", spread=0.03)


def _rebuilding(table: str, select: Query, plan: Plan) -> Query:
    sql = f"CREATE OR REPLACE TABLE `{table}` AS\n{select.sql}"
    return replace(select, sql=sql, statement="CREATE_TABLE_AS_SELECT", writes=table, plan=plan)


def marketing(day: Day) -> None:
    condition, size, plan = "event_date = CURRENT_DATE()", (8.0, 140.0, 7.0), None
    if day.date >= _SPIKE_BEGINS:
        condition, size = "DATE(event_time) = CURRENT_DATE()", (110, 520, 3900)
        scan = Scan(EVENTS, "event_time campaign_id user_id", 58, where="equal(date({}), current_date())", keeps=0.0018)
        plan = Plan((scan,), "Sort+", yields=0.2, scan_time=0.8)
    sql = (
        f"SELECT user_id, campaign_id, event_time FROM `{EVENTS}`\nWHERE {condition}\n"
        "QUALIFY ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY event_time DESC) = 1"
    )
    attribution = replace(_scheduled(MARKETING, "campaigns", "marketing", sql, size), writes=_ATTRIBUTION, plan=plan)
    for hour in range(24):
        day.history.query(attribution, day.at(hour + 0.5))

    labels = {"team": "marketing", "requestor": "looker_studio", "looker_studio_report_id": "campaign-overview"}
    sql = f"SELECT campaign_id, SUM(spend) FROM `{_ATTRIBUTION}` JOIN `{CLICKS}` USING (campaign_id) GROUP BY 1"
    report = Query(MARKETING, "marketing-reports", sql, 4, 60, 90, labels=labels, spread=0.2, cache_rate=0.35)
    for moment in day.office_hours(16):
        day.history.query(report, moment)


def growth(day: Day) -> None:
    """The segments are rebuilt every three hours, for a mailing that goes out once a day."""
    sql = f"SELECT segment, ARRAY_AGG(customer_id) AS members FROM `{MARTS}.customers` GROUP BY 1"
    plan = Plan((Scan(f"{MARTS}.customers", "customer_id segment", 110),), "Aggregate+", yields=0.01)
    segments = _rebuilding(_SEGMENTS, _scheduled(MARKETING, "lifecycle", "growth", sql, (35, 180, 260)), plan)
    for hour in range(1, 24, 3):
        day.history.query(segments, day.at(hour + 0.75))
    sql = f"SELECT segment, members FROM `{_SEGMENTS}`"
    day.history.query(_scheduled(MARKETING, "lifecycle", "growth", sql, (5, 40, 8)), day.at(8.25))


def product(day: Day) -> None:
    """Every user's whole history is computed again each night, though only one day of it is new."""
    sql = f"SELECT event_date, user_id, COUNT(*) AS events FROM `{EVENTS}` GROUP BY 1, 2"
    select = _scheduled(PRODUCT, "metrics", "product", sql, (140, 480, 1500 + 2.8 * day.number))
    plan = Plan((Scan(EVENTS, "event_date user_id", 24),), "Aggregate+", yields=0.02, scan_time=0.6)
    day.history.query(replace(_rebuilding(_USER_HISTORY, select, plan), spread=0), day.at(4.5))
    sql = f"SELECT event_date, COUNT(*) AS active_users FROM `{_USER_HISTORY}` GROUP BY 1"
    day.history.query(_scheduled(PRODUCT, "metrics", "product", sql, (6, 90, 12)), day.at(7))


def analysts(day: Day) -> None:
    """They explore by hand, set no labels, make mistakes and cancel. One takes LIMIT for a cheap look at a table."""
    random = day.history.random
    errors = {"invalidQuery": 0.07, "accessDenied": 0.01, "stopped": 0.015}
    for moment in day.office_hours(36):
        sql, seconds, slots, gib = random.choice(_EXPLORATIONS)
        user = random.choice(("product-analyst", "product-analyst", "growth-analyst", "support-analyst"))
        sql = sql.format(day=day.date - timedelta(days=random.randint(1, 7)), number=random.randint(1, 9999))
        query = Query(PRODUCT, user, sql, seconds, slots, gib, id_prefix="bquxjob_", spread=0.25, error_rates=errors)
        day.history.query(query, moment)
    sql = f"SELECT * FROM `{MARTS}.customers` LIMIT 100"
    preview = Query(PRODUCT, "support-analyst", sql, 3, 110, 900, id_prefix="bquxjob_", spread=0.01)
    for moment in day.office_hours(0.52):
        day.history.query(preview, moment)


def recommendations(day: Day) -> None:
    """Much computing over few bytes, as each customer meets every product of a segment: cheapest on demand."""
    sql = (
        f"SELECT a.id, b.id, ML.DISTANCE(a.traits, b.traits) FROM `{_FEATURES}.user_traits` a"
        f" JOIN `{_FEATURES}.products` b USING (segment)"
    )
    width = 4 if day.date >= _EMBEDDINGS_GROW else 1
    scans = (
        Scan(f"{_FEATURES}.user_traits", "id traits segment", 2100 * width, 0.99),
        Scan(f"{_FEATURES}.products", "id traits segment", 2100 * width, 0.01),
    )
    query = Query(SCIENCE, "recommender", sql, 420, 900, 130 * width, labels={"team": "data-science"}, spread=0.05)
    query = replace(query, priority="BATCH", plan=Plan(scans, "Join+", yields=240, scan_time=0.05))
    for moment in [day.at(5), *day.office_hours(2, 10, 16)]:
        day.history.query(query, moment)


def backfill(day: Day) -> None:
    if day.date not in _BACKFILL_DAYS:
        return
    table = f"{_FEATURES}.user_traits"
    scan = Scan(EVENTS, "event_date feature user_id", 380, where="between({}, 19540, 20089)")
    for number in range(24):
        sql = (
            f"INSERT INTO `{table}`\nSELECT user_id, COUNTIF(feature = 'f{day.date.day}_{number}') FROM `{EVENTS}`\n"
            "WHERE event_date BETWEEN '2023-07-02' AND '2025-01-01' GROUP BY 1"
        )
        query = Query(SCIENCE, "ml-engineer", sql, 150, 560, 2900, labels={"team": "data-science"}, spread=0.05)
        query = replace(query, statement="INSERT", writes=table, plan=Plan((scan,), "Aggregate+", 0.001, scan_time=0.7))
        day.history.query(query, day.at(9 + number / 3))


def churn(day: Day) -> None:
    """Features, then scores from them, for a campaign that ended before these weeks began."""
    features, scores = f"{_FEATURES}.churn_features", f"{_FEATURES}.churn_scores"
    sql = f"SELECT user_id, feature, COUNT(*) AS uses FROM `{EVENTS}` GROUP BY 1, 2 ORDER BY 1"
    select = _scheduled(SCIENCE, "churn-model", "data-science", sql, (260, 620, 5400))
    plan = Plan((Scan(EVENTS, "feature user_id", 82),), "Aggregate+", yields=0.02, scan_time=0.6)
    built = day.history.query(_rebuilding(features, select, plan), day.at(1))
    sql = f"SELECT user_id, 1 / (1 + SUM(uses)) AS risk FROM `{features}` GROUP BY 1"
    select = _scheduled(SCIENCE, "churn-model", "data-science", sql, (60, 300, 480))
    plan = Plan((Scan(features, "uses user_id", 360),), "Aggregate+", yields=0.05)
    day.history.query(_rebuilding(scores, select, plan), built + 60)


def finance(day: Day) -> None:
    """A European team, so its office hours are the Pacific night. Its MERGE reads every year of the ledger."""
    day.history.load(FINANCE, "ingestion", _INVOICES, day.at(0.2), {"team": "finance"})
    step = Query(FINANCE, "ledger", f"SELECT COUNT(*) FROM `{_INVOICES}` WHERE amount IS NULL", 5, 50, 40, spread=0.02)
    merge = (
        f"MERGE `{_LEDGER}` l\nUSING (SELECT id, amount FROM `{_INVOICES}` WHERE day = CURRENT_DATE()) i\n"
        "ON l.id = i.id\nWHEN MATCHED THEN UPDATE SET amount = i.amount\nWHEN NOT MATCHED THEN INSERT ROW"
    )
    scans = Scan(_LEDGER, "day account amount id", 400, 0.9996), Scan(_INVOICES, "day amount id", 400, 0.0004)
    merging = replace(step, sql=merge, seconds=120, slots=380, gib=2600 + 4 * day.number, spread=0)
    statements = [
        step,
        replace(merging, statement="MERGE", writes=_LEDGER, plan=Plan(scans, "Join+", yields=0.0004, scan_time=0.6)),
        replace(step, sql=f"SELECT account, SUM(amount) FROM `{_LEDGER}` GROUP BY 1", seconds=15, slots=150, gib=380),
    ]
    day.history.script(statements, day.at(0.5), {"team": "finance"})

    sheet = Query(
        FINANCE,
        "controller",
        f"SELECT * FROM `{_LEDGER}` WHERE fiscal_year = 2025 LIMIT 50000",
        seconds=6,
        slots=80,
        gib=190,
        labels={"connector": "connected_sheets", "sheets_trigger": "user"},
        id_prefix="sheets_dataconnector_",
        cache_rate=0.25,
    )
    for moment in day.office_hours(10, 0, 9):
        day.history.query(sheet, moment)
