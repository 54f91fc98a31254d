"""`Store.reconcile`."""

from decimal import Decimal
from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import parse_month
from slotbook._costs.invoice import bill_notes
from slotbook._errors import SlotbookError
from slotbook._store import StoreOnDisk
from slotbook._store.database import literal

_COLUMNS = {"line": str, "amount": Decimal, "currency": str, "detail": str}


def reconcile(path: Path, month: str) -> QueryResult:
    month, store = parse_month(month, "month"), StoreOnDisk(path)
    in_month = f"invoice_month = {literal(month)}"
    with store.reading(lets_writers_in=True) as db:
        notes = bill_notes(db, month)
        billed = db.execute(f"select distinct currency from slotbook.billed_months where {in_month}").fetchall()
        lines = db.execute(f"""
            select {", ".join(_COLUMNS)} from slotbook.reconciliation where {in_month} order by currency, line_number
        """).fetchall()
    if lacking := sorted({currency for (currency,) in billed} - {currency for _, _, currency, _ in lines}):
        raise SlotbookError(
            f"The bill for {month} gives no exchange rate for {' and '.join(lacking)}, and slotbook's estimate is in "
            "US dollars. Load an export with currency_conversion_rate, or the cost table with its header lines. "
            f"`slotbook chargeback --invoice {month}` needs no rate."
        )
    return QueryResult(schema_of(_COLUMNS, money=["amount"]), lines, store.warning_lines + notes)
