"""`Store.chargeback`."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import UNUSED_RULES, Day, parse_choice, parse_day, parse_month
from slotbook._costs import chargeback as marts
from slotbook._costs import earlier_chargeback
from slotbook._costs.invoice import bill_notes, open_differences
from slotbook._costs.period import Row
from slotbook._costs.warnings import cost_warnings
from slotbook._errors import BadArgumentError
from slotbook._store import StoreOnDisk

_DIMENSIONS = ("owner", "user", "project", "folder", "reservation", "dbt_model")
_OWNER_COLUMNS = ("owner", "sub_owner")
_NAMES = {"owner_name": str, "sub_owner_name": str}
_ESTIMATE_COLUMNS = {
    **{"owner": str, "sub_owner": str, "cost": Decimal, "percent": Decimal, "estimated_cost": Decimal},
    **dict.fromkeys(("job_count", "unpriced_job_count", "slot_ms", "billed_bytes"), int),
    **_NAMES,
    **{"used_cost": Decimal, "unused_cost": Decimal},
}
_INVOICE_COLUMNS = {
    **{"owner": str, "sub_owner": str, "cost": Decimal, "currency": str, "percent": Decimal},
    **dict.fromkeys(("on_demand_cost", "slots_cost", "storage_cost", "other_cost", "credits"), Decimal),
    "rounded_cost": Decimal,
    **_NAMES,
}


def chargeback(
    path: Path, by: str | Iterable[str], unused: str, invoice: str | None, first_day: Day | None, last_day: Day | None
) -> QueryResult:
    dimensions, unused = _dimensions(by), parse_choice(unused, UNUSED_RULES, "unused")
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    month = None if invoice is None else parse_month(invoice, "invoice")
    if first and last and first > last:
        raise BadArgumentError(f"--from {first} is after --to {last}.")
    if month and (first or last):
        raise BadArgumentError("An invoice is shared out whole, so --invoice takes no --from or --to.")
    columns = _shown(_INVOICE_COLUMNS if month else _ESTIMATE_COLUMNS, dimensions)
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db:
        notes = bill_notes(db, month) if month else cost_warnings(db, first, last)
        marts.choose(db, dimensions, unused, first, last)
        if month:
            shares = marts.invoice_shares(db, month)
            notes += open_differences(db, month) if shares else [f"The bill for {month} has no charges."]
            for own in marts.by_currency(shares):
                notes += marts.unmatched_note(own) + _share_notes(own, dimensions, unused)
        elif earlier_chargeback.is_only_answer(db, dimensions, unused):
            shares = earlier_chargeback.shares(db, dimensions[0], first, last)
            columns = {name: kind for name, kind in columns.items() if name not in earlier_chargeback.LATER_COLUMNS}
        else:
            shares = marts.estimate_shares(db)
            notes += _share_notes(shares, dimensions, unused)
            if not shares:
                notes.append("Nothing was billed on these days. `slotbook status` shows which days are loaded.")
        for column, dimension in zip(_OWNER_COLUMNS, dimensions, strict=False):
            if shares and all(getattr(share, column) in marts.NOBODY for share in shares):
                notes += marts.why_unallocated(db, dimension)
    money = [name for name, kind in columns.items() if kind is Decimal and name != "percent"]
    rows = [[getattr(share, name) for name in columns] for share in shares]
    return QueryResult(schema_of(columns, money), rows, store.warning_lines + notes)


def _share_notes(shares: Sequence[Row], dimensions: Sequence[str], unused: str) -> list[str]:
    notes = marts.unused_note(shares) if unused == "hour" else []
    if "owner" in dimensions:
        notes += marts.unowned_note(shares, _OWNER_COLUMNS[dimensions.index("owner")])
    return notes


def _shown(columns: dict[str, type], dimensions: Sequence[str]) -> dict[str, type]:
    """Only folders have a name beside their id."""
    is_shown = {
        "sub_owner": len(dimensions) > 1,
        "owner_name": dimensions[0] == "folder",
        "sub_owner_name": "folder" in dimensions[1:],
    }
    return {name: kind for name, kind in columns.items() if is_shown.get(name, True)}


def _dimensions(given: str | Iterable[str]) -> list[str]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    dimensions = list(dict.fromkeys(map(_dimension, several)))
    if not 1 <= len(dimensions) <= 2:
        raise BadArgumentError(f"Give one or two dimensions, not {len(dimensions)}.", "by")
    return dimensions


def _dimension(given: object) -> str:
    text = given if isinstance(given, str) else ""
    kind, _, key = text.partition(":")
    if text.lower() in _DIMENSIONS:
        return text.lower()
    if kind.lower() == "label" and key:
        return f"label:{key}"
    raise BadArgumentError(f"{given!r} is not {', '.join(_DIMENSIONS)} or label:KEY, such as label:team.", "by")
