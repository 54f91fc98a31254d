"""Turns gzip and Avro into plain text."""

import gzip
import json
import shutil
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from slotbook._landing import limits
from slotbook._landing.inputs import Refusal


def within_expansion_limit(chunks: Iterable[bytes], packed: BinaryIO, scratch: Path) -> Iterator[bytes]:
    """The ratio is generous, as real timelines and generated SQL pack very well."""
    room = shutil.disk_usage(scratch).free // 2
    size = padding = 0
    for chunk in chunks:
        size += len(chunk)
        padding = 0 if any(separator in chunk for separator in b",;\t|") else padding + len(chunk)
        if padding > limits.DOCUMENT_BYTES:
            raise Refusal(
                f"is past the limit on decompressed size: {limits.DOCUMENT_BYTES // limits.MIB} MiB with no record"
            )
        if size > limits.FREE_EXPANSION_BYTES and size > limits.EXPANSION_RATIO * packed.tell():
            raise Refusal(
                f"is past the limit on decompressed size: {limits.FREE_EXPANSION_BYTES // limits.MIB:,} MiB, "
                f"or {limits.EXPANSION_RATIO} times its own size. Unpack it yourself to load it"
            )
        if size > room:
            raise Refusal(
                f"is past the limit on decompressed size: half of the store's free disk, {room // limits.MIB:,} MiB"
            )
        yield chunk


def gunzipped(packed: BinaryIO) -> Iterator[bytes]:
    try:
        with gzip.open(packed) as content:
            yield from iter(lambda: content.read(limits.MIB), b"")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Refusal(f"is a damaged or cut-off gzip file: {error}") from None


def avro_as_json_lines(packed: BinaryIO) -> Iterator[bytes]:
    import fastavro

    try:
        for record in fastavro.reader(packed):
            yield json.dumps(record, default=str, separators=(",", ":")).encode() + b"\n"
    except UnicodeDecodeError:
        raise Refusal("holds text that is not UTF-8") from None
    except Exception as error:  # fastavro has no common base for the errors of a damaged file
        raise Refusal(f"is a damaged or cut-off Avro file: {error or type(error).__name__}") from None
