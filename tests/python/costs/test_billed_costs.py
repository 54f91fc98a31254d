"""A random bill, in overlapping files of several forms, from `load` to `billed_costs` and `status`."""

import csv
import io
import json
import random
from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from slotbook import Store

JUNE = datetime.fromisoformat("2025-06-01T07:00:00Z")
CATEGORIES = {"Analysis": "on_demand", "Active Logical Storage": "storage", "A new charge": "other"}
COST_TABLE = """Invoice number,4000000001,
Invoice date,{day},
Currency,CHF,
Billing account ID,Project ID,Service description,SKU description,Cost type,Usage start date,Usage end date,Cost
A,p,BigQuery,Analysis,Usage,{day},{day},{cost}
"""


def charge(start, cost, sku="Analysis", month="202506", credits=(), labels=()):
    return {
        "billing_account_id": "A",
        "service": {"id": "24E6-581D-38E5", "description": "BigQuery"},
        "sku": {"description": sku},
        "usage_start_time": start,
        "export_time": start + timedelta(hours=9, microseconds=123456),
        "project": {"id": "p"},
        "labels": [{"key": key, "value": "x"} for key in labels],
        "resource": {"name": "r"},
        "cost": cost,
        "currency": "CHF",
        "usage": {"amount": 2.0**70, "unit": "byte-seconds"},
        "credits": [{"amount": amount} for amount in credits],
        "invoice": {"month": month},
    }


def random_charge(draw):
    def money():
        return Decimal(draw.randrange(10 ** draw.randrange(1, 14))).scaleb(-6)

    return charge(
        JUNE + timedelta(hours=draw.randrange(10 * 24)),
        money() * draw.choice([1, 1, 1, -1]),
        draw.choice(list(CATEGORIES)),
        credits=[-money() for _ in range(draw.randrange(3))],
        labels=draw.sample("abc", draw.randrange(4)),
    )


def as_json_lines(rows):
    def plain(value):
        return float(value) if isinstance(value, Decimal) else f"{value:%Y-%m-%d %H:%M:%S.%f} UTC"

    return "".join(json.dumps(row, default=plain) + "\n" for row in rows)


def as_strings(rows):
    """With seventeen digits, usage cut to fifteen, whole seconds, and the arrays the other way round."""

    def text(value):
        return f"{float(value):.16E}" if isinstance(value, Decimal) else f"{value:%Y-%m-%d %H:%M:%S}"

    turned = [row | {"labels": row["labels"][::-1], "credits": row["credits"][::-1]} for row in rows]
    return json.dumps([row | {"usage": row["usage"] | {"amount": f"{2**70:.14E}"}} for row in turned], default=text)


def as_csv(rows):
    def cell(value):
        if isinstance(value, datetime):
            return int(value.timestamp()) * 10**6 + value.microsecond
        return json.dumps(value, default=str) if isinstance(value, dict | list) else value

    text = io.StringIO()
    csv.writer(text).writerows([rows[0], *(map(cell, row.values()) for row in rows)])
    return text.getvalue()


def without_resource(row):
    return {name: value for name, value in row.items() if name != "resource"}


@pytest.fixture(scope="module")
def june():
    """Distinct rows, and three files that each hold every one of them up to three times."""
    draw = random.Random(11)
    rows = [random_charge(draw) for _ in range(200)]
    return rows, [Counter({index: draw.randrange(4) for index in range(len(rows))}) for _ in range(3)]


@pytest.fixture(scope="module")
def billed(copy_of, blank, june):
    commands = copy_of(blank)
    write = commands.workspace.write
    rows, files = june
    first, second, third = ([rows[index] for index in counts.elements()] for counts in files)
    april = JUNE - timedelta(days=50)
    stored = without_resource(charge(april, 2, "Active Logical Storage", "202504"))
    commands.run(
        "load",
        write("june.jsonl", as_json_lines(first)),
        write("april-000000000000.jsonl", as_json_lines([charge(april, 1, month="202504")])),
        write("april-000000000001.jsonl", as_json_lines([stored])),
        write("may.csv", COST_TABLE.format(day="2025-05-31", cost=70)),
    )
    commands.run(
        "load",
        write("june.json", as_strings(second)),
        write("june.csv", as_csv([*third, charge(JUNE, "lots")])),
        write("standard.jsonl", as_json_lines([without_resource(charge(JUNE, 10**12))])),
        write("may again.csv", COST_TABLE.format(day="2025-05-31", cost=50)),
        status=3,
    )
    return commands


def test_each_row_counts_as_often_as_the_file_with_most_of_it_has_it(billed, june):
    rows, (first, second, third) = june
    expected = Counter(
        (CATEGORIES[row["sku"]["description"]], row["cost"] + sum(credit["amount"] for credit in row["credits"]))
        for row in (rows[index] for index in (first | second | third).elements())
    )
    found = billed.workspace.sql("select category, cost from slotbook.billed_costs where invoice_month = '2025-06'")
    assert Counter(found) == expected


def test_rows_have_their_own_keys_and_add_up_to_their_months(billed):
    assert billed.workspace.sql(
        "select invoice_month, count(distinct row_key), sum(cost) from slotbook.billed_costs group by 1 order by 1"
    ) == billed.workspace.sql("select invoice_month, row_count, cost from slotbook.billed_months order by 1")


def test_a_shard_with_no_resource_is_of_the_detailed_export_and_a_newer_cost_table_replaces_its_month(billed):
    assert billed.workspace.sql(
        "select invoice_month, source, cost from slotbook.billed_months where invoice_month < '2025-06' order by 1"
    ) == [("2025-04", "detailed", 3), ("2025-05", "cost_table", 50)]


def test_status_of_a_store_with_only_a_bill(billed):
    months = [row for row in billed.rows("status") if row["section"] == "billed_months"]
    assert [(row["invoice_month"], row["provisional_from"], row["set_aside_row_count"]) for row in months] == [
        ("2025-04", "2025-04-10", 0),
        ("2025-05", None, 0),
        ("2025-06", "2025-06-09", 1),
    ]
    printed = billed.run("status").stdout
    assert "2025-06: Days from 2025-06-09 are provisional" in printed
    assert "2025-06: The standard export says 1000000000000.00 CHF" in printed
    assert "cost is not an amount of money: lots" in printed


def test_status_names_the_demos_bill_and_storage(demo):
    status = Store(demo.workspace.store.path).status()
    [month] = status.billed_months.rows
    assert (month["last_day"], month["provisional_from"], month["warning"]) == (date(2025, 6, 30), None, None)
    assert "TABLE_STORAGE_USAGE_TIMELINE" in {row["view_name"] for row in status.storage_sources.rows}
    assert "\nStorage\n" in demo.run("status").stdout


def test_status_says_when_there_is_no_bill(small):
    assert "No bill is loaded." in small.run("status").stdout


def test_status_of_a_store_with_no_jobs_does_not_call_it_whole(blank):
    printed = blank.run("status").stdout
    assert "No jobs are loaded." in printed and "No gaps" not in printed
