"""The command, installed outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, Workspace, copy_project, job


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("source"))
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com")
    for step in (["init"], ["add", "."], ["commit", "-m", "Source"]):
        call(*git, *step)
    return folder


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_demo_load_and_query_work_and_write_nothing_into_the_package(source, tmp_path, route):
    requirement = f"git+{source.as_uri()}"
    if route == "wheel":
        call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source)
        [requirement] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    call(sys.executable, "-m", "pip", "install", *offline, "--target", site, requirement)
    installed = files_in(site)
    assert "slotbook/_dbt_project/dbt_project.yml" in installed

    workspace = Workspace(tmp_path / "elsewhere")
    workspace.environment |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    where = [sys.executable, "-c", "import slotbook; print(slotbook.__file__)"]
    assert subprocess.check_output(where, env=workspace.environment, text=True).startswith(f"{site}{os.sep}")
    assert "synthetic" in workspace.run("demo").stderr
    assert "replaced the demo" in workspace.load([job("mine")]).stderr
    assert workspace.query("SELECT job_id FROM INFORMATION_SCHEMA.JOBS", "--all-history") == [("mine",)]
    assert "real records" in workspace.refusal("demo")
    assert files_in(site) == installed
