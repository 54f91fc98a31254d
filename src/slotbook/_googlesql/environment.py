"""Everything outside a query's text that its names can mean."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions import registry
from slotbook._googlesql.functions.zones import default_zone
from slotbook._googlesql.scratch import Scratch
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.space import Created
from slotbook._googlesql.values import Value
from slotbook._googlesql.views import Views


class Environment:
    def __init__(
        self, session: Session, settings: Settings, scratch: Scratch | None = None, views: Views | None = None
    ) -> None:
        self.session = session
        self.settings = settings
        self.views = views or Views(session, settings)
        self.scratch = scratch or Scratch()
        self.scratch.project, self.scratch.default_dataset = settings.project, settings.default_dataset
        self.parameters = {name.lower(): value for name, value in settings.parameters.items()}
        self.variables: dict[str, Value] = {}
        self.time_zone = default_zone(settings.time_zone) if settings.time_zone else None  # None is UTC
        self._aliases = count(1)

    def new_alias(self) -> str:
        return f"t{next(self._aliases)}"

    def call(
        self, name: str, arguments: Sequence[Value], named: Mapping[str, Value] | None = None, *, is_safe: bool = False
    ) -> Value:
        if name in registry.FROM_OUTSIDE:
            return self._from_outside(name, arguments)
        if is_safe:
            return values.tried(arguments, lambda *bound: registry.call(name, bound, named, self.time_zone))
        return registry.call(name, arguments, named, self.time_zone)

    def system_variable(self, name: str) -> Value:
        if name.lower() == "time_zone":
            return self.time_zone or values.constant("UTC", types.STRING)
        if name.lower() != "project_id":
            raise unsupported(f"the system variable @@{name}")
        scope = self.views.scope(self.settings.project)
        if scope["project_id"] is None:
            raise QueryError("@@project_id needs a current project. Choose it with --project.")
        return values.constant(scope["project_id"], types.STRING)

    @contextmanager
    def isolated(self, parameters: Mapping[str, Value]) -> Iterator[None]:
        """For dynamic SQL and for a view's query, which see none of the script's variables."""
        outer = self.variables, self.parameters
        self.variables, self.parameters = {}, dict(parameters)
        try:
            yield
        finally:
            self.variables, self.parameters = outer

    @contextmanager
    def as_created(self, created: Created) -> Iterator[None]:
        """The names in a view or function that outlasts its run mean what they did there, whoever uses it."""
        if created.defaults is None:
            yield
            return
        views, (project, dataset, region) = self.views, created.defaults
        outer = views.project, views.default_region
        views.project, views.default_region = project, region
        try:
            with self.isolated({}), self.scratch.as_created_in(project, dataset):
                yield
        finally:
            views.project, views.default_region = outer

    def _from_outside(self, name: str, arguments: Sequence[Value]) -> Value:
        if arguments and name in ("SESSION_USER", "CURRENT_TIMESTAMP"):
            raise QueryError(f"{name} takes no arguments.")
        if name == "SESSION_USER":
            if self.settings.principal is None:
                raise QueryError("SESSION_USER needs a user. Name one with --as EMAIL.")
            self.views.reads_principal = True
            return values.constant(self.settings.principal, types.STRING)
        now = values.constant(self.views.clock, types.TIMESTAMP)
        return registry.call(name.removeprefix("CURRENT_"), [now, *arguments], zone=self.time_zone)
