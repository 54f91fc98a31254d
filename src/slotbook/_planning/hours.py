"""Reads from the mart reservation_hours what each reservation held and was billed, hour by hour."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from slotbook._costs.period import literals
from slotbook._planning.compiled import Integers
from slotbook._planning.streams import read_once
from slotbook._planning.workload import Workload
from slotbook._store.database import literal

HOUR_MS = 3_600_000
UNKNOWN = -1


@dataclass(frozen=True)
class Hours:
    """Each array has a row for each reservation asked for, and a column for each hour of the window."""

    is_held: NDArray[np.bool_]
    is_metered: NDArray[np.bool_]
    baseline_slot_ms: Integers
    autoscaled_slot_ms: Integers
    committed_slot_ms: Integers
    max_slots: Integers  # or UNKNOWN


def reservation_hours(workload: Workload) -> str:
    return read_once(workload.db, "reservation_hours")


def read_hours(workload: Workload, keys: Sequence[str]) -> Hours:
    window = workload.window
    start, end = window.utc_bounds
    found = workload.db.execute(
        f"""select list_position([{literals(keys)}]::varchar[], lower(reservation_id)) - 1 as reservation,
            epoch_ms(hour_start - timestamp '{start}') // {HOUR_MS} as hour, max(is_held::int), max(is_metered::int),
            sum(baseline_slot_ms * is_held::int)::bigint, sum(autoscaled_slot_ms * is_held::int)::bigint,
            coalesce(max(committed_slot_ms), 0), coalesce(min(max_slots), {UNKNOWN})
        from {reservation_hours(workload)}
        where region = {literal(workload.region)} and hour_start >= '{start}' and hour_start < '{end}'
            and lower(reservation_id) in ({literals(keys)})
        group by all"""
    ).fetchnumpy()
    reservation, hour, *columns = (np.asarray(column, dtype=np.int64) for column in found.values())
    table = np.zeros((len(columns), len(keys), -(-sum(window.day_minutes) // 60)), dtype=np.int64)
    table[-1] = UNKNOWN
    table[:, reservation, hour] = columns
    return Hours(table[0] > 0, table[1] > 0, *table[2:])
