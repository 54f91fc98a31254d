"""The command line, `Store` and docs/python.md offer the same things."""

import inspect
import re
import subprocess
import sys

import pytest
from support import ROOT

import slotbook
from slotbook._cli.main import main

PAGE = (ROOT / "docs/python.md").read_text()
METHODS = sorted(name for name in vars(slotbook.Store) if not name.startswith("_"))
# They choose the store, how to print, or another way to give an argument that has its keyword.
NOT_KEYWORDS = {"store_path", "output_format", "shows_all", "sql_file", "more_projects"}


def keywords(method):
    return list(inspect.signature(getattr(slotbook.Store, method)).parameters)[1:]


@pytest.mark.parametrize("name", main.list_commands(None))
def test_command_has_a_method_and_each_flag_a_keyword(name):
    assert {flag.name for flag in main.get_command(None, name).params} - NOT_KEYWORDS <= set(keywords(name))


@pytest.mark.parametrize("name", METHODS)
def test_method_is_documented_with_its_arguments(name):
    assert getattr(slotbook.Store, name).__doc__
    [arguments] = re.findall(rf"^\| `{name}\((.*?)\)` \|", PAGE, re.M)
    if name == "stream":
        arguments = arguments.replace("...", ", ".join(keywords("query")[1:]))
    assert re.findall(r"\w+", arguments) == keywords(name)


@pytest.mark.parametrize("name", slotbook.__all__)
def test_public_name_is_documented(name):
    assert getattr(slotbook, name).__doc__
    assert re.search(rf"`(slotbook\.)?{name}\b", PAGE)


def test_import_and_help_load_no_engine():
    program = """
import sys
from slotbook._cli.main import main
main(["--help"], standalone_mode=False)
sys.exit(", ".join({"duckdb", "sqlglot", "pyarrow", "pandas", "numpy", "rich"} & sys.modules.keys()) or 0)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "chargeback" in done.stdout
