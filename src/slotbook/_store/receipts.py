"""A batch's receipt: the files that were loaded, and the size and checksum of each file that the batch holds."""

import gzip
import hashlib
import json
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb

from slotbook._store.database import path_pattern

MANIFEST = "files.parquet"
_KEPT_BYTE_FOR_BYTE = "job_export_tables"

ManifestRow = dict[str, Any]


@dataclass(frozen=True)
class Part:
    """One Parquet file of a batch. All the records of one kind from one loaded file are in one part."""

    size: int
    sha256: str
    files: list[int]


@dataclass(frozen=True)
class Receipt:
    manifest: list[ManifestRow]  # the rows of files.parquet, which can be written again from them
    parts: dict[str, Part]  # by path within the batch
    lost_files: list[int] = field(default_factory=list)  # loaded files whose records no part holds
    added_on: str | None = None  # the day on which a batch that was written without a receipt got this one

    def packed(self) -> bytes:
        """Gzip's own checksum tells a damaged receipt from a damaged batch.

        Each row of the manifest has a line of its own, because dbt must hold a whole line to read the first.
        """
        fields = asdict(self)
        manifest = fields.pop("manifest")
        return gzip.compress("\n".join(map(json.dumps, [fields, *manifest])).encode(), mtime=0)


def read_receipt(path: Path) -> Receipt | None:
    """None if it is missing or damaged."""
    try:
        fields, *manifest = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
        parts = {name: Part(**part) for name, part in fields["parts"].items()}
        return Receipt(manifest, **fields | {"parts": parts})
    except (OSError, EOFError, zlib.error, ValueError, TypeError, KeyError):
        return None


def receipt_of_new_batch(db: duckdb.DuckDBPyConnection, folder: Path) -> Receipt:
    parts = {name: _part(folder / name, _record_counts(db, folder / name)) for name in part_names(folder)}
    return Receipt(_manifest_rows(db, folder), parts)


def receipt_of_old_batch(db: duckdb.DuckDBPyConnection, folder: Path) -> Receipt | None:
    """Decodes a batch that has no receipt, and compares it with its manifest. None if that cannot be read either."""
    try:
        manifest = _manifest_rows(db, folder)
    except (duckdb.Error, UnicodeDecodeError):
        return None
    parts = {}
    counts: dict[int, dict[str, int]] = {}
    for name in part_names(folder):
        parts[name] = Part(size=-1, sha256="", files=[])  # no file matches it
        with suppress(duckdb.Error, UnicodeDecodeError):
            db.execute(f"select first(columns(*)) from {_table(folder / name)}").fetchall()
            held = _record_counts(db, folder / name)
            parts[name] = _part(folder / name, held)
            for file, count in held.items():
                counts.setdefault(file, {})[Path(name).parent.name] = count
    lost_files = [row["file"] for row in manifest if not _is_all_there(row, counts.get(row["file"], {}))]
    return Receipt(manifest, parts, lost_files, added_on=f"{datetime.now(UTC):%Y-%m-%d}")


def part_names(folder: Path) -> list[str]:
    """The files of a batch that dbt would read."""
    return sorted(str(path.relative_to(folder)) for path in (*folder.glob(MANIFEST), *folder.glob("*/*.parquet")))


def checksum(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def is_kept_byte_for_byte(part: Path) -> bool:
    """Such a part is one loaded file. It has the file's number for its name, and no column that tells it."""
    return part.parent.name == _KEPT_BYTE_FOR_BYTE


def _is_all_there(row: ManifestRow, counts: dict[str, int]) -> bool:
    return set(row["kinds"]) <= counts.keys() and sum(counts[kind] for kind in row["kinds"]) >= row["record_count"]


def _part(path: Path, record_counts: dict[int, int]) -> Part:
    return Part(path.stat().st_size, checksum(path), sorted(record_counts))


def _record_counts(db: duckdb.DuckDBPyConnection, part: Path) -> dict[int, int]:
    """By the number of the loaded file."""
    if part.name == MANIFEST:
        return {}
    file = f"cast({int(part.stem)} as bigint)" if is_kept_byte_for_byte(part) and part.stem.isdecimal() else "file"
    return dict(db.execute(f"select {file}, count(*) from {_table(part)} group by 1").fetchall())


def _manifest_rows(db: duckdb.DuckDBPyConnection, folder: Path) -> list[ManifestRow]:
    query = f"select to_json(loaded) from {_table(folder / MANIFEST)} as loaded order by loaded.file"
    return [json.loads(row) for (row,) in db.execute(query).fetchall()]


def _table(path: Path) -> str:
    return f"read_parquet({path_pattern(path)}, hive_partitioning = false)"
