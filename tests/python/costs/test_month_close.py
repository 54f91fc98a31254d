"""`chargeback` and `reconcile`, from files to printed rows. One invoice month a case."""

from datetime import timedelta
from decimal import Decimal

import pytest
from support import TIB, instant, job, reservation_minute

import slotbook

PROD = "admin:US.prod"
RESERVED = {"reservation": PROD, "edition": "ENTERPRISE"}
RESERVATION_API = {"id": "16B8-3DDA-9F10", "description": "BigQuery Reservation API"}
SLOTS = "BigQuery Enterprise Edition for US (multi-region)"


def charge(sku, cost, hour, *, tib=None, slot_hours=None, job_id=None, dataset=None, credit=0, project="shop", **more):
    """A row of the detailed export, on the invoice of its own month."""
    usage = {"amount": 1, "unit": "byte-seconds"}
    if tib is not None:
        usage = {"amount": tib * TIB, "unit": "bytes"}
    if slot_hours is not None:
        usage = {"amount": slot_hours * 3600, "unit": "seconds"}
    name, kind = (job_id, "jobs") if job_id else (dataset, "datasets")
    path = f"//bigquery.googleapis.com/projects/{project}/{kind}/{name}"
    return {
        "billing_account_id": "A",
        "service": RESERVATION_API if "Edition" in sku else {"id": "24E6-581D-38E5", "description": "BigQuery"},
        "sku": {"description": sku},
        "usage_start_time": f"{hour} UTC",
        "export_time": "2025-09-01 00:00:00 UTC",
        "project": {"id": project},
        "location": {"location": "us"},
        "resource": {"name": name, "global_name": name and path},
        "cost": cost,
        "currency": "USD",
        "currency_conversion_rate": 1,
        "usage": usage,
        "cost_type": "regular",
        "credits": [{"amount": credit, "type": "PROMOTION"}] if credit else [],
        "invoice": {"month": hour[:7].replace("-", "")},
    } | more


def scan(job_id, created, tib, user="ann", project="shop", **more):
    return job(job_id, created, bytes_billed=tib and tib * TIB, user=user, project=project, **more)


def changes(first, last, **row):
    return [
        row | {"change_timestamp": f"{time} UTC", "action": action, "project_id": "admin", "edition": "ENTERPRISE"}
        for time, action in ((first, "CREATE"), (last, "DELETE"))
    ]


JAN, FEB, MAR, APR, MAY, JUN = (f"2025-0{month}-02 18:00:00" for month in range(1, 7))
APRIL = ("2025-04-01 07:00:00", "2025-05-01 07:00:00")
MIDNIGHT = instant("2025-06-02 07:00:00")
EUROS = {"currency": "EUR", "currency_conversion_rate": 0.8}
JOBS = [
    scan("free", JAN, 1),
    scan("discounted", JAN, 6, labels={"team": "red"}),
    scan("hidden", JAN, None, "bob"),
    scan("cancelled", JAN, 8, "bob", error="stopped"),
    scan("script", JAN, 2, "cat", statement_type="SCRIPT", child_count=2),
    scan("unbilled", JAN, 16, "dan", "lab"),
    scan("differs", JAN, 1),
    scan("last_minute", "2025-02-01 07:59:00", 32),
    scan("one_part", FEB, 1),
    scan("three_parts", FEB, 3, "bob"),
    scan("march", MAR, 200),
    job("april_ann", APR, ran=100, slot_ms=1_000_000, user="ann", project="shop", **RESERVED),
    job("april_bob", APR, ran=100, slot_ms=2_000_000, user="bob", project="lab", **RESERVED),
    scan("dollars", MAY, 2),
    scan("rupiah", MAY, 200_000, "bob", "lab"),
    *(
        job(f"check{hour}", str(MIDNIGHT + timedelta(hours=hour, minutes=55)), user="monitor", **RESERVED)
        for hour in range(24)
    ),
    job("etl", JUN, ran=3000, slot_ms=3 * 10**9, user="etl", project="fin-close", **RESERVED),
]
DETAILED = [
    charge("Analysis", 0, JAN, tib=1, job_id="free"),
    charge("Analysis", 33.75, JAN, tib=6, job_id="discounted", credit=-5),
    charge("Analysis", 25, JAN, tib=4, job_id="hidden"),
    charge("Analysis", 18.75, JAN, tib=3, job_id="cancelled"),
    *(charge("Analysis", 6.25, JAN, tib=1, job_id=f"script_job_abc_{child}") for child in range(2)),
    charge("Analysis", 12.5, JAN, tib=2, job_id="differs"),
    charge("Analysis", 43.75, JAN, tib=7, job_id="never_loaded", labels=[{"key": "team", "value": "blue"}]),
    charge("Active Logical Storage", 3, JAN, dataset="sales"),
    charge("Streaming Insert", 0.25, JAN),
    charge("Analysis", 200, APR, tib=32, job_id="last_minute"),
    charge("BigQuery Enterprise Edition 1 Year for US (multi-region)", 3504, APR, project="admin", credit=-4),
    charge("Analysis", 12.5, MAY, tib=2, job_id="dollars"),
    charge("Analysis", 2 * 10**10, MAY, tib=200_000, job_id="rupiah", project="lab", billing_account_id="B")
    | {"currency": "IDR", "currency_conversion_rate": 16_000},
    charge(SLOTS, 1296, JUN, slot_hours=24_000, project="admin"),
]
STANDARD = [
    {key: value for key, value in row.items() if key != "resource"}
    for row in (charge("Analysis", 18, FEB, tib=4, **EUROS), charge("Analysis", 9, FEB, tib=2, project="lab", **EUROS))
]
COST_TABLE = """Invoice number,4000000001,
Invoice date,2025-03-31,
Currency,EUR,
Currency exchange rate,0.9,
Service description,SKU description,Credit type,Cost type,Usage start date,Usage amount,Usage unit,Cost (€)
BigQuery,Analysis,,Usage,2025-03-01,200,tebibyte,"1,125.00"
BigQuery,Analysis,PROMOTION,Usage,2025-03-01,,,-25.00
"""
OWNERS = """owner,field,pattern,valid_from,valid_to
old,project,fin-*,,2025-05-31
finance,project,FIN-*,2025-06-01,
namesake,dataset,shop*,,
sales,dataset,shop.sales,,
blue team,label:team,blue,,
ops,user,*,,
"""


@pytest.fixture(scope="module")
def commands(copy_of, blank):
    commands = copy_of(blank)
    commands.workspace.write("store/owners.csv", OWNERS)
    commands.workspace.load(
        JOBS,
        DETAILED,
        STANDARD,
        commands.workspace.write("cost table.csv", COST_TABLE),
        changes(*APRIL, reservation_name="prod", slot_capacity=100),
        changes(*APRIL, capacity_commitment_id="1", commitment_plan="ANNUAL", state="ACTIVE", slot_count=100),
        [reservation_minute(str(MIDNIGHT + timedelta(minutes=minute)), PROD, 1000) for minute in range(24 * 60)],
        *("--region", "us"),
    )
    return commands


@pytest.fixture(scope="module")
def store(commands):
    return slotbook.Store(commands.workspace.store.path)


def exact(**amounts):
    return {name: Decimal(str(amount)) for name, amount in amounts.items()}


def lines(rows):
    assert (rows[0]["line"], rows[-2]["line"], rows[-1]["line"]) == ("estimate", "unexplained", "invoice")
    assert sum(row["amount"] for row in rows[:-1]) == rows[-1]["amount"]
    return {row["line"]: row["amount"] for row in rows if row["amount"]}


def owed(result, column="cost"):
    return {row["owner"].strip("()").replace(" ", "_"): row[column] for row in result.rows}


@pytest.mark.parametrize(
    ("month", "expected"),
    [
        (
            "2025-01",
            exact(estimate=412.5, jobs_not_loaded=43.75, unpriced_work=25, estimated_work=-31.25, not_billed=-100)
            | exact(timing=-200, free_tier=-6.25, price=-3.75, credits=-5, storage=3, other_charges=0.25)
            | exact(unexplained=6.25, invoice=144.5),
        ),
        ("2025-02", exact(estimate=20, jobs_not_loaded=10, price=-3, invoice=27)),
        ("2025-03", exact(estimate=1125, credits=-25, invoice=1100)),
        ("2025-04", exact(estimate=3456, timing=200, commitment_fee=48, credits=-4, invoice=3700)),
        ("2025-06", exact(estimate=1440, price=-144, invoice=1296)),
    ],
)
def test_each_difference_has_its_cause(store, month, expected):
    assert lines(store.reconcile(month).rows) == expected


def test_a_line_leads_to_its_jobs(store):
    items = store.query("""
        SELECT line, STRING_AGG(job_id ORDER BY job_id) AS jobs FROM slotbook.reconciliation_items
        WHERE invoice_month = '2025-01' AND line IN ('jobs_not_loaded', 'unexplained', 'timing') GROUP BY line
    """)
    assert {row["line"]: row["jobs"] for row in items.rows} == {
        "jobs_not_loaded": "never_loaded,script,script_job_abc_0,script_job_abc_1",
        "unexplained": "differs",
        "timing": "last_minute",
    }


def test_currencies_stay_apart(store):
    result = store.reconcile("2025-05")
    blocks = {name: lines([row for row in result.rows if row["currency"] == name]) for name in ("IDR", "USD")}
    assert blocks == {"IDR": exact(estimate=2 * 10**10, invoice=2 * 10**10), "USD": exact(estimate=12.5, invoice=12.5)}
    assert any("IDR and USD" in note for note in result.warnings)
    shares = store.chargeback("user", invoice="2025-05").rows
    assert [(row["owner"], row["cost"], row["currency"], row["percent"]) for row in shares] == [
        ("bob", 2 * 10**10, "IDR", 100),
        ("ann", 12.5, "USD", 100),
    ]


@pytest.mark.parametrize(
    ("month", "by", "expected"),
    [
        ("2025-01", "user", exact(ann=41.25, bob=43.75, cat=12.5, unallocated=47)),
        ("2025-01", "owner", exact(ops=97.5, blue_team=43.75, sales=3, unallocated=0.25)),
        ("2025-02", "user", exact(ann=4.5, bob=13.5, unallocated=9)),
        ("2025-02", "project", exact(shop=18, lab=9)),
        ("2025-03", "user", exact(ann=1100)),
    ],
)
def test_the_invoice_goes_to_jobs_datasets_and_projects(store, month, by, expected):
    assert owed(store.chargeback(by, invoice=month)) == expected


def test_slots_go_to_those_who_used_them_whichever_project_paid(store):
    result = store.chargeback("project", invoice="2025-04", unused="period")
    assert owed(result, "slots_cost") == exact(shop="1166.666666667", lab="2333.333333333")


def test_money_for_work_that_is_not_loaded_is_pointed_out(store):
    notes = "\n".join(store.chargeback("user", invoice="2025-02").warnings)
    assert "9.00 EUR is for work that is not loaded" in notes
    assert "jobs_not_loaded 10.00 EUR" in notes


def test_who_pays_for_unused_slots(store):
    hour, period, apart = (
        store.chargeback("user", unused=rule, first_day="2025-06-01") for rule in ("hour", "period", "apart")
    )
    assert owed(hour, "used_cost") == pytest.approx(exact(etl=50, monitor=0.0004), abs=Decimal("1e-7"))
    assert owed(hour)["monitor"] > 1380
    assert float(owed(period)["monitor"]) == pytest.approx(1440 * 24 / 3_000_024)
    assert owed(apart) == pytest.approx(exact(etl=50, monitor=0.0004, unused=1389.9996), abs=Decimal("1e-7"))
    assert [sum(owed(result).values()) for result in (hour, period, apart)] == [1440] * 3
    assert [any("--unused" in note for note in each.warnings) for each in (hour, period, apart)] == [True, False, False]


def test_two_dimensions_give_a_row_for_each_pair(commands):
    rows = commands.rows(
        "chargeback", "--by", "owner", "--by", "reservation", "--unused", "apart", "--from", "2025-06-01"
    )
    assert [(row["owner"], row["sub_owner"]) for row in rows] == [("(unused)", PROD), ("finance", PROD), ("ops", PROD)]


def test_a_label_key_stays_text(store):
    result = store.chargeback("label:'; {{ 1 }} %", last_day="2025-01-31")
    assert owed(result) == exact(unallocated=412.5)


@pytest.mark.parametrize(
    ("arguments", "status", "named"),
    [
        (["reconcile", "--month", "2024-12"], 1, "2024-12"),
        (["reconcile", "--month", "2025-13"], 2, "--month"),
        (["chargeback", "--by", "user", "--invoice", "2024-12"], 1, "2025-01"),
        (["chargeback", "--by", "user", "--invoice", "2025-01", "--from", "2025-01-05"], 2, "--from"),
        (["chargeback", "--by", "user", "--unused", "never"], 2, "apart"),
        (["chargeback", "--by", "user", "--by", "project", "--by", "owner"], 2, "one or two"),
    ],
)
def test_a_refusal_names_its_cause(commands, arguments, status, named):
    assert named in commands.run(*arguments, status=status).stderr
