"""Runs statements in order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlglot import exp

from slotbook._googlesql import results, types, values
from slotbook._googlesql.clauses import queries
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import coerce, settled
from slotbook._googlesql.creating import create
from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import QueryError, located, unsupported
from slotbook._googlesql.functions.zones import default_zone
from slotbook._googlesql.results import Answer
from slotbook._googlesql.rows import order_by, row_of
from slotbook._googlesql.space import Name
from slotbook._googlesql.spool import Row, Spool
from slotbook._googlesql.syntax.nodes import Clause
from slotbook._googlesql.syntax.scripts import parse_script
from slotbook._googlesql.values import Value

_MAX_STEPS = 10_000
_BY_MINUTE = "\n-- Minutes can stand for seconds in this query."


class _Jump(Exception):
    """BREAK, CONTINUE or RETURN, on its way to the statement that it leaves."""

    def __init__(self, statement: Clause) -> None:
        self.statement = statement


class Script:
    """A query that ends the script runs as the rows of `answer` are read. Any other runs in its turn, into `spool`.

    With `is_dry`, an answer has its columns and no rows.
    """

    def __init__(
        self,
        environment: Environment,
        spool: Spool,
        *,
        only_explains: bool = False,
        is_dry: bool = False,
        is_frugal: bool = False,
    ) -> None:
        self.statement_type = "SCRIPT"
        self.target: Name | None = None  # what the last CREATE or DROP named
        self._is_dry = is_dry
        self.answer: Answer | None = None
        self.explanation: str | None = None  # the last query's DuckDB SQL
        self._environment = environment
        self._session = environment.session
        self._only_explains = only_explains
        self._is_frugal = is_frugal
        self._spool = spool
        self._last_statement: Clause | None = None
        self._steps = 0

    def run(self, sql: str) -> None:
        statements = parse_script(sql, self._session.check_stop)
        if not statements:
            raise QueryError("The query is empty.")
        self._last_statement = statements[-1]
        self.statement_type = _statement_type(statements)
        try:
            with self._session.translating():
                self._block(statements)
        except _Jump as jump:
            if jump.statement.name != "RETURN":
                raise QueryError(
                    f"{jump.statement.name} is not inside its loop.", jump.statement.meta["start"]
                ) from None

    @property
    def _scope(self) -> Scope:
        return queries.outermost_scope(self._environment)

    def _block(self, statements: Sequence[Clause]) -> None:
        outer = set(self._environment.variables)
        self._count_step()
        try:
            for position, statement in enumerate(statements):
                with located(statement):
                    if (
                        statement.name == "DECLARE"
                        and position
                        and statements[position - 1].name not in ("DECLARE", "SET SYSTEM")
                    ):
                        raise QueryError("DECLARE is allowed only at the start of a script or block.")
                    self._count_step()
                    self._environment.views.start_statement()
                    self._statement(statement)
        finally:
            for name in set(self._environment.variables) - outer:
                del self._environment.variables[name]

    def _count_step(self) -> None:
        self._session.check_stop()
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise QueryError(f"The script has not ended after {_MAX_STEPS:,} steps.")

    def _statement(self, statement: Clause) -> None:
        parts = statement.args
        match statement.name:
            case "QUERY":
                self._query(statement)
            case "DECLARE":
                self._declare(statement)
            case "SET":
                self._assign(parts["names"], self._value(parts["value"]), is_tuple=bool(parts.get("is_tuple")))
            case "SET SYSTEM":
                self._set_system_variable(parts["variable"], self._text(parts["value"]))
            case "IF" | "CASE":
                taken = (
                    each for each in statement.expressions if each.name == "ELSE" or self._holds(each.args["condition"])
                )
                self._block(next(taken, Clause(this="ELSE")).expressions)
            case "BEGIN" | "LOOP" | "WHILE" | "REPEAT" | "FOR":
                with self._catching("BREAK", statement):
                    self._repeat(statement)
            case "BREAK" | "CONTINUE" | "RETURN":
                raise _Jump(statement)
            case "RAISE":
                raise QueryError(self._text(parts["value"]))
            case "ASSERT" if not self._holds(parts["condition"]):
                raise QueryError(self._text(parts["value"]) if parts.get("value") else "Assertion failed.")
            case "EXECUTE":
                self._execute(statement)
            case "CREATE":
                self.target, has_room = self._environment.scratch.place_for(statement)
                if has_room:
                    is_unread = self._is_dry and statement is self._last_statement
                    create(statement, self.target, self._environment, has_rows=not is_unread)
            case "DROP":
                self.target = self._environment.scratch.drop(statement)

    def _query(self, statement: Clause) -> None:
        sql, columns = results.final_query(self._scope.query(statement.args["query"]), "result")
        self.explanation = sql + _BY_MINUTE * self._environment.views.reads_minutes

        def rows() -> Iterator[Row]:
            with located(statement), self._environment.views.at_coarsest_grain():
                yield from results.converted(columns, self._session.stream(sql, is_frugal=self._is_frugal))

        if self._is_dry:
            self._session.run(f"DESCRIBE {sql}")
            self.answer = Answer(columns, iter(()))
        elif not self._only_explains:
            self.answer = Answer(columns, rows() if statement is self._last_statement else self._spool.keep(rows()))

    def _value(self, node: exp.Expr) -> Value:
        return self._scope.value(node)

    def _text(self, node: exp.Expr) -> str:
        text = self._session.constant(coerce(self._value(node), types.STRING), "The text")
        if text is None:
            raise QueryError("This text must not be NULL.")
        return str(text)

    def _holds(self, node: exp.Expr) -> bool:
        self._environment.views.start_statement()
        return bool(self._session.run(f"SELECT {self._scope.condition(node).sql}")[0][0])

    def _kept(self, value: Value) -> Value:
        """The value, computed now."""
        value = settled(value)
        if not value.type.members and value.type not in (types.INTERVAL, types.SKETCH):
            return values.constant(self._session.constant(value, "A variable"), value.type)
        name = self._environment.new_alias()
        self._session.set_variable(name, f"(SELECT {value.sql})")
        return values.plain(f"CAST(getvariable('{name}') AS {value.type.duckdb})", value.type)

    def _declare(self, statement: Clause) -> None:
        value = self._value(statement.args["value"]) if statement.args.get("value") else values.NULL
        kept = self._kept(coerce(value, statement.args["to"].this) if statement.args.get("to") else value)
        for name in statement.args["names"]:
            self._add_variable(name, kept)

    def _add_variable(self, name: str, value: Value) -> None:
        if name.lower() in self._environment.variables:
            raise QueryError(f"The variable {name} is already declared.")
        self._environment.variables[name.lower()] = value

    def _assign(self, names: list[str], value: Value, *, is_tuple: bool) -> None:
        variables = self._environment.variables
        if unknown := [name for name in names if name.lower() not in variables]:
            raise QueryError(f"The variable {unknown[0]} is not declared.")
        wanted = [variables[name.lower()].type for name in names]
        kept = self._kept(coerce(value, types.struct_of((None, each) for each in wanted) if is_tuple else wanted[0]))
        members = map(self._kept, values.fields(kept)) if is_tuple else [kept]
        variables.update(zip(map(str.lower, names), members, strict=True))

    def _set_system_variable(self, name: str, text: str) -> None:
        scratch = self._environment.scratch
        if name == "location":
            self._environment.views.default_region = text.lower()
        elif name == "dataset_id":
            scratch.default_dataset = text
        elif name == "time_zone":
            self._environment.time_zone = default_zone(text)
        elif name == "dataset_project_id" and scratch.space.is_shared and text != scratch.project:
            raise unsupported("setting @@dataset_project_id to another project. Write that before each dataset")
        elif name not in ("query_label", "reservation", "dataset_project_id"):
            raise unsupported(f"setting @@{name}")

    @contextmanager
    def _catching(self, word: str, statement: Clause) -> Iterator[None]:
        try:
            yield
        except _Jump as jump:
            target = jump.statement.args.get("target")
            is_meant = target == statement.args.get("label") if target else statement.name != "BEGIN"
            if jump.statement.name != word or not is_meant:
                raise

    def _repeat(self, statement: Clause) -> None:
        for _ in self._rounds(statement):
            with self._catching("CONTINUE", statement):
                self._block(statement.expressions)

    def _rounds(self, statement: Clause) -> Iterator[None]:
        if statement.name == "FOR":
            yield from self._each_row(statement.args["variable"], statement.args["query"])
            return
        while statement.name != "WHILE" or self._holds(statement.args["condition"]):
            yield
            if statement.name == "BEGIN" or (statement.name == "REPEAT" and self._holds(statement.args["until"])):
                return

    def _each_row(self, variable: str, query: exp.Expr) -> Iterator[None]:
        table, row_type, count = self._numbered_rows(query)
        self._add_variable(variable, values.NULL)
        try:
            for number in range(1, count + 1):
                row = Value(f"(SELECT content FROM {table} WHERE number = {number})", row_type)
                self._environment.variables[variable.lower()] = self._kept(row)
                yield
        finally:
            self._environment.variables.pop(variable.lower(), None)

    def _numbered_rows(self, query: exp.Expr) -> tuple[str, types.Type, int]:
        relation, table = self._scope.query(query), self._environment.new_alias()
        rows, row = relation.opened("result"), row_of(results.final_columns(relation, "result"))
        numbered = f"SELECT row_number() OVER ({order_by(rows.order)}) AS number, {row.sql} AS content FROM {rows.sql}"
        return table, row.type, self._session.run(f"CREATE TEMP TABLE {table} AS {numbered}")[0][0]

    def _execute(self, statement: Clause) -> None:
        sql = self._text(statement.args["value"])
        given: dict[str, Value] = {}
        for position, each in enumerate(statement.expressions or [], 1):
            value = self._kept(self._value(each.unalias()))
            given |= {f"?{position}": value, (each.alias or each.name).lower(): value}
        parameters = {
            name: value._replace(literal=value.known) if value.type == types.STRING else value
            for name, value in given.items()
        }
        into = statement.args.get("names")
        try:
            inner = parse_script(sql, self._session.check_stop)
            if len(inner) != 1 or inner[0].name not in (("QUERY",) if into else ("QUERY", "CREATE", "DROP", "ASSERT")):
                raise QueryError("EXECUTE IMMEDIATE takes one query, CREATE, DROP or ASSERT, and INTO takes a query.")
            with self._environment.isolated(parameters):
                if not into:
                    self._block(inner)
                    return
                table, row_type, _ = self._numbered_rows(inner[0].args["query"])
        except QueryError as error:
            message = f"In the SQL that EXECUTE IMMEDIATE ran: {error.pointing_into(sql)}"
            raise QueryError(message, kind=error.kind) from None
        self._assign(into, Value(f"(SELECT content FROM {table})", row_type), is_tuple=True)


def _statement_type(statements: Sequence[Clause]) -> str:
    """In BigQuery's words, for which temporary functions before a statement make no script."""
    *earlier, last = statements
    if any(each.args.get("kind") != "FUNCTION" or not each.args.get("is_temporary") for each in earlier):
        return "SCRIPT"
    if last.name not in ("CREATE", "DROP"):
        return {"QUERY": "SELECT", "ASSERT": "ASSERT"}.get(last.name, "SCRIPT")
    is_filled = last.args["kind"] == "TABLE" and last.args.get("query")
    return f"{last.name}_{last.args['kind']}{'_AS_SELECT' if is_filled else ''}"
