"""The archive's batches. Each change is one rename, which is its commit."""

from pathlib import Path

from slotbook._errors import SlotbookError
from slotbook._store.disk import publish, remove_folder


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._batches = path / "batches"
        self._withdrawn = path / "withdrawn"
        self._replacement = path / "replacement"

    def batches(self) -> list[int]:
        return _numbers(self._batches)

    def folder(self, batch: int) -> Path:
        return self._batches / f"{batch:06}"

    def kinds(self, batch: int) -> set[str]:
        """The kinds of record in a batch, which are the names of its dbt sources."""
        return {entry.name for entry in self.folder(batch).iterdir() if entry.is_dir()}

    def next_batch(self) -> int:
        """A withdrawn batch keeps its number, so a number always means the same records."""
        return max([0, *self.batches(), *_numbers(self._withdrawn)]) + 1

    def commit(self, landed: Path, batch: int) -> None:
        publish(landed, self.folder(batch))

    def commit_replacement(self, landed: Path) -> None:
        """Commits a batch 1 that takes the place of everything, which is how demo data goes."""
        publish(landed, self._replacement)

    def is_being_replaced(self) -> bool:
        return self._replacement.exists()

    def finish_replacement(self) -> None:
        remove_folder(self._batches)
        remove_folder(self._withdrawn)
        self.commit(self._replacement, 1)

    def withdraw(self, batch: int, *, purge: bool) -> None:
        withdrawn = self._withdrawn / f"{batch:06}"
        if batch in self.batches():
            publish(self.folder(batch), withdrawn)
        elif batch not in _numbers(self._withdrawn):
            known = ", ".join(map(str, self.batches())) or "none"
            raise SlotbookError(f"The store has no batch {batch}. Its batches: {known}.")
        elif not withdrawn.exists():
            raise SlotbookError(f"Batch {batch} is already erased.")
        elif not purge:
            raise SlotbookError(f"Batch {batch} is already withdrawn. Add --purge to erase it.")
        if purge:
            withdrawn.with_suffix(".purged").touch()
            remove_folder(withdrawn)


def _numbers(folder: Path) -> list[int]:
    if not folder.exists():
        return []
    return sorted({int(entry.stem) for entry in folder.iterdir() if entry.stem.isdecimal()})
