"""Gives the rows of a table the billing export's nested shape, and joins those over which one charge is spread.

Jobs are joined by their ids. A charge has none, and two equal charges both count, so the rules here are other ones.
"""

import hashlib
import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Any

from slotbook._landing.bills.kinds import ARRAYS, NUMBER, SCALARS, STRUCTS, path_of
from slotbook._landing.bills.notation import Numbers
from slotbook._landing.columns import null_words

Cells = dict[str, Any]

# What a query means that gives a nested column's name to one plain value, as in `service.description AS service`.
_MAIN_FIELDS = {
    "service": "description",
    "sku": "description",
    "project": "id",
    "location": "location",
    "resource": "name",
    "invoice": "month",
    "usage": "amount",
    "credits": "0.amount",
}
_decoded = json.JSONDecoder(parse_float=Decimal).decode


class BadCell(Exception):
    """A nested column holds text that is not JSON of the right shape."""


def cells_of(record: str) -> Cells:
    """A row's filled cells, by dotted names. A cell that holds JSON text stays whole."""
    cells: Cells = {}
    _flatten("", _decoded(record), cells)
    return cells


def _flatten(prefix: str, members: Cells, cells: Cells) -> None:
    for key, cell in members.items():
        path = path_of(prefix + key)
        if path in ARRAYS and isinstance(cell, dict) and isinstance(cell.get("list"), list):
            # BigQuery reads a Parquet list so, unless it is told to infer lists.
            cells[path] = [item.get("element", item) if isinstance(item, dict) else item for item in cell["list"]]
        elif isinstance(cell, dict) and (path in STRUCTS or path in ARRAYS or _array_of(path)):
            _flatten(f"{path}.", cell, cells)
        elif cell is None or (isinstance(cell, str) and cell in null_words() and not _is_label_value(path, cell)):
            continue
        elif path in _MAIN_FIELDS and not isinstance(cell, list) and not str(cell).lstrip().startswith(("{", "[")):
            cells[f"{path}.{_MAIN_FIELDS[path]}"] = cell
        else:
            cells[path] = cell


def _is_label_value(path: str, cell: str) -> bool:
    return bool(cell) and "labels." in path and not path.endswith(".key")


@lru_cache(maxsize=4096)
def _array_of(path: str) -> str | None:
    """The array of which a cell holds a part."""
    return next((array for array in ARRAYS if path.startswith(f"{array}.")), None)


@lru_cache(maxsize=4096)
def _spread_array_of(path: str) -> str | None:
    """The array of which a column holds one element in each row."""
    array = _array_of(path)
    if array is None:
        return None
    name = path[len(array) + 1 :]
    return array if (name in ("key", "value") if "labels" in array else not name[:1].isdecimal()) else None


def number_texts(cells: Cells) -> dict[str, str]:
    return {path: cell for path, cell in cells.items() if isinstance(cell, str) and NUMBER.fullmatch(path)}


def is_continuation(cells: Cells) -> bool:
    """The console leaves a charge's own cells blank in all its rows but the first."""
    return is_spread(cells) and not any(_is_own(path) for path in cells)


def is_spread(cells: Cells) -> bool:
    return any(_elements(cells))


def _is_own(path: str) -> bool:
    top = path.partition(".")[0]
    return (top in SCALARS or top in STRUCTS or top in ARRAYS) and not _spread_array_of(path)


def identity(cells: Cells) -> bytes:
    """What a join on UNNEST repeats in each row of a charge, and which of its arrays are not empty."""
    own = sorted((path, str(cell)) for path, cell in cells.items() if _is_own(path))
    return hashlib.blake2b(ascii((own, sorted(_elements(cells)))).encode(), digest_size=16).digest()


def _elements(cells: Cells) -> dict[str, Cells]:
    elements: dict[str, Cells] = {}
    for path, cell in cells.items():
        if array := _spread_array_of(path):
            elements.setdefault(array, {})[path[len(array) + 1 :]] = cell
    # Beside no key, a word such as NA is not a label's value.
    return {array: element for array, element in elements.items() if element.keys() != {"value"}}


@dataclass
class Charge:
    position: int
    rows: list[Cells]
    is_repeated: bool = False  # whether its rows come from a join on UNNEST
    _seen: set[str] = field(default_factory=set)

    def takes(self, cells: Cells) -> bool:
        """Adds a row with the same identity, unless one charge could not have both."""
        self._seen = self._seen or {repr(_elements(self.rows[0]))}
        elements = _elements(cells)
        if repr(elements) in self._seen:
            return False
        for earlier in map(_elements, self.rows):
            for array, element in elements.items():
                if "labels" in array and element.get("key") == earlier[array].get("key") and element != earlier[array]:
                    return False
        self._seen.add(repr(elements))
        self.rows.append(cells)
        self.is_repeated = True
        return True

    def nested(self, numbers: Numbers) -> Cells:
        rows = [row | _plain_numbers(row, numbers) for row in self.rows]
        record: Cells = {}
        arrays: dict[str, dict[object, Cells]] = {}
        for path, cell in sorted(rows[0].items()):
            if (array := _array_of(path)) is None:
                _place(record, path, _parsed(path, cell))
            elif not _spread_array_of(path):  # `credits.0.amount`, or for a label, `labels.team`
                first, _, rest = (name := path[len(array) + 1 :]).partition(".")
                if first.isdecimal() and rest:
                    arrays.setdefault(array, {}).setdefault(first, {})[rest] = cell
                elif "labels" in array:
                    arrays.setdefault(array, {})[name] = {"key": name, "value": cell}
        for index, row in enumerate(rows):
            for array, element in _elements(row).items():
                arrays.setdefault(array, {})[repr(element) if self.is_repeated else index] = element
        for array, elements in arrays.items():
            blank = {"value": ""} if "labels" in array else {}
            _place(record, array, [blank | element for element in elements.values()])
        if isinstance(month := record.get("invoice", {}).get("month"), str | int | Decimal):
            record["invoice"]["month"] = _plain_month(str(month))
        return record


def _plain_numbers(cells: Cells, numbers: Numbers) -> Cells:
    """What cannot be read stays as it is, for staging to set aside."""
    read = {path: numbers.read(text) for path, text in number_texts(cells).items()}
    return {path: number for path, number in read.items() if number is not None}


def _plain_month(text: str) -> str:
    """pandas writes 202506.0, and a spreadsheet 202,506."""
    digits = re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", text))
    return digits if re.fullmatch(r"20\d\d(0[1-9]|1[0-2])", digits) else text


def _parsed(path: str, cell: Any) -> Any:
    if path not in STRUCTS and path not in ARRAYS:
        return cell
    try:
        value = _decoded(cell) if isinstance(cell, str) else cell
    except (ValueError, RecursionError):
        raise BadCell from None
    # The console wraps a cell in its column's name. `location` has a field of that name too.
    name = path.rpartition(".")[2]
    if isinstance(value, dict) and value.keys() == {name} and isinstance(value[name], dict | list | None):
        value = value[name]
    if path in STRUCTS and isinstance(value, dict | None):
        return _in_lower_case(value or {})
    if isinstance(value, dict) and "labels" in path:
        return [{"key": key, "value": text} for key, text in value.items()]
    if path in ARRAYS and isinstance(value, list | None) and all(isinstance(item, dict) for item in value or ()):
        return list(map(_in_lower_case, value or ()))
    raise BadCell


def _in_lower_case(members: Cells) -> Cells:
    return {key.lower(): value for key, value in members.items()}


def _place(record: Cells, path: str, value: Any) -> None:
    top, _, rest = path.partition(".")
    if rest and top in STRUCTS:
        record.setdefault(top, {})[rest] = value
    else:
        record[path] = value
