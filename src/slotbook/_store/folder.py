"""A store's folder: its settings, archive and dbt project. Nothing here locks it."""

import json
from collections.abc import Iterable
from pathlib import Path

from slotbook._controls import printable_lines
from slotbook._diagnostics import log_warning
from slotbook._errors import DamagedError, NotFoundError, SlotbookError
from slotbook._stopping import Stop
from slotbook._store.archive import Archive
from slotbook._store.damage import Inspection, find_damage
from slotbook._store.disk import write_json
from slotbook._store.lock import check_system
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.shortfalls import shortfalls
from slotbook._store.warehouse import Contents, read_record, wanted_contents

FORMAT = 2


class StoreFolder:
    """One object serves one call, whose warnings it collects, so threads do not share it."""

    def __init__(self, path: Path | str, stop: Stop | None = None) -> None:
        check_system()
        self.path = Path(path).absolute()
        self.archive = Archive(self.path / "archive")
        self.saved_project = self.path / "project"
        self.stop = stop or Stop()
        self.warnings: list[str] = []  # how the answers fall short of the archive
        self._settings_file = self.path / "store.json"

    @property
    def warning_lines(self) -> list[str]:
        """The warnings as they were logged."""
        return [printable_lines(f"Warning: {warning}") for warning in self.warnings]

    def warn(self, warnings: Iterable[str]) -> None:
        """Says each one once, however often the store is opened."""
        for warning in warnings:
            if warning not in self.warnings:
                self.warnings.append(warning)
                log_warning(self.warning_lines[-1])

    def warn_of_damage(self) -> None:
        """Checks that each batch's files are there. Call it while reading."""
        self.warn(str(inspection) for inspection in find_damage(self.archive))

    def shortfalls(self, damaged: list[Inspection]) -> list[str]:
        """What keeps the warehouse from answering for the whole archive. Call it while writing."""
        record = read_record(self.path)
        return shortfalls(record, self._wanted(), damaged) if record else list(map(str, damaged))

    def empty_error(self) -> NotFoundError:
        return NotFoundError(f"The store at {self.path} is empty. Fill it with `slotbook load`.")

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
            raise NotFoundError(
                f"There is no store at {self.path}. Make one with `slotbook load` or `slotbook demo`, "
                "or name another with --store."
            ) from None
        except (ValueError, TypeError, KeyError):
            raise DamagedError(f"{self._settings_file} is damaged: it does not give the store's format.") from None
        if version > FORMAT:
            raise SlotbookError(
                f"The store at {self.path} has format {version}, from a newer slotbook. "
                f"This version reads formats up to {FORMAT}, and has changed nothing. Upgrade slotbook."
            )
        return settings
