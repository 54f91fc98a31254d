"""The billing days that --from and --to select."""

from datetime import date


def on_days(first_day: date | None, last_day: date | None) -> str:
    """An SQL condition on `billing_date`. Both days are included, and None leaves that side open."""
    first, last = (date.isoformat(day) for day in (first_day or date.min, last_day or date.max))
    return f"billing_date between date '{first}' and date '{last}'"
