"""Stores that are built once in a run, whichever worker asks first."""

import fcntl
import os
import shutil

from support.workspace import Workspace


def built_once(tmp_path_factory, name, fill):
    """The folder of a workspace that `fill` has filled. Only copies of it may be used."""
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "shared"
    shared.mkdir(exist_ok=True)
    with (shared / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / name).exists():
            draft = tmp_path_factory.mktemp("draft") / name
            fill(Workspace(draft))
            shutil.move(draft, shared / name)
    return shared / name
