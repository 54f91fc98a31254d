"""Missing records must not look like a change in cost. One store holds eight weeks, from Monday 2 June."""

import re
from datetime import date, timedelta

import pytest
from support import TIB, job, reservation_minute

ETL = "admin:US.etl"
DAYS = [date(2025, 6, 2) + timedelta(days=number) for number in range(56)]
# The first two weeks are whole, the third and fourth have no timeline, and the fifth has it but for two days.
HELD_DAYS = DAYS[:14] + DAYS[28:30] + DAYS[32:35]
# Then the reservation rests, the seventh week lacks three days of jobs, and the eighth has none of their bytes.
RESERVED_DAYS, JOB_DAYS = DAYS[:35], DAYS[:43] + DAYS[46:]


@pytest.fixture(scope="module")
def store(blank, copy_of):
    commands = copy_of(blank)
    reserved = {"reservation": ETL, "edition": "ENTERPRISE", "project": "slots"}
    commands.workspace.load(
        [job(f"r{day}", f"{day} 18:00:00", **reserved) for day in RESERVED_DAYS],
        [job(f"d{day}", f"{day} 18:00:00", bytes_billed=TIB if day < DAYS[49] else None) for day in JOB_DAYS],
        [job("stray", f"{DAYS[1]} 18:00:00", region="EU", project="stray", bytes_billed=TIB)],
        [
            reservation_minute(f"{day} {minute // 60:02}:{minute % 60:02}:00-07:00", ETL, 100)
            for day in HELD_DAYS
            for minute in range(1440)
        ],
        "--region",
        "us",
    )
    return commands


def weekly(store, project):
    return store.workspace.sql(f"""
        select case when not is_partial then cost_change end, partial_reason from slotbook.cost_movers
        where period = 'week' and dimension = 'project' and name = '{project}' order by period_start
    """)


@pytest.fixture(scope="module")
def reports(store):
    """By the number of the week, from 1."""
    return {
        week: store.report("--from", str(DAYS[7 * week - 7]), "--to", str(DAYS[7 * week - 1])).read_text()
        for week in (2, 3, 7)
    }


def headline(page):
    return " ".join(re.sub("<[^>]*>", " ", re.search(r'<p class="soft">Change.*?</div>', page, re.S)[0]).split())


def test_status_names_each_run_of_days_without_a_timeline(store):
    gaps = [row for row in store.rows("status") if row["gap"] == "days_without_held_slots"]
    assert {(row["subject"], *re.findall(r"2025-(\d\d-\d\d)", row["detail"])) for row in gaps} == {
        (ETL, "06-16", "06-29"),
        (ETL, "07-02", "07-03"),
        (ETL, "07-07", "07-27"),
    }


def test_slots_are_compared_only_on_the_same_basis(store):
    changes, reasons = zip(*weekly(store, "slots")[:4], strict=True)
    assert changes == (0, None, 0, None)
    assert re.match("RESERVATIONS_TIMELINE .* later", reasons[1]) and "earlier" in reasons[3]


def test_on_demand_work_is_compared_until_its_jobs_are_missing_or_unpriced(store):
    assert [change for change, _ in weekly(store, "analytics")] == [0, 0, 0, 0, 0, None, None]


def test_a_region_with_the_odd_job_stops_no_comparison(store):
    assert weekly(store, "stray") == [(-6.25, None)]


def test_the_report_shows_a_change_only_between_like_periods(reports):
    assert "-$6.25" in headline(reports[2]).replace("\N{MINUS SIGN}", "-")
    assert re.search("Not known .* RESERVATIONS_TIMELINE is missing", headline(reports[3]))
    assert re.search("Not known .* jobs of US are missing", headline(reports[7]))


def test_chargeback_warns_of_the_days_that_it_cannot_know(store):
    def warnings(day):
        return store.run("chargeback", "--by", "project", "--from", DAYS[day], "--to", DAYS[day]).stderr

    assert "RESERVATIONS_TIMELINE is missing" in warnings(36)
    assert f"Missing: 1 day, {DAYS[44]}. A region has no jobs" in warnings(44)
    assert "Missing" not in warnings(3)


def test_the_reports_total_owns_up_to_missing_days(reports):
    assert ["may be too low" in reports[week] for week in (7, 2)] == [True, False]
