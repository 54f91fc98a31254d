"""Tells a file's form from its content, and gives DuckDB a plain file to read."""

import csv
import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import duckdb

from slotbook._landing import limits
from slotbook._landing.columns import check_names, column_name, top_level, view_columns
from slotbook._landing.inputs import InputFile, Refusal
from slotbook._landing.parquet import parquet_reader
from slotbook._landing.readers import CSV_END, JSON_ARRAY, JSON_DOCUMENTS, JSON_LINES, CsvReader, Reader

_LINE = re.compile(r"[^\r\n]+")
_JSON_START = re.compile(r'[ \t]*(\[\s*[\[{\]]|\{\s*["}])')
_CUT_JSON = re.compile(r'\{.*|.*"[\]}]*\}\s*')  # a broken first record must not pass for a title
# bq prints its progress, and scripts echo their SQL, whose select list could pass for a header.
_CHATTER = re.compile(r".*Waiting on bqjob[^\r\n]*|[^\"{\[]*?^\s*(select|with)\b.*?\bfrom\b", re.I | re.S | re.M)
_TEXT_AFTER_JSON = re.compile(rb"[\]}]\s*\n\s*([A-Za-z][^{}]*)\Z")
_BQ_ERROR = re.compile(r"^(BigQuery error|Error in query|ERROR:|FATAL).*", re.M)
_LOG_COLUMNS = ("protoPayload", "protopayload_auditlog", "proto_payload")


@dataclass(frozen=True)
class OpenFile:
    """`path` is named for the file's number, which keeps users' file names out of DuckDB's globs."""

    file: InputFile
    path: Path
    readers: tuple[Reader, ...]  # the likeliest first


def open_file(file: InputFile, scratch: Path, db: duckdb.DuckDBPyConnection) -> OpenFile | None:
    """None for a file with nothing in it."""
    path = scratch / str(file.number)
    path.symlink_to(file.path)
    if _head(path).startswith(b"\x1f\x8b"):
        with path.open("rb") as packed:
            _rewrite(path, _within_expansion_limit(_gunzipped(packed), packed))
    head = _head(path)
    if head.startswith(b"PAR1"):
        file.format = "parquet"
        return OpenFile(file, path, (parquet_reader(path, db),))
    if head.startswith(b"Obj\x01"):
        file.format = "avro"
        with path.open("rb") as packed:
            _rewrite(path, _within_expansion_limit(_avro_as_json_lines(packed), packed))
        return OpenFile(file, path, (JSON_LINES,))
    if head.startswith(b"PK\x03\x04"):
        raise Refusal("is a zip archive or an Excel workbook. Unpack it, or save it as CSV")
    if b"\0" in head[:1024]:
        raise Refusal("is not UTF-8 text, Parquet, Avro or gzip. If it is text, save it as UTF-8")
    if len(head) < limits.PREAMBLE_BYTES and not head.decode("utf-8-sig", "replace").strip():
        file.format = "empty"
        return None
    return OpenFile(file, path, _open_text(file, path, head.decode(errors="surrogateescape")))


def _open_text(file: InputFile, path: Path, head: str) -> tuple[Reader, ...]:
    """Drops what stands before the JSON, or up to the end of the CSV header."""

    def offset(index: int) -> int:
        return len(head[:index].encode(errors="surrogateescape"))

    start = 1 if head.startswith("\ufeff") else 0
    if not _JSON_START.match(head, start) and not _csv_reader(head[start:].partition("\n")[0], at_least=2):
        chatter = _CHATTER.match(head[start : start + 8192])
        start += chatter.end() if chatter else 0
    lines = list(_LINE.finditer(head, start))
    for at_least in (2, 1):
        for line in lines:
            if _JSON_START.match(head, line.start()) or _CUT_JSON.fullmatch(line.group()):
                return _open_json(file, path, offset(line.start()), head[line.start() :])
            if reader := _csv_reader(line.group(), at_least):
                names = [column_name(header) for header in reader.headers if header.strip()]
                check_names(names)
                file.format, file.columns = "csv", top_level(names)
                _keep_range(path, offset(line.end()), path.stat().st_size)
                with path.open("a") as copy:
                    copy.write(f"\n{CSV_END}\n")
                return (reader,)
    if error := _BQ_ERROR.search(head):
        raise Refusal(f"holds an error message and no records: {error.group()[:200]!a}")
    if re.search(r"^\+-[-+]*\+", head, re.M):
        raise Refusal("is a table drawn as text. Run bq with --format=json or --format=csv")
    raise Refusal("is not JSON, Parquet or Avro, and has no CSV header with a view's columns, such as job_id")


def _csv_reader(line: str, at_least: int) -> CsvReader | None:
    """The reader for a header line, if it has that many known columns."""
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            headers = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = top_level(map(column_name, headers))
            known_count = sum(name in view_columns() for name in names) + 2 * any(n in _LOG_COLUMNS for n in names)
            if known_count >= at_least and not line.startswith("| "):
                return CsvReader(delimiter, tuple(header.encode(errors="replace").decode() for header in headers))
    return None


def _open_json(file: InputFile, path: Path, start: int, head: str) -> tuple[Reader, ...]:
    first_line, *later_lines = head.split("\n")
    is_array = head.lstrip().startswith("[")
    end = path.stat().st_size
    if not is_array and _is_json(first_line):
        readers: tuple[Reader, ...] = (JSON_LINES,)
    elif is_array:
        # A small file is read whole, so that arrays may follow each other, as when a loop appends them.
        readers = (JSON_DOCUMENTS,) if end < limits.RECORD_BYTES else (JSON_ARRAY, JSON_DOCUMENTS)
    elif len(first_line.strip()) > 1 and (len(later_lines) < 2 or any(map(_is_json, later_lines))):
        readers = (JSON_DOCUMENTS, JSON_LINES)
    else:
        readers = (JSON_DOCUMENTS,)
    if JSON_LINES not in readers:
        with path.open("rb") as content:
            content.seek(max(start, end - 1024))
            if trailer := _TEXT_AFTER_JSON.search(content.read()):
                end -= len(trailer[1])
                file.warnings.append(f"ends with text that is not JSON: {trailer[1].decode(errors='replace')[:200]!r}")
    file.format = "json_lines" if (len(readers) == 2 and len(later_lines) < 2) or readers == (JSON_LINES,) else "json"
    _keep_range(path, start, end)
    return readers


def _is_json(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _head(path: Path) -> bytes:
    with path.open("rb") as content:
        return content.read(limits.PREAMBLE_BYTES)


def _keep_range(path: Path, start: int, end: int) -> None:
    if (start, end) != (0, path.stat().st_size):
        with path.open("rb") as content:
            content.seek(start)
            _rewrite(path, iter(lambda: content.read(min(limits.MIB, end - content.tell())), b""))


def _rewrite(path: Path, chunks: Iterable[bytes]) -> None:
    """Replaces the link or copy at `path`, never the user's file."""
    path.unlink()
    with path.open("xb") as copy:
        copy.writelines(chunks)


def _within_expansion_limit(chunks: Iterable[bytes], packed: BinaryIO) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limits.FREE_EXPANSION_BYTES and size > limits.EXPANSION_RATIO * packed.tell():
            raise Refusal(
                f"expands past the limit on decompressed size: {limits.FREE_EXPANSION_BYTES // limits.MIB} MiB, "
                f"or {limits.EXPANSION_RATIO} times its own size"
            )
        yield chunk


def _gunzipped(packed: BinaryIO) -> Iterator[bytes]:
    try:
        with gzip.open(packed) as content:
            yield from iter(lambda: content.read(limits.MIB), b"")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Refusal(f"is a damaged or cut-off gzip file: {error}") from None


def _avro_as_json_lines(packed: BinaryIO) -> Iterator[bytes]:
    import fastavro

    try:
        for record in fastavro.reader(packed):
            yield json.dumps(record, default=str, separators=(",", ":")).encode() + b"\n"
    except Exception as error:  # fastavro has no common base for the errors of a damaged file
        raise Refusal(f"is a damaged or cut-off Avro file: {error or type(error).__name__}") from None
