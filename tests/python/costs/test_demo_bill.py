"""The demo's bill is made apart from the models, so where the two agree, each bears the other out."""

from decimal import Decimal

from pytest import approx

JUNE = "billing_date >= '2025-06-01'"


def total(demo, sql):
    [(amount,)] = demo.workspace.sql(sql)
    return amount


def test_slots_are_billed_at_list_for_what_the_ledger_says(demo):
    billed = total(demo, "select sum(list_cost) from slotbook.billed_costs where category = 'slots'")
    ledger = total(demo, f"select sum(cost) from slotbook.daily_costs where pricing_model = 'capacity' and {JUNE}")
    assert billed == approx(ledger, abs=720 * Decimal("0.000001"))


def test_storage_is_billed_for_what_the_timeline_says_less_ten_free_gib_of_each_sku(demo):
    billed = total(demo, "select sum(cost) from slotbook.billed_costs where category = 'storage'")
    priced = total(demo, f"select sum(cost) from slotbook.storage_costs where {JUNE}")
    assert priced - billed == approx(Decimal("0.9"), abs=Decimal("0.001"))


def test_the_bill_is_one_whole_settled_month(demo):
    sql = "select invoice_month, source, day(first_day), day(last_day), provisional_from from slotbook.billed_months"
    assert demo.workspace.sql(sql) == [("2025-06", "detailed", 1, 30, None)]


def test_every_table_that_a_job_reads_has_storage(demo):
    read = demo.query("""
        SELECT DISTINCT t.project_id, t.dataset_id, t.table_id
        FROM INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION, UNNEST(referenced_tables) AS t""")
    stored = demo.query("SELECT DISTINCT project_id, dataset_id, table_id FROM slotbook.storage_costs")
    assert set(stored) - set(read) == {
        ("demo-warehouse", "marts", "page_views_v1"),
        ("demo-science", "features", "churn_scores"),
    }
    assert set(read) <= set(stored)
