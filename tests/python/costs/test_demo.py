"""The demo's story, and the docs that tell it."""

import re
import shlex
from pathlib import Path

from support import ROOT


def test_demo_has_both_pricing_models_and_no_gap(demo):
    assert demo.query("SELECT DISTINCT pricing_model FROM slotbook.daily_costs ORDER BY 1") == [
        ("capacity",), ("free",), ("on_demand",)
    ]  # fmt: skip
    assert {row["gap"] for row in demo.rows("status")} - {"columns_never_seen"} == {None}


def test_every_table_can_be_queried(demo):
    names = [row["name"] for row in demo.rows("tables") if row["name"].startswith("slotbook.")]
    assert {"slotbook.job_costs", "slotbook.daily_costs", "slotbook.cost_movers"} <= set(names)
    empty = [name for name in names if not demo.query(f"SELECT 1 FROM {name} LIMIT 1")]
    may_be_empty = """held_commitments history_gaps missing_inputs missing_prices period_gaps set_aside
        storage_warnings view_access"""
    assert set(empty) <= {f"slotbook.{name}" for name in may_be_empty.split()}


def test_a_mart_warns_only_of_its_own_money(demo):
    def warnings(mart):
        return demo.run("query", f"SELECT 1 FROM slotbook.{mart} LIMIT 1").stderr

    assert "Cancelled jobs" in warnings("failures")
    assert warnings("billed_costs") == warnings("storage_costs") == ""


def test_docs_show_what_the_demo_prints(demo):
    walks = ("the-bill-jumped", "capacity-planning", "month-close")
    pages = [ROOT / "README.md", *(ROOT / f"docs/{name}.md" for name in walks)]
    shown = re.findall(
        r'console\n\$ slotbook ((?:"[^"]*"|[^\n])+)\n(.*?)```', "".join(map(Path.read_text, pages)), re.S
    )
    assert len(shown) >= 5
    for command, output in shown:
        assert demo.run(*shlex.split(command)).stdout == output
