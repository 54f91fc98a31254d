"""The script in docs/alerts.md, in cron's bare environment, with stand-ins that contact nothing."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[3] / "docs" / "alerts.md"

pytestmark = pytest.mark.skipif(not shutil.which("jq", path="/usr/bin:/bin"), reason="needs jq")


def run(folder, pull=0, alerts=0, mail=0, is_installed=True):
    """Gives the script's status, and what reached mail and chat."""
    programs = {
        "slotbook": f'echo "$1 said this" >&2; [ "$1" = pull ] && exit {pull}; exit {alerts}',
        "mail": f"cat > {folder}/mailed; exit {mail}",
        "curl": f'case "$*" in *https://*) cat > {folder}/posted ;; *) exit 3 ;; esac',
    }
    (folder / "venv/bin").mkdir(parents=True)
    for name, body in programs.items():
        if name != "slotbook" or is_installed:
            (folder / "venv/bin" / name).write_text(f"#!/bin/sh\n{body}\n")
            (folder / "venv/bin" / name).chmod(0o755)
    [script] = re.findall("```sh\n(#!/bin/sh.*?)```", PAGE.read_text(), re.S)
    assert "PATH=/srv/slotbook/venv/bin:/usr/bin:/bin\n" in script, "the stand-ins must come first"
    command = ["env", "-i", "PATH=/usr/bin:/bin", "sh", "-c", script.replace("/srv/slotbook", str(folder))]
    status = subprocess.run(command, check=False).returncode
    mailed, posted = (path.read_text() if path.exists() else "" for path in (folder / "mailed", folder / "posted"))
    return status, mailed, posted and json.loads(posted)["text"]


def test_a_quiet_morning_sends_nothing(tmp_path):
    assert run(tmp_path) == (0, "", "")


@pytest.mark.parametrize(
    ("case", "phrase"),
    [
        ({"alerts": 4}, "alerts said this"),
        ({"alerts": 1}, "slotbook alerts failed with status 1:\nalerts said this"),
        ({"pull": 1}, "slotbook pull failed with status 1:\npull said this"),
        ({"is_installed": False}, "slotbook alerts failed with status 127"),
        ({"alerts": 4, "mail": 1}, "alerts said this"),
    ],
)
def test_alerts_and_failures_reach_mail_and_chat(tmp_path, case, phrase):
    status, mailed, posted = run(tmp_path, **case)
    assert phrase in mailed and phrase in posted and status == case.get("mail", 0)
