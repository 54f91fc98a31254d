"""Finds the files whose records are spread over several rows, and passes those rows through `flattened`."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import duckdb

from slotbook._landing import limits
from slotbook._landing.bills.kinds import BILLS
from slotbook._landing.columns import array_path, column_name, view_columns
from slotbook._landing.flattened import Row, joined
from slotbook._landing.recognition import EXPORTS, FLAW_OF_SHAPE, Shape
from slotbook._landing.sorting import Census
from slotbook._landing.statements import file_list, is_one_of, parquet_table
from slotbook._store.database import literal


def flattened_files(db: duckdb.DuckDBPyConnection, table: Path, census: Census) -> list[int]:
    names = {key: column_name(key) for shape in set().union(*census.values()) for key in shape.keys}
    dotted = {key for key, name in names.items() if "." in name and array_path(name)}
    files = {file for file, shapes in census.items() if dotted and any(dotted & {*shape.keys} for shape in shapes)}
    # An array of plain values has no dotted header. It shows as a cell that holds one value.
    if plain := [name for name in names.values() if view_columns().get(name) in (["bigint"], ["string"])]:
        one_value = literal(f'"({"|".join(plain)})":"[a-z0-9]')
        query = f"select distinct file from {parquet_table(table)} where regexp_matches(record, {one_value})"
        files.update(file for (file,) in db.execute(query).fetchall())
    return sorted(files)


def joined_rows(db: duckdb.DuckDBPyConnection, table: Path, census: Census, files: list[int]) -> str:
    """SQL for the rows of `table`, with one row for each record of those files."""
    shapes = {shape.text for file in files for shape in census[file] if _is_table_row(shape)}
    is_joined = f"({is_one_of('file', files)}) and {is_one_of('shape', shapes)} and {FLAW_OF_SHAPE} is null"
    lines = table.with_suffix(".joined")
    with lines.open("w") as out:
        for file in files:
            for position, record in joined(partial(_rows, db, table, file, is_joined, is_alone=len(census) == 1)):
                print(json.dumps({"file": file, "position": position, "record": record}), file=out)
    source = parquet_table(table)
    [(batch,)] = db.execute(f"select batch from {source} limit 1").fetchall()
    columns = {"file": "bigint", "position": "bigint", "record": "varchar"}
    return f"""
        select batch, file, position, line, record, {FLAW_OF_SHAPE} as flaw
        from {source} where not ({is_joined})
        union all
        select cast({batch} as bigint), file, position, position, record, null
        from read_json(
            {file_list([lines])}, format = 'newline_delimited', columns = {columns}, hive_partitioning = false,
            maximum_object_size = {limits.DOCUMENT_BYTES}
        )
    """


def _is_table_row(shape: Shape) -> bool:
    """A file joined with `cat` may also hold records of other kinds, which stay as they are."""
    if shape.kinds and shape.kinds[0] in BILLS:
        return False
    names = [column_name(key) for key in shape.keys]
    if any("." in name for name in names):
        return True
    return shape.kinds[0] in EXPORTS if shape.kinds else not view_columns().keys().isdisjoint(names)


def _rows(db: duckdb.DuckDBPyConnection, table: Path, file: int, is_joined: str, *, is_alone: bool) -> Iterator[Row]:
    # A file that was read alone is in order already, and may be too large to sort.
    db.execute("set preserve_insertion_order = true")
    try:
        query = f"select position, if({is_joined}, record, null) from {parquet_table(table)} where file = {file}"
        db.execute(query if is_alone else f"{query} order by position")
        while rows := db.fetchmany(16):
            yield from rows
    finally:
        db.execute("set preserve_insertion_order = false")
