"""`slotbook recommend`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from slotbook import RecommendResult, Store
from slotbook._arguments import DEFAULT_MAX_DELAY_SECONDS
from slotbook._cli.command import StoreCommand, printing_what_was_done
from slotbook._cli.options import first_day_option, format_option, last_day_option, region_option, store_option
from slotbook._output import print_rows, warn
from slotbook._wording import listed


@click.command(cls=StoreCommand)
@click.option(
    "--max-delay",
    metavar="DURATION",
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
    max_delay: str,
    region: str | None,
    first_day: str | None,
    last_day: str | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Find the cheapest way to pay for each region's jobs.

    Searches on-demand pricing, editions, baselines, maxima and commitments, and which projects to leave on demand.
    It prints the best choice for each edition and commitment, cheapest first.
    """
    store, print_advice = Store(store_path), partial(_print_advice, output_format=output_format)
    with printing_what_was_done(print_advice):
        print_advice(store.recommend(max_delay=max_delay, region=region, first_day=first_day, last_day=last_day))


def _print_advice(result: RecommendResult, output_format: str) -> None:
    if result.rows:
        rows = map(_with_projects_as_a_phrase, result.rows) if output_format == "table" else result.rows
        money = [field.name for field in result.schema if field.is_money]
        print_rows(result.columns, (list(row.values()) for row in rows), output_format, money)
    for verdict in result.verdicts:
        warn(f"\n{verdict.region}, {verdict.first_day} to {verdict.last_day}. {verdict.text}")
        for note in verdict.notes:
            warn(f"- {note}")
    if result.rows:
        warn("\nAssumptions:")
        for assumption in result.assumptions:
            warn(f"- {assumption}")


def _with_projects_as_a_phrase(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"on_demand_projects": "all" if row["max_slots"] is None else listed(row["on_demand_projects"])}
