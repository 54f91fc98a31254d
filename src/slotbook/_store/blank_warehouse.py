"""A warehouse of the bundled models with no records, kept in the user's cache. Most of a small build is its views."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import duckdb

_PREFIX = f"blank-{duckdb.__version__}-"


def find_blank(cache: Path) -> bytes | None:
    """Its name holds its digest, so one that was damaged or cut short is passed over."""
    for path in cache.glob(f"{_PREFIX}*.duckdb"):
        with suppress(OSError):
            if path.name == _name_of(content := path.read_bytes()):
                return content
    return None


def keep_blank(cache: Path, content: bytes) -> None:
    draft = cache / f"{os.getpid()}.blank"
    with suppress(OSError):  # the cache is only ever a shortcut
        draft.write_bytes(content)
        draft.replace(cache / _name_of(content))


def _name_of(content: bytes) -> str:
    return f"{_PREFIX}{hashlib.sha256(content).hexdigest()[:20]}.duckdb"
