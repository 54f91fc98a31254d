"""Text functions. Positions count code points, from 1."""

import re
import unicodedata
from functools import partial

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions import casts, registry
from slotbook._googlesql.functions.registry import python_rules, rule, rules
from slotbook._googlesql.types import BOOL, BYTES, STRING
from slotbook._googlesql.values import Value, apply, failing, text_sql

_MAX_BYTES = 2**20  # BigQuery's limit on what REPEAT, LPAD and RPAD make
_WHITESPACE = text_sql(
    "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
)
_SOUNDEX_CODES = dict(zip("abcdefghijklmnopqrstuvwxyz", "0123012-02245501262301-202", strict=True))
_TOKEN_SEPARATORS = re.compile(r"""%(?:2[0-1689BCF]|3[ABD]|5[BD]|7C|0A)|[\[\]<>(){}|!;,'"*&?+/:=@.\-$%\\_\s\b]""")

rule("LENGTH, CHAR_LENGTH, CHARACTER_LENGTH", "STRING -> INT64", "length($1)")
rule("BYTE_LENGTH, OCTET_LENGTH", "STRING -> INT64", "strlen($1)")
rule("LENGTH, BYTE_LENGTH, OCTET_LENGTH", "BYTES -> INT64", "octet_length($1)")
rule("STARTS_WITH", "STRING STRING -> BOOL", "starts_with($1, $2)")
rule("ENDS_WITH", "STRING STRING -> BOOL", "ends_with($1, $2)")
rule("STRPOS, INSTR", "STRING STRING -> INT64", "strpos($1, $2)")
rule("REPLACE", "STRING STRING STRING -> STRING", "replace($1, $2, $3)")
rule("SPLIT", "STRING -> [STRING]", "string_split($1, ',')")
rule("SPLIT", "STRING STRING -> [STRING]", "CASE WHEN $2 IS NOT NULL THEN string_split($1, $2) END")
rule("UNICODE", "STRING -> INT64", "CASE WHEN $1 = '' THEN 0 ELSE unicode($1)::BIGINT END")
rule("ASCII", "STRING -> INT64", failing("ascii($1) > 127", "ASCII needs an ASCII character", "ascii($1)::BIGINT"))
rule("CHR", "INT64 -> STRING", "chr($1::INTEGER)")
rule("GENERATE_UUID", "", partial(values.random, "uuid()::VARCHAR", STRING))
rule(
    "EDIT_DISTANCE",
    "STRING STRING -> INT64",
    failing(
        "strlen($1 || $2) > length($1 || $2)",
        "slotbook supports EDIT_DISTANCE only for ASCII text",
        "levenshtein($1, $2)",
    ),
)
for _name in ("TRIM", "LTRIM", "RTRIM"):
    rule(_name, "STRING -> STRING", f"{_name.lower()}($1, {_WHITESPACE})")
    rule(_name, "STRING STRING -> STRING", f"{_name.lower()}($1, $2)")
for _name in ("LEFT", "RIGHT"):
    _taken = f"{_name.lower()}($1, if($2 > 1e9, 1000000000, $2))"
    rule(
        _name,
        "STRING INT64 -> STRING",
        failing("$2 < 0 AND $1 IS NOT NULL", f"{_name} needs a length of 0 or more", _taken),
    )

_START = "CASE WHEN $2 > length($1) THEN length($1) + 1 WHEN $2 = 0 OR $2 < -length($1) THEN 1 ELSE $2 END"
rule("SUBSTR, SUBSTRING", "STRING INT64 -> STRING", f"substr($1, {_START})")
rule(
    "SUBSTR, SUBSTRING",
    "STRING INT64 INT64 -> STRING",
    failing(
        "$3 < 0 AND length($1) + sign($2) IS NOT NULL",
        "SUBSTR needs a length of 0 or more",
        f"substr($1, {_START}, if($3 > 1e9, 1000000000, $3))",
    ),
)


@rules("CONCAT, ||", "STRING ...", "BYTES ...")
def _concatenate(*given: Value) -> Value:
    return Value(f"({' || '.join(each.sql for each in given)})", given[0].type)


@rules("CONCAT, ||", "ANY ...")
def _concatenate_as_text(*given: Value, zone: Value | None = None) -> Value:
    if all(each.type.kind == "ARRAY" for each in given):
        return registry.call("ARRAY_CONCAT", given)
    if all(each.type == BYTES for each in given):
        return _concatenate(*given)
    if unfit := [each.type for each in given if each.type.contains("ARRAY", "STRUCT", "BYTES", "JSON")]:
        raise QueryError(f"A value of type {unfit[0]} cannot be joined to text.")
    return _concatenate(*(casts.cast(each, STRING, zone=zone) for each in given))


def _changed_case(text: str, change: str) -> str:
    return text.upper() if change == "upper" else text.lower()


def _change_case(change: str, text: Value) -> Value:
    # DuckDB changes one character at a time, so it misses ß and the final sigma.
    def of(bound: Value) -> Value:
        exact = values.in_python(_changed_case, STRING, bound, values.keyword(change))
        return Value(f"if(strlen({bound.sql}) = length({bound.sql}), {change}({bound.sql}), {exact.sql})", STRING)

    return values.once([text], of)


rule("UPPER", "STRING", partial(_change_case, "upper"))
rule("LOWER", "STRING", partial(_change_case, "lower"))


@python_rules("REVERSE", "STRING -> STRING")
def _reversed(text: str) -> str:
    return text[::-1]


@python_rules("REPEAT", "STRING INT64 -> STRING")
def _repeated(text: str, times: int) -> str:
    if times < 0 or len(text.encode()) * times > _MAX_BYTES:
        raise QueryError("REPEAT needs a count of 0 or more, and makes at most 1 MB.")
    return text * times if text else ""


def _padding(text: str, length: int, pattern: str) -> str:
    if not 0 <= length <= _MAX_BYTES or not pattern:
        raise QueryError("LPAD and RPAD need a length from 0 to 1 MB, and a pattern that is not empty.")
    return (pattern * (length // len(pattern) + 1))[: max(0, length - len(text))]


@python_rules("LPAD", "STRING INT64 -> STRING", "STRING INT64 STRING -> STRING")
def _padded_left(text: str, length: int, pattern: str = " ") -> str:
    return _padding(text, length, pattern) + text[:length]


@python_rules("RPAD", "STRING INT64 -> STRING", "STRING INT64 STRING -> STRING")
def _padded_right(text: str, length: int, pattern: str = " ") -> str:
    return text[:length] + _padding(text, length, pattern)


@python_rules("INSTR", "STRING STRING INT64 -> INT64", "STRING STRING INT64 INT64 -> INT64")
def _position_of(text: str, sought: str, start: int, occurrence: int = 1) -> int:
    if start == 0 or occurrence < 1:
        raise QueryError("INSTR needs a position other than 0, and an occurrence of 1 or more.")
    places = range(start - 1, len(text) + 1) if start > 0 else range(len(text) + start + (not sought), -1, -1)
    found = [place + 1 for place in places if text.startswith(sought, place)]
    return found[occurrence - 1] if occurrence <= len(found) else 0


@python_rules("TRANSLATE", "STRING STRING STRING -> STRING")
def _translated(text: str, source: str, target: str) -> str:
    if len(set(source)) < len(source):
        raise QueryError("TRANSLATE's source characters repeat.")
    return text.translate({ord(old): target[n : n + 1] for n, old in enumerate(source)})


@python_rules("INITCAP", "STRING -> STRING", "STRING STRING -> STRING")
def _capitalized(text: str, delimiters: str = ' \t\n\r\f\v[](){}/|\\<>!?@"^#$&~_,.:;*%+-') -> str:
    return "".join(
        letter if letter in delimiters else letter.upper() if n == 0 or text[n - 1] in delimiters else letter.lower()
        for n, letter in enumerate(text)
    )


@python_rules("SOUNDEX", "STRING -> STRING")
def _soundex(text: str) -> str:
    letters = re.findall("[A-Za-z]", text)
    if not letters:
        return ""
    first, *rest = (_SOUNDEX_CODES[each.lower()] for each in letters)
    codes = first + "".join(rest).replace("-", "")
    return (str(letters[0]) + re.sub(r"(.)\1+", r"\1", codes)[1:].replace("0", "") + "000")[:4]


@python_rules("NORMALIZE", "STRING -> STRING", "STRING KEYWORD -> STRING")
def _normalized(text: str, form: str = "NFC") -> str:
    if form not in ("NFC", "NFKC", "NFD", "NFKD"):
        raise QueryError(f"Unknown normalization mode: {form}.")
    return unicodedata.normalize(form, text)  # type: ignore[arg-type]


@python_rules("NORMALIZE_AND_CASEFOLD", "STRING -> STRING", "STRING KEYWORD -> STRING")
def _folded(text: str, form: str = "NFC") -> str:
    return _normalized(text, form).casefold()


@rules("CONTAINS_SUBSTR", "ANY STRING")
def _contains_substring(searched: Value, sought: Value, zone: Value | None = None) -> Value:
    if searched.type.contains("ARRAY", "STRUCT", "JSON"):
        raise unsupported(f"CONTAINS_SUBSTR in a value of type {searched.type.kind}")
    folded = values.in_python(_folded, STRING, casts.cast(searched, STRING, zone=zone), values.keyword("NFKC"))
    return apply(
        "contains($1, $2)",
        BOOL,
        folded,
        values.constant(_folded(values.known_text(sought, "a search value"), "NFKC"), STRING),
    )


def _matches_search(text: str, query: str) -> bool:
    """The default analyzer: each word of the query is a token of the text, and a `phrase` stands between separators."""
    tokens = _TOKEN_SEPARATORS.split(text.lower())
    edge = _TOKEN_SEPARATORS.pattern
    phrases = re.findall("`([^`]*)`", query)
    words = filter(None, _TOKEN_SEPARATORS.split(re.sub("`[^`]*`", " ", query).lower()))
    return all(word in tokens for word in words) and all(
        re.search(f"(?:^|{edge}){re.escape(phrase)}(?:$|{edge})", text) for phrase in phrases
    )


@rules("SEARCH", "STRING STRING")
def _search(text: Value, query: Value) -> Value:
    if re.search(r'["\\]|\b(?:AND|OR)\b|^\W*$', values.known_text(query, "a search query")):
        raise unsupported("SEARCH with quoted phrases, escapes, AND, OR or no words")
    return apply("coalesce($1, false)", BOOL, values.in_python(_matches_search, BOOL, text, query))


@rules("BIGQUERY-PUBLIC-DATA.PERSISTENT_UDFS.JOB_URL", "STRING")
@rules("BQUTIL.FN.JOB_URL", "STRING")
def _job_url(job: Value) -> Value:
    """From project:location.job_id."""
    project, location = "string_split($1, ':')[1]", "string_split(string_split($1, ':')[2], '.')[1]"
    link = f"'https://console.cloud.google.com/bigquery?project=' || {project} || '&j=bq:' || {location}"
    return apply(f"({link} || ':' || string_split($1, '.')[2])", STRING, job)


@rules("BQUTIL.FN.TABLE_URL", "STRING")
def _table_url(table: Value) -> Value:
    """From project.dataset.table."""
    link = (
        "'https://console.cloud.google.com/bigquery?p=' || $1[1] || '&d=' || $1[2] || '&t=' || $1[3] || '&page=table'"
    )
    return apply(f"({link})", STRING, apply("string_split($1, '.')", types.array_of(STRING), table))
