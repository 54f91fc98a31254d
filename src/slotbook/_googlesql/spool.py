"""Rows set aside for later, on disk once there are many."""

import pickle
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

Row = tuple[Any, ...]

_BYTES_IN_MEMORY = 4 * 2**20


class Spool:
    """The file has no name, so only this process can write what it unpickles."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115

    def keep(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Reads all the rows now, in place of any kept before."""
        self._file.seek(0)
        self._file.truncate()
        count = 0
        for row in rows:
            pickle.dump(row, self._file)
            count += 1
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(count))

    def close(self) -> None:
        self._file.close()
