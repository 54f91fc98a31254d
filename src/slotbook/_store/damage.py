"""Compares batches with their receipts, and says how to mend those that differ."""

import shlex
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from slotbook._errors import DamagedError
from slotbook._store.archive import Archive
from slotbook._store.database import connect
from slotbook._store.receipts import MANIFEST, Part, Receipt, checksum, part_names, receipt_of_old_batch
from slotbook._wording import listed

_SHOWN = 10


@dataclass
class Inspection:
    batch: int
    receipt: Receipt | None  # None: nothing tells what the batch held
    faults: dict[str, str] = field(default_factory=dict)  # by path within the batch

    @property
    def lost_files(self) -> set[int]:
        """The numbers of the loaded files whose records are not all there."""
        if self.receipt is None:
            return set()
        hit = (part for name, part in self.receipt.parts.items() if name in self.faults)
        return {*self.receipt.lost_files, *(file for part in hit for file in part.files)}

    @property
    def is_damaged(self) -> bool:
        return bool(self.faults or self.lost_files)

    def __str__(self) -> str:
        faults = [f"{name} {fault}" for name, fault in self.faults.items()] or ["some of its records are missing"]
        return f"Batch {self.batch} is damaged: {listed(faults, 3)}. {self._remedy()}"

    def _remedy(self) -> str:
        restore = f"restore archive/batches/{self.batch:06} from a backup"
        unload = f"`slotbook unload {self.batch}`"
        if self.receipt is None:
            return f"To mend it, {restore}, or load its original files again and run {unload}."
        if not self.lost_files and not self.faults.keys() & self.receipt.parts.keys():
            return f"Move what does not belong out of archive/batches/{self.batch:06}."
        loaded = [row for row in self.receipt.manifest if not row["refusal"]]
        paths = [row["path"] for row in loaded if row["file"] in self.lost_files] or [loaded[0]["path"]]
        if paths[0].startswith("pull:"):
            return f"To mend it, {restore}. Else run {unload} and pull again, which brings what Google still has."
        if paths[0].startswith("demo:"):
            return "`slotbook demo` mends it."
        return (
            f"To mend it, load {listed([shlex.quote(path) for path in paths])} again, or {restore}. "
            f"{unload} gives the batch up."
        )


def damage_error(damaged: Iterable[Inspection]) -> DamagedError:
    lines = list(map(str, damaged))
    more = [f"... and {len(lines) - _SHOWN:,} more batches."] if len(lines) > _SHOWN else []
    return DamagedError("\n".join([*lines[:_SHOWN], *more]))


def find_damage(archive: Archive, read_whole: Collection[int] = ()) -> list[Inspection]:
    """Checks that every batch's files are there at their size, and the content of the batches in `read_whole`."""
    inspections = (inspect(archive, batch, reads_content=batch in read_whole) for batch in archive.batches())
    return [inspection for inspection in inspections if inspection.is_damaged]


def inspect(archive: Archive, batch: int, *, reads_content: bool) -> Inspection:
    folder = archive.folder(batch)
    receipt = archive.receipt(batch)
    if receipt is None and folder.exists():
        with connect() as db:
            receipt = receipt_of_old_batch(db, folder)
        reads_content = False  # the checksums were taken just now
    if receipt is None:
        return Inspection(batch, None, {MANIFEST: "cannot be read"} if folder.exists() else {"its folder": "is gone"})
    faults = {name: _fault(folder / name, part, reads_content) for name, part in receipt.parts.items()}
    faults |= {name: "does not belong to it" for name in part_names(folder) if name not in receipt.parts}
    return Inspection(batch, receipt, {name: fault for name, fault in faults.items() if fault})


def _fault(path: Path, part: Part, reads_content: bool) -> str | None:
    try:
        size = path.stat().st_size
        if size < part.size:
            return "is cut off"
        if size > part.size or (reads_content and checksum(path) != part.sha256):
            return "has changed" if part.sha256 else "cannot be read"
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return None
