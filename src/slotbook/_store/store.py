"""Opens a store for reading or for writing."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from slotbook._errors import SlotbookError
from slotbook._output import warn
from slotbook._store.archive import Archive
from slotbook._store.damage import DamageError, Inspection, find_damage
from slotbook._store.database import attach_warehouse, connect
from slotbook._store.disk import write_json
from slotbook._store.lock import check_system, locked
from slotbook._store.progress import progress
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.shortfalls import shortfalls
from slotbook._store.verifying import VerifiedBatch, verify
from slotbook._store.warehouse import WAREHOUSE, Contents, Record, read_record, wanted_contents

if TYPE_CHECKING:
    from slotbook._store.writer import Writer

FORMAT = 2


class Store:
    def __init__(self, path: Path | str, on_warning: Callable[[str], None] = warn) -> None:
        check_system()
        self.path = Path(path).absolute()
        self.archive = Archive(self.path / "archive")
        self.saved_project = self.path / "project"
        self.warnings: list[str] = []  # how the answers fall short of the archive
        self._on_warning = on_warning
        self._settings_file = self.path / "store.json"

    @contextmanager
    def reading(self, *, lets_writers_in: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection whose default catalog is the warehouse, read-only. `memory` is scratch space.

        The warehouse is up to date, or else whole and as near to that as it can be, with a warning.

        `lets_writers_in` leaves it to DuckDB's own lock to send loads to a copy, so that a slow reader holds none up.
        It is safe only for a process's one connection: closing any other would drop that lock.
        """
        self._settings()
        damaged: list[Inspection] | None = None
        while True:
            with ExitStack() as lock:
                lock.enter_context(locked(self.path, exclusive=False))
                record, wanted = read_record(self.path), self._wanted()
                is_settled = not self.archive.is_being_replaced() and not self.archive.is_being_mended()
                if is_settled and not wanted.batches and record is None:
                    raise SlotbookError(f"The store at {self.path} is empty. Fill it with `slotbook load`.")
                if is_settled and record and _can_answer(record, wanted, damaged):
                    self.warn(shortfalls(record, wanted, damaged or []))
                    with connect() as db, _blaming_damage(damaged if record.contents.models != wanted.models else None):
                        attach_warehouse(db, self.path / WAREHOUSE)
                        if lets_writers_in:
                            lock.close()
                        yield db
                    return
                if damaged:
                    raise DamageError(damaged)
            with self.writing() as writer:
                damaged = writer.catch_up()

    @contextmanager
    def writing(self, *, create: bool = False, verbose: bool = False) -> Iterator["Writer"]:
        """The store to oneself, in today's format. `verbose` shows dbt's log."""
        from slotbook._store.writer import Writer

        if create and not self._settings_file.exists():
            self._create()
        self._settings()
        with locked(self.path, exclusive=True) as descriptor, Writer(self, descriptor, verbose=verbose) as writer:
            if self._settings()["format"] != FORMAT:
                write_json(self._settings_file, self._settings() | {"format": FORMAT})
            yield writer

    def verify(self) -> list[VerifiedBatch]:
        """Fails if any of the archive is missing or changed."""
        self._settings()
        if self.archive.is_being_replaced() or self.archive.is_being_mended():
            with self.writing():
                pass
        with locked(self.path, exclusive=False), progress() as show_step:
            return verify(self.archive, show_step, expects_receipts=self._settings()["format"] != 1)

    def warn(self, warnings: Iterable[str]) -> None:
        """Says each one once, however often the store is opened."""
        for warning in warnings:
            if warning not in self.warnings:
                self.warnings.append(warning)
                self._on_warning(f"Warning: {warning}")

    def warn_of_damage(self) -> None:
        """Checks that each batch's files are there. Call it while reading."""
        self.warn(str(inspection) for inspection in find_damage(self.archive))

    def shortfalls(self, damaged: list[Inspection]) -> list[str]:
        """What keeps the warehouse from answering for the whole archive. Call it while writing."""
        record = read_record(self.path)
        return shortfalls(record, self._wanted(), damaged) if record else list(map(str, damaged))

    def project_dir(self) -> Path | None:
        """The analyst's own dbt project, if `rebuild --project-dir` named one."""
        folder = self._settings().get("project_dir")
        return Path(str(folder)) if folder else None

    def set_project_dir(self, folder: Path | None) -> None:
        write_json(self._settings_file, self._settings() | {"project_dir": folder and str(folder)})

    def project(self) -> Project:
        folder = self.project_dir()
        if folder is None:
            return Project(BUNDLED_PROJECT)
        return Project(folder if (folder / "dbt_project.yml").exists() else self.saved_project)

    def _wanted(self) -> Contents:
        return wanted_contents(self.path, self.archive.batches(), self.project())

    def _settings(self) -> dict[str, object]:
        try:
            settings: dict[str, object] = json.loads(self._settings_file.read_text())
            version = int(str(settings["format"]))
        except (FileNotFoundError, NotADirectoryError):
            raise SlotbookError(
                f"There is no store at {self.path}. Make one with `slotbook load` or `slotbook demo`, "
                "or name another with --store."
            ) from None
        except (ValueError, TypeError, KeyError):
            raise SlotbookError(f"{self._settings_file} is damaged: it does not give the store's format.") from None
        if version > FORMAT:
            raise SlotbookError(
                f"The store at {self.path} has format {version}, from a newer slotbook. "
                f"This version reads formats up to {FORMAT}, and has changed nothing. Upgrade slotbook."
            )
        return settings

    def _create(self) -> None:
        if "\\" in str(self.path.resolve()):
            raise SlotbookError(f"DuckDB cannot open a path with a backslash, as {self.path} has. Name another store.")
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(self.path, exclusive=True):
            if self._settings_file.exists():
                return
            # slotbook deletes and replaces files in its store, so it never adopts a folder that holds others.
            ours = ("lock-holder", "store.json.new", "prices.csv", "lost+found")
            if any(entry.name not in ours and not entry.name.startswith(".") for entry in self.path.iterdir()):
                raise SlotbookError(f"{self.path} is not a store and is not empty. Name a new folder with --store.")
            self.path.chmod(0o700)
            write_json(self._settings_file, {"format": FORMAT})


def _can_answer(record: Record, wanted: Contents, damaged: list[Inspection] | None) -> bool:
    """`damaged` is None until this command has tried to catch up. After that, what is left out stays out."""
    if damaged:
        return record.reaching is None
    return record.holds(wanted.without(set(record.lasting_failures(wanted) if damaged is None else record.failures)))


@contextmanager
def _blaming_damage(damaged: list[Inspection] | None) -> Iterator[None]:
    """A warehouse that damage keeps on older models may lack a table or column that this version reads."""
    try:
        yield
    except (duckdb.CatalogException, duckdb.BinderException):
        if damaged:
            raise DamageError(damaged) from None
        raise
