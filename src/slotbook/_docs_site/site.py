"""The site's files: from the user's cache, or else made by `dbt docs generate`."""

import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path

from slotbook._diagnostics import log_warning, progress
from slotbook._docs_site.empty_warehouse import make_empty_warehouse
from slotbook._errors import NotFoundError, SlotbookError
from slotbook._store import StoreOnDisk
from slotbook._store.dbt_process import BuildError, DbtProcess, cached_copy
from slotbook._store.memory import allowance
from slotbook._store.project import BUNDLED_PROJECT, Project

_FILES = ("index.html", "manifest.json", "catalog.json")


def site_of(store: StoreOnDisk) -> dict[str, bytes]:
    project = _project_of(store)
    with tempfile.TemporaryDirectory(prefix="slotbook-") as scratch:
        # That folder is named by the project's fingerprint.
        kept = cached_copy(project, fallback=Path(scratch)) / f"docs-{version('dbt-core')}.zip"
        with suppress(OSError, KeyError, EOFError, zipfile.BadZipFile, zlib.error), zipfile.ZipFile(kept) as archive:
            return {name: archive.read(name) for name in _FILES}
        files, is_whole = _generate(store, project, Path(scratch))
        if is_whole:
            _keep(files, kept)
        return files


def _project_of(store: StoreOnDisk) -> Project:
    try:
        return store.project()
    except NotFoundError:
        log_warning(f"There is no store at {store.path}, so these are the models that ship with slotbook.")
        return Project(BUNDLED_PROJECT)


def _generate(store: StoreOnDisk, project: Project, scratch: Path) -> tuple[dict[str, bytes], bool]:
    """The files, and whether they lack nothing. To dbt, `scratch` is a store with no batch."""
    with ExitStack() as cleanup:
        no_lock = cleanup.enter_context(Path(os.devnull).open("rb")).fileno()
        dbt = DbtProcess(project, scratch, scratch, no_lock, allowance(), verbose=False)
        cleanup.callback(dbt.stop)
        show_step = cleanup.enter_context(progress())

        def run(step: str, *arguments: str) -> None:
            show_step("Starting dbt")
            try:
                dbt.run(scratch, list(arguments), lambda model: show_step(f"{step} {model}"))
            except BuildError as error:
                raise BuildError(str(error).partition("\nIts log is ")[0]) from None  # the log goes with the scratch

        has_types = make_empty_warehouse(store, project, dbt.cache, scratch, run)
        has_sql = _run_docs_generate(run)
        return {name: (dbt.target / name).read_bytes() for name in _FILES}, has_types and has_sql


def _run_docs_generate(run: Callable[..., None]) -> bool:
    """False if the site lacks compiled SQL. An analyst's model may need records, or a setting, to compile."""
    try:
        run("Compiling", "docs", "generate", "--exclude", "resource_type:test")  # their macros are not in the copy
        return True
    except BuildError as error:
        if error.has_died or error.is_passing:
            raise
        reason = error
    try:
        run("Describing", "docs", "generate", "--no-compile")
    except BuildError as error:
        raise SlotbookError(f"Cannot make the site. {error}") from None
    log_warning(f"The site shows no compiled SQL, since a model does not compile without records. {reason}")
    return False


def _keep(files: dict[str, bytes], kept: Path) -> None:
    """The cache is only ever a shortcut. A zip file has checksums, so one that is damaged is made again."""
    with suppress(OSError), tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        draft = Path(folder, kept.name)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        draft.replace(kept)
