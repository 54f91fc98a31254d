"""Decides between the cheapest solution and changing nothing."""

from dataclasses import replace

from slotbook._planning.plans.board import Board
from slotbook._planning.plans.moves import first_layout
from slotbook._planning.plans.placement import Solution, solve
from slotbook._planning.plans.rows import rows_of
from slotbook._planning.tariff import CENT
from slotbook._planning.today import Today
from slotbook._planning.workload import Workload


def best_solution(board: Board, workload: Workload, today: Today) -> Solution:
    """The search compares replay with replay. A change must also beat what was really billed, where that is known."""
    survey = board.survey
    found = solve(board, workload, survey.commitments)
    existing = {key: site for key, site in board.sites.items() if site.today}
    is_acceptable = all(
        key in today.replayed and today.replayed[key].longest_delay_seconds <= site.max_delay_seconds
        for key, site in existing.items()
    )
    if board.request.workloads is not None or today.is_understated or not is_acceptable:
        return found
    if sum(row.saving for row in rows_of(board, found, workload, today)) >= CENT:
        return found
    return replace(
        found,
        layout=first_layout(board),
        reservations={key: site.reservation for key, site in existing.items()},
        bills=list(today.bills.values()),
        on_demand=survey.estate.streams_in(None),
        stranded=[],
    )
