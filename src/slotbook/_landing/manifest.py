"""files.parquet: what each file of a batch was, and what `load` was told about it."""

import json
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from slotbook._landing.inputs import InputFile
from slotbook._landing.statements import file_list, write_parquet
from slotbook._store.archive import Archive
from slotbook._store.damage import inspect
from slotbook._store.receipts import MANIFEST, ManifestRow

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
    *("timeline_exports", "reservation_timeline_exports", "billing_exports", "cost_tables", "storage_usage_exports"),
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

    def agree_with(self, earlier: "Flags") -> bool:
        """Whether these flags could be those of an earlier load, with some left out."""
        return (
            self.region in (None, earlier.region)
            and self.project in (None, earlier.project)
            and self.demo == earlier.demo
        )


@dataclass(frozen=True)
class History:
    """What the archive already holds."""

    is_demo: bool
    batches: dict[str, int]  # by digest, for the files that were loaded with the same flags
    holders: dict[str, set[int]]  # by digest, whatever the flags


def read_history(archive: Archive, flags: Flags) -> History:
    """From the receipts, which outlive a damaged manifest."""
    is_demo = False
    batches: dict[str, int] = {}
    holders: dict[str, set[int]] = {}
    for batch in archive.batches():
        receipt = archive.receipt(batch) or inspect(archive, batch, reads_content=False).receipt
        for row in receipt.manifest if receipt else []:
            told = flags_of(row)
            is_demo |= told.demo is not None
            holders.setdefault(row["sha256"], set()).add(batch)
            if _SELF_DATED.issuperset(row["kinds"]):
                told = replace(told, valid_from=flags.valid_from)
            if told == flags and not row["refusal"]:
                batches[row["sha256"]] = batch
    return History(is_demo, batches, holders)


def flags_of(row: ManifestRow) -> Flags:
    valid_from, clock = (row[name] and datetime.fromisoformat(row[name]) for name in ("valid_from", "pinned_clock"))
    demo = Demo(clock, row["pinned_project"]) if clock else None
    return Flags(row["default_region"], row["default_project"], valid_from, demo)


def manifest_rows(batch: int, files: list[InputFile], flags: Flags) -> list[ManifestRow]:
    shared = {
        "batch": batch,
        "default_region": flags.region,
        "default_project": flags.project,
        "valid_from": flags.valid_from,
        "loaded_at": datetime.now(UTC).replace(tzinfo=None),
        "pinned_clock": flags.demo and flags.demo.clock,
        "pinned_project": flags.demo and flags.demo.project,
    }
    return [shared | file_facts(file) for file in files]


def file_facts(file: InputFile) -> ManifestRow:
    return {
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


def write_manifest(db: duckdb.DuckDBPyConnection, manifest: list[ManifestRow], folder: Path, scratch: Path) -> None:
    draft = scratch / "files.jsonl"
    with draft.open("w") as lines:
        lines.writelines(json.dumps(row, default=str) + "\n" for row in manifest)
    rows = f"read_json({file_list([draft])}, columns = {_COLUMNS}, hive_partitioning = false)"
    write_parquet(db, f"from {rows}", folder / MANIFEST)
    if any(row["refusal"] for row in manifest):
        refused = f"""
            select batch, file, cast(null as bigint) as position, cast(null as varchar) as record,
                'it ' || refusal as reason
            from {rows} where refusal is not null
        """
        write_parquet(db, refused, folder / "set_aside" / MANIFEST)
