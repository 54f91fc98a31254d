"""`Store.pull`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from slotbook._api.uses.load import check_nothing_is_set_aside, with_all_warnings
from slotbook._arguments import Instant, parse_instant
from slotbook._errors import BadArgumentError, SlotbookError
from slotbook._load_result import LoadResult
from slotbook._store import Store


def pull(
    path: Path, project: str | Iterable[str], since: Instant | None, details: bool, endpoint: str | None
) -> LoadResult:
    projects, moment = _project_ids(project), parse_instant(since, "since")
    endpoint = None if endpoint is None else _base_url(endpoint)
    try:
        from slotbook import _pull
    except ModuleNotFoundError as error:
        raise SlotbookError(
            f"pull needs Google's client library ({error}). Install slotbook with its extra: `pip install '.[pull]'` "
            "in a checkout, or add google-cloud-bigquery to this environment."
        ) from error

    store = Store(path)
    pulled = _pull.pull(store, projects, moment, details, endpoint)
    result = with_all_warnings(pulled.loaded, store, pulled.warnings)
    if pulled.failures:
        kept = ["What was fetched is kept. Pull again without --since to resume."] if result.batch else []
        kinds = set(map(type, pulled.failures))
        kind = kinds.pop() if len(kinds) == 1 else SlotbookError
        raise kind("\n".join([*map(str, pulled.failures), *kept]), result=result)
    check_nothing_is_set_aside(result)
    return result


def _project_ids(given: str | Iterable[str]) -> list[str]:
    projects = list(dict.fromkeys([given] if isinstance(given, str) else given))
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
    raise BadArgumentError(f"{given!r} is not a URL. Write it like http://127.0.0.1:9050.", "endpoint")
