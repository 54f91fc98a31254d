"""What the warehouse holds, so that any command can tell in milliseconds whether it lags behind."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from slotbook._store.archive import Archive
from slotbook._store.disk import write_json
from slotbook._store.project import Project

WAREHOUSE = "warehouse.duckdb"
PRICES = "prices.csv"
_RECORD = "warehouse.json"


class Contents(NamedTuple):
    """Everything that a warehouse's rows depend on."""

    models: str
    batches: list[int]
    prices: str | None

    def can_grow_into(self, wanted: "Contents") -> bool:
        return self.models == wanted.models and self.batches == wanted.batches[: len(self.batches)]


def wanted_contents(store: Path, archive: Archive, project: Project) -> Contents:
    prices = store / PRICES
    prices_digest = hashlib.sha256(prices.read_bytes()).hexdigest()[:20] if prices.exists() else None
    return Contents(project.fingerprint, archive.batches(), prices_digest)


def built_contents(store: Path) -> Contents | None:
    """None if there is no warehouse to trust."""
    try:
        return Contents(**json.loads((store / _RECORD).read_text())) if (store / WAREHOUSE).exists() else None
    except (FileNotFoundError, ValueError, TypeError):
        return None


def record_contents(store: Path, contents: Contents) -> None:
    write_json(store / _RECORD, contents._asdict())


def discard_warehouse(store: Path) -> None:
    # The record goes first: whatever a crash leaves of the rest is then rebuilt.
    for name in (_RECORD, f"{WAREHOUSE}.wal", WAREHOUSE):
        (store / name).unlink(missing_ok=True)
