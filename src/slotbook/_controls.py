"""Spells out the characters with which users' text could drive a terminal or disguise what it says."""

import re

# C0 less tab and newline, DEL, C1, Unicode's line breaks and direction marks, and the surrogates that stand for a file
# name's undecodable bytes.
_HARMFUL = "\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_IN_A_LINE = re.compile(f"[\t\n{_HARMFUL}]")
_IN_LINES = re.compile(f"[{_HARMFUL}]")


def printable(text: str) -> str:
    """The text on one line."""
    return text if text.isprintable() else _IN_A_LINE.sub(_spelled_out, text)


def printable_lines(text: str) -> str:
    """The text with its newlines and tabs."""
    return text if text.isprintable() else _IN_LINES.sub(_spelled_out, text)


def printable_json(text: str) -> str:
    """JSON text that parses to the same value."""
    return text if text.isprintable() else _IN_LINES.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _spelled_out(found: re.Match[str]) -> str:
    return ascii(found[0])[1:-1]
