"""Numbers as the planning advice and the report spell them."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal

_CURRENCY_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def dollars(amount: Decimal | int | None) -> str:
    """Cents matter only below a thousand dollars. An unknown amount is never shown as zero."""
    if amount is None:
        return "unpriced"
    size = abs(Decimal(amount))
    rounded = size.quantize(Decimal(1) if size >= 1000 else Decimal("0.01"), ROUND_HALF_UP)
    return f"{'-' if amount < 0 and rounded else ''}${rounded:,}"


def to_the_cent(amount: Decimal) -> str:
    """Half a cent goes up, as in every table. A format such as `.2f` would take it to the even cent."""
    return f"{amount.quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


def money(amount: Decimal, currency: str) -> str:
    """An invoice's amount, to the cent. A currency whose sign others share goes by its code."""
    rounded = abs(amount).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{'-' if amount < 0 and rounded else ''}{_CURRENCY_SIGNS.get(currency, f'{currency} ')}{rounded:,}"


def listed(names: list[str], most: int = 5) -> str:
    """Names as a phrase: "a", "a and b", "a, b and 7 more"."""
    parts = names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def backticked(name: str) -> str:
    """A name as GoogleSQL."""
    return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"


def region_name(region: str) -> str:
    """The multi-regions go by capitals, and the others as Google spells them."""
    return region.upper() if region in ("us", "eu") else region


def day_name(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def date_span(first: date, last: date) -> str:
    if first == last:
        return day_name(last)
    if first.year != last.year:
        return f"{day_name(first)} to {day_name(last)}"
    return f"{first.day}{'' if first.month == last.month else f' {first:%B}'} to {day_name(last)}"


def byte_size(count: int | None) -> str:
    if count is None:
        return "unknown"
    power = min(max(count.bit_length() - 1, 0) // 10, 5)
    return f"{count / 1024**power:,.{1 if power else 0}f} {('B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB')[power]}"


def slot_hours(slot_ms: int | None) -> str:
    if slot_ms is None:
        return "unknown"
    hours = slot_ms / 3_600_000
    return f"{hours:,.{0 if hours >= 100 or not hours else 1 if hours >= 1 else 3}f}"


def duration(seconds: float) -> str:
    """Seconds, and beside a long time the minutes or hours that they come to."""
    if seconds < 120:
        return f"{seconds:,.0f} s"
    return f"{seconds:,.0f} s ({f'{seconds / 60:.0f} minutes' if seconds < 7200 else f'{seconds / 3600:,.1f} hours'})"
