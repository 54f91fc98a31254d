"""`slotbook alerts` on loaded records."""

import json
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from support import TIB, job

from slotbook import BadArgumentError
from slotbook._arguments import parse_dollars

MONDAYS = [100, 100, 110, 90, 105, 95, 100, 400, 151]


@pytest.fixture(scope="module")
def nine_weeks(copy_of, blank):
    """One job a day, of $100 but on Mondays, from 2025-06-02 to 07-28."""
    store = copy_of(blank)
    jobs = [
        job(
            f"day_{day}",
            str(datetime(2025, 6, 2, 18) + timedelta(day)),
            bytes_billed=round((100 if day % 7 else MONDAYS[day // 7]) / 6.25 * TIB),
            query="SELECT 'secret' -- private",
        )
        for day in range(57)
    ]
    store.workspace.load(jobs)
    return store


def test_an_alert_is_a_row_and_status_4(nine_weeks):
    done = nine_weeks.run("alerts", "--as-of", "2025-07-29T07:00Z", "--budget", "$3,300", "--format", "json", status=4)
    rows = json.loads(done.stdout)
    assert [list(row.values())[:5] for row in rows] == [
        ["budget", "total", "2025-07-28", 3146, 3446],
        ["spike", "total", "2025-07-28", 151, 100],
        ["spike", "analytics", "2025-07-28", 151, 100],
    ]
    assert "job day_56" in rows[1]["cause"] and "secret" not in done.output and "private" not in done.output


def test_the_table_has_its_causes_below(nine_weeks):
    table, cause = nine_weeks.run("alerts", "--as-of", "2025-08-15T20:00Z", status=4).stdout.split("\n\n")
    assert table.splitlines()[2].split() == ["stale", "total", "2025-08-14", "NULL", "NULL"]
    assert cause.startswith("stale, total: No job is loaded for this day. The last before it was at 2025-07-28 11:00")


def test_too_little_history_is_said_and_is_no_alert(nine_weeks):
    done = nine_weeks.run("alerts", "--as-of", "2025-06-24T20:00Z", "--format", "csv")
    assert done.stdout.splitlines() == ["alert,subject,billing_date,cost,expected_cost,cause"]
    assert "too little history" in done.stderr and "1 project (analytics)" in done.stderr


def test_a_bare_date_is_midnight_utc_and_the_judged_day_is_said(nine_weeks):
    said = nine_weeks.run("alerts", "--as-of", "2025-07-25").stderr
    assert "Judged 2025-07-23, the last billing day (US Pacific) that had ended by 2025-07-25 00:00 UTC." in said


def test_a_failure_is_not_an_alert(workspace):
    workspace.run("alerts", status=1)
    assert "--budget" in workspace.run("alerts", "--budget", "nan", status=2).stderr
    assert "--as-of" in workspace.run("alerts", "--as-of", "0001-01-01", status=2).stderr


@pytest.mark.parametrize("given", ["3300", " 3,300 ", "$3300", "$3,300.00", "3300 USD", 3300, 3300.0, Decimal(3300)])
def test_a_budget_is_read_as_people_write_it(given):
    assert parse_dollars(given, "budget") == 3300


@pytest.mark.parametrize(
    "given", ["", "-1", -1, "nan", float("nan"), Decimal("sNaN"), "inf", "3,30", "3.300", "€3300", "9" * 400, True, []]
)
def test_a_doubtful_budget_is_refused(given):
    with pytest.raises(BadArgumentError, match="US dollars"):
        parse_dollars(given, "budget")
