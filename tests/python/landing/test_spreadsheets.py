"""Times and numbers as spreadsheets respell them."""

from datetime import datetime

import duckdb
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def sheet(column, *cells):
    """A CSV file with one row for each cell."""
    header, row = ("", "") if column == "creation_time" else ("creation_time;", "2025-06-13;")
    return f"job_id;project_id;{header}{column}\n" + "".join(f"a;p;{row}{cell}\n" for cell in cells)


def values(landed, column):
    return [record[column] for record in landed.records("job_exports")]


def as_times(texts):
    return [duckdb.execute(f"select timestamp '{text}'").fetchall()[0][0] for text in texts]


@pytest.mark.parametrize(
    "spelling",
    [
        "6/13/2025 15:00",
        "6/13/25 3:00 PM",
        "13/06/2025 15:00:00",
        "13.06.2025, 15:00:00",
        "13-06-2025 15:00",
        "Jun 13, 2025, 3:00:00\u202fPM",
        "June 13, 2025 at 3:00 pm",
        "13 Jun 2025 15:00:00",
        "13-Jun-2025 15:00",
        "2025-06-13 03:00:00 PM",
        "2025/06/13 15:00:00",
        "45821.625",
        "45821,625",
    ],
)
def test_time(land, spelling):
    assert as_times(values(land(sheet("creation_time", spelling)), "creation_time")) == [datetime(2025, 6, 13, 15)]


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.datetimes(datetime(2010, 1, 1), datetime(2060, 1, 1)), min_size=1, max_size=4),
    st.sampled_from(["%d/%m/%Y %H:%M:%S.%f", "%m/%d/%y %I:%M:%S.%f %p"]),
)
def test_local_dates_are_read_right_or_refused(land, times, pattern):
    landed = land(sheet("creation_time", *(time.strftime(pattern) for time in times)))
    if any(time.day > 12 for time in times) or all(time.day == time.month for time in times):
        assert as_times(values(landed, "creation_time")) == times
    else:
        assert "ambiguous" in landed.refusal


@pytest.mark.parametrize("clock", ["15:00:01", "3:00:01 PM"])
def test_zone_outlasts_respelling(land, clock):
    landed = land(sheet("creation_time", f"6/13/2025 {clock} America/Los_Angeles"))
    assert values(landed, "creation_time") == ["2025-6-13 15:00:01 America/Los_Angeles"]


def test_each_file_settles_its_own_date_order(land):
    landed = land(sheet("creation_time", "3/4/2025", "13/4/2025"), sheet("creation_time", "3/4/2025", "4/13/2025"))
    assert values(landed, "creation_time")[::2] == ["2025-4-3", "2025-3-4"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["10,485,760", "1,000", "7"], ["10485760", "1000", "7"]),
        (["10.485.760,00", "1.000"], ["10485760", "1000"]),
        (["1 500", "1'500", "1,500.00"], ["1500"] * 3),
        (["1500,00", "1500,000", "1,5", "lots"], ["1500", "1500", "1,5", "lots"]),
    ],
)
def test_integers(land, cells, expected):
    assert values(land(sheet("total_slot_ms", *cells)), "total_slot_ms") == expected


@pytest.mark.parametrize(
    ("column", "cells", "reason"),
    [
        ("creation_time", ["03/04/2025 10:00", "2025-06-13"], "ambiguous dates"),
        ("creation_time", ["13/04/2025", "04/13/2025"], "two orders"),
        ("creation_time", ["1.74981E+12"], "rounded"),
        ("total_bytes_billed", ["1.09951E+12"], "rounded"),
        ("total_slot_ms", ["1.000", "7"], "ambiguous numbers"),
    ],
)
def test_guesswork_is_refused_naming_the_column(land, column, cells, reason):
    refusal = land(sheet(column, *cells)).refusal
    assert reason in refusal
    assert column in refusal


def test_fraction_in_json_is_not_taken_for_thousands(land):
    row = {"job_id": "a", "project_id": "p", "creation_time": "13/06/2025"}
    landed = land([row | {"total_slot_ms": 1.125}, row | {"total_slot_ms": "1,500"}])
    assert [float(value) for value in values(landed, "total_slot_ms")] == [1.125, 1500]
