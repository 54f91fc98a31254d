"""Moves between instants, which are TIMESTAMPs in UTC, and the wall clock of a time zone.

A rule's parameter `zone` gets the script's @@time_zone where the call gives none. It is None for UTC.
"""

from datetime import UTC, datetime, timezone, tzinfo

from slotbook._googlesql import values
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.text_values import in_utc, read_zone
from slotbook._googlesql.types import DATETIME, STRING, TIMESTAMP
from slotbook._googlesql.values import Value, apply


def default_zone(name: str) -> Value | None:
    read_zone(name)
    return None if name == "UTC" else values.constant(name, STRING)


def to_local(instant: Value, zone: Value | None) -> Value:
    """A value of another type than TIMESTAMP is local already."""
    if instant.type != TIMESTAMP:
        return instant
    if zone is None:
        return instant._replace(type=DATETIME, literal=None)
    if (rules := _known_rules(zone)) is None:
        return values.in_python(_local_time, DATETIME, instant, zone)
    if isinstance(rules, timezone):
        return apply(f"($1 + to_seconds({rules.utcoffset(None).total_seconds()}))", DATETIME, instant)
    return apply("timezone($2, $1::TIMESTAMPTZ)", DATETIME, instant, zone)


def to_shown_local(instant: Value, zone: Value | None) -> Value:
    """For text, whose offset has no seconds. Those of a zone did before its country adopted standard time."""
    local = to_local(instant, zone)
    if zone is None or instant.type != TIMESTAMP:
        return local
    return apply("($1 - to_microseconds((epoch_us($1) - epoch_us($2)) % 60000000))", DATETIME, local, instant)


def to_instant(local: Value, zone: Value | None) -> Value:
    if zone is None:
        return local._replace(type=TIMESTAMP, literal=None)
    if (rules := _known_rules(zone)) is None:
        return values.in_python(_instant, TIMESTAMP, local, zone)
    if isinstance(rules, timezone):
        return apply(f"($1 - to_seconds({rules.utcoffset(None).total_seconds()}))", TIMESTAMP, local)
    # Of a repeated hour DuckDB takes the second, and GoogleSQL the first: the one at the day before's offset.
    first = "(timezone($2, $1 - INTERVAL 1 DAY)::TIMESTAMP + INTERVAL 1 DAY)"
    chosen = f"if(timezone($2, {first}::TIMESTAMPTZ) = $1, {first}, timezone($2, $1)::TIMESTAMP)"
    return apply(chosen, TIMESTAMP, local, zone)


def _known_rules(zone: Value) -> tzinfo | None:
    """None for a wrong name too: as in BigQuery, that fails only if a row needs it, and SAFE. catches it."""
    try:
        return None if zone.known is None else read_zone(zone.known)
    except QueryError:
        return None


def _local_time(instant: datetime, zone: str) -> datetime:
    return instant.replace(tzinfo=UTC).astimezone(read_zone(zone)).replace(tzinfo=None)


def _instant(local: datetime, zone: str) -> datetime:
    return in_utc(local, read_zone(zone))
