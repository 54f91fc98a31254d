"""Columns, fields and subscripts."""

from sqlglot import exp

from slotbook._googlesql import types, values
from slotbook._googlesql.clauses.scope import Scope
from slotbook._googlesql.errors import QueryError, located, suggestion
from slotbook._googlesql.functions import arrays, json_functions
from slotbook._googlesql.rows import named_fields
from slotbook._googlesql.syntax.nodes import Call
from slotbook._googlesql.values import Value

_POSITIONS = ("OFFSET", "ORDINAL", "SAFE_OFFSET", "SAFE_ORDINAL")
_WITHOUT_BRACKETS = ("CURRENT_DATE", "CURRENT_DATETIME", "CURRENT_TIME", "CURRENT_TIMESTAMP")


def implied_name(node: exp.Expr) -> str | None:
    """The name that a select item or a struct's field has."""
    while isinstance(node, exp.Paren):
        node = node.this
    if isinstance(node, exp.Alias):
        return node.alias
    if isinstance(node, exp.Column) and node.name.upper() not in _WITHOUT_BRACKETS:
        return node.name
    return node.expression.name if isinstance(node, exp.Dot) else None


def path(node: exp.Expr, scope: Scope) -> Value:
    """A name and the fields after it. Under GROUP BY, the path or a start of it must be a key."""
    steps: list[exp.Expr] = []
    while isinstance(node, exp.Dot):
        steps.insert(0, node.expression)
        node = node.this
    if not isinstance(node, exp.Column):
        value, grouping = scope.aside().value(node), None
    elif found := scope.find(node.name):
        value, grouping = found
    elif node.name.upper() in _WITHOUT_BRACKETS:
        value, grouping = scope.environment.call(node.name.upper(), []), None
    else:
        raise scope.unrecognized(node.name)
    for step in (None, *steps):
        if step is not None:
            with located(step):
                value = _field(value, step.name, scope).computed_from([value])
        if grouping and (key := grouping.key(value)):
            value, grouping = key, None
    if grouping:
        written = ".".join(part.name for part in (node, *steps))
        raise QueryError(f"{scope.clause} refers to {written}, which is neither grouped nor aggregated.")
    return value


def _field(value: Value, name: str, scope: Scope) -> Value:
    if value.type == types.JSON:
        return json_functions.member(value, values.literal(name, types.STRING))
    if value.type.kind != "STRUCT":
        hint = " Use UNNEST to read an array's elements." if value.type.kind == "ARRAY" else ""
        raise QueryError(f"Cannot read the field {name} of a value of type {value.type.kind}.{hint}")
    matches = [member.value for member in named_fields(value) if member.is_called(name)]
    if len(matches) > 1:
        raise QueryError(f"The name {name} is ambiguous.")
    if not matches:
        hint = scope.environment.views.elsewhere(name) or suggestion(name, filter(None, value.type.names))
        raise QueryError(f"There is no column or field named {name} here.{hint}")
    return matches[0]._replace(literal=None)


def subscript(node: exp.Bracket, scope: Scope) -> Value:
    container = scope.value(node.this)
    position, mode = node.expressions[0], "OFFSET"
    if isinstance(position, Call) and position.name.upper() in _POSITIONS and len(position.expressions) == 1:
        position, mode = position.expressions[0], position.name.upper()
    if len(node.expressions) > 1:
        raise QueryError("A subscript takes one value.")
    index = scope.value(position)
    if container.type == types.JSON:
        return json_functions.member(container, index)
    if container.type.kind == "STRUCT" and index.type == types.INT64 and index.literal is not None:
        offset = int(index.literal) - mode.endswith("ORDINAL")
        if not 0 <= offset < len(container.type.members):
            raise QueryError(f"Field position {index.literal} is out of bounds.")
        return values.fields(container)[offset]
    return arrays.element_at(container, index, mode)
