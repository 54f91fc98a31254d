"""The loggers through which the library says what it is doing. Only the command line prints."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from slotbook._controls import printable, printable_lines

LOGGER = "slotbook"
PROGRESS_LOGGER = "slotbook.progress"
DBT_LOGGER = "slotbook.dbt"

logging.getLogger(LOGGER).addHandler(logging.NullHandler())


def log_warning(text: str) -> None:
    logging.getLogger(LOGGER).warning("%s", printable_lines(text))


def log_dbt_line(line: str, *, is_asked_for: bool) -> None:
    """What dbt says unasked is trouble."""
    logging.getLogger(DBT_LOGGER).log(logging.INFO if is_asked_for else logging.WARNING, "%s", printable_lines(line))


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yields a function that names the current step of long work, at INFO. One record at DEBUG marks the end."""
    logger = logging.getLogger(PROGRESS_LOGGER)
    try:
        yield lambda step: logger.info("%s", printable(step))
    finally:
        logger.debug("Ended")
