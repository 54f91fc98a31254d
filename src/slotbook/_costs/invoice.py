"""An invoice month: whether its bill is loaded, and why its total may still change."""

import duckdb

from slotbook._costs.period import named_rows
from slotbook._errors import NotFoundError
from slotbook._store.database import literal
from slotbook._wording import to_the_cent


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


def open_differences(db: duckdb.DuckDBPyConnection, month: str) -> list[str]:
    """The lines of the reconciliation that put a share of the invoice in doubt."""
    rows = db.execute(f"""
        select line, amount, currency from slotbook.reconciliation
        where invoice_month = {literal(month)} and is_open and abs(amount) >= 0.01
        order by currency, line_number
    """).fetchall()
    if not rows:
        return []
    listed = ", ".join(f"{line} {to_the_cent(amount)} {currency}" for line, amount, currency in rows)
    return [
        f"The bill and the loaded work disagree: {listed}. A charge that names no job is shared among the loaded work "
        f"all the same, so read `slotbook reconcile --month {month}` before you send this on."
    ]
