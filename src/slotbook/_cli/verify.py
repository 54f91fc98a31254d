"""`slotbook verify`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._cli.command import StoreCommand
from slotbook._cli.messages import print_warnings
from slotbook._cli.options import store_option
from slotbook._output import say
from slotbook._wording import byte_size, counted


@click.command(cls=StoreCommand)
@store_option
def verify(store_path: Path) -> None:
    """Read the whole archive, and fail if any of it is missing or changed.

    Each damaged batch is named, with the files that mend it when they are loaded again. The store is left as it is.
    """
    result = Store(store_path).verify()
    batches, records = counted(result.batch_count, "batch", "batches"), counted(result.record_count, "record")
    say(f"The archive is whole: {batches}, {records}, {byte_size(result.byte_count)}.")
    print_warnings(result.warnings)
