"""Makes commands on one store take turns: many readers, or one writer."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from slotbook._errors import SlotbookError
from slotbook._output import warn

_DEFAULT_TIMEOUT_SECONDS = "1800"
_POLL_SECONDS = 0.1


class Wait:
    """Paces the retries of one wait. It says once who is waited for, and gives up at $SLOTBOOK_LOCK_TIMEOUT."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._has_spoken = False

    def pause(self, holder: str) -> None:
        setting = os.environ.get("SLOTBOOK_LOCK_TIMEOUT") or _DEFAULT_TIMEOUT_SECONDS
        if not setting.isdecimal():
            raise SlotbookError(f"SLOTBOOK_LOCK_TIMEOUT is {setting!r}. Set it to a whole number of seconds.")
        if time.monotonic() - self._started >= int(setting):
            raise SlotbookError(
                f"The store is still held by {holder} after {setting} s. Set SLOTBOOK_LOCK_TIMEOUT to wait longer."
            )
        if not self._has_spoken:
            warn(f"Waiting for the store, which is held by {holder}.")
            self._has_spoken = True
        time.sleep(_POLL_SECONDS)


def check_system() -> None:
    """The lock, the links to input files and the swap of an open warehouse all rely on POSIX."""
    try:
        import fcntl  # noqa: F401
    except ImportError:
        raise SlotbookError(
            "slotbook does not run on Windows itself. Install and run it in WSL, the Windows Subsystem for Linux, "
            "which `wsl --install` sets up."
        ) from None


@contextmanager
def locked(store: Path, *, exclusive: bool) -> Iterator[int]:
    """Locks the folder itself, so that reading writes nothing. The system frees the lock when its process dies.

    Yields the descriptor: a child process that inherits it keeps the store locked for as long as it lives.
    """
    descriptor = os.open(store, os.O_RDONLY)
    holder_file = store / "lock-holder"
    try:
        wait = Wait()
        while not _try_lock(descriptor, exclusive):
            wait.pause(_holder(holder_file))
        if exclusive:
            command = " ".join([Path(sys.argv[0]).name, *sys.argv[1:2]])
            with suppress(OSError):  # a full disk must not stop the command that would free space
                holder_file.write_text(f"process {os.getpid()} ({command})")
        try:
            yield descriptor
        finally:
            if exclusive:
                holder_file.unlink(missing_ok=True)
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int, exclusive: bool) -> bool:
    import fcntl

    try:
        fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _holder(holder_file: Path) -> str:
    try:
        return holder_file.read_text() or "a command that is changing it"
    except FileNotFoundError:
        return "a command that is reading it"
