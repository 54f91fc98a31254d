"""The finding `capacity`: what `slotbook plan` would save."""

import shlex
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal

from slotbook._arguments import COMMITMENTS, DEFAULT_MAX_DELAY_SECONDS, EDITIONS
from slotbook._costs.period import period_table
from slotbook._planning.changes import Changes
from slotbook._planning.editions import TERMS, title_of
from slotbook._planning.estate import UNKNOWN_ADMIN, usual_admin
from slotbook._planning.plans.advice import Plan, plan_for
from slotbook._planning.plans.board import Request
from slotbook._planning.plans.rows import PlanRow
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import CENT, to_money
from slotbook._savings.finding import ADMINS, Finding
from slotbook._store.database import literal
from slotbook._wording import listed

_MOST_CHANGES = 6
_STANDARD_LACKS = "Standard edition lacks features that no job record shows, such as row-level security. "


def default_plan(survey: Survey, step: Callable[[str], None], with_trials: bool) -> Plan:
    """What `slotbook plan` gives with no flags."""
    request = Request(
        max_delay_seconds=DEFAULT_MAX_DELAY_SECONDS,
        growth=1,
        tries_fluid=True,
        editions=EDITIONS,
        terms=COMMITMENTS,
        admin_project_id=usual_admin(survey.workload.db, survey.workload.region),
        is_admin_given=False,
    )
    return plan_for(survey, request, step, with_trials=with_trials)


def capacity_finding(survey: Survey, plan: Plan, first_day: date | None, last_day: date | None) -> Finding | None:
    saving = sum((row.saving for row in plan.rows), Decimal(0))
    if saving < CENT or not plan.changes:
        return None
    changed = [row for row in plan.rows if row.reservation_id and row.action != "keep"]
    changed.sort(key=lambda row: -row.saving)
    dropped = [row.reservation_id for row in changed if row.action == "drop"]
    admins = sorted({each.admin_project_id for each in (*plan.changes.today, *plan.changes.wanted)})
    command = ["slotbook", "plan", "--region", plan.region]
    command += [word for flag, day in (("--from", first_day), ("--to", last_day)) if day for word in (flag, str(day))]
    command += ["--admin-project", "PROJECT"] if UNKNOWN_ADMIN in admins else []
    steps = [_change(row) for row in changed if row.action != "drop"]
    steps += [*_other_changes(plan.rows, plan.changes), *(f"Once its work has moved, drop {each}" for each in dropped)]
    is_standard = any(row.edition == "standard" and row.action == "create" for row in changed)
    days = period_table(survey.workload.db, "finding_days", first_day or date.min, last_day or date.max)
    is_long_enough = survey.workload.db.execute(
        f"from {days} where is_long_enough and region = {literal(plan.region)}"
    ).fetchall()
    return Finding(
        finding="capacity",
        subject=plan.region,
        owner=ADMINS,
        kind="estimate",
        saving=saving,
        monthly_saving=to_money(saving * 30 / plan.window.day_count) if is_long_enough else None,
        slot_hours=None,
        evidence=(
            f"From a replay of {plan.window}. {plan.verdict} "
            "It is planned on today's work, so it overlaps with the other findings: plan again after fixing those."
        ),
        fix=(
            f"{'. '.join(steps[:_MOST_CHANGES])}{', and more' if len(steps) > _MOST_CHANGES else ''}. "
            f"{_STANDARD_LACKS if is_standard else ''}"
            "Read the plan's notes and questions before you apply its statements.\n\n"
            + shlex.join([*command, "--format", "ddl"])
        ),
        title="Change how slots are bought",
        region=plan.region,
        project_id=next((each for each in admins if each != UNKNOWN_ADMIN), None),
        user_email=None,
        job_count=0,
        query_hash=None,
        first_date=None,
        last_date=None,
        trend=None,
    )


def _change(row: PlanRow) -> str:
    sizes = f"baseline {row.baseline or 0:,} and maximum {row.max_slots or 0:,}"
    sizes += ", with fluid scaling" if row.is_fluid else ""
    users = f", for {listed(row.assignees, 4)}" if row.assignees else ""
    if row.action == "create":
        return f"Create {row.reservation_id} ({title_of(row.edition or '')}) at {sizes}{users}"
    return f"Set {row.reservation_id} to {sizes}{users}"


def _other_changes(rows: list[PlanRow], changes: Changes) -> Iterator[str]:
    kept = {row.reservation_id for row in rows if row.action == "keep" and row.reservation_id}
    for target in [None, *sorted(kept)]:
        if projects := sorted({route.project_id for route in changes.routes if route.target == target}):
            yield f"Move {listed(projects, 4)} to {target or 'on-demand pricing'}"
    for each in changes.purchases:
        yield f"Commit to {each.slots:,} slots for {TERMS[each.commitment]}"
