"""Opens a store for reading or for writing."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from slotbook._errors import SlotbookError
from slotbook._store.archive import Archive
from slotbook._store.database import attach_warehouse, connect
from slotbook._store.disk import write_json
from slotbook._store.lock import locked
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.warehouse import WAREHOUSE, built_contents, wanted_contents

if TYPE_CHECKING:
    from slotbook._store.writer import Writer

FORMAT = 1


class Store:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path).absolute()
        self.archive = Archive(self.path / "archive")
        self.saved_project = self.path / "project"
        self._settings_file = self.path / "store.json"

    @contextmanager
    def reading(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection whose default catalog is the warehouse, read-only and up to date. `memory` is scratch space."""
        self._settings()
        while True:
            with locked(self.path, exclusive=False):
                if not self._is_lagging():
                    if not self.archive.batches():
                        raise SlotbookError(f"The store at {self.path} is empty. Fill it with `slotbook load`.")
                    spill_folder = Path(os.environ.get("TMPDIR", "/tmp"), f"slotbook-{os.urandom(8).hex()}")
                    with connect(spill_folder) as db:
                        attach_warehouse(db, self.path / WAREHOUSE)
                        yield db
                    return
            with self.writing() as writer:
                writer.catch_up()

    @contextmanager
    def writing(self, *, create: bool = False, verbose: bool = False) -> Iterator["Writer"]:
        """The store to oneself. `verbose` shows dbt's log."""
        from slotbook._store.writer import Writer

        if create and not self._settings_file.exists():
            self._create()
        self._settings()
        with locked(self.path, exclusive=True) as descriptor, Writer(self, descriptor, verbose=verbose) as writer:
            yield writer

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

    def _is_lagging(self) -> bool:
        if self.archive.is_being_replaced():
            return True
        wanted = wanted_contents(self.path, self.archive, self.project())
        return built_contents(self.path) != (wanted if wanted.batches else None)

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
                f"This version reads format {FORMAT}, and has changed nothing. Upgrade slotbook."
            )
        return settings

    def _create(self) -> None:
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
