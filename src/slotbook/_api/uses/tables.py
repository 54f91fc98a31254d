"""`Store.tables`."""

import re
from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._googlesql.catalog import DESCRIBED_MARTS
from slotbook._store import StoreOnDisk

_VIEWS = "select view_name, mart from slotbook.information_schema_views order by rowid"
_LACKING = """
    select message, string_agg(table_name, ', ' order by table_name) from slotbook.missing_inputs
    group by all order by all
"""


def tables(path: Path) -> QueryResult:
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db:
        marts = dict(db.execute(_VIEWS).fetchall())
        questions = {name: _first_sentence(comment) for name, comment in db.execute(DESCRIBED_MARTS).fetchall()}
        lacking = [f"Incomplete: {names}. {message}" for message, names in db.execute(_LACKING).fetchall()]
    rows = [(f"INFORMATION_SCHEMA.{view}", questions.get(mart)) for view, mart in marts.items()]
    rows += [(f"slotbook.{name}", question) for name, question in questions.items() if name not in marts.values()]
    return QueryResult(schema_of({"name": str, "answers": str}), rows, store.warning_lines + lacking)


def _first_sentence(description: str | None) -> str:
    return re.split(r"(?<=[.?])\s", " ".join((description or "").split()))[0]
