"""Opens a store for reading or for writing."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import duckdb

from slotbook._corruption import is_corruption
from slotbook._ctrl_c import interruptible
from slotbook._diagnostics import progress
from slotbook._errors import DamagedError, SlotbookError
from slotbook._store.damage import Inspection, damage_error
from slotbook._store.database import attach_warehouse, connection_for_reading
from slotbook._store.disk import write_json
from slotbook._store.folder import FORMAT, StoreFolder
from slotbook._store.lock import locked, pinned
from slotbook._store.secret import read_or_make_secret
from slotbook._store.shortfalls import shortfalls
from slotbook._store.verifying import VerifiedBatch, verify
from slotbook._store.warehouse import OWNERS, PRICES, WAREHOUSE, Contents, Record, Version, file_number, read_record

if TYPE_CHECKING:
    from slotbook._store.writer import Writer


class StoreOnDisk(StoreFolder):
    version: Version  # of what `reading` last opened

    @contextmanager
    def reading(
        self, *, lets_writers_in: bool = False, before_opening: Callable[[], None] = lambda: None
    ) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection whose default catalog is the warehouse, read-only. `memory` is scratch space.

        The warehouse is up to date, or else whole and as near to that as it can be, with a warning.

        `lets_writers_in` is for a caller that reads nothing but the warehouse. Loads then build a copy and swap it in,
        so that a slow reader holds none up.

        `before_opening` can start Python work on another thread: the checks are over, and DuckDB needs no interpreter.
        """
        self._settings()
        damaged: list[Inspection] | None = None
        while True:
            with ExitStack() as lock:
                lock.enter_context(locked(self.path, exclusive=False, stop=self.stop))
                record, wanted = read_record(self.path), self._wanted()
                is_settled = not self.archive.is_being_replaced() and not self.archive.is_being_mended()
                if is_settled and not wanted.batches and record is None:
                    raise self.empty_error()
                if is_settled and record and _can_answer(record, wanted, damaged):
                    self.warn(shortfalls(record, wanted, damaged or []))
                    self.version = Version(file_number(self.path), record, wanted)
                    is_outdated = record.contents.models != wanted.models
                    before_opening()
                    with connection_for_reading() as db, self.naming_the_cause(damaged if is_outdated else None):
                        attach_warehouse(db, self.path / WAREHOUSE, self.stop)
                        with pinned(self.path / WAREHOUSE), interruptible(db.interrupt):
                            if lets_writers_in:
                                lock.close()
                            yield db
                    return
                if damaged:
                    raise damage_error(damaged)
            with self.writing() as writer:
                damaged = writer.catch_up()

    @contextmanager
    def writing(self, *, create: bool = False, verbose: bool = False) -> Iterator["Writer"]:
        """The store to oneself, in today's format. `verbose` logs dbt's own log."""
        from slotbook._store.writer import Writer  # most commands only read, and start sooner without it

        if create and not self._settings_file.exists():
            self._create()
        self._settings()
        with (
            interruptible(),
            locked(self.path, exclusive=True, stop=self.stop) as descriptor,
            Writer(self, descriptor, verbose=verbose) as writer,
        ):
            if self._settings()["format"] != FORMAT:
                write_json(self._settings_file, self._settings() | {"format": FORMAT})
            yield writer

    def verify(self) -> list[VerifiedBatch]:
        """Fails if any of the archive is missing or changed."""
        self._settings()
        if self.archive.is_being_replaced() or self.archive.is_being_mended():
            with self.writing():
                pass
        with locked(self.path, exclusive=False, stop=self.stop), progress() as show_step:
            return verify(self.archive, show_step, expects_receipts=self._settings()["format"] != 1)

    def redaction_secret(self) -> bytes:
        """The key of this store's pseudonyms, made on first use. It may be called while reading or writing."""
        self._settings()
        return read_or_make_secret(self.path)

    def _create(self) -> None:
        if "\\" in str(self.path.resolve()):
            raise SlotbookError(f"DuckDB cannot open a path with a backslash, as {self.path} has. Name another store.")
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(self.path, exclusive=True, stop=self.stop):
            if self._settings_file.exists():
                return
            # slotbook deletes and replaces files in its store, so it never adopts a folder that holds others.
            ours = ("lock-holder", "store.json.new", PRICES, OWNERS, "lost+found")
            if any(entry.name not in ours and not entry.name.startswith(".") for entry in self.path.iterdir()):
                raise SlotbookError(f"{self.path} is not a store and is not empty. Name a new folder with --store.")
            self.path.chmod(0o700)
            write_json(self._settings_file, {"format": FORMAT})

    @contextmanager
    def naming_the_cause(self, damaged: list[Inspection] | None = None) -> Iterator[None]:
        """The file can be corrupt. Damage, or an analyst's copy, can keep it on models that lack what we read."""
        try:
            yield
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            if damaged:
                raise damage_error(damaged) from None
            if folder := self.project_dir():
                raise SlotbookError(
                    f"The models in {folder} lack something that this command reads. {str(error).splitlines()[0]}\n"
                    "Bring that copy up to date with this version of slotbook, "
                    "or run `slotbook rebuild --no-project-dir`."
                ) from None
            raise
        except duckdb.Error as error:
            if is_corruption(error):
                raise DamagedError(
                    f"{self.path / WAREHOUSE} is corrupt. `slotbook rebuild` makes a new one from the archive."
                ) from None
            raise


def _can_answer(record: Record, wanted: Contents, damaged: list[Inspection] | None) -> bool:
    """`damaged` is None until this command has tried to catch up. After that, what is left out stays out."""
    if damaged:
        return record.reaching is None
    return record.holds(wanted.without(set(record.lasting_failures(wanted) if damaged is None else record.failures)))
