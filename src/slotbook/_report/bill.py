"""The invoices of the report's months, and what storage cost."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from slotbook._costs.period import Row
from slotbook._costs.storage_warnings import storage_warnings
from slotbook._report.scope import Scope

_TOP = 8


@dataclass(frozen=True)
class Invoice:
    """One month in one currency. It has no `lines` if the bill gives no exchange rate."""

    month: date
    currency: str
    cost: Decimal
    storage_cost: Decimal
    provisional_from: date | None
    warnings: list[str]
    lines: list[Row]


@dataclass(frozen=True)
class Storage:
    """`datasets` are the costliest of `dataset_count`. `cost` is None if none has a price."""

    cost: Decimal | None
    estimated_cost: Decimal
    has_unpriced_tables: bool
    day_count: int
    datasets: list[Row]
    dataset_count: int
    warnings: list[str]


def invoices(scope: Scope) -> list[Invoice]:
    in_window = f"invoice_month between '{scope.window.first_day:%Y-%m}' and '{scope.window.last_day:%Y-%m}'"
    months = scope.rows(
        f"""select invoice_month, currency, sum(cost) as cost, min(provisional_from) as provisional_from,
            list_sort(list_distinct(list(warning))) as warnings
        from slotbook.billed_months where {in_window} group by all order by invoice_month desc, currency"""
    )
    if not months:
        return []
    stored = scope.rows(
        f"""select invoice_month, currency, sum(cost) as cost from slotbook.billed_costs
        where {in_window} and category = 'storage' group by all"""
    )
    storage = {(row.invoice_month, row.currency): row.cost for row in stored}
    lines = scope.rows(f"from slotbook.reconciliation where {in_window} order by line_number")
    return [
        Invoice(
            month=date.fromisoformat(f"{month.invoice_month}-01"),
            currency=month.currency,
            cost=month.cost,
            storage_cost=storage.get((month.invoice_month, month.currency), Decimal(0)),
            provisional_from=month.provisional_from,
            warnings=month.warnings,
            lines=[
                line for line in lines if (line.invoice_month, line.currency) == (month.invoice_month, month.currency)
            ],
        )
        for month in months
    ]


def stored_datasets(scope: Scope) -> list[Row]:
    """Everyone's, costliest first."""
    return scope.rows("from slotbook.period_storage_costs order by cost desc nulls last, project_id, dataset_id, owner")


def storage_of(scope: Scope, everyones: list[Row]) -> Storage | None:
    datasets = [row for row in everyones if scope.owner in (None, row.owner)]
    if not datasets:
        return None
    costs = [row.cost for row in datasets if row.cost is not None]
    return Storage(
        cost=sum(costs, Decimal(0)) if costs else None,
        estimated_cost=sum((row.estimated_cost for row in datasets), Decimal(0)),
        has_unpriced_tables=any(row.has_unpriced_tables for row in datasets),
        day_count=max(row.day_count for row in datasets),
        datasets=datasets[:_TOP],
        dataset_count=len(datasets),
        warnings=storage_warnings(scope.db, scope.window.first_day, scope.window.last_day) if not scope.owner else [],
    )
