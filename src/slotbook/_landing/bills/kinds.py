"""The columns of Cloud Billing's exports, and how a bill's row is told from what looks like one."""

import re
from collections.abc import Collection
from functools import lru_cache

EXPORT = "billing_exports"
COST_TABLE = "cost_tables"
BILLS = (EXPORT, COST_TABLE)

STRUCTS = {
    "service": "id description",
    "sku": "id description",
    "project": "id number name labels ancestry_numbers ancestors",
    "location": "location country region zone",
    "resource": "name global_name",
    "price": "effective_price tier_start_amount unit pricing_unit_quantity list_price effective_price_default "
    "list_price_consumption_model",
    "subscription": "instance_id",
    "usage": "amount unit amount_in_pricing_units pricing_unit",
    "invoice": "month publisher_type",
    "adjustment_info": "id description mode type",
    "consumption_model": "id description applied_subscription_instance_id",
}
ARRAYS = {
    "labels": "key value",
    "system_labels": "key value",
    "project.labels": "key value",
    "project.ancestors": "resource_name display_name",
    "tags": "key value inherited namespace",
    "credits": "name amount full_name id type",
}
SCALARS = {
    *("billing_account_id", "usage_start_time", "usage_end_time", "export_time", "transaction_type", "seller_name"),
    *("cost", "currency", "currency_conversion_rate", "cost_type", "cost_at_list"),
}
NUMBER = re.compile(r"cost|cost_at_\w+|currency_conversion_rate|(usage|credits(\.\d+)?)\.amount\w*|price\.(?!unit$)\w+")

_PATHS = {
    f"{parent}.{field}".replace(".", "_"): f"{parent}.{field}"
    for parent, fields in (STRUCTS | ARRAYS).items()
    for field in fields.split()
}
_REQUIRED = ("cost", "currency", "service", "sku", "usage_start_time", "invoice.month")
_OWN_COLUMNS = {"billing_account_id", "usage_start_time", "usage_end_time", "sku", "invoice"}
_COMMON_COLUMNS = {"cost", "currency", "service", "credits", "export_time", "cost_type"}

INSTEAD = "Load the standard or detailed usage cost export, or the CSV of the console's Cost table page"
PRICE_LIST = f"is Cloud Billing's list of prices, and has no charges. {INSTEAD}. Contract rates go in prices.csv"


@lru_cache(maxsize=4096)
def path_of(header: str) -> str:
    """`Service Description` and `service_description` are `service.description`. A label's key keeps its case."""
    name = re.sub(r"\[(\d+)\]", r".\1", header.strip("\ufeff "))
    if (label := re.fullmatch(r"(?i)(.*labels)\.([^.]+)", name)) and label[2].lower() not in ("key", "value"):
        return f"{path_of(label[1])}.{label[2]}"
    name = re.sub(r"\s+", "_", name.lower())
    return _PATHS.get(name, name)


def export_columns(keys: Collection[str]) -> list[str]:
    return list(dict.fromkeys(path_of(key).partition(".")[0] for key in keys))


def bill_kind(names: set[str]) -> tuple[str] | str | None:
    """The kind of a row with these columns, or why it cannot be used. None if it is not from Cloud Billing."""
    if "job_id" in names and names & {"creation_time", "job_creation_time"}:
        return None
    if {"invoice_number", "invoice_month", "currency_exchange_rate"} <= names:
        return (COST_TABLE,)
    if len({name.replace("_", "") for name in names} & {"billedcost", "effectivecost", "chargeperiodstart"}) > 1:
        return f"is a FOCUS export, which slotbook does not read. {INSTEAD}"
    if names & {"pricing_as_of_time", "billing_account_price"} or (
        {"sku", "list_price"} <= names and "cost" not in names
    ):
        return PRICE_LIST
    columns = set(export_columns(names))
    return (EXPORT,) if columns & _OWN_COLUMNS and len(columns & (_OWN_COLUMNS | _COMMON_COLUMNS)) > 1 else None


def missing_columns(columns: Collection[str]) -> list[str]:
    return [name for name in _REQUIRED if name.partition(".")[0] not in columns]
