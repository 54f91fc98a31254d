"""Operands and calls. SQLGlot parses the logical and comparison operators, ordering and windows around them."""

from typing import ClassVar

from sqlglot import exp
from sqlglot.tokenizer_core import TokenType

from slotbook._googlesql import types
from slotbook._googlesql.syntax.nodes import Call, Query, TypedLiteral, TypeName
from slotbook._googlesql.syntax.tokens import TokenParser

# From the loosest to the tightest. SQLGlot gives the bitwise operators and || one level, which changes answers.
_BINARY_LEVELS: tuple[dict[tuple[str, ...], type[exp.Expr]], ...] = (
    {("|",): exp.BitwiseOr},
    {("^",): exp.BitwiseXor},
    {("&",): exp.BitwiseAnd},
    {("<", "<"): exp.BitwiseLeftShift, (">", ">"): exp.BitwiseRightShift},
    {("+",): exp.Add, ("-",): exp.Sub},
    {("*",): exp.Mul, ("/",): exp.Div, ("||",): exp.DPipe},
)
_LITERAL_TYPES = ("DATE", "DATETIME", "TIME", "TIMESTAMP", "NUMERIC", "DECIMAL", "BIGNUMERIC", "BIGDECIMAL", "JSON")
_RESERVED_FUNCTIONS = ("IF", "LEFT", "RIGHT", "GROUPING", "RANGE", "COLLATE")
_QUERY_STARTS = ("SELECT", "WITH", "FROM")
_AFTER_QUERY = ("UNION", "INTERSECT", "EXCEPT", "ORDER BY", "LIMIT", "|>", ")")


class ExpressionParser(TokenParser):
    _positional_count = 0

    RANGE_PARSERS: ClassVar = {
        TokenType.BETWEEN: lambda self, this: self._between(this),
        TokenType.IN: lambda self, this: self._in(this),
        TokenType.IS: lambda self, this: self._is(this),
        TokenType.LIKE: lambda self, this: self._like(this),
    }

    def _query(self) -> Query:
        raise NotImplementedError

    def _value(self) -> exp.Expr:
        return self._parse_disjunction() or self.raise_error("Expected an expression")

    def _aliased_value(self) -> exp.Expr:
        value = self._value()
        return exp.Alias(this=value, alias=exp.Identifier(this=self._name())) if self._take("AS") else value

    def _parse_bitwise(self, level: int = 0) -> exp.Expr:
        if level == len(_BINARY_LEVELS):
            return self._parse_unary()
        left = self._parse_bitwise(level + 1)
        while operator := next((node for signs, node in _BINARY_LEVELS[level].items() if self._take(*signs)), None):
            left = operator(this=left, expression=self._parse_bitwise(level + 1))
        return left

    def _parse_unary(self) -> exp.Expr:
        offset = self._offset
        if self._take("NOT"):
            return self._at(offset, exp.Not(this=self._parse_equality()))
        if sign := self._take_any("-", "+", "~"):
            is_signed = self._word() == "-"
            operand = self._parse_unary()
            if sign == "-" and not is_signed and isinstance(operand, exp.Literal) and not operand.is_string:
                return self._at(offset, exp.Literal(this=f"-{operand.this}", is_string=False))
            return self._at(offset, Call(this=f"unary {sign}", expressions=[operand]))
        node = self._at(offset, self._operand())
        while self._word() in (".", "[") and self._word(1) != "*":
            if self._take("."):
                node = exp.Dot(this=node, expression=self._at(self._offset, exp.Identifier(this=self._name(True))))
            else:
                node = exp.Bracket(this=node, expressions=self._bracketed(self._value, "[]"))
        return node

    def _starts_query(self, ahead: int = 0) -> bool:
        """Whether a query begins here, and not an expression or join whose first operand is a query."""
        if self._word(ahead) != "(":
            return self._word(ahead) in _QUERY_STARTS and (self._word(ahead), self._word(ahead + 1)) != ("WITH", "(")
        if not self._starts_query(ahead + 1):
            return False
        depth = 1
        while depth and self._index + ahead < len(self._tokens):
            ahead += 1
            depth += {"(": 1, ")": -1}.get(self._word(ahead), 0)
        return self._word(ahead + 1) in _AFTER_QUERY

    def _bracketed_query(self) -> Query:
        self._expect("(")
        query = self._query()
        self._expect(")")
        return query

    def _operand(self) -> exp.Expr:
        self._check_stop()
        word = self._word()
        if (found := self._literal()) is not None:
            return found
        if word == "(":
            if self._starts_query(1):
                return exp.Subquery(this=self._bracketed_query())
            members = self._bracketed(self._value)
            return exp.Paren(this=members[0]) if len(members) == 1 else exp.Struct(expressions=members)
        if word in ("[", "ARRAY"):
            return self._array()
        if word == "STRUCT":
            written = TypeName(this=self._type()) if self._word(1) != "(" else None
            if written is None:
                self._advance()
            row = exp.Struct(expressions=self._bracketed(self._aliased_value, may_be_empty=True))
            row.set("to", written)
            row.meta["is_named"] = True  # unlike (a, b), STRUCT(a, b) names its fields for its columns
            return row
        if self._take("@"):
            return exp.SessionParameter(this=self._name()) if self._take("@") else exp.Parameter(this=self._name(True))
        if self._take("CASE"):
            return self._case()
        if self._take("EXISTS"):
            return exp.Exists(this=self._bracketed_query())
        if self._take("INTERVAL"):
            amount, unit = self._parse_bitwise(), self._name().upper()
            return exp.Interval(this=amount, unit=exp.var(f"{unit} TO {self._name()}" if self._take("TO") else unit))
        if word in ("CAST", "SAFE_CAST") and self._word(1) == "(":
            return self._cast()
        if self._take("EXTRACT", "("):
            return self._extract()
        if self._take("WITH", "("):
            return self._with_expression()
        if self._take("?"):
            self._positional_count += 1
            return exp.Parameter(this=f"?{self._positional_count}")
        return self._column_or_call()

    def _literal(self) -> exp.Expr | None:
        kind, word = self._curr.token_type, self._word()
        if self._is_string():
            return exp.Literal.string(self._string())
        if kind == TokenType.BYTE_STRING:
            return exp.ByteString(this=self._string())
        if kind in (TokenType.NUMBER, TokenType.HEX_STRING) or (
            word == "." and self._next.token_type == TokenType.NUMBER
        ):
            digits = ("0." if self._take(".") else "") + self._source(self._curr)
            self._advance()
            if self._curr.token_type == TokenType.VAR and self._continues_word():
                self.raise_error("Expected a space between a number and an alias")
            return exp.Literal(this=digits, is_string=False)
        if self._take_any("TRUE", "FALSE", "NULL"):
            return exp.Null() if word == "NULL" else exp.Boolean(this=word == "TRUE")
        is_typed = word in _LITERAL_TYPES and self._next.token_type in (TokenType.STRING, TokenType.RAW_STRING)
        if is_typed or (word == "RANGE" and self._word(1) == "<"):
            written = TypeName(this=self._type())
            return TypedLiteral(this=self._string(), to=written)
        return None

    def _array(self) -> exp.Expr:
        if self._word(1) == "(" and self._take("ARRAY"):
            return exp.Array(this=self._bracketed_query())
        written = TypeName(this=self._type()) if (self._word(), self._word(1)) == ("ARRAY", "<") else None
        self._take("ARRAY")
        return exp.Array(expressions=self._bracketed(self._value, "[]", may_be_empty=True), to=written)

    def _case(self) -> exp.Expr:
        case = exp.Case(this=self._value() if self._word() != "WHEN" else None)
        while not case.args.get("ifs") or self._word() == "WHEN":
            self._expect("WHEN")
            condition = self._value()
            self._expect("THEN")
            case.append("ifs", exp.If(this=condition, true=self._value()))
        case.set("default", self._value() if self._take("ELSE") else exp.Null())
        self._expect("END")
        return case

    def _cast(self) -> exp.Expr:
        is_safe = self._word() == "SAFE_CAST"
        self._advance(2)
        value = self._value()
        self._expect("AS")
        target = self._type()
        model = self._value() if self._take("FORMAT") else None
        zone = self._value() if (model or target == types.STRING) and self._take("AT", "TIME", "ZONE") else None
        self._expect(")")
        if zone and not model:
            return Call(this="STRING", expressions=[value, zone])
        clause = model and exp.Tuple(expressions=[model, zone] if zone else [model])
        return exp.Cast(this=value, to=TypeName(this=target), safe=is_safe, format=clause)

    def _extract(self) -> exp.Expr:
        part = self._value()
        self._expect("FROM")
        arguments = [self._value(), part, *([self._value()] if self._take("AT", "TIME", "ZONE") else [])]
        self._expect(")")
        return Call(this="EXTRACT", expressions=arguments)

    def _with_expression(self) -> exp.Expr:
        """WITH(a AS 1, b AS a + 1, a * b)."""
        names = []
        while self._word(1) == "AS":
            name = self._name()
            self._advance()
            names.append(exp.Alias(this=self._value(), alias=exp.Identifier(this=name)))
            self._expect(",")
        body = self._value()
        self._expect(")")
        return exp.With(this=body, expressions=names)

    def _column_or_call(self) -> exp.Expr:
        if not self._is_name() and not (self._word() in _RESERVED_FUNCTIONS and self._word(1) == "("):
            self.raise_error("Expected an expression")
        length = 1
        while self._word(length) == ".":
            length += 2
        if self._word(length) != "(" or self._word(length - 1) == "*":
            return exp.Column(this=exp.Identifier(this=self._name()))
        offset, parts = self._offset, [self._name(after_dot=True)]
        while self._take("."):
            parts.append(self._name(after_dot=True))
        call = self._at(offset, self._call(".".join(parts)))
        return (self._parse_window(call) if self._word() == "OVER" else None) or call

    def _call(self, name: str) -> Call:
        if name.upper().startswith(("ML.", "AI.")):
            self._refuse(f"BigQuery ML and AI functions ({name})")
        self._expect("(")
        call = Call(this=name, distinct=self._take("DISTINCT"))
        call.set("expressions", [] if self._word() == ")" else self._list(self._argument))
        if nulls := self._take_any("IGNORE", "RESPECT"):
            self._expect("NULLS")
            call.set("nulls", nulls)
        if self._take("HAVING"):
            extreme = self._take_any("MAX", "MIN") or self.raise_error("Expected MAX or MIN")
            call.set("having", exp.Ordered(this=self._value(), desc=extreme == "MAX", nulls_first=False))
        call.set("order", self._parse_order())
        call.set("limit", self._value() if self._take("LIMIT") else None)
        self._expect(")")
        return call

    def _argument(self) -> exp.Expr:
        if self._take("*"):
            return exp.Star()
        if self._word(1) == "=>":
            name = self._name()
            self._advance()
            return exp.Kwarg(this=exp.var(name.lower()), expression=self._value())
        return self._value()

    def _between(self, value: exp.Expr) -> exp.Expr:
        low = self._parse_bitwise()
        self._expect("AND")
        return exp.Between(this=value, low=low, high=self._parse_bitwise())

    def _candidates(self, node: exp.Expr) -> exp.Expr:
        if self._take("UNNEST"):
            node.set("unnest", self._bracketed(self._value)[0])
        elif self._starts_query(1):
            node.set("query", self._bracketed_query())
        else:
            node.set("expressions", self._bracketed(self._value))
        return node

    def _in(self, value: exp.Expr) -> exp.Expr:
        return self._candidates(exp.In(this=value))

    def _like(self, value: exp.Expr) -> exp.Expr:
        is_negated = self._word(-2) == "NOT"
        if quantifier := self._take_any("ANY", "SOME", "ALL"):
            # The NOT that SQLGlot puts around this belongs inside: NOT LIKE ANY is NOT (LIKE ALL).
            return self._candidates(exp.All(this=value) if (quantifier == "ALL") != is_negated else exp.Any(this=value))
        return Call(this="LIKE", expressions=[value, self._parse_bitwise()])

    def _is(self, value: exp.Expr) -> exp.Expr:
        is_negated = self._take("NOT")
        if self._take("DISTINCT", "FROM"):
            test: exp.Expr = exp.NullSafeNEQ(this=value, expression=self._parse_bitwise())
        else:
            word = self._take_any("NULL", "TRUE", "FALSE", "UNKNOWN") or self.raise_error(
                "Expected NULL, TRUE or FALSE"
            )
            test = Call(this=f"IS {word}", expressions=[value])
        return exp.Not(this=test) if is_negated else test
