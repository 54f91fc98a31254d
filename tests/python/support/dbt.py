"""Plain dbt, run in a copy of the project as an analyst would run it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]

# What the command `dbt` runs, with fewer garbage collections.
_DBT = "import gc; gc.set_threshold(200_000); from dbt.cli.main import cli; cli()"


def copy_project(folder):
    for name in ("analyses", "macros", "models", "profiles", "seeds", "tests/data"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, folder)
    return folder


def dbt(project, *arguments, fails=False, **variables):
    """Runs a command that must succeed, or else must fail, and returns its output."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("SLOTBOOK_", "DBT_"))}
    done = subprocess.run(
        [sys.executable, "-P", "-c", _DBT, *arguments, "--no-use-colors", "--log-level-file", "none"],
        cwd=project,
        env=environment | {"DO_NOT_TRACK": "1"} | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
    )
    assert bool(done.returncode) == fails, done.stdout[-8000:] + done.stderr[-2000:]
    return done.stdout
