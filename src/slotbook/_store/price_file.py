"""Reads the store's prices.csv and saves its overrides where dbt finds them, on any engine."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from slotbook._csv_headers import read_header
from slotbook._errors import SlotbookError
from slotbook._store.database import connect, literal
from slotbook._store.project import BUNDLED_PROJECT, Project

OVERRIDES_FOLDER = "price_overrides"

_MAX_BYTES = 2**20
_REQUIRED = ("region", "sku", "price")
_SKU_SEED = "seeds/skus.csv"
# Passing over such a column would apply a price to days for which it was not meant.
_DATE_HEADER = re.compile(r"(^|_)(date|from|since|start|to|until|end|valid\w*|effective)(_|$)")
_PLAIN_DATES = ("%Y-%m-%d", "%Y%m%d", "%d-%b-%Y", "%d-%b-%y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y")
_DATE_ORDERS = (("%d-%m-%Y", "%d-%m-%y"), ("%m-%d-%Y", "%m-%d-%y"))
_MIDNIGHT = re.compile(r"[ T](0?0:00(:00(\.0+)?)?|12:00(:00)?\sAM)$")


class Override(NamedTuple):
    region: str
    sku: str
    valid_from: date | None
    price: Decimal


class _BadLine(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def publish_overrides(store_path: Path, project: Project) -> None:
    """Leaves the saved overrides as they were if the file has a mistake."""
    price_file, folder = store_path / "prices.csv", store_path / OVERRIDES_FOLDER
    overrides = read_overrides(price_file, _known_skus(project)) if price_file.exists() else []
    saved, draft = folder / "overrides.parquet", folder / "overrides.new"
    if not overrides:
        saved.unlink(missing_ok=True)
        return
    folder.mkdir(exist_ok=True)
    rows = ", ".join(f"({', '.join(map(literal, override))})" for override in overrides)
    with connect(folder) as db:
        db.execute(f"""
            copy (
                select region, sku, cast(valid_from as date) as valid_from, cast(price as decimal(38, 9)) as price,
                    'prices.csv' as source
                from (values {rows}) as overrides (region, sku, valid_from, price)
            ) to {literal(draft)} (format parquet)
        """)
    draft.replace(saved)


def _known_skus(project: Project) -> set[str]:
    """From the seed's file, since the first prices come before any warehouse."""
    seed = project.files.get(_SKU_SEED) or project.files.get(f"dbt_packages/slotbook/{_SKU_SEED}")
    text = (seed or (BUNDLED_PROJECT / _SKU_SEED).read_bytes()).decode("utf-8-sig", "replace")
    return {row.get("sku") or "" for row in csv.DictReader(io.StringIO(text))} - {""}


def read_overrides(path: Path, skus: Collection[str]) -> list[Override]:
    if path.stat().st_size > _MAX_BYTES:
        raise SlotbookError(f"{path} is larger than the limit of 1 MiB.")
    try:
        return _overrides(path.read_text(encoding="utf-8-sig"), skus)
    except UnicodeDecodeError:
        raise SlotbookError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except _BadLine as error:
        raise SlotbookError(f"{path}, {error}") from None


def _overrides(text: str, skus: Collection[str]) -> list[Override]:
    if not text.strip():
        return []
    delimiter = _delimiter(text)
    rows = dict(_rows(text, delimiter, skus))
    dates = _dates({line: row["valid_from"] for line, row in rows.items() if row.get("valid_from")})
    first_lines: dict[tuple[str, str, date | None], tuple[int, Decimal]] = {}
    for line, row in rows.items():
        key = (_region(line, row["region"]), _sku(line, row["sku"], skus), dates.get(line))
        price = _price(line, row["price"], delimiter)
        first_line, first_price = first_lines.setdefault(key, (line, price))
        if first_price != price:
            raise _BadLine(line, f"line {first_line} gives another price for the same region, sku and valid_from.")
    return [Override(*key, price) for key, (_, price) in first_lines.items()]


def _delimiter(text: str) -> str:
    for line in text.splitlines():
        if header := read_header(line, lambda cells: set(_REQUIRED) <= set(map(_name, cells))):
            return header.delimiter
    raise _BadLine(1, "the header is missing. Begin the file with the line region,sku,price,valid_from")


def _rows(text: str, delimiter: str, skus: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header, with their line numbers."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    try:
        for raw_cells in reader:
            cells = [cell.strip() for cell in raw_cells]
            names = [_name(cell) for cell in cells]
            if not any(cells) or cells[0].startswith("#"):
                continue
            if set(_REQUIRED) <= set(names):
                header = _checked_header(reader.line_num, names)
            elif header and any(cells[len(header) :]):
                raise _BadLine(reader.line_num, "there are more cells than headers. Write prices like 5.50.")
            elif header:
                yield reader.line_num, dict(zip(header, cells + [""] * len(header), strict=False))
            elif any(name in skus for name in names[1:]):
                raise _BadLine(reader.line_num, "this price stands above the header. Move it below.")
    except csv.Error as error:
        raise _BadLine(reader.line_num, f"this is not CSV: {error}.") from None


def _checked_header(line: int, names: list[str]) -> list[str]:
    for name in names:
        if name in (*_REQUIRED, "valid_from"):
            if names.count(name) > 1:
                raise _BadLine(line, f"the column {name} appears twice.")
        elif _DATE_HEADER.search(name):
            raise _BadLine(line, f"{name} is not a known column. A price holds from its valid_from until the next one.")
    return names


def _name(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.strip().strip('"').strip().lower()).replace("validfrom", "valid_from")


def _region(line: int, text: str) -> str:
    region = text.lower().removeprefix("region-")
    if not re.fullmatch("[a-z]+(-[a-z0-9]+)*", region):
        raise _BadLine(line, f"{text[:40]!r} is not a region. Write it like us or europe-west2.")
    return region


def _sku(line: int, text: str, skus: Collection[str]) -> str:
    if _name(text) not in skus:
        raise _BadLine(
            line,
            f"{text[:40]!r} is not a sku. Use on_demand, standard, enterprise or enterprise_plus, "
            "or a commitment such as enterprise_annual or enterprise_plus_three_year.",
        )
    return _name(text)


def _price(line: int, text: str, delimiter: str) -> Decimal:
    number = re.sub(r"^(US\$|USD|\$)\s*|\s*(USD|\$)$", "", text)
    if delimiter != ";" and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", number):
        raise _BadLine(line, f"the comma in {text} could mark decimals or thousands. Write the price like 5.50.")
    number = number.replace(",", ".")
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?", number) or Decimal(number) >= 10**6:
        raise _BadLine(line, f"{text[:40]!r} is not a price. Write a number from 0 to below a million, like 5.50.")
    return round(Decimal(number), 9)


def _dates(texts: dict[int, str]) -> dict[int, date]:
    """Whether the day or the month comes first is settled for the file as a whole."""
    readings = [{line: _date(text, order) for line, text in texts.items()} for order in _DATE_ORDERS]
    whole = [reading for reading in readings if all(reading.values())]
    for line, text in texts.items():
        if not any(reading[line] for reading in readings):
            raise _BadLine(line, f"{text[:40]!r} is not a date. Write it like 2025-03-04.")
        if len({reading[line] for reading in whole or readings}) > 1:
            raise _BadLine(line, f"{text} could have the day or the month first. Write it like 2025-03-04.")
    return {line: day for line, day in whole[0].items() if day}


def _date(text: str, order: tuple[str, ...]) -> date | None:
    text = _MIDNIGHT.sub("", text)
    for spelling in (*_PLAIN_DATES, *(_DATE_ORDERS[0] if "." in text else order)):
        with suppress(ValueError):
            day = datetime.strptime(re.sub(r"[\s/.,-]+", "-", text), spelling).date()
            if day.year >= 2000:
                return day
    return None
