"""No output holds a control character as it came."""

import csv
import io
import json
import unicodedata
from contextlib import redirect_stdout

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotbook._output import print_rows

DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
JOBS = "SELECT * FROM analytics.`region-us`.INFORMATION_SCHEMA.JOBS"
TEXTS = st.text(st.characters(max_codepoint=0xFF) | st.sampled_from("\u202a\u202e\u2066\u2069\udc9b😀"))


def controls(text):
    return {
        each
        for each in set(text) - {"\n", "\t"}
        if unicodedata.category(each) in ("Cc", "Cs") or unicodedata.bidirectional(each) in DIRECTIONS
    }


def printed(columns, row, output_format):
    with redirect_stdout(io.StringIO()) as output:
        print_rows(columns, [row], output_format)
    return output.getvalue()


@settings(derandomize=True, database=None, deadline=None)
@given(TEXTS)
def test_any_text_is_harmless_and_json_keeps_it(text):
    columns, row = [f"a{text}", "b"], [text, [{text: text}]]
    table, as_csv, as_json = (printed(columns, row, each) for each in ("table", "csv", "json"))
    assert not controls(table + as_csv + as_json)
    assert table.count("\n") == 3
    assert json.loads(as_json) == [dict(zip(columns, row, strict=True))]
    _, (_, nested) = csv.reader(io.StringIO(as_csv), strict=True)
    assert json.loads(nested) == row[1]


def test_csv_keeps_lines_tabs_and_every_script():
    text = 'SELECT "é",\n\t1 -- שלום 👩\u200d💻\u00a0'
    assert list(csv.reader(io.StringIO(printed(["query"], [text], "csv")))) == [["query"], [text]]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("query", JOBS, "--all-history"), 0),
        (("query", JOBS, "--all-history", "--format", "csv"), 0),
        (("query", "SELECT '\u202e\x07'", "--explain"), 0),
        (("query", JOBS.replace("analytics", "`a\u202e\x07`")), 0),
        (("query", "SELECT ERROR('\u202e\x07')"), 1),
        (("query", "SELECT 1", "\u202e\x07"), 2),
        (("load", "missing\u202e\x07"), 1),
        (("chargeback", "--by", "label:team"), 0),
        (("status", "--all"), 0),
        (("plan",), 0),
    ],
)
def test_command_spells_controls_out(company, arguments, status):
    done = company.run(*arguments, status=status)
    output = (done.stdout_bytes + done.stderr_bytes).decode()
    assert not controls(output)
    assert r"\u202e" in output


def test_report_spells_controls_out(company):
    page = company.report("--from", "2025-06-01").read_bytes().decode()
    assert not controls(page)
    assert r"x\x1b]0;title" in page


def test_caret_stays_under_its_place(company):
    *_, excerpt, caret = company.refusal("query", "SELECT '\x07\x1b', nothing").splitlines()
    assert excerpt[caret.index("^") :] == "nothing"
