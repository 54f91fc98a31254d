"""Parses a recorded query or script with SQLGlot, quietly and within limits."""

from collections.abc import Iterator
from itertools import accumulate
from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.bigquery import BigQuery
from sqlglot.parsers.bigquery import BigQueryParser
from sqlglot.tokenizer_core import Token, TokenType

MAX_CHARACTERS = 250_000
MAX_DEPTH = 30
_STEPS_PER_TOKEN = 50

_OPENING = (TokenType.L_PAREN, TokenType.L_BRACKET)
_CLOSING = (TokenType.R_PAREN, TokenType.R_BRACKET)
_QUOTED = (TokenType.STRING, TokenType.RAW_STRING, TokenType.BYTE_STRING, TokenType.IDENTIFIER)
# The words that steer a script, each with the word that ends its condition, if it has one.
_OPENERS = {"BEGIN": None, "ELSE": None, "LOOP": None, "REPEAT": None, "FOR": "DO", "WHILE": "DO"}
_OPENERS |= dict.fromkeys(("CASE", "ELSEIF", "EXCEPTION", "IF", "WHEN"), "THEN")
_WITHOUT_A_QUERY = frozenset(
    {"ASSERT", "BREAK", "CALL", "CONTINUE", "END", "EXECUTE", "ITERATE", "LEAVE", "RAISE", "RETURN", "UNTIL"}
)


class UnreadableError(Exception):
    pass


class _Tokenizer(BigQuery.Tokenizer):
    COMMANDS: ClassVar = set()  # or the statement after BEGIN would be one string
    KEYWORDS: ClassVar = {
        word: kind for word, kind in BigQuery.Tokenizer.KEYWORDS.items() if kind is not TokenType.COMMAND
    }
    RAW_STRINGS: ClassVar = [
        (prefix + quote, quote) for prefix in ("r", "R", "rb", "br", "RB", "BR") for quote in ("'", '"', "'''", '"""')
    ]


class _Dialect(BigQuery):
    STRICT_JSON_PATH_SYNTAX = False  # SQLGlot would log the path, which is a literal


class _Parser(BigQueryParser):
    def __init__(self, token_count: int) -> None:
        super().__init__(dialect=_Dialect())
        self._steps_left = _STEPS_PER_TOKEN * (token_count + 100)

    def _advance(self, times: int = 1) -> None:
        """SQLGlot backtracks, and some nested forms double its work at each level."""
        self._steps_left -= 1
        if self._steps_left < 0:
            raise UnreadableError
        super()._advance(times)

    def _warn_unsupported(self) -> None:
        """SQLGlot would log the statement."""


def parse_statements(sql: str) -> list[exp.Expr]:
    """The statements in the order written, whatever blocks they are in. One that SQLGlot cannot see into is a Command.

    Raises UnreadableError, or whatever SQLGlot raises.
    """
    if len(sql) > MAX_CHARACTERS or sql.lstrip()[:10].lower() == "#legacysql":
        raise UnreadableError
    tokens = _Tokenizer(_Dialect()).tokenize(sql.removeprefix("\ufeff"))
    depths = accumulate((token.token_type in _OPENING) - (token.token_type in _CLOSING) for token in tokens)
    if max(depths, default=0) > MAX_DEPTH:
        raise UnreadableError
    for token in tokens:
        token.comments = []  # SQLGlot obeys those that start with sqlglot.meta
    statements = [_parse(statement, sql) for chunk in _chunks(tokens) if (statement := _without_openers(chunk))]
    if all(isinstance(statement, exp.Command) for statement in statements):
        raise UnreadableError
    return statements


def _word(token: Token) -> str:
    return "" if token.token_type in _QUOTED else token.text.upper()


def _chunks(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for index, token in enumerate(tokens):
        if token.token_type is TokenType.SEMICOLON:
            yield tokens[start:index]
            start = index + 1
    yield tokens[start:]


def _without_openers(tokens: list[Token]) -> list[Token]:
    """`IF a THEN BEGIN SELECT 1` gives `SELECT 1`. SQLGlot knows too little of the procedural language."""
    start = 0
    while start < len(tokens):
        word = _word(tokens[start])
        if start + 1 < len(tokens) and tokens[start + 1].token_type is TokenType.COLON:
            start += 2  # a label
        elif word in _OPENERS:
            closer = _OPENERS[word]
            start = _end_of_condition(tokens, start + 1, closer) if closer else start + 1
        else:
            break
    return tokens[start:]


def _end_of_condition(tokens: list[Token], start: int, closer: str) -> int:
    open_cases = 0
    for index in range(start, len(tokens)):
        word = _word(tokens[index])
        if word == closer and not open_cases:
            return index + 1
        open_cases += (word == "CASE") - (word == "END")
    raise UnreadableError


def _parse(tokens: list[Token], sql: str) -> exp.Expr:
    if _word(tokens[0]) in _WITHOUT_A_QUERY:
        return exp.Command(this=_word(tokens[0]))
    [statement] = _Parser(len(tokens)).parse(tokens, sql)
    hides_a_query = isinstance(statement, exp.Command) and any(_word(token) == "SELECT" for token in tokens)
    # SQLGlot takes a bare expression for a statement, such as the two words "hello world".
    if (
        statement is None
        or hides_a_query
        or (isinstance(statement, exp.Alias | exp.Condition) and not isinstance(statement, exp.Query))
    ):
        raise UnreadableError
    if any(
        not isinstance(table.this, exp.Identifier | exp.Func | exp.Dot | None)
        for table in statement.find_all(exp.Table)
    ):
        raise UnreadableError
    return statement
