"""The template filters that only the report needs."""

import re
from decimal import Decimal

from slotbook._pages.rendering import Filters, short
from slotbook._planning.window import Window
from slotbook._wording import date_span, money


def excerpt(query: str, most: int) -> str:
    """The start of a query, less a leading comment such as dbt's, which would fill the line."""
    return short(" ".join((re.sub(r"^\s*/\*.*?\*/", "", query, flags=re.DOTALL) or query).split()), most)


def span(window: Window) -> str:
    return date_span(window.first_day, window.last_day)


def prose(fix: str) -> str:
    return fix.partition("\n\n")[0]


def statement(fix: str) -> str:
    return fix.partition("\n\n")[2]


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\.) (?=[A-Z])", text, maxsplit=1)[0]


def with_signs(sentence: str, currency: str) -> str:
    """The bill's marts write "1234.50 EUR", which the page spells like its other amounts."""
    return re.sub(rf"(-?\d+\.\d\d) {re.escape(currency)}\b", lambda found: money(Decimal(found[1]), currency), sentence)


FILTERS: Filters = {
    each.__name__: each for each in (date_span, excerpt, first_sentence, money, prose, span, statement, with_signs)
}
