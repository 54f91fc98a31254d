"""A plan's rows: one for each reservation, and one for all that is paid outside them."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from slotbook._planning.changes import Reservation
from slotbook._planning.estate import pool_of
from slotbook._planning.plans.board import Board
from slotbook._planning.plans.placement import Solution
from slotbook._planning.plans.routes import routes_of
from slotbook._planning.pools import Charge, Pool, fee_of
from slotbook._planning.today import Today
from slotbook._planning.workload import Group, Workload


class PlanRow(NamedTuple):
    region: str
    reservation_id: str | None
    action: str
    edition: str | None
    baseline: int | None
    max_slots: int | None
    is_fluid: bool | None
    assignees: list[str]
    max_delay_seconds: float | None
    today_cost: Decimal
    cost: Decimal
    saving: Decimal
    unchanged_cost: Decimal
    commitment_cost: Decimal
    commitment_to_buy: str | None
    today_baseline: int | None
    today_max_slots: int | None
    observed_wait_seconds: float | None


def rows_of(board: Board, solution: Solution, workload: Workload, today: Today) -> list[PlanRow]:
    """`workload` is the one that the solution's bills are for."""
    survey, estate = board.survey, board.survey.estate
    assignees = _assignees(board, solution)
    pools = {pool_of(member.reservation): bill.pool for bill in solution.bills for member in bill.pool.members}
    kept_pools = {key for key, bill in today.bills.items() if _is_alike(bill.pool, pools.get(key))}

    def row(
        before: Reservation | None, after: Reservation | None, streams: Group, charge: Charge, pool: Pool | None = None
    ) -> PlanRow:
        named = after or before
        key, action = named.key if named else None, _action(before, after)
        billed, unchanged = today.billed.get(key, Decimal(0)), today.unchanged.get(key, Decimal(0))
        # Where nothing changes, the replay's error must not pass for a saving. But an estimate shares commitments by
        # use, not by baseline, so in a pool that changes it cannot stand beside replayed shares.
        is_as_today = action == "keep" and key in today.replayed and charge.cost == today.replayed[key or ""].cost
        is_share_alike = not (pool and pool.held and today.is_understated) or (after and pool_of(after) in kept_pools)
        cost = unchanged if is_as_today and is_share_alike else charge.cost
        return PlanRow(
            region=workload.region,
            reservation_id=named.id if named else None,
            action=action,
            edition=named.edition if named else "on_demand",
            baseline=after.baseline if after else None,
            max_slots=after.max_slots if after else None,
            is_fluid=after.is_fluid if after else None,
            assignees=assignees[key] if after or not before else [],
            max_delay_seconds=round(charge.longest_delay_seconds, 3) if pool else None,
            today_cost=billed,
            cost=cost,
            saving=unchanged - cost,
            unchanged_cost=unchanged,
            commitment_cost=charge.commitment_cost,
            commitment_to_buy=pool.purchase.commitment if pool and pool.purchase and after and after.baseline else None,
            today_baseline=before.baseline if before else None,
            today_max_slots=before.max_slots if before else None,
            observed_wait_seconds=max((each.longest_wait_seconds for each in survey.streams(streams)), default=None),
        )

    rows = {
        after.key: row(estate.reservations.get(after.key), after, streams, bill.charges[after.key], bill.pool)
        for bill in solution.bills
        for after, streams in bill.pool.members
    }
    for key, before in estate.reservations.items():
        if key in survey.untouchable:
            rows[key] = row(before, before, estate.streams_in(key), Charge(today.unchanged[key], Decimal(0)))
        elif key not in rows:
            rows[key] = row(before, None, frozenset(), Charge(Decimal(0), Decimal(0)))

    unassigned = sum((bill.unassigned_cost for bill in solution.bills), fee_of(workload, solution.stranded))
    unassigned += sum(today.unassigned_costs[key] - today.bills[key].unassigned_cost for key in kept_pools)
    rest = Charge(workload.cost_by_bytes(solution.on_demand) + unassigned + today.fixed_cost, unassigned)
    outside = row(None, None, solution.on_demand, rest)
    if solution.on_demand != estate.streams_in(None) and outside.saving:
        outside = outside._replace(action="alter")
    return [*(rows[key] for key in sorted(rows)), outside]


def _is_alike(before: Pool, after: Pool | None) -> bool:
    return set(before.members) == set(after.members if after else ()) and not (after and after.purchase)


def _action(before: Reservation | None, after: Reservation | None) -> str:
    return "keep" if before == after else "alter" if before and after else "create" if after else "drop"


def _assignees(board: Board, solution: Solution) -> dict[str | None, list[str]]:
    """By reservation key: the projects whose work would run there, and what else is assigned to it."""
    found: dict[str | None, set[str]] = defaultdict(set)
    for key, name in _assigned(board, solution):
        found[key].add(name)
    return defaultdict(list, {key: sorted(names) for key, names in found.items()})


def _assigned(board: Board, solution: Solution) -> Iterator[tuple[str | None, str]]:
    def name(assignee: str, job_type: str, part: str | None) -> str:
        details = [each for each in (job_type if job_type != "QUERY" else None, part) if each]
        return f"{assignee} ({', '.join(details)})" if details else assignee

    survey, routed = board.survey, set()
    for route, _ in routes_of(board, solution):
        if route.target or route.job_type != "PIPELINE":
            routed.add((route.project_id, route.job_type))
            key = route.target.lower() if route.target else None
            yield key, name(route.project_id, route.job_type, route.principal or route.selector)
    for stream in filter(survey.is_untouchable, survey.workload.streams):
        yield survey.estate.homes[stream.number], name(stream.project_id, stream.job_type, None)
    for each in survey.estate.assignments:
        if each.reservation_id and (each.principal or (each.assignee_id, each.job_type) not in routed):
            key = each.reservation_id.lower()
            assignee = (
                each.assignee_id if each.assignee_type == "project" else f"{each.assignee_type}s/{each.assignee_id}"
            )
            successor = solution.reservations.get(key)
            yield successor.key if successor else key, name(assignee, each.job_type, each.principal)
