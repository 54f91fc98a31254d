"""Takes records out of their containers: arrays, pages of a listing, and CloudEvent envelopes."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from slotbook._landing import limits
from slotbook._landing.recognition import Shape, list_key
from slotbook._store.database import literal

# `gcloud projects get-ancestors` prints one chain as a flat array, whose elements mean nothing alone.
_IS_ANCESTRY = "list_sort(json_keys(record, '$[0]')) = ['id', 'type']"
_ANCESTRY = """
    json_object('ancestor', list_transform(json_extract(record, '$[*]'), lambda step: json_object('resourceId', step)))
"""
_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")
_REST_OF_LINE = re.compile(r".*\n?")


def unwrapped(table: str, containers: Iterable[Shape]) -> str:
    """The rows of `table`, in order, with each container replaced by what it holds."""
    cases = " ".join(f"when shape = {literal(shape.text)} then {_contents(shape)}" for shape in containers)
    return f"""
        select batch, file, line, (position, item_number) as ordinality, item as record,
            case when item is null then 'unreadable' end as flaw
        from (
            select * exclude (items), unnest(items) as item, unnest(range(len(items))) as item_number
            from (select * exclude (record), case {cases} else [record] end as items from {table})
        )
    """


def _contents(shape: Shape) -> str:
    assert shape.contents
    found = f"json_extract(record, {literal(shape.contents)})"
    if shape.contents == "$[*]":
        found = f"case when {_IS_ANCESTRY} then [{_ANCESTRY}] else {found} end"
    items = found if shape.contents.endswith("[*]") else f"[{found}]"
    return f"list_transform({items}, lambda item: coalesce(cast(item as varchar), 'null'))"


def in_small_pages(path: Path, *, is_array: bool) -> Iterator[bytes]:
    """The file with a container for each record. DuckDB reserves 13 to 26 times a document's size to parse it."""
    decoder = json.JSONDecoder()
    separator = "," if is_array else "\n"
    with path.open(encoding="utf-8", errors="surrogateescape", newline="") as content:
        text, start = "", 0
        while True:
            if len(text) - start < limits.DOCUMENT_BYTES and (more := content.read(limits.CHUNK_BYTES)):
                text, start = text[start:] + more, 0
                continue
            if start == len(text):
                return
            pages: Iterable[str] = ()
            if is_array:
                end, is_array = text.index("[") + 1, False
            elif (end := _end_of(_BETWEEN_DOCUMENTS, text, start)) == start:
                try:
                    document, end = decoder.raw_decode(text, start)
                    pages = _pages(document, separator) if end - start > limits.MIB else ()
                except (ValueError, RecursionError):  # DuckDB will say what is wrong
                    end = _end_of(_REST_OF_LINE, text, start)
            yield ("".join(pages) or text[start:end]).encode(errors="surrogateescape")
            start = end


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    return match.end() if (match := pattern.match(text, start)) else start


def _pages(document: object, separator: str) -> Iterator[str]:
    pages: list[object] = []
    if isinstance(document, list):
        pages = [[item] for item in document]
    elif isinstance(document, dict) and (key := list_key(tuple(document))) and isinstance(document[key], list):
        pages = [document | {key: [item]} for item in document[key]]
    for index, page in enumerate(pages):
        yield (separator if index else "") + json.dumps(page)
