"""Makes a region's plan, with its verdict and its notes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from slotbook._planning import notes
from slotbook._planning.changes import Changes
from slotbook._planning.editions import TERMS
from slotbook._planning.evidence import thin_data_warning
from slotbook._planning.plans import remarks
from slotbook._planning.plans.board import Board, Request
from slotbook._planning.plans.confidence import HIGHER_DEMAND, Trial, on_later_days, trial
from slotbook._planning.plans.placement import solve
from slotbook._planning.plans.planner import best_solution
from slotbook._planning.plans.routes import changes_of
from slotbook._planning.plans.rows import PlanRow, rows_of
from slotbook._planning.pools import fee_of
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import CENT
from slotbook._planning.today import Today, price_today
from slotbook._planning.window import Window
from slotbook._wording import counted, dollars, listed

SEVERAL_RESERVATIONS = (
    "Reservations scale at once, and share idle slots equally. A new maximum keeps its delay limit with none."
)


@dataclass(frozen=True)
class Plan:
    """With no verdict there are no rows."""

    region: str
    window: Window
    verdict: str
    notes: list[str]
    rows: list[PlanRow] = field(default_factory=list)
    changes: Changes | None = None
    later_days: Trial | None = None
    higher_demand: Trial | None = None
    backtest_error: float | None = None


def plan_for(survey: Survey, request: Request, step: Callable[[str], None], *, with_trials: bool = True) -> Plan:
    """Without its trials, a plan has the same rows and verdict, and only the notes on its data."""
    region, workload = survey.workload.region, survey.workload.grown(request.growth)
    if survey.obstacles:
        return Plan(region, workload.window, notes.NO_VERDICT, survey.obstacles)
    step(f"Searching for a plan in {region}")
    board, today = Board(survey, request), price_today(survey, survey.workload, request.growth)
    solution = best_solution(board, workload, today)
    rows, changes = rows_of(board, solution, workload, today), changes_of(board, solution)
    verdict = _verdict(rows, changes, today, request, workload.window.day_count)
    verdict += f" {notes.UNDER_A_WEEK}" if thin_data_warning(survey.workload) else ""
    if not with_trials:
        return Plan(region, workload.window, verdict, list(survey.cautions()), rows, changes)
    step(f"Choosing a plan for {region} on the first days, to price it on the rest")
    later_days = on_later_days(board)
    step(f"Replaying the plan for {region} with more demand")
    higher_demand = trial(board, solution, survey.workload, request.growth * HIGHER_DEMAND)

    said = [*remarks.on_trials(later_days, higher_demand), *survey.cautions(), *board.notes]
    if held := survey.commitments:
        step(f"Searching {region} again, for when its commitments end")
        later = rows_of(board, solve(board, workload, []), workload, today)
        saving_then = sum((row.saving for row in later), Decimal(0))
        said += notes.notes_on_commitments(survey.estate.commitments, fee_of(workload, held), saving_then)
    said += [
        *remarks.on_purchases(solution, workload),
        *remarks.on_fluid_scaling(solution, workload, changes),
        *remarks.on_reservations(board, solution),
        *remarks.on_delays(board, solution, rows, today, workload),
        *remarks.on_moves(board, solution, changes, workload),
        *notes.notes_on_quotas(survey.quotas, region, remarks.quota_uses(board, solution, changes, workload)),
        *remarks.on_costs(board, today, solution, workload, rows),
    ]
    return Plan(
        region,
        workload.window,
        verdict,
        list(dict.fromkeys(said)),
        rows,
        changes,
        later_days,
        higher_demand,
        survey.backtest.error,
    )


def _verdict(rows: list[PlanRow], changes: Changes, today: Today, request: Request, days: int) -> str:
    cost, before = sum((row.cost for row in rows), Decimal(0)), today.unchanged_cost
    if all(row.action == "keep" for row in rows) and not changes.routes and not changes.purchases:
        return f"Change nothing. Today's set-up costs {dollars(cost)}, and no change tried costs less."
    counts = Counter(row.action for row in rows if row.reservation_id)
    steps = [f"{verb} {counted(counts[verb], 'reservation')}" for verb in ("create", "alter", "drop") if counts[verb]]
    if projects := {route.project_id for route in changes.routes}:
        steps.append(f"move the work of {counted(len(projects), 'project')}")
    steps += [f"commit to {each.slots:,} slots for {TERMS[each.commitment]}" for each in changes.purchases]
    if fluid := sum(bool(row.is_fluid) for row in rows if row.action != "keep"):
        steps.append(f"use fluid scaling in {counted(fluid, 'reservation')}")
    text = listed(steps, len(steps) + 1)
    text = f"{text[:1].upper()}{text[1:]}, for {dollars(cost)}."
    against = f"today's {dollars(before)}"
    if request.growth != 1:
        against = (
            f"the {dollars(before)} that today's set-up would cost with {round(100 * request.growth - 100, 6):+g}% work"
        )
    if before - cost >= CENT:
        monthly = f", or {dollars((before - cost) * 30 / days)} in 30 days" if days >= 7 and days != 30 else ""
        return f"{text} That saves {notes.saves(before - cost, before)} of {against}{monthly}."
    if today.is_understated:
        return f"{text} No saving can be shown, as only {dollars(today.billed_cost)} of today's cost is on record."
    return f"{text} That is {dollars(cost - before)} more than {against}."
