"""Patterns across the statements of a script, which cost storage. Each rule yields the statements to point at."""

from collections.abc import Iterator

from sqlglot import exp


def temp_table_not_dropped(statements: list[exp.Expr]) -> Iterator[exp.Expr]:
    """A lone statement may be one step of a script, and a procedure or dynamic SQL may drop anything."""
    may_drop = any(isinstance(node, exp.Command) and node.name in ("CALL", "EXECUTE") for node in statements)
    if len(statements) > 1 and not may_drop:
        yield from (create for create, is_dropped in _creations(statements) if _is_temporary(create) and not is_dropped)


def table_created_then_dropped(statements: list[exp.Expr]) -> Iterator[exp.Expr]:
    """With IF NOT EXISTS, the table may be older than the script."""
    for create, is_dropped in _creations(statements):
        is_external = create.find(exp.ExternalProperty)
        if is_dropped and not (_is_temporary(create) or is_external or create.args.get("exists")):
            yield create


def _creations(statements: list[exp.Expr]) -> Iterator[tuple[exp.Create, bool]]:
    """The last CREATE of each table, and whether a DROP follows it."""
    tables: dict[tuple[str, ...], tuple[exp.Create, bool]] = {}
    for statement in statements:
        if statement.args.get("kind") != "TABLE":
            continue
        if isinstance(statement, exp.Create) and (table := statement.this.find(exp.Table)):
            tables[_name(table)] = (statement, False)
        elif isinstance(statement, exp.Drop):
            for name in tables.keys() & map(_name, statement.find_all(exp.Table)):
                tables[name] = (tables[name][0], True)
    yield from tables.values()


def _name(table: exp.Table) -> tuple[str, ...]:
    if table.db.upper() in ("", "_SESSION"):
        return (table.name.lower(),)
    return tuple(part.name for part in table.parts)


def _is_temporary(create: exp.Create) -> bool:
    return create.find(exp.TemporaryProperty) is not None
