"""Shows the library's log on standard error: its warnings, and what long work is doing."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from slotbook._output import warn

if TYPE_CHECKING:
    from rich.status import Status

_QUIET_SECONDS = 10
_PRINTER = "slotbook.printer"


class _Printer(logging.Handler):
    """Progress is a spinner on a terminal, and else a line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.warnings: set[str] = set()
        self._spinner: Status | None = None
        self._last_line: float | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if record.name != "slotbook.progress":
            if record.name == "slotbook":
                self.warnings.add(record.getMessage())
            warn(record.getMessage())
        elif record.levelno == logging.DEBUG:
            self.end_progress()
        elif sys.stderr.isatty():
            self._spin(record.getMessage())
        else:
            self._print_step(record.getMessage())

    def end_progress(self) -> None:
        if self._spinner:
            self._spinner.stop()
        self._spinner = self._last_line = None

    def _spin(self, step: str) -> None:
        from rich.console import Console
        from rich.text import Text

        if self._spinner is None:
            self._spinner = Console(stderr=True).status(Text(step))
            self._spinner.start()
        self._spinner.update(Text(step))

    def _print_step(self, step: str) -> None:
        self._last_line = self._last_line or time.monotonic()
        if time.monotonic() - self._last_line >= _QUIET_SECONDS:
            warn(f"{step} ...")
            self._last_line = time.monotonic()


@contextmanager
def printing_the_log(context: click.Context) -> Iterator[None]:
    logger, printer = logging.getLogger("slotbook"), _Printer()
    context.meta[_PRINTER], usual_level = printer, logger.level
    logger.addHandler(printer)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.setLevel(usual_level)
        logger.removeHandler(printer)
        printer.end_progress()


def print_warnings(warnings: Iterable[str]) -> None:
    """A result's warnings, less those about the store, which were printed as they were logged."""
    printed = click.get_current_context().meta[_PRINTER].warnings
    for warning in warnings:
        if warning not in printed:
            warn(warning)
