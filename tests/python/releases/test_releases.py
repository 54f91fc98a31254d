"""Today's code on the store that each release wrote, against what that release answered and offered."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest
from releases.record import interface
from support import Commands, Workspace, snapshot

RECORDED = {path.stem: json.loads(path.read_text()) for path in Path(__file__).parent.glob("*.json")}
FORMAT_1 = "2d2ecaf"
JOB_COUNT = "SELECT COUNT(*) FROM INFORMATION_SCHEMA.JOBS"


def unpacked(release, folder):
    with tarfile.open(Path(__file__).with_name(f"{release}.tar.xz")) as packed:
        packed.extractall(folder, filter="data")
    return Commands(Workspace(folder))


@pytest.fixture(scope="module", params=RECORDED)
def upgraded(request, tmp_path_factory):
    return unpacked(request.param, tmp_path_factory.mktemp("released")), RECORDED[request.param]


@pytest.fixture
def old(tmp_path):
    return unpacked(FORMAT_1, tmp_path)


def as_far_as(new, old):
    """`new` without the columns and fields that were added after `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_far_as(new[key], old[key]) for key in new if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(as_far_as, new, old))
    return new


def test_answers_are_the_same(upgraded):
    commands, recorded = upgraded
    for answer in recorded["answers"]:
        assert as_far_as(commands.rows(*answer["command"]), answer["rows"]) == answer["rows"] != [], answer["command"]


def test_columns_keep_their_places_and_flags_and_functions_remain(upgraded):
    commands, recorded = upgraded
    today = interface(commands.workspace)
    for table, columns in recorded["columns"].items():
        assert today["columns"][table][: len(columns)] == columns, table
    for kind in ("flags", "parameters", "names"):
        assert {name: lost for name, had in recorded[kind].items() if (lost := set(had) - set(today[kind][name]))} == {}


def test_loaded_files_are_still_known_and_the_archive_verifies(upgraded):
    commands, _ = upgraded
    assert "Skipped 1 file already" in commands.run("load", commands.workspace.folder / "jobs.jsonl").stdout
    assert "The archive is whole: 2 batches" in commands.run("verify").stdout


def test_format_1_verifies_untouched_and_says_how_far(old):
    before = snapshot(old.workspace.store.path)
    assert "had no checksums" in old.run("verify").stderr
    assert snapshot(old.workspace.store.path) == before


@pytest.mark.parametrize("part", ["rest_jobs/*", "audit_entries/*", "hierarchy_resources/*", "files.parquet"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_format_1_damage_is_noticed(old, part, harm):
    [path] = old.workspace.store.archive.folder(1).glob(part)
    harm(path)
    assert "Batch 1 is damaged" in old.refusal("verify")
    assert "Batch 1 is damaged" in old.refusal("rebuild")


@pytest.mark.parametrize("batch", [1, 3])
def test_format_1_batch_that_is_gone_whole_is_noticed(old, batch):
    shutil.rmtree(old.workspace.store.archive.folder(batch))
    assert f"Batch {batch} is damaged: its folder is gone" in old.refusal("verify")


def test_damaged_format_1_still_answers_and_its_originals_mend_it(old):
    archive, folder = old.workspace.store.archive, old.workspace.folder
    (archive.folder(1) / "rest_jobs/000001.parquet").unlink()
    (archive.folder(3) / "files.parquet").write_bytes(b"PAR1")
    answer = old.run("query", JOB_COUNT, "--all-history", "--format", "csv")
    assert answer.stdout == "f0_\n6\n"
    assert "load jobs.jsonl again" in answer.stderr
    # The release's own warehouse answers here. It lacks figures that the report needs, and cannot be rebuilt.
    assert "Error: Batch 1 is damaged" in old.refusal("report", "-o", folder / "report.html")
    assert old.rows("chargeback", "--by", "user") == RECORDED[FORMAT_1]["answers"][10]["rows"]

    assert "Batch 3 is damaged" in old.refusal("load", folder / "jobs.jsonl")
    mending = old.run("load", folder / "minutes.jsonl", folder / "export.parquet", "--region", "us")
    assert "batch 4 has all that was left" in mending.stderr
    old.run("verify")
    assert old.query(JOB_COUNT) == [(6,)]


def test_format_1_batch_is_not_given_up_for_some_of_its_originals(old):
    archive = old.workspace.store.archive
    (archive.folder(3) / "files.parquet").unlink()
    shutil.rmtree(archive.folder(3) / "job_export_tables")
    assert "Batch 3 is damaged" in old.refusal("load", old.workspace.folder / "minutes.jsonl", "--region", "us")
    assert archive.batches() == [1, 3, 4]
