"""`Store.savings`."""

from dataclasses import astuple
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import get_type_hints

import duckdb

from slotbook._api.advice import SavingsResult
from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import Day, parse_day
from slotbook._costs.period import on_days
from slotbook._costs.warnings import cost_warnings
from slotbook._diagnostics import progress
from slotbook._errors import BadArgumentError, NotFoundError
from slotbook._planning.streams import job_window, streams_table
from slotbook._savings.finding import ADMINS, Finding, Savings
from slotbook._savings.query_notes import QueryNote, notes_on_costly_queries
from slotbook._savings.search import find_savings
from slotbook._store import StoreOnDisk
from slotbook._wording import listed, region_name


def savings(path: Path, owner: str | None, first_day: Day | None, last_day: Day | None) -> SavingsResult:
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    if first and last and first > last:
        raise BadArgumentError(f"--from {first} is after --to {last}.")
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db, progress() as step:
        found = find_savings(db, first, last, step, owner)
        if not found.window:
            _check_that_there_are_no_jobs(db)
        if owner not in (None, ADMINS) and not found.findings:
            _check_owner(db, str(owner), first, last)
        step("Reading the costliest queries")
        query_notes, unread = notes_on_costly_queries(db, first, last, owner)
        notes = [*found.notes, *_cautions_on_plans(found), *unread, *_notes_on_unpriced(db, first, last, owner)]
    return SavingsResult(
        schema_of(get_type_hints(Finding), money=("saving", "monthly_saving")),
        map(astuple, found.findings),
        [*store.warning_lines, *notes],
        query_notes=QueryResult(schema_of(get_type_hints(QueryNote), money=["used_cost"]), query_notes),
        first_day=found.window.first_day if found.window else None,
        last_day=found.window.last_day if found.window else None,
    )


def _cautions_on_plans(found: Savings) -> list[str]:
    saving = {each.region for each in found.findings if each.finding == "capacity"}
    plans = (plan for plan in found.plans if plan.region in saving)
    return [f"On capacity in {region_name(plan.region)}: {note}" for plan in plans for note in plan.notes]


def _notes_on_unpriced(
    db: duckdb.DuckDBPyConnection, first_day: date | None, last_day: date | None, owner: str | None
) -> list[str]:
    """The reasons take another pass over the ledger, and count every team's jobs."""
    unknown = f"from {streams_table(db)} where unknown_cost_job_count > 0 and {on_days(first_day, last_day)} limit 1"
    if not db.execute(unknown).fetchall():
        return []
    if owner is None:
        return cost_warnings(db, first_day, last_day)
    return ["Some jobs in the store have no known cost, and findings may lack them. `slotbook chargeback` says why."]


def _check_that_there_are_no_jobs(db: duckdb.DuckDBPyConnection) -> None:
    """A store with storage alone has findings, but days outside the history are a mistake."""
    if db.execute(f"from {streams_table(db)} limit 1").fetchall():
        raise NotFoundError(f"No jobs ran on those days. They run from {job_window(db, None, None)}.")


def _check_owner(db: duckdb.DuckDBPyConnection, owner: str, first_day: date | None, last_day: date | None) -> None:
    """A mistyped name must not pass for a team with nothing to fix."""
    rows = db.execute(f"""select distinct owner
        from slotbook.costs_by_owner where dimension = 'owner' and {on_days(first_day, last_day)}""")
    owners = sorted(name for (name,) in rows.fetchall())
    if owner not in owners:
        near = get_close_matches(owner, owners, 5) or owners
        raise NotFoundError(f"Nothing belongs to the owner {owner}." + (f" There is {listed(near)}." if near else ""))
