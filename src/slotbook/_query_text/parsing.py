"""Parses a recorded query or script with SQLGlot, within limits."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any, ClassVar, TypeVar

from sqlglot import exp
from sqlglot.dialects.bigquery import BigQuery
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.parsers.bigquery import BigQueryParser
from sqlglot.tokenizer_core import Token, TokenType

from slotbook._query_text.tokens import DIALECT, QUOTED, RAW_STRING_QUOTES
from slotbook._query_text.trees import COMPARISONS

MAX_CHARACTERS = 200_000
MAX_DEPTH = 30
_STEPS_PER_TOKEN = 10
_SPARE_STEPS = 50_000

_Node = TypeVar("_Node", bound=exp.Expr | None)

_OPENING = (TokenType.L_PAREN, TokenType.L_BRACKET)
_CLOSING = (TokenType.R_PAREN, TokenType.R_BRACKET)
# The words that steer a script, each with the word that ends its condition, if it has one.
_OPENERS = {"BEGIN": None, "ELSE": None, "LOOP": None, "REPEAT": None, "FOR": "DO", "WHILE": "DO"}
_OPENERS |= dict.fromkeys(("CASE", "ELSEIF", "EXCEPTION", "IF", "WHEN"), "THEN")
_OPAQUE = frozenset(
    {"ASSERT", "BREAK", "CALL", "CONTINUE", "END", "EXECUTE", "ITERATE", "LEAVE", "RAISE", "RETURN", "UNTIL"}
)
_LEGACY_FUNCTIONS = frozenset({"FLATTEN", "TABLE_DATE_RANGE", "TABLE_DATE_RANGE_STRICT", "TABLE_QUERY"})


class UnreadableError(Exception):
    pass


class _Tokenizer(BigQuery.Tokenizer):
    COMMANDS: ClassVar = set()  # or the statement after BEGIN would be one string
    KEYWORDS: ClassVar = {
        word: kind for word, kind in BigQuery.Tokenizer.KEYWORDS.items() if kind is not TokenType.COMMAND
    }
    RAW_STRINGS: ClassVar = list(RAW_STRING_QUOTES)


class _Parser(BigQueryParser):
    """SQLGlot keeps the lines of names and values. This adds those of the keywords that notes point at."""

    def __init__(self, token_count: int) -> None:
        super().__init__(dialect=DIALECT)
        self._steps_left = _STEPS_PER_TOKEN * token_count + _SPARE_STEPS

    def _advance(self, times: int = 1) -> None:
        """SQLGlot backtracks, and some nested forms double its work at each level."""
        self._steps_left -= 1
        if self._steps_left < 0:
            raise UnreadableError
        super()._advance(times)

    def _parse_select(self, *args: Any, **options: Any) -> exp.Expr | None:
        return _at(self._curr, super()._parse_select(*args, **options))

    def _parse_order(self, *args: Any, **options: Any) -> exp.Expr | None:
        token, order = self._curr, super()._parse_order(*args, **options)
        return _at(token, order) if isinstance(order, exp.Order) else order


def parse_statements(sql: str) -> list[exp.Expr]:
    """The statements in the order written, whatever blocks they are in. One that SQLGlot cannot see into is a Command.

    Raises UnreadableError, or whatever SQLGlot raises.
    """
    sql = sql.removeprefix("\ufeff")
    if len(sql) > MAX_CHARACTERS or sql.lstrip().lower().startswith("#legacysql"):
        raise UnreadableError
    tokens = _Tokenizer(DIALECT).tokenize(sql)
    depths = accumulate((token.token_type in _OPENING) - (token.token_type in _CLOSING) for token in tokens)
    if max(depths, default=0) > MAX_DEPTH:
        raise UnreadableError
    for token in tokens:
        token.comments = []  # SQLGlot obeys those that start with sqlglot.meta
    parser = _Parser(len(tokens))
    statements = [_parse(parser, part, sql) for chunk in _chunks(tokens) for part in _parts(chunk) if part]
    if all(isinstance(statement, exp.Command) for statement in statements):
        raise UnreadableError
    return statements


def _at(token: Token, node: _Node) -> _Node:
    if node is not None:
        node.meta.setdefault("line", token.line)
    return node


def _word(token: Token) -> str:
    return "" if token.token_type in QUOTED else token.text.upper()


def _chunks(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for index, token in enumerate(tokens):
        if token.token_type is TokenType.SEMICOLON:
            yield tokens[start:index]
            start = index + 1
    yield tokens[start:]


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """`IF (SELECT a) THEN BEGIN SELECT b` gives both queries. SQLGlot knows too little of the procedural language."""
    start = 0
    while start < len(tokens):
        word = _word(tokens[start])
        if start + 1 < len(tokens) and tokens[start + 1].token_type is TokenType.COLON:
            start += 2  # a label
        elif word not in _OPENERS:
            break
        elif closer := _OPENERS[word]:
            end = _end_of_condition(tokens, start + 1, closer)
            yield from _subqueries(tokens[start:end])
            start = end
        else:
            start += 1
    yield tokens[start:]


def _end_of_condition(tokens: list[Token], start: int, closer: str) -> int:
    open_cases = 0
    for index in range(start, len(tokens)):
        word = _word(tokens[index])
        if word == closer and not open_cases:
            return index + 1
        open_cases += (word == "CASE") - (word == "END")
    raise UnreadableError


def _subqueries(condition: list[Token]) -> Iterator[list[Token]]:
    """Each outermost query in parentheses. That of an EXISTS is left out: alone, it would seem to return columns."""
    start, depth = 0, 0
    for index, token in enumerate(condition):
        if depth:
            depth += (token.token_type is TokenType.L_PAREN) - (token.token_type is TokenType.R_PAREN)
            if not depth and _word(condition[start - 2]) != "EXISTS":
                yield condition[start:index]
        elif _word(token) in ("SELECT", "WITH") and condition[index - 1].token_type is TokenType.L_PAREN:
            start, depth = index, 1


def _parse(parser: _Parser, tokens: list[Token], sql: str) -> exp.Expr:
    if _word(tokens[0]) in _OPAQUE:
        return exp.Command(this=_word(tokens[0]))
    [statement] = parser.parse(tokens, sql)
    if statement is None or not _is_understood(statement, tokens):
        raise UnreadableError
    return _at(tokens[0], normalize_identifiers(statement, dialect=DIALECT))


def _is_understood(statement: exp.Expr, tokens: list[Token]) -> bool:
    if isinstance(statement, exp.Command):
        return not any(_word(token) == "SELECT" for token in tokens)
    # SQLGlot takes a bare expression for a statement, such as the words "hello world".
    if isinstance(statement, exp.Alias | exp.Condition | exp.Paren | exp.Star | exp.Tuple):
        return False
    return not any(map(_is_foreign, statement.walk()))


def _is_foreign(node: exp.Expr) -> bool:
    """Not GoogleSQL, though SQLGlot reads it: a table function of legacy SQL, or a chain such as a = b = c."""
    if isinstance(node, exp.Table):
        return isinstance(node.this, exp.Func) and not node.db and node.this.name.upper() in _LEGACY_FUNCTIONS
    return isinstance(node, COMPARISONS) and isinstance(node.this, COMPARISONS)
