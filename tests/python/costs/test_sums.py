"""Under any ledger and any bill, every chargeback adds up, and so does the reconciliation.

The warehouse's own views run on generated tables that stand in for their inputs, so a case needs no dbt run.
"""

import random
import shutil
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

import duckdb
import pyarrow as pa
import pytest

from slotbook._costs.chargeback import choose

DIMENSIONS = ["owner", "user", "project", "folder", "reservation", "dbt_model", "label:team"]
MONTHS = ["2025-05", "2025-06", "2025-07"]
INPUTS = ["int_ledger", "int_job_work", "billed_costs", "storage_costs", "int_owner_rules"]


def money(nanos):
    return None if nanos is None else Decimal(nanos).scaleb(-9)


def size(pick):
    return pick.choice([0, 1, 2, pick.randrange(10**4), pick.randrange(10**13)])


def place(pick):
    return {
        "billing_date": date(2025, 5, 30) + timedelta(days=pick.choice([0, 1, 2, 3, 31, 32])),
        "region": pick.choice(["us", "us", "eu", "mars-north1"]),
        "project_id": pick.choice(["shop", "lab", "fin"]),
        "labels": [{"key": key, "value": pick.choice(["red", "blue", ""])} for key in pick.sample(["team", "env"], 1)],
    }


def ledger_row(pick, number):
    model = pick.choice(["on_demand", "on_demand", "capacity", "capacity", "free", None])
    is_idle = model == "capacity" and pick.random() < 0.3
    cost = None if model is None or pick.random() < 0.1 else 0 if model == "free" else size(pick)
    used = cost and (0 if is_idle else pick.randint(0, cost) if model == "capacity" else cost)
    doubt = pick.choice([None, None, "cancelled", "children_not_loaded", "held_slots_unknown", "used_more_than_held"])
    return place(pick) | {
        "job_key": None if is_idle else number,
        "job_id": None if is_idle else f"job{number}",
        "user_email": pick.choice(["ann", "bob", None]),
        "pricing_model": model,
        "reservation_id": pick.choice(["a:US.x", "a:us.x", "a:US.y", None]) if model == "capacity" else None,
        "edition": pick.choice(["ENTERPRISE", "STANDARD", None]),
        "is_idle": is_idle,
        "is_last_row": not is_idle,
        "is_spark": model == "capacity" and not is_idle and pick.random() < 0.1,
        "slot_ms": None if is_idle else size(pick),
        "billed_bytes": size(pick),
        "cost_nanos": cost,
        "used_nanos": used,
        "is_estimated": bool(doubt) and cost is not None,
        "estimate_reason": doubt if cost is not None else None,
        "unpriced_reason": "hidden_bytes" if cost is None else None,
    }


def bill_row(pick, jobs):
    currency, rate = pick.choice([("USD", 1.0), ("USD", 1.0), ("EUR", 0.91837), ("IDR", 16234.5)])
    gross, credits = (size(pick) * round(rate) * pick.choice(signs) for signs in ([1, 1, -1], [0, -1]))
    row = place(pick) | {"job_id": pick.choice([None, None, "absent", "script_job_a_0"])}
    if pick.random() < 0.4:
        row |= {name: value for name, value in pick.choice(jobs).items() if name in row}
    row |= dict.fromkeys(pick.sample(["region", "project_id", "billing_date"], pick.choice([0, 0, 0, 1])))
    return row | {
        "invoice_month": pick.choice(MONTHS),
        "source": pick.choice(["detailed"] * 8 + ["standard", "cost_table"]),
        "usage_start_time": datetime(2025, 6, 1, 18),
        "last_billing_date": pick.choice([None, None, date(2025, 6, 30)]),
        "dataset_id": pick.choice([None, "sales"]),
        "category": pick.choice(["on_demand", "on_demand", "slots", "slots", "storage", "spark", "other"]),
        "cost_type": pick.choice(["regular"] * 6 + ["tax", "adjustment", "rounding_error"]),
        "is_correction": pick.random() < 0.1,
        "is_commitment": pick.random() < 0.3,
        "edition": pick.choice(["ENTERPRISE", "ENTERPRISE_PLUS", None]),
        "price_sku": pick.choice(["enterprise", "enterprise_annual", None]),
        "billed_bytes": pick.choice([None, size(pick), -size(pick)]),
        "slot_ms": pick.choice([None, size(pick)]),
        "currency": currency,
        "conversion_rate": rate,
        "list_cost": money(pick.choice([None, gross, size(pick)])),
        "gross_cost": money(gross),
        "credits": money(credits),
        "cost": money(gross + credits),
    }


def rule(pick, line):
    field, pattern = pick.choice([("user", "a*"), ("project", "*a*"), ("label:team", "red"), ("dataset", "sales")])
    return {
        "line": line,
        "owner": f"team{line % 3}",
        "field": field,
        "pattern": pattern,
        "valid_to": date(2025, 6, line),
    }


@pytest.fixture(scope="module")
def warehouse(blank, tmp_path_factory):
    with duckdb.connect(
        shutil.copy(blank.workspace.store.path / "warehouse.duckdb", tmp_path_factory.mktemp("sums"))
    ) as db:
        views = {name for (name,) in db.execute("select view_name from duckdb_views()").fetchall()}
        for name in INPUTS:
            db.execute(f"create table shape_of_{name} as from slotbook.{name} limit 0")
        for name in INPUTS:
            db.execute(f"drop {'view' if name in views else 'table'} slotbook.{name}")
        yield db


def fill(db, pick):
    """Returns the ledger and the bill."""
    ledger = [ledger_row(pick, number) for number in range(pick.choice([3, 40, 200]))]
    jobs = [row for row in ledger if not row["is_idle"]]
    bill = [bill_row(pick, jobs) for _ in range(pick.choice([3, 40, 200]))]
    storage = [place(pick) | {"dataset_id": pick.choice("abc"), "cost": money(size(pick))} for _ in range(20)]
    rules = [rule(pick, line) for line in range(1, pick.choice([1, 5]))]
    for name, rows in zip(INPUTS, (ledger, jobs, bill, storage, rules), strict=True):
        schema = db.sql(f"from shape_of_{name}").to_arrow_table().schema
        db.register("generated", pa.Table.from_pylist(rows, schema))
        db.execute(f"create or replace table slotbook.{name} as from generated")
    return ledger, bill


@pytest.mark.parametrize("seed", range(12))
def test_everything_adds_up(warehouse, seed):
    pick = random.Random(seed)
    ledger, bill = fill(warehouse, pick)
    invoices = {}
    for row in bill:
        invoice = (row["invoice_month"], row["currency"])
        invoices[invoice] = invoices.get(invoice, 0) + row["cost"]
    invoices = {invoice: total for invoice, total in invoices.items() if total}

    def totals(amount, rows):
        query = f"select invoice_month, currency, sum({amount}) from slotbook.{rows} group by all"
        return {(month, currency): total for month, currency, total in warehouse.execute(query).fetchall() if total}

    first_day = pick.choice([None, date(2025, 6, 1)])
    choose(warehouse, pick.sample(DIMENSIONS, 1 + seed % 2), ["hour", "period", "apart"][seed % 3], first_day, None)
    chosen = [row for row in ledger if row["billing_date"] >= (first_day or date.min)]
    assert warehouse.execute("""
        select coalesce(sum(cost), 0), coalesce(sum(used_cost), 0), coalesce(sum(job_count), 0),
            count(*) filter (where used_cost < 0 or unused_cost < 0 or used_cost + unused_cost != cost)
        from slotbook.chargeback
    """).fetchall() == [
        (
            money(sum(row["cost_nanos"] or 0 for row in chosen)),
            money(sum(row["used_nanos"] or 0 for row in chosen)),
            sum(row["is_last_row"] for row in chosen),
            0,
        )
    ]
    assert totals("cost", "invoice_chargeback") == invoices
    in_cents = {invoice: total.quantize(Decimal("0.01"), ROUND_HALF_UP) for invoice, total in invoices.items()}
    rounded = totals("rounded_cost", "invoice_chargeback where abs(rounded_cost - cost) < 0.01")
    assert rounded == {invoice: total for invoice, total in in_cents.items() if total}
    assert totals("amount", "reconciliation where line != 'invoice'") == invoices
    estimates = totals("amount / conversion_rate", "reconciliation where line = 'estimate'")
    for month in {row["invoice_month"] for row in bill}:
        in_dollars = sum(amount for (billed, _), amount in estimates.items() if billed == month)
        own = money(sum(row["cost_nanos"] or 0 for row in ledger if f"{row['billing_date']:%Y-%m}" == month))
        assert in_dollars == pytest.approx(float(own), abs=1e-6)
