"""Makes a region's plan, and says what the reader must know before applying it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from slotbook._planning import notes
from slotbook._planning.changes import Changes
from slotbook._planning.editions import ON_DEMAND, TERMS, title_of
from slotbook._planning.evidence import thin_data_warning
from slotbook._planning.plans.board import Board, Request
from slotbook._planning.plans.confidence import HIGHER_DEMAND, Trial, late_rows, on_later_days, trial
from slotbook._planning.plans.placement import Solution, solve
from slotbook._planning.plans.planner import best_solution
from slotbook._planning.plans.routes import changes_of
from slotbook._planning.plans.rows import PlanRow, rows_of
from slotbook._planning.pools import Member, bill_pool, fee_of
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import CENT
from slotbook._planning.today import Today, price_today
from slotbook._planning.window import Window
from slotbook._planning.workload import Workload
from slotbook._wording import counted, dollars, duration, listed

SEVERAL_RESERVATIONS = (
    "Reservations scale at once, and share idle slots equally. Each maximum keeps its delay limit with none of those."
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


def plan_for(survey: Survey, request: Request, step: Callable[[str], None]) -> Plan:
    region, workload = survey.workload.region, survey.workload.grown(request.growth)
    if survey.obstacles:
        return Plan(region, workload.window, notes.NO_VERDICT, survey.obstacles)
    step(f"Searching for a plan in {region}")
    board, today = Board(survey, request), price_today(survey, survey.workload, request.growth)
    solution = best_solution(board, workload, today)
    rows, changes = rows_of(board, solution, workload, today), changes_of(board, solution)
    step(f"Choosing a plan for {region} on the first days, to price it on the rest")
    later_days = on_later_days(board)
    step(f"Replaying the plan for {region} with more demand")
    higher_demand = trial(board, solution, survey.workload, request.growth * HIGHER_DEMAND)

    remarks = [*_on_trials(later_days, higher_demand), *survey.cautions(), *board.notes]
    if held := survey.commitments:
        step(f"Searching {region} again, for when its commitments end")
        later = rows_of(board, solve(board, workload, []), workload, today)
        saving_then = sum((row.saving for row in later), Decimal(0))
        remarks += notes.notes_on_commitments(survey.estate.commitments, fee_of(workload, held), saving_then)
    remarks += [
        *_on_purchases(solution, workload),
        *_on_fluid_scaling(solution, workload, changes),
        *_on_reservations(board, solution, rows),
        *_on_moves(board, solution, changes, workload),
        *notes.notes_on_quotas(survey.quotas, region, _quota_uses(board, solution, changes, workload)),
        *_on_costs(board, today, solution, workload, rows),
    ]
    verdict = _verdict(rows, changes, today, request, workload.window.day_count)
    verdict += f" {notes.UNDER_A_WEEK}" if thin_data_warning(survey.workload) else ""
    return Plan(
        region,
        workload.window,
        verdict,
        list(dict.fromkeys(remarks)),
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
        steps.append(f"use fluid scaling in {fluid:,}")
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


def _on_trials(later: Trial | None, higher: Trial) -> Iterator[str]:
    def waits(result: Trial) -> str:
        late = [f"{duration(row.max_delay_seconds or 0)} in {row.reservation_id}" for row in result.late]
        return f" Work would then wait beyond its limit: {listed(late)}." if late else ""

    if later:
        outcome = f"saves {notes.saves(later.saving, later.unchanged_cost)} of"
        if later.saving < 0:
            outcome = f"loses {dollars(-later.saving)} against"
        yield (
            f"Held-out test: a plan chosen on the days before {later.first_day} {outcome} "
            f"{dollars(later.unchanged_cost)} on the rest, to {later.last_day}.{waits(later)}"
        )
    else:
        yield "No held-out test: one day cannot be split into days to choose on and days to price on."
    yield (
        f"If demand is a quarter higher, this plan costs {dollars(higher.cost)}, and today's set-up "
        f"{dollars(higher.unchanged_cost)}.{waits(higher)}"
    )


def _on_purchases(solution: Solution, workload: Workload) -> Iterator[str]:
    for bill in solution.bills:
        if purchase := bill.pool.purchase:
            extra = bill_pool(workload, replace(bill.pool, purchase=None)).cost - bill.cost
            yield (
                f"The cost counts on a commitment of {purchase.slots:,} {title_of(purchase.edition)} slots, which "
                f"lasts {TERMS[purchase.commitment]} and rests on {counted(workload.window.day_count, 'day')} of jobs. "
                f"Without it these settings cost {dollars(extra)} more, and --commitment none plans for that."
            )


def _on_fluid_scaling(solution: Solution, workload: Workload, changes: Changes) -> Iterator[str]:
    already = {each.key for each in changes.today if each.is_fluid}
    extra = Decimal(0)
    for bill in solution.bills:
        members = tuple(Member(replace(each, is_fluid=each.key in already), work) for each, work in bill.pool.members)
        extra += bill_pool(workload, replace(bill.pool, members=members)).cost - bill.cost
    if extra >= CENT:
        yield (
            f"You must opt in to fluid scaling, which is {dollars(extra)} of the saving. No record says where it is on "
            "already. --no-fluid plans without it."
        )


def _on_reservations(board: Board, solution: Solution, rows: list[PlanRow]) -> Iterator[str]:
    for row in late_rows(board, solution, rows):
        yield f"{row.reservation_id} cannot keep its delay limit in any edition that it may have."
    for key, wanted in solution.reservations.items():
        if (today := board.sites[key].today) and today.key != wanted.key:
            yield f"{wanted.id} takes the place of {today.id}, since a reservation's edition cannot be changed."
        if today and (wanted.max_slots or 0) < (today.max_slots or 0) and (idle := board.sites[key].idle_projects):
            yield f"{wanted.id} is sized without {listed(list(idle))}, assigned to it and with no job in the window."
        if wanted.secondary_location:
            yield f"{wanted.id} keeps its edition and its baseline, since only a baseline is kept for a failover."
    if unknown := [site.today.id for site in board.sites.values() if site.today and site.today.max_slots is None]:
        yield f"Only jobs tell of {listed(unknown)}. Load RESERVATIONS, so that the plan knows what it changes."
    used = {stream.workload for stream in board.survey.workload.streams}
    if unused := [name for name in board.request.workloads or () if name not in used]:
        yield f"No job in this region and window goes to the workload {listed(unused)}. Check its patterns."


def _on_moves(board: Board, solution: Solution, changes: Changes, workload: Workload) -> Iterator[str]:
    survey, places = board.survey, list(zip(board.works, solution.layout.places, strict=True))
    yield from survey.questions(
        (number, solution.reservations[place].edition if place else ON_DEMAND)
        for work, place in places
        if work.slot_ms
        for number in work.streams
    )
    if any(route.source for route in changes.routes) and not survey.estate.assignments:
        yield "No assignment is loaded, so the statements cannot name those to drop. Load ASSIGNMENTS."
    if chosen := sorted({route.project_id for route in changes.routes if route.selector}):
        yield f"No assignment can pick out only some jobs of {listed(chosen)}. Those must name their reservation."
    if fixed := sorted({work.first.project_id for work, place in places if work.is_self_routed and place == work.home}):
        yield f"Jobs of {listed(fixed)} run in several places at once. Those that choose their own stay where they are."
    charges = {key: charge for bill in solution.bills for key, charge in bill.charges.items()}
    for key, reservation in solution.reservations.items():
        works, charge = [work for work, place in places if place == key], charges[reservation.key]
        by_bytes = sum((workload.cost_by_bytes(work.streams) for work in works), Decimal(0))
        could_leave = board.sites[key].is_named and works and all(ON_DEMAND in work.editions for work in works)
        if could_leave and by_bytes + CENT <= charge.cost - charge.commitment_cost:
            yield f"The work of {reservation.id} would cost only {dollars(by_bytes)} on demand."


def _quota_uses(
    board: Board, solution: Solution, changes: Changes, workload: Workload
) -> Iterator[tuple[str, str, int]]:
    today = {each.key: each for each in changes.today}
    for admin in sorted({each.admin_project_id for each in changes.wanted}):
        wanted = [each for each in changes.wanted if each.admin_project_id == admin]
        yield "region_slots", f"The sum of the maxima in {admin}", sum(each.max_slots or 0 for each in wanted)
        # Those that are dropped still count while the new ones are made.
        at_once = [
            each for each in (today | {each.key: each for each in wanted}).values() if each.admin_project_id == admin
        ]
        standard = sum(each.edition == "standard" for each in at_once)
        yield "standard_reservations", f"The number of Standard reservations in {admin}", standard
        yield "reservations", f"The number of other reservations in {admin}", len(at_once) - standard
    standard_slots = sum(each.max_slots or 0 for each in changes.wanted if each.edition == "standard")
    yield "standard_organization_slots", "The sum of the Standard maxima", standard_slots
    members = (member for bill in solution.bills for member in bill.pool.members)
    yield from board.survey.continuous_quota_uses((each.id, streams, each.max_slots or 0) for each, streams in members)
    if solution.on_demand - board.survey.estate.streams_in(None):
        peak = workload.series(solution.on_demand).steps_for_no_delay(1)
        yield "on_demand_organization_slots", "The peak of slots on demand", peak


def _on_costs(board: Board, today: Today, solution: Solution, workload: Workload, rows: list[PlanRow]) -> Iterator[str]:
    survey = board.survey
    if today.has_changed and board.request.growth == 1 and abs(today.billed_cost - today.unchanged_cost) >= CENT:
        yield notes.note_on_changes_made(today.billed_cost, today.unchanged_cost)
    kept = sum((today.unchanged[key] for key in survey.untouchable), today.fixed_cost)
    like_for_like, saving = today.replayed_cost - kept - solution.cost(workload), sum(row.saving for row in rows)
    if survey.backtest.is_off and like_for_like + CENT <= saving:
        yield f"Replay against replay, the saving is {dollars(like_for_like)}. The rest may be the replay's error."
    if any(row.action == "keep" and row.reservation_id and abs(row.saving) >= CENT for row in rows):
        yield "A reservation that is kept can change in cost, as its work, idle slots or share of commitments change."
    if 0 < abs(board.request.growth - 1) < 0.01:
        yield "--growth is a percentage, and this one is under 1. Write 20 for a fifth more."
    if today.spark_cost:
        yield f"The row with no reservation has {dollars(today.spark_cost)} of Spark procedures, today and after."
    if unassigned := rows[-1].commitment_cost:
        yield f"The row with no reservation has {dollars(unassigned)} for committed slots that no baseline takes."
    yield from notes.notes_on_today(survey, today)
