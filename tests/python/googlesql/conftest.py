from contextlib import closing
from datetime import datetime

import pytest
from support import TIB, job, project, reservation_minute

from slotbook._googlesql.environment import Environment
from slotbook._googlesql.script import Script
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.spool import Spool
from slotbook._store.database import connect


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The rows of GoogleSQL that reads no view, and so needs no store."""
    spill_folder = tmp_path_factory.mktemp("spill")

    def rows(sql):
        with connect(spill_folder) as db, closing(Spool()) as spool:
            script = Script(Environment(Session(db), Settings(as_of=datetime(2025, 6, 1))), spool)
            script.run(sql)
            return list(script.answer.rows)

    return rows


@pytest.fixture(scope="session")
def company(copy_of, blank):
    """Projects with jobs, two admin projects, a policy, and control characters wherever a job has text."""
    odd = "x\x1b]0;title\x07\x9b\r\x7f\u202e"
    commands = copy_of(blank)
    viewer = {"role": "roles/bigquery.resourceViewer", "members": ["user:maria@example.com"]}
    commands.workspace.load(
        [
            job("home", user="maria@example.com", reservation="admin-one:US.etl", edition="ENTERPRISE"),
            job("abroad", region="asia-southeast1"),
            job("long", project="streaming", ran=40_000),
            job("old", "2020-01-01 00:00:00", project="marketing"),
            job(odd, user=odd, query=f"SELECT '{odd}'", labels={"team": odd}, tables=[f"p.d.{odd}"], bytes_billed=TIB),
            job("failed", error=odd, project=f"p{odd}"),
        ],
        [project("analytics", 11, "organizations/9"), project("quiet", 12, "organizations/9")],
        [reservation_minute("2025-06-01 10:00:00", f"admin-{each}:US.etl", 100) for each in ("one", "two")],
        [{"name": "//cloudresourcemanager.googleapis.com/organizations/9", "iam_policy": {"bindings": [viewer]}}],
        *("--region", "us"),
    )
    return commands
