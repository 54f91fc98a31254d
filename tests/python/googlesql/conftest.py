from datetime import datetime

import pytest

from slotbook._googlesql.environment import Environment
from slotbook._googlesql.script import Script
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._store.database import connect


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The rows of GoogleSQL that reads no view, and so needs no store."""
    spill_folder = tmp_path_factory.mktemp("spill")

    def rows(sql):
        with connect(spill_folder) as db:
            script = Script(Environment(Session(db), Settings(as_of=datetime(2025, 6, 1))), only_explains=False)
            script.run(sql)
            return script.answer.rows

    return rows
