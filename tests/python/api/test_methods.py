"""What the methods return and raise."""

import io
import json
import pickle
import shlex
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import slotbook
from slotbook._arguments import parse_duration

DAY = date(2025, 6, 3)
ON_DAY = f"--from {DAY} --to {DAY}"


def as_printed(value):
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, date) else value


@pytest.mark.parametrize(
    ("command", "keywords"),
    [
        ("status", {}),
        ("tables", {}),
        (f"chargeback --by folder {ON_DAY}", {"by": "Folder", "first_day": DAY, "last_day": str(DAY)}),
        (
            f"simulate --edition enterprise --max-slots 400 --region us --exclude-project demo-marketing {ON_DAY}",
            {"edition": "ENTERPRISE", "max_slots": 400, "region": "US", "exclude_project": "demo-marketing"}
            | {"first_day": DAY, "last_day": datetime(2025, 6, 3)},
        ),
        (
            f"recommend --max-delay 1m --region us {ON_DAY}",
            {"max_delay": timedelta(minutes=1), "region": "us", "first_day": DAY, "last_day": DAY},
        ),
    ],
    ids=lambda each: each.split()[0] if isinstance(each, str) else "",
)
def test_method_returns_what_its_command_prints(demo, command, keywords):
    name, *flags = shlex.split(command)
    result = getattr(slotbook.open_store(demo.workspace.store.path), name)(**keywords)
    printed = json.loads(demo.run(name, *flags, "--format", "json").stdout, parse_float=Decimal)
    exact = [
        {key: Decimal(str(v)) if isinstance(v, float) else as_printed(v) for key, v in row.items()}
        for row in result.rows
    ]
    assert exact == printed != []
    assert result.to_arrow().to_pylist() == result.rows
    assert list(result.to_pandas().columns) == result.columns == list(printed[0])


def test_warnings_about_a_mart_come_with_its_rows(demo):
    store = slotbook.open_store(demo.workspace.store.path)
    warnings = store.query("SELECT SUM(cost) AS cost FROM slotbook.daily_costs").warnings
    assert warnings == store.chargeback("project", unused="apart").warnings
    assert any(warning.startswith("Estimated") for warning in warnings)


@pytest.mark.parametrize(
    ("method", "keywords", "argument"),
    [
        ("load", {"paths": []}, "paths"),
        ("load", {"paths": "x", "valid_from": "yesterday"}, "valid_from"),
        ("load", {"paths": "x", "region": "u s"}, "region"),
        ("pull", {"project": []}, "project"),
        ("pull", {"project": "a/b", "endpoint": "http://127.0.0.1:1"}, "project"),
        ("pull", {"project": "a", "endpoint": "127.0.0.1"}, "endpoint"),
        ("unload", {"batch": 0}, "batch"),
        ("unload", {"batch": "1"}, "batch"),
        ("unload", {"batch": True}, "batch"),
        ("query", {"sql": b"SELECT 1"}, "sql"),
        ("query", {"sql": "SELECT 1", "as_of": 5}, "as_of"),
        ("query", {"sql": "SELECT 1", "timeout": 0}, "timeout"),
        ("query", {"sql": "SELECT 1", "timeout": float("nan")}, "timeout"),
        ("query", {"sql": "SELECT @n", "parameters": {"n": slotbook.Parameter("INT64", "x")}}, "parameters"),
        ("status", {"max_age": "36"}, "max_age"),
        ("chargeback", {"by": "label:"}, "by"),
        ("chargeback", {"by": "user", "first_day": datetime(2025, 6, 1, tzinfo=UTC)}, "first_day"),
        ("chargeback", {"by": "user", "first_day": "2025-06-02", "last_day": "2025-06-01"}, None),
        ("simulate", {"edition": "gold", "max_slots": 100}, "edition"),
        ("simulate", {"edition": "standard", "max_slots": 100.5}, "max_slots"),
        ("simulate", {"edition": "standard", "max_slots": 100, "baseline": -50}, "baseline"),
        ("simulate", {"edition": "standard", "max_slots": 100, "commitment": "flex"}, "commitment"),
        ("recommend", {"max_delay": timedelta(seconds=-1)}, "max_delay"),
        ("report", {"output": "report.pdf"}, "output"),
        ("rebuild", {"project_dir": ".", "no_project_dir": True}, None),
    ],
)
def test_wrong_argument_is_named_before_the_store_is_touched(tmp_path, method, keywords, argument):
    with pytest.raises(slotbook.BadArgumentError) as raised:
        getattr(slotbook.open_store(tmp_path / "store"), method)(**keywords)
    assert raised.value.argument == argument
    assert list(tmp_path.iterdir()) == []


def test_wrong_argument_is_wrong_usage_on_the_command_line(small):
    assert "Invalid value for '--to'" in small.run("chargeback", "--by", "user", "--to", "soon", status=2).stderr
    assert "Invalid value for '--timeout'" in small.run("query", "SELECT 1", "--timeout", "5", status=2).stderr


@settings(derandomize=True, database=None)
@given(st.integers(0, 10**6), st.sampled_from(["seconds", "minutes", "hours", "days"]))
def test_every_form_of_a_duration_means_the_same(count, unit):
    duration = timedelta(**{unit: count})
    forms = (duration, duration.total_seconds(), f"{count}{unit[0]}", f"{count} {unit[0].upper()}")
    assert {parse_duration(form, "any") for form in forms} == {duration}


def test_what_is_not_there_is_not_found(store, tmp_path):
    for call in (
        slotbook.open_store(tmp_path / "none").tables,
        lambda: store.unload(7),
        lambda: store.load(tmp_path / "none.json"),
        lambda: store.query("SELECT * FROM slotbook.nowhere"),
    ):
        with pytest.raises(slotbook.NotFoundError):
            call()


def test_damage_is_its_own_error(small, copy_of):
    folder = copy_of(small).workspace.store
    store = slotbook.open_store(folder.path)
    whole = store.verify()
    assert (whole.batch_count, whole.record_count, whole.warnings) == (1, 2, [])
    next(folder.archive.folder(1).glob("rest_jobs/*")).unlink()
    for call in (store.verify, store.rebuild):
        with pytest.raises(slotbook.DamagedError, match="Batch 1 is damaged"):
            call()


def test_corrupt_warehouse_is_damage_and_not_a_bad_query(demo, copy_of):
    store = slotbook.open_store(copy_of(demo).workspace.store.path)
    path = store.path / "warehouse.duckdb"
    with duckdb.connect(path, read_only=True) as db:
        blocks = "select distinct block_id from pragma_storage_info('slotbook.int_ledger') where block_id >= 0"
        offsets = [3 * 4096 + block * 2**18 + 100 for (block,) in db.execute(blocks).fetchall()]
    with path.open("r+b") as file:
        for offset in offsets:
            file.seek(offset)
            file.write(b"spoiled!")
    for call in (lambda: store.query("SELECT SUM(cost) FROM slotbook.job_costs"), lambda: store.chargeback("user")):
        with pytest.raises(slotbook.DamagedError, match="slotbook rebuild"):
            call()


def test_callers_own_duckdb_connection_is_left_alone(store):
    duckdb.execute("begin")
    try:
        with pytest.raises(duckdb.InvalidInputException):
            duckdb.execute("select error('its transaction is now aborted')").fetchall()
        assert store.query("SELECT job_id FROM `region-us`.INFORMATION_SCHEMA.JOBS").rows == [{"job_id": "first"}]
    finally:
        duckdb.execute("rollback")


def test_stale_store_fails_with_its_status(store):
    assert store.status(max_age="36500d").batches.rows[0]["batch"] == 1
    with pytest.raises(slotbook.StaleError) as raised:
        store.status(max_age=timedelta(hours=1))
    assert pickle.loads(pickle.dumps(raised.value)).result.rows == store.status().rows


def test_sql_may_be_an_open_file_and_a_parameter_text(store):
    parameters = {"days": slotbook.Parameter("ARRAY<DATE>", '["2025-06-03"]')}
    assert store.query(io.StringIO("\ufeffSELECT @days AS days"), parameters=parameters).rows == [{"days": [DAY]}]
    with pytest.raises(slotbook.BadQueryError, match="not UTF-8"):
        store.query(io.TextIOWrapper(io.BytesIO(b"SELECT '\xe9'"), encoding="utf-8"))


def test_a_data_frames_cell_is_a_parameter(store):
    [cell] = store.query("SELECT 3 AS n").to_pandas().n.to_numpy()
    assert store.query("SELECT @n + 1 AS n", parameters={"n": cell}).rows == [{"n": 4}]


def test_explain_runs_no_query(store):
    result = store.query("SELECT ERROR('it ran') FROM slotbook.job_costs", explain=True)
    assert "job_costs" in result.duckdb_sql and result.rows == []
