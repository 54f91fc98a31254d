"""owners.csv, as people and spreadsheets save it."""

import csv
import io
from datetime import date

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotbook import SlotbookError
from slotbook._store.owner_file import read_owner_rules
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.user_files import publish_user_files
from slotbook._store.warehouse import read_record

HEADER = "owner,field,pattern,valid_from,valid_to\n"
CLEAN = HEADER + "marketing,user,campaigns@*,,\nR&D Zürich,label:Team,r*,2025-06-01,2025-06-30\n"
RULES = [
    ("marketing", "user", "campaigns@*", None, None),
    ("R&D Zürich", "label:Team", "r*", date(2025, 6, 1), date(2025, 6, 30)),
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "owners.csv").write_bytes(text.encode(encoding))
        return read_owner_rules(tmp_path / "owners.csv")

    return read


def dated(first, last):
    return CLEAN.replace("2025-06-01", first).replace("2025-06-30", last)


SAVED = {
    "clean": CLEAN,
    "from Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "from an old Mac": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "titles and blanks": "Who owns what, 2025,,,\n,,,,\n\n" + CLEAN.replace("\n", "\n,,,,\n"),
    "header case": CLEAN.replace(HEADER, "Owner,FIELD,Pattern,Valid From,validTo\n"),
    "field case": CLEAN.replace("user", "User").replace("label:", "LABEL: "),
    "padding": CLEAN.replace(",", " ,\u00a0 "),
    "an empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "row numbers": "".join(f"{number or '#'},{line}\n" for number, line in enumerate(CLEAN.splitlines())),
    "notes": CLEAN.replace("valid_to", "valid_to,note").replace("06-30", '06-30,"ask Zoë,\nor not"'),
    "short rows": CLEAN.replace("*,,", "*"),
    "a rule switched off": CLEAN + "# old,user,*,,\n",
    "two files joined": CLEAN.replace("R&D", HEADER + "R&D"),
    "American dates": dated("6/1/25", "6/30/25"),
    "British dates": dated("01/06/2025", "30/06/2025"),
    "German dates": dated("01.06.2025", "30.06.2025"),
    "named months": dated("1-Jun-25", '"June 30, 2025"'),
    "midnights": dated("2025-06-01 00:00:00", "20250630"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_saved_forms_give_the_same_rules(read, text):
    assert [rule[1:] for rule in read(text)] == RULES


def test_rules_keep_their_lines(read):
    assert [rule.line for rule in read("Title\n\n" + SAVED["notes"] + "last,user,*\n")] == [4, 5, 7]


@pytest.mark.parametrize("text", ["", "\n \n", HEADER])
def test_a_file_with_no_rules_has_none(read, text):
    assert read(text) == []


def test_dates_that_stand_for_always(read):
    assert read(HEADER + "a,user,*,1/1/1900,12/31/9999")[0][-2:] == (date(1900, 1, 1), date(9999, 12, 31))


@pytest.mark.parametrize(
    "pattern", ["123456789012", "123456789012.0", '"123,456,789,012"', "123 456 789 012", "'123456789012"]
)
def test_folder_number_in_a_number_format(read, pattern):
    assert read(f"{HEADER}a,folder,{pattern}")[0].pattern == "123456789012"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("ops,colour,red", "'colour' is not a field"),
        ("ops,label:,red", "'label:' is not a field"),
        (",user,a", "the owner is empty"),
        ("ops,,a", "the field is empty"),
        ("ops,user, ", "the pattern is empty"),
        ("(idle),user,a", "(idle) is slotbook's name"),
        ("(Unused),user,a", "(Unused) is slotbook's name"),
        ("(unallocated),user,a", "(unallocated) is slotbook's name"),
        ("ops,user,a,2025-06-02,2025-06-01", "valid_to, 2025-06-01, is before valid_from, 2025-06-02"),
        ("ops,user,a,01/06/2025,", "01/06/2025 could have the day or the month first"),
        ("ops,user,a,13/06/2025,06/14/2025", "13/06/2025 could have the day or the month first"),
        ("ops,user,a,2025-06-31,", "'2025-06-31' is not a date"),
        ("ops,user,a,251211,", "'251211' is not a date"),
        ("ops,user,a,,12/31/99", "'12/31/99' is not a date"),
        ("ops,folder,1.23457E+11", "'1.23457E+11' is a number that a spreadsheet has rounded"),
        ('ops,folder,"1,23457E+11"', "'1,23457E+11' is a number that a spreadsheet has rounded"),
        ("ops,user,a,,,b", "more cells than headers"),
        ('ops,user,"a\nb"', "line break"),
        ("o\x1b[2Jps,user,a", r"'o\x1b[2Jps' holds a line break or another control character"),
        ("ops,user," + "a" * 1025, "limit of 1,024 characters"),
        ("#N/A,user,a", "the owner is #N/A, which a failed formula leaves"),
        ("ops,user,#REF!", "the pattern is #REF!"),
        ("#data,user,a", "'#data' could be an owner or begin a comment"),
        ('ops,user,"a\nnext,user,b', "this is not CSV"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_row_is_named_with_its_line(read, row, cause):
    with pytest.raises(SlotbookError, match=r"owners\.csv, line 4: ") as refusal:
        read(f"{CLEAN}{row}\n")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ops,user,a\n", "line 1: the header is missing. Begin the file with the line " + HEADER.strip()),
        ("ops,user,a\n" + CLEAN, "line 1: this rule stands above the header"),
        (CLEAN.replace("valid_to", "End date"), "line 1: end_date is not a known column"),
        (CLEAN.replace("valid_to", "owner"), "line 1: the column owner appears twice"),
        (CLEAN + "\n" * 10 * 2**20, "larger than the limit of 10 MiB"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_file_is_refused(read, text, cause):
    with pytest.raises(SlotbookError, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(read, encoding):
    with pytest.raises(SlotbookError, match="Save it as CSV UTF-8"):
        read(CLEAN, encoding)


TEXTS = st.text("aß😀 ,;|\"'\\%_*{}=", min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(rules=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4), delimiter=st.sampled_from(",;\t"))
def test_any_text_reaches_dbt_as_written(tmp_path_factory, rules, delimiter):
    store, text = tmp_path_factory.mktemp("store"), io.StringIO()
    rows = [("owner", "field", "pattern"), *((owner, "user", pattern) for owner, pattern in rules)]
    csv.writer(text, delimiter=delimiter).writerows(rows)
    (store / "owners.csv").write_bytes(text.getvalue().encode())
    publish_user_files(store, Project(BUNDLED_PROJECT))
    assert duckdb.sql(f"select owner, pattern from '{store}/owner_rules/*.parquet' order by line").fetchall() == rules


def test_record_from_before_owners_still_opens(tmp_path):
    (tmp_path / "warehouse.duckdb").touch()
    (tmp_path / "warehouse.json").write_text('{"models": "m", "batches": [1], "prices": null, "reaching": null}')
    assert read_record(tmp_path).contents == ("m", [1], None, None)


def test_each_change_is_applied_by_the_next_command_and_a_mistake_stops_it(small, copy_of):
    commands = copy_of(small)
    workspace, rules = commands.workspace, "select owner, field from slotbook.int_owner_rules order by line"
    owners = workspace.write("store/owners.csv", CLEAN)
    commands.run("query", "SELECT 1")
    assert workspace.sql(rules) == [rule[:2] for rule in RULES]

    owners.write_text(CLEAN + "ops,colour,red\n")
    batches = workspace.store.archive.batches()
    for command in (["chargeback", "--by", "user"], ["load", workspace.write("new.jsonl", '{"projectId": "p"}')]):
        assert "owners.csv, line 4: 'colour'" in commands.refusal(*command)
    assert workspace.store.archive.batches() == batches

    owners.unlink()
    commands.run("query", "SELECT 1")
    assert workspace.sql(rules) == []
