"""A scratch folder with input files and a store."""

import json
import os
import subprocess
import sys
from pathlib import Path

from slotbook._store import StoreOnDisk
from support.records import json_lines

# DuckDB takes a question mark for a URL's query, so a store with one in its path is built another way.
ODD_NAMES = ["why? [a]*", 'it\'s "{{ 50% }}" [a]* b=c']


def snapshot(folder):
    """Every path in a folder, and each file's content."""
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class Workspace:
    """Runs the real command, in a time zone that must not matter."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.store = StoreOnDisk(self.folder / "store")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("SLOTBOOK_")}
        self.environment |= {"SLOTBOOK_STORE": str(self.store.path), "TZ": "Pacific/Auckland"}

    def write(self, name, content):
        """Writes bytes or text as given, a list of records as JSON Lines, and a dict as one JSON document."""
        if isinstance(content, list):
            content = json_lines(content)
        elif isinstance(content, dict):
            content = json.dumps(content, indent=2)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [sys.executable, "-m", "slotbook", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )

    def run(self, *arguments, status=0, stdin="", **options):
        """Runs a command to its end. It must exit with `status` (None: any) and print no traceback."""
        process = self.start(*arguments, **options)
        stdout, stderr = process.communicate(stdin)
        assert "Traceback" not in stderr, stderr
        assert status in (None, process.returncode), f"exit status {process.returncode}\n{stderr}"
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def load(self, *inputs, status=0):
        """Loads paths and flags. A list of records is first written to a file of its own."""
        arguments = [
            self.write(f"input-{len(list(self.folder.iterdir()))}.jsonl", item) if isinstance(item, list) else item
            for item in inputs
        ]
        return self.run("load", *arguments, status=status)

    def refusal(self, *arguments):
        """The message of a command that must fail."""
        return self.run(*arguments, status=1).stderr

    def json(self, *arguments):
        """The rows that a command prints, as dicts."""
        return json.loads(self.run(*arguments, "--format", "json").stdout)

    def query(self, googlesql, *flags):
        """The rows of `slotbook query`, as tuples."""
        return [tuple(row.values()) for row in self.json("query", googlesql, *flags)]

    def sql(self, duckdb_sql):
        """The rows of DuckDB SQL, run in this process over all history. It is much quicker than `query`."""
        with self.store.reading() as db:
            db.execute("set variable slotbook_retention_days = 100000")
            return db.execute(duckdb_sql).fetchall()
