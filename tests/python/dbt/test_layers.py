"""What must hold of the project's files, with no need to build them."""

import csv
import re

import yaml
from support import ROOT

from slotbook._arguments import COMMITMENTS, EDITIONS
from slotbook._pull.views.windows import RETENTION_DAYS


def sql_files(*folders):
    return [file for folder in folders for file in (ROOT / folder).rglob("*.sql")]


def test_every_var_is_declared():
    sql = "".join(file.read_text() for file in sql_files("models", "macros"))
    declared = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]
    assert set(re.findall(r"\b(?:var|text_setting|chosen_day)\('(\w+)'", sql)) == set(declared)


def test_the_editions_and_plans_that_flags_and_models_know_are_those_of_the_skus():
    with (ROOT / "seeds/skus.csv").open() as file:
        skus = [row for row in csv.DictReader(file) if row["edition"]]
    editions = {row["edition"] for row in skus} - {"unknown_edition"}
    named = re.search(r"in \((.*)\) then lower", (ROOT / "macros/costs/capacity.sql").read_text())[1]
    assert set(EDITIONS) == set(re.findall(r"\w+", named.lower())) == editions
    assert set(COMMITMENTS) == {row["commitment_plan"] for row in skus if row["is_on_sale"] == "true"} - {""}


def test_a_pull_and_the_models_agree_on_how_long_bigquery_keeps_jobs():
    days = re.search(r"macro bigquery_retention_days\D+(\d+)", (ROOT / "macros/clock.sql").read_text())[1]
    assert int(days) == RETENTION_DAYS


def test_python_names_only_marts():
    internal = {file.stem for file in sql_files("models/staging", "models/intermediate")}
    named = {file.name: internal & set(re.findall(r"\w+", file.read_text())) for file in ROOT.glob("src/**/*.py")}
    assert {name: models for name, models in named.items() if models} == {}


def test_engine_specific_sql_stays_in_its_folder():
    dialect = re.compile(r"target\.type|adapter\.dispatch|\blambda\b|\blist_\w+\(|\w::\w| // ")
    sql_of = {
        file: file.read_text()
        for file in sql_files("models", "macros", "tests/data")
        if "engine" not in file.relative_to(ROOT).parts
    }
    assert [file.name for file, sql in sql_of.items() if dialect.search(sql)] == []
