"""The archive's batches. Each change is one rename, which is its commit."""

from pathlib import Path

from slotbook._errors import NotFoundError
from slotbook._store.disk import publish, remove_folder, write_bytes
from slotbook._store.receipts import Receipt, read_receipt
from slotbook._store.warehouse import read_record

_RECEIPT = "receipt.jsonl.gz"


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._batches = path / "batches"
        self._withdrawn = path / "withdrawn"
        self._receipts = path / "receipts"
        self._replacement = path / "replacement"
        self._mended = path / "mended"

    def batches(self) -> list[int]:
        """Those that should be here. Numbers have no gaps, so a batch whose folder is lost is still among them."""
        gone = set(_numbers(self._withdrawn)) - set(_numbers(self._batches))
        return [batch for batch in range(1, self.next_batch()) if batch not in gone]

    def folder(self, batch: int) -> Path:
        return self._batches / f"{batch:06}"

    def kinds(self, batch: int) -> set[str]:
        """The kinds of record in a batch, which are the names of its dbt sources."""
        return {part.parent.name for part in self.folder(batch).glob("*/*.parquet")}

    def next_batch(self) -> int:
        """A withdrawn or lost batch keeps its number, so a number always means the same records."""
        record = read_record(self.path.parent)
        built = record.contents.batches if record else []
        return max([0, *built, *_numbers(self._batches), *_numbers(self._withdrawn), *_numbers(self._receipts)]) + 1

    def receipt(self, batch: int) -> Receipt | None:
        inside, outside = self.receipt_paths(batch)
        return read_receipt(inside) or read_receipt(outside)

    def receipt_paths(self, batch: int) -> tuple[Path, Path]:
        """One copy commits with the batch, and the other outlives the loss of its folder."""
        return self.folder(batch) / _RECEIPT, self._receipts / f"{batch:06}.jsonl.gz"

    def keep_receipt(self, batch: int, receipt: Receipt) -> None:
        """Writes each copy that is missing or differs."""
        inside, outside = self.receipt_paths(batch)
        for path in (inside, outside) if inside.parent.exists() else (outside,):
            if read_receipt(path) != receipt:
                write_bytes(path, receipt.packed())

    def commit(self, landed: Path, batch: int, receipt: Receipt) -> None:
        _seal(landed, receipt, self.folder(batch))
        self.keep_receipt(batch, receipt)

    def commit_replacement(self, landed: Path, receipt: Receipt) -> None:
        """Commits a batch 1 that takes the place of everything, which is how demo data goes."""
        _seal(landed, receipt, self._replacement)

    def commit_mended(self, landed: Path, batch: int, receipt: Receipt) -> None:
        _seal(landed, receipt, self._mended / f"{batch:06}")
        self.finish_mending()
        self.keep_receipt(batch, receipt)

    def is_being_replaced(self) -> bool:
        return self._replacement.exists()

    def is_being_mended(self) -> bool:
        return bool(_numbers(self._mended))

    def finish_replacement(self) -> None:
        for folder in (self._batches, self._withdrawn, self._receipts):
            remove_folder(folder)
        publish(self._replacement, self.folder(1))

    def finish_mending(self) -> None:
        for batch in _numbers(self._mended):
            remove_folder(self.folder(batch))
            publish(self._mended / f"{batch:06}", self.folder(batch))
        remove_folder(self._mended)

    def take_back(self, batch: int, trash: Path) -> None:
        """Frees the newest batch's number."""
        self.receipt_paths(batch)[1].unlink(missing_ok=True)
        self.folder(batch).rename(trash)

    def withdraw(self, batch: int, *, purge: bool) -> None:
        withdrawn = self._withdrawn / f"{batch:06}"
        if batch in self.batches():
            self.folder(batch).mkdir(parents=True, exist_ok=True)  # it may be the very thing that is lost
            remove_folder(withdrawn)  # it is there too if a backup was copied over the store
            self.receipt_paths(batch)[1].unlink(missing_ok=True)
            publish(self.folder(batch), withdrawn)
        elif batch not in _numbers(self._withdrawn):
            known = ", ".join(map(str, self.batches())) or "none"
            raise NotFoundError(f"The store has no batch {batch}. Its batches: {known}.")
        elif not withdrawn.exists():
            raise NotFoundError(f"Batch {batch} is already erased.")
        elif not purge:
            raise NotFoundError(f"Batch {batch} is already withdrawn. Add --purge to erase it.")
        if purge:
            withdrawn.with_suffix(".purged").touch()
            remove_folder(withdrawn)


def _seal(landed: Path, receipt: Receipt, target: Path) -> None:
    (landed / _RECEIPT).write_bytes(receipt.packed())
    publish(landed, target)


def _numbers(folder: Path) -> list[int]:
    if not folder.exists():
        return []
    stems = (entry.name.removesuffix(".jsonl.gz").removesuffix(".purged") for entry in folder.iterdir())
    return sorted({int(stem) for stem in stems if stem.isdecimal() and len(stem) == 6})
