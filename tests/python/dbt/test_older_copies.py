"""A store whose analyst copied and edited the dbt project of an earlier release."""

import re
import tarfile
from collections import Counter

import pytest
import yaml
from support import ROOT, Commands, Workspace, copy_project

from slotbook._store.project import BUNDLED_PROJECT, Project

RELEASES = ROOT / "tests/python/releases"
COMMITS = sorted(path.stem for path in RELEASES.glob("*.json"))
TODAY = Project(BUNDLED_PROJECT).files


def unpack(name, folder):
    with tarfile.open(RELEASES / f"{name}.tar.xz") as packed:
        packed.extractall(folder, filter="data")
    return folder


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def append(path, text):
    path.write_text(path.read_text() + text)


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize("place", ["", "dbt_packages/slotbook/"])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_files_that_were_never_changed_are_todays(tmp_path, commit, place, newline):
    for path in unpack(f"{commit}-project", tmp_path / place).rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", newline))
    assert Project(tmp_path).files == {place + name: text for name, text in TODAY.items()}


def names_in(files):
    """Each macro, and each entry of a YAML file, as often as it stands there."""
    for name, text in files.items():
        if name.endswith(".sql"):
            yield from re.findall(rb"{%-? macro (\w+)", text)
        elif name.endswith(".yml") and "/" in name:
            for section, entries in yaml.load(text, yaml.CSafeLoader).items():
                yield from ((section, each["name"]) for each in entries if section in ("models", "seeds", "macros"))


@pytest.mark.parametrize("commit", COMMITS)
def test_a_comment_beside_the_macros_keeps_none_of_them_old(tmp_path, commit):
    for path in unpack(f"{commit}-project", tmp_path).glob("macros/**/*.sql"):
        append(path, "{# edited #}")
    assert Project(tmp_path).files == TODAY


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize("pattern", ["macros/**/*.yml", "models/**/*.yml", "macros/**/*.sql"])
def test_nothing_stands_twice_whatever_was_edited(tmp_path, commit, pattern):
    for path in unpack(f"{commit}-project", tmp_path).glob(pattern):
        path.write_text(path.read_text().replace("endmacro ", "endmacro  ") + "\n")
    project = Project(tmp_path)
    assert project.files != TODAY
    assert [name for name, count in Counter(names_in(project.files)).items() if count > 1] == []


def test_a_change_that_nothing_reads_is_named(tmp_path):
    append(unpack("2d2ecaf-project", tmp_path) / "models/intermediate/planning/int_daily_workloads.sql", "limit 1")
    assert Project(tmp_path).upgrade_note.endswith("no effect: models/intermediate/planning/int_daily_workloads.sql.")


def test_a_copy_of_today_is_built_as_it_is(tmp_path):
    (copy_project(tmp_path) / "models/marts/region_eu/region_eu__jobs_by_folder.sql").unlink()
    append(tmp_path / "dbt_project.yml", "# edited")
    project = Project(tmp_path)
    assert project.upgrade_note is None
    assert project.files == {name: (tmp_path / name).read_bytes() for name in TODAY if (tmp_path / name).exists()}


def test_settings_and_hooks_are_merged(tmp_path):
    settings = unpack("2d2ecaf-project", tmp_path) / "dbt_project.yml"
    own = yaml.safe_load(settings.read_text()) | {"vars": {"slotbook_retention_days": 7}, "on-run-start": "select 1"}
    settings.write_text(yaml.safe_dump(own))
    merged, today = (yaml.safe_load(files["dbt_project.yml"]) for files in (Project(tmp_path).files, TODAY))
    assert merged["vars"] == today["vars"] | {"slotbook_retention_days": 7}
    assert merged["on-run-start"] == [*today["on-run-start"], "select 1"]


def test_the_edits_keep_their_effect_and_every_command_answers(tmp_path):
    commands = Commands(Workspace(unpack("2d2ecaf", tmp_path)))
    project = unpack("2d2ecaf-project", tmp_path / "project")
    # Between them, these need models and macros that have since been retired, or moved to other files.
    (project / "models/mine.sql").write_text(
        "select job_id from {{ ref('jobs_by_folder') }} where {{ slotbook.array_length('labels') }} > 0"
    )
    append(project / "models/marts/information_schema/jobs/jobs_by_folder.sql", "and job_id != 'script'")
    replace(
        project / "models/intermediate/scope/int_current_jobs.sql", "    where\n", "    where job_id != 'child' and\n"
    )
    replace(project / "macros/engine/billing_date.sql", "America/Los_Angeles", "Asia/Tokyo")
    append(project / "models/marts/planning/slot_demand.sql", "-- edited")
    append(project / "models/marts/costs/daily_costs.sql", "-- edited")
    append(project / "macros/macros.yml", "# edited")
    append(project / "dbt_project.yml", "vars: {slotbook_retention_days: 100000}")
    before = {path: path.read_bytes() for path in project.rglob("*.*")}
    commands.workspace.store.set_project_dir(project)

    first = commands.run("query", "SELECT job_id FROM slotbook.mine", "--format", "csv")
    assert first.stdout.split() == ["job_id", "plain"]
    assert "int_current_jobs.sql" in first.stderr
    shown = commands.query("SELECT job_id FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION ORDER BY 1")
    assert shown == [("logged",), ("plain",), ("reserved",), ("script",), ("typed",)]
    assert commands.query("SELECT billing_date FROM slotbook.job_costs WHERE job_id = 'plain'") == [("2025-06-03",)]
    assert commands.rows("chargeback", "--by", "label:team")
    assert commands.report().exists()
    flags = "--region us --edition enterprise --max-slots 100 --from 2025-06-01 --to 2025-06-04"
    [replay] = commands.rows("simulate", *flags.split())
    [(slot_ms,)] = commands.query("SELECT SUM(slot_ms) FROM slotbook.slot_demand WHERE region = 'us'")
    assert replay["used_slot_seconds"] == slot_ms / 1000 > 0
    assert {path: path.read_bytes() for path in project.rglob("*.*")} == before
