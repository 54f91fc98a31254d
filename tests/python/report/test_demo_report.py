"""The demo's report as its readers meet it: on a laptop, on a phone and on paper."""

import base64
import io
import re
from itertools import chain, pairwise

import pdfplumber
import pytest
from selenium.webdriver import ActionChains

from slotbook import Store
from slotbook._wording import dollars

INCHES = {"A4": (8.27, 11.69), "Letter": (8.5, 11)}
MARGIN_INCHES = 1
BOXES = "return [...document.querySelectorAll(arguments[0])].map(each => each.getBoundingClientRect().toJSON())"
TEXTS = "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)"


@pytest.fixture(scope="module")
def page(demo):
    return demo.report()


def test_the_first_screen_says_what_to_change_who_owns_it_and_what_it_saves(demo, page, visit, browser):
    text = visit(page, 1280, 720)
    [(total,)] = demo.workspace.sql("select sum(cost) from slotbook.daily_costs")
    assert text("total") == dollars(total) and "Synthetic" in text()
    assert all(box["bottom"] <= 720 for box in browser.execute_script(BOXES, ".action"))
    savings = Store(demo.workspace.store.path).savings().rows
    for action, saving in zip(browser.execute_script(TEXTS, ".action"), savings[:3], strict=True):
        finding, subject, owner, kind, amount, *_ = saving.values()
        words = {"exact": "", "estimate": "about ", "ceiling": "up to "}[kind]
        saves = "The plan saves" if finding == "capacity" else "Saves"
        assert subject.lower() in action.lower() and f"{saves} {words}{dollars(amount)}" in action
        assert f"Owner: {'the BigQuery admins' if owner == '(admins)' else owner}" in action
    assert "One of 3 changes that go together: Set demo-warehouse:US.etl to" in text("actions")
    assert re.search(r"(Alter|Drop) demo-warehouse:US.\w+ Today: Enterprise, baseline", text("plan"))


def test_waste_that_began_recently_has_no_monthly_figure(page, visit, browser):
    visit(page)
    _, recent, steady = browser.execute_script(TEXTS, ".action")
    assert "All since 24 June 2025: $569.51 a day" in recent and "a month" not in recent
    assert "a month" in steady and "a day" not in steady


def test_every_jump_is_marked_and_explained(demo, page, visit, browser):
    text = visit(page)
    causes = [cause for (cause,) in demo.workspace.sql("select cause from slotbook.cost_jumps")]
    assert len(causes) == len(browser.execute_script(BOXES, "#cost-by-day .mark")) >= 2
    assert "Jump 1, 20 to 22 May 2025" in text("days") and all(cause in text("days") for cause in causes)


def test_a_chart_shows_its_values_on_hover(page, visit, browser):
    visit(page)
    day = browser.find_element("css selector", "#cost-by-day [data-values]")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", day)
    ActionChains(browser).move_to_element(day).perform()
    shown = browser.execute_script("return getComputedStyle(arguments[0], '::after').content", day)
    assert "22 April 2025" in shown and "On demand: $" in shown


def test_links_lead_somewhere_and_words_are_plain(page):
    html = page.read_text()
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))
    words = " ".join(re.sub(r"<(style|pre|code)>.*?</\1>|<[^>]*>", " ", html, flags=re.S).split())
    assert re.findall(r"(?<![\d,.])1 (?:day|job|run|hour)s\b|\b(?:in|of) (?:us|eu)\b|\bNone\b", words) == []
    assert re.findall(r"(?<![$\d,.])[\d,]+\.\d\d\b(?! ?(?:[A-Z]iB|%|times|slot))", words) == []
    assert re.search(r"Jobs not loaded Billed but not loaded \(\d+ jobs\) \$", words)
    assert re.search(r"Storage: \$", words) and re.search(r"June 2025: \$[\d,.]+ .* Unexplained", words)


def test_a_phone_loses_nothing_and_never_scrolls_sideways(page, visit, browser):
    unfold = "document.querySelectorAll('details').forEach(each => each.open = true)"
    visit(page)
    browser.execute_script(unfold)
    on_a_laptop = browser.execute_script(TEXTS, "td, .tick")
    visit(page, 375, 667)
    browser.execute_script(unfold)
    assert browser.execute_script("const root = document.documentElement; return root.scrollWidth <= root.clientWidth")
    assert browser.execute_script(TEXTS, "td, .tick") == on_a_laptop
    boxes = browser.execute_script(BOXES, "td, .tick, .plot, .level span")
    assert all(0 <= box["left"] < box["right"] <= 375 for box in boxes)
    ticks = browser.execute_script(BOXES, "#cost-by-day .tick")
    assert len(ticks) >= 4 and all(left["right"] < right["left"] for left, right in pairwise(ticks))
    assert browser.execute_script("""
        return [...document.querySelectorAll('td:not(:first-child)')].every(cell =>
            getComputedStyle(cell, '::before').content
                === JSON.stringify(cell.closest('table').rows[0].cells[cell.cellIndex].textContent))
    """)


@pytest.mark.parametrize("paper", INCHES)
def test_paper_cuts_no_chart_and_parts_no_table_from_its_header(page, visit, browser, paper):
    text = visit(page)
    # Colours, which move nothing, tell in the PDF what each character is part of.
    colors = {"h2, h3, summary, .intro": (1, 0, 0), "th": (0, 1, 0), "td": (0, 0, 1), ".chart": (1, 0, 1)}
    rules = "".join(
        f":is({part}), :is({part}) * {{color: rgb{tuple(255 * each for each in color)} !important}}"
        for part, color in colors.items()
    )
    browser.execute_script("document.styleSheets[0].ownerNode.append(arguments[0])", rules)
    heading, header, cell, chart = colors.values()
    ticks = browser.execute_script(TEXTS, ".tick")
    folded = browser.execute_script("return document.querySelector('#plan details:not([open]) li').textContent")
    assert folded not in text()

    width, height = INCHES[paper]
    margins = {f"margin{side}": MARGIN_INCHES for side in ("Top", "Bottom", "Left", "Right")}
    printed = browser.execute_cdp_cmd("Page.printToPDF", {"paperWidth": width, "paperHeight": height} | margins)
    with pdfplumber.open(io.BytesIO(base64.b64decode(printed["data"]))) as pdf:
        sheets = [[char for char in sheet.chars if char["text"].strip()] for sheet in pdf.pages]
        shapes = [shape for sheet in pdf.pages for shape in sheet.curves]

    def letters(chars, color=None):
        return "".join(char["text"] for char in chars if color in (None, char["non_stroking_color"]))

    right_edge = 72 * (width - MARGIN_INCHES) + 1
    assert all(each["x1"] <= right_edge for each in [*shapes, *(char for sheet in sheets for char in sheet)])
    # A page that was too wide would be shrunk to fit.
    assert max(char["size"] for char in sheets[0]) == pytest.approx(22 * 0.75, abs=0.1)
    assert all(letters(chain(*sheets), color) for color in colors.values())
    for number, sheet in enumerate(sheets, 1):
        top, bottom = min(sheet, key=lambda char: char["top"]), max(sheet, key=lambda char: char["bottom"])
        assert bottom["non_stroking_color"] not in (heading, header), f"Page {number} ends before what it announces."
        assert top["non_stroking_color"] != cell, f"Page {number} starts with a row that has no header."
    charts = [each for sheet in sheets for each in re.split("(?=Slotsused|HeldUsed)", letters(sheet, chart)) if each]
    assert len(charts) >= 2 and all(each.count(tick.replace(" ", "")) for each in charts for tick in set(ticks))
    assert "".join(folded.split())[:30] in "".join(map(letters, sheets))
