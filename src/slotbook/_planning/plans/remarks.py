"""What the reader of a plan must know before applying it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from slotbook._planning import notes
from slotbook._planning.changes import Changes
from slotbook._planning.editions import ON_DEMAND, TERMS, title_of
from slotbook._planning.plans.board import Board
from slotbook._planning.plans.confidence import Trial, late_rows
from slotbook._planning.plans.placement import Solution
from slotbook._planning.plans.rows import PlanRow
from slotbook._planning.pools import Member, bill_pool
from slotbook._planning.tariff import CENT
from slotbook._planning.today import Today
from slotbook._planning.workload import Workload
from slotbook._wording import counted, dollars, duration, listed


def on_trials(later: Trial | None, higher: Trial) -> Iterator[str]:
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
        yield "No held-out test: that needs jobs both in the first two thirds of the days and in the rest."
    yield (
        f"If demand is a quarter higher, this plan costs {dollars(higher.cost)}, and today's set-up "
        f"{dollars(higher.unchanged_cost)}.{waits(higher)}"
    )


def on_purchases(solution: Solution, workload: Workload) -> Iterator[str]:
    for bill in solution.bills:
        if purchase := bill.pool.purchase:
            extra = bill_pool(workload, replace(bill.pool, purchase=None)).cost - bill.cost
            yield (
                f"The cost counts on a commitment of {purchase.slots:,} {title_of(purchase.edition)} slots, which "
                f"lasts {TERMS[purchase.commitment]} and rests on {counted(workload.window.day_count, 'day')} of jobs. "
                f"Without it these settings cost {dollars(extra)} more, and --commitment none plans for that."
            )


def on_fluid_scaling(solution: Solution, workload: Workload, changes: Changes) -> Iterator[str]:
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


def on_delays(board: Board, solution: Solution, rows: list[PlanRow], today: Today, workload: Workload) -> Iterator[str]:
    late = {row.reservation_id for row in late_rows(board, solution, rows)}
    streams = {each.key: work for bill in solution.bills for each, work in bill.pool.members}
    for key, wanted in solution.reservations.items():
        limit, step = board.sites[key].max_delay_seconds, workload.editions[wanted.edition].rules.step_slots
        if key in today.replayed and (wait := today.replayed[key].longest_delay_seconds) > limit:
            yield f"Under today's settings, work in {board.sites[key].reservation.id} would wait {duration(wait)}."
        if wanted.id in late:
            yield f"{wanted.id} cannot keep its delay limit in any edition that it may have."
        elif (work := streams[wanted.key]) and (least := workload.maxima(work, step, limit, 0, 1)[0]) > (
            wanted.max_slots or 0
        ):
            yield f"{wanted.id} keeps its delay limit only on borrowed slots. A maximum of {least:,} would need none."


def on_reservations(board: Board, solution: Solution) -> Iterator[str]:
    for key, wanted in solution.reservations.items():
        if (today := board.sites[key].today) and today.key != wanted.key:
            yield f"{wanted.id} takes the place of {today.id}, since a reservation's edition cannot be changed."
        if today and (wanted.max_slots or 0) < (today.max_slots or 0) and (idle := board.sites[key].idle_projects):
            yield f"{wanted.id} is sized without {listed(list(idle))}, assigned to it and with no job in the window."
        if wanted.secondary_location:
            yield f"{wanted.id} keeps its edition and its baseline, since only a baseline is kept for a failover."
    if unknown := [site.today.id for site in board.sites.values() if site.today and site.today.max_slots is None]:
        yield f"Only jobs tell of {listed(unknown)}. Load RESERVATIONS: the plan cannot see the sizes that it changes."
    used = {stream.workload for stream in board.survey.workload.streams}
    if unused := [name for name in board.request.workloads or () if name not in used]:
        yield f"No job in this region and window goes to the workload {listed(unused)}. Check its patterns."


def on_moves(board: Board, solution: Solution, changes: Changes, workload: Workload) -> Iterator[str]:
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
    whole = {(route.project_id, route.job_type) for route in changes.routes if not (route.principal or route.selector)}
    kinds = Counter((work.first.project_id, work.first.job_type) for work in board.works if not work.is_picked_out)
    if picked := sorted({project for project, job_type in whole if not kinds[project, job_type]}):
        yield f"Rules on users or labels match every job of {listed(picked)}, so the whole project is assigned."
    if fixed := sorted({work.first.project_id for work, place in places if work.is_self_routed and place == work.home}):
        yield f"Jobs of {listed(fixed)} run in several places at once. Those that choose their own stay where they are."
    charges = {key: charge for bill in solution.bills for key, charge in bill.charges.items()}
    for key, reservation in solution.reservations.items():
        works, charge = [work for work, place in places if place == key], charges[reservation.key]
        by_bytes = sum((workload.cost_by_bytes(work.streams) for work in works), Decimal(0))
        could_leave = board.sites[key].is_named and works and all(ON_DEMAND in work.editions for work in works)
        if could_leave and by_bytes + CENT <= charge.cost - charge.commitment_cost:
            yield f"The work of {reservation.id} would cost only {dollars(by_bytes)} on demand."


def quota_uses(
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
    yield "admin_projects", "The number of admin projects", len({each.admin_project_id for each in changes.wanted})
    standard_slots = sum(each.max_slots or 0 for each in changes.wanted if each.edition == "standard")
    yield "standard_organization_slots", "The sum of the Standard maxima", standard_slots
    members = (member for bill in solution.bills for member in bill.pool.members)
    yield from board.survey.continuous_quota_uses((each.id, streams, each.max_slots or 0) for each, streams in members)
    if solution.on_demand - board.survey.estate.streams_in(None):
        peak = workload.series(solution.on_demand).steps_for_no_delay(1)
        yield "on_demand_organization_slots", "The peak of slots on demand", peak


def on_costs(board: Board, today: Today, solution: Solution, workload: Workload, rows: list[PlanRow]) -> Iterator[str]:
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
