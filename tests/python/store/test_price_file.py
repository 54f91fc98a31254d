"""prices.csv, as people and spreadsheets save it."""

from datetime import date
from decimal import Decimal

import pytest

from slotbook import SlotbookError
from slotbook._store.price_file import read_overrides


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "prices.csv").write_bytes(text.encode())
        return read_overrides(tmp_path / "prices.csv", {"on_demand", "enterprise"})

    return read


def priced(headers, cells):
    return f"region,sku,valid_from,{headers}\nus,on_demand,2025-06-30,{cells}\n"


@pytest.mark.parametrize(
    "text",
    [
        priced("price", "5.50"),
        "\ufeffOur rates;;\r\n\r\nRegion;SKU;Price;Valid from\r\nUS; On-demand ;5,50;30.06.2025\r\n;;;\r\n",
        priced("price", "5.5") + "#us,on_demand,,1\nregion-us,on_demand,6/30/25,5.50\n",
        *(priced("price", cell) for cell in ("$5.50", "US$ 5.50", "5.50 USD", "usd 5.5")),
        *(
            priced(header, "5.50")
            for header in ("Price (USD)", "price ($)", "Price (US$)", "price_usd", "Price in USD")
        ),
        *(priced("price,Currency", f"5.50,{currency}") for currency in ("USD", "usd", "$", "US dollars", "")),
        priced("price (EUR),price (USD)", "4.95,5.50"),
        priced("price,price_eur,currency_rate", "5.50,4.95,0.9"),
    ],
)
def test_saved_forms_give_the_same_price(read, text):
    assert read(text) == [("us", "on_demand", date(2025, 6, 30), Decimal("5.5"))]


@pytest.mark.parametrize(
    ("headers", "cells", "named"),
    [
        ("price,currency", "5.50,EUR", "EUR"),
        ("price,Currency code", "$5.50,CAD", "CAD"),
        *((header, "5.50", header) for header in ("price (EUR)", "Price [€]", "price_chf", "Price in GBP", "Price £")),
        *(("price", cell, cell) for cell in ("€5.50", "5.50 €", "CHF 5.50", "5.50 kr", "CA$5.50", "R$ 5.50", "¥800")),
        ("price (USD)", "£5.50", "£5.50"),
    ],
)
def test_another_currency_is_refused_and_the_invoice_named(read, headers, cells, named):
    with pytest.raises(SlotbookError, match=r"prices\.csv, line 2: .*chargeback --invoice") as refusal:
        read(priced(headers, cells))
    assert repr(named) in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (priced("price", "lots"), "line 2: 'lots' is not a price"),
        (priced("price", "-$5"), "is not a price"),
        (priced("price", "5,50"), "line 2: there are more cells than headers"),
        (priced("price", '"1,250"'), "line 2: the comma in 1,250 could mark decimals or thousands"),
        (priced("price", "5") + "us,on_demand,2025-06-30,6\n", "line 3: line 2 gives another price"),
        (priced("price", "5") + "us,gold,,6\n", "line 3: 'gold' is not a sku"),
        (priced("price,valid_to", "5,"), "line 1: valid_to is not a known column"),
        ("us,enterprise,,1\n" + priced("price", "5"), "line 1: this price stands above the header"),
    ],
)
def test_mistake_is_named_with_its_line(read, text, cause):
    with pytest.raises(SlotbookError, match=cause):
        read(text)
