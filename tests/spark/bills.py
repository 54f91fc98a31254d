"""Bills for the jobs in history.py: every format, two accounts and currencies, repeats and a broken row."""

from datetime import datetime, timedelta

from support import TIB

BIGQUERY = {"id": "24E6-581D-38E5", "description": "BigQuery"}
RESERVATIONS = {"id": "16B8-3DDA-9F10", "description": "BigQuery Reservation API"}
ENTERPRISE = "BigQuery Enterprise Edition for US (multi-region)"
EUROS = {"billing_account_id": "000000-BBBBBB-222222", "currency": "EUR", "currency_conversion_rate": 0.87}

COST_TABLE = """Invoice number,4000000001,
Invoice date,2025-{month}-30,
Billing account ID,000000-AAAAAA-111111,
Currency,USD,
Currency exchange rate,1,
Project ID,Service description,SKU description,Credit type,Cost type,Usage start date,Usage end date,Usage amount,\
Usage unit,Unrounded cost ($),Cost ($)
analytics,BigQuery,Analysis,,Usage,2025-{month}-01,2025-{month}-30,200,tebibyte,"1,125.004",1125.00
analytics,BigQuery,Analysis,PROMOTION,Usage,2025-{month}-01,2025-{month}-30,,,-25,-25.00
analytics,BigQuery,Active Logical Storage,,Usage,2025-{month}-01,2025-{month}-30,50,gibibyte month,1,1.00
,,,,Total,,,,,1101.004,1101.00
"""


def row(sku, cost, hour="2025-06-02 06:00:00", **columns):
    start = datetime.fromisoformat(hour)
    return {
        "billing_account_id": "000000-AAAAAA-111111",
        "invoice": {"month": "202506"},
        "cost_type": "regular",
        "service": BIGQUERY,
        "sku": {"id": "0000-0000-0000", "description": sku},
        "usage_start_time": f"{start} UTC",
        "usage_end_time": f"{start + timedelta(hours=1)} UTC",
        "export_time": f"{start + timedelta(hours=13.5)} UTC",
        "project": {"id": "analytics", "number": "1"},
        "location": {"location": "us"},
        "labels": [],
        "credits": [],
        "cost": cost,
        "currency": "USD",
        "currency_conversion_rate": 1,
    } | columns


def resource(kind, name):
    return {"name": name, "global_name": f"//bigquery.googleapis.com/projects/analytics/{kind}/{name}"}


def analysis(cost, tib, **columns):
    usage = {"amount": int(tib * TIB), "unit": "bytes", "amount_in_pricing_units": tib, "pricing_unit": "tebibyte"}
    return row("Analysis", cost, usage=usage, **columns)


def slots(sku, cost, seconds, **columns):
    usage = {"amount": seconds, "unit": "seconds", "amount_in_pricing_units": seconds / 3600, "pricing_unit": "hour"}
    return row(sku, cost, service=RESERVATIONS, usage=usage, **columns)


def detailed_export():
    credits = [{"type": "PROMOTION", "amount": -0.333333}, {"type": "DISCOUNT", "amount": -1e-06}]
    stored = row(
        "Active Logical Storage",
        0.027777,
        resource=resource("datasets", "sales"),
        labels=[{"key": "team", "value": "zoë's \\ team"}],
        usage={"amount": 3.8654705664e15, "unit": "byte-seconds"},
    )
    notebook = [{"key": "goog-bq-feature-type", "value": "BQ_STUDIO_NOTEBOOK"}]
    return [
        analysis(0, 1, resource=resource("jobs", "logged"), cost_at_list=0),
        analysis(5.625, 1, resource=resource("jobs", "child"), cost_at_list=6.25, credits=credits),
        analysis(2.8125, 0.5, resource=resource("jobs", "cancelled")),
        analysis(11.25, 2, resource=resource("jobs", "never_loaded"), location={"location": "europe"}),
        analysis(0.043945, 2**-7, resource=resource("jobs", "parquet_1"), hour="2025-05-30 07:00:00"),
        analysis(-5.625, -1, hour="2025-05-01 07:00:00", adjustment_info={"id": "1", "mode": "COMPLETE_NEGATION"}),
        slots(ENTERPRISE, 0.45, 30_000),
        slots(ENTERPRISE, 1.234567, 82_304, hour="2025-06-02 07:00:00"),
        slots(ENTERPRISE.replace(" for", " 1 Year for"), 4.866666, 365_000),
        slots("Analysis Slots Attribution", 0, 9),
        slots("BigQuery Standard Edition for Iowa (us-central1)", 0.012256, 1103, labels=notebook),
        stored,
        stored,
        row("Active Physical Storage (US)", 0.01, resource=resource("datasets", "logs")),
        row("Streaming Insert", 0.25),
        row("A charge with no rule", 0.125, project=None),
        row("Cores", 99, service={"id": "6F81-5844-456A", "description": "Compute Engine"}),
    ]


def broken_export():
    return [analysis("n/a", 1, resource=resource("jobs", "broken"), hour="2025-06-03 07:00:00")]


def standard_export():
    """May, which has no other export, and a second account's June."""
    may = {"hour": "2025-05-30 14:00:00", "invoice": {"month": "202505"}}
    return [
        analysis(0.087890, 2**-6, labels=[{"key": "team", "value": "t0"}], **may),
        row("Long Term Logical Storage", 0.5, **may),
        analysis(4.89375, 1, project={"id": "elsewhere"}, **EUROS),
        slots(ENTERPRISE, 0.1, 7000, project={"id": "elsewhere"}, **EUROS),
    ]


def cost_tables(workspace):
    """April's stands, and June's gives way to the export."""
    return [workspace.write(f"Cost table {month}.csv", COST_TABLE.format(month=month)) for month in ("04", "06")]
