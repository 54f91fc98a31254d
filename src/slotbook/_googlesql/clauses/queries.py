"""Whole queries: WITH, set operations, ORDER BY and LIMIT."""

from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from slotbook._googlesql import values
from slotbook._googlesql.clauses import common_tables, expressions, from_clause, pipes, select
from slotbook._googlesql.clauses.rows import ONE_ROW, Named, Relation, order_by, project
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import is_written_out, unified
from slotbook._googlesql.errors import QueryError, located
from slotbook._googlesql.syntax.nodes import Query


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
            relation = limited(relation, node.args["limit"], outer)
        if operators:
            relation, outer = pipes.translate(operators, relation.opened(outer.environment.new_alias()), outer)
    return relation._replace(sql=common_tables.prefixed(relation.sql, outer.definitions[inherited:]))


def limited(relation: Relation, limit: exp.Expr, outer: Scope) -> Relation:
    alias, constants = outer.environment.new_alias(), outer.reading(ONE_ROW, "LIMIT")
    rows = relation.opened(alias)
    sql = f"SELECT * FROM {rows.sql}{order_by(rows.order)}"
    sql += f" LIMIT {expressions.count_of(limit.expression, constants, 'LIMIT')}"
    if offset := limit.args.get("offset"):
        sql += f" OFFSET {expressions.count_of(offset, constants, 'OFFSET')}"
    return relation._replace(sql=sql)


def _body(node: exp.Expr, outer: Scope, order: Sequence[exp.Expr]) -> Relation:
    with located(node):
        if isinstance(node, exp.Select):
            rows = from_clause.translate(node.args["from_"], outer) if node.args.get("from_") else ONE_ROW
            return select.translate(node, rows, outer, order)
        if isinstance(node, exp.SetOperation):
            relation = set_operation(node, [translate(operand, outer) for operand in node.expressions], outer)
        else:
            relation = translate(node, outer)
        if not order:
            return relation
        alias = outer.environment.new_alias()
        rows = relation.opened(alias)
        keys = select.sort_keys(order, rows.columns, replace(outer.reading(rows, "ORDER BY"), windows={}))
        columns = [
            Named(old.name, cell) for old, cell in zip(relation.columns, relation.column_values(alias), strict=True)
        ]
        return project(rows._replace(order=keys), columns)._replace(is_value_table=relation.is_value_table)


def set_operation(node: exp.Expr, operands: list[Relation], outer: Scope) -> Relation:
    operator = f"{node.args['kind']} {node.args['quantifier']}"
    if operator in ("INTERSECT ALL", "EXCEPT ALL"):
        raise QueryError(f"BigQuery has no {operator}. Write {node.args['kind']} DISTINCT.")
    aliases = [outer.environment.new_alias() for _ in operands]
    # A literal takes the type of its column, as NULL does in SELECT NULL UNION ALL SELECT 'a'.
    inputs = [
        [
            column if is_written_out(column.value) else Named(column.name, cell)
            for column, cell in zip(operand.columns, operand.column_values(alias), strict=True)
        ]
        for operand, alias in zip(operands, aliases, strict=True)
    ]
    if node.args.get("side"):
        inputs = _by_name(inputs, node.args["side"], node.args.get("on"))
    if len(counts := {len(columns) for columns in inputs}) > 1:
        raise QueryError(f"The queries in {operator} have {' and '.join(map(str, sorted(counts)))} columns.")
    by_column = [
        unified([cell.value for cell in cells], f"The values in column {position} of {operator}")
        for position, cells in enumerate(zip(*inputs, strict=True), 1)
    ]
    if node.args["quantifier"] == "DISTINCT" and any(cells[0].type.contains("JSON") for cells in by_column):
        raise QueryError(f"{operator} does not support JSON columns.")
    selects = [
        f"SELECT {', '.join(f'{cells[n].sql} AS c{c}' for c, cells in enumerate(by_column))} "
        f"FROM ({operand.sql}) AS {alias}"
        for n, (operand, alias) in enumerate(zip(operands, aliases, strict=True))
    ]
    columns = [
        Named(old.name, values.plain("", cells[0].type)) for old, cells in zip(inputs[0], by_column, strict=True)
    ]
    return Relation(f"\n{operator}\n".join(selects), columns, [], operands[0].is_value_table)


def _by_name(inputs: list[list[Named]], side: str, chosen: list[str] | None) -> list[list[Named]]:
    indexed = [{(column.name or "").lower(): column for column in columns} for columns in inputs]
    if any("" in index or len(index) < len(columns) for index, columns in zip(indexed, inputs, strict=True)):
        raise QueryError("To match columns by name, each needs a name of its own.")
    spellings = {key: column.name for index in reversed(indexed) for key, column in index.items()}
    everywhere = [key for key in indexed[0] if all(key in index for index in indexed)]
    anywhere = list(dict.fromkeys(key for index in indexed for key in index))
    available = {"FULL": anywhere, "LEFT": list(indexed[0])}.get(side, everywhere)
    keys = [name.lower() for name in chosen] if chosen else available
    if odd := [key for key in keys if key not in available] + [
        k for k in anywhere if side == "STRICT" and k not in keys
    ]:
        raise QueryError(f"Column {odd[0]} is not in every query of the set operation.")
    if not keys:
        raise QueryError("The queries of the set operation have no column name in common.")
    return [[index.get(key, Named(spellings[key], values.NULL)) for key in keys] for index in indexed]
