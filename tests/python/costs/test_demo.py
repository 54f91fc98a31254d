"""The demo's story, and the docs that tell it."""

import re
import shlex
from datetime import date

import pytest
from support import ROOT

SHOWN = re.compile(r'console\n\$ slotbook ((?:"[^"]*"|[^\n])+)\n(.*?)```', re.S)
# store.md shows a store of the reader's own.
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.name != "store.md"]


def test_demo_has_both_pricing_models_and_no_gap(demo):
    assert demo.query("SELECT DISTINCT pricing_model FROM slotbook.daily_costs ORDER BY 1") == [
        ("capacity",), ("free",), ("on_demand",)
    ]  # fmt: skip
    assert {row["gap"] for row in demo.rows("status")} - {"columns_never_seen"} == {None}


def test_every_table_can_be_queried(demo):
    names = [row["name"] for row in demo.rows("tables") if row["name"].startswith("slotbook.")]
    assert {"slotbook.job_costs", "slotbook.daily_costs", "slotbook.cost_movers"} <= set(names)
    # These take seconds each, and `slotbook demo`, the story and the docs below need rows in them.
    slow = """alert_checks alerts cost_jumps cost_movers costs_by_owner finding_jobs findings invoice_chargeback
        reconciliation reconciliation_items"""
    limits = dict.fromkeys(names, 1) | {f"slotbook.{name}": 0 for name in slow.split()}
    empty = [name for name, limit in limits.items() if len(demo.query(f"SELECT 1 FROM {name} LIMIT {limit}")) < limit]
    may_be_empty = """held_commitments history_gaps missing_inputs missing_prices period_gaps personal_labels
        set_aside storage_warnings view_access"""
    assert set(empty) <= {f"slotbook.{name}" for name in may_be_empty.split()}


def test_a_mart_warns_only_of_its_own_money(demo):
    def warnings(mart):
        return demo.run("query", f"SELECT 1 FROM slotbook.{mart} LIMIT 1").stderr

    assert "Cancelled jobs" in warnings("failures")
    assert warnings("billed_costs") == warnings("storage_costs") == ""


def test_the_rules_find_the_waste_in_the_story_and_nothing_else(demo):
    found = demo.workspace.sql("select distinct finding, subject from slotbook.findings")
    [recommender] = demo.workspace.sql(
        """select distinct 'regression', query_info.query_hashes.normalized_literals
        from slotbook.jobs_by_organization where user_email = 'recommender@example.com'"""
    )
    assert set(found) == {
        ("dead_end", "demo-science.features.churn_features"),
        ("dead_end", "demo-science.features.churn_scores"),
        ("dead_end", "demo-warehouse.marts.page_views_v1"),
        ("rebuilt_unread", "demo-marketing.reports.segments"),
        ("could_be_incremental", "demo-product.metrics.user_history"),
        ("unpruned_merge", "demo-finance.books.ledger"),
        ("unpruned_scan", "demo-warehouse.raw.events"),
        ("paid_preview", "demo-warehouse.marts.customers"),
        ("failed_work", "dbt@example.com on model.warehouse.funnels"),
        *(("failed_work", f"{who}-analyst@example.com") for who in ("growth", "product", "support")),
        recommender,
        ("storage_model", "demo-finance.books"),
        ("time_travel", "demo-warehouse.staging"),
    }


def test_cost_jumps_for_the_backfill_and_for_the_lost_filter(demo):
    jumps = "select first_date, last_date, is_ongoing, project_id from slotbook.cost_jumps order by first_date"
    assert demo.workspace.sql(jumps) == [
        (date(2025, 5, 20), date(2025, 5, 22), False, "demo-science"),
        (date(2025, 6, 24), date(2025, 6, 30), True, "demo-marketing"),
    ]


def test_only_three_queries_have_a_troubled_stage(demo):
    assert demo.workspace.sql("""
        select distinct coalesce(jobs.destination_table.table_id, user_email), has_skew, has_spill, has_multiplying_join
        from slotbook.job_stages inner join slotbook.jobs_by_organization as jobs using (project_id, job_id)
        where has_skew or has_spill or has_multiplying_join order by all""") == [
        ("customers", True, False, False),
        ("funnels", False, True, False),
        ("recommender@example.com", False, False, True),
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if SHOWN.search(page.read_text())], ids=lambda page: page.name)
def test_docs_show_what_the_demo_prints(demo, page):
    for command, output in SHOWN.findall(page.read_text()):
        printed = demo.run(*shlex.split(command), status=4 if command.startswith("alerts") else 0).stdout
        opening = output.removesuffix("...\n")
        assert (printed if opening == output else printed[: len(opening)]) == opening
