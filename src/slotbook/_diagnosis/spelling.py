"""Figures at the scale of one job, which can cost a fraction of a cent and take a fraction of a second."""

from decimal import ROUND_HALF_UP, Decimal

from slotbook._costs.period import Row
from slotbook._wording import byte_size

_UNITS = ((2 * 86_400_000, 86_400_000, "days"), (7_200_000, 3_600_000, "hours"), (120_000, 60_000, "minutes"))


def amount(cost: Decimal | None) -> str:
    """Cents, and two digits of anything under ten cents."""
    if cost is None:
        return "unpriced"
    places = max(2, 1 - cost.adjusted()) if cost else 2
    whole, _, fraction = f"{cost.quantize(Decimal(10) ** -places, ROUND_HALF_UP):,f}".partition(".")
    return f"${whole}.{fraction.rstrip('0'):0<2}"


def figure(number: float) -> str:
    """One decimal below a hundred, unless it is 0."""
    return f"{number:,.{0 if number >= 100 else 1}f}".removesuffix(".0")


def elapsed(ms: float | None) -> str:
    if ms is None:
        return "unknown"
    for least, unit, name in _UNITS:
        if ms >= least:
            return f"{figure(ms / unit)} {name}"
    return f"{figure(ms / 1000)} s" if ms >= 1000 else f"{ms:,.0f} ms"


def slot_time(slot_ms: float | None) -> str:
    if slot_ms is None:
        return "unknown"
    unit, name = (3_600_000, "slot-hour") if slot_ms >= 3_600_000 else (1000, "slot-second")
    number = f"{slot_ms / unit:.2g}" if slot_ms < unit else figure(slot_ms / unit)
    return f"{number} {name}{'' if number == '1' else 's'}"


def size(count: float | None) -> str:
    return byte_size(None if count is None else round(count))


def percent(share: float | None) -> str:
    """A part is never rounded to nothing or to the whole."""
    if share is None:
        return "unknown"
    if 0 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def row_count(count: int | None) -> str:
    return "unknown" if count is None else f"{count:,}"


def clipped(text: str, most: int = 120) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def stage_name(stage: Row) -> str:
    return clipped(stage.stage_name or ("(unnamed)" if stage.stage_id is None else f"stage {stage.stage_id}"), 60)
