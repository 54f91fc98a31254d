"""Reads the rows of one bill that SQL could not pass as they are, and tallies the money that names no service."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from slotbook._landing.bills.nesting import (
    BadCell,
    Cells,
    Charge,
    cells_of,
    identity,
    is_continuation,
    is_spread,
    number_texts,
)
from slotbook._landing.bills.notation import Numbers
from slotbook._landing.inputs import Bill, Refusal

# A spreadsheet keeps six digits of a long number. BigQuery and pandas write all that there are.
_ROUNDED = re.compile(r"-?\d[.,]\d{2,5}E\+\d+")
_ACCOUNT_WIDE = re.compile(r"tax|rounding.error|adjustment", re.I)
_MOST_ALIKE = 100  # how many charges back a row of a join looks for its own, which keeps the time linear


class Row(NamedTuple):
    position: int
    record: str
    is_bigquery: bool  # else it names no service


class Outcome(NamedTuple):
    position: int
    record: str
    flaw: str | None


def read_charges(rows: Callable[[], Iterable[Row]], bill: Bill) -> Iterator[Outcome]:
    """`rows` is read twice: for its notation and where each charge ends, and then for the charges."""
    numbers = Numbers()
    last_rows: dict[bytes, int] = {}
    for row, block in _blocks(rows()):
        for cells in block:
            for path, text in number_texts(cells).items():
                if _ROUNDED.fullmatch(text):
                    raise Refusal(f"has numbers that a spreadsheet rounded: {text} in {path}. Load the original export")
                numbers.see(text, f"in {path}")
        if len(block) == 1 and is_spread(block[0]):
            last_rows[identity(block[0])] = row.position
    numbers.settle(expects_points=True)

    waiting: dict[bytes, list[Charge]] = {}
    for row, block in _blocks(rows()):
        charges = [Charge(row.position, block)]
        if len(block) == 1 and is_spread(block[0]):
            key = identity(block[0])
            alike = waiting.setdefault(key, [])
            is_taken = any(charge.takes(block[0]) for charge in reversed(alike[-_MOST_ALIKE:]))
            bill.has_repeated_costs |= is_taken or len(alike) > _MOST_ALIKE
            alike += [] if is_taken else charges
            charges = waiting.pop(key) if last_rows[key] == row.position else []
        for charge in charges:
            if outcome := _outcome(row, charge, numbers, bill):
                yield outcome


def _blocks(rows: Iterable[Row]) -> Iterator[tuple[Row, list[Cells]]]:
    """Each row with those that continue it. After a gap, they continue a row that was skipped or is set aside."""
    head: tuple[Row, list[Cells]] | None = None
    for row in rows:
        try:
            cells = cells_of(row.record)
        except (ValueError, RecursionError):  # DuckDB is more lenient than Python
            raise Refusal(f"is not standard JSON at record {row.position}") from None
        if row.position == 1 or not is_continuation(cells):
            if head:
                yield head
            head = row, [cells]
        elif head and row.position == head[0].position + len(head[1]):
            head[1].append(cells)
    if head:
        yield head


def _outcome(row: Row, charge: Charge, numbers: Numbers, bill: Bill) -> Outcome | None:
    try:
        record = charge.nested(numbers)
    except BadCell:
        return Outcome(charge.position, row.record, "cell")
    if row.is_bigquery:
        return Outcome(charge.position, json.dumps(record, default=str, separators=(",", ":")), None)
    cost_type = str(record.get("cost_type") or "")
    # A cost table may lack the column, or word it in another language.
    is_account_wide = cost_type != "Usage" if bill.is_cost_table else _ACCOUNT_WIDE.fullmatch(cost_type)
    amount = _net_cost(record)
    if amount is None or not (is_account_wide or any(record.get("service", {}).values())):
        return Outcome(charge.position, row.record, "no service")
    currency = str(record.get("currency") or "")
    bill.serviceless_count += 1
    bill.serviceless_costs[currency] = bill.serviceless_costs.get(currency, Decimal(0)) + amount
    return None


def _net_cost(record: Cells) -> Decimal | None:
    cost = record.get("unrounded_cost", record.get("cost"))
    credits = [credit.get("amount") or 0 for credit in record.get("credits", ())]
    try:
        amount = sum(Decimal(str(part)) for part in (cost, *credits)) + Decimal(0)
    except ArithmeticError:
        return None
    return amount if amount.is_finite() and amount.adjusted() < 20 else None
