"""The report in a real browser."""

import csv
import io
import json
import os
import re
import shutil

import pytest
from selenium import webdriver
from support import TIB, job, reservation_minute

HOSTILE = "<img src=x onerror=alert(1)></script>{{ 7 * 7 }}@example.com"
POOL = "admin:US.pool"


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", "host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def visit(browser, path, width=1200):
    """Opens a page that must log no error and ask for nothing, and returns its text."""
    browser.set_window_size(width, 900)
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get(path.as_uri())
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert {url for url in urls if not url.startswith(("data:", "chrome"))} == {path.as_uri()}
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
    return browser.find_element("tag name", "body").text


@pytest.fixture(scope="module")
def report(demo):
    [(total,)] = demo.workspace.sql("select sum(cost) from slotbook.daily_costs")
    return demo.report(), total


@pytest.mark.parametrize("width", [1200, 500])
def test_report_draws_its_charts_and_shows_the_total(browser, report, width):
    page, total = report
    text = visit(browser, page, width)
    assert f"{total:,.0f}" in text and "synthetic" in text.lower()
    charts = browser.find_elements("css selector", ".js-plotly-plot")
    assert len(charts) >= 2
    assert all(chart.find_elements("css selector", ".trace path") for chart in charts)
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def reserved(name, created, **details):
    """A job that is in every ranking: it has its own user, project, team, query, dbt model, tool and tables."""
    written = {"destinationTable": {"projectId": name, "datasetId": "d", "tableId": "written"}}
    return job(
        f"{name}_{created[8:13].replace(' ', '_')}",
        created,
        user=f"{name}@example.com",
        project=name,
        query=f"SELECT {name}",
        labels=dict.fromkeys(("team", "node_id", "requestor"), name),
        tables=[f"{name}.d.read"],
        extra={"configuration": {"query": written}},
        reservation=POOL,
        edition="ENTERPRISE",
        **details,
    )


@pytest.fixture(scope="module")
def store(blank, copy_of):
    """1 June has hostile text. Then 1,000 slots cost 1,440 a day, and on the 3rd an hourly probe has most to itself."""
    commands = copy_of(blank)
    commands.workspace.load(
        [
            job("a", user=HOSTILE, query=HOSTILE, labels={"unit": HOSTILE}, bytes_billed=TIB),
            job("b", user="=SUM(A1)@example.com", query=HOSTILE, bytes_billed=TIB),
            reserved("etl", "2025-06-02 11:00:00-07:00", ran=3000, slot_ms=600_000_000, error="timeout"),
            reserved("etl", "2025-06-03 11:00:00-07:00", ran=3000, slot_ms=3_000_000_000),
            *(
                reserved("probe", f"2025-06-03 {hour:02}:55:00-07:00", error="invalid" if hour % 2 else None)
                for hour in range(24)
            ),
        ],
        [
            reservation_minute(f"2025-06-0{day} {minute // 60:02}:{minute % 60:02}:00-07:00", POOL, 1000)
            for day in (2, 3)
            for minute in range(1440)
        ],
        "--region",
        "us",
    )
    return commands


@pytest.mark.parametrize(
    ("rows", "name", "figure"),
    [
        ("cost_movers where period_start = '2025-06-03' and dimension = 'project'", "name", "cost_change"),
        ("period_cost_drivers where dimension = 'bi_tool'", "name", "cost"),
        ("repeated_queries", "sample_job", "cost"),
        ("dbt_model_costs", "dbt_model", "cost"),
        ("bi_tool_costs", "bi_tool", "cost"),
        ("failures", "project_id", "cost"),
        ("pricing_comparison", "project_id", "cost"),
        ("table_usage", "project_id", "read_cost"),
        ("unread_tables", "project_id", "write_cost"),
    ],
    ids=lambda each: each.split()[0],
)
def test_the_probe_leads_by_cost_and_the_real_work_by_used_cost(store, rows, name, figure):
    used = figure.replace("cost", "used_cost")
    [leaders] = store.workspace.sql(f"select max_by({name}, {figure}), max_by({name}, {used}) from slotbook.{rows}")
    assert [leader.partition(".")[0] for leader in leaders] == ["probe", "etl"]


def test_the_report_blames_no_job_for_unused_slots_and_still_adds_up(store, browser):
    visit(browser, store.report("--from", "2025-06-03", "--to", "2025-06-03"))

    def text(part):
        return " ".join(browser.find_element("id", part).text.split())

    assert "$1,440" in text("total") and "$1,390 of it for slots that no job used" in text("summary")
    assert "probe" not in text("actions").replace("leaving probe on demand", "")
    assert text("change").endswith(
        "etl $10.00 $50.00 +$40.00 Other work $0.00 $0.00 $0.00 Unused slots $1,430 $1,390 -$40.00"
    )
    assert text("owners") == " ".join(
        f"{title} etl{domain} $50.00 probe{domain} $0.00 Unused slots $1,390"
        for title, domain in (("Users", "@example.com"), ("Projects", ""), ("Teams", ""))
    )
    assert re.findall(r"SELECT \w+|\$[\d,.]+", text("queries")) == [
        "SELECT etl", "$50.00", "SELECT probe", "$0.00", "$50.00"
    ]  # fmt: skip
    assert text("failures").endswith("$0.00")
    bars = browser.execute_script("return document.getElementById('cost-by-day').data.map(bar => [bar.name, bar.y])")
    assert bars == [["Slots used", [50]], ["Slots held and not used", [1390]]]


def test_users_text_stays_text(store, browser):
    assert HOSTILE in visit(browser, store.report("--to", "2025-06-01", "--team-label", "unit"))
    assert HOSTILE in browser.find_element("id", "owners").text.partition("Teams")[2]
    assert browser.find_elements("tag name", "img") == []
    printed = store.run("chargeback", "--by", "user", "--to", "2025-06-01", "--format", "csv").stdout
    table = csv.DictReader(io.StringIO(printed))
    assert {row["owner"] for row in table} == {HOSTILE, "'=SUM(A1)@example.com"}
