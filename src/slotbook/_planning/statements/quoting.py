"""Keeps users' text as text in GoogleSQL, HCL, the shell and comments."""

import re
import shlex
import textwrap
from dataclasses import dataclass

from slotbook._controls import printable

_WIDTH = 110


@dataclass(frozen=True)
class Note:
    """Prose, and code for the reader to copy, which is never wrapped."""

    text: str
    code: tuple[str, ...] = ()


def comment(marker: str, *notes: Note) -> list[str]:
    lines = []
    for note in notes:
        lines += textwrap.wrap(printable(note.text), _WIDTH, break_long_words=False, break_on_hyphens=False) or [""]
        lines += [f"  {printable(line)}" for line in note.code]
    return [f"{marker} {line}".rstrip() for line in lines]


def document(paragraphs: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def sql_name(*parts: str) -> str:
    return "`" + _escaped(".".join(parts)).replace("`", r"\x60") + "`"


def sql_string(text: str) -> str:
    return "'" + _escaped(text).replace("'", r"\'") + "'"


def hcl_string(text: str) -> str:
    # Doubling escapes a template's opening sign. A sign just before it would blur that, so it goes by its number.
    escaped = re.sub(r"[$%](?=[$%])", lambda sign: _numbered(sign[0]), _escaped(text).replace('"', r"\""))
    return '"' + escaped.replace("${", "$${").replace("%{", "%%{") + '"'


def bq(command: str, argument: str | None = None, **flags: str | int | bool) -> str:
    """A command line. A flag that is True stands alone."""
    words = [f"--{name}" if value is True else f"--{name}={value}" for name, value in flags.items()]
    if argument is not None:
        words += ["--", argument] if argument.startswith("-") else [argument]
    return shlex.join(["bq", command, *map(printable, words)])


def _escaped(text: str) -> str:
    """GoogleSQL and HCL share these escapes."""
    return "".join(letter if letter.isprintable() else _numbered(letter) for letter in text.replace("\\", "\\\\"))


def _numbered(letter: str) -> str:
    number = 0xFFFD if "\ud800" <= letter <= "\udfff" else ord(letter)
    return f"\\u{number:04x}" if number <= 0xFFFF else f"\\U{number:08x}"
