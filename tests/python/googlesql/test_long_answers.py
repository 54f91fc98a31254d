"""Answers too long to hold in memory."""

import csv
import io
import json
import os
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from slotbook._cli.main import main

US = "`region-us`.INFORMATION_SCHEMA"
SECONDS = f"streaming.{US}.JOBS_TIMELINE"
PADDED = f"'{'x' * 2000}' || CAST(period_start AS STRING)"
IS_LATE = "period_start > '2025-06-01 20:00:00'"


def numbers(count, columns="n"):
    return f"SELECT {columns} FROM UNNEST(GENERATE_ARRAY(0, {count - 1})) n"


@pytest.mark.parametrize(("output_format", "rest"), [("csv", ""), ("json", "; SET @@location = 'us'")])
def test_rows_are_not_held(company, output_format, rest):
    sql = numbers(1000, "REPEAT('x', 30000) || CAST(n AS STRING)") + rest
    arguments = ["query", sql, "--format", output_format, "--store", str(company.workspace.store.path)]
    company.query("SELECT 1")  # imports would count
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        tracemalloc.start()
        try:
            main(arguments, standalone_mode=False)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < 15_000_000  # half the rows


@pytest.mark.parametrize("rest", ["", "; SET @@location = 'us'"])
def test_every_row_comes_in_order(company, rest):
    sql = numbers(12_000, "n, REPEAT('x', 500)") + f" ORDER BY n DESC{rest}"
    expected = list(reversed(range(12_000)))
    assert [row["n"] for row in company.rows("query", sql)] == expected
    printed = company.run("query", sql, "--format", "csv").stdout
    assert [int(row["n"]) for row in csv.DictReader(io.StringIO(printed))] == expected


def test_query_that_cannot_spill_gets_the_memory_it_needs(company, monkeypatch):
    monkeypatch.setattr("slotbook._googlesql.session._FRUGAL_MEMORY_LIMIT", "4MiB")
    assert company.query(numbers(1_000_000, "ARRAY_REVERSE(ARRAY_AGG(n ORDER BY n))[0]")) == [(999_999,)]


def test_table_says_when_it_leaves_rows_out(company):
    whole, cut = (company.run("query", numbers(count)) for count in (10_000, 10_001))
    assert whole.stdout.count("\n") == cut.stdout.count("\n") == 10_002
    assert whole.stderr == "" and "first 10,000 rows. --format csv" in cut.stderr


@pytest.mark.parametrize(
    ("output_format", "failing"),
    [("csv", f"IF({IS_LATE}, ERROR('too far'), 1)"), ("json", f"[IF({IS_LATE}, NULL, 1)]")],
)
def test_failure_midway_leaves_output_that_does_not_parse(company, output_format, failing):
    sql = f"SELECT {failing}, {PADDED} FROM {SECONDS}"
    done = company.run("query", sql, "--all-history", "--format", output_format, status=1)
    assert "too far" in done.stderr or "NULL element" in done.stderr
    with pytest.raises((csv.Error, json.JSONDecodeError)):
        json.loads(done.stdout) if output_format == "json" else list(csv.reader(io.StringIO(done.stdout), strict=True))
    assert "INCOMPLETE" in done.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT ERROR('no')",
        "SELECT 1; ASSERT FALSE AS 'no'",
        numbers(50_000, "IF(n < 49999, NULL, ERROR('no'))") + "; SELECT 1",
    ],
)
def test_script_that_fails_prints_nothing(company, sql):
    done = company.run("query", sql, "--format", "csv", status=1)
    assert done.stdout == "" and "Error: no" in done.stderr


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("CREATE TEMP TABLE t AS SELECT 1 AS a; SELECT a FROM t; DROP TABLE t", 1),
        ("DECLARE a DEFAULT [1]; SELECT a[0]; SET a = [2]", 1),
        ("FOR r IN (SELECT x FROM UNNEST([1, 2]) x ORDER BY x) DO SELECT r.x; END FOR", 2),
        ("SELECT 1; RETURN; SELECT 2", 1),
        (f"SELECT job_id FROM marketing.{US}.JOBS; ASSERT EXISTS (SELECT 1 FROM analytics.{US}.JOBS)", "old"),
        (f"SELECT 1 FROM analytics.{US}.JOBS; SELECT job_id FROM marketing.{US}.JOBS", "old"),
    ],
)
def test_last_query_sees_the_state_at_its_own_statement(company, sql, expected):
    assert company.query(sql) == [(expected,)]


def test_reader_that_leaves_early_ends_the_command_quietly(company):
    sql = f"SELECT {PADDED}, FORMAT('%t', period_start) FROM {SECONDS}"
    with company.workspace.start("query", sql, "--all-history", "--format", "csv") as process:
        assert process.stdout.readline() == "f0_,f1_\n"
        process.stdout.close()
        assert process.stderr.read() == ""
