"""`slotbook unload`."""

from pathlib import Path

import click

from slotbook._cli.options import store_option, verbose_option
from slotbook._errors import SlotbookError
from slotbook._store import Store


@click.command()
@click.argument("batch", type=click.IntRange(min=1))
@click.option("--purge", is_flag=True, help="Also erase the batch's records from the archive. This cannot be undone.")
@store_option
@verbose_option
def unload(batch: int, purge: bool, store_path: Path, verbose: bool) -> None:
    """Withdraw a batch, such as one loaded with the wrong --region.

    `slotbook status` lists the batches. The warehouse is rebuilt from the others.
    """
    store = Store(store_path)
    with store.writing(verbose=verbose) as writer:
        damaged = writer.unload(batch, purge=purge)
        shortfalls = store.shortfalls(damaged)
    if purge:
        click.echo(f"Erased batch {batch}.")
    else:
        click.echo(f"Withdrew batch {batch}. Its records stay in the archive until `slotbook unload {batch} --purge`.")
    if damaged:
        raise SlotbookError("\n".join(shortfalls))
    store.warn(shortfalls)
