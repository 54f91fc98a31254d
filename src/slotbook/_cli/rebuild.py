"""`slotbook rebuild`."""

from pathlib import Path

import click

from slotbook._cli.options import store_option, verbose_option
from slotbook._errors import SlotbookError
from slotbook._output import say
from slotbook._store import Store
from slotbook._wording import counted


@click.command()
@click.option(
    "--project-dir",
    type=click.Path(path_type=Path, resolve_path=True),
    metavar="DIR",
    help="Build with your own copy of the dbt project, now and on every later load.",
)
@click.option("--no-project-dir", is_flag=True, help="Go back to the dbt project that ships with slotbook.")
@store_option
@verbose_option
def rebuild(project_dir: Path | None, no_project_dir: bool, store_path: Path, verbose: bool) -> None:
    """Make a new warehouse from the archive, and swap it in."""
    if project_dir and no_project_dir:
        raise click.UsageError("Give --project-dir or --no-project-dir, not both.")
    if project_dir and not (project_dir / "dbt_project.yml").is_file():
        raise SlotbookError(f"{project_dir} is not a dbt project: it has no dbt_project.yml.")
    store = Store(store_path)
    with store.writing(verbose=verbose) as writer:
        if project_dir or no_project_dir:
            writer.rebuild_with(project_dir)
        else:
            writer.rebuild()
        batch_count = len(store.archive.batches())
        models = f" with the models in {store.project().path}" if store.project_dir() else ""
    say(f"Rebuilt the warehouse from {counted(batch_count, 'batch', 'batches')}{models}.")
