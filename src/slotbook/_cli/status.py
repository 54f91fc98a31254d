"""`slotbook status`."""

from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any

import click
import duckdb

from slotbook._cli.options import Duration, format_option, store_option
from slotbook._errors import SlotbookError
from slotbook._output import print_rows, printable, say
from slotbook._store import Store

_Record = dict[str, Any]

_SECTIONS = {
    "batches": "from slotbook.batches order by batch",
    "job_sources": "from slotbook.job_sources order by region, source",
    "history_gaps": "from slotbook.history_gaps order by gap, item_count desc, subject, detail",
}
_BATCH_COLUMNS = ("batch", "loaded_at", "file_count", "record_count", "skipped_count", "set_aside_count", "first_path")
_SHOWN = 10


@click.command()
@click.option("--max-age", type=Duration(), help="Fail if the newest job is older than this, such as 36h.")
@click.option("--all", "shows_all", is_flag=True, help=f"List every batch and gap, not just {_SHOWN} of each kind.")
@format_option
@store_option
def status(max_age: timedelta | None, shows_all: bool, output_format: str, store_path: Path) -> None:
    """Show what the store holds, what it lacks, and how to close each gap.

    In JSON and CSV, the column `section` names the table that a row is from.

    \b
      slotbook status
      slotbook status --max-age 36h > /dev/null
    """
    store = Store(store_path)
    with store.reading() as db:
        store.warn_of_damage()
        sections = {name: _records(db, sql) for name, sql in _SECTIONS.items()}
        [(clock,)] = db.execute("select clock from slotbook.int_current_scope").fetchall()
    if output_format == "table":
        _print_overview(store_path, sections, None if shows_all else _SHOWN)
        if store.warnings:
            say("\nThe store needs mending: see the warnings above.")
        elif not sections["history_gaps"]:
            say("\nNo gaps found.")
    else:
        records = [{"section": name} | record for name, section in sections.items() for record in section]
        columns = list(dict.fromkeys(column for record in records for column in record))
        print_rows(columns, ([record.get(column) for column in columns] for record in records), output_format)
    if max_age is not None:
        _check_age([source["last_creation_time"] for source in sections["job_sources"]], clock, max_age)


def _records(db: duckdb.DuckDBPyConnection, sql: str) -> list[_Record]:
    rows = db.execute(sql).fetchall()
    names = [column[0] for column in db.description]
    return [dict(zip(names, map(_in_utc, row), strict=True)) for row in rows]


def _in_utc(value: object) -> object:
    return value.replace(tzinfo=UTC, microsecond=0) if isinstance(value, datetime) else value


def _print_overview(store_path: Path, sections: dict[str, list[_Record]], most: int | None) -> None:
    batches, sources, gaps = sections.values()
    say(f"Store {store_path}{', holding the synthetic demo' if batches[0]['is_demo'] else ''}\n")
    shown = batches[-most:] if most else batches
    say("Batches" if shown == batches else f"Batches (the last {len(shown)} of {len(batches):,})")
    print_rows(_BATCH_COLUMNS, ([batch[column] for column in _BATCH_COLUMNS] for batch in shown), "table")
    say("\nJobs" if sources else "\nNo jobs are loaded.")
    if sources:
        print_rows(list(sources[0]), (list(source.values()) for source in sources), "table")
    for kind, group in groupby(gaps, key=lambda gap: gap["gap"]):
        found = list(group)
        say(f"\n{kind.replace('_', ' ').capitalize()}")
        for gap in found[:most]:
            say(printable(f"  {gap['subject']} ({gap['item_count']:,}): {gap['detail']}"))
            say(printable(f"    $ {gap['command']}"))
        if most and len(found) > most:
            say(f"  ... and {len(found) - most:,} more, which --all lists")


def _check_age(creation_times: list[datetime], clock: datetime, max_age: timedelta) -> None:
    if not creation_times:
        raise SlotbookError("The store has no jobs, so it is not fresh.")
    newest = max(creation_times)
    age = clock.replace(tzinfo=UTC) - newest
    if age > max_age:
        hours = age / timedelta(hours=1)
        raise SlotbookError(f"The newest job is from {newest:%Y-%m-%d %H:%M} UTC, {hours:,.1f} h ago: past --max-age.")
