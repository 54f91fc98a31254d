"""`Store.demo`."""

import tempfile
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._demo.company import ADMIN_PROJECT, END
from slotbook._demo.files import write_files
from slotbook._landing import Demo, load
from slotbook._store import StoreOnDisk

_SNAPSHOT_TIME = END.replace(tzinfo=None) - timedelta(minutes=1)  # on the last billing day
_FIRST_ANSWER = """
    select owner as project, sum(job_count) as jobs, sum(cost) as cost
    from slotbook.costs_by_owner where dimension = 'project' group by all order by cost desc
"""


def demo(path: Path, verbose: bool) -> QueryResult:
    store = StoreOnDisk(path)
    with tempfile.TemporaryDirectory(prefix="slotbook-demo-") as folder:
        files = write_files(Path(folder))
        pins = Demo(END.replace(tzinfo=None), ADMIN_PROJECT)
        labels = {file: f"demo:{file.name}" for file in files}
        load(store, files, valid_from=_SNAPSHOT_TIME, demo=pins, labels=labels, verbose=verbose)
    with store.reading(lets_writers_in=True) as db:
        rows = db.execute(_FIRST_ANSWER).fetchall()
    schema = schema_of({"project": str, "jobs": int, "cost": Decimal}, money=["cost"])
    return QueryResult(schema, rows, store.warning_lines)
