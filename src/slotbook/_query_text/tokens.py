"""What parsing and masking both know of SQLGlot's tokens."""

from itertools import product

from sqlglot.dialects.bigquery import BigQuery
from sqlglot.tokenizer_core import Token, TokenType

DIALECT = BigQuery()
STRINGS = frozenset({TokenType.STRING, TokenType.RAW_STRING, TokenType.BYTE_STRING})
QUOTED = STRINGS | {TokenType.IDENTIFIER}
WORDS = frozenset({TokenType.VAR, TokenType.NUMBER})

# SQLGlot lacks the prefixes of raw bytes.
_RAW_PREFIXES = ("r", "R", "rb", "rB", "Rb", "RB", "br", "bR", "Br", "BR")
RAW_STRING_QUOTES = [(prefix + quote, quote) for prefix, quote in product(_RAW_PREFIXES, ("'", '"', "'''", '"""'))]

_BESIDE_LITERALS = """ALL AND AS ASC BETWEEN BY CASE DEFAULT DESC DISTINCT ELSE END FROM GROUP HAVING IF IN INTERVAL IS
    LIKE LIMIT NOT OFFSET ON OR ORDER RETURN SELECT THEN UNION WHEN WHERE ZONE"""
_KEYWORDS = frozenset(_BESIDE_LITERALS.split())


def touches(tokens: list[Token], index: int) -> bool:
    """Whether nothing stands between this token and the one before."""
    return 0 < index < len(tokens) and tokens[index].start == tokens[index - 1].end + 1


def is_keyword(token: Token) -> bool:
    """Only those that a literal may stand beside."""
    return token.token_type is TokenType.VAR and token.text.upper() in _KEYWORDS
