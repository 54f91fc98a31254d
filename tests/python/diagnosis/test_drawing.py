"""The layout of a plan, and the spelling of one job's figures."""

import random
from decimal import Decimal
from types import SimpleNamespace

import pytest

from slotbook._diagnosis.plan_graph import NODE_HEIGHT, NODE_WIDTH, lay_out
from slotbook._diagnosis.spelling import amount, elapsed, percent, slot_time


def stages(inputs):
    return [SimpleNamespace(stage_id=number, input_stages=sources) for number, sources in inputs.items()]


@pytest.mark.parametrize("seed", range(20))
def test_every_stage_is_in_view_apart_from_the_others_and_below_its_inputs(seed):
    draw = random.Random(seed)
    plan = stages({number: draw.sample(range(number), min(number, draw.randrange(3))) for number in range(20)})
    draw.shuffle(plan)
    graph = lay_out(plan, 20)
    nodes = {node.stage.stage_id: node for node in graph.nodes}
    assert len(nodes) == 20 and len(graph.edges) == sum(len(stage.input_stages) for stage in plan)
    for node in graph.nodes:
        assert 0 <= node.x <= graph.width - NODE_WIDTH and 0 <= node.y <= graph.height - NODE_HEIGHT
        assert all(nodes[source].y < node.y for source in node.stage.input_stages)
        assert [other for other in graph.nodes if other.y == node.y and abs(other.x - node.x) < NODE_WIDTH] == [node]


def test_one_dashed_edge_stands_for_the_stages_left_out():
    # 0 reaches 4 through 3 as well, which the edges from 0 to 2 and from 2 to 4 already show.
    graph = lay_out(stages({0: [], 2: [1], 4: [2, 3], 1: [0], 3: [0]}), 3)
    assert [edge.is_indirect for edge in graph.edges] == [True, False]


def test_small_figures_are_not_rounded_away():
    costs = ["0", "0.000059605", "0.0999", "18.755", "1234.5"]
    assert [amount(Decimal(cost)) for cost in costs] == ["$0.00", "$0.00006", "$0.10", "$18.76", "$1,234.50"]
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "under 1%", "over 99%", "100%"]
    assert (elapsed(17), elapsed(30 * 86_400_000), slot_time(17)) == ("17 ms", "30 days", "0.017 slot-seconds")
    assert {elapsed(None), slot_time(None), percent(None)} == {"unknown"}
