"""Dates, times and intervals where the differential test cannot look: ZetaSQL lacks the feature, or Python sees it."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from slotbook._googlesql import parameters
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.casts import cast
from slotbook._googlesql.types import STRING
from slotbook._store.database import connect


def days(count):
    """Days near the turn of a year, where the kinds of week differ."""
    chance = random.Random(1)
    return [date(chance.randint(1970, 2060), 1, 1) + timedelta(chance.randint(-9, 9)) for _ in range(count)]


@pytest.mark.parametrize(
    "layout", ["%G %V %u", "%G-W%V %a", "%g %J", "%Y %U %w", "%A %W %Y", "%C%y %j", "%D", "%e %h %E4Y"]
)
def test_a_layout_that_names_the_day_reads_back_what_it_wrote(run, layout):
    listed = ", ".join(f"DATE '{day}'" for day in days(100))
    rows = run(
        f"SELECT PARSE_DATE('{layout}', FORMAT_DATE('{layout}', d)) FROM UNNEST([{listed}]) d WITH OFFSET n ORDER BY n"
    )
    assert [day for (day,) in rows] == days(100)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("PARSE_DATE('%G %V', '2025 01')", date(2024, 12, 30)),
        ("PARSE_DATE('%V%G', '532026')", date(2026, 12, 28)),
        ("SAFE.PARSE_DATE('%G %V', '2025 53')", None),
        ("PARSE_DATE('%G %V %m', '2025 30 04')", date(1970, 4, 1)),
        ("PARSE_DATE('%F %Y', '2021-03-04 2025')", date(2025, 3, 4)),
        ("PARSE_DATETIME('%F %k', '2025-03-04  7')", datetime(2025, 3, 4, 7)),
        ("FORMAT_DATE('%J', '2027-01-03')", "371"),
        ("FORMAT_TIME('%k|%l|%P', '07:00:00')", " 7| 7|am"),
        ("FORMAT_DATE('$1 lambda %Y', '2025-03-04')", "$1 lambda 2025"),
    ],
)
def test_format_elements(run, call, expected):
    assert run(f"SELECT {call}") == [(expected,)]


def test_ranges_and_intervals_in_an_answer(run):
    span = "RANGE<TIMESTAMP> '[UNBOUNDED, 2025-06-01 02:00:00+02)'"
    [row] = run(f"SELECT {span}, [STRUCT(INTERVAL '-1-2 3' YEAR TO DAY AS i)], CAST(NULL AS RANGE<DATE>)")
    assert row == ({"start": None, "end": datetime(2025, 6, 1, tzinfo=UTC)}, [{"i": "-1-2 3 0:0:0"}], None)


def test_a_range_in_format(run):
    assert run("SELECT FORMAT('%t %T', r, [r]) FROM (SELECT RANGE(DATE '2025-06-01', NULL) AS r)") == [
        ('[2025-06-01, UNBOUNDED) [RANGE<DATE> "[2025-06-01, UNBOUNDED)"]',)
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("INTERVAL '1:2' HOUR TO SECOND", "Invalid INTERVAL value: '1:2'"),
        ("INTERVAL '1' DAY TO YEAR", "cannot run from DAY to YEAR"),
        ("INTERVAL 10001 YEAR", "out of range"),
        ("INTERVAL 1 DAY / 0", "Division by zero"),
        ("TIMESTAMP_BUCKET(TIMESTAMP '2025-06-01', INTERVAL 1 MONTH)", "positive number of days or of shorter parts"),
        ("GENERATE_RANGE_ARRAY(RANGE(DATE '2025-06-01', NULL), INTERVAL 1 DAY)", "unbounded"),
        ("GENERATE_RANGE_ARRAY(RANGE<DATETIME> '[2000-01-01, 2025-01-01)', INTERVAL 1 SECOND)", "too long"),
        ("RANGE_INTERSECT(RANGE<DATE> '[NULL, 2025-01-01)', RANGE<DATE> '[2025-01-01, NULL)')", "do not overlap"),
        ("FORMAT_DATE('%-d', '2025-06-01')", "format element %-"),
        ("FORMAT_DATE(CONCAT('%', 'N'), '2025-06-01')", "format element: %N"),
        ("SAFE.PARSE_DATE('%Oy', '25')", "does not support the format element %O"),
        ("PARSE_DATE('%H', '10')", "PARSE_DATE does not take the format element %H"),
        ("FORMAT('%d', INTERVAL 1 DAY)", "INTERVAL"),
    ],
)
def test_an_error_names_its_cause(run, call, message):
    with pytest.raises(QueryError, match=message):
        run(f"SELECT {call}")


def test_the_scripts_zone_holds_from_where_it_is_set(run):
    script = """DECLARE before DEFAULT (@@time_zone, CURRENT_DATE, TIMESTAMP '2025-01-01');
        SET @@time_zone = 'America/Los_Angeles';
        EXECUTE IMMEDIATE "SELECT ?, @@time_zone, CURRENT_DATE, TIMESTAMP '2025-01-01' = ?"
        USING before, '2025-01-01'"""
    [(before, *after)] = run(script)
    assert list(before.values()) == ["UTC", date(2025, 6, 1), datetime(2025, 1, 1, tzinfo=UTC)]
    assert after == ["America/Los_Angeles", date(2025, 5, 31), True]


def test_a_format_model_fills_in_the_year_and_month_of_the_clock(run):
    casts = "CAST('09' AS DATE FORMAT 'DD'), CAST('7 Feb' AS DATE FORMAT 'Y MON'), CAST('51' AS DATE FORMAT 'RR')"
    assert run(f"SELECT {casts}") == [(date(2025, 6, 9), date(2027, 2, 1), date(1951, 6, 1))]


@pytest.mark.parametrize(
    ("parameter", "text"),
    [
        (parameters.from_text("INTERVAL", "1-2 3"), "1-2 3 0:0:0"),
        (parameters.from_text("RANGE<DATE>", "[2025-06-01, UNBOUNDED)"), "[2025-06-01, UNBOUNDED)"),
        (parameters.from_python(-timedelta(days=1, microseconds=5)), "0-0 0 -24:0:0.000005"),
    ],
)
def test_interval_and_range_parameters(parameter, text):
    with connect() as db:
        assert db.execute(f"SELECT {cast(parameter, STRING).sql}").fetchall() == [(text,)]
