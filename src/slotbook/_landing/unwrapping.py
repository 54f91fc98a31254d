"""Takes records out of their containers: arrays, pages of a listing, and CloudEvent envelopes."""

from collections.abc import Iterable

from slotbook._landing.recognition import Shape
from slotbook._store.database import literal

# `gcloud projects get-ancestors` prints one chain as a flat array, whose elements mean nothing alone.
_IS_ANCESTRY = "list_sort(json_keys(record, '$[0]')) = ['id', 'type']"
_ANCESTRY = """
    json_object('ancestor', list_transform(json_extract(record, '$[*]'), lambda step: json_object('resourceId', step)))
"""


def unwrapped(table: str, containers: Iterable[Shape]) -> str:
    """The rows of `table`, in order, with each container replaced by what it holds."""
    cases = " ".join(f"when shape = {literal(shape.text)} then {_contents(shape)}" for shape in containers)
    return f"""
        select batch, file, line, (position, item_number) as ordinality, item as record,
            case when item is null then 'unreadable' end as flaw
        from (
            select *, unnest(items) as item, unnest(range(len(items))) as item_number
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
