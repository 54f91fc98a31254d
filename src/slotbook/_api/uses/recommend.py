"""`Store.recommend`."""

from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, get_type_hints

from slotbook._api.results import RecommendResult, Verdict
from slotbook._api.schema import schema_of
from slotbook._arguments import Day, Duration, parse_day, parse_duration, parse_region
from slotbook._errors import SlotbookError
from slotbook._planning.advice import Recommendation, assumptions, recommend_for
from slotbook._planning.search import Choice
from slotbook._planning.tariff import ON_DEMAND
from slotbook._planning.workload import Workload, job_window, regions_with_jobs
from slotbook._store import Store


class _Row(NamedTuple):
    region: str
    edition: str
    commitment: str | None
    baseline: int | None
    max_slots: int | None
    cost: Decimal
    today_cost: Decimal | None
    saving: Decimal | None
    max_delay_seconds: float | None
    on_demand_projects: list[str]


def recommend(
    path: Path, max_delay: Duration, region: str | None, first_day: Day | None, last_day: Day | None
) -> RecommendResult:
    seconds = parse_duration(max_delay, "max_delay").total_seconds()
    region = parse_region(region) if region else None
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    store = Store(path)
    with store.reading(lets_writers_in=True) as db:
        regions = regions_with_jobs(db, region)
        window = job_window(db, first, last, region)
        workloads = (Workload(db, name, window) for name in regions)
        found = [recommend_for(workload, seconds) for workload in workloads if workload.projects]
    if not found:
        raise SlotbookError(f"No jobs ran from {window}.")

    result = RecommendResult(
        schema_of(get_type_hints(_Row), money=("cost", "today_cost", "saving")),
        [_row(advice, choice) for advice in found for choice in advice.choices],
        store.warning_lines,
        list(map(_verdict, found)),
        assumptions(seconds),
    )
    if not result.rows:
        raise SlotbookError("Nothing can be recommended from these jobs and prices.", result=result)
    return result


def _row(advice: Recommendation, choice: Choice) -> _Row:
    plan = choice.reservation
    return _Row(
        region=advice.region,
        edition=plan.edition.name if plan else ON_DEMAND,
        commitment=plan.commitment if plan else None,
        baseline=plan.baseline if plan else None,
        max_slots=plan.max_slots if plan else None,
        cost=choice.cost,
        today_cost=advice.today_cost,
        saving=advice.saving(choice),
        max_delay_seconds=round(choice.delay.longest_seconds, 3) if plan else None,
        on_demand_projects=sorted(choice.on_demand_projects),
    )


def _verdict(advice: Recommendation) -> Verdict:
    first, last = advice.window.first_day, advice.window.last_day
    return Verdict(region=advice.region, first_day=first, last_day=last, text=advice.verdict, notes=advice.notes)
