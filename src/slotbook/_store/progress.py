"""Tells on standard error what long work is doing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from slotbook._controls import printable

_QUIET_SECONDS = 10


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yields a function that names the current step: a spinner on a terminal, else a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as status:
            yield lambda step: status.update(Text(printable(step)))
        return

    last_line = time.monotonic()

    def print_step(step: str) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _QUIET_SECONDS:
            print(f"{printable(step)} ...", file=sys.stderr)
            last_line = time.monotonic()

    yield print_step
