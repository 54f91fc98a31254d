"""One load, from paths to an up-to-date warehouse."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

import duckdb

from slotbook._errors import DamagedError, SlotbookError
from slotbook._landing.batch import BatchWriter
from slotbook._landing.bills.notes import bill_warnings
from slotbook._landing.inputs import InputFile, find_files, take_digest
from slotbook._landing.manifest import Demo, Flags, History, manifest_rows, read_history, write_manifest
from slotbook._landing.mending import is_covered_by, mend
from slotbook._landing.statements import is_machine_trouble, machine_error
from slotbook._load_result import LoadResult, SetAside
from slotbook._store import StoreOnDisk
from slotbook._store.damage import find_damage
from slotbook._store.database import attach_warehouse, connect
from slotbook._store.receipts import receipt_of_new_batch
from slotbook._store.warehouse import WAREHOUSE, read_record
from slotbook._store.writer import Writer

_EXAMPLES = 10


def load(
    store: StoreOnDisk,
    paths: Sequence[Path],
    region: str | None = None,
    project: str | None = None,
    valid_from: datetime | None = None,
    demo: Demo | None = None,
    *,
    labels: Mapping[Path, str] | None = None,
    notes: Mapping[str, str] | None = None,
    verbose: bool = False,
) -> LoadResult:
    """Archives what is new in the files as one batch.

    `labels` name files whose paths would mean nothing later. `notes` are texts, by name, to commit with the batch.
    """
    flags = Flags(region and region.lower(), project, valid_from, demo)
    files = find_files([Path(path) for path in paths], labels or {})
    with store.writing(create=True, verbose=verbose) as writer:
        writer.start_dbt()
        try:
            result, landed = land_and_commit(store, writer, files, flags, notes)
        except duckdb.Error as error:
            if is_machine_trouble(error):
                raise machine_error(error) from None
            raise
        _build(store, writer, result)
        if result.batch is not None:
            _count_set_aside(store, writer, result, landed)
    return result


def land_and_commit(
    store: StoreOnDisk, writer: Writer, files: list[InputFile], flags: Flags, notes: Mapping[str, str] | None = None
) -> tuple[LoadResult, list[InputFile]]:
    for file in files:
        writer.show_step(f"Checking {file.label}")
        take_digest(file, writer.scratch)
    history = read_history(store.archive, flags)
    if flags.demo and store.archive.batches() and not history.is_demo:
        raise SlotbookError(f"The store at {store.path} holds real records. Name another for the demo with --store.")
    damaged = find_damage(store.archive, {batch for file in files for batch in history.holders.get(file.digest, ())})
    with connect(writer.scratch / "spill") as db:
        writer.allowance.apply(db)
        mended = {each.batch: mend(db, writer, store.archive, each, files, flags) for each in damaged}
        unused = [file for file in files if not any(file.digest in digests for digests in mended.values())]
        new_files = _new_files(unused, history)
        number = 1 if history.is_demo else store.archive.next_batch()
        batch = BatchWriter(db, number, flags, writer.scratch)
        for index, file in enumerate(new_files, 1):
            writer.show_step(f"Reading file {index:,} of {len(new_files):,}: {file.label}")
            if not file.refusal:
                batch.add(file)
        batch.flush()

        result = _summary(new_files, repeated_file_count=len(unused) - len(new_files))
        result.mended_batches = [each for each, digests in mended.items() if digests]
        result.earlier_batches = {history.batches[file.digest] for file in files if file.digest in history.batches}
        if not result.record_count:
            _check_something_was_read(files, new_files, result)
            return result, []
        write_manifest(db, manifest_rows(number, new_files, flags), batch.folder, writer.scratch)
        for name, text in (notes or {}).items():
            (batch.folder / name).write_text(text)
        writer.commit(batch.folder, number, receipt_of_new_batch(db, batch.folder), replace_all=history.is_demo)
        for old in (each.batch for each in damaged if each.receipt is None and not history.is_demo):
            is_enough = result.record_count >= _built_record_count(store, old)
            if is_enough and is_covered_by(db, store.archive.folder(old), store.archive.folder(number)):
                store.archive.withdraw(old, purge=False)
                result.warnings.append(
                    f"Batch {old} was damaged, and is withdrawn: batch {number} has all that was left."
                )
    result.batch = number
    result.replaced_demo = history.is_demo and not flags.demo
    if result.replaced_demo:
        result.earlier_batches.clear()
    return result, new_files


def _built_record_count(store: StoreOnDisk, batch: int) -> int:
    """The warehouse may remember records of which a damaged batch has no trace."""
    if read_record(store.path) is None:
        return 0
    with connect() as db:
        attach_warehouse(db, store.path / WAREHOUSE, store.stop)
        counts = db.execute(f"select record_count from slotbook.batches where batch = {batch}").fetchall()
    return sum(count for (count,) in counts)


def _build(store: StoreOnDisk, writer: Writer, result: LoadResult) -> None:
    """Fails unless the warehouse ends up with all the files of this load, and the archive is whole."""
    own = {*result.earlier_batches, *result.mended_batches, *filter(None, [result.batch])}
    try:
        damaged = writer.catch_up(retried=own)
    except (SlotbookError, OSError) as error:
        if result.batch is None:
            raise
        raise SlotbookError(
            f"{error}\nThe records are safe in the archive as batch {result.batch}, and the next command will "
            f"try to finish the load. `slotbook unload {result.batch}` withdraws them."
        ) from None
    record, shortfalls = read_record(store.path), store.shortfalls(damaged)
    done = [f"These files are back in batch {batch}." for batch in result.mended_batches]
    if damaged and result.batch:
        done.append(f"The new records are safe in the archive as batch {result.batch}.")
    if damaged or not own <= set(record.contents.batches if record else ()):
        raise (DamagedError if damaged else SlotbookError)("\n".join([*shortfalls, *done]))
    store.warn(shortfalls)


def _new_files(files: list[InputFile], history: History) -> list[InputFile]:
    if history.is_demo and not all(file.digest in history.batches for file in files):
        seen = set()  # the demo is replaced whole
    else:
        seen = set(history.batches)
    new_files = []
    for file in files:
        if file.refusal or file.digest not in seen:
            new_files.append(file)
            seen.add(file.digest)
    return new_files


def _summary(files: list[InputFile], repeated_file_count: int) -> LoadResult:
    refused = [SetAside(file.label, None, f"it {file.refusal}") for file in files if file.refusal]
    warnings = [f"{file.label} {warning}." for file in files if not file.refusal for warning in file.warnings]
    return LoadResult(
        file_count=sum(bool(file.record_count) for file in files),
        record_count=sum(file.record_count for file in files),
        skipped_count=sum(file.skipped_count for file in files),
        skipped_bill_row_count=sum(file.skipped_count for file in files if file.bill),
        repeated_file_count=repeated_file_count,
        refused_file_count=len(refused),
        set_aside_examples=refused[:_EXAMPLES],
        warnings=[*warnings, *bill_warnings(files)],
    )


def _check_something_was_read(files: list[InputFile], new_files: list[InputFile], result: LoadResult) -> None:
    """A listing with no jobs is an answer, as is a file loaded before. Refused and blank files are not."""
    failed = {file.digest for file in new_files if file.refusal or file.format == "empty"}
    if all(file.digest in failed for file in files):
        raise _nothing_loaded(result.set_aside_examples or [SetAside(files[0].label, None, "it is empty")], result)


def _nothing_loaded(reasons: list[SetAside], result: LoadResult) -> SlotbookError:
    more = result.refused_file_count - len(reasons)
    lines = [*map(str, reasons), *([f"... and {more:,} more files"] if more > 0 else [])]
    return SlotbookError("Nothing was loaded.\n  " + "\n  ".join(lines))


def _count_set_aside(store: StoreOnDisk, writer: Writer, result: LoadResult, landed: list[InputFile]) -> None:
    """Staging judges the values, so only the warehouse knows all that was set aside."""
    rows = f"from slotbook.set_aside where batch = {result.batch}"
    with connect(writer.scratch / "spill") as db:
        attach_warehouse(db, store.path / WAREHOUSE, store.stop)
        refused = {file for (file,) in db.execute(f"select file {rows} and position is null").fetchall()}
        [(result.set_aside_record_count,)] = db.execute(f"select count(position) {rows}").fetchall()
        examples = db.execute(f"""
            select path, position, reason {rows}
            order by row_number() over (partition by file order by position), file, position limit {_EXAMPLES}
        """).fetchall()
    result.set_aside_examples = sorted(
        (SetAside(*row) for row in examples), key=lambda row: (row.path, row.position or 0)
    )
    result.refused_file_count = len(refused)
    kept = [file for file in landed if file.record_count and file.number not in refused]
    result.file_count, result.record_count = len(kept), sum(file.record_count for file in kept)
    if not kept and result.batch:
        writer.take_back(result.batch)
        result.batch = None
        if not result.repeated_file_count:
            raise _nothing_loaded(result.set_aside_examples, result)
