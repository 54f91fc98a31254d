"""A warehouse with every model's columns and no record, which is all that dbt gets to see for the site."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from slotbook._diagnostics import log_warning
from slotbook._errors import SlotbookError
from slotbook._store import StoreOnDisk
from slotbook._store.blank_warehouse import find_blank, keep_blank
from slotbook._store.database import literal
from slotbook._store.project import Project
from slotbook._store.warehouse import WAREHOUSE, read_record


def make_empty_warehouse(
    store: StoreOnDisk, project: Project, cache: Path, folder: Path, run: Callable[..., None]
) -> bool:
    """Takes the quickest way there is. False if the columns may not be those of the project as it stands."""
    path = folder / WAREHOUSE
    if not project.is_bundled:
        # An analyst's models are never run without records: a hook of theirs may overwrite something outside.
        try:
            _copy_schema(store, path)
        except SlotbookError as error:
            log_warning(f"The site lacks the columns' types, since the store cannot be read. {error}")
            return False
        return _is_built_from(store, project)
    if blank := find_blank(cache):
        path.write_bytes(blank)
        return True
    if _is_built_from(store, project):
        with suppress(SlotbookError):
            _copy_schema(store, path)
            return True
    run("Building", "build", "--resource-type", "seed", "--resource-type", "model")
    if not path.with_name(f"{WAREHOUSE}.wal").exists():
        keep_blank(cache, path.read_bytes())  # the first load starts from it too
    return True


def _is_built_from(store: StoreOnDisk, project: Project) -> bool:
    record = read_record(store.path) if store.path.is_dir() else None
    return record is not None and record.contents.models == project.fingerprint


def _copy_schema(store: StoreOnDisk, path: Path) -> None:
    with store.reading(lets_writers_in=True) as db:
        db.execute(f"attach {literal(path)} as empty; copy from database warehouse to empty (schema); detach empty")
