"""Tells a file's form from its content, and gives DuckDB a plain file to read."""

import codecs
import json
import re
from dataclasses import dataclass
from pathlib import Path

import duckdb

from slotbook._csv_headers import read_header
from slotbook._landing import limits
from slotbook._landing.bills.cost_table import CostTable
from slotbook._landing.bills.cost_table_layout import Layout, cost_table_refusal, find_layout
from slotbook._landing.bills.kinds import bill_kind
from slotbook._landing.columns import check_names, column_name, top_level, view_columns
from slotbook._landing.inputs import Bill, InputFile, Refusal
from slotbook._landing.near_misses import text_refusal, yaml_refusal
from slotbook._landing.parquet import parquet_reader
from slotbook._landing.readers import JSON_ARRAY, JSON_DOCUMENTS, JSON_LINES, CsvReader, Reader
from slotbook._landing.row_groups import bound_row_groups
from slotbook._landing.statements import NOT_UTF_8, refusing_bad_input
from slotbook._landing.text import chunks_of, has_json_joints, rewrite, with_json_parted, write_csv_pieces
from slotbook._landing.unpacking import avro_as_json_lines, gunzipped, within_expansion_limit

_LINE = re.compile(r"[^\r\n]+")
_JSON_START = re.compile(r'[ \t]*(\[\s*[\[{\]](?!\')|\{\s*["}])')
_CUT_JSON = re.compile(r'\{(?!\').*|.*"[\]}]*\}\s*')  # a broken first record must not pass for a title
# bq prints its progress, and scripts echo their SQL, whose select list could pass for a header.
_CHATTER = re.compile(r".*Waiting on bqjob[^\r\n]*|[^\"{\[]*?^\s*(select|with)\b.*?\bfrom\b", re.I | re.S | re.M)
_TEXT_AFTER_JSON = re.compile(rb"[\]}]\s*\n\s*([A-Za-z][^{}]*)\Z")
_LOG_COLUMNS = ("protoPayload", "protopayload_auditlog", "proto_payload")


@dataclass(frozen=True)
class OpenFile:
    """`paths` are named for the file's number, which keeps users' file names out of DuckDB's globs."""

    file: InputFile
    paths: tuple[Path, ...]  # only a large CSV has several
    readers: tuple[Reader, ...]  # the likeliest first
    size: int  # roughly the bytes of its records
    row_count: int = 0  # known only for Parquet
    warnings: tuple[str, ...] = ()


def open_file(file: InputFile, scratch: Path, db: duckdb.DuckDBPyConnection) -> OpenFile | None:
    """None for a file with nothing in it."""
    path = scratch / str(file.number)
    path.symlink_to(file.path)
    if _head(path).startswith(b"\x1f\x8b"):
        with path.open("rb") as packed:
            rewrite(path, within_expansion_limit(gunzipped(packed), packed, scratch))
    head = _head(path)
    if head.startswith(b"PAR1"):
        file.format = "parquet"
        with refusing_bad_input("parquet"):
            parquet_reader(path, db)  # its limits come before any reading
            count, size = bound_row_groups(path, db)
        reader = parquet_reader(path, db)
        keys = sum(len(name) + 16 for name, _ in reader.columns)
        return OpenFile(file, (path,), (reader,), size + count * keys, count)
    if head.startswith(b"Obj\x01"):
        file.format = "avro"
        with path.open("rb") as packed:
            rewrite(path, within_expansion_limit(avro_as_json_lines(packed), packed, scratch))
        return OpenFile(file, (path,), (JSON_LINES,), path.stat().st_size)
    if head.startswith(b"PK\x03\x04"):
        raise Refusal("is a zip archive or an Excel workbook. Unpack it, or save it as CSV")
    if b"\0" in head[:1024] or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Refusal("is not UTF-8 text, Parquet, Avro or gzip. If it is text, save it as UTF-8")
    if len(head) < limits.PREAMBLE_BYTES and not head.decode("utf-8-sig", "replace").strip():
        file.format = "empty"
        return None
    return _open_text(file, path, head.decode(errors="surrogateescape"))


def _open_text(file: InputFile, path: Path, head: str) -> OpenFile:
    """Drops what stands before the JSON, or up to the end of the CSV header."""

    def offset(index: int) -> int:
        return len(head[:index].encode(errors="surrogateescape"))

    if refusal := yaml_refusal(head):
        raise Refusal(refusal)
    if layout := find_layout(head):
        return _open_cost_table(file, path, layout)
    start = len(head) - len(head.lstrip("\ufeff"))
    if not _JSON_START.match(head, start) and not _csv_reader(head[start:].partition("\n")[0], at_least=2):
        chatter = _CHATTER.match(head[start : start + 8192])
        start += chatter.end() if chatter else 0
    lines = list(_LINE.finditer(head, start))
    for at_least in (2, 1):
        for line in lines:
            if _JSON_START.match(head, line.start()) or _CUT_JSON.fullmatch(line.group()):
                return _open_json(file, path, offset(line.start()))
            if reader := _csv_reader(line.group(), at_least):
                if re.search("[\udc80-\udcff]", line.group()):
                    raise Refusal(NOT_UTF_8)
                names = [column_name(header) for header in reader.headers if header.strip()]
                check_names(names)
                if isinstance(verdict := bill_kind(set(top_level(names))), str):
                    raise Refusal(verdict)
                file.format, file.columns = "csv", top_level(names)
                size = path.stat().st_size
                pieces = write_csv_pieces(chunks_of(path, offset(line.end()), size), reader, path)
                path.unlink()
                return OpenFile(file, tuple(pieces), (reader,), size)
    raise Refusal(cost_table_refusal(head) or text_refusal(head))


def _open_cost_table(file: InputFile, path: Path, layout: Layout) -> OpenFile:
    file.format, file.bill = "csv", Bill(layout.names, is_cost_table=True)
    table = CostTable(path, layout)
    rewrite(path, table.lines())
    return OpenFile(file, (path,), (JSON_LINES,), path.stat().st_size, warnings=tuple(table.warnings))


def _csv_reader(line: str, at_least: int) -> CsvReader | None:
    """The reader for a header line, if it has that many known columns."""

    def are_known(cells: list[str]) -> bool:
        names = top_level(map(column_name, cells))
        if any(name in _LOG_COLUMNS for name in names) or bill_kind(set(names)):
            return True
        return sum(name in view_columns() for name in names) >= at_least

    if line.startswith("| ") or not (header := read_header(line, are_known)):
        return None
    return CsvReader(header.delimiter, tuple(cell.encode(errors="replace").decode() for cell in header.cells))


def _open_json(file: InputFile, path: Path, start: int) -> OpenFile:
    end = path.stat().st_size
    if start or any(map(has_json_joints, chunks_of(path, start, end))):
        rewrite(path, map(with_json_parted, chunks_of(path, start, end)))
        end = path.stat().st_size
    head = _head(path).decode(errors="surrogateescape")
    first_line, *later_lines = head.split("\n")
    is_array = head.lstrip().startswith("[")
    if not is_array and _is_json(first_line):
        readers: tuple[Reader, ...] = (JSON_LINES,)
    elif is_array:
        # A small file is read whole, so that arrays may follow each other, as when a loop appends them.
        readers = (JSON_DOCUMENTS,) if end < limits.RECORD_BYTES else (JSON_ARRAY, JSON_DOCUMENTS)
    elif len(first_line.strip()) > 1 and (len(later_lines) < 2 or any(map(_is_json, later_lines))):
        readers = (JSON_DOCUMENTS, JSON_LINES)
    else:
        readers = (JSON_DOCUMENTS,)
    warnings: tuple[str, ...] = ()
    if JSON_LINES not in readers:
        with path.open("rb") as content:
            content.seek(max(0, end - 1024))
            if trailer := _TEXT_AFTER_JSON.search(content.read()):
                rewrite(path, chunks_of(path, 0, end - len(trailer[1])))
                warnings = (f"ends with text that is not JSON: {trailer[1].decode(errors='replace')[:200]!r}",)
    file.format = "json_lines" if (len(readers) == 2 and len(later_lines) < 2) or readers == (JSON_LINES,) else "json"
    return OpenFile(file, (path,), readers, end, warnings=warnings)


def _is_json(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _head(path: Path) -> bytes:
    with path.open("rb") as content:
        return content.read(limits.PREAMBLE_BYTES)
