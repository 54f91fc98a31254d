"""Takes the literals and comments out of a query. It reads tokens, so the query need not parse.

The result is built from the tokens that are known to be harmless. Nothing is copied from between them but space.
"""

import re
from collections.abc import Callable
from typing import ClassVar

from sqlglot.dialects.bigquery import BigQuery
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType

from slotbook._query_text.addresses import find_addresses
from slotbook._query_text.numbers import literal_numbers
from slotbook._query_text.tokens import DIALECT, QUOTED, RAW_STRING_QUOTES, STRINGS, WORDS, is_keyword, touches

_LITERAL = "?"
_WITHHELD = "…"

_TYPES_OF_LITERALS = frozenset({"BIGNUMERIC", "DATE", "DATETIME", "JSON", "NUMERIC", "TIME", "TIMESTAMP"})
_BESIDE_STRINGS = frozenset("()[]{},;:=<>!|+")
_PLAIN_WORD = re.compile(r"\w[\w$]*")
_PLAIN_NAME = re.compile(r"`[\w.:$@*-]*`")
_QUOTE_OR_COMMENT = re.compile(r"""['"]|--|/\*|#\s*\w""")


class _Tokenizer(BigQuery.Tokenizer):
    """Without keywords it is faster, and takes no statement for a command whose rest is one string."""

    KEYWORDS: ClassVar = {}
    COMMANDS: ClassVar = set()
    HEX_STRINGS: ClassVar = []
    RAW_STRINGS: ClassVar = list(RAW_STRING_QUOTES)
    NUMBERS_CAN_HAVE_DECIMALS = False  # or project-123.events would hold the number 123.e


def masked(sql: str, is_truncated: bool, hide_addresses: Callable[[str], str]) -> str:
    sql = sql.replace("{#", "{ #")  # SQLGlot would end this comment where Jinja does, and not with the line
    tokenizer = _Tokenizer(DIALECT)
    try:
        tokenizer.tokenize(sql)
        is_closed = True
    except TokenError:
        is_closed = False
    tokens = tokenizer.tokens
    # A cut explains an open quote. Otherwise any quote may be the stray one.
    count = _trusted_count(sql, tokens, has_stray_quote=not is_closed and not is_truncated)
    if count == len(tokens) and is_closed and not is_truncated:
        return _written(sql, tokens, hide_addresses)
    if count < len(tokens):
        stop = tokens[count].start
    else:
        stop = tokens[-1].end + 1 if tokens and not sql[tokens[-1].end + 1 :][:1].isspace() else len(sql)
    # What touches the end may be the first half of an address.
    while count and tokens[count - 1].end + 1 == stop and _may_be_in_address(tokens[count - 1]):
        count -= 1
        stop = tokens[count].start
    return f"{_written(sql, tokens[:count], hide_addresses)} {_WITHHELD}".lstrip()


def _may_be_in_address(token: Token) -> bool:
    return token.token_type in WORDS or (token.token_type not in QUOTED and token.text in ".-+@%&!*^~")


def _trusted_count(sql: str, tokens: list[Token], has_stray_quote: bool) -> int:
    """How many tokens come before the first that could be part of what the writer meant as a literal or comment."""
    count = len(tokens)
    for index, token in enumerate(tokens):
        kind = token.token_type
        if kind in QUOTED:
            has_stray_quote = has_stray_quote or _is_inside_out(sql, tokens, index)
        elif kind is TokenType.VAR and not token.text.isidentifier() and not _PLAIN_WORD.fullmatch(token.text):
            count = index  # such as a word processor's quotes, or another database's $$
            break
        elif kind is TokenType.L_BRACE and sql.startswith("{ #", token.start):
            count = index  # a Jinja comment, which may go on for lines
            break
        elif kind is TokenType.SLASH and touches(tokens, index):
            if tokens[index - 1].token_type is TokenType.SLASH:
                count = index - 1  # a comment in legacy SQL
                break
            if tokens[index - 1].token_type is TokenType.STAR:
                opening = max(sql.find("/*", 0, token.start), 0)  # the writer took comments to nest
                count = sum(earlier.start < opening for earlier in tokens[:index])
                break
    if not has_stray_quote:
        return count
    return next((index for index in range(count) if _may_open_a_literal(sql, tokens[index])), count)


def _may_open_a_literal(sql: str, token: Token) -> bool:
    return token.token_type in QUOTED and not _PLAIN_NAME.fullmatch(sql, token.start, token.end + 1)


def _is_inside_out(sql: str, tokens: list[Token], index: int) -> bool:
    """After a stray quote, as in 'O'Brien', the quoted text is SQL and what touches it is a literal."""
    source = sql[tokens[index].start : tokens[index].end + 1]
    if "\n" in source and not source.endswith(("'''", '"""')):
        return True
    if _PLAIN_NAME.fullmatch(source):
        return False
    neighbours = [tokens[index - 1]] if touches(tokens, index) else []
    neighbours += [tokens[index + 1]] if touches(tokens, index + 1) else []
    return not all(_may_touch(neighbour, tokens[index]) for neighbour in neighbours)


def _may_touch(neighbour: Token, quoted: Token) -> bool:
    if neighbour.token_type in WORDS:
        return is_keyword(neighbour) or neighbour.text.upper() in _TYPES_OF_LITERALS
    return (
        TokenType.IDENTIFIER is quoted.token_type
        or neighbour.token_type in STRINGS
        or neighbour.text in _BESIDE_STRINGS
    )


def _written(sql: str, tokens: list[Token], hide_addresses: Callable[[str], str]) -> str:
    numbers = literal_numbers(tokens)
    addresses = find_addresses(sql)
    address = next(addresses, None)
    pieces: list[str] = []
    position, last_hidden = 0, None
    for index, token in enumerate(tokens):
        if token.start > position and pieces:
            pieces.append(_space(sql[position : token.start]))
        while address and address.end() <= token.start:
            address = next(addresses, None)
        position = token.end + 1
        if token.token_type is TokenType.IDENTIFIER:
            name = hide_addresses(sql[token.start : position])
            is_harmless = _PLAIN_NAME.fullmatch(name) or not _QUOTE_OR_COMMENT.search(name)
            pieces.append(name if is_harmless else f"`{_LITERAL}`")
        elif address and address.start() < position and token.token_type not in STRINGS:
            if address is not last_hidden:
                pieces.append(hide_addresses(address[0]))
            last_hidden = address
        elif token.token_type in STRINGS or index in numbers:
            if pieces[-1:] != [_LITERAL]:
                pieces.append(_LITERAL)
        else:
            pieces.append(sql[token.start : position])
    return "".join(pieces)


def _space(gap: str) -> str:
    """What lies between two tokens is space and comments. Lines keep their numbers, and their indentation."""
    if gap.isspace():
        return gap
    last_line = gap.rpartition("\n")[2]
    indentation = last_line[: len(last_line) - len(last_line.lstrip())]
    return "\n" * gap.count("\n") + indentation if "\n" in gap else " "
