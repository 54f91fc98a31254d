"""What the rules ask of a parsed statement."""

from collections.abc import Iterator

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

Source = exp.Expr | Scope
COMPARISONS = (exp.EQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Between)


class Statement:
    """Nodes are held by id, as SQLGlot takes two that are spelled alike for one."""

    def __init__(self, tree: exp.Expr) -> None:
        self.tree = tree
        self.roots: list[Scope] = []
        self.scopes: list[Scope] = []  # each comes after those that it reads or holds
        for node in tree.walk(prune=lambda node: isinstance(node, exp.Query)):
            if isinstance(node, exp.Query) and (scopes := traverse_scope(node)):
                self.scopes += scopes
                self.roots.append(scopes[-1])
        self.selects = [scope for scope in self.scopes if isinstance(scope.expression, exp.Select)]
        self._tables = {id(table) for table in _stored_tables(self.scopes)}
        self._readers: set[int] = set()
        for scope in self.scopes:
            if any(map(self.is_stored, inputs(scope))):
                self._readers.add(id(scope.expression))

    def is_table(self, source: Source) -> bool:
        return id(source) in self._tables

    def is_stored(self, source: Source) -> bool:
        """Whether its rows come from a table, and not from an array or from constants, which cost nothing to read."""
        return self.reads_table(source.expression) if isinstance(source, Scope) else self.is_table(source)

    def reads_table(self, query: exp.Expr) -> bool:
        return id(query) in self._readers or id(query.unnest()) in self._readers


def _stored_tables(scopes: list[Scope]) -> Iterator[exp.Table]:
    """Not a function, a view of metadata, or the array `o.items` of an outer query's row."""
    outer_names: dict[Scope | None, frozenset[str]] = {}
    for scope in reversed(scopes):
        names = outer_names.get(scope.parent, frozenset())
        if scope.parent and (scope.is_subquery or scope.is_udtf):
            names |= {name.lower() for name, _ in scope.parent.references}
        outer_names[scope] = names
        for table in inputs(scope):
            if isinstance(table, exp.Table) and isinstance(table.this, exp.Identifier):
                is_array = table.db and table.parts[0].name.lower() in names
                if not is_array and "INFORMATION_SCHEMA" not in f"{table.db}.{table.name}".upper():
                    yield table


def inputs(scope: Scope) -> list[Source]:
    if isinstance(scope.expression, exp.Subquery):  # a whole query in parentheses
        return list(scope.table_scopes)
    return [*scope.set_operation_scopes, *(source for _, _, source in named_inputs(scope))]


def named_inputs(scope: Scope) -> list[tuple[exp.Expr, str, Source]]:
    """What FROM and its joins name, in order: each as it is written, its alias, and the table or query behind it."""
    subqueries = {id(child.expression): child for child in scope.table_scopes}  # not by alias, as some have none
    found: list[tuple[exp.Expr, str, Source]] = []
    for name, node in scope.references:
        if not isinstance(node, exp.Table):
            found.append((node, name, subqueries.get(id(node.unnest()), node)))
        elif not isinstance(node.find_ancestor(exp.From, exp.Join, exp.Func), exp.Func):  # not a function's argument
            found.append((node, name, node if node.db else scope.cte_sources.get(node.name, node)))
    return found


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
