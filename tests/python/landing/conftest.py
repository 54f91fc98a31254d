"""Lands files in this process and without dbt, which makes a case cost milliseconds."""

import itertools
import json
from dataclasses import dataclass
from types import SimpleNamespace

import jinja2
import pytest
from dbt_common.clients.jinja import MaterializationExtension
from support import ROOT

from slotbook._landing.batch import BatchWriter
from slotbook._landing.inputs import find_files
from slotbook._landing.manifest import Flags
from slotbook._landing.statements import file_list
from slotbook._store.database import connect
from slotbook._store.memory import allowance


@dataclass
class Landed:
    files: list
    rows: dict  # by kind: (file, position, record)
    set_aside: list  # (file, position, record, reason)
    folder: object

    def records(self, kind):
        return [json.loads(record) for _, _, record in self.rows.get(kind, [])]

    @property
    def refusal(self):
        [file] = self.files
        assert not list(self.folder.iterdir())
        return file.refusal


@pytest.fixture
def land(workspace):
    """Takes paths, or contents as `Workspace.write` does."""
    counter = itertools.count()

    def run(*inputs, region="us", project=None):
        paths = [item if hasattr(item, "exists") else workspace.write(f"in/{next(counter)}", item) for item in inputs]
        scratch = workspace.folder / f"scratch [{next(counter)}] o'clock"
        scratch.mkdir()
        files = find_files(paths, {})
        with connect(scratch / "spill") as db:
            allowance().apply(db)
            batch = BatchWriter(db, 1, Flags(region, project), scratch)
            for file in files:
                batch.add(file)
            batch.flush()

            def read(folder, columns):
                parts = file_list(folder.iterdir())
                return db.execute(f"select {columns} from read_parquet({parts}) order by all").fetchall()

            folders = {folder.name: folder for folder in batch.folder.iterdir() if folder.name != "job_export_tables"}
            bad = read(folders.pop("set_aside"), "file, position, record, reason") if "set_aside" in folders else []
            rows = {kind: read(folder, "file, position, record") for kind, folder in folders.items()}
        return Landed(files, rows, bad, batch.folder)

    return run


class Macros:
    """The dbt project's macros, rendered without dbt."""

    def __init__(self, engine="default"):
        source = "".join(path.read_text() for path in sorted(ROOT.glob("macros/**/*.sql")))
        names = {
            "slotbook": self,
            "return": self._return,
            "tojson": json.dumps,
            "adapter": SimpleNamespace(dispatch=self._dispatch),
        }
        self._engine = engine
        self._module = jinja2.Template(source, extensions=["jinja2.ext.do", MaterializationExtension]).make_module(
            names
        )

    class _Returned(Exception):
        pass

    def _return(self, value):
        raise self._Returned(value)

    def _dispatch(self, name, _package):
        own = f"{self._engine}__{name}"
        return getattr(self, own if hasattr(self._module, own) else f"default__{name}")

    def __getattr__(self, name):
        macro = getattr(self._module, name)

        def call(*arguments, **named):
            try:
                return macro(*arguments, **named)
            except self._Returned as returned:
                return returned.args[0]

        return call


@pytest.fixture(scope="session")
def macros():
    return Macros()
