"""Reads the times and regions that users give, on the command line or from Python."""

from datetime import UTC, datetime

from slotbook._errors import SlotbookError


def parse_instant(given: datetime | str) -> datetime:
    """An ISO 8601 date or time, or `now`, as a naive datetime in UTC. A time without an offset is UTC."""
    try:
        if isinstance(given, str):
            given = datetime.now(UTC) if given == "now" else datetime.fromisoformat(given.removesuffix(" UTC"))
        return given.astimezone(UTC).replace(tzinfo=None) if given.tzinfo else given
    except (ValueError, OverflowError):
        raise SlotbookError(f"{given!r} is not a time. Write it like 2025-06-01T12:00:00Z.") from None


def parse_region(given: str) -> str:
    region = given.lower().removeprefix("region-")
    if not (region.isascii() and region.replace("-", "").isalnum()):
        raise SlotbookError(f"{given!r} is not a region. Write it like us or europe-west2.")
    return region
