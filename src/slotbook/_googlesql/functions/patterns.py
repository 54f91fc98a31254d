"""Regular expressions. Both engines use RE2, but differ in what no match gives."""

import re

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.types import INT64, STRING
from slotbook._googlesql.values import Value, apply, failing

_NO_GROUPS = re.compile(r"\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]", re.S)

rule("REGEXP_CONTAINS", "STRING STRING -> BOOL", "regexp_matches($1, $2)")


@rules("REGEXP_REPLACE", "STRING STRING STRING")
def _replace(text: Value, pattern: Value, replacement: Value) -> Value:
    # DuckDB leaves the text as it is when the replacement is faulty.
    if pattern.known is not None and replacement.known is not None:
        for escaped in re.findall(r"\\(.?)", replacement.known, re.S):
            if escaped != "\\" and not (escaped.isdecimal() and int(escaped) <= _group_count(pattern.known)):
                raise QueryError(f"The replacement has \\{escaped}, which is not one of the pattern's groups.")
    return apply("regexp_replace($1, $2, $3, 'g')", STRING, text, pattern, replacement)


@rules("REGEXP_EXTRACT_ALL", "STRING STRING")
def _extract_all(text: Value, pattern: Value) -> Value:
    # DuckDB adds an empty match at the very end of the text.
    found = apply(f"regexp_extract_all($1, $2, {_wanted_group(pattern)})", types.array_of(STRING), text, pattern)
    whole = apply("regexp_extract_all($1, $2)", found.type, text, pattern)
    return apply("if($2[-1] = '' AND len($2) > 1, $1[:-2], $1)", found.type, found, whole)


@rules("REGEXP_EXTRACT, REGEXP_SUBSTR", "STRING STRING", "STRING STRING INT64", "STRING STRING INT64 INT64")
def _extract(text: Value, pattern: Value, start: Value | None = None, occurrence: Value | None = None) -> Value:
    if start is None:
        return apply(f"regexp_extract_all($1, $2, {_wanted_group(pattern)})[1]", STRING, text, pattern)
    rest = apply("CASE WHEN $2 <= greatest(length($1), 1) THEN substr($1, $2) END", STRING, text, start)
    picked = failing("$2 < 1 OR $3 < 1", "A position and an occurrence must be 1 or more", "$1[$3]")
    return apply(picked, STRING, _extract_all(rest, pattern), start, occurrence or values.constant(1, INT64))


@rules("REGEXP_INSTR", "STRING STRING")
def _position(text: Value, pattern: Value) -> Value:
    if _wanted_group(pattern):
        raise QueryError("slotbook supports REGEXP_INSTR only for a pattern with no capturing group.")
    if not pattern.known:
        return apply("(0 * length($1))", INT64, text)
    before = values.constant(f"^((?s:.*?))(?:{pattern.known})", STRING)
    return apply("if(NOT regexp_matches($1, $2), 0, length(regexp_extract($1, $2, 1)) + 1)", INT64, text, before)


def _wanted_group(pattern: Value) -> int:
    count = _group_count(values.known_text(pattern, "a pattern to extract"))
    if count > 1:
        raise QueryError("A pattern to extract may have at most one capturing group.")
    return count


def _group_count(pattern: str) -> int:
    return len(re.findall(r"\((?!\?)|\(\?P?<", _NO_GROUPS.sub("x", pattern)))
