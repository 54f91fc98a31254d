"""The instant that staging reads in a time, however it is written."""

from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

INSTANT = datetime(2025, 6, 1, 10, 0, 1)
SPELLINGS = [
    *("2025-06-01 10:00:01", "2025-06-01T10:00:01.000Z", "2025-06-01 10:00:01 UTC", "2025-06-01 10:00:01+00:00"),
    *("2025/06/01 10:00:01", "2025-6-1 10:00:01 gmt", " 2025-06-01 10:00:01\u00a0UTC "),
    *("1748772001", "1.748772001E9", "1748772001000", "1748772001000.0", "1748772001000000", "1748772001000000000"),
    *("2025-06-01 03:00:01 PDT", "2025-06-01 02:00:01 PST", "2025-06-01 03:00:01pdt", "2025-06-01 03:00:01 (PDT)"),
    *("2025-06-01 12:00:01 CEST", "2025-06-01 19:30:01 ACST", "2025-06-01 03:00:01 PST8PDT"),
    *("2025-06-01 03:00:01 America/Los_Angeles", "2025-06-01 15:30:01 Asia/Kolkata", "2025-06-01 03:00:01 Etc/GMT+7"),
    *(
        "2025-06-01 03:00:01-07",
        "2025-06-01 03:00:01 UTC-7",
        "2025-06-01T15:30:01+0530",
        "2025-06-01 15:30:01 GMT+5:30",
    ),
    *("2025-06-01 15:30:01 +0530 IST", "2025-06-01T03:00:01-07:00[America/Los_Angeles]", "2025-06-01 20:00:01+10"),
    "2025-06-01 03:00:01 GMT-0700 (Pacific Daylight Time)",
    *('{"value":"2025-06-01T10:00:01.000Z"}', '{"seconds":"1748772001","nanos":0}', '{"seconds": 1748772001}'),
]
NO_ONE_INSTANT = [
    *(f"2025-06-01 10:00:01 {zone}" for zone in ("IST", "CST", "BST", "XYZ", "Mars/Olympus", "Pacific Time", "+99")),
    *("2025-11-02 01:30:00 America/Los_Angeles", "2025-03-09 02:30:00 America/Los_Angeles"),
    *("10:00:01", "soon", '{"value":null}'),
]


@pytest.fixture(scope="module")
def read(macros):
    db = duckdb.connect()
    db.execute("set TimeZone = 'Pacific/Auckland'")
    db.execute(macros.create_functions())
    time = macros.parse_timestamp("text")
    problem = macros.wrong_type("t", "text", "time", "timestamp")
    query = f"select text, time, case {problem} end from (select text, {time} as time from unnest(?) as texts (text))"
    return lambda texts: {text: (time, problem) for text, time, problem in db.execute(query, [texts]).fetchall()}


def test_spellings_of_one_instant(read):
    assert read(SPELLINGS) == dict.fromkeys(SPELLINGS, (INSTANT, None))


def test_a_time_that_names_no_one_instant_is_never_guessed(read):
    results = read(NO_ONE_INSTANT)
    assert [text for text, (time, problem) in results.items() if time or not problem] == []
    assert all("ambiguous or unknown" in results[text][1] for text in NO_ONE_INSTANT[:6] + NO_ONE_INSTANT[7:9])


@settings(max_examples=10, derandomize=True, deadline=None)
@given(
    st.lists(st.datetimes(datetime(2012, 1, 1), datetime(2025, 1, 1), timezones=st.just(UTC)), min_size=20),
    st.sampled_from(["America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "Asia/Kathmandu"]),
    st.integers(-12 * 60, 14 * 60),
)
def test_an_instant_survives_any_zone(read, instants, name, minutes):
    expected = {}
    for instant in instants:
        local, utc = instant.astimezone(ZoneInfo(name)), instant.replace(tzinfo=None)
        is_shown_twice = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
        expected[f"{local:%F %T.%f} {name}"] = None if is_shown_twice else utc
        expected[instant.astimezone(timezone(timedelta(minutes=minutes))).isoformat()] = utc
    assert {text: time for text, (time, _) in read(list(expected)).items()} == expected
