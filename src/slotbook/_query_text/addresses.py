"""Finds addresses and principals in any text. In doubt, it finds one."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

PSEUDONYM_PREFIX = "anon_"
PSEUDONYM_DIGITS = 14  # 56 bits: two of 100,000 people share a pseudonym in one store out of 14 million
PSEUDONYM = re.compile(rf"{PSEUDONYM_PREFIX}[0-9a-f]{{{PSEUDONYM_DIGITS}}}")

# \w would miss combining marks, so this is everything but spaces and punctuation.
_LETTER = r"(?-i:[^\s\x00-/:-@\[-^`{-\xbf\u2010-\u206f\u3001-\u3003\u3008-\u3011\uff01-\uff0f\uff1a-\uff20])"
_ENCODED_LETTER = r"%[89a-f][\da-f]"
_AT = r"(?:[@\uff20]|%(?:25)?40|\\(?:x|u00)40|&#(?:0?64|x40);)"
# A slash, an equals sign or a bar is allowed in an address, but in real text it stands before one.
_SIGN = r"[-.+'\u2019%&#!$*^~]"
_LOCAL_PART = rf"(?:{_LETTER}|%(?=[c-f]\w%))(?:{_LETTER}++|(?!{_AT})\\?{_SIGN})*+"
_QUOTED_LOCAL_PART = r'"(?:[^"\\\n]|\\.){1,64}+"'
_LABEL = rf"(?:{_LETTER}|{_ENCODED_LETTER})(?:{_LETTER}|-|{_ENCODED_LETTER})*+"
_DOT = r"(?:\\?\.|%(?:25)?2e)"
_WHOLE_DOMAIN = rf"{_AT}(?:{_LABEL}(?:{_DOT}{_LABEL})++|\[[\w.:]{{3,60}}\])"
# As in a text that is cut there. Not the parameter in price*@rate, nor the decorator in orders@1234.
_ONE_LABEL = rf"(?<!{_SIGN}){_AT}(?!\d|{PSEUDONYM.pattern}){_LABEL}"
_FEDERATED = r"(?:principal(?:Set)?://|serviceAccount:(?=[\w.:-]{1,80}\[))[^\s'\"`<>]*[^\s'\"`<>.,;:)]"

# Most texts have none of these, and are not searched.
_HINTS = ("@", "\uff20", "%40", "%2540", "\\x40", "\\u0040", "&#", "://", "serviceAccount:")
# Every word is consumed, address or not, so that no character is read twice.
_WORD = re.compile(
    rf"(?P<federated>{_FEDERATED})"
    rf"|(?:{_QUOTED_LOCAL_PART}(?={_AT})|{_LOCAL_PART})(?P<domain>(?:{_WHOLE_DOMAIN}|{_ONE_LABEL})++)?",
    re.I,
)
_AT_SIGN = re.compile(_AT, re.I)
_KIND = re.compile(r"^(?:deleted:)?(?:user|serviceAccount|group|mailto):|\?uid=\d+$", re.I)
_SUBJECT = re.compile(r"^(?:deleted:)?principal://.*?/subject/(?=.*@)", re.I)


def find_addresses(text: str) -> Iterator[re.Match[str]]:
    if any(hint in text for hint in _HINTS):
        yield from (word for word in _WORD.finditer(text) if word["federated"] or word["domain"])


def identity(principal: str) -> str:
    """One spelling for all the ways to write one principal."""
    plain = unquote(unquote(_AT_SIGN.sub("@", principal.strip()))).replace("\\", "")
    address = _KIND.sub("", _SUBJECT.sub("", plain))
    return unicodedata.normalize("NFKC", address).upper().casefold()
