"""Turns usage into rows of Cloud Billing's detailed export, with the invented company's contract and credit."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal
from typing import NamedTuple

from slotbook._demo.company import JUNE, Project, timestamp
from slotbook._demo.plans import Row

_ACCOUNT = "000000-DE0000-000001"
_HOUR = 3600
_PROMOTION = Decimal(500)
_PROMOTION_BEGINS = 15 * 24  # the hour of the month


class Unit(NamedTuple):
    name: str
    priced_as: str
    per_priced: int


@dataclass(frozen=True)
class Sku:
    service: tuple[str, str]
    id: str
    description: str
    unit: Unit
    list_price: Decimal
    discount: Decimal = Decimal(0)
    free_units: int = 0  # of the priced unit, for the whole account


@dataclass(frozen=True)
class Usage:
    sku: Sku
    project: Project
    hour: int  # of the month
    amount: int
    hours: int = 1
    resource: tuple[str, str] | None = None  # such as jobs and a job's id
    labels: dict[str, str] = field(default_factory=dict)
    location: str | None = None  # where it is not the project's
    hours_late: int = 0


def invoice(usages: Iterable[Usage], seed: int) -> Iterator[Row]:
    delays = random.Random(seed)
    used: Counter[Sku] = Counter()
    promotion = _PROMOTION
    for usage in sorted(usages, key=lambda usage: usage.hour):
        sku = usage.sku
        # Usage that is billed late still falls in its own month's tiers, whose free part is long gone.
        free = min(usage.amount, max(0, sku.free_units * sku.unit.per_priced - used[sku])) if usage.hour >= 0 else 0
        used[sku] += free
        exported = usage.hour + usage.hours + usage.hours_late + delays.randint(2, 24)
        for amount, list_price in ((free, Decimal(0)), (usage.amount - free, sku.list_price)):
            if not amount:
                continue
            units = Decimal(amount) / sku.unit.per_priced
            price = list_price * (1 - sku.discount)
            cost = _cut_off(units * price)
            credit = min(cost, promotion) if usage.hour >= _PROMOTION_BEGINS and sku.discount else Decimal(0)
            promotion -= credit
            credits = [{"name": "Migration credit", "type": "PROMOTION", "amount": -float(credit)}] if credit else []
            yield _what_was_used(usage) | {
                "export_time": _time(exported),
                "usage": {
                    "amount": amount,
                    "unit": sku.unit.name,
                    "amount_in_pricing_units": float(round(units, 9)),
                    "pricing_unit": sku.unit.priced_as,
                },
                "price": {"effective_price": str(price), "tier_start_amount": sku.free_units if list_price else 0},
                "cost": float(cost),
                "cost_at_list": float(_cut_off(units * list_price)),
                "credits": credits,
            }


def _time(hour_of_month: int) -> str:
    return timestamp((24 * JUNE.start + hour_of_month) * _HOUR)


def _cut_off(cost: Decimal) -> Decimal:
    return cost.quantize(Decimal("0.000001"), ROUND_DOWN)


def _what_was_used(usage: Usage) -> Row:
    project, (service_id, service) = usage.project, usage.sku.service
    resource = usage.resource and {
        "name": usage.resource[1],
        "global_name": f"//bigquery.googleapis.com/projects/{project.id}/{'/'.join(usage.resource)}",
    }
    return {
        "billing_account_id": _ACCOUNT,
        "invoice": {"month": "202506"},
        "cost_type": "regular",
        "currency": "USD",
        "currency_conversion_rate": 1,
        "service": {"id": service_id, "description": service},
        "sku": {"id": usage.sku.id, "description": usage.sku.description},
        "usage_start_time": _time(usage.hour),
        "usage_end_time": _time(usage.hour + usage.hours),
        "project": {"id": project.id, "number": str(project.number), "name": project.id},
        "location": {
            "location": usage.location or {"eu": "europe"}.get(project.region, project.region),
            "region": usage.location,
        },
        "resource": resource,
        "labels": [{"key": key, "value": value} for key, value in usage.labels.items()],
    }
