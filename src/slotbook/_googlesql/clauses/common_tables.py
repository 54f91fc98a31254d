"""WITH and WITH RECURSIVE."""

from dataclasses import replace

from sqlglot import exp

from slotbook._googlesql import values
from slotbook._googlesql.clauses import set_operations
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import coerce, is_written_out, settled
from slotbook._googlesql.errors import QueryError, located
from slotbook._googlesql.rows import Named, Relation, project
from slotbook._googlesql.syntax.nodes import Path

_MAX_RECURSION = 500  # as in BigQuery


def define(node: exp.Expr, scope: Scope) -> Scope:
    """The scope with the common tables in it."""
    defined = set()
    for table in node.expressions:
        name, alias = table.alias.lower(), scope.environment.new_alias()
        with located(table):
            if name in defined:
                raise QueryError(f"WITH defines {table.alias} twice.")
            defined.add(name)
            is_recursive = node.args["recursive"] and _reads(table.this, name)
            relation = _recursive(table.this, name, scope) if is_recursive else scope.query(table.this)
        scope = replace(scope, definitions=(*scope.definitions, f"{alias} AS ({relation.sql})"))
        scope = _with_table(scope, name, relation._replace(sql=f"SELECT * FROM {alias}"))
    return scope


def prefixed(sql: str, definitions: tuple[str, ...]) -> str:
    return "WITH " + ",\n".join(definitions) + f"\nSELECT * FROM ({sql})" if definitions else sql


def _with_table(scope: Scope, name: str, relation: Relation) -> Scope:
    return replace(scope, common_tables={**scope.common_tables, name: relation})


def _reads(query: exp.Expr, name: str) -> int:
    """How often the query names the table."""
    return sum(".".join(path.expressions).lower() == name for path in query.find_all(Path))


def _recursive(query: exp.Expr, name: str, scope: Scope) -> Relation:
    """Runs the recursion round by round. DuckDB's own has no limit, and an endless one would fill the memory."""
    union = query.this
    is_plain_union = isinstance(union, exp.SetOperation) and not any(map(query.args.get, ("limit", "pipes", "with_")))
    if not is_plain_union or (union.args["kind"], union.args["quantifier"]) != ("UNION", "ALL"):
        raise QueryError("A recursive table must be: a base query UNION ALL a query that reads the table.")
    *bases, step = union.expressions
    is_hidden = any(table.alias.lower() == name for table in step.find_all(exp.CTE))
    if _reads(step, name) > 1 and not is_hidden:  # as in BigQuery, since each round could double the rows
        raise QueryError(f"The recursive query can read {name} only once.")
    base = set_operations.combined(union, [scope.query(each) for each in bases], scope)
    result, latest, alias = (scope.environment.new_alias() for _ in range(3))
    following = _with_table(scope, name, base._replace(sql=f"SELECT * FROM {latest}")).query(step)
    if len(following.columns) != len(base.columns):
        raise QueryError(f"The queries in UNION ALL have {len(base.columns)} and {len(following.columns)} columns.")
    cells = [
        coerce(column.value if is_written_out(column.value) else cell, settled(wanted.value).type)
        for column, cell, wanted in zip(following.columns, following.column_values(alias), base.columns, strict=True)
    ]
    step_sql = project(following.opened(alias)._replace(order=[]), [Named(None, cell) for cell in cells]).sql
    # The rounds run apart from the rest of the query, so each brings the common tables before it.
    session = scope.environment.session
    session.run(f"CREATE TEMP TABLE {latest} AS {prefixed(base.sql, scope.definitions)}")
    session.run(f"CREATE TEMP TABLE {result} AS FROM {latest} LIMIT 0")
    for _ in range(_MAX_RECURSION + 1):
        if session.run(f"INSERT INTO {result} FROM {latest}") == [(0,)]:
            columns = [Named(column.name, values.plain("", column.value.type)) for column in base.columns]
            return base._replace(sql=f"SELECT * FROM {result}", columns=columns)
        session.run(f"CREATE OR REPLACE TEMP TABLE {latest} AS {prefixed(step_sql, scope.definitions)}")
    raise QueryError(f"The recursion has not ended after {_MAX_RECURSION} rounds.")
