"""Takes the warehouse to given contents: in place where that is safe, else beside it and with a swap."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from slotbook._stopping import Stop
from slotbook._store.archive import Archive
from slotbook._store.blank_warehouse import find_blank, keep_blank
from slotbook._store.database import attach_warehouse, connect, is_free_to_write
from slotbook._store.dbt_process import BuildError
from slotbook._store.disk import publish
from slotbook._store.user_files import SAVED_FOLDERS
from slotbook._store.warehouse import WAREHOUSE, WRITE_AHEAD_LOG, Contents, Record, read_record, write_record

RunDbt = Callable[[Path, list[str]], None]

_BUILD = ("build", "--resource-type", "seed", "--resource-type", "model")


class Builder:
    """`find_cache` gives the folder for a blank warehouse, or None where every build must be whole."""

    def __init__(
        self,
        store: Path,
        archive: Archive,
        scratch: Path,
        run_dbt: RunDbt,
        find_cache: Callable[[], Path | None],
        stop: Stop,
    ) -> None:
        self._store = store
        self._archive = archive
        self._scratch = scratch
        self._run_dbt = run_dbt
        self._find_cache = find_cache
        self._stop = stop
        # DuckDB takes what follows a question mark for a URL's query, and puts its log in a folder that is not there.
        self._can_write_in_store = "?" not in str(store.resolve())

    def reach(self, wanted: Contents, *, may_fail: bool = False) -> None:
        """With `may_fail`, a failure leaves the warehouse as it was, at the price of a copy."""
        record = read_record(self._store)
        if record is None or not record.can_grow_into(wanted):
            self._start_anew(wanted)
        elif not record.holds(wanted):
            arrived = wanted.batches[len(record.contents.batches) :]
            self.refresh(record, wanted, self._kinds(arrived), may_fail=may_fail)

    def rebuild(self, wanted: Contents) -> None:
        with self._beside(wanted) as twin:
            self._run_dbt(twin, [*_BUILD])

    def refresh(self, record: Record, wanted: Contents, kinds: Iterable[str], *, may_fail: bool = False) -> None:
        """Runs the tables that these kinds of record, and changed prices or owners, flow into."""
        command = _run_tables(None if record.reaching is not None else record.contents, wanted, kinds)
        if may_fail or not self._refresh_in_place(record, wanted, command):
            with self._beside(wanted) as twin:
                self._copy_warehouse(twin)
                self._run_dbt(twin, command)

    def add(self, selection: list[str]) -> None:
        """Builds those of these views and seeds that can be built on what is there. They are given no batch to read."""
        with self._twin([]) as twin:
            self._copy_warehouse(twin)
            try:
                self._run_dbt(twin, [*_BUILD, "--select", *selection])
            except BuildError as error:
                if error.is_passing or error.has_died:
                    raise
        publish(self._scratch / WAREHOUSE, self._store / WAREHOUSE)  # the record vouches for both files alike

    def _start_anew(self, wanted: Contents) -> None:
        """Like `rebuild`, but from a blank warehouse, in which only the tables that get records are run."""
        cache = None if any(map(self._may_pin_views, wanted.batches)) else self._find_cache()
        if cache is None:
            self.rebuild(wanted)
            return
        if (blank := find_blank(cache)) is None:
            with self._twin([], has_user_files=False) as twin:
                self._run_dbt(twin, [*_BUILD])
            blank = (self._scratch / WAREHOUSE).read_bytes()
            keep_blank(cache, blank)
        with self._beside(wanted) as twin:
            with _copying():
                (twin / WAREHOUSE).write_bytes(blank)
            self._run_dbt(twin, _run_tables(Contents(wanted.models, [], None), wanted, self._kinds(wanted.batches)))

    def _may_pin_views(self, batch: int) -> bool:
        """The demo's clock and project are written into the views."""
        receipt = self._archive.receipt(batch)
        return receipt is None or any(row["pinned_clock"] for row in receipt.manifest)

    def _kinds(self, batches: list[int]) -> set[str]:
        return {kind for batch in batches for kind in self._archive.kinds(batch)}

    def _refresh_in_place(self, record: Record, wanted: Contents, command: list[str]) -> bool:
        is_whole_archive = wanted.batches == self._archive.batches()
        if not (self._can_write_in_store and is_whole_archive and is_free_to_write(self._store / WAREHOUSE)):
            return False
        write_record(self._store, replace(record, reaching=max(wanted.batches, record.reaching or [], key=len)))
        try:
            self._run_dbt(self._store, command)
        except BuildError as error:
            if not error.is_locked_out:
                raise
            return False  # a reader came in between
        write_record(self._store, Record(wanted))
        return True

    def _copy_warehouse(self, folder: Path) -> None:
        with connect() as db:
            attach_warehouse(db, self._store / WAREHOUSE, self._stop)  # waits for a program that is writing to it
            for name in (WRITE_AHEAD_LOG, WAREHOUSE):
                with _copying(), suppress(FileNotFoundError):
                    shutil.copyfile(self._store / name, folder / name)

    @contextmanager
    def _twin(self, batches: list[int], *, has_user_files: bool = True) -> Iterator[Path]:
        """A folder that to dbt is a store with just these batches. Once whole, its warehouse moves to the scratch."""
        with tempfile.TemporaryDirectory(
            prefix="slotbook-", dir=self._scratch if self._can_write_in_store else None
        ) as name:
            twin = Path(name)
            for batch in batches:
                link = twin / self._archive.folder(batch).relative_to(self._store)
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(self._archive.folder(batch))
            for folder in SAVED_FOLDERS:
                if has_user_files and (self._store / folder).exists():
                    (twin / folder).symlink_to(self._store / folder)
            yield twin
            if (twin / WRITE_AHEAD_LOG).exists():
                raise BuildError("DuckDB could not write the warehouse out. Is there no space left on the disk?")
            shutil.move(twin / WAREHOUSE, self._scratch / WAREHOUSE)

    @contextmanager
    def _beside(self, wanted: Contents) -> Iterator[Path]:
        """A twin whose warehouse is swapped in."""
        with self._twin(wanted.batches) as twin:
            yield twin
        # A reader keeps the file that it has open. Until the new record is written, the old one vouches for nothing.
        if record := read_record(self._store):
            write_record(self._store, Record(record.contents._replace(models=""), reaching=[]))
        (self._store / WRITE_AHEAD_LOG).unlink(missing_ok=True)
        publish(self._scratch / WAREHOUSE, self._store / WAREHOUSE)
        write_record(self._store, Record(wanted))


def _run_tables(built: Contents | None, wanted: Contents, kinds: Iterable[str]) -> list[str]:
    """dbt's arguments. `built` is None if a run was cut short, so that any table may lag."""
    selection = [f"source:archive.{kind}+" for kind in sorted(kinds)]
    if built is None or built.batches != wanted.batches:
        selection += ["source:archive.files+1", "tag:every_load+"]
    if built is None or built.prices != wanted.prices:
        selection.append("source:store.price_overrides+")
    if built is None or built.owners != wanted.owners:
        selection.append("source:store.owner_rules+")
    return ["run", "--select", *selection, "--exclude", "config.materialized:view", "config.materialized:ephemeral"]


@contextmanager
def _copying() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BuildError(f"Could not write a copy of the warehouse: {error.strerror}.") from None
