"""`slotbook recommend`."""

from datetime import datetime, timedelta
from pathlib import Path

import click

from slotbook._cli.options import (
    Duration,
    first_day_option,
    format_option,
    last_day_option,
    region_option,
    store_option,
)
from slotbook._errors import SlotbookError
from slotbook._output import print_rows, warn
from slotbook._planning.advice import DEFAULT_MAX_DELAY_SECONDS, Recommendation, assumptions, recommend_for
from slotbook._planning.search import Choice
from slotbook._planning.tariff import ON_DEMAND
from slotbook._planning.workload import Workload, job_window, regions_with_jobs
from slotbook._store import Store
from slotbook._wording import listed


@click.command()
@click.option(
    "--max-delay",
    type=Duration(),
    default=f"{DEFAULT_MAX_DELAY_SECONDS}s",
    show_default=True,
    help="The longest that work may wait for slots.",
)
@region_option
@first_day_option
@last_day_option
@format_option
@store_option
def recommend(
    max_delay: timedelta,
    region: str | None,
    first_day: datetime | None,
    last_day: datetime | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Find the cheapest way to pay for each region's jobs.

    Searches on-demand pricing, editions, baselines, maxima and commitments, and which projects to leave on demand.
    It prints the best choice for each edition and commitment, cheapest first.
    """
    with Store(store_path).reading() as db:
        regions = regions_with_jobs(db, region)
        window = job_window(db, first_day and first_day.date(), last_day and last_day.date(), region)
        workloads = (Workload(db, name, window) for name in regions)
        found = [recommend_for(workload, max_delay.total_seconds()) for workload in workloads if workload.projects]
    if not found:
        raise SlotbookError(f"No jobs ran from {window}.")

    rows = [_row(advice, choice, output_format) for advice in found for choice in advice.choices]
    if rows:
        money_columns = ("cost", "today_cost", "saving")
        print_rows(list(rows[0]), [list(row.values()) for row in rows], output_format, money_columns)
    for advice in found:
        warn(f"\n{advice.region}, {window}. {advice.verdict}")
        for note in advice.notes:
            warn(f"- {note}")
    if not rows:
        raise SlotbookError("Nothing can be recommended from these jobs and prices.")
    warn("\nAssumptions:")
    for assumption in assumptions(max_delay.total_seconds()):
        warn(f"- {assumption}")


def _row(advice: Recommendation, choice: Choice, output_format: str) -> dict[str, object]:
    plan, projects = choice.reservation, sorted(choice.on_demand_projects)
    return {
        "region": advice.region,
        "edition": plan.edition.name if plan else ON_DEMAND,
        "commitment": plan and plan.commitment,
        "baseline": plan and plan.baseline,
        "max_slots": plan and plan.max_slots,
        "cost": choice.cost,
        "today_cost": advice.today_cost,
        "saving": advice.saving(choice),
        "max_delay_seconds": plan and round(choice.delay.longest_seconds, 3),
        "on_demand_projects": (listed(projects) if plan else "all") if output_format == "table" else projects,
    }
