"""Reads the contract rates in the store's prices.csv."""

import re
import unicodedata
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from slotbook._store.sheet import BadLine, Layout, Row, plain_name, plain_names, quoted, read_sheet
from slotbook._store.sheet_dates import read_dates

_US_DOLLARS = r"(?i:US\s?\$|USD|\$|US[\s_]dollars?)"
_CURRENCY_COLUMN = re.compile(r"(price_|billing_)?(currency(_code)?|ccy|curr?)")
# Such as price (EUR), price in €, and price_usd.
_PRICE_WITH_CURRENCY = re.compile(r"price[_,]*(?:[(\[]|(?<=_)|(?=\W))(?:in_)?([a-z]{3}|[a-z]{0,2}[^\w()\[\]])[)\]]?")
_AMOUNT_WITH_UNIT = re.compile(r"(\D*?)[0-9.,\s]*[0-9](\D*)")
_ADVICE_ON_CURRENCIES = (
    "Write prices in US dollars. For costs in the currency that you are billed in, load the bill and run "
    "`slotbook chargeback --invoice YYYY-MM`."
)


class Override(NamedTuple):
    region: str
    sku: str
    valid_from: date | None
    price: Decimal


def read_overrides(path: Path, skus: Collection[str]) -> list[Override]:
    layout = Layout(
        noun="price",
        required=("region", "sku", "price"),
        optional=("valid_from",),
        max_mebibytes=1,
        looks_like_row=lambda cells: any(name in skus for name in plain_names(cells[1:])),
        advice_on_dates="A price holds from its valid_from until the next one.",
        advice_on_extra_cells="Write prices like 5.50.",
        column_names=_column_names,
    )
    return read_sheet(path, layout, lambda rows: _overrides(rows, skus))


def _column_names(cells: list[str]) -> list[str]:
    """Beside a price in dollars, one in another currency is a note."""
    names = plain_names(cells)
    if "price" in names:
        return names
    currencies = {name: currency for name in names if (currency := _currency_in_header(name))}
    prices = [name for name, currency in currencies.items() if _is_us_dollars(currency)] or list(currencies)[:1]
    return ["price" if name in prices else name for name in names]


def _overrides(rows: list[Row], skus: Collection[str]) -> list[Override]:
    dates = read_dates(rows, "valid_from")
    first_lines: dict[tuple[str, str, date | None], tuple[int, Decimal]] = {}
    for row in rows:
        _check_currency(row)
        key = (_region(row), _sku(row, skus), dates.get(row.cells["valid_from"]))
        price = _price(row)
        first_line, first_price = first_lines.setdefault(key, (row.line, price))
        if first_price != price:
            raise BadLine(row.line, f"line {first_line} gives another price for the same region, sku and valid_from.")
    return [Override(*key, price) for key, (_, price) in first_lines.items()]


def _check_currency(row: Row) -> None:
    header, price = row.headers["price"], row.cells["price"]
    claims = [
        (_currency_in_header(plain_name(header)), f"the price is headed {quoted(header)}"),
        *((sign, f"the price is {quoted(price)}") for sign in _currencies_in_amount(price)),
        *(
            (text, f"the currency is {quoted(text)}")
            for name, text in row.cells.items()
            if _CURRENCY_COLUMN.fullmatch(name)
        ),
    ]
    for currency, claim in claims:
        if currency and not _is_us_dollars(currency):
            raise BadLine(row.line, f"{claim}. {_ADVICE_ON_CURRENCIES}")


def _currency_in_header(name: str) -> str | None:
    match = _PRICE_WITH_CURRENCY.fullmatch(name)
    return match[1] if match else None


def _currencies_in_amount(text: str) -> list[str]:
    """A sign such as € or R$, or a few letters such as CHF or kr, on either side of the number."""
    match = _AMOUNT_WITH_UNIT.fullmatch(text) if len(text) < 100 else None
    return [
        side
        for side in (side.strip() for side in (match.groups() if match else ()))
        if re.fullmatch(r"[^\W\d_]{2,3}", side) or any(unicodedata.category(sign) == "Sc" for sign in side)
    ]


def _is_us_dollars(currency: str) -> bool:
    return bool(re.fullmatch(rf"-?{_US_DOLLARS}-?", currency))


def _region(row: Row) -> str:
    text = row.cells["region"]
    region = text.lower().removeprefix("region-")
    if not re.fullmatch("[a-z]+(-[a-z0-9]+)*", region):
        raise BadLine(row.line, f"{quoted(text)} is not a region. Write it like us or europe-west2.")
    return region


def _sku(row: Row, skus: Collection[str]) -> str:
    text = row.cells["sku"]
    if plain_name(text) not in skus:
        raise BadLine(
            row.line,
            f"{quoted(text)} is not a sku. Use on_demand, standard, enterprise or enterprise_plus, "
            "a commitment such as enterprise_annual or enterprise_plus_three_year, "
            "or storage such as active_logical_storage.",
        )
    return plain_name(text)


def _price(row: Row) -> Decimal:
    text = row.cells["price"]
    number = re.sub(rf"^{_US_DOLLARS}|{_US_DOLLARS}$", "", text).strip()
    if row.delimiter != ";" and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", number):
        raise BadLine(row.line, f"the comma in {text} could mark decimals or thousands. Write the price like 5.50.")
    number = number.replace(",", ".")
    if not re.fullmatch(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,2})?", number) or Decimal(number) >= 10**6:
        raise BadLine(row.line, f"{quoted(text)} is not a price. Write a number from 0 to below a million, like 5.50.")
    return round(Decimal(number), 9)
