"""Joins the rows over which a table spreads one record's arrays, under headers such as `labels.key`.

A join on UNNEST repeats the other cells in every row, in any order. The console leaves them blank, so that a row means
nothing without the one above it. Neither can be read row by row, which is why this is not in staging.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from slotbook._landing.columns import array_path, column_name, declared_shape, null_words

Cells = dict[str, Any]
Row = tuple[int, str | None]  # the position and the record, which a flawed row lacks

_LOG_IDENTITY = ("insertid", "logname", "timestamp")


def joined(rows: Callable[[], Iterable[Row]]) -> Iterator[Row]:
    """One row for each record, at the position of its first. `rows` is read twice, to know when a record is whole."""
    last_rows = {_identity(block[0]): position for position, block in _blocks(rows()) if len(block) == 1}
    waiting: dict[bytes, tuple[int, list[Cells]]] = {}
    for position, block in _blocks(rows()):
        if len(block) > 1:
            yield position, _record(block, is_repeated=False)
        else:
            identity = _identity(block[0])
            first, earlier = waiting.setdefault(identity, (position, []))
            if position == last_rows[identity]:
                del waiting[identity]
                yield first, _record([*earlier, block[0]], is_repeated=True)
            else:
                earlier.append({name: cell for name, cell in block[0].items() if not _is_own(name, cell)})


def _blocks(rows: Iterable[Row]) -> Iterator[tuple[int, list[Cells]]]:
    """Each row with those that continue it. What follows a flawed row belongs to it, and never to an earlier one."""
    start = 0
    block: list[Cells] = []
    for position, record in rows:
        cells = None if record is None else {_name(key): cell for key, cell in json.loads(record).items()}
        if cells is not None and block and not any(_names_a_record(*item) for item in cells.items()):
            block.append(cells)
            continue
        if block:
            yield start, block
        start, block = position, [] if cells is None else [cells]
    if block:
        yield start, block


_name = lru_cache(maxsize=4096)(column_name)


def _is_blank(cell: Any) -> bool:
    if isinstance(cell, dict):
        return all(map(_is_blank, cell.values()))
    return cell is None or (isinstance(cell, str) and cell in null_words())


def _names_a_record(name: str, cell: Any) -> bool:
    return (isinstance(declared_shape().get(name), str) or name in _LOG_IDENTITY) and not _is_blank(cell)


def _is_element(name: str, cell: Any) -> bool:
    """Whether a cell holds part of one element of an array, and not a whole array or something else."""
    path = array_path(name)
    if path != name:
        return path is not None
    return _is_blank(cell) or not (isinstance(cell, list) or str(cell)[0] in "[{")


def _is_own(name: str, cell: Any) -> bool:
    """Whether a cell is the same in all the rows of a record. Unknown columns may be arrays too."""
    return (name.partition(".")[0] in declared_shape() or name in _LOG_IDENTITY) and not _is_element(name, cell)


def _identity(cells: Cells) -> bytes:
    own = sorted((name, cell) for name, cell in cells.items() if _is_own(name, cell) and not _is_blank(cell))
    return hashlib.blake2b(repr(own).encode(errors="backslashreplace"), digest_size=16).digest()


def _record(rows: list[Cells], *, is_repeated: bool) -> str:
    record: Cells = {}
    elements: dict[str, list[str]] = {}
    for name in dict.fromkeys(name for row in (rows[-1], *rows) for name in row):
        cells = [row[name] for row in rows if name in row]
        path = array_path(name)
        if path and all(_is_element(name, cell) for cell in cells):
            elements.setdefault(path, []).append(name)
            continue
        filled = _distinct(cell for cell in cells if not _is_blank(cell)) or cells[:1]
        record[name] = filled[0] if len(filled) == 1 else filled
    for path, names in elements.items():
        parts = [{name[len(path) + 1 :]: row.get(name) for name in names} for row in rows]
        _place(record, path, _array(parts, _declared_at(path), is_repeated))
    return json.dumps(record, separators=(",", ":"))


def _array(rows: list[Cells], declared: Any, is_repeated: bool) -> list[Any]:
    """`rows` hold the cells below one array, by their names within an element."""
    rows = [part for row in rows for part in _one_element_each(row, declared) if not _is_blank(part)]
    if not isinstance(declared, dict):
        values = [row.get("") for row in rows]
        return _distinct(values) if is_repeated else values
    groups: dict[object, list[Cells]] = {}
    key: object = None
    for index, row in enumerate(rows):
        own = {name: cell for name, cell in row.items() if not isinstance(declared.get(name.split(".")[0]), list)}
        if not _is_blank(own):
            key = repr(own) if is_repeated else index
        groups.setdefault(key, []).append(row)
    return [_element(group, declared, is_repeated) for group in groups.values()]


def _one_element_each(row: Cells, declared: Any) -> list[Cells]:
    """Some tools give each element columns of its own: `labels.0.key`, or for a label, `labels.team`."""
    is_map = isinstance(declared, dict) and declared.keys() == {"key", "value"}
    plain: Cells = {}
    others: dict[str, Cells] = {}
    for name, cell in row.items():
        first, _, rest = name.partition(".")
        if first.isdecimal():
            others.setdefault(first, {})[rest] = cell
        elif is_map and name not in ("", "key", "value"):
            others[name] = {} if _is_blank(cell) else {"key": name, "value": cell}
        else:
            plain[name] = cell
    return [plain, *others.values()]


def _element(rows: list[Cells], declared: dict[str, Any], is_repeated: bool) -> Cells:
    element: Cells = {}
    for name, cell in rows[0].items():
        top = name.partition(".")[0]
        if not isinstance(declared.get(top), list):
            # A label's value may be empty, or any word.
            _place(element, name, ("" if cell is None else cell) if name == "value" else _or_null(cell))
        elif name == top and (isinstance(cell, list) or str(cell).startswith("[")):
            element[top] = _whole_array(cell)
        elif top not in element:
            parts = [{key[len(top) + 1 :]: row[key] for key in row if key.partition(".")[0] == top} for row in rows]
            element[top] = _array(parts, declared[top][0], is_repeated)
    return element


def _whole_array(cell: Any) -> Any:
    try:
        return json.loads(cell) if isinstance(cell, str) else cell
    except ValueError:
        return cell


def _or_null(cell: Any) -> Any:
    return None if _is_blank(cell) else cell


def _distinct(values: Iterable[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())


def _declared_at(path: str) -> Any:
    declared: Any = declared_shape()
    for part in path.split("."):
        declared = declared[part]
    return declared[0]


def _place(target: Cells, path: str, value: Any) -> None:
    """An empty array does not bring a struct into being."""
    *parents, last = path.split(".")
    if parents and value in ([], None):
        target.setdefault(parents[0], None)
        return
    for parent in parents:
        if not isinstance(target.get(parent), dict):
            target[parent] = {}
        target = target[parent]
    if value != [] or not target.get(last):
        target[last] = value
