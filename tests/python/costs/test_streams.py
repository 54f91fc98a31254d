"""However a file of workloads parts the jobs, the streams hold all of their work and cost, once."""

import pytest

from slotbook._store.workload_file import read_workloads

RULES = "workload,field,pattern\nlabelled,label:team,*a*\nplaced,folder,*1\npeople,user,*e*@*\nrest,project,*\n"


@pytest.fixture(params=[None, RULES], ids=["no rules", "rules"])
def db(request, demo, tmp_path):
    with demo.workspace.store.reading() as db:
        if request.param:
            (tmp_path / "workloads.csv").write_text(request.param)
            db.execute("set variable slotbook_workloads = ?", [read_workloads(tmp_path / "workloads.csv").as_json()])
        db.execute("create temp table streams as from slotbook.daily_streams")
        [(named,)] = db.execute("select count(distinct workload) from streams").fetchall()
        assert named > 1 if request.param else named == 0
        yield db


def test_streams_add_up_to_the_demand_and_the_ledger(db):
    def rows(query):
        return db.execute(query).fetchall()

    assert rows("select stream_key, sum(slot_ms) from streams where slot_ms > 0 group by all order by all") == rows(
        "select stream_key, sum(slot_ms) from slotbook.slot_demand group by all order by all"
    )
    assert rows("select sum(job_count), sum(paid_cost) from streams") == rows(
        """select count(*) filter (is_last_row), sum(cost) filter (pricing_model = 'on_demand')
        from slotbook.job_costs"""
    )
    assert rows("select stream_key from streams group by stream_key, billing_date having count(*) > 1") == []
