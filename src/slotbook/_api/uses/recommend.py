"""`Store.recommend`."""

from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, get_type_hints

from slotbook._api.advice import RecommendResult, Verdict
from slotbook._api.schema import schema_of
from slotbook._arguments import Day, Duration, parse_day, parse_duration, parse_region
from slotbook._diagnostics import progress
from slotbook._errors import SlotbookError
from slotbook._planning.advice import ONE_RESERVATION, Recommendation, recommend_for
from slotbook._planning.editions import ON_DEMAND
from slotbook._planning.notes import assumptions
from slotbook._planning.search import Choice
from slotbook._planning.survey import survey_regions
from slotbook._store import StoreOnDisk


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
    is_fluid: bool
    unchanged_cost: Decimal


def recommend(
    path: Path, max_delay: Duration, no_fluid: bool, region: str | None, first_day: Day | None, last_day: Day | None
) -> RecommendResult:
    seconds = parse_duration(max_delay, "max_delay").total_seconds()
    region = parse_region(region) if region else None
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db, progress() as step:
        surveys = survey_regions(db, region, first, last, step)
        found = [recommend_for(survey, seconds, not no_fluid, step) for survey in surveys]

    result = RecommendResult(
        schema_of(get_type_hints(_Row), money=("cost", "today_cost", "saving", "unchanged_cost")),
        [_row(advice, choice) for advice in found for choice in advice.choices],
        store.warning_lines,
        list(map(_verdict, found)),
        assumptions(seconds, ONE_RESERVATION),
    )
    if not result.rows and all(advice.has_verdict for advice in found):
        raise SlotbookError("Nothing can be recommended from these jobs and prices.", result=result)
    return result


def _row(advice: Recommendation, choice: Choice) -> _Row:
    slots, kept = choice.slots, advice.kept
    sized = slots or kept
    return _Row(
        region=advice.region,
        edition=slots.edition.name if slots else kept.edition if kept else ON_DEMAND,
        commitment=advice.commitment(choice),
        baseline=sized.baseline if sized else None,
        max_slots=sized.max_slots if sized else None,
        cost=advice.cost(choice),
        today_cost=advice.today_cost,
        saving=advice.saving(choice),
        max_delay_seconds=round(slots.longest_delay_seconds, 3) if slots else None,
        on_demand_projects=sorted(choice.on_demand_projects),
        is_fluid=bool(sized and sized.is_fluid),
        unchanged_cost=advice.unchanged_cost,
    )


def _verdict(advice: Recommendation) -> Verdict:
    return Verdict(
        region=advice.region,
        first_day=advice.window.first_day,
        last_day=advice.window.last_day,
        text=advice.verdict,
        notes=advice.notes,
        backtest_error=advice.backtest_error,
    )
