"""`Store.plan`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import get_type_hints

import duckdb

from slotbook._api.advice import PlanResult, PlanVerdict
from slotbook._api.schema import schema_of
from slotbook._arguments import (
    COMMITMENTS,
    EDITIONS,
    TERM_LIMITS,
    Day,
    Duration,
    PathLike,
    parse_choice,
    parse_day,
    parse_duration,
    parse_growth,
    parse_project,
    parse_region,
)
from slotbook._diagnostics import progress
from slotbook._errors import BadArgumentError
from slotbook._planning import statements
from slotbook._planning.estate import UNKNOWN_ADMIN, usual_admin
from slotbook._planning.notes import assumptions
from slotbook._planning.plans.advice import SEVERAL_RESERVATIONS, Plan, plan_for
from slotbook._planning.plans.board import Request
from slotbook._planning.plans.rows import PlanRow
from slotbook._planning.survey import survey_regions
from slotbook._store import StoreOnDisk
from slotbook._store.database import literal
from slotbook._store.workload_file import read_workloads
from slotbook._wording import listed

_MONEY = ("today_cost", "cost", "saving", "unchanged_cost", "commitment_cost")


def plan(
    path: Path,
    *,
    workloads: PathLike | None,
    growth: float | str,
    max_delay: Duration,
    admin_project: str | None,
    no_fluid: bool,
    edition: str | Iterable[str],
    commitment: str,
    region: str | None,
    first_day: Day | None,
    last_day: Day | None,
) -> PlanResult:
    seconds = parse_duration(max_delay, "max_delay").total_seconds()
    editions = [
        parse_choice(each, EDITIONS, "edition") for each in ([edition] if isinstance(edition, str) else edition)
    ]
    request = Request(
        max_delay_seconds=seconds,
        growth=parse_growth(growth, "growth"),
        tries_fluid=not no_fluid,
        editions=editions or EDITIONS,
        terms=COMMITMENTS[: TERM_LIMITS.index(parse_choice(commitment, TERM_LIMITS, "commitment"))],
        admin_project_id=UNKNOWN_ADMIN if admin_project is None else parse_project(admin_project, "admin_project"),
        is_admin_given=admin_project is not None,
    )
    region = parse_region(region) if region else None
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    wanted = None if workloads is None else read_workloads(workloads)
    if wanted:
        limits = {name: seconds if limit is None else limit for name, limit in wanted.max_delays.items()}
        request = replace(request, workloads=limits, selectors=wanted.selectors)

    store, plans = StoreOnDisk(path), []
    with store.reading(lets_writers_in=True) as db, progress() as step:
        if wanted:
            db.execute(f"set variable slotbook_workloads = {literal(wanted.as_json())}")
        for survey in survey_regions(db, region, first, last, step):
            admin = request.admin_project_id if request.is_admin_given else usual_admin(db, survey.workload.region)
            plans.append(plan_for(survey, replace(request, admin_project_id=admin), step))
        unplanned = [] if region else list(_regions_without_jobs(db, [each.region for each in plans]))

    changes = [each.changes for each in plans if each.changes]
    lacks_admin = any(each.admin_project_id == UNKNOWN_ADMIN for change in changes for each in change.wanted)
    advice = "No admin project is known for the new reservations. Name one with --admin-project."
    verdicts = list(map(_verdict, plans))

    def written(language: str) -> str:
        if lacks_admin:
            raise BadArgumentError(advice, "admin_project")
        preamble = [f"{each.region}, {each.first_day} to {each.last_day}. {each.text}" for each in verdicts]
        return (statements.ddl if language == "ddl" else statements.terraform)(changes, preamble)

    return PlanResult(
        schema_of(get_type_hints(PlanRow), money=_MONEY),
        [row for each in plans for row in each.rows],
        [*store.warning_lines, *unplanned, *([advice] if lacks_admin else [])],
        verdicts,
        assumptions(seconds, SEVERAL_RESERVATIONS, has_other_limits=bool(wanted)),
        write=written,
    )


def _regions_without_jobs(db: duckdb.DuckDBPyConnection, planned: list[str]) -> Iterator[str]:
    rows = db.execute(
        """select region from slotbook.held_reservations where baseline > 0 and not is_standby
        union select region from slotbook.held_commitments order by region"""
    ).fetchall()
    if regions := [region for (region,) in rows if region not in planned]:
        yield f"No plan is made for {listed(regions)}, where slots are held and no job is loaded for these days."


def _verdict(found: Plan) -> PlanVerdict:
    later, higher = found.later_days, found.higher_demand
    return PlanVerdict(
        region=found.region,
        first_day=found.window.first_day,
        last_day=found.window.last_day,
        text=found.verdict,
        notes=found.notes,
        backtest_error=found.backtest_error,
        saving=sum((row.saving for row in found.rows), Decimal(0)) if found.rows else None,
        held_out_first_day=later.first_day if later else None,
        held_out_saving=later.saving if later else None,
        higher_demand_cost=higher.cost if higher else None,
    )
