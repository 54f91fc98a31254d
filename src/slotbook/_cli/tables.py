"""`slotbook tables`."""

import re
from pathlib import Path

import click

from slotbook._cli.options import format_option, store_option
from slotbook._googlesql.views import MARTS
from slotbook._output import print_rows, warn
from slotbook._store import Store

# dbt stores each mart's description as its comment, so an analyst's own models describe themselves too.
_RELATIONS = """
    select name, comment
    from (
        select database_name, schema_name, view_name as name, comment from duckdb_views()
        union all
        select database_name, schema_name, table_name, comment from duckdb_tables()
    )
    where database_name = 'warehouse' and schema_name = 'slotbook' and not regexp_matches(name, '^(int|stg|example)_')
    order by name
"""


@click.command()
@format_option
@store_option
def tables(output_format: str, store_path: Path) -> None:
    """List what can be queried, and the question that each table answers."""
    with Store(store_path).reading() as db:
        questions = {name: _first_sentence(comment) for name, comment in db.execute(_RELATIONS).fetchall()}
        lacking = db.execute("""
            select message, string_agg(table_name, ', ' order by table_name) from slotbook.missing_inputs
            group by all order by all
        """).fetchall()
    rows = [(f"INFORMATION_SCHEMA.{view}", questions.get(mart)) for view, mart in MARTS.items()]
    rows += [(f"slotbook.{name}", question) for name, question in questions.items() if name not in MARTS.values()]
    print_rows(("name", "answers"), rows, output_format)
    for message, names in lacking:
        warn(f"Incomplete: {names}. {message}")


def _first_sentence(description: str | None) -> str:
    return re.split(r"(?<=[.?])\s", " ".join((description or "").split()))[0]
