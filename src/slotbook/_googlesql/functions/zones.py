"""Moves between instants, which are TIMESTAMPs in UTC, and the wall clock of a time zone."""

from datetime import UTC, datetime, timezone

from slotbook._googlesql import values
from slotbook._googlesql.text_values import in_utc, read_zone
from slotbook._googlesql.types import DATETIME, TIMESTAMP
from slotbook._googlesql.values import Value, apply


def to_local(instant: Value, zone: Value | None) -> Value:
    if zone is None:
        return instant._replace(type=DATETIME, literal=None)
    if zone.known is None:
        return values.in_python(_local_time, DATETIME, instant, zone)
    if isinstance(rules := read_zone(zone.known), timezone):
        return apply(f"($1 + to_seconds({rules.utcoffset(None).total_seconds()}))", DATETIME, instant)
    return apply("timezone($2, $1::TIMESTAMPTZ)", DATETIME, instant, zone)


def to_instant(local: Value, zone: Value | None) -> Value:
    if zone is None:
        return local._replace(type=TIMESTAMP, literal=None)
    if zone.known is None:
        return values.in_python(_instant, TIMESTAMP, local, zone)
    if isinstance(rules := read_zone(zone.known), timezone):
        return apply(f"($1 - to_seconds({rules.utcoffset(None).total_seconds()}))", TIMESTAMP, local)
    # Of a repeated hour DuckDB takes the second, and GoogleSQL the first: the one at the day before's offset.
    first = "(timezone($2, $1 - INTERVAL 1 DAY)::TIMESTAMP + INTERVAL 1 DAY)"
    chosen = f"if(timezone($2, {first}::TIMESTAMPTZ) = $1, {first}, timezone($2, $1)::TIMESTAMP)"
    return apply(chosen, TIMESTAMP, local, zone)


def _local_time(instant: datetime, zone: str) -> datetime:
    return instant.replace(tzinfo=UTC).astimezone(read_zone(zone)).replace(tzinfo=None)


def _instant(local: datetime, zone: str) -> datetime:
    return in_utc(local, read_zone(zone))
