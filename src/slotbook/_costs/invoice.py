"""An invoice month: whether its bill is loaded, and why its total may still change."""

import calendar
from datetime import date

import duckdb

from slotbook._costs.period import named_rows
from slotbook._errors import NotFoundError


def days_of(month: str) -> tuple[date, date]:
    first = date.fromisoformat(f"{month}-01")
    return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])


def bill_notes(db: duckdb.DuckDBPyConnection, month: str) -> list[str]:
    """Refuses a month with no bill."""
    bills = named_rows(db, "from slotbook.billed_months order by invoice_month, billing_account_id, currency")
    own = [bill for bill in bills if bill.invoice_month == month]
    if not own:
        loaded = ", ".join(dict.fromkeys(bill.invoice_month for bill in bills))
        raise NotFoundError(
            f"No bill is loaded for {month}. "
            + (f"The store has one for {loaded}. " if loaded else "")
            + "Give `slotbook load` that month's Cloud Billing export, or its cost table."
        )
    notes = list(dict.fromkeys(bill.warning for bill in own if bill.warning))
    if provisional := [bill.provisional_from for bill in own if bill.provisional_from]:
        notes.append(
            f"The bill for {month} is provisional: rows for {min(provisional)} and later may still arrive. "
            "Load a newer export before you send this on."
        )
    if len(currencies := sorted({bill.currency for bill in own})) > 1:
        notes.append(f"{month} was billed in {' and '.join(currencies)}. Each has its own rows and its own total.")
    return notes
