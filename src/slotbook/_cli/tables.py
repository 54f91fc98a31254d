"""`slotbook tables`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import format_option, store_option


@click.command(cls=StoreCommand)
@format_option
@store_option
def tables(output_format: str, store_path: Path) -> None:
    """List what can be queried, and the question that each table answers."""
    print_answer(Store(store_path).tables(), output_format)
