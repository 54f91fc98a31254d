"""Finds the files of a load, and holds what is learned about each."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from slotbook._errors import NotFoundError


class Refusal(Exception):
    """Why one file cannot be loaded. The other files go on."""


@dataclass
class Bill:
    """What is learned about a file from Cloud Billing."""

    columns: list[str]  # of all its rows, those that are skipped included
    is_cost_table: bool = False
    lacks_credits: bool = False
    has_repeated_costs: bool = False
    serviceless_count: int = 0
    serviceless_costs: dict[str, Decimal] = field(default_factory=dict)  # by currency


@dataclass
class InputFile:
    number: int
    label: str
    path: Path
    digest: str = ""
    format: str = "unknown"
    columns: list[str] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    leaves_nulls_out: bool = False
    record_count: int = 0
    skipped_count: int = 0
    refusal: str | None = None
    warnings: list[str] = field(default_factory=list)
    bill: Bill | None = None

    def refuse(self, reason: object) -> None:
        self.refusal = str(reason)
        self.record_count = self.skipped_count = 0
        self.kinds = set()
        self.bill = None


def find_files(paths: Sequence[Path], labels: Mapping[Path, str]) -> list[InputFile]:
    for path in paths:
        if not path.exists():
            raise NotFoundError(f"{path}: no such file or folder.")
    found = [file for path in paths for file in (_files_below(path) if path.is_dir() else [path])]
    if not found:
        raise NotFoundError(f"There are no files to load in {', '.join(map(str, paths))}.")
    return [
        InputFile(number, labels.get(path) or os.fsencode(path).decode(errors="replace"), path.absolute())
        for number, path in enumerate(found, 1)
    ]


def take_digest(file: InputFile, scratch: Path) -> None:
    try:
        content = file.path.open("rb")
    except OSError as error:
        file.refuse(f"cannot be read: {error.strerror}")
        return
    with content:
        if content.seekable():
            file.digest = hashlib.file_digest(content, "sha256").hexdigest()
            return
        # A pipe can be read only once.
        file.path = scratch / f"{file.number}.piped"
        with file.path.open("wb") as copy:
            shutil.copyfileobj(content, copy)
    take_digest(file, scratch)


def _files_below(top: Path) -> Iterator[Path]:
    """Leaves out hidden files, the markers that Spark and Hadoop write beside shards, and slotbook's own stores."""

    def fail(error: OSError) -> None:
        raise error

    for folder, subfolders, names in os.walk(top, onerror=fail):
        if ("store.json" in names and "archive" in subfolders) or "lock-holder" in names:
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith(".") and name != "_SUCCESS")
        yield from (path for path in paths if path.is_file() or not path.exists())
