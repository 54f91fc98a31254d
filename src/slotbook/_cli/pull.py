"""`slotbook pull`."""

import re
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import click

from slotbook._cli.load import _SET_ASIDE_STATUS, print_summary
from slotbook._cli.options import Instant, store_option
from slotbook._errors import SlotbookError
from slotbook._output import warn
from slotbook._store import Store


def _project_ids(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    for value in values:
        if not re.fullmatch(r"([a-z0-9.-]+:)?[a-z][a-z0-9_-]*", value):
            raise click.BadParameter(f"{value!r} is not a project id, such as my-project.", param_hint="--project")
    return list(values)


def _base_url(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    try:
        parts = urlsplit(value)
        is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_url = False
    if not is_url:
        raise click.BadParameter(f"{value!r} is not a URL. Write it like http://127.0.0.1:9050.")
    return value.rstrip("/").removesuffix("/bigquery/v2")


@click.command()
@click.option(
    "--project",
    "projects",
    metavar="PROJECT",
    multiple=True,
    required=True,
    callback=_project_ids,
    help="A project whose jobs to fetch. Repeat the flag, or list more ids after it.",
)
@click.argument("more_projects", metavar="[PROJECT]...", nargs=-1, callback=_project_ids)
@click.option("--since", type=Instant(), help="List jobs created from this time. Default: where earlier pulls stopped.")
@click.option("--details", is_flag=True, help="Also fetch each job's plan and timeline: one more request per job.")
@click.option(
    "--endpoint",
    metavar="URL",
    callback=_base_url,
    help="Call this server in place of Google's. One on loopback is sent no credentials.",
)
@store_option
def pull(
    projects: list[str],
    more_projects: list[str],
    since: datetime | None,
    details: bool,
    endpoint: str | None,
    store_path: Path,
) -> None:
    """Fetch job history from BigQuery into the store.

    Lists every user's jobs in every region, follows scripts to their children, re-reads jobs that had not finished, and
    records where each project sits in the organization. The first pull takes all that Google keeps, and later ones
    resume. It uses Application Default Credentials, and needs roles/bigquery.resourceViewer.

    \b
    Examples:
      slotbook pull --project analytics --project etl
      slotbook pull --project analytics --since 2025-06-01 --details
    """
    try:
        from slotbook import _pull
    except ModuleNotFoundError as error:
        raise SlotbookError(
            f"pull needs Google's client library ({error}). Install slotbook with its extra: `pip install '.[pull]'` "
            "in a checkout, or add google-cloud-bigquery to this environment."
        ) from error

    result = _pull.pull(Store(store_path), list(dict.fromkeys(projects + more_projects)), since, details, endpoint)
    for warning in result.warnings:
        warn(f"Warning: {warning}")
    if result.loaded.batch is not None or not result.failures:
        print_summary(result.loaded)
    if result.failures:
        kept = ["What was fetched is kept. Pull again without --since to resume."] if result.loaded.batch else []
        raise SlotbookError("\n".join(result.failures + kept))
    if result.loaded.has_set_aside:
        raise SystemExit(_SET_ASIDE_STATUS)
