"""`slotbook pull`."""

from pathlib import Path

import click

from slotbook import LoadResult, Store
from slotbook._cli.command import StoreCommand, printing_what_was_done
from slotbook._cli.load import print_summary
from slotbook._cli.messages import print_warnings
from slotbook._cli.options import store_option


@click.command(cls=StoreCommand)
@click.option(
    "--project",
    metavar="PROJECT",
    multiple=True,
    required=True,
    help="A project whose jobs to fetch. Repeat the flag, or list more ids after it.",
)
@click.argument("more_projects", metavar="[PROJECT]...", nargs=-1)
@click.option("--since", metavar="TIME", help="List jobs created from this time. Default: where earlier pulls stopped.")
@click.option("--details", is_flag=True, help="Also fetch each job's plan and timeline: one more request per job.")
@click.option(
    "--endpoint",
    metavar="URL",
    help="Call this server in place of Google's. One on loopback is sent no credentials.",
)
@store_option
def pull(
    project: tuple[str, ...],
    more_projects: tuple[str, ...],
    since: str | None,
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
    with printing_what_was_done(_print_what_was_kept):
        print_summary(Store(store_path).pull(project + more_projects, since=since, details=details, endpoint=endpoint))


def _print_what_was_kept(result: LoadResult) -> None:
    if result.batch is None and not result.has_set_aside:
        print_warnings(result.warnings)
    else:
        print_summary(result)
