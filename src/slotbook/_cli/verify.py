"""`slotbook verify`."""

from pathlib import Path

import click

from slotbook._cli.options import store_option
from slotbook._output import say, warn
from slotbook._store import Store
from slotbook._wording import byte_size, counted, listed


@click.command()
@store_option
def verify(store_path: Path) -> None:
    """Read the whole archive, and fail if any of it is missing or changed.

    Each damaged batch is named, with the files that mend it when they are loaded again. The store is left as it is.
    """
    batches = Store(store_path).verify()
    records = counted(sum(each.record_count for each in batches), "record")
    size = byte_size(sum(each.byte_count for each in batches))
    say(f"The archive is whole: {counted(len(batches), 'batch', 'batches')}, {records}, {size}.")
    if old := [each for each in batches if each.unchecked_before]:
        warn(
            f"{'Batch' if len(old) == 1 else 'Batches'} {listed([str(each.batch) for each in old])} had no checksums "
            f"before {max(each.unchecked_before or '' for each in old)}. Every record can be read and the counts are "
            "right, but a value that changed before then would not show."
        )
