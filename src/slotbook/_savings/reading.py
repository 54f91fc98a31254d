"""Reads the marts of the findings."""

from datetime import date

import duckdb

from slotbook._costs.period import Row, named_rows, period_table

FREED_JOBS = "memory.freed_jobs"


def read_findings(db: duckdb.DuckDBPyConnection, first_day: date | None, last_day: date | None) -> list[Row]:
    """Each has a `number`. FREED_JOBS then has the reserved jobs of each, for any connection."""
    findings = period_table(db, "findings", first_day or date.min, last_day or date.max)
    db.execute(f"""create temp table numbered as
        select row_number() over (order by finding, subject, owner, kind, region) as number, * from {findings};
        create or replace table {FREED_JOBS} as
        select number, region, unnest(reserved_jobs, recursive := true) from numbered""")
    return named_rows(db, "select * exclude (reserved_jobs) from numbered order by number")


def read_skipped(db: duckdb.DuckDBPyConnection) -> list[Row]:
    return named_rows(db, "from slotbook.skipped_findings order by finding, message")
