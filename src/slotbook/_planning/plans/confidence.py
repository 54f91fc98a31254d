"""Tests a plan where it was not fitted: on days that its search did not see, and under more demand."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from slotbook._planning.plans.board import Board
from slotbook._planning.plans.placement import Solution
from slotbook._planning.plans.planner import best_solution
from slotbook._planning.plans.rows import PlanRow, rows_of
from slotbook._planning.pools import bill_pool
from slotbook._planning.today import price_today
from slotbook._planning.workload import Workload

HIGHER_DEMAND = 1.25


@dataclass(frozen=True)
class Trial:
    """A solution's settings, replayed on other demand. `late` are the reservations that then break their limit."""

    first_day: date
    last_day: date
    cost: Decimal
    unchanged_cost: Decimal
    late: list[PlanRow]

    @property
    def saving(self) -> Decimal:
        return self.unchanged_cost - self.cost


def on_later_days(board: Board) -> Trial | None:
    """Chooses a plan on the first two thirds of the days, and prices it on the rest. Both need work."""
    workload, growth = board.survey.workload, board.request.growth
    count = workload.window.day_count
    split = count - max(round(count / 3), 1)
    if not (workload.demand.has_work[:split].any() and workload.demand.has_work[split:].any()):
        return None
    earlier = workload.on_days(range(split))
    solution = best_solution(board, earlier.grown(growth), price_today(board.survey, earlier, growth))
    return trial(board, solution, workload.on_days(range(split, count)), growth)


def trial(board: Board, solution: Solution, workload: Workload, growth: float) -> Trial:
    grown = workload.grown(growth)
    solution = replace(solution, bills=[bill_pool(grown, bill.pool) for bill in solution.bills])
    rows = rows_of(board, solution, grown, price_today(board.survey, workload, growth))
    days = workload.days
    return Trial(
        days[0],
        days[-1],
        sum((row.cost for row in rows), Decimal(0)),
        sum((row.unchanged_cost for row in rows), Decimal(0)),
        late_rows(board, solution, rows),
    )


def late_rows(board: Board, solution: Solution, rows: list[PlanRow]) -> list[PlanRow]:
    limits = {each.id: board.sites[key].max_delay_seconds for key, each in solution.reservations.items()}
    return [
        row
        for row in rows
        if row.reservation_id in limits and (row.max_delay_seconds or 0) > limits[row.reservation_id or ""]
    ]
