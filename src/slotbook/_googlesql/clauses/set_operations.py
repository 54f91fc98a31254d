"""UNION, INTERSECT and EXCEPT."""

from sqlglot import exp

from slotbook._googlesql import values
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.coercion import is_written_out, unified
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.rows import Named, Relation


def combined(node: exp.Expr, operands: list[Relation], outer: Scope) -> Relation:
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
