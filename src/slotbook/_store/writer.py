"""Changes a locked store: commits and withdraws batches, and brings the warehouse up to date."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self

from slotbook._costs.price_file import OVERRIDES_FOLDER, publish_overrides
from slotbook._errors import SlotbookError
from slotbook._store.database import attach_warehouse, connect
from slotbook._store.dbt_process import DbtProcess
from slotbook._store.disk import publish, remove_folder
from slotbook._store.progress import progress
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.warehouse import (
    WAREHOUSE,
    Contents,
    built_contents,
    discard_warehouse,
    record_contents,
    wanted_contents,
)

if TYPE_CHECKING:
    from slotbook._store.store import Store


class Writer:
    def __init__(self, store: "Store", lock_descriptor: int, *, verbose: bool) -> None:
        self.scratch = store.path / "scratch"
        self.show_step: Callable[[str], None] = lambda step: None
        self._store = store
        self._archive = store.archive
        self._project = store.project()
        self._lock_descriptor = lock_descriptor
        self._verbose = verbose
        self._dbt: DbtProcess | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        remove_folder(self.scratch)
        self._finish_replacement()
        publish_overrides(self._store.path)  # a mistake in prices.csv stops a load before its commit
        self.scratch.mkdir()
        self._cleanup.callback(remove_folder, self.scratch)
        if not self._verbose:
            self.show_step = self._cleanup.enter_context(progress())
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def start_dbt(self) -> DbtProcess:
        """Call it early, and dbt gets ready while other work goes on."""
        if self._dbt is None:
            self._dbt = DbtProcess(
                self._project, self._store.path, self.scratch, self._lock_descriptor, verbose=self._verbose
            )
            self._cleanup.callback(self._dbt.stop)
        return self._dbt

    def commit(self, landed: Path, batch: int, *, replace_all: bool) -> None:
        if replace_all:
            self._archive.commit_replacement(landed)
            self._finish_replacement()
            return
        built = built_contents(self._store.path)
        if built and batch in built.batches:  # a batch of this number was being taken back
            discard_warehouse(self._store.path)
        self._archive.commit(landed, batch)

    def take_back(self, batch: int) -> None:
        """Forgets the newest batch, whose files the models all refused, as if it had never been loaded."""
        kinds = self._archive.kinds(batch)
        self._archive.folder(batch).rename(self.scratch / "taken-back")
        # Incremental tables cannot forget a batch, and none of them reads the hierarchy.
        if self._archive.batches() and kinds <= {"hierarchy_resources", "set_aside"}:
            self._refresh(_downstream_of(kinds), self._wanted())
        self.catch_up()

    def unload(self, batch: int, *, purge: bool) -> None:
        self._archive.withdraw(batch, purge=purge)
        self.catch_up()

    def rebuild(self) -> None:
        """Builds a new warehouse beside the old one, which stays in place until the new one is whole."""
        contents = self._wanted()
        if not contents.batches:
            raise SlotbookError(f"The store at {self._store.path} is empty. Fill it with `slotbook load`.")
        # To dbt this folder is a store with the same archive and no warehouse yet.
        twin = self.scratch / "twin"
        remove_folder(twin)
        twin.mkdir()
        for name in (self._archive.path.name, OVERRIDES_FOLDER):
            if (self._store.path / name).exists():
                (twin / name).symlink_to(self._store.path / name)
        self._run(twin, ["build", "--resource-type", "seed", "--resource-type", "model"])
        if not self._project.is_bundled and self._project.path != self._store.saved_project:
            self._project.copy_to(self.scratch / "project")
            remove_folder(self._store.saved_project)
            publish(self.scratch / "project", self._store.saved_project)
        discard_warehouse(self._store.path)
        publish(twin / WAREHOUSE, self._store.path / WAREHOUSE)
        record_contents(self._store.path, contents)

    def rebuild_with(self, project_dir: Path | None) -> None:
        """Changes the store's dbt project, provided that the new one builds. None is the bundled project."""
        self._project = Project(project_dir or BUNDLED_PROJECT)
        self.rebuild()
        self._store.set_project_dir(project_dir)
        if project_dir is None:
            remove_folder(self._store.saved_project)

    def catch_up(self) -> None:
        built = built_contents(self._store.path)
        wanted = self._wanted()
        if not wanted.batches:
            discard_warehouse(self._store.path)
        elif built is None or not built.can_grow_into(wanted):
            self.rebuild()
        elif built != wanted:
            kinds = {kind for batch in wanted.batches[len(built.batches) :] for kind in self._archive.kinds(batch)}
            self._refresh(_downstream_of(kinds), wanted)

    def _wanted(self) -> Contents:
        wanted = wanted_contents(self._store.path, self._archive, self._project)
        # In this order, an edit of prices.csv in between makes the next command refresh again, and is not missed.
        publish_overrides(self._store.path)
        return wanted

    def _refresh(self, selection: list[str], contents: Contents) -> None:
        built = built_contents(self._store.path)
        if built and built.prices != contents.prices:
            selection = [*selection, "source:store.price_overrides+"]
        with connect(self.scratch / "spill") as db:  # waits, where dbt would fail
            attach_warehouse(db, self._store.path / WAREHOUSE, read_only=False)
        self._run(self._store.path, ["run", "--select", *selection, "--exclude", "config.materialized:view"])
        record_contents(self._store.path, contents)

    def _run(self, folder: Path, arguments: list[str]) -> None:
        self.show_step("Starting dbt")
        self.start_dbt().run(folder, arguments, lambda model: self.show_step(f"Building {model}"))

    def _finish_replacement(self) -> None:
        if self._archive.is_being_replaced():
            discard_warehouse(self._store.path)
            self._archive.finish_replacement()


def _downstream_of(kinds: set[str]) -> list[str]:
    return ["int_loaded_files+", "stg_exports__files", *(f"source:archive.{kind}+" for kind in sorted(kinds))]
