"""Works out from a solution what must change: reservations, purchases, and the routes that work takes."""

from collections import defaultdict
from collections.abc import Iterator

from slotbook._planning.changes import Changes, Route
from slotbook._planning.estate import read_ancestors
from slotbook._planning.plans.board import Board, Work
from slotbook._planning.plans.placement import Solution


def changes_of(board: Board, solution: Solution) -> Changes:
    survey, today = board.survey, board.survey.estate.reservations
    return Changes(
        region=survey.workload.region,
        today=list(today.values()),
        wanted=[*solution.reservations.values(), *(today[key] for key in survey.untouchable)],
        assignments=survey.estate.assignments,
        routes=[route for route, is_needed in routes_of(board, solution) if is_needed],
        successors={key: new.id for key, new in solution.reservations.items() if key in today and new.key != key},
        ancestors=read_ancestors(survey.workload.db),
        purchases=[bill.pool.purchase for bill in solution.bills if bill.pool.purchase],
    )


def routes_of(board: Board, solution: Solution) -> Iterator[tuple[Route, bool]]:
    """Each work's route, and whether anything must be done for it to be taken."""
    today = board.survey.estate.reservations
    targets = {
        work: solution.reservations[place].id if place else None
        for work, place in zip(board.works, solution.layout.places, strict=True)
    }
    projects: dict[tuple[str, str], list[Work]] = defaultdict(list)
    for work in board.works:
        projects[work.first.project_id, work.first.job_type].append(work)
    for (project, job_type), works in sorted(projects.items()):
        main = min((work for work in works if not work.is_self_routed), key=_narrowness, default=None)
        for work in works:
            source, target = today[work.home].id if work.home else None, targets[work]
            if main and not work.is_self_routed and target == targets[main]:
                if work is main:
                    yield Route(project, job_type, source, target), source != target
                continue
            is_needed = source != target or not work.is_self_routed
            if work.first.principal and not work.is_self_routed:
                yield Route(project, job_type, source, target, principal=work.first.principal), is_needed
            else:
                selector = board.request.selectors.get(work.first.workload or "", "jobs that name it")
                yield Route(project, job_type, source, target, selector=selector), is_needed


def _narrowness(work: Work) -> tuple[bool, bool, int]:
    """The project's own assignment serves the work that no rule picks out, else the most that it can."""
    return work.is_picked_out, work.first.workload is not None, -work.slot_ms
