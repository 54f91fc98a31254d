"""Finds addresses and principals in any text. In doubt, it finds one."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

# \w would miss combining marks, so this is everything outside ASCII but spaces and punctuation.
_LETTER = r"[^\s\x00-/:-@\[-^`{-\xbf\u2010-\u206f\u3001-\u3011\uff01-\uff0f\uff1a-\uff20]"
_AT = r"(?:[@\uff20]|%(?:25)?40|\\(?:x|u00)40|&#(?:0?64|x40);)"
# A slash, an equals sign or a bar is allowed in an address, but in real text it stands before one.
_LOCAL_PART = rf"(?:{_LETTER}|%(?=[c-f]\w%))(?:(?!{_AT})(?:{_LETTER}|[-.+'\u2019%&#!$*^~]))*+"
_QUOTED_LOCAL_PART = r'"(?:[^"\\\n]|\\.){1,64}+"'
_LABEL = rf"(?:{_LETTER}|%(?!(?:25)?40)(?:[89a-f][\da-f]))(?:{_LETTER}|-|%[89a-f][\da-f])*+"
_DOT = r"(?:\.|%(?:25)?2e)"
# One label is enough, as a text may be cut there, unless it is a table decorator's number.
_DOMAIN = rf"(?:{_LABEL}(?:{_DOT}{_LABEL})++|(?!\d){_LABEL}|\[[\w.:]{{3,60}}\])"
_FEDERATED = r"(?:principal(?:Set)?://|serviceAccount:(?=[\w.:-]{1,80}\[))[^\s'\"`<>]*[^\s'\"`<>.,;:)]"

_HINT = re.compile(rf"{_AT}|principal(?:Set)?://|serviceAccount:", re.I)
# Every word is consumed, address or not, so that no character is read twice.
_WORD = re.compile(
    rf"(?P<federated>{_FEDERATED})"
    rf"|(?:{_QUOTED_LOCAL_PART}(?={_AT})|{_LOCAL_PART})(?P<domain>(?:{_AT}{_DOMAIN})++)?",
    re.I,
)
_AT_SIGN = re.compile(_AT, re.I)
_KIND = re.compile(r"^(?:deleted:)?(?:user|serviceAccount|group|mailto):|\?uid=\d+$", re.I)
_SUBJECT = re.compile(r"^(?:deleted:)?principal://.*?/subject/(?=.*@)", re.I)


def find_addresses(text: str) -> Iterator[re.Match[str]]:
    if _HINT.search(text):
        yield from (word for word in _WORD.finditer(text) if word["federated"] or word["domain"])


def identity(principal: str) -> str:
    """One spelling for all the ways to write one principal."""
    plain = unquote(unquote(_AT_SIGN.sub("@", principal.strip())))
    address = _KIND.sub("", _SUBJECT.sub("", plain))
    return unicodedata.normalize("NFKC", address).upper().casefold()
