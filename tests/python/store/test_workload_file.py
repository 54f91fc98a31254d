import json
import os
import random
import re

import pytest

from slotbook import NotFoundError, SlotbookError
from slotbook._store.workload_file import MOST_RULES, MOST_WORKLOADS, read_workloads

HEADER = "workload,field,pattern,max_delay\n"
CLEAN = HEADER + "etl,project,warehouse-*,10m\nfin,label:team,fin*,\netl,folder,123456789012,\nnone,user,ann@*,\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "workloads.csv").write_bytes(text.encode())
        return read_workloads(tmp_path / "workloads.csv")

    return read


def test_rules_keep_their_order_and_a_workload_takes_its_limit_from_any_row(read):
    workloads = read(CLEAN)
    assert list(workloads.max_delays.items()) == [("etl", 600), ("fin", None), ("none", None)]
    assert workloads.selectors == {
        "etl": "project is warehouse-* or folder is 123456789012",
        "fin": "label:team is fin*",
        "none": "user is ann@*",
    }
    assert [rule["workload"] for rule in json.loads(workloads.as_json())] == ["etl", "fin", "etl", "none"]


def test_a_file_from_a_spreadsheet_reads_as_a_clean_one(read):
    assert read(CLEAN) == read(
        "\ufeffOur plan;;;;\r\n\r\nNotes;Workload;Field;Pattern;Max Delay\r\n"
        "nightly; ETL ;Project;warehouse-*;0:10:00\r\n;Fin;Label: team;fin*\r\n;;;;\r\n# and the rest\r\n"
        ";etl;folder;123.456.789.012;600 s\r\n;None;USER;ann@*;\r\n"
    )


def test_the_column_of_limits_may_be_left_out(read):
    assert read("workload,field,pattern\netl,project,*\n").max_delays == {"etl": None}


def test_a_pattern_stays_text(read):
    pattern = "'); {{ 1 }} \\ \"é"
    quoted = pattern.replace('"', '""')
    assert json.loads(read(f'{HEADER}a,user,"{quoted}",').as_json()) == [
        {"workload": "a", "field": "user", "pattern": pattern}
    ]


@pytest.mark.parametrize(
    ("written", "seconds"),
    {
        "0": 0, "0.00": 0, "30s": 30, "30 s": 30, "30 secs.": 30, "5 min": 300, "5M": 300, "1 Minute": 60,
        "2 hours": 7200, "1.5h": 5400, "1,5 h": 5400, "1h30m": 5400, "1 hr 30 mins": 5400, "1d": 86400,
        "500ms": 0.5, "0:05:00": 300, "00:00:01.5": 1.5, "36:00:00": 129600,
    }.items(),
)  # fmt: skip
def test_a_limit_is_read_as_people_write_it(read, written, seconds):
    assert read(f'{HEADER}a,user,*,"{written}"').max_delays == {"a": seconds}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names no workload"),
        (HEADER, "names no workload"),
        ("owner,field,pattern\na,user,*", "line 1: the header is missing"),
        ("workload,field,pattern,valid_from\na,user,*,2025-01-01", "line 1: valid_from .* for the future"),
        ("workload,field,pattern,Valid To\na,user,*,", "line 1: valid_to .* for the future"),
        ("workload,field,pattern,delay (s)\na,user,*,30", "line 1: .* Name it max_delay"),
        (HEADER + "a,dataset,*,", "line 2: 'dataset' is not a field. Use user, project, folder, reservation or label"),
        (HEADER + ",user,*,", "line 2: the workload is empty"),
        (HEADER + "a,user,,", "line 2: the pattern is empty"),
        (HEADER + "#a,user,*,", "line 2: '#a' could be a workload"),
        (HEADER + "a,user,*,30", "line 2: the max_delay '30' has no unit"),
        (HEADER + "a,user,*,5:00", "line 2: .* could be hours and minutes"),
        (HEADER + 'a,user,*,"1,500 s"', "line 2: .* thousands or decimals"),
        (HEADER + "a,user,*,-5s", "line 2: the max_delay '-5s' is not a duration"),
        (HEADER + "a,user,*,1 month", "line 2: .* is not a duration"),
        (HEADER + "a,user,x,1m\nb,user,y,1s\nA,user,z,0", "line 4: a has the max_delay '0' here, and '1m' on line 2"),
        (HEADER + "a,user,x,0\na,user,z,1s", "line 3: .* '0' on line 2"),
        (HEADER + "Données_BI ,user,*,", "line 2: 'Données_BI' cannot name a reservation.* Try donnees-bi[.]"),
        (HEADER + "24x7-,user,*,", "Try workload-24x7[.]"),
        pytest.param(HEADER + "a,user,*,\n" * (MOST_RULES + 1), "line 10002: .* limit of 10,000", id="rules"),
        pytest.param(
            HEADER + "".join(f"w{n},user,*,\n" for n in range(MOST_WORKLOADS + 1)),
            "line 202: .* limit of 200",
            id="workloads",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, message):
    with pytest.raises(SlotbookError, match=message):
        read(text)


def test_the_name_suggested_is_accepted(read):
    draw = random.Random(1)
    for _ in range(100):
        written = "".join(draw.choices("aZ9-_ é日.", k=draw.choice([1, 5, 150]))) + "_"
        with pytest.raises(SlotbookError) as refusal:
            read(f"{HEADER}{written},user,*,")
        [name] = re.findall(r"Try (\S+)[.]$", str(refusal.value))
        assert list(read(f"{HEADER}{name},user,*,").max_delays) == [name]


def test_a_path_that_is_no_file_is_named(tmp_path):
    with pytest.raises(NotFoundError, match=r"There is no file .*absent[.]csv"):
        read_workloads(tmp_path / "absent.csv")
    with pytest.raises(SlotbookError, match=r"Cannot read .* directory"):
        read_workloads(tmp_path)


def test_a_pipe_is_read(read):
    source, sink = os.pipe()
    with os.fdopen(source, "rb"):
        with os.fdopen(sink, "w") as writer:
            writer.write(CLEAN)
        assert read_workloads(f"/dev/fd/{source}") == read(CLEAN)
