"""Bytes, their encodings and hashes."""

import base64
import hashlib

from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.farmhash import fingerprint
from slotbook._googlesql.functions.registry import python_rules, rule

rule("TO_HEX", "BYTES -> STRING", "lower(hex($1))")
rule("FROM_HEX", "STRING -> BYTES", "unhex($1)")
rule("TO_BASE64", "BYTES -> STRING", "base64($1)")
rule(
    "TO_CODE_POINTS",
    "STRING -> [INT64]",
    "list_transform(regexp_extract_all($1, '(?s).'), lambda c: unicode(c)::BIGINT)",
)
for _name in ("MD5", "SHA1", "SHA256"):
    for _kind in ("STRING", "BYTES"):
        rule(_name, f"{_kind} -> BYTES", f"unhex({_name.lower()}($1))")


@python_rules("SHA512", "STRING -> BYTES", "BYTES -> BYTES")
def _sha512(content: str | bytes) -> bytes:
    return hashlib.sha512(content.encode() if isinstance(content, str) else content).digest()


@python_rules("FARM_FINGERPRINT", "STRING -> INT64", "BYTES -> INT64")
def _farm_fingerprint(content: str | bytes) -> int:
    return fingerprint(content.encode() if isinstance(content, str) else content)


@python_rules("FROM_BASE64", "STRING -> BYTES")
def _from_base64(text: str) -> bytes:
    compact = "".join(text.split())
    try:
        return base64.b64decode(compact + "=" * (-len(compact) % 4), validate=True)
    except ValueError:
        raise QueryError("FROM_BASE64 was given text that is not base64.") from None


@python_rules("TO_BASE32", "BYTES -> STRING")
def _to_base32(content: bytes) -> str:
    return base64.b32encode(content).decode()


@python_rules("SAFE_CONVERT_BYTES_TO_STRING", "BYTES -> STRING")
def _decoded(content: bytes) -> str:
    return content.decode(errors="replace")


@python_rules("CODE_POINTS_TO_STRING", "[INT64] -> STRING")
def _from_code_points(points: list[int | None]) -> str | None:
    known = [point for point in points if point is not None]
    if any(not 0 <= point <= 0x10FFFF or 0xD800 <= point <= 0xDFFF for point in known):
        raise QueryError("Invalid code point.")
    return "".join(map(chr, known)) if len(known) == len(points) else None
