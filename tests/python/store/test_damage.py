"""Lost and changed archive files: how they are noticed, and mended. Most cases need no warehouse, and skip dbt."""

import re
import shutil
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Commands, Workspace, audit_entry, copy_project, dbt, job, job_row, json_lines, project

from slotbook._landing.inputs import find_files
from slotbook._landing.loading import land_and_commit
from slotbook._landing.manifest import Flags

INPUTS = {
    "rest.jsonl": [job("a"), job("b")],
    "mixed.jsonl": json_lines([job("c"), audit_entry(job("d")), project("analytics", 1)]) + "{broken\n",
    "export.jsonl": [job_row("e")],
    "refused.txt": "Nothing of use.",
}
ORIGINALS = list(INPUTS)[:3]
JOBS = "SELECT job_id FROM INFORMATION_SCHEMA.JOBS ORDER BY 1"


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def cut_off(path):
    path.write_bytes(path.read_bytes()[:50])


HARMS = [Path.unlink, cut_off, flip_a_bit]


def archive(workspace, *names, region=None):
    with workspace.store.writing(create=True) as writer:
        files = find_files([workspace.folder / name for name in names], {})
        return land_and_commit(workspace.store, writer, files, Flags(region))[0]


def records(workspace):
    """Everything in batch 1, however it is divided into files."""
    paths = workspace.store.archive.folder(1).rglob("*.parquet")
    return sorted((path.parent.name, repr(row)) for path in paths for row in duckdb.read_parquet(str(path)).fetchall())


@pytest.fixture(scope="module")
def archived(new_workspace):
    workspace = new_workspace()
    for name, content in INPUTS.items():
        workspace.write(name, content)
    archive(workspace, *INPUTS, region="us")
    return workspace


@pytest.fixture
def copy(archived, tmp_path):
    return Commands(Workspace(shutil.copytree(archived.folder, tmp_path / "copy")))


@pytest.mark.parametrize("harm", HARMS)
def test_harm_to_any_file_of_the_archive_fails_verify(copy, harm):
    paths = [path for path in copy.workspace.store.archive.path.rglob("*") if path.is_file()]
    assert len(paths) >= 9
    for path in paths:
        content = path.read_bytes()
        harm(path)
        assert "Batch 1" in copy.refusal("verify"), path
        path.write_bytes(content)
    assert "The archive is whole: 1 batch, 6 records" in copy.run("verify").stdout


@settings(max_examples=12, derandomize=True, deadline=None)
@given(data=st.data())
def test_originals_mend_any_damage_in_any_order(archived, tmp_path_factory, data):
    workspace = Workspace(shutil.copytree(archived.folder, tmp_path_factory.mktemp("damaged") / "copy"))
    paths = sorted(path for path in workspace.store.archive.folder(1).rglob("*") if path.is_file())
    for path in data.draw(st.lists(st.sampled_from(paths), min_size=1, unique=True)):
        data.draw(st.sampled_from(HARMS))(path)
    for name in data.draw(st.permutations(ORIGINALS)):
        assert archive(workspace, name, region="us").batch is None
    assert [batch.record_count for batch in workspace.store.verify()] == [6]
    assert records(workspace) == records(archived)


def test_lost_folder_names_what_is_still_to_load_and_needs_no_flags_or_old_names(copy, archived):
    workspace = copy.workspace
    shutil.rmtree(workspace.store.archive.folder(1))
    (workspace.folder / "export.jsonl").rename(workspace.folder / "renamed")
    assert archive(workspace, "renamed", "rest.jsonl").mended_batches == [1]
    message = copy.refusal("verify")
    assert [name for name in INPUTS if name in message] == ["mixed.jsonl"]
    archive(workspace, "mixed.jsonl")
    assert records(workspace) == records(archived)


def test_stray_file_is_named(copy):
    folder = copy.workspace.store.archive.folder(1) / "rest_jobs"
    shutil.copy(folder / "000001.parquet", folder / "000001 (copy).parquet")
    assert "rest_jobs/000001 (copy).parquet does not belong" in copy.refusal("verify")


def test_lost_batch_keeps_its_number_and_can_be_given_up(copy):
    workspace = copy.workspace
    shutil.rmtree(workspace.store.archive.path / "batches")
    assert workspace.store.archive.next_batch() == 2
    copy.run("unload", 1)
    assert archive(workspace, "rest.jsonl").batch == 2
    assert "1 batch, 2 records" in copy.run("verify").stdout


def test_warehouse_never_loses_what_the_archive_lost(small, copy_of):
    copy = copy_of(small)
    workspace, everything = copy.workspace, [("first",)]
    assert copy.query(JOBS) == everything
    part = workspace.store.archive.folder(1) / "rest_jobs/000001.parquet"
    flip_a_bit(part)
    assert "rest_jobs/000001.parquet has changed" in copy.refusal("rebuild")
    part.unlink()
    advice = copy.run("status").stderr
    assert re.search("load .*/jobs.jsonl'? again", advice) and "projects.jsonl" not in advice

    assert "safe in the archive as batch 2" in copy.refusal("load", workspace.write("later.jsonl", [job("g")]))
    assert "answers leave out batch 2" in copy.run("query", JOBS).stderr
    assert copy.query(JOBS) == everything

    assert "Mended batch 1" in copy.run("load", workspace.folder / "jobs.jsonl").stdout
    assert copy.query(JOBS) == [*everything, ("g",)]


def test_damaged_backup_with_no_warehouse_answers_from_the_other_batches(copy):
    archive(copy.workspace, copy.workspace.write("later.jsonl", [job("f")]).name)
    cut_off(copy.workspace.store.archive.folder(1) / "files.parquet")
    assert copy.query(JOBS) == [("f",)]
    assert "answers leave out batch 1" in copy.run("chargeback", "--by", "user").stderr


def test_plain_dbt_finds_the_damaged_batch_among_many(copy):
    for number in range(8):
        archive(copy.workspace, copy.workspace.write(f"day{number}.jsonl", [job(f"day{number}")]).name)
    store = copy.workspace.store
    (store.archive.folder(9) / "rest_jobs/000001.parquet").unlink()
    own_project = copy_project(copy.workspace.folder / "project")
    for folder in ("analyses", "models", "seeds", "tests"):  # parsing them would be most of this test's time
        shutil.rmtree(own_project / folder)
    copy.workspace.write("project/models/any.sql", "select 1 as one")
    output = dbt(own_project, "run", fails=True, SLOTBOOK_STORE=store.path, SLOTBOOK_THREADS=8)
    assert "Batch 9 of the store is damaged" in output
    assert "START sql" not in output


def test_damaged_part_is_kept_until_all_its_files_are_back(copy):
    folder = copy.workspace.store.archive.folder(1)
    flip_a_bit(folder / "rest_jobs/000001.parquet")
    remains = (folder / "rest_jobs/000001.parquet").read_bytes()
    archive(copy.workspace, "rest.jsonl")
    assert [path.read_bytes() for path in folder.glob("*.damaged")] == [remains]
    archive(copy.workspace, "mixed.jsonl")
    assert list(folder.glob("*.damaged")) == []


def test_file_whose_records_were_all_skipped_or_set_aside_mends_too(copy):
    workspace = copy.workspace
    workspace.write("other.jsonl", [job("z")])
    workspace.write("chatter.jsonl", json_lines([{"protoPayload": {"serviceName": "storage"}}]) + "{broken\n")
    archive(workspace, "other.jsonl", "chatter.jsonl", region="us")
    shutil.rmtree(workspace.store.archive.folder(2) / "set_aside")
    assert "load " + str(workspace.folder / "chatter.jsonl") in copy.refusal("verify")
    archive(workspace, "chatter.jsonl")
    copy.run("verify")
