"""File operations that are whole or absent after a crash."""

import json
import os
import re
import shutil
from pathlib import Path

DISK_TROUBLE = re.compile(r"Could not write|Could not fsync|No space left|quota exceeded|File too large", re.I)


def write_json(path: Path, content: object) -> None:
    write_bytes(path, json.dumps(content, indent=2).encode() + b"\n")


def write_bytes(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    draft.write_bytes(content)
    publish(draft, path)


def publish(source: Path, target: Path) -> None:
    """Renames a file or folder once its content is on the disk, so that a power cut cannot expose half of it."""
    for path in (source, *source.rglob("*")):
        flush(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
    flush(target.parent)


def remove_folder(path: Path) -> None:
    if path.exists():
        shutil.rmtree(path)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
