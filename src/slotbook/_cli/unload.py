"""`slotbook unload`."""

from pathlib import Path

import click

from slotbook import Store, UnloadResult
from slotbook._cli.command import StoreCommand, printing_what_was_done
from slotbook._cli.options import store_option, verbose_option
from slotbook._output import say


@click.command(cls=StoreCommand)
@click.argument("batch", type=click.IntRange(min=1))
@click.option("--purge", is_flag=True, help="Also erase the batch's records from the archive. This cannot be undone.")
@store_option
@verbose_option
def unload(batch: int, purge: bool, store_path: Path, verbose: bool) -> None:
    """Withdraw a batch, such as one loaded with the wrong --region.

    `slotbook status` lists the batches. The warehouse is rebuilt from the others.
    """
    with printing_what_was_done(_print_outcome):
        _print_outcome(Store(store_path).unload(batch, purge=purge, verbose=verbose))


def _print_outcome(result: UnloadResult) -> None:
    batch = result.batch
    if result.is_erased:
        say(f"Erased batch {batch}.")
    else:
        say(f"Withdrew batch {batch}. Its records stay in the archive until `slotbook unload {batch} --purge`.")
