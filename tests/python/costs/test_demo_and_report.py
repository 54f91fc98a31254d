"""The demo's story, and its report in a real browser."""

import csv
import io
import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from support import ROOT, TIB, job

HOSTILE = "<img src=x onerror=alert(1)></script>{{ 7 * 7 }}@example.com"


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


def test_demo_has_both_pricing_models_and_no_gap(demo):
    assert demo.query("SELECT DISTINCT pricing_model FROM slotbook.daily_costs ORDER BY 1") == [
        ("capacity",), ("free",), ("on_demand",)
    ]  # fmt: skip
    assert {row["gap"] for row in demo.rows("status")} - {"columns_never_seen"} == {None}


def test_every_table_can_be_queried(demo):
    names = [row["name"] for row in demo.rows("tables") if row["name"].startswith("slotbook.")]
    assert {"slotbook.job_costs", "slotbook.daily_costs", "slotbook.cost_movers"} <= set(names)
    empty = [name for name in names if not demo.query(f"SELECT 1 FROM {name} LIMIT 1")]
    may_be_empty = ("history_gaps", "missing_inputs", "missing_prices", "period_gaps", "set_aside", "view_access")
    assert set(empty) <= {f"slotbook.{name}" for name in may_be_empty}


def test_docs_show_what_the_demo_prints(demo):
    pages = [ROOT / "README.md", ROOT / "docs/the-bill-jumped.md", ROOT / "docs/capacity-planning.md"]
    shown = re.findall(
        r'console\n\$ slotbook ((?:"[^"]*"|[^\n])+)\n(.*?)```', "".join(map(Path.read_text, pages)), re.S
    )
    assert len(shown) >= 5
    for command, output in shown:
        assert demo.run(*shlex.split(command)).stdout == output


def test_users_text_stays_text(blank, copy_of, browser):
    commands = copy_of(blank)
    commands.workspace.load(
        [
            job("a", user=HOSTILE, query=HOSTILE, labels={"team": HOSTILE}, bytes_billed=TIB),
            job("b", user="=SUM(A1)@example.com", query=HOSTILE, bytes_billed=TIB),
        ]
    )
    assert HOSTILE in visit(browser, commands.report())
    assert browser.find_elements("tag name", "img") == []
    table = csv.DictReader(io.StringIO(commands.run("chargeback", "--by", "user", "--format", "csv").stdout))
    assert {row["owner"] for row in table} == {HOSTILE, "'=SUM(A1)@example.com"}
