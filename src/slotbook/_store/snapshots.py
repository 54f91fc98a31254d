"""Keeps the warehouse open from one query to the next, and moves on when the store does."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from slotbook._memo import Memo
from slotbook._stopping import Stop
from slotbook._store.lock import is_being_written
from slotbook._store.store import StoreOnDisk
from slotbook._store.warehouse import Version, file_number, read_record, wanted_contents

_MODELS_TRUSTED_SECONDS = 1  # reading them all takes longer than a short query
_POLL_SECONDS = 0.05

Prepare = Callable[[duckdb.DuckDBPyConnection], None]


class Snapshot:
    """One state of the store, in one DuckDB instance. While it is open, loads build a copy and swap it in."""

    def __init__(self, path: Path, stop: Stop, prepare: Prepare) -> None:
        self.store = StoreOnDisk(path, stop)
        self.memo = Memo()
        self.holders = 1
        with ExitStack() as opened:
            self.db = opened.enter_context(self.store.reading(lets_writers_in=True))
            prepare(self.db)
            self.close = opened.pop_all().close
        self._project, self._project_time = self.store.project(), time.monotonic()

    def is_current(self) -> bool:
        """A load counts once it is whole, but an edit of the prices, owners or models as soon as it is saved."""
        path, opened = self.store.path, self.store.version
        if time.monotonic() - self._project_time > _MODELS_TRUSTED_SECONDS:
            self._project, self._project_time = self.store.project(), time.monotonic()
        with suppress(OSError):  # a writer may be moving these files
            wanted = wanted_contents(path, self.store.archive.batches(), self._project)
            if Version(file_number(path), read_record(path), wanted) == opened:
                return self._is_sound()
            if wanted._replace(batches=opened.wanted.batches) != opened.wanted:
                return False
        return is_being_written(path) and file_number(path) == opened.file and self._is_sound()

    def _is_sound(self) -> bool:
        """After an internal error, DuckDB refuses every later query of the instance."""
        try:
            with self.db.cursor() as cursor:
                cursor.execute("select 1")
        except duckdb.Error:
            return False
        return True


class Snapshots:
    """Threads share it. A snapshot that is no longer current closes when its last query ends.

    Opening one can take a build, so that has a thread of its own, which no query's time limit stops.
    """

    def __init__(self, path: Path, prepare: Prepare) -> None:
        self._path = path
        self._prepare = prepare
        self._latest: Snapshot | None = None
        self._lock = threading.Lock()
        self._is_closed = threading.Event()
        self._opener = ThreadPoolExecutor(1, "slotbook-open")
        self._opening: Future[None] | None = None
        self._follower = threading.Thread(target=self._follow_swaps, name="slotbook-follow", daemon=True)
        self._follower.start()

    @contextmanager
    def reading(self, stop: Stop) -> Iterator[tuple[Snapshot, duckdb.DuckDBPyConnection]]:
        """The current snapshot, and a connection to it with variables and temporary tables of its own."""
        with ExitStack() as held:
            snapshot = held.enter_context(self._holding())
            if not (snapshot and snapshot.is_current()):
                held.close()
                opening = self._open_soon()
                while not wait([opening], _POLL_SECONDS).done:
                    stop.check()
                opening.result()
                snapshot = held.enter_context(self._holding())
            if snapshot is None:
                raise _closed()
            with snapshot.store.naming_the_cause(), snapshot.db.cursor() as db:
                db.execute("use warehouse")
                yield snapshot, db

    def close(self) -> None:
        with self._lock:
            self._is_closed.set()
        self._follower.join()
        self._opener.shutdown()
        self._replace(None)

    def _follow_swaps(self) -> None:
        """Without waiting for a query: the next load would change a warehouse that nobody holds in place."""
        tried: tuple[Snapshot, int | None] | None = None
        while not self._is_closed.wait(_POLL_SECONDS):
            with suppress(OSError, ValueError):  # the next query will say what is wrong
                latest, number = self._latest, file_number(self._path)
                is_swapped = latest is not None and number != latest.store.version.file
                if latest and is_swapped and tried != (latest, number) and not is_being_written(self._path):
                    tried = latest, number
                    self._open_soon()

    def _open_soon(self) -> Future[None]:
        """One that has begun may have missed what the caller saw."""
        with self._lock:
            if self._is_closed.is_set():
                raise _closed()
            if self._opening is None or self._opening.running() or self._opening.done():
                self._opening = self._opener.submit(self._open)
            return self._opening

    def _open(self) -> None:
        if not (self._latest and self._latest.is_current()):
            self._replace(Snapshot(self._path, Stop(cancel=self._is_closed), self._prepare))

    @contextmanager
    def _holding(self) -> Iterator[Snapshot | None]:
        with self._lock:
            if snapshot := self._latest:
                snapshot.holders += 1
        try:
            yield snapshot
        finally:
            self._release(snapshot)

    def _replace(self, snapshot: Snapshot | None) -> None:
        with self._lock:
            earlier, self._latest = self._latest, snapshot
        self._release(earlier)

    def _release(self, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            return
        with self._lock:
            snapshot.holders -= 1
            is_unused = not snapshot.holders
        if is_unused:
            snapshot.close()


def _closed() -> ValueError:
    return ValueError("The connection's `with` block has ended.")
