"""The functions that exist only with OVER."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

from slotbook._googlesql import values
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.functions.aggregation import Aggregation
from slotbook._googlesql.types import FLOAT64, INT64, Type
from slotbook._googlesql.values import Value

_RANKS = {"ROW_NUMBER": INT64, "RANK": INT64, "DENSE_RANK": INT64, "PERCENT_RANK": FLOAT64, "CUME_DIST": FLOAT64}
_FRAMED = ("FIRST_VALUE", "LAST_VALUE", "NTH_VALUE")
_PERCENTILES = ("PERCENTILE_CONT", "PERCENTILE_DISC")


def check_window(function: str, *, has_order: bool, has_frame: bool) -> None:
    if function not in WINDOW_FUNCTIONS:
        return
    if has_frame and function not in _FRAMED:
        raise QueryError(f"{function} takes no window frame.")
    if function != "ROW_NUMBER" and has_order == (function in _PERCENTILES):
        raise QueryError(f"The window of {function} {'takes no' if has_order else 'needs'} ORDER BY.")


def _rank(result: Type, call: Aggregation) -> Value:
    call.taking("")
    return call.of(call.name.lower(), "", result)


def _count_argument(call: Aggregation, value: Value, least: int) -> int:
    count = call.constant(value)
    if count is None or count < least:
        raise QueryError(f"{call.name} needs a number of {least} or more.")
    return int(count)


def _tile(call: Aggregation) -> Value:
    return call.of("ntile", str(_count_argument(call, call.taking("INT64")[0], 1)), INT64)


def _neighbour(call: Aggregation) -> Value:
    value, *rest = call.taking("T", "T INT64", "T INT64 T")
    arguments = [value.sql, str(_count_argument(call, rest[0], 0) if rest else 1), *(each.sql for each in rest[1:])]
    return call.of(call.name.lower(), ", ".join(arguments), value.type)


def _framed(call: Aggregation) -> Value:
    value, *rest = call.taking("ANY INT64" if call.name == "NTH_VALUE" else "ANY")
    arguments = ", ".join([value.sql, *(str(_count_argument(call, each, 1)) for each in rest)])
    return call.of(call.name.lower(), f"{arguments}{' IGNORE NULLS' * (call.nulls == 'IGNORE')}", value.type)


def _percentile(call: Aggregation) -> Value:
    is_continuous = call.name == "PERCENTILE_CONT"
    if call.nulls == "RESPECT" or (is_continuous and call.arguments and call.arguments[0].type.kind == "NUMERIC"):
        raise unsupported(f"{call.name} with RESPECT NULLS, or over NUMERIC")
    value, fraction = call.taking("FLOAT64 FLOAT64" if is_continuous else "ANY FLOAT64")
    share = call.constant(fraction)
    if share is None or not 0 <= share <= 1:
        raise QueryError(f"{call.name} needs a percentile from 0 to 1.")
    return call.of(
        f"quantile_{'cont' if is_continuous else 'disc'}",
        f"{value.sql}, {values.constant(share, FLOAT64).sql}",
        value.type,
    )


WINDOW_FUNCTIONS: Mapping[str, Callable[[Aggregation], Value]] = MappingProxyType(
    {name: partial(_rank, result) for name, result in _RANKS.items()}
    | {"NTILE": _tile, "LAG": _neighbour, "LEAD": _neighbour}
    | dict.fromkeys(_FRAMED, _framed)
    | dict.fromkeys(_PERCENTILES, _percentile)
)
