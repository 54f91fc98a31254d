"""Reads the mart findings, and completes it from the replay."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from datetime import date
from decimal import Decimal

import duckdb

from slotbook._costs.background import Background
from slotbook._costs.period import Row
from slotbook._planning.evidence import notes_on_partial_pull
from slotbook._planning.plans.advice import Plan
from slotbook._planning.streams import job_window, read_streams, regions_with_jobs, streams_table
from slotbook._planning.survey import survey_region
from slotbook._planning.tariff import CENT, to_money
from slotbook._planning.window import Window
from slotbook._savings.capacity import capacity_finding, default_plan
from slotbook._savings.finding import ADMINS, Finding, Savings
from slotbook._savings.freed_slots import Worth, worth_of_freed_slots
from slotbook._savings.reading import FREED_JOBS, read_findings, read_skipped
from slotbook._store.database import literal
from slotbook._wording import dollars, listed, region_name, slot_hours

_HOUR_MS = 3_600_000
_SEE_THE_ADMINS = "Some tables or jobs, for reasons that are given only with every owner's findings."
# Rounding each second down leaves a little of any share.
_REPLAYED_IN_FULL = 0.98


def find_savings(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None,
    last_day: date | None,
    step: Callable[[str], None],
    owner: str | None = None,
    with_trials: bool = False,
    before_search: Callable[[], None] = lambda: None,
) -> Savings:
    """`before_search` is called when the work that keeps to one core is about to begin."""
    step("Looking for savings")
    if owner is not None:
        db.execute(f"set variable slotbook_owner = {literal(owner)}")
    needs_plans = owner in (None, ADMINS)
    findings: list[Finding] = []
    plans: list[Plan] = []
    worths: dict[int, Worth] = {}
    doubts: list[str] = []
    with Background(db) as background:
        found = background.read(lambda db: read_findings(db, first_day, last_day))
        skipped = background.read(read_skipped)
        window = _window(db, first_day, last_day)

        def frees_slots(region: str) -> bool:
            return any(row.region == region and row.reserved_cost and owner in (None, row.owner) for row in found())

        for region in regions_with_jobs(db) if window else ():
            if not (window and (needs_plans or frees_slots(region)) and read_streams(db, region, window)):
                continue
            survey = survey_region(db, region, first_day and window.first_day, last_day and window.last_day, step)
            background.start()
            before_search()
            if needs_plans:
                plans.append(default_plan(survey, step, with_trials))
                findings += filter(None, [capacity_finding(survey, plans[-1], first_day, last_day)])
                step("Looking for savings")
            if frees_slots(region):
                step(f"Replaying {region} without the work that can go")
                sure = {row.number for row in found() if row.kind != "ceiling"}
                worths |= worth_of_freed_slots(survey, window, FREED_JOBS, sure)
                for note in notes_on_partial_pull(survey.workload):
                    doubts.append(f"The cash for slots freed in {region_name(region)} is in doubt. {note}")
        findings += (_finding(row, worths.get(row.number, Worth())) for row in found() if owner in (None, row.owner))
        unchecked = list(_notes_on_skipped(skipped(), owner))

    findings.sort(
        key=lambda each: (each.saving is None, -(each.saving or each.monthly_saving or 0), -(each.slot_hours or 0))
    )
    return Savings(window, findings, plans, [*unchecked, *_notes_on_plans(plans), *doubts])


def _window(db: duckdb.DuckDBPyConnection, first_day: date | None, last_day: date | None) -> Window | None:
    """Those of the days asked for that the history covers, since no slots are known to be saved on the others."""
    if not db.execute(f"from {streams_table(db)} limit 1").fetchall():
        return None
    history = job_window(db, None, None)
    first, last = max(first_day or date.min, history.first_day), min(last_day or date.max, history.last_day)
    return replace(history, first_day=first, last_day=last) if first <= last else None


def _finding(row: Row, worth: Worth) -> Finding:
    found = Finding(**{field.name: getattr(row, field.name) for field in fields(Finding)})
    if not row.reserved_cost:
        return found
    cash = min(worth.cash, row.reserved_cost)
    saving = row.saving + cash
    monthly_saving = to_money(saving * 30 / Decimal(row.loaded_days)) if row.loaded_days else None
    evidence = f"{row.evidence} {_on_slots(round(row.slot_hours * _HOUR_MS), worth, cash)}"
    return replace(found, saving=saving, monthly_saving=monthly_saving, evidence=evidence)


def _on_slots(slot_ms: int, worth: Worth, cash: Decimal) -> str:
    frees = f"It frees {slot_hours(slot_ms)} slot-hours"
    if not worth.slot_ms:
        return f"{frees}. No cash is counted for them, as their reservation is gone or cannot be replayed."
    if cash < CENT:
        text = f"{frees}, which are no cash at today's settings: the same slots would be held without them."
    else:
        text = f"{frees}, and a replay of today's reservations without them bills {dollars(worth.cash)} less."
    if worth.cash - cash >= CENT:
        text += f" Only what these jobs cost is counted, {dollars(cash)}."
    if worth.is_shared:
        text += " That is its share, by slot time, of one replay for the smaller findings."
    if worth.slot_ms < _REPLAYED_IN_FULL * slot_ms:
        text += f" Only {worth.slot_ms / slot_ms:.0%} of them could be replayed."
    return text


def _notes_on_skipped(skipped: list[Row], owner: str | None) -> Iterator[str]:
    """One owner is not told the names of the others' datasets."""
    by_reason = defaultdict(list)
    for row in skipped:
        by_reason[row.message if owner is None or not row.is_partial else _SEE_THE_ADMINS].append(row.finding)
    for message, findings in by_reason.items():
        yield f"Not checked for {listed(list(dict.fromkeys(findings)), 12)}: {message}"


def _notes_on_plans(plans: list[Plan]) -> Iterator[str]:
    for plan in plans:
        if not plan.rows:
            yield f"Not checked for capacity in {region_name(plan.region)}: {' '.join(plan.notes)}"
