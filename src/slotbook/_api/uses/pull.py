"""`Store.pull`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_type_hints
from urllib.parse import urlsplit

from slotbook._api.pull_result import PullResult
from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._api.uses.load import check_nothing_is_set_aside, with_all_warnings
from slotbook._arguments import (
    PULL_PARTS,
    PULL_SCOPES,
    Instant,
    parse_choice,
    parse_instant,
    parse_project,
    parse_region,
)
from slotbook._errors import BadArgumentError, SlotbookError
from slotbook._store import StoreOnDisk


def pull(
    path: Path,
    project: str | Iterable[str],
    *,
    views: str | None,
    region: str | Iterable[str],
    admin_project: str | Iterable[str],
    billing_table: str | None,
    skip: str | Iterable[str],
    since: Instant | None,
    details: bool,
    dry_run: bool,
    endpoint: str | None,
) -> PullResult:
    projects, moment = _project_ids(project), parse_instant(since, "since")
    scope = None if views is None else parse_choice(views, PULL_SCOPES, "views")
    regions = list(dict.fromkeys(map(parse_region, _several(region))))
    admins = [parse_project(each, "admin_project") for each in _several(admin_project)]
    table = None if billing_table is None else _table_id(billing_table)
    skipped = [parse_choice(each, PULL_PARTS, "skip") for each in _several(skip)]
    _check_the_route(
        scope, details, region=regions, admin_project=admins, billing_table=table, skip=skipped, dry_run=dry_run
    )
    if admins and "reservations" in skipped:
        raise BadArgumentError("--admin-project asks for the reservations that this leaves out.", "skip")
    endpoint = None if endpoint is None else _base_url(endpoint)
    try:
        from slotbook import _pull
    except ModuleNotFoundError as error:
        raise SlotbookError(
            f"pull needs Google's client library ({error}). Install slotbook with its extra: `pip install '.[pull]'` "
            "in a checkout, or add google-cloud-bigquery to this environment."
        ) from error

    store = StoreOnDisk(path)
    if scope is None:
        pulled = _pull.pull(store, projects, moment, details, endpoint)
    else:
        request = _pull.Request(scope, projects, regions, admins, table, skipped, moment, dry_run)
        pulled = _pull.pull_views(store, request, endpoint)
    queries = QueryResult(schema_of(get_type_hints(_pull.Query)), pulled.queries)
    result = PullResult(**vars(with_all_warnings(pulled.loaded, store, pulled.warnings)), queries=queries)
    if pulled.failures:
        kept = ["What was fetched is kept. Pull again without --since to resume."] if result.batch else []
        kinds = set(map(type, pulled.failures))
        kind = kinds.pop() if len(kinds) == 1 else SlotbookError
        raise kind("\n".join([*map(str, pulled.failures), *kept]), result=result)
    check_nothing_is_set_aside(result)
    return result


def _check_the_route(scope: str | None, details: bool, **only_with_views: object) -> None:
    if scope is None:
        for argument, value in only_with_views.items():
            if value:
                raise BadArgumentError("It works only with --views. Without that, pull lists jobs.", argument)
    elif details:
        raise BadArgumentError("The views already have each job's plan and timeline.", "details")
    elif not only_with_views["region"]:
        raise BadArgumentError("A view covers one region, so name at least one, such as us.", "region")


def _several(given: str | Iterable[str]) -> list[str]:
    return list(dict.fromkeys([given] if isinstance(given, str) else given))


def _table_id(given: str) -> str:
    """`bq` writes a colon after the project, and SQL puts the name in backticks."""
    pattern = r"((?:[a-z0-9.-]+:)?[a-z][a-z0-9_-]*)[.:](\w+)\.([\w-]+)"
    if isinstance(given, str) and (match := re.fullmatch(pattern, given.strip("`"))):
        return ".".join(match.groups())
    raise BadArgumentError(f"{given!r} is not a table. Write it like my-project.billing.export.", "billing_table")


def _project_ids(given: str | Iterable[str]) -> list[str]:
    projects = _several(given)
    if not projects:
        raise BadArgumentError("Name at least one project.", "project")
    for project in projects:
        if not (isinstance(project, str) and re.fullmatch(r"([a-z0-9.-]+:)?[a-z][a-z0-9_-]*", project)):
            raise BadArgumentError(f"{project!r} is not a project id, such as my-project.", "project")
    return projects


def _base_url(given: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(given)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return given.rstrip("/").removesuffix("/bigquery/v2")
    shown = re.sub(r"(?<=[^/:])/[^/].*", "/...", given)  # the path may be a token
    raise BadArgumentError(f"{shown!r} is not a URL. Write it like http://127.0.0.1:9050.", "endpoint")
