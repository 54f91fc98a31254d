import pytest
from history import CHOSEN_MARTS
from support import ROOT

MARTS = sorted(path.stem.replace("__", ".") for path in ROOT.glob("models/marts/**/*.sql"))
# These records have no reservation in the EU, and bring every input.
EMPTY = {"region_eu.reservations_timeline", "missing_inputs"}


def comparable(value):
    if isinstance(value, dict):
        return {name: comparable(item) for name, item in value.items()}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return round(value, 12) if isinstance(value, float) else value


def in_order(rows):
    return sorted(map(comparable, rows), key=repr)


@pytest.mark.parametrize("mart", CHOSEN_MARTS or MARTS)
def test_mart_has_the_same_rows_on_both_engines(engines, mart):
    db, spark = engines
    table = mart if "." in mart else f"slotbook.{mart}"
    expected = [row for (row,) in db.execute(f"select mart from {table} as mart").fetchall()]
    assert bool(expected) == (mart not in EMPTY)
    assert in_order(row.asDict(recursive=True) for row in spark.table(table).collect()) == in_order(expected)


@pytest.mark.skipif(bool(CHOSEN_MARTS), reason="A region's schema needs every view")
def test_a_region_that_came_late_has_its_schema(engines):
    _, spark = engines
    assert [row.job_id for row in spark.table("region_mars_north1.jobs").collect()] == ["late"]


@pytest.mark.skipif(bool(CHOSEN_MARTS), reason="The data tests need every model")
def test_every_data_test_passes(data_test_results):
    assert len(data_test_results) > len(list(ROOT.glob("tests/data/*.sql")))
    assert {each.node.name: each.message for each in data_test_results if each.status != "pass"} == {}
