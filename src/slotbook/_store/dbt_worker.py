"""The child process that runs dbt. It parses the project at once, then runs the commands that it is sent.

A process of its own lets the import and the parse overlap with landing. It also lets every store be `.`, its
working folder: dbt discards a saved parse whenever an environment variable in it changes.

Arguments: the folders of the project's copy, the profiles, the log and dbt's target. Each line of standard input is
`{"folder": ..., "arguments": [...]}`. Each line of output is `{"model": name}`, or `{"error": text or null}` when
a command has ended.
"""

import gc
import hashlib
import json
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO


def main(project: Path, profiles: str, logs: str, target: str) -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_forward_requests, args=[requests], daemon=True).start()

    gc.disable()  # the import and the parse only allocate, and collections would take a fifth of their time
    from dbt.cli.main import dbtRunner

    from slotbook._store.dbt_shortcuts import Memory, take_shortcuts

    take_shortcuts(memory := Memory(project))
    shared = [
        *("--project-dir", str(project), "--profiles-dir", profiles, "--profile", "slotbook", "--target", "duckdb"),
        *("--target-path", target, "--log-path", logs, "--no-write-json", "--no-use-colors"),
        *("--no-send-anonymous-usage-stats", "--partial-parse"),
    ]
    with _saved_parse(project, Path(profiles), Path(target)):
        parsed = dbtRunner().invoke(["parse", *shared])
    gc.freeze()
    gc.set_threshold(200_000)  # at Python's usual pace, a tenth of a build would go to collections
    gc.enable()

    store = Path.cwd()
    for number in count():
        request = json.loads(requests.get())
        if number:  # a run leaves its compiled SQL in the manifest, without the ephemeral models
            parsed = dbtRunner().invoke(["parse", *shared])
        outcome = parsed
        if parsed.success:
            os.chdir(request["folder"])
            runner = dbtRunner(manifest=parsed.result, callbacks=[lambda event: _report(event, replies)])  # type: ignore[arg-type]
            outcome = runner.invoke([*request["arguments"], *shared])
            if "--no-compile" in request["arguments"]:  # `docs generate` writes only a manifest that it has compiled
                parsed.result.write(str(Path(target, "manifest.json")))  # type: ignore[union-attr]
            _close_warehouse()
            memory.save()
            os.chdir(store)  # the other folder may be about to go
        print(json.dumps({"error": _failure(outcome)}), file=replies)


@contextmanager
def _saved_parse(project: Path, profiles: Path, target: Path) -> Iterator[None]:
    """Lends dbt the saved parse, and keeps a new one. Each profile has its own, as dbt refuses that of another."""
    profile = (profiles / "profiles.yml").read_text()
    settings = [os.environ.get(name) for name in ("SLOTBOOK_MEMORY_LIMIT", "SLOTBOOK_THREADS")]
    saved = project / f"parse-{hashlib.sha256(repr([profile, settings]).encode()).hexdigest()[:20]}.msgpack"
    lent = target / "partial_parse.msgpack"
    lent_at = Path(shutil.copy2(saved, lent)).stat().st_mtime_ns if saved.exists() else None
    yield
    if lent.exists() and lent.stat().st_mtime_ns != lent_at:
        Path(shutil.copy(lent, project / f"{os.getpid()}.new")).replace(saved)


def _forward_requests(requests: "SimpleQueue[str]") -> None:
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)  # the parent is done or dead; unfinished work is the next command's


def _report(event: Any, replies: TextIO) -> None:
    if event.info.name == "NodeStart":
        print(json.dumps({"model": event.data.node_info.node_name}), file=replies)


def _close_warehouse() -> None:
    """dbt-duckdb holds the file open until its process ends."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    database: Any = DuckDBConnectionManager._ENV
    DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    if database:
        database.close()


def _failure(outcome: Any) -> str | None:
    if outcome.success:
        return None
    if outcome.exception:
        return str(outcome.exception)
    if errors := getattr(outcome.result, "errors", None):  # of a catalog
        return "\n".join(errors)
    return "\n".join(str(result.message) for result in outcome.result if result.status in ("error", "fail"))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), *sys.argv[2:])
    except OSError as error:  # such as a full disk
        sys.exit(str(error))
