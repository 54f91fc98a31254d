"""`slotbook rebuild`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._cli.command import StoreCommand
from slotbook._cli.options import store_option, verbose_option
from slotbook._output import say
from slotbook._wording import counted


@click.command(cls=StoreCommand)
@click.option(
    "--project-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Build with your own copy of the dbt project, now and on every later load.",
)
@click.option("--no-project-dir", is_flag=True, help="Go back to the dbt project that ships with slotbook.")
@store_option
@verbose_option
def rebuild(project_dir: Path | None, no_project_dir: bool, store_path: Path, verbose: bool) -> None:
    """Make a new warehouse from the archive, and swap it in."""
    result = Store(store_path).rebuild(project_dir=project_dir, no_project_dir=no_project_dir, verbose=verbose)
    models = f" with the models in {result.project_dir}" if result.project_dir else ""
    say(f"Rebuilt the warehouse from {counted(result.batch_count, 'batch', 'batches')}{models}.")
