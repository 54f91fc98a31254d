"""Savings for a process that runs one command and ends. They would harm a program that calls the library."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 300_000  # more than a query's imports make, none of which is garbage
_THREAD_TURN_SECONDS = 0.0002  # DuckDB waits this long for Python after each call, while another thread imports

_left_open: list[object] | None = None


def collect_garbage_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def ending_the_process(*, reads_once: bool) -> Iterator[None]:
    """Spares the interpreter its last search for garbage.

    A command that `reads_once`, prints and succeeds frees nothing. Its threads and exit handlers still end first.
    """
    global _left_open
    has_succeeded = False
    if reads_once:
        _left_open = []
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        atexit.register(lambda: _end_now() if has_succeeded else None)
    try:
        yield
    except SystemExit as ending:
        has_succeeded = not ending.code
        raise
    finally:
        if not _left_open:  # DuckDB's threads must not outlive an orderly end
            gc.freeze()


def is_about_to_end() -> bool:
    return _left_open is not None


def leave_open(resource: object) -> None:
    """Keeps it until the process ends. The system frees it sooner than its destructor would."""
    if _left_open is not None:
        _left_open.append(resource)


def _end_now() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    os._exit(0)
