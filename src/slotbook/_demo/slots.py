"""The slots that the reservations held for their jobs, as RESERVATIONS_TIMELINE tells them."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from slotbook._demo.company import ADMIN_PROJECT, START, WAREHOUSE, Reservation

_STEP = 50


def autoscaled(reservation: Reservation, slot_ms: NDArray[np.float64]) -> NDArray[np.int64]:
    """The slots above the baseline, in a row of 60 seconds for each minute. Each new peak is held for a minute."""
    needed = np.ceil(np.clip(slot_ms / 1000 - reservation.baseline, 0, reservation.autoscale_max) / _STEP)
    held = np.zeros(len(needed), np.int64)
    held_until = 0
    for second in np.flatnonzero(needed).tolist():
        steps = needed[second]
        if steps > held[second - 1]:
            held_until = second + 60
            held[second:held_until] = steps
        elif second >= held_until:
            held[second] = steps
    return _STEP * held.reshape(-1, 60)


def timeline(reservation: Reservation, minutes: NDArray[np.int64]) -> pa.Table:
    count = len(minutes)
    constants = {
        "region": "us",
        "project_id": ADMIN_PROJECT,
        "project_number": WAREHOUSE.number,
        "reservation_id": reservation.id,
        "reservation_name": reservation.name,
        "edition": "ENTERPRISE",
        "ignore_idle_slots": True,
        "slot_capacity": reservation.baseline,
        "slots_assigned": reservation.baseline,
        "slots_max_assigned": reservation.baseline,
    }
    autoscale = [pa.array(minutes[:, -1]), pa.repeat(reservation.autoscale_max, count)]
    return pa.table(
        {
            "period_start": pa.array(round(START.timestamp()) + 60 * np.arange(count), pa.timestamp("s", "UTC")),
            **{name: pa.repeat(value, count) for name, value in constants.items()},
            "autoscale": pa.StructArray.from_arrays(autoscale, ["current_slots", "max_slots"]),
            "period_autoscale_slot_seconds": minutes.sum(axis=1),
        }
    )
