"""Checks the store's prices.csv and owners.csv, and saves their rows where dbt finds them, on any engine."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from slotbook._store.database import connect, literal, path_pattern
from slotbook._store.owner_file import read_owner_rules
from slotbook._store.price_file import read_overrides
from slotbook._store.project import BUNDLED_PROJECT, Project
from slotbook._store.warehouse import OWNERS, PRICES

_SKU_SEED = "seeds/skus.csv"


class _Saved(NamedTuple):
    folder: str  # also its table in the dbt source `store`
    file: str
    columns: dict[str, str]


_OVERRIDES = _Saved(
    "price_overrides",
    "overrides.parquet",
    {"region": "text", "sku": "text", "valid_from": "date", "price": "decimal(38, 9)", "source": "text"},
)
_OWNER_RULES = _Saved(
    "owner_rules",
    "rules.parquet",
    {"line": "bigint", "owner": "text", "field": "text", "pattern": "text", "valid_from": "date", "valid_to": "date"},
)
SAVED_FOLDERS = (_OVERRIDES.folder, _OWNER_RULES.folder)


def publish_user_files(store: Path, project: Project) -> None:
    """Leaves what is saved as it was if either file has a mistake."""
    overrides = read_overrides(store / PRICES, _known_skus(project)) if (store / PRICES).exists() else []
    rules = read_owner_rules(store / OWNERS) if (store / OWNERS).exists() else []
    _save(store, _OVERRIDES, [(*override, PRICES) for override in overrides])
    _save(store, _OWNER_RULES, rules)


def _save(store: Path, saved: _Saved, rows: Sequence[tuple[object, ...]]) -> None:
    folder = store / saved.folder
    if not rows:
        (folder / saved.file).unlink(missing_ok=True)
        return
    folder.mkdir(exist_ok=True)
    # Through a file, since DuckDB takes seconds to parse a long VALUES list.
    as_json, draft = folder / "rows.jsonl", folder / "rows.new"
    as_json.write_text("\n".join(json.dumps(dict(zip(saved.columns, row, strict=True)), default=str) for row in rows))
    with connect(folder) as db:
        db.execute(f"""
            copy (
                from read_json(
                    {path_pattern(as_json)},
                    format = newline_delimited, columns = {saved.columns}, hive_partitioning = false
                )
            ) to {literal(draft)} (format parquet)
        """)
    as_json.unlink()
    draft.replace(folder / saved.file)


def _known_skus(project: Project) -> set[str]:
    """From the seed's file, since the first prices come before any warehouse."""
    seed = project.files.get(_SKU_SEED) or project.files.get(f"dbt_packages/slotbook/{_SKU_SEED}")
    text = (seed or (BUNDLED_PROJECT / _SKU_SEED).read_bytes()).decode("utf-8-sig", "replace")
    return {row.get("sku") or "" for row in csv.DictReader(io.StringIO(text))} - {""}
