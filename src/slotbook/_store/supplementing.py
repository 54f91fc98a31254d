"""Gives a warehouse that damage keeps on older models the views and seeds that this version reads."""

from dataclasses import replace
from pathlib import PurePosixPath

from slotbook._store.building import Builder
from slotbook._store.database import attach_warehouse, connect
from slotbook._store.dbt_process import BuildError
from slotbook._store.folder import StoreFolder
from slotbook._store.project import Project
from slotbook._store.warehouse import WAREHOUSE, WRITE_AHEAD_LOG, read_record, write_record


def supplement(store: StoreFolder, builder: Builder, project: Project) -> None:
    """Replaces nothing, since the warehouse may be the last copy of its records. Each project is tried once."""
    record = read_record(store.path)
    if record is None or project.fingerprint in (record.contents.models, record.supplemented_from):
        return
    if record.reaching is not None or (store.path / WRITE_AHEAD_LOG).exists():
        return
    held = _held_names(store)
    lacking = [
        path
        for path in map(PurePosixPath, project.files)
        if path.suffix in (".sql", ".csv") and path.stem not in held and "examples" not in path.parts
    ]
    seeds = [path.stem for path in lacking if "seeds" in path.parts]
    models = [path for path in lacking if "models" in path.parts]
    if seeds or any("marts" in path.parts for path in models):
        try:
            builder.add([*seeds, *(f"{path.stem},config.materialized:view" for path in models)])
        except BuildError:
            return  # such as on a full disk. The warehouse answers what it can, and the next command tries again.
    write_record(store.path, replace(record, supplemented_from=project.fingerprint))


def _held_names(store: StoreFolder) -> set[str]:
    """By dbt's names for them, in which a region's view has its schema in front."""
    with connect() as db:
        attach_warehouse(db, store.path / WAREHOUSE, store.stop)
        relations = db.execute("select table_schema, table_name from information_schema.tables").fetchall()
    return {name if schema == "slotbook" else f"{schema}__{name}" for schema, name in relations}
