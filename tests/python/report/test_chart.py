"""A chart's geometry, and the wording of amounts."""

from datetime import date, timedelta
from decimal import Decimal
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotbook._pages.chart import MOST_TICKS, Chart, Mark, Series
from slotbook._planning.window import Window
from slotbook._report.charts import cost_by_day
from slotbook._wording import money

JUNE = date(2025, 6, 1)


def chart(*series):
    return Chart("A chart", [str(step) for step in range(len(series[0].values))], {}, series, str, "$")


def days(count):
    return Window(JUNE, JUNE + timedelta(days=count - 1), ZoneInfo("UTC"))


def test_bars_are_stacked_and_a_line_breaks_where_it_is_not_known():
    below, above = Series("a", [1, 0, 0], "bars", "blue"), Series("b", [3, 0, 2], "bars", "pale")
    line = Series("c", [1, None, 2], "line", "navy")
    drawn = chart(below, above, line)
    assert [label for _, label in drawn.levels] == ["$0", "$1", "$2", "$3", "$4"]
    assert drawn.path(above) == "M0.1 75V0h0.8V75zM2.1 100V50h0.8V100z"
    assert drawn.path(line) == "M0 75V75h1M2 50V50h1"
    assert drawn.hover_text(1) == "1\na: 0\nb: 0\nc: unknown"


@settings(derandomize=True)
@given(st.floats(1e-9, 1e12))
def test_the_axis_holds_the_highest_value_in_a_few_distinct_levels(highest):
    drawn = chart(Series("a", [highest], "area", "blue"))
    labels = [label for _, label in drawn.levels]
    assert 50 < drawn.height(highest) <= 100 and 2 <= len(set(labels)) == len(labels) <= 6


@pytest.mark.parametrize("count", [1, 5, 6, 21, 70, 359, 360, 7000])
def test_any_window_has_few_enough_dates_for_a_phone(count):
    assert min(count, 3) <= len(set(cost_by_day([], [], days(count)).ticks.values())) <= MOST_TICKS


def test_a_jump_that_reaches_past_the_window_is_marked_within_it():
    jump = SimpleNamespace(first_date=date(2025, 5, 30), last_date=date(2025, 6, 2))
    assert cost_by_day([], [jump], days(7)).marks == [Mark(0, 1, "1")]


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [("1234.505", "EUR", "€1,234.51"), ("-3", "USD", "-$3.00"), ("-0.001", "USD", "$0.00"), ("7", "CAD", "CAD 7.00")],
)
def test_an_invoices_amount_shows_its_currency(amount, currency, text):
    assert money(Decimal(amount), currency) == text
