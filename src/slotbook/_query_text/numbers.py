"""Tells numbers from the digits in names, as in `price-100` and `my-project-100.sales.2025_orders`."""

import re

from sqlglot.tokenizer_core import Token, TokenType

from slotbook._query_text.tokens import WORDS, is_keyword, touches

_BEFORE_TABLES = frozenset({"EXISTS", "FROM", "INSERT", "INTO", "JOIN", "MERGE", "TABLE", "UPDATE", "USING", "VIEW"})
_LONGEST_PROJECT = 30
_FRACTION = re.compile(r"\d*(e([+-]?\d+)?)?", re.I)


def literal_numbers(tokens: list[Token]) -> set[int]:
    """The indexes of all tokens that make up numbers. The tokenizer gives 1.5 as three, and 0xFF as two."""
    literals: set[int] = set()
    name_end = 0
    for index, token in enumerate(tokens):
        if token.token_type is not TokenType.NUMBER or index < name_end or index in literals:
            continue
        start = index - 1 if _is_touching(tokens, index, index - 1, TokenType.DOT) else index
        if _follows_name(tokens, index, literals, TokenType.DOT, TokenType.PARAMETER):
            continue
        if _follows_name(tokens, index, literals, TokenType.DASH):
            name_end = _end_of_project(tokens, index)
        if index >= name_end:
            literals.update(range(start, _end_of_number(tokens, index)))
    return literals


def _is_touching(tokens: list[Token], joint: int, index: int, *kinds: TokenType) -> bool:
    return touches(tokens, joint) and tokens[index].token_type in kinds


def _is_next(tokens: list[Token], index: int, *kinds: TokenType) -> bool:
    return _is_touching(tokens, index, index, *kinds)


def _follows_name(tokens: list[Token], index: int, literals: set[int], *signs: TokenType) -> bool:
    return (
        _is_touching(tokens, index, index - 1, *signs)
        and _is_touching(tokens, index - 1, index - 2, TokenType.IDENTIFIER, *WORDS)
        and index - 2 not in literals
        and not is_keyword(tokens[index - 2])
    )


def _end_of_word(tokens: list[Token], index: int) -> int:
    while _is_next(tokens, index + 1, *WORDS):
        index += 1
    return index + 1


def _end_of_number(tokens: list[Token], index: int) -> int:
    end = _end_of_word(tokens, index)
    if _is_next(tokens, end, TokenType.DOT):
        end = _end_of_word(tokens, end)
    return end


def _end_of_project(tokens: list[Token], index: int) -> int:
    """Where the project ends that this number is part of, or 0 if it may be subtracted instead."""
    last, end = index, _end_of_word(tokens, index)
    while _is_next(tokens, end, TokenType.DASH) and _is_next(tokens, end + 1, *WORDS):
        last, end = end + 1, _end_of_word(tokens, end + 1)
        if end - index > _LONGEST_PROJECT:
            return 0
    if not _is_next(tokens, end, TokenType.DOT, TokenType.COLON):
        return 0
    if not _is_next(tokens, end + 1, TokenType.IDENTIFIER, *WORDS):
        return 0
    after_dataset = _end_of_word(tokens, end + 1)
    if _FRACTION.fullmatch("".join(token.text for token in tokens[end + 1 : after_dataset])):
        return 0
    first = index
    while _is_touching(tokens, first, first - 1, TokenType.DASH, *WORDS):
        first -= 1
    # No sum holds 100.sales, but a-100-b.c.d is one, except where a table is due.
    is_due = (
        first > 0
        and tokens[first - 1].text.upper() in _BEFORE_TABLES
        and _is_next(tokens, after_dataset, TokenType.DOT)
    )
    return end if is_due or tokens[last].token_type is TokenType.NUMBER else 0
