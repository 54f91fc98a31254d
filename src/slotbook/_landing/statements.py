"""Pieces of landing's SQL, and what DuckDB's errors mean to a user."""

import glob
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from slotbook._errors import SlotbookError
from slotbook._landing import limits
from slotbook._landing.inputs import Refusal
from slotbook._store.database import literal
from slotbook._store.disk import DISK_TROUBLE

NOT_UTF_8 = "is not UTF-8 text. Save it as UTF-8"
LONG_ROW = f"has a row past the limit of {limits.RECORD_BYTES // limits.MIB} MiB, or a quote that is never closed"
_DICTIONARY_VALUES = 100  # records all differ, and DuckDB would hash thousands before it gave up


def text_list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(literal, texts))}]"


def json_pointers(keys: Iterable[str]) -> str:
    return text_list("/" + key.replace("~", "~0").replace("/", "~1") for key in keys)


def file_list(paths: Iterable[Path]) -> str:
    return text_list(glob.escape(str(path)) for path in paths)


def parquet_table(path: Path) -> str:
    return f"read_parquet({file_list([path])}, hive_partitioning = false)"


def is_one_of(column: str, values: Iterable[object]) -> str:
    items = ", ".join(str(value) if isinstance(value, int) else literal(value) for value in values)
    return f"{column} in ({items})" if items else "false"


def write_parquet(db: duckdb.DuckDBPyConnection, query: str, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    db.execute(
        f"copy ({query}) to {literal(path)} "
        f"(format parquet, compression zstd, compression_level 1, row_group_size_bytes {limits.CHUNK_BYTES}, "
        f"dictionary_size_limit {_DICTIONARY_VALUES})"
    )


@contextmanager
def refusing_bad_input(file_format: str) -> Iterator[None]:
    """Blames the file for DuckDB's error, unless the machine is at fault."""
    try:
        yield
    except (duckdb.Error, UnicodeDecodeError) as error:
        if isinstance(error, duckdb.InterruptException) or is_machine_trouble(error):
            raise
        raise Refusal(_reason(str(error), file_format)) from None


def is_machine_trouble(error: Exception) -> bool:
    return isinstance(error, duckdb.OutOfMemoryException) or (
        isinstance(error, duckdb.IOException) and bool(DISK_TROUBLE.search(str(error)))
    )


def machine_error(error: Exception) -> SlotbookError:
    advice = " Raise SLOTBOOK_MEMORY_LIMIT." if isinstance(error, duckdb.OutOfMemoryException) else ""
    cause = str(error).splitlines()[0]
    if wrapped := re.search(r'"exception_message":"((?:[^"\\]|\\.)*)"', cause):  # a failed write's own error, as JSON
        cause = wrapped[1].replace('\\"', '"')
    return SlotbookError(f"Nothing was loaded. {cause}{advice}")


def _reason(message: str, file_format: str) -> str:
    if "maximum_object_size" in message:
        return f"has a line or object past the limit of {limits.DOCUMENT_BYTES // limits.MIB} MiB"
    if "Maximum line size" in message:
        return LONG_ROW
    if re.search("utf-?8", message, re.I) and (file_format != "parquet" or "string encoding" in message):
        return NOT_UTF_8
    if malformed := re.search(r"in (?:record/value|line) \d+: ([^.]+)", message):
        return f"is malformed or cut-off JSON: {malformed[1]}"
    detail = re.sub(r"""['"]/[^'"]*['"]""", "", message.splitlines()[0].partition("Error: ")[2] or message)
    name = {"parquet": "Parquet", "csv": "CSV"}.get(file_format, "JSON")
    return f"is a damaged or cut-off {name} file: {detail[:200]}"
