"""The four kinds of storage record: both billing models, a clone, a deleted table, and days with no timeline."""

GIB = 2**30


def names(dataset, name):
    return {"project_id": "analytics", "table_schema": dataset, "table_name": name}


def table(dataset, name, gib, **columns):
    sizes = {
        "total_logical_bytes": 12 * gib * GIB,
        "active_logical_bytes": 8 * gib * GIB,
        "long_term_logical_bytes": 4 * gib * GIB,
        "current_physical_bytes": 3 * gib * GIB,
        "total_physical_bytes": 4 * gib * GIB,
        "active_physical_bytes": 3 * gib * GIB,
        "long_term_physical_bytes": gib * GIB,
        "time_travel_physical_bytes": gib * GIB,
        "fail_safe_physical_bytes": 777,
    }
    facts = {"creation_time": "2025-05-20 12:00:00.123 UTC", "deleted": False, "table_type": "BASE TABLE"}
    return names(dataset, name) | sizes | facts | columns


def table_storage():
    return [
        table("sales", "orders", 100),
        table("sales", "orders_copy", 100, table_type="CLONE"),
        table("books", "ledger", 3, region="EU"),
        table("logs", "requests", 7),
        table("audit", "trail", 900),
        table("old", "forgotten", 50, creation_time="2024-01-01 00:00:00 UTC", storage_last_modified_time="2024-01-02"),
        table("logs", "dropped", 1, deleted=True, table_deletion_time="2025-06-01 09:00:00 UTC"),
        table("craters", "depths", 1, region="mars-north1"),
    ]


def usage(day, dataset, name, model, active, long_term=0, **columns):
    row = names(dataset, name) | {"usage_date": day} | columns
    for each in ("logical", "physical"):
        for age, mib_seconds in {"total": active + long_term, "active": active, "long_term": long_term}.items():
            row[f"billable_{age}_{each}_usage"] = str(mib_seconds if each == model else 0)
    return row


def usage_timeline(*days):
    return [
        row
        for day in days
        for row in (
            usage(day, "sales", "orders", "logical", 70_778_880_001, 35_389_440_000),
            usage(day, "logs", "requests", "physical", 1_857_945_607, 619_315_200),
            usage(day, "books", "ledger", "logical", 2_123_366_400, region="EU"),
        )
    ]


def schemata():
    return [
        {"catalog_name": "analytics", "schema_name": name, "location": location, "creation_time": "2025-05-20 11:00:00"}
        for name, location in {"sales": "US", "logs": "US", "books": "EU"}.items()
    ]


def schemata_options():
    options = [
        ("logs", "storage_billing_model", "STRING", '"PHYSICAL"'),
        ("audit", "storage_billing_model", "STRING", '"PHYSICAL"'),
        ("logs", "max_time_travel_hours", "INT64", "48"),
        ("sales", "labels", "ARRAY<STRUCT<STRING, STRING>>", '[STRUCT("team", "shop"), STRUCT("tier", "")]'),
    ]
    columns = ("schema_name", "option_name", "option_type", "option_value")
    return [{"catalog_name": "analytics"} | dict(zip(columns, option, strict=True)) for option in options]
