"""What a job's usual runs cannot show, since they share it: a query that grew with an edit, and rows read in vain."""

from collections.abc import Callable, Iterator
from typing import Any

from slotbook._costs.period import Row
from slotbook._diagnosis.case import Case
from slotbook._diagnosis.spelling import clipped, elapsed, figure, percent, size, slot_time
from slotbook._wording import counted, listed

FAR_ABOVE = 2
_NOTABLE_SLOT_SHARE = 0.1
_BUILDS = {"target_table": "wrote {}", "dbt_model": "built the dbt model {}"}
# Each figure's name, its spelling, and the least rise that is news.
_FIGURES: dict[str, tuple[str, Callable[[Any], str], int]] = {
    "billed_bytes": ("bytes billed", size, 2**30),
    "slot_ms": ("slot time", slot_time, 60_000),
    "run_ms": ("run time", elapsed, 5000),
}


def change_words(case: Case) -> Iterator[str]:
    if not (change := case.change):
        return
    yield (
        f"Its query hash is new: it first {_BUILDS[change.basis].format(clipped(change.subject))} on "
        f"{change.time:%Y-%m-%d %H:%M} UTC. The query was edited, or a view or schema under it."
    )
    moves = [
        f"{name} from {spell(pair[0])} to {spell(pair[1])}"
        for column, (name, spell, _) in _FIGURES.items()
        if None not in (pair := change.medians(column))
    ]
    if moves:
        since = "this run" if len(change.since) == 1 else f"the {len(change.since)} up to this one"
        yield f"From the {len(change.before)} runs before that to {since}, the medians went: {listed(moves)}."
    yield f"The last of those before it was {clipped(change.before[-1].run_job_id)}."


def rise_since_change(case: Case) -> Iterator[str]:
    """A clause for the summary: on what the job pays for if that rose, and else on its time."""
    if not (change := case.change):
        return
    for column in ("billed_bytes" if case.is_on_demand else "slot_ms", "run_ms"):
        (name, spell, least), (before, since) = _FIGURES[column], change.medians(column)
        if before and since and since >= max(FAR_ABOVE * before, before + least):
            yield (
                f"since {_whose(case)} query hash changed on {change.time:%Y-%m-%d}, the {name} of a run went from "
                f"{spell(before)} to {spell(since)} ({figure(since / before)} times)"
            )
            return


def unpruned_words(case: Case) -> Iterator[str]:
    for row in case.unpruned:
        read, table = counted(row.read_rows, "row"), clipped(row.table_name or "an unnamed table")
        if row.is_dml:
            yield f"It read {read} from tables and changed {_used(row)}. Its largest scan is of {table}."
        else:
            columns = f" on {listed([clipped(name) for name in row.filter_columns])}" if row.filter_columns else ""
            opening = f"{clipped(row.stage_name, 60)} read {read} of {table}, and its filter{columns}"
            if row.used_rows is None:
                yield f"{opening} may not prune. The stage does more than filter, so the plan does not tell."
            else:
                yield f"{opening} kept {_used(row)}."
        if row.slot_share is not None:
            yield f"{'Its' if row.is_dml else 'Filtered'} scans took {percent(row.slot_share)} of the slot time."


def rows_read_in_vain(case: Case) -> Iterator[str]:
    """A clause for the summary, unless the job pays for slots and its scans took few of them."""
    for row in case.unpruned:
        if row.used_rows is not None and (row.slot_share is None or row.slot_share >= _NOTABLE_SLOT_SHARE):
            verb = f"{case.worker.statement_type} changed" if row.is_dml else "largest scan kept"
            yield f"{_whose(case)} {verb} {_share(row)} of the {counted(row.read_rows, 'row')} that it read"
            return


def waste_advice(case: Case) -> Iterator[str]:
    if any(rise_since_change(case)):
        yield "Compare its text with that of a run before the change."
    if case.unpruned:
        yield "Read less: partition or cluster the table, and filter on those columns with constants."
    if case.unpruned or any(rise_since_change(case)):
        yield "`slotbook savings` adds up such runs, with what a fix could save and how to make it."


def _whose(case: Case) -> str:
    return "its" if case.worker is case.job else "its costliest child's"


def _used(row: Row) -> str:
    return f"{row.used_rows:,} ({_share(row)})" if row.used_rows else "none"


def _share(row: Row) -> str:
    share = row.used_rows / row.read_rows
    return "none" if not share else "under 0.1%" if share < 0.001 else f"{share:.1%}"
