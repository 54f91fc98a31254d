"""A plan as the report shows it: each reservation before and after."""

from dataclasses import dataclass
from typing import NamedTuple

from slotbook._planning.changes import Reservation
from slotbook._planning.plans.advice import Plan
from slotbook._planning.plans.rows import PlanRow
from slotbook._planning.window import Window


class Step(NamedTuple):
    """`before` is None for a new reservation, and for the row of what is paid on demand."""

    row: PlanRow
    before: Reservation | None


@dataclass(frozen=True)
class ShownPlan:
    """With no verdict there are no steps, and the notes say what to load."""

    region: str
    window: Window
    verdict: str
    notes: list[str]
    steps: list[Step]
    change_count: int


def shown(plans: list[Plan]) -> list[ShownPlan]:
    """The costliest region first, and in each the reservation that saves most."""
    return [_shown(plan) for plan in sorted(plans, key=lambda plan: -sum(row.today_cost for row in plan.rows))]


def _shown(plan: Plan) -> ShownPlan:
    today = {each.id: each for each in (plan.changes.today if plan.changes else [])}
    rows = [row for row in plan.rows if row.reservation_id or row.cost or row.today_cost]
    rows.sort(key=lambda row: (not row.reservation_id, -row.saving))
    steps = [Step(row, today.get(row.reservation_id or "")) for row in rows]
    changed = {row.reservation_id for row in plan.rows if row.reservation_id and row.action != "keep"}
    # Work that moves to a changed reservation is part of that change.
    moves = {route.target for route in plan.changes.routes} - changed if plan.changes else set()
    change_count = len(changed) + len(moves) + (len(plan.changes.purchases) if plan.changes else 0)
    return ShownPlan(plan.region, plan.window, plan.verdict, plan.notes, steps, change_count)
