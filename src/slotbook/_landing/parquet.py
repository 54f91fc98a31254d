"""Parquet files. A JOBS export with the view's own types is archived as it is, as re-encoding it is slow."""

import shutil
from pathlib import Path
from typing import Any

import duckdb
from duckdb.sqltypes import DuckDBPyType

from slotbook._landing.columns import check_names, column_name, job_columns
from slotbook._landing.inputs import InputFile
from slotbook._landing.readers import ParquetReader
from slotbook._landing.statements import file_list, refusing_bad_input

TYPED_KIND = "job_export_tables"
_DUCKDB_TYPES = {
    "string": {"varchar"},
    "json": {"varchar", "json"},
    "bigint": {"bigint"},
    "double": {"double"},
    "boolean": {"boolean"},
    "timestamp": {"timestamp", "timestamp with time zone"},
}


def parquet_reader(path: Path, db: duckdb.DuckDBPyConnection) -> ParquetReader:
    with refusing_bad_input("parquet"):
        table = db.sql(f"from read_parquet({file_list([path])}, hive_partitioning = false)")
    check_names([column_name(name) for name in table.columns])
    return ParquetReader(tuple(zip(table.columns, map(str, table.types), strict=True)))


def has_job_types(reader: ParquetReader, db: duckdb.DuckDBPyConnection) -> bool:
    declared = job_columns() | {"region": "string", "location": "string"}
    known = [(name, type_name) for name, type_name in reader.columns if column_name(name).split(".")[0] in declared]
    # These names would hide what DuckDB tells about each row's file and position.
    is_shadowing = any(name.lower() in ("filename", "file_row_number") for name, _ in reader.columns)
    return not is_shadowing and all(
        name in declared and _is_of_type(db.sqltype(type_name), declared[name]) for name, type_name in known
    )


def land_typed(file: InputFile, path: Path, count: int, batch_folder: Path) -> None:
    if count:
        (batch_folder / TYPED_KIND).mkdir(exist_ok=True)
        shutil.copyfile(path, batch_folder / TYPED_KIND / f"{file.number:06}.parquet")
        file.record_count, file.kinds = count, {TYPED_KIND}


def _is_of_type(actual: DuckDBPyType, declared: Any) -> bool:
    if isinstance(declared, str):
        return str(actual).lower() in _DUCKDB_TYPES[declared]
    if actual.id != ("list" if isinstance(declared, list) else "struct"):
        return False
    children: dict[str, Any] = dict(actual.children)
    if isinstance(declared, list):
        return _is_of_type(children["child"], declared[0])
    known = [name for name in children if name.lower() in declared]
    return bool(known) and all(name in declared and _is_of_type(children[name], declared[name]) for name in known)
