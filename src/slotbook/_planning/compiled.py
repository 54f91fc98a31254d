"""Compiles the loops that visit every second. They let other threads run meanwhile."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

# A signed index is tested for counting from the end, and a signed division for its sign. That doubles a tight loop.
unsigned = np.uint64

_Loop = TypeVar("_Loop", bound=Callable[..., Any])


def compiled(loop: _Loop) -> _Loop:
    try:
        return cast(_Loop, numba.njit(cache=True, nogil=True, error_model="numpy")(loop))
    except RuntimeError:  # no folder to cache in, as in a read-only container
        return cast(_Loop, numba.njit(nogil=True, error_model="numpy")(loop))
