"""GAP_FILL and RANGE_SESSIONIZE. ZetaSQL has neither, so they are compared with their definitions."""

import math
import random
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest

from slotbook._googlesql.errors import QueryError

START = datetime(1950, 1, 1)
SAMPLES = """(SELECT * FROM UNNEST([
    STRUCT('etl' AS pool, DATE '2025-01-20' AS day, 10 AS slots, NUMERIC '1' AS cost, 1.0 AS share),
    ('etl', DATE '2025-03-31', 80, NUMERIC '2', 8.0)
]))"""


def filled(points, second, method):
    before = [(at, value) for at, value in sorted(points.items()) if at <= second][-1:]
    after = [(at, value) for at, value in sorted(points.items()) if at >= second][:1]
    if before and (method == "locf" or before[0][0] == second):
        return before[0][1]
    if method != "linear" or not (before and after):
        return None
    (start, low), (end, high) = *before, *after
    if None in (low, high):
        return None
    exact = low + Fraction((high - low) * (second - start), end - start)
    return int(math.copysign(math.floor(abs(exact) + Fraction(1, 2)), exact))


@pytest.mark.parametrize("ignores_nulls", [True, False])
@pytest.mark.parametrize("method", ["null", "locf", "linear"])
def test_gap_fill_follows_its_definition(run, method, ignores_nulls):
    chance = random.Random(1)
    series = {
        key: {
            second: chance.choice([None, *range(-4, 5)])
            for second in chance.sample(range(-30, 30), chance.randint(1, 9))
        }
        for key in [None, *range(20)]
    }
    listed = ", ".join(
        f"({key}, '{START + timedelta(seconds=second)}', {value})".replace("None", "NULL")
        for key, points in series.items()
        for second, value in points.items()
    )
    rows = run(
        f"""WITH samples AS (SELECT * FROM UNNEST(ARRAY<STRUCT<k INT64, t DATETIME, v INT64>>[{listed}]))
        SELECT * FROM GAP_FILL(
            TABLE samples, 't', INTERVAL 4 SECOND, ['k'], [('v', '{method}')], ignore_null_values => {ignores_nulls}
        ) ORDER BY k, t"""
    )
    expected = []
    for key, points in series.items():
        used = {second: value for second, value in points.items() if value is not None or not ignores_nulls}
        seconds = (second for second in range(min(points), max(points) + 1) if second % 4 == 0)
        expected += [(START + timedelta(seconds=second), key, filled(used, second, method)) for second in seconds]
    assert rows == expected


def test_gap_fill_by_months_from_an_origin(run):
    rows = run(
        f"""SELECT g.* FROM GAP_FILL(
            {SAMPLES}, ts_column => 'DAY', bucket_width => INTERVAL 1 MONTH, origin => DATE '2030-01-31',
            value_columns => [('cost', 'linear'), ('share', 'LINEAR'), ('pool', 'locf')]
        ) AS g ORDER BY day"""
    )
    assert rows == [
        (date(2025, 1, 31), Decimal("1.157142857"), pytest.approx(2.1), "etl"),
        (date(2025, 2, 28), Decimal("1.557142857"), pytest.approx(4.9), "etl"),
        (date(2025, 3, 31), Decimal(2), 8.0, "etl"),
    ]


def test_gap_fill_in_a_pipe_keeps_every_column_and_merges_equal_rows(run):
    rows = run(
        f"""FROM {SAMPLES} |> UNION ALL {SAMPLES} |> CALL GAP_FILL('day', INTERVAL 35 DAY, origin => '2025-01-20') AS g
        |> ORDER BY g.day"""
    )
    assert rows == [
        (date(2025, 1, 20), "etl", 10, 1, 1.0),
        (date(2025, 2, 24), None, None, None, None),
        (date(2025, 3, 31), "etl", 80, 2, 8.0),
    ]


def test_gap_fill_in_a_correlated_subquery(run):
    counted = "SELECT COUNT(*) FROM GAP_FILL((SELECT d FROM UNNEST([start, start + n]) d), 'd', INTERVAL 1 DAY)"
    assert run(f"SELECT ({counted}) FROM UNNEST([2, 5]) n, UNNEST([DATE '2025-01-01']) start ORDER BY n") == [
        (3,),
        (6,),
    ]


@pytest.mark.parametrize("option", ["MEETS", "OVERLAPS"])
def test_range_sessionize_follows_its_definition(run, option):
    chance = random.Random(1)
    spans = [(chance.randrange(8), low, low + chance.randint(1, 4)) for low in chance.choices(range(20), k=70)]
    listed = ", ".join(f"STRUCT({key} AS k, {low} AS low, {high} AS high)" for key, low, high in spans)
    rows = run(
        f"""SELECT k, low, high, UNIX_DATE(RANGE_START(session_range)), UNIX_DATE(RANGE_END(session_range))
        FROM RANGE_SESSIONIZE(
            (SELECT *, RANGE(DATE_FROM_UNIX_DATE(low), DATE_FROM_UNIX_DATE(high)) AS r FROM UNNEST([{listed}])),
            'r', ['k'], '{option}'
        )"""
    )

    def session(key, start, end):
        slack = option == "MEETS"
        joined = [(low, high) for k, low, high in spans if k == key and low < end + slack and start < high + slack]
        wider = min(low for low, _ in joined), max(high for _, high in joined)
        return wider if wider == (start, end) else session(key, *wider)

    assert sorted(rows) == sorted((*span, *session(*span)) for span in spans)


def test_sessions_of_unbounded_and_null_ranges(run):
    texts = "['[NULL, 2025-01-01)', '[2025-01-01, 2025-02-01)', '[2025-03-01, NULL)', NULL]"
    table = f"(SELECT CAST(text AS RANGE<DATE>) AS r FROM UNNEST({texts}) text)"
    rows = run(f"SELECT CAST(session_range AS STRING) FROM RANGE_SESSIONIZE({table}, 'r', []) ORDER BY r")
    assert rows == [(None,), *[("[UNBOUNDED, 2025-02-01)",)] * 2, ("[2025-03-01, UNBOUNDED)",)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("GAP_FILL({}, 'day')", "takes a table, ts_column, bucket_width and optionally"),
        ("GAP_FILL({}, 'dya', INTERVAL 1 DAY)", "has no column dya"),
        ("GAP_FILL({}, 'slots', INTERVAL 1 DAY)", "slots is INT64"),
        ("GAP_FILL({}, 'day', 1)", "bucket_width of GAP_FILL must be INTERVAL"),
        ("GAP_FILL({}, 'day', INTERVAL 1 HOUR)", "positive number of days or of months"),
        ("GAP_FILL({}, 'day', NULL)", "must not be NULL"),
        ("GAP_FILL({}, 'day', INTERVAL 1 DAY, ['share'])", "cannot partition by share"),
        ("GAP_FILL({}, 'day', INTERVAL 1 DAY, ['pool'], [('pool', 'locf')])", "column pool twice"),
        ("GAP_FILL({}, 'day', INTERVAL 1 DAY, [], [('pool', 'linear')])", "STRING and no number"),
        ("GAP_FILL({}, 'day', INTERVAL 1 DAY, [], [('slots', 'mean')])", "not by 'mean'"),
        ("GAP_FILL((SELECT CURRENT_DATE AS d, slots FROM {}), 'd', INTERVAL 1 DAY)", "different values for one time"),
        ("GAP_FILL((SELECT DATETIME(day) AS d FROM {}), 'd', INTERVAL 1 MILLISECOND)", "too many buckets"),
        ("RANGE_SESSIONIZE({}, 'day', [])", "needs a RANGE column"),
        ("RANGE_SESSIONIZE((SELECT RANGE(day, NULL) AS r FROM {}), 'r', [], 'NEAR')", "MEETS or OVERLAPS"),
        ("APPENDS(TABLE d.t)", "table functions other than"),
    ],
)
def test_an_error_names_its_cause(run, call, message):
    with pytest.raises(QueryError, match=message):
        run(f"SELECT * FROM {call.format(SAMPLES)}")
