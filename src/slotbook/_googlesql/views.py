"""INFORMATION_SCHEMA names to the marts, with their region, scope and permission. The marts decide; this only asks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from duckdb.sqltypes import DuckDBPyType

from slotbook._googlesql import types, values
from slotbook._googlesql.errors import QueryError, denied, nearest, not_found, suggestion, unsupported
from slotbook._googlesql.holdings import Holdings
from slotbook._googlesql.rows import Named
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.storage_holdings import StorageHoldings
from slotbook._googlesql.types import quoted
from slotbook._googlesql.values import text_sql
from slotbook._googlesql.view_names import View
from slotbook._wording import counted

_ALL_HISTORY_DAYS = 100_000


class StoredTable(NamedTuple):
    sql: str
    stored_types: dict[str, DuckDBPyType]

    def columns(self, alias: str, session: Session) -> list[Named]:
        columns = []
        for name, stored in self.stored_types.items():
            of_type = types.warehouse_type(stored, name)
            sql = f"{alias}.{quoted(name)}"
            if stored != session.duckdb_type(of_type):
                sql = f"CAST({sql} AS {of_type.duckdb})"
            columns.append(Named(name, values.plain(sql, of_type)))
        return columns


class _Read(NamedTuple):
    view: View
    project: str | None
    region: str | None
    is_region_implied: bool = False


class Views:
    def __init__(self, session: Session, settings: Settings) -> None:
        self.project = settings.project
        self.default_region = settings.region
        self.marts_read: set[str] = set()
        self.reads_principal = False
        self._session = session
        self._holdings = Holdings(session)
        self._storage = StorageHoldings(session)
        self._reads: list[_Read] = []
        self._mart_warnings: list[str] = []
        self._settings = settings
        self._statement_projects: list[str | None] = []
        self._scopes: dict[tuple[str, str | None], dict[str, Any]] = {}
        self._regions_read: dict[View, set[str | None]] = {}
        self._timelines: list[str] = []  # the SQL of those that the statement reads
        self._minute_sums = 0
        self._copies = 0
        self._project_sql = ""
        self._use_project(settings.project)
        session.set_variable("slotbook_principal", values.constant(settings.principal, types.STRING).sql)
        if settings.as_of:
            session.set_variable("slotbook_as_of", values.constant(settings.as_of, types.TIMESTAMP).sql)
        if settings.all_history:
            session.set_variable("slotbook_retention_days", str(_ALL_HISTORY_DAYS))

    @cached_property
    def clock(self) -> datetime:
        """Read once and then pinned, so that every statement sees one time."""
        moment: datetime = self._settings.as_of or self.scope(self._settings.project)["clock"]
        self._session.set_variable("slotbook_as_of", values.constant(moment, types.TIMESTAMP).sql)
        return moment

    @cached_property
    def _views(self) -> dict[str, View]:
        sql = "SELECT view_name, mart, scope FROM slotbook.information_schema_views"
        return self._session.remembered("views", lambda: {row[0]: View(*row) for row in self._session.run(sql)})

    def scope(self, project: str | None, view: View | None = None) -> dict[str, Any]:
        """The row of current_scope, or of the scope that this view goes by, with that project current."""
        mart = "current_storage_scope" if view and view.shows_storage else "current_scope"
        if (mart, project) not in self._scopes:
            self._use_project(project)
            self._scopes[mart, project] = self._session.run(f"SELECT scope FROM slotbook.{mart} AS scope")[0][0]
            self._use_project([*self._statement_projects, self._settings.project][0])
        return self._scopes[mart, project]

    def read_ahead(self) -> None:
        """Reads what a query of any view would. A failure comes again in its turn, and can then point into the SQL."""
        with suppress(QueryError):
            _ = self._views, self.clock, self.scope(self.project), self._session.relations(), self._holdings.last_jobs

    def reads_a_view(self) -> bool:
        return bool(self._regions_read)

    def start_statement(self) -> None:
        self._statement_projects, self._timelines, self._minute_sums = [], [], 0

    def is_timeline(self, from_sql: str) -> bool:
        return from_sql.rpartition(" AS ")[0] in self._timelines

    def note_minute_sum(self) -> None:
        self._minute_sums += 1

    @property
    def reads_minutes(self) -> bool:
        """The grain is the session's, so minutes stand for seconds only if that suits each table of the statement."""
        return 0 < self._minute_sums == len(self._statement_projects)

    @contextmanager
    def at_coarsest_grain(self) -> Iterator[None]:
        if not self.reads_minutes:
            yield
            return
        self._session.set_variable("slotbook_sums_minutes", "true")
        yield
        self._session.set_variable("slotbook_sums_minutes", "false")  # after a failure, the session runs nothing more

    def table(self, path: list[str]) -> StoredTable:
        *qualifiers, name = path
        if qualifiers and qualifiers[-1].upper() == "INFORMATION_SCHEMA":
            return self._view(qualifiers[:-1], qualifiers[-1], name)
        is_in_project = len(path) == 3 and not path[0].lower().startswith("region-")
        if (len(path) == 2 or is_in_project) and (stored_types := self._session.columns(*path[-2:])):
            project = path[0] if is_in_project else self.project
            self.refuse_if_strict(path)
            self.marts_read.add(name.lower())
            if name.upper() in self._views:
                self._note_mart(path[-2].lower(), self._views[name.upper()], project)
            sql = ".".join(map(quoted, ("warehouse", *path[-2:])))
            return self._as_project(project, StoredTable(sql, stored_types))
        known = self._session.run("SELECT 'slotbook.' || name FROM (SHOW TABLES FROM warehouse.slotbook)")
        is_ours = not qualifiers or nearest(qualifiers[-1], ["slotbook"]) is not None
        hint = f" Did you mean INFORMATION_SCHEMA.{name.upper()}?" if name.upper() in self._views else ""
        hint = hint or suggestion(f"slotbook.{name}", (each for (each,) in known), 0.75 if is_ours else 0.95)
        hint = hint or " Your own BigQuery tables are not in the store." * (not is_ours)
        raise not_found(f"Table not found: {'.'.join(path)}.{hint} `slotbook tables` lists what can be queried.")

    def refuse_if_strict(self, path: list[str]) -> None:
        if self._settings.strict:
            raise QueryError(f"{'.'.join(path)} exists only in slotbook, so --strict refuses it.")

    def elsewhere(self, column: str) -> str:
        """A sentence that names the sibling views that have the column, or nothing."""
        views_read = [view for view in self._regions_read if not view.shows_slots]
        read, subjects = [view.name for view in views_read], {view.subject for view in views_read}
        related = [view for view in self._views.values() if view.subject in subjects] if subjects else []
        having = [view.name for view in related if column.lower() in self._all_regions(view).stored_types]
        if not having or set(having) & set(read):
            return ""
        siblings = [view for view in having if ("TIMELINE" in view) == ("TIMELINE" in read[-1])] or having
        return f" {read[-1]} has no such column, but {', '.join(siblings)} {'has' if len(siblings) == 1 else 'have'}."

    def warnings(self) -> list[str]:
        """What a reader of the answer should know about the views that it came from."""
        lines = [*self._mart_warnings, *(line for read in dict.fromkeys(self._reads) for line in self._lacks(read))]
        principal = self._settings.principal
        if principal and (self.reads_principal or any(read.view.needs_principal for read in self._reads)):
            lines.append(self._holdings.about_user(principal))
        return [line for line in dict.fromkeys(lines) if line]

    def _lacks(self, read: _Read) -> Iterator[str | None]:
        view, project, region, is_region_implied = read
        if project and (meant := self._holdings.region_meant_by(project)):
            yield f"{project} is a region, not a project. Did you mean --region {meant}?"
        else:
            yield self._holdings.about_project(project)
        if view.shows_storage:
            yield from self._storage.about(view, self.scope(project, view), region, is_region_implied)
            return
        if view.shows_slots:
            yield self._holdings.about_reservations(project, region)
            return
        owner = project if view.scope == "project" else None
        yield self._holdings.about_jobs(owner, region)
        if newest := self._holdings.newest_if_all_expired(owner, region):
            yield (
                f"The newest job for {view.name} is from {newest:%Y-%m-%d}, and the views show "
                f"{counted(self.scope(project)['retention_days'], 'day')}. "
                "Add --all-history, or set the clock with --as-of."
            )

    def _view(self, qualifiers: list[str], schema: str, name: str) -> StoredTable:
        if schema != "INFORMATION_SCHEMA" or (name not in self._views and name.upper() in self._views):
            raise not_found(f"View names are case-sensitive. Did you mean INFORMATION_SCHEMA.{name.upper()}?")
        if name not in self._views:
            hint = suggestion(name, self._views) or " `slotbook tables` lists those that it has."
            raise not_found(f"slotbook has no view INFORMATION_SCHEMA.{name}.{hint}")
        view = self._views[name]
        project, region = self._place(qualifiers, name)
        is_region_implied = region is None and view.implied_region is not None
        region = region or view.implied_region
        self._reads.append(_Read(view, project, region, is_region_implied))
        self._regions_read.setdefault(view, set()).add(region)
        self._check_strictly(name, region)
        _ = self.clock
        self._check_access(view, project)
        table = self._as_project(project, self._in_region(view, region) if region else self._all_regions(view))
        if view.mart.startswith("jobs_timeline"):
            self._timelines.append(table.sql)
        return table

    def _in_region(self, view: View, region: str) -> StoredTable:
        """The region's own model, which an analyst may have edited. Only a region with no data has none."""
        schema = "region_" + region.replace("-", "_")
        if "_" not in region and (stored_types := self._session.columns(schema, view.name)):
            return StoredTable(f"warehouse.{quoted(schema)}.{quoted(view.name.lower())}", stored_types)
        everywhere = self._all_regions(view)
        return everywhere._replace(sql=f"(FROM {everywhere.sql} WHERE region = {text_sql(region)})")

    def _all_regions(self, view: View) -> StoredTable:
        sql = f"slotbook.{quoted(view.mart)}"
        stored_types = self._session.columns("slotbook", view.mart) or {}
        return StoredTable(sql, {name: stored for name, stored in stored_types.items() if name != "region"})

    def _place(self, qualifiers: list[str], view: str) -> tuple[str | None, str | None]:
        """The project and the region that a view's name asks for."""
        region = self.default_region
        if qualifiers and (named := re.fullmatch("region-(.+)", qualifiers[-1].lower())):
            qualifiers, region = qualifiers[:-1], named[1]
        for place, name in enumerate(qualifiers):
            if meant := self._holdings.region_meant_by(name):
                path = "".join(f"`{each}`." for each in (*qualifiers[:place], *qualifiers[place + 1 :]))
                raise not_found(
                    f"{name} is not a project or dataset here. "
                    f"Did you mean {path}`region-{meant}`.INFORMATION_SCHEMA.{view}?"
                )
        if len(qualifiers) > 1:
            raise unsupported(f"a dataset before {view}. Write `project`.`region-us`.INFORMATION_SCHEMA.{view}")
        return qualifiers[0] if qualifiers else self.project, region

    def _note_mart(self, schema: str, view: View, project: str | None) -> None:
        """A mart answers where its view would refuse, so the refusal becomes a warning."""
        region = schema.removeprefix("region_").replace("_", "-") if schema.startswith("region_") else None
        self._reads.append(_Read(view, project, region))
        if problem := self._problem(view, project):
            is_wider = not view.shows_slots and self.scope(project, view)[f"has_many_{view.level}s"]
            is_wider = is_wider and not (view.needs_principal and not self._settings.principal)
            extent = f"is not narrowed to one {view.level}" if is_wider else "is empty"
            self._mart_warnings.append(f"{schema}.{view.name.lower()} {extent}. {problem}")

    def _check_strictly(self, view: str, region: str | None) -> None:
        regions = sorted({each or "" for read in self._regions_read.values() for each in read})
        if self._settings.strict and region is None:
            raise QueryError(f"BigQuery needs a region before {view}: write `region-us`.INFORMATION_SCHEMA.{view}.")
        if self._settings.strict and len(regions) > 1:
            raise QueryError(f"BigQuery runs a query in one region, and this one reads {' and '.join(regions)}.")

    def _check_access(self, view: View, project: str | None) -> None:
        if problem := self._problem(view, project):
            raise QueryError("\n".join(filter(None, [problem, self._holdings.about_project(project)])))
        if principal := self._settings.principal:
            is_refused = f"view_name = {text_sql(view.name)} AND decision != 'allowed'"
            for (message,) in self._session.run(f"SELECT message FROM slotbook.view_access WHERE {is_refused}"):
                user = self._holdings.about_user(principal, counts_policies=True)
                raise denied("\n".join(filter(None, [message, self._holdings.about_project(project), user])))

    def _problem(self, view: View, project: str | None) -> str | None:
        """Why the view has no one answer. It leaves that project current."""
        if view.needs_principal and not self._settings.principal:
            return f"{view.name} shows one user's jobs. Name the user with --as EMAIL."
        # With no export of the view, the warning that says so is of more use than a word on its scope.
        has_scope = not view.shows_slots and not (view.shows_storage and self._storage.lacks(view))
        problem: str | None = self.scope(project, view)[f"{view.level}_problem"] if has_scope else None
        self._use_project(project)
        if view.shows_slots:
            [(problem,)] = self._session.run("SELECT problem FROM slotbook.current_admin_project")
        return problem

    def _as_project(self, project: str | None, table: StoredTable) -> StoredTable:
        """A statement has one current project, its first. The views of any other are copied out beforehand."""
        self._statement_projects.append(project)
        self._use_project(project)
        if project == self._statement_projects[0]:
            return table
        self._copies += 1
        self._session.run(f"CREATE TEMP TABLE other_project_{self._copies} AS FROM {table.sql}")
        self._use_project(self._statement_projects[0])
        return table._replace(sql=f"other_project_{self._copies}")

    def _use_project(self, project: str | None) -> None:
        sql = values.constant(project, types.STRING).sql
        if sql != self._project_sql:
            self._session.set_variable("slotbook_project", sql)
            self._project_sql = sql
