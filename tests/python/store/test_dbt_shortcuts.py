import os
import tempfile
from pathlib import Path

import dbt.cli.main  # noqa: F401 (its parts cannot be imported in any other order)
import pytest
from dbt.compilation import InjectedCTE
from support import ROOT

from slotbook._store import dbt_shortcuts
from slotbook._store.dbt_shortcuts import Memory, inject_ctes
from slotbook._store.dbt_worker import _saved_parse


@pytest.mark.parametrize(
    "sql",
    [
        "with a as (select 1) select * from a",
        "\n-- with a comment\n  -- and another\nWITH\n\na as (select 1) select 'with ' from a",
        "with recursive a as (select 1) select * from a",
        "with\n-- a step\na as (select 1) select * from a",
        "/* with */ with a as (select 1) select * from a",
        "select within from (with a as (select 1) select * from a)",
    ],
)
def test_ephemeral_models_go_where_dbt_puts_them(sql):
    ctes = [InjectedCTE(id="x", sql=" x as (select 2)"), InjectedCTE(id="y", sql=" y as (select 3)")]
    assert inject_ctes(sql, ctes).split() == dbt_shortcuts._inject_by_parsing(sql, ctes).split()


def test_a_result_is_kept_by_its_input_and_a_damaged_memory_is_passed_over(tmp_path):
    memory = Memory(tmp_path)
    memory.recall(("a",), lambda: "first")
    memory.save()
    assert [Memory(tmp_path).recall((name,), lambda: "again") for name in "ab"] == ["first", "again"]
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes().replace(b"first", b"wrong"))
    assert Memory(tmp_path).recall(("a",), lambda: "again") == "again"


def test_each_memory_limit_keeps_its_own_parse_and_one_that_dbt_renews_is_saved(tmp_path, monkeypatch):
    def parse(limit, renewed=None):
        monkeypatch.setenv("SLOTBOOK_MEMORY_LIMIT", limit)
        file = Path(tempfile.mkdtemp(dir=tmp_path), "partial_parse.msgpack")
        with _saved_parse(tmp_path, ROOT, file.parent):
            lent = file.read_text() if file.exists() else None
            if renewed:
                file.write_text(renewed)
                os.utime(file, (len(renewed),) * 2)
        return lent

    assert [parse("1GB", "small"), parse("4GB", "large")] == [None, None]
    assert [parse("1GB"), parse("4GB", "after an upgrade"), parse("4GB")] == ["small", "large", "after an upgrade"]
