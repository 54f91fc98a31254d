"""Whole queries: their parts in order."""

from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from slotbook._googlesql.clauses import common_tables, expressions, from_clause, ordering, pipes, select, set_operations
from slotbook._googlesql.clauses.scope import Scope, Translator
from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import located
from slotbook._googlesql.rows import ONE_ROW, Named, Relation, project
from slotbook._googlesql.syntax.nodes import Query


def outermost_scope(environment: Environment) -> Scope:
    return Scope(environment, Translator(expressions.translate, translate), "a script's expression")


def translate(node: exp.Expr, outer: Scope) -> Relation:
    if not isinstance(node, Query):
        return _body(node, outer, [])
    inherited = len(outer.definitions)
    if node.args.get("with_"):
        outer = common_tables.define(node.args["with_"], outer)
    operators = node.args.get("pipes") or []
    if isinstance(node.this, exp.From):
        relation, outer = pipes.translate(operators, from_clause.translate(node.this, outer), outer)
    else:
        relation = _body(node.this, outer, node.args["order"].expressions if node.args.get("order") else [])
        if node.args.get("limit"):
            relation = ordering.limited(relation, node.args["limit"], outer)
        if operators:
            relation, outer = pipes.translate(operators, relation.opened(outer.environment.new_alias()), outer)
    return relation._replace(sql=common_tables.prefixed(relation.sql, outer.definitions[inherited:]))


def _body(node: exp.Expr, outer: Scope, order: Sequence[exp.Expr]) -> Relation:
    with located(node):
        if isinstance(node, exp.Select):
            rows = from_clause.translate(node.args["from_"], outer) if node.args.get("from_") else ONE_ROW
            return select.translate(node, rows, outer, order)
        if isinstance(node, exp.SetOperation):
            relation = set_operations.combined(node, [translate(operand, outer) for operand in node.expressions], outer)
        else:
            relation = translate(node, outer)
        if not order:
            return relation
        alias = outer.environment.new_alias()
        rows = relation.opened(alias)
        keys = ordering.sort_keys(order, rows.columns, replace(outer.reading(rows, "ORDER BY"), windows={}))
        columns = [
            Named(old.name, cell) for old, cell in zip(relation.columns, relation.column_values(alias), strict=True)
        ]
        return project(rows._replace(order=keys), columns)._replace(is_value_table=relation.is_value_table)
