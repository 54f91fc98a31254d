"""Cuts the time that is due into queries. Every window begins and ends with a whole second."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from slotbook._pull.coverage import Window, merged, within
from slotbook._pull.epoch import epoch_ms, moment

SECOND_MS = 1000
HOUR_MS = 3600 * SECOND_MS
DAY_MS = 24 * HOUR_MS
# A first pull has no models to ask, so this repeats the macro bigquery_retention_days. A test keeps the two equal.
RETENTION_DAYS = 180
RETENTION_MS = RETENTION_DAYS * DAY_MS
NO_END = 2**62
_MOST_RANGES = 100


def whole_seconds(first_ms: int, last_ms: int) -> Window:
    """Equal rows of a bill are told apart by their file, so no second may lie across two."""
    return Window(first_ms - first_ms % SECOND_MS, last_ms - last_ms % SECOND_MS + SECOND_MS - 1)


def month_start(instant_ms: int) -> int:
    return epoch_ms(moment(instant_ms - instant_ms % DAY_MS).replace(day=1))


def few(windows: Iterable[Window]) -> list[Window]:
    """At least the same time, with the nearest windows joined until they fit in one WHERE clause."""
    joined, gap_ms = merged(windows), SECOND_MS
    while len(joined) > _MOST_RANGES:
        gap_ms *= 2
        joined = merged(joined, gap_ms)
    return joined


def in_parts(due: Sequence[Window], rows_by_day: Mapping[int, int], most_rows: int) -> list[list[Window]]:
    """Cuts only at midnight in UTC, so that no daily partition is billed twice, and makes no part without rows."""
    cuts, row_count = [0], 0
    for midnight_ms, count in sorted(rows_by_day.items()):
        if row_count and row_count + count > most_rows:
            cuts.append(midnight_ms)
            row_count = 0
        row_count += count
    return [within(due, Window(first_ms, next_ms - 1)) for first_ms, next_ms in pairwise([*cuts, NO_END + 1])]


def in_halves(due: Sequence[Window], now_ms: int, step_ms: int) -> list[list[Window]]:
    """Cuts at midnight if it can. Gives nothing for a stretch that is no longer than `step_ms`."""
    last_ms = min(due[-1].last_ms, now_ms)
    first_ms = due[0].first_ms or max(0, last_ms - RETENTION_MS)
    for unit_ms in (DAY_MS, step_ms):
        first, last = first_ms // unit_ms, last_ms // unit_ms
        if first < last:
            cut_ms = (first + last + 1) // 2 * unit_ms
            return [within(due, Window(0, cut_ms - 1)), within(due, Window(cut_ms, NO_END))]
    return []
