"""Mends a damaged batch from its original files, which are landed again under their old numbers and flags."""

import shutil
from dataclasses import replace
from pathlib import Path

import duckdb

from slotbook._errors import DamagedError
from slotbook._landing.batch import BatchWriter
from slotbook._landing.inputs import InputFile
from slotbook._landing.manifest import Flags, file_facts, flags_of, write_manifest
from slotbook._landing.statements import file_list, is_one_of, parquet_table, write_parquet
from slotbook._store.archive import Archive
from slotbook._store.damage import Inspection
from slotbook._store.receipts import (
    MANIFEST,
    Receipt,
    checksum,
    is_kept_byte_for_byte,
    part_names,
    receipt_of_new_batch,
)
from slotbook._store.writer import Writer


def mend(
    db: duckdb.DuckDBPyConnection,
    writer: Writer,
    archive: Archive,
    damaged: Inspection,
    files: list[InputFile],
    flags: Flags,
) -> set[str]:
    """Returns the digests of the files that mended the batch, or some of it, and need no loading of their own."""
    if damaged.receipt is None or not flags.agree_with(told := flags_of(damaged.receipt.manifest[0])):
        return set()
    given = {file.digest: file for file in files if not file.refusal}
    rows = [row for row in damaged.receipt.manifest if row["sha256"] in given and not row["refusal"]]
    originals = {
        row["file"]: InputFile(row["file"], row["path"], given[row["sha256"]].path, row["sha256"])
        for row in rows
        if row["file"] in damaged.lost_files
    }
    if not (originals if damaged.lost_files else rows):
        return set()

    scratch = writer.scratch / f"mending-{damaged.batch}"
    scratch.mkdir()
    batch = BatchWriter(db, damaged.batch, told, scratch)
    for file in originals.values():
        writer.show_step(f"Mending batch {damaged.batch} from {file.label}")
        batch.add(file)
    batch.flush()
    for file in originals.values():
        if file.refusal:
            raise DamagedError(f"{file.label} cannot mend batch {damaged.batch}: it {file.refusal}.\n{damaged}")

    _carry_over(db, damaged, damaged.receipt, archive.folder(damaged.batch), batch.folder, set(originals))
    manifest = [
        row | file_facts(originals[row["file"]]) if row["file"] in originals else row
        for row in damaged.receipt.manifest
    ]
    write_manifest(db, manifest, batch.folder, scratch)
    lost_files = sorted(damaged.lost_files - originals.keys())
    if lost_files:
        _keep_remains(damaged, archive.folder(damaged.batch), batch.folder)
    receipt = replace(
        receipt_of_new_batch(db, batch.folder),
        lost_files=lost_files,
        added_on=damaged.receipt.added_on,
    )
    writer.commit_mended(batch.folder, damaged.batch, receipt, has_new_records=bool(originals))
    return {row["sha256"] for row in rows}


def is_covered_by(db: duckdb.DuckDBPyConnection, damaged: Path, new: Path) -> bool:
    """Whether a new batch has every record that is left of one whose manifest and receipt are both lost."""
    old_copies, old_tables = _parts(damaged)
    new_copies, new_tables = _parts(new)
    if not (old_copies or old_tables) or not set(map(checksum, old_copies)) <= set(map(checksum, new_copies)):
        return False
    if not (old_tables and new_tables):
        return not old_tables
    old, held = (
        f"select md5(record) from read_parquet({file_list(paths)}, union_by_name = true, hive_partitioning = false)"
        for paths in (old_tables, new_tables)
    )
    try:
        return not db.execute(f"{old} where record is not null except {held} limit 1").fetchall()
    except duckdb.Error:
        return False


def _parts(folder: Path) -> tuple[list[Path], list[Path]]:
    """Those that are copies of loaded files, and those that are tables of records."""
    paths = [folder / name for name in part_names(folder) if Path(name).name != MANIFEST]
    return list(filter(is_kept_byte_for_byte, paths)), [path for path in paths if not is_kept_byte_for_byte(path)]


def _carry_over(
    db: duckdb.DuckDBPyConnection, damaged: Inspection, receipt: Receipt, old: Path, new: Path, relanded: set[int]
) -> None:
    """Copies what is sound in the old folder, less the records of the files that were landed again."""
    for name, part in receipt.parts.items():
        kept = sorted(set(part.files) - relanded)
        if name in damaged.faults or not kept:
            continue
        # A part is named for its first file, which no other part of its kind holds.
        target = (new / name).with_stem(f"{kept[0]:06}")
        target.parent.mkdir(exist_ok=True)
        if kept == part.files:
            shutil.copyfile(old / name, target)
        else:
            write_parquet(db, f"from {parquet_table(old / name)} where {is_one_of('file', kept)}", target)
    for note in old.glob("*.json"):
        shutil.copy(note, new)


def _keep_remains(damaged: Inspection, old: Path, new: Path) -> None:
    """A damaged part may be all that is left of some records, so it stays, out of dbt's sight, until they are back."""
    for path in (*old.glob("*.damaged"), *(old / name for name in damaged.faults)):
        if path.is_file():
            shutil.copyfile(path, new / f"{checksum(path)[:12]}.damaged")
