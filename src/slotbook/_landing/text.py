"""Prepares text for DuckDB's readers: parts files that were joined with `cat`, and cuts a large CSV into pieces."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from slotbook._landing import limits
from slotbook._landing.columns import view_columns
from slotbook._landing.inputs import Refusal
from slotbook._landing.readers import CSV_END, CsvReader
from slotbook._landing.statements import LONG_ROW

_BOM = "\ufeff".encode()
# None of these can be inside a JSON string, where a line break is escaped and a bare quote ends the string.
_JSON_JOINT = re.compile(
    rb'(?:^|(?<=[\n\]}]))(?:%b)+(?=(?:\[\](?:%b)*)*\s*(?:\{\s*"\w|[\[{][\[{\]}]*\r?\n|\[\s*\{\s*"\w|\Z))' % (_BOM, _BOM)
)
_LINE_JOINT = re.compile(rb'\}\{"(?=\w)')


def chunks_of(path: Path, start: int, end: int) -> Iterator[bytes]:
    """The bytes in that range, cut at the ends of lines unless a line is past every limit."""
    with path.open("rb") as content:
        content.seek(start)
        while (left := end - content.tell()) > 0 and (chunk := content.read(min(limits.MIB, left))):
            yield chunk + content.readline(min(limits.DOCUMENT_BYTES, left - len(chunk)))


def has_json_joints(chunk: bytes) -> bool:
    return (_BOM[:1] in chunk and _BOM in chunk) or bool(_LINE_JOINT.search(chunk))


def with_json_parted(chunk: bytes) -> bytes:
    """Each joined file starts on a line of its own, without its byte-order mark."""
    if _BOM in chunk:
        chunk = _JSON_JOINT.sub(b"\n", chunk).replace(b"\n" + _BOM, b"\n")
    return _LINE_JOINT.sub(b'}\n{"', chunk)


def write_csv_pieces(chunks: Iterable[bytes], reader: CsvReader, path: Path) -> list[Path]:
    """DuckDB holds 2,048 rows at once, whatever their size, but never reads across files."""
    delimiter = re.escape(reader.delimiter).encode()
    names = b"|".join(re.escape(name).encode() for name in {*view_columns(), reader.headers[0]})
    joint = re.compile(rb'(?:%b)+(?="?(?:%b)"?%b)' % (_BOM, names, delimiter), re.I)
    # A quote opens a text only at the start of a cell.
    quoted = rb'(?:(?<![^%b\r\n])|(?<=%b ))"(?:[^"]++|"")*+' % (delimiter, delimiter)
    whole_rows = re.compile(rb'(?:(?:[^"\r\n]++|%b"|(?!%b)")*+[\r\n])*+' % (quoted, quoted))
    pieces: list[Path] = []

    def write(rows: bytes | bytearray) -> None:
        pieces.append(path.with_suffix(f".{len(pieces)}"))
        with pieces[-1].open("xb") as piece:
            piece.writelines([rows, f"\n{CSV_END}\n".encode()])

    waiting = bytearray()
    for chunk in chunks:
        waiting += joint.sub(b"\n", chunk) if _BOM in chunk else chunk
        if len(waiting) > limits.PIECE_BYTES and (rows := whole_rows.match(waiting)) and (end := rows.end()):
            write(waiting[:end])
            del waiting[:end]
        elif len(waiting) > limits.CHUNK_BYTES:
            raise Refusal(LONG_ROW)
    write(waiting)
    return pieces


def rewrite(path: Path, chunks: Iterable[bytes]) -> None:
    """Replaces the link or copy at `path`, never the user's file."""
    draft = path.with_suffix(".draft")
    with draft.open("xb") as copy:
        copy.writelines(chunks)
    draft.replace(path)
