"""Changes a locked store: commits, mends and withdraws batches, and brings the warehouse up to date."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

from slotbook._diagnostics import log_warning, progress
from slotbook._store.building import Builder
from slotbook._store.catching_up import catch_up
from slotbook._store.damage import Inspection, damage_error, find_damage, inspect
from slotbook._store.dbt_process import BuildError, DbtProcess
from slotbook._store.disk import publish, remove_folder
from slotbook._store.folder import StoreFolder
from slotbook._store.memory import allowance
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.receipts import Receipt
from slotbook._store.supplementing import supplement
from slotbook._store.user_files import publish_user_files
from slotbook._store.warehouse import Contents, discard_warehouse, read_record, wanted_contents, write_record
from slotbook._wording import byte_size


class Writer:
    def __init__(self, store: StoreFolder, lock_descriptor: int, *, verbose: bool) -> None:
        self.scratch = store.path / "scratch"
        self.show_step: Callable[[str], None] = lambda step: None
        self.allowance = allowance()
        self._store = store
        self._archive = store.archive
        self._builder = Builder(store.path, store.archive, self.scratch, self._run, self._find_cache, store.stop)
        self._project = store.project()
        self._lock_descriptor = lock_descriptor
        self._verbose = verbose
        self._has_noted_upgrade = False
        self._dbt: DbtProcess | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        remove_folder(self.scratch)
        self._finish_replacement()
        self._archive.finish_mending()
        publish_user_files(self._store.path, self._project)  # a mistake in one stops a load before its commit
        self._keep_receipts()
        self.scratch.mkdir()
        self._cleanup.callback(remove_folder, self.scratch)
        if not self._verbose:
            self.show_step = self._cleanup.enter_context(progress())
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def start_dbt(self) -> DbtProcess:
        """Call it early, and dbt gets ready while other work goes on."""
        if self._dbt is None or not self._dbt.is_running():
            self._dbt = DbtProcess(
                self._project,
                self._store.path,
                self.scratch,
                self._lock_descriptor,
                self.allowance,
                verbose=self._verbose,
            )
            self._cleanup.callback(self._dbt.stop)
        return self._dbt

    def commit(self, landed: Path, batch: int, receipt: Receipt, *, replace_all: bool) -> None:
        if replace_all:
            self._archive.commit_replacement(landed, receipt)
            self._finish_replacement()
            self._archive.keep_receipt(batch, receipt)
        else:
            self._archive.commit(landed, batch, receipt)

    def commit_mended(self, landed: Path, batch: int, receipt: Receipt, *, has_new_records: bool) -> None:
        # Another version may have read the same file differently, so the warehouse is made anew.
        if has_new_records and (record := read_record(self._store.path)) and batch in record.contents.batches:
            write_record(self._store.path, replace(record, contents=record.contents._replace(models="")))
        self._archive.commit_mended(landed, batch, receipt)

    def take_back(self, batch: int) -> None:
        """Forgets the newest batch, whose files the models all refused, as if it had never been loaded."""
        kinds, built = self._archive.kinds(batch), read_record(self._store.path)
        assert built
        record = replace(built, contents=built.contents.without({batch}), reaching=built.contents.batches)
        write_record(self._store.path, record)
        self._archive.take_back(batch, self.scratch / "taken-back")
        # Appended tables cannot forget a batch, and none of them reads the hierarchy.
        if record.contents.batches and kinds <= {"hierarchy_resources", "set_aside"}:
            self._builder.refresh(record, record.contents, kinds)
        self.catch_up()

    def unload(self, batch: int, *, purge: bool) -> list[Inspection]:
        self._archive.withdraw(batch, purge=purge)
        return self.catch_up()

    def rebuild(self) -> None:
        """Builds every batch into a new warehouse. The old one stays in place until the new one is whole."""
        contents = self._wanted()
        if not contents.batches:
            raise self._store.empty_error()
        self.show_step("Checking the archive")
        if damaged := find_damage(self._archive, read_whole=contents.batches):
            raise damage_error(damaged)
        self._builder.rebuild(contents)
        self._save_project()

    def rebuild_with(self, project_dir: Path | None) -> None:
        """Changes the store's dbt project, provided that the new one builds. None is the bundled project."""
        self._project = Project(project_dir or BUNDLED_PROJECT)
        self.rebuild()
        self._store.set_project_dir(project_dir)
        if project_dir is None:
            remove_folder(self._store.saved_project)

    def catch_up(self, retried: Collection[int] = ()) -> list[Inspection]:
        """Returns the damaged batches. Those in `retried` are built even if they failed before."""
        wanted, before = self._wanted(), read_record(self._store.path)
        damaged = catch_up(self._store.path, self._archive, self._builder, wanted, retried)
        if damaged:
            supplement(self._store, self._builder, self._project)
        after = read_record(self._store.path)
        if after and after.contents.models == wanted.models != (before and before.contents.models):
            self._save_project()
        return damaged

    def _wanted(self) -> Contents:
        wanted = wanted_contents(self._store.path, self._archive.batches(), self._project)
        # In this order, an edit in between makes the next command refresh again, and is not missed.
        publish_user_files(self._store.path, self._project)
        return wanted

    def _run(self, folder: Path, arguments: list[str]) -> None:
        if (note := self._project.upgrade_note) and not self._has_noted_upgrade:
            log_warning(note)
            self._has_noted_upgrade = True
        self.show_step("Starting dbt")
        dbt = self.start_dbt()
        try:
            with self._store.stop.watching(dbt.kill):
                dbt.run(folder, arguments, lambda model: self.show_step(f"Building {model}"))
        except BuildError as error:
            self._store.stop.check()  # a build that was stopped says nothing against its batches
            if not error.is_out_of_memory or not (raised := self.allowance.raised()):
                raise
            log_warning(
                f"These records are too wide to build in {byte_size(self.allowance.byte_count)}, so DuckDB gets up to "
                f"{byte_size(raised.byte_count)}. SLOTBOOK_MEMORY_LIMIT sets a limit that is never passed."
            )
            dbt.stop()
            self.allowance = raised
            self._run(folder, arguments)

    def _find_cache(self) -> Path | None:
        """An analyst's own views and seeds may depend on anything, so they are always built."""
        cache = self.start_dbt().cache
        return cache if self._project.is_bundled and not cache.is_relative_to(self.scratch) else None

    def _save_project(self) -> None:
        if not self._project.is_bundled and self._project.path != self._store.saved_project:
            self._project.copy_to(self.scratch / "project")
            remove_folder(self._store.saved_project)
            publish(self.scratch / "project", self._store.saved_project)

    def _keep_receipts(self) -> None:
        """Gives a whole batch of format 1 its receipt, and restores a lost copy from the other."""
        for batch in self._archive.batches():
            receipt = self._archive.receipt(batch)
            if receipt is None and not (old := inspect(self._archive, batch, reads_content=True)).is_damaged:
                receipt = old.receipt
            if receipt:
                self._archive.keep_receipt(batch, receipt)

    def _finish_replacement(self) -> None:
        if self._archive.is_being_replaced():
            discard_warehouse(self._store.path)
            self._archive.finish_replacement()
