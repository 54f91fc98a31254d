"""The shortcut by which the report reads period_breakdown."""

import pytest

from slotbook._costs.period import keep_top_queries
from slotbook._store import StoreOnDisk

ROWS = """select * exclude (peer_count) from slotbook.period_breakdown
    where dimension not like '%query' or cost_rank <= {} order by dimension, owner, cost_rank"""


@pytest.mark.parametrize("count", [1, 3])
def test_the_top_queries_are_those_of_the_whole_ranking(demo, count):
    with StoreOnDisk(demo.workspace.store.path).reading() as db:
        whole = db.execute(ROWS.format(count)).fetchall()
        keep_top_queries(db, count)
        assert db.execute(ROWS.format("cost_rank")).fetchall() == whole
