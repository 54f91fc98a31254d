"""`Store.status`."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
from duckdb.sqltypes import DuckDBPyType

from slotbook._api.results import StatusResult
from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import Duration, parse_duration
from slotbook._errors import StaleError
from slotbook._store import StoreOnDisk

_PYTHON_TYPES = {
    **dict.fromkeys(("tinyint", "smallint", "integer", "bigint", "hugeint"), int),
    "boolean": bool,
    "date": date,
    "decimal": Decimal,
    "double": float,
    "timestamp": datetime,
}


def status(path: Path, max_age: Duration | None) -> StatusResult:
    limit = None if max_age is None else parse_duration(max_age, "max_age")
    store = StoreOnDisk(path)
    with store.reading() as db:
        store.warn_of_damage()
        result = StatusResult(
            _section(db, "from slotbook.batches order by batch"),
            _section(db, "from slotbook.job_sources order by region, source"),
            _section(db, "from slotbook.history_gaps order by gap, item_count desc, subject, detail"),
            store.warning_lines,
            billed_months=_newer_section(db, "billed_months", "invoice_month, billing_account_id, currency"),
            storage_sources=_newer_section(db, "storage_sources", "region, view_name"),
        )
        if limit is not None:
            [(clock,)] = db.execute("select clock from slotbook.current_scope").fetchall()
            _check_age(result, clock.replace(tzinfo=UTC), limit)
    return result


def _section(db: duckdb.DuckDBPyConnection, sql: str) -> QueryResult:
    rows = [tuple(map(_in_utc, row)) for row in db.execute(sql).fetchall()]
    return QueryResult(schema_of({name: _python_type(stored) for name, stored, *_ in db.description}), rows)


def _newer_section(db: duckdb.DuckDBPyConnection, mart: str, order: str) -> QueryResult | None:
    """A damaged store keeps the warehouse of an earlier release, which lacks the mart."""
    listing = "from information_schema.tables where table_schema = 'slotbook' and table_name = ?"
    return _section(db, f"from slotbook.{mart} order by {order}") if db.execute(listing, [mart]).fetchall() else None


def _python_type(stored: DuckDBPyType) -> object:
    return list[str] if stored.id == "list" else _PYTHON_TYPES.get(stored.id, str)


def _in_utc(value: object) -> object:
    return value.replace(tzinfo=UTC, microsecond=0) if isinstance(value, datetime) else value


def _check_age(result: StatusResult, clock: datetime, max_age: timedelta) -> None:
    if not result.job_sources.rows:
        raise StaleError("The store has no jobs, so it is not fresh.", result=result)
    newest = max(source["last_creation_time"] for source in result.job_sources.rows)
    if clock - newest > max_age:
        hours = (clock - newest) / timedelta(hours=1)
        message = f"The newest job is from {newest:%Y-%m-%d %H:%M} UTC, {hours:,.1f} h ago: past --max-age."
        raise StaleError(message, result=result)
