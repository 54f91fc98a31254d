"""What must hold of the project's files, with no need to build them."""

import re

import yaml
from support import ROOT


def sql_files(*folders):
    return [file for folder in folders for file in (ROOT / folder).rglob("*.sql")]


def test_every_var_is_declared():
    sql = "".join(file.read_text() for file in sql_files("models", "macros"))
    declared = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]
    assert set(re.findall(r"(?:var|text_setting|chosen_day)\('(\w+)'", sql)) == set(declared)


def test_python_names_only_marts():
    internal = {file.stem for file in sql_files("models/staging", "models/intermediate")}
    named = {file.name: internal & set(re.findall(r"\w+", file.read_text())) for file in ROOT.glob("src/**/*.py")}
    assert {name: models for name, models in named.items() if models} == {}


def test_engine_specific_sql_stays_in_its_folder():
    dialect = re.compile(r"target\.type|adapter\.dispatch|\blambda\b|\blist_\w+\(|\w::\w| // ")
    sql_of = {
        file: file.read_text().replace("unit // 2", "")
        for file in sql_files("models", "macros", "tests/data")
        if "engine" not in file.relative_to(ROOT).parts
    }
    assert [file.name for file, sql in sql_of.items() if dialect.search(sql)] == []
