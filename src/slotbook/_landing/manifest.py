"""files.parquet: what each file of a batch was, and what `load` was told about it."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from slotbook._landing.inputs import InputFile
from slotbook._landing.statements import file_list, write_parquet
from slotbook._store.archive import Archive

_MANIFEST = "files.parquet"
_COLUMNS = {
    "batch": "bigint",
    "file": "bigint",
    "path": "varchar",
    "format": "varchar",
    "columns": "varchar[]",
    "leaves_nulls_out": "boolean",
    "default_region": "varchar",
    "default_project": "varchar",
    "valid_from": "timestamp",
    "loaded_at": "timestamp",
    "pinned_clock": "timestamp",
    "pinned_project": "varchar",
    "record_count": "bigint",
    "skipped_count": "bigint",
    "sha256": "varchar",
    "kinds": "varchar[]",
    "refusal": "varchar",
}
# These records carry their own times, so --valid-from changes nothing about them.
_SELF_DATED = {
    *("rest_jobs", "audit_entries", "audit_splits", "job_exports", "job_export_tables"),
    *("timeline_exports", "reservation_timeline_exports"),
}


@dataclass(frozen=True)
class Demo:
    """The clock (naive UTC) and the current project that a demo store pins."""

    clock: datetime
    project: str


@dataclass(frozen=True)
class Flags:
    region: str | None = None
    project: str | None = None
    valid_from: datetime | None = None
    demo: Demo | None = None


@dataclass(frozen=True)
class History:
    """What the archive already holds. The dicts are by digest, and cover files loaded with the same flags."""

    is_demo: bool
    file_count: int
    batches: dict[str, int]
    refusals: dict[str, str]


def read_history(db: duckdb.DuckDBPyConnection, archive: Archive, flags: Flags) -> History:
    manifests = [archive.folder(batch) / _MANIFEST for batch in archive.batches()]
    query = f"""
        select sha256, batch, refusal, kinds, valid_from, default_region, default_project, pinned_clock, pinned_project
        from read_parquet({file_list(manifests)}, hive_partitioning = false)
    """
    rows = db.execute(query).fetchall() if manifests else []
    pins = (flags.demo.clock, flags.demo.project) if flags.demo else (None, None)
    batches, refusals = {}, {}
    for digest, batch, refusal, kinds, valid_from, *told in rows:
        if told == [flags.region, flags.project, *pins]:
            if refusal:
                refusals[digest] = refusal
            elif valid_from == flags.valid_from or _SELF_DATED.issuperset(kinds):
                batches[digest] = batch
    return History(any(row[-1] for row in rows), len(rows), batches, refusals)


def write_manifest(
    db: duckdb.DuckDBPyConnection, batch: int, files: list[InputFile], flags: Flags, folder: Path, scratch: Path
) -> None:
    shared = {
        "batch": batch,
        "default_region": flags.region,
        "default_project": flags.project,
        "valid_from": flags.valid_from,
        "loaded_at": datetime.now(UTC).replace(tzinfo=None),
        "pinned_clock": flags.demo and flags.demo.clock,
        "pinned_project": flags.demo and flags.demo.project,
    }
    draft = scratch / "files.jsonl"
    with draft.open("w") as lines:
        for file in files:
            own = {
                "file": file.number,
                "path": file.label,
                "format": file.format,
                "columns": file.columns,
                "leaves_nulls_out": file.leaves_nulls_out,
                "record_count": file.record_count,
                "skipped_count": file.skipped_count,
                "sha256": file.digest,
                "kinds": sorted(file.kinds),
                "refusal": file.refusal,
            }
            print(json.dumps(shared | own, default=str), file=lines)
    rows = f"read_json({file_list([draft])}, columns = {_COLUMNS}, hive_partitioning = false)"
    write_parquet(db, f"from {rows}", folder / _MANIFEST)
    if any(file.refusal for file in files):
        refused = f"""
            select batch, file, cast(null as bigint) as position, cast(null as varchar) as record,
                'it ' || refusal as reason
            from {rows} where refusal is not null
        """
        write_parquet(db, refused, folder / "set_aside" / _MANIFEST)
