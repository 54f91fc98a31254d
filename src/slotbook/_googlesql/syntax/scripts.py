"""Statements. SQLGlot leaves most procedural ones as unparsed text."""

from collections.abc import Callable

from sqlglot import exp

from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.settings import MAX_QUERY_LENGTH
from slotbook._googlesql.syntax.nodes import Clause, TypeName
from slotbook._googlesql.syntax.queries import QueryParser
from slotbook._googlesql.types import Type

_DML = ("INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE")
_OTHER_STATEMENTS = ("ALTER", "CALL", "COMMIT", "EXPORT", "GRANT", "LOAD", "REVOKE", "ROLLBACK", "UNDROP")
_BLOCK_ENDS = ("END", "ELSE", "ELSEIF", "WHEN", "UNTIL", "EXCEPTION")
_OBJECTS = ("SCHEMA", "TABLE", "VIEW", "FUNCTION")


def parse_script(sql: str, check_stop: Callable[[], None] = lambda: None) -> list[Clause]:
    if len(sql) > MAX_QUERY_LENGTH:
        raise QueryError(f"The query is longer than {MAX_QUERY_LENGTH:,} characters, which is BigQuery's limit too.")
    return _ScriptParser(sql, check_stop).script()


def parse_type(text: str) -> Type:
    return _ScriptParser(text).whole_type()


class _ScriptParser(QueryParser):
    def whole_type(self) -> Type:
        found = self._type()
        if self._curr:
            self.raise_error("Expected the end of the type")
        return found

    def script(self) -> list[Clause]:
        statements = self._statements()
        if self._curr:
            self.raise_error("Expected a statement")
        return statements

    def _statements(self) -> list[Clause]:
        statements = []
        while self._curr and self._word() not in _BLOCK_ENDS:
            if self._take(";"):
                continue
            statements.append(self._at(self._offset, self._statement()))
            if self._curr and not self._take(";"):
                self.raise_error("Expected the end of the statement")
        return statements

    def _statement(self) -> Clause:
        if self._word(1) == ":":
            label = self._name().lower()
            self._advance()
            statement = self._statement()
            statement.set("label", label)
            self._take(label.upper())
            return statement
        word = self._word()
        if word in ("SELECT", "WITH", "FROM", "("):
            return Clause(this="QUERY", query=self._query())
        if word in _DML:
            hint = ". A dbt model that is incremental needs --full-refresh" if word == "MERGE" else ""
            self._refuse(f"DML ({word}): a table can only be created, replaced or dropped{hint}")
        if word in _OTHER_STATEMENTS or (word == "BEGIN" and self._word(1) in ("TRANSACTION", ";")):
            self._refuse("transactions" if word == "BEGIN" else f"{word} statements")
        return (
            self._control_flow() or self._simple_statement() or self.raise_error("Expected a statement such as SELECT")
        )

    def _control_flow(self) -> Clause | None:
        word = self._take_any("BEGIN", "IF", "CASE", "LOOP", "WHILE", "REPEAT", "FOR")
        if word is None:
            return None
        statement = Clause(this=word)
        if word in ("IF", "CASE"):
            self._branches(statement)
        else:
            if word == "WHILE":
                statement.set("condition", self._value())
            elif word == "FOR":
                statement.set("variable", self._name())
                self._expect("IN")
                statement.set("query", self._bracketed_query())
            if word in ("WHILE", "FOR"):
                self._expect("DO")
            statement.set("expressions", self._statements())
        if word == "REPEAT":
            self._expect("UNTIL")
            statement.set("until", self._value())
        if self._word() == "EXCEPTION":
            self._refuse("exception handlers (EXCEPTION WHEN ERROR)")
        self._expect(*(("END",) if word == "BEGIN" else ("END", word)))
        return statement

    def _branches(self, statement: Clause) -> None:
        subject = None
        if statement.this == "CASE":
            subject = self._value() if self._word() != "WHEN" else None
            self._expect("WHEN")
        while True:
            condition = exp.EQ(this=subject.copy(), expression=self._value()) if subject else self._value()
            self._expect("THEN")
            statement.append("expressions", Clause(this="THEN", condition=condition, expressions=self._statements()))
            if not self._take("ELSEIF" if statement.this == "IF" else "WHEN"):
                break
        if self._take("ELSE"):
            statement.append("expressions", Clause(this="ELSE", expressions=self._statements()))

    def _simple_statement(self) -> Clause | None:
        if self._take("DECLARE"):
            names = self._list(self._name)
            written = TypeName(this=self._type()) if self._word() != "DEFAULT" else None
            return Clause(
                this="DECLARE", names=names, to=written, value=self._value() if self._take("DEFAULT") else None
            )
        if self._take("SET"):
            return self._set()
        if self._take("EXECUTE", "IMMEDIATE"):
            statement = Clause(this="EXECUTE", value=self._value())
            statement.set("names", self._list(self._name) if self._take("INTO") else None)
            statement.set("expressions", self._list(self._select_item) if self._take("USING") else None)
            return statement
        if word := self._take_any("BREAK", "LEAVE", "CONTINUE", "ITERATE"):
            target = self._name().lower() if self._is_name() else None
            return Clause(this="BREAK" if word in ("BREAK", "LEAVE") else "CONTINUE", target=target)
        if self._take("RETURN"):
            return Clause(this="RETURN")
        if self._take("RAISE"):
            self._expect("USING", "MESSAGE", "=")
            return Clause(this="RAISE", value=self._value())
        if self._take("ASSERT"):
            return Clause(this="ASSERT", condition=self._value(), value=self._value() if self._take("AS") else None)
        if self._take("DROP"):
            statement = Clause(this="DROP", kind=self._object_kind("DROP"), if_exists=self._take("IF", "EXISTS"))
            statement.set("path", self._path())
            statement.set("cascade", self._take_any("CASCADE", "RESTRICT") == "CASCADE")
            return statement
        return self._create() if self._take("CREATE") else None

    def _set(self) -> Clause:
        if self._take("@", "@"):
            statement = Clause(this="SET SYSTEM", variable=self._name().lower())
        elif self._word() == "(":
            statement = Clause(this="SET", names=self._bracketed(self._name), is_tuple=True)
        else:
            statement = Clause(this="SET", names=[self._name()])
        self._expect("=")
        statement.set("value", self._value())
        return statement

    def _object_kind(self, verb: str) -> str:
        if self._word() not in _OBJECTS or self._word(1) == "FUNCTION":
            is_two_words = self._word(1) in _OBJECTS
            self._refuse(f"{verb} {self._word()}{f' {self._word(1)}' if is_two_words else ''}")
        self._advance()
        return self._word(-1)

    def _create(self) -> Clause:
        statement = Clause(this="CREATE", replace=self._take("OR", "REPLACE"))
        statement.set("is_temporary", bool(self._take_any("TEMP", "TEMPORARY")))
        statement.set("kind", self._object_kind("CREATE"))
        statement.set("if_not_exists", self._take("IF", "NOT", "EXISTS"))
        statement.set("path", self._path())
        if statement.args["kind"] == "FUNCTION":
            self._function_definition(statement)
            return statement
        if self._word() == "(":
            statement.set("expressions", self._bracketed(self._column_definition))
        if self._word() in ("LIKE", "COPY", "CLONE", "DEFAULT"):
            self._refuse(f"CREATE {statement.args['kind']} with {self._word()}")
        # Layout and options do not change what a table answers.
        while self._take("PARTITION BY") or self._take("CLUSTER", "BY"):
            self._list(self._value)
        statement.set("description", self._options())
        if self._take("AS"):
            start = self._offset
            statement.set("query", self._query())
            statement.set("query_text", self.sql[start : self._prev.end + 1])
        return statement

    def _options(self) -> exp.Expr | None:
        """The description among them."""
        options = self._bracketed(self._assignment, may_be_empty=True) if self._take("OPTIONS") else []
        return next((each.this for each in options if each.alias.lower() == "description"), None)

    def _column_definition(self) -> exp.ColumnDef:
        name = self._name()
        has_type = not self._take("ANY", "TYPE") and self._word() not in (",", ")", "OPTIONS")
        column = exp.ColumnDef(this=exp.Identifier(this=name), kind=TypeName(this=self._type()) if has_type else None)
        column.set("is_required", self._take("NOT", "NULL"))
        column.set("description", self._options())
        return column

    def _function_definition(self, statement: Clause) -> None:
        statement.set("expressions", self._bracketed(self._column_definition, may_be_empty=True))
        statement.set("to", TypeName(this=self._type()) if self._take("RETURNS") else None)
        self._options()
        if self._word() in ("LANGUAGE", "DETERMINISTIC", "NOT", "REMOTE"):
            raise QueryError(
                "slotbook does not support JavaScript, Python or remote functions, only SQL.", self._offset
            )
        self._expect("AS")
        self._expect("(")
        statement.set("value", self._value())
        self._expect(")")
        self._options()
