"""Works out which assignments to drop and create, so that routed work moves and all other work stays.

A job takes the first assignment of its type on the way from its project up to the organization. At each level, one for
its user comes before one for everyone. Reservations stand here as their keys, and on demand as None.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

from slotbook._planning.changes import Assignment, Changes, Route
from slotbook._planning.statements.names import (
    ON_DEMAND,
    Address,
    Directory,
    Scope,
    new_id,
    principal_identifier,
    scope_of,
)

_State = dict[Scope, str | None]


@dataclass(frozen=True)
class Step:
    """Drops `old`, then assigns the scope to `new`. Either may be absent.

    `unexplained` is where the jobs ran, if no loaded assignment sent them there.
    """

    scope: Scope
    old: Assignment | None
    new: Address | None
    unexplained: Address | None = None

    @property
    def new_id(self) -> str:
        words = f"{self.scope.assignee.partition('/')[2]}-{self.scope.job_type}"
        return new_id(words, *self.scope, self.new.id if self.new else None)


@dataclass(frozen=True)
class Obstacle:
    """An assignment that BigQuery would refuse. The scope stays as it is."""

    scope: Scope
    target: Address | None
    reason: str


@dataclass(frozen=True)
class Moves:
    """`overrides` are the routes that only their jobs can take, by naming the target.

    `occupied` has the keys of reservations that may still hold work which the plan takes out of them.
    """

    steps: list[Step]
    obstacles: list[Obstacle]
    overrides: list[Route]
    occupied: set[str]


def moves(changes: Changes) -> Moves:
    return _Mover(changes).moves()


def is_routing(assignment: Assignment) -> bool:
    """A deleted user runs nothing, and cannot be assigned again."""
    return assignment.principal != "unknown_or_deleted_user"


def _key(reservation_id: str | None) -> str | None:
    return reservation_id.lower() if reservation_id else None


class _Mover:
    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.directory = Directory(changes)
        self.dropped = {each.key for each in changes.today} - {each.key for each in changes.wanted}
        self.standard = {each.key for each in changes.wanted if each.edition == "standard"}
        self.held = {scope_of(each): each for each in changes.assignments if is_routing(each)}
        self.today: _State = {scope: _key(each.reservation_id) for scope, each in self.held.items()}
        self.after: _State = {scope: self._heir(key) for scope, key in self.today.items()}
        self.shared = [scope for scope in self.held if not scope.is_project]
        self.principals: dict[Scope, set[str]] = defaultdict(set)
        for scope in self.held:
            if scope.principal:
                self.principals[scope._replace(principal=None)].add(scope.principal)
        self.above = {scope.assignee: list[str]() for scope in self.shared if scope.assignee.startswith("org")}
        for project, ancestors in changes.ancestors.items():
            line = [f"projects/{project}", *ancestors]
            self.above |= {level: line[depth + 1 :] for depth, level in enumerate(line)}
        # An assignment to none is kept in the admin project of the reservation that it keeps the work out of.
        self.avoided: dict[Scope, str] = {}
        self.unexplained: dict[Scope, str] = {}
        self.obstacles: dict[Scope, Obstacle] = {}
        self.overrides: list[Route] = []
        self.occupied: set[str | None] = set()

    def moves(self) -> Moves:
        for scope in sorted(self.shared, key=self._depth):
            self._bequeath(scope)
        routes: dict[Scope, list[Route]] = {s._replace(principal=None): [] for s in self.held if s.is_project}
        for route in self._routes():
            routes.setdefault(Scope(f"projects/{route.project_id}", route.job_type), []).append(route)
        for scope in sorted(routes):
            self._route_project(scope, routes[scope])
        stuck = (self._outcomes(self.after, scope) for scope in self.obstacles)
        occupied = self.occupied.union(self.unexplained.values(), *stuck)
        return Moves(self._steps(), [*self.obstacles.values()], self.overrides, {key for key in occupied if key})

    def _routes(self) -> list[Route]:
        """Jobs are only known as BACKGROUND, but an assignment may be for one kind of them."""
        kinds = sorted({scope.job_type for scope in self.held if scope.job_type.startswith("BACKGROUND_")})
        routes = []
        for route in dict.fromkeys(self.changes.routes):
            scope, source = Scope(f"projects/{route.project_id}", route.job_type), _key(route.source)
            narrower = [
                replace(route, job_type=kind)
                for kind in kinds
                if route.job_type == "BACKGROUND"
                and source in self._outcomes(self.today, scope._replace(job_type=kind))
                if any(each.job_type == kind for each in self._candidates(self.today, scope._replace(job_type=kind)))
            ]
            routes += narrower if narrower and source not in self._outcomes(self.today, scope) else [route, *narrower]
        return routes

    def _route_project(self, everyone: Scope, routes: list[Route]) -> None:
        whole = [route for route in routes if not route.principal and not route.selector]
        now = self._outcomes(self.today, everyone)
        # A project that ran in several places can have a route from each. Its assignment follows that of today's.
        main = min(whole, key=lambda route: _key(route.source) not in now, default=None)
        if main and _key(main.source) != _key(main.target):
            self._send(everyone, _key(main.source), _key(main.target))
        else:
            self._bequeath(everyone)
        is_changed = self.after.get(everyone, "") != self.today.get(everyone, "")

        taken = {main}
        personal: dict[str, tuple[str | None, str | None]] = {}
        for principal, source in self._assigned_principals(everyone).items():
            route = next((route for route in whole if _key(route.source) == source), None)
            personal[principal] = source, _key(route.target) if route else self._heir(source)
            taken.add(route)
        for route in routes:
            if route.principal and not route.selector and (user := principal_identifier(route.principal)):
                if is_changed or _key(route.source) != _key(route.target) or user in personal:
                    personal[user] = _key(route.source), _key(route.target)
                taken.add(route)
        for principal, (source, target) in sorted(personal.items()):
            self._send(everyone._replace(principal=principal), source, target)

        for route in routes:
            if route not in taken and (is_changed or _key(route.source) != _key(route.target)):
                self._leave_to_jobs(everyone, route)

    def _leave_to_jobs(self, everyone: Scope, route: Route) -> None:
        source = _key(route.source)
        is_known = everyone in self.after or source in self._outcomes(self.today, everyone)
        meanwhile = self._expected(everyone, source) if is_known else {source}
        if meanwhile != {_key(route.target)}:
            self.overrides.append(route)
            if route.selector or route.principal:
                self.occupied |= meanwhile

    def _assigned_principals(self, everyone: Scope) -> dict[str, str | None]:
        """Where the project's users run whom an assignment of their own sends there today."""
        found: dict[str, str | None] = {}
        for level in [everyone.assignee, *self.above.get(everyone.assignee, [])]:
            here = everyone._replace(assignee=level)
            found = {user: self.today[here._replace(principal=user)] for user in self.principals[here]} | found
            if here in self.today:
                break
        return found

    def _heir(self, key: str | None) -> str | None:
        return _key(self.changes.successors.get(key)) if key in self.dropped else key

    def _bequeath(self, scope: Scope) -> None:
        if self.today.get(scope) in self.dropped:
            self._settle(scope, self.after[scope])

    def _send(self, scope: Scope, source: str | None, target: str | None) -> None:
        if scope in self.today:
            self.after[scope] = target
            if self.today[scope] != target:
                self._settle(scope, target)
        elif source and source not in self._outcomes(self.today, scope):
            # What is not loaded may be inherited, so only an assignment of its own is sure to move the work.
            if not target or self._outcomes(self.after, scope) != {target}:
                self.avoided[scope] = source
                self._assign(scope, target)
                if not scope.principal:
                    self.unexplained[scope] = source
        elif self._expected(scope, source) != {target}:
            self._settle(scope, target)

    def _settle(self, scope: Scope, target: str | None) -> None:
        """Assigns the scope, unless it is to be on demand and would inherit nothing else."""
        self.after.pop(scope, None)
        users = [] if scope.principal else [each.principal for each in self.shared if each.job_type == scope.job_type]
        covered = [scope._replace(principal=user) for user in {scope.principal, *users}]
        inherited = [
            key for each in covered if each not in self.after for key in self._outcomes(self.after, each) if key
        ]
        if inherited:
            self.avoided[scope] = self.today.get(scope) or min(inherited)
        if target or inherited:
            self._assign(scope, target)

    def _assign(self, scope: Scope, target: str | None) -> None:
        if not target and scope.job_type != "QUERY":
            reason = "only QUERY jobs can be assigned to none, and without an assignment these may inherit another"
        elif target in self.standard and not scope.is_project:
            reason = "Standard edition takes no folder or organization"
        elif target in self.standard and scope.job_type not in ("QUERY", "PIPELINE"):
            reason = "Standard edition takes only QUERY and PIPELINE jobs"
        else:
            self.after[scope] = target
            return
        self.obstacles[scope] = Obstacle(scope, self.directory[target] if target else None, reason)
        if scope in self.today:
            self.after[scope] = self.today[scope]

    def _candidates(self, state: _State, scope: Scope) -> list[Scope]:
        """The assignment that applies to the scope, or if its place is unknown, all that might."""
        for level in [scope.assignee, *self.above.get(scope.assignee, [])]:
            for principal in (scope.principal, None):
                if (found := Scope(level, scope.job_type, principal)) in state:
                    return [found]
        possible = [] if scope.assignee in self.above else self.shared
        fitting = [s for s in possible if s in state and s.job_type == scope.job_type]
        is_narrow = scope.job_type.startswith("BACKGROUND_")
        fallback = self._candidates(state, scope._replace(job_type="BACKGROUND")) if is_narrow else []
        return [s for s in fitting if s.principal in (None, scope.principal)] + fallback

    def _outcomes(self, state: _State, scope: Scope) -> set[str | None]:
        candidates = self._candidates(state, scope)
        is_certain = scope.assignee in self.above or any(each.assignee == scope.assignee for each in candidates)
        return {state[each] for each in candidates} | (set() if candidates and is_certain else {None})

    def _expected(self, scope: Scope, source: str | None) -> set[str | None]:
        """Where the scope will run. If its place is unknown, where it ran tells what it inherits."""
        causes = [each for each in self._candidates(self.today, scope) if self.today[each] == source]
        if causes and set(causes) <= set(self._candidates(self.after, scope)):
            return {self.after[each] for each in causes}
        return self._outcomes(self.after, scope)

    def _depth(self, scope: Scope) -> tuple[bool, float, bool, str]:
        depth = len(self.above[scope.assignee]) if scope.assignee in self.above else float("inf")
        return scope.is_project, depth, scope.principal is not None, str(scope)

    def _steps(self) -> list[Step]:
        """The narrowest are assigned first and removed last, so that no work passes through a third reservation."""
        changed = [s for s in self.today | self.after if self.today.get(s, "") != self.after.get(s, "")]
        scopes = sorted({*changed, *self.unexplained}, key=self._depth)
        assigned = sorted((s for s in scopes if s in self.after), key=lambda s: (not s.is_project, not s.principal))
        steps = [self._step(scope) for scope in assigned + [s for s in scopes if s not in self.after]]
        leftovers = [
            a for a in self.changes.assignments if not is_routing(a) and _key(a.reservation_id) in self.dropped
        ]
        return steps + [Step(scope_of(each), each, None) for each in leftovers]

    def _step(self, scope: Scope) -> Step:
        target, source = self.after.get(scope), self.unexplained.get(scope)
        new = self.directory[target] if target else None
        if scope in self.after and not target:
            new = Address(self.directory[self.avoided[scope]].admin_project_id, self.changes.region, ON_DEMAND)
        return Step(scope, self.held.get(scope), new, self.directory[source] if source else None)
