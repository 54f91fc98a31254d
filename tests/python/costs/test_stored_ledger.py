"""A ledger that was kept up load by load is the ledger of the same records loaded at once.

Each late record changes a day that nothing else in its load touches, so a cause that marks no day fails here.
"""

import random
import shutil
from contextlib import contextmanager
from datetime import date, timedelta

import duckdb
import pytest
from support import TIB, job, job_row, reservation_minute

import slotbook

ETL, BARE = "admin:US.etl", "admin:US.bare"
HASHED = {"query_info": {"query_hashes": {"normalized_literals": "googles"}}, "query": "SELECT 7"}
COMMENTED = '/* {"app": "dbt", "node_id": "model.shop.orders"} */ SELECT 8'
FIRST_PRICES = "region,sku,price,valid_from\nuss,on_demand,5,\n"
PRICES = FIRST_PRICES + "us,on_demand,6.25,\nus,on_demand,10,2025-04-01\n"
TYPED_EXPORT = """
    select 'typed' || range as job_id, 'analytics' as project_id, 'SELECT' as statement_type,
        null::text as reservation_id, timestamp '2025-03-10 20:00:00' as creation_time, creation_time as end_time,
        0::bigint as total_bytes_billed
    from range(5)
"""
DAY_COUNT = 92


def day(number):
    return date(2025, 1, 1) + timedelta(number)


def at(number, time="20:00:00"):
    return f"{day(number)} {time}"


def reserved(job_id, created, **fields):
    return job(job_id, created, **{"reservation": ETL, "edition": "ENTERPRISE", "slot_ms": 3_600_000} | fields)


def script(job_id, created, **fields):
    return job(job_id, created, statement_type="SCRIPT", query="BEGIN END", **fields)


# The day that changes: the records of the first load, and those of the second.
CASES = {
    2: ([reserved("alone", at(2)), reservation_minute(at(2), ETL, 100)], [reserved("sharer", at(2))]),
    6: ([reserved("slow", at(6), state="RUNNING", samples=[(1000, 500)])], [reserved("slow", at(6), ran=86_400)]),
    11: ([script("parent", at(11), bytes_billed=3 * TIB)], [job("child", at(13), parent="parent", bytes_billed=TIB)]),
    19: ([job("heir", at(19), parent="later")], [script("later", at(17), labels={"team": "sales"})]),
    23: ([job("unhashed", at(23), query="SELECT 7")], [job_row("hashed", at(25), **HASHED)]),
    29: ([job("labelled", at(29), labels={"node_id": "model_shop_orders"})], [job("named", at(31), query=COMMENTED)]),
    35: (
        [reserved("no_edition", at(35), reservation=BARE, edition=None)],
        [reserved("standard", at(37), reservation=BARE, edition="STANDARD")],
    ),
    41: ([reserved("held_late", at(41))], [reservation_minute(at(41), ETL, 500)]),
    47: ([script("linkless", at(45), ran=2 * 86_400)], [job("script_job_a_0", at(45, "21:00:00"))]),
    # Its slots were used on this day, and it ended on the first day of the new price.
    89: ([reserved("overnight", at(89), ran=86_400, bytes_billed=TIB, samples=[(1000, 3_600_000)])], []),
}
LEDGER = ["job_costs", "daily_costs", "reservation_hours", "cost_warnings where reason not like '%never_set'"]


def background():
    pick = random.Random(5)
    return [
        pick.choice([job, reserved])(
            f"usual_{number}_{run}", at(number, f"{pick.randint(9, 17):02}:59:00"), ran=pick.choice([1, 90, 4000])
        )
        for number in range(DAY_COUNT)
        for run in range(3)
    ]


def rows_by_day(workspace):
    rows = workspace.sql("""
        select billing_date, list(charge order by charge)
        from (select * exclude day_version from slotbook.int_ledger) as charge group by all
    """)
    return {(billing_date - day(0)).days: charges for billing_date, charges in rows}


@contextmanager
def unreadable_rows(batch):
    """A load that reads the batch's rows again fails meanwhile. The sizes and footers of its files stay."""
    contents = {path: path.read_bytes() for path in batch.glob("*job*/*.parquet")}
    assert {path.parent.name for path in contents} == {"rest_jobs", "job_exports", "job_export_tables"}
    for path, content in contents.items():
        footer_start = len(content) - 8 - int.from_bytes(content[-8:-4], "little")
        path.write_bytes(content[:4] + b"\xff" * (footer_start - 4) + content[footer_start:])
    yield
    for path, content in contents.items():
        path.write_bytes(content)


@pytest.fixture(scope="module")
def stores(blank, copy_of):
    first = background() + [record for early, _ in CASES.values() for record in early]
    second = [record for _, late in CASES.values() for record in late] + [first[3 * 60]]
    grown, whole = copy_of(blank).workspace, copy_of(blank).workspace
    exported = [job_row(name, at(70)) for name in ("exported_again", "exported_once")]
    keyless = [{name: value for name, value in row.items() if name != "reservation_id"} for row in exported]
    second.append(exported[0])
    typed = grown.folder / "typed.parquet"
    duckdb.execute(f"copy ({TYPED_EXPORT}) to '{typed}' (compression zstd)")
    (grown.store.path / "prices.csv").write_text(FIRST_PRICES)
    grown.load(first, typed, keyless, "--region", "us")
    before = rows_by_day(grown)
    for workspace in (grown, whole):
        (workspace.store.path / "prices.csv").write_text(PRICES)
    with unreadable_rows(grown.store.archive.folder(2)):
        grown.load(second, "--region", "us")
    whole.load(first, typed, keyless, second, "--region", "us")
    return grown, whole, before


@pytest.mark.parametrize("mart", LEDGER)
def test_the_marts_are_those_of_one_load(stores, mart):
    grown, whole, _ = stores
    sql = f"from slotbook.{mart} order by all"
    assert grown.sql(sql) == whole.sql(sql) != []


@pytest.mark.parametrize("number", CASES)
def test_each_case_changes_its_day(stores, number):
    grown, _, before = stores
    assert rows_by_day(grown)[number] != before[number]


def test_other_days_are_not_priced_again(stores):
    grown, _, _ = stores
    log = (grown.store.path / "dbt.log").read_text()
    [line] = [line for line in log.splitlines() if "OK created" in line and "slotbook.int_ledger " in line]
    written = int(line.rpartition("[OK ")[2].split()[0])
    [(total,)] = grown.sql("select count(*) from slotbook.int_ledger")
    assert 0 < written < total / 3


def test_a_record_that_comes_again_is_the_same_job(stores):
    grown, _, before = stores
    assert rows_by_day(grown)[60] == before[60]
    assert grown.sql("select batch from slotbook.int_jobs where job_id = 'usual_60_0'") == [(2,)]


def test_a_doubt_about_a_column_ends_when_the_same_job_comes_with_that_column(stores):
    doubts = "select billing_date, job_count from slotbook.cost_warnings where reason = 'reservation_id_never_set'"
    assert stores[0].sql(doubts) == [(day(70), 1)]


def test_the_day_of_a_reservation_whose_edition_came_later_has_a_new_version(stores):
    """Or a build that died between the bills and the charges would leave the day as it was."""
    grown, whole, _ = stores
    version = f"select day_version from slotbook.int_day_versions where billing_date = '{day(35)}'"
    with duckdb.connect(shutil.copy(whole.store.path / "warehouse.duckdb", grown.folder)) as db:
        known = db.execute(version).fetchall()
        db.execute(f"delete from slotbook.int_reservation_editions where reservation_key = '{BARE.lower()}'")
        assert db.execute(version).fetchall() != known


def test_a_rate_for_a_region_that_nothing_knows_is_warned_of(stores):
    warnings = slotbook.open_store(stores[0].store.path).chargeback(by="project").warnings
    assert [line for line in warnings if line.startswith("Assumed: The contract rates for the region uss apply")]
