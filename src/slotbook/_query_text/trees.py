"""What the rules ask of a parsed statement."""

from collections.abc import Iterator

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

Source = exp.Expr | Scope


class Statement:
    def __init__(self, tree: exp.Expr) -> None:
        self.tree = tree
        self.roots: list[Scope] = []
        self.scopes: list[Scope] = []
        for node in tree.walk(prune=lambda node: isinstance(node, exp.Query)):
            if isinstance(node, exp.Query) and (scopes := traverse_scope(node)):
                self.scopes += scopes
                self.roots.append(scopes[-1])
        self.selects = [scope for scope in self.scopes if isinstance(scope.expression, exp.Select)]
        self._readers: set[int] = set()
        for scope in self.scopes:  # each comes after those that it reads
            if any(self.is_stored(source, scope) for source in inputs(scope)):
                self._readers.add(id(scope.expression))

    def is_stored(self, source: Source, scope: Scope) -> bool:
        """Whether its rows come from a table, and not from an array or from constants, which cost nothing to read."""
        return self.reads_table(source.expression) if isinstance(source, Scope) else is_table(source, scope)

    def reads_table(self, query: exp.Expr) -> bool:
        return id(query) in self._readers or id(query.unnest()) in self._readers


def named_inputs(scope: Scope) -> list[tuple[exp.Expr, str, Source]]:
    """What FROM and its joins name, in order: each as it is written, its alias, and the table or query behind it."""
    return [(node, name, _source(node, scope)) for name, node in scope.references]


def _source(node: exp.Expr, scope: Scope) -> Source:
    if isinstance(node, exp.Table):
        return node if node.db else scope.cte_sources.get(node.name, node)
    # Subqueries without an alias all have the same name.
    return next((child for child in scope.table_scopes if child.expression is node.unnest()), node)


def inputs(scope: Scope) -> list[Source]:
    return [*scope.set_operation_scopes, *(source for _, _, source in named_inputs(scope))]


def is_table(source: Source, scope: Scope) -> bool:
    """Not a function, a view of metadata, or the array `o.items` of an outer query's row."""
    if not isinstance(source, exp.Table) or not isinstance(source.this, exp.Identifier):
        return False
    if "INFORMATION_SCHEMA" in f"{source.db}.{source.name}".upper():
        return False
    first_part = source.parts[0].name.lower()
    outer: Scope | None = scope if source.db else None
    while outer:
        if any(name.lower() == first_part and node is not source for name, node in outer.references):
            return False
        outer = outer.parent
    return True


def filters(node: exp.Expr) -> list[exp.Expr]:
    """The conditions that a row must all meet, in the WHERE of a query, UPDATE or DELETE, or in the ON of a MERGE."""
    where = node.args.get("where")
    condition = node.args.get("on") if isinstance(node, exp.Merge) else where and where.this
    if not isinstance(condition, exp.Expr):
        return []
    return [part for part in _operands(condition) if not isinstance(part, exp.And | exp.Paren)]


def _operands(condition: exp.Expr) -> Iterator[exp.Expr]:
    return condition.dfs(prune=lambda part: not isinstance(part, exp.And | exp.Paren))


def own_nodes(node: exp.Expr) -> Iterator[exp.Expr]:
    """All that is below a node, down to its subqueries but not into them."""
    return node.dfs(prune=lambda part: part is not node and isinstance(part, exp.Query))


def own_columns(node: exp.Expr) -> list[exp.Column]:
    return [] if isinstance(node, exp.Query) else [part for part in own_nodes(node) if isinstance(part, exp.Column)]


def is_aggregated(query: exp.Expr) -> bool:
    """An aggregate function with OVER keeps every row."""
    parts = (
        part
        for column in query.expressions
        for part in column.dfs(prune=lambda part: isinstance(part, exp.Query | exp.Window))
    )
    return bool(query.args.get("group")) or any(isinstance(part, exp.AggFunc) for part in parts)


def is_whole_number(node: exp.Expr | None, number: int) -> bool:
    return isinstance(node, exp.Literal) and not node.is_string and node.name == str(number)


def has_limit(query: exp.Expr, number: int) -> bool:
    limit = query.args.get("limit")
    return limit is not None and is_whole_number(limit.args.get("expression"), number)
