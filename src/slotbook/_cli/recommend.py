"""`slotbook recommend`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from slotbook import RecommendResult, Store
from slotbook._cli.command import StoreCommand, printing_what_was_done
from slotbook._cli.options import (
    first_day_option,
    format_option,
    last_day_option,
    max_delay_option,
    no_fluid_option,
    region_option,
    store_option,
)
from slotbook._cli.verdicts import has_other_starting_cost, print_verdicts
from slotbook._output import print_rows
from slotbook._wording import listed


@click.command(cls=StoreCommand)
@max_delay_option
@no_fluid_option
@region_option
@first_day_option
@last_day_option
@format_option
@store_option
def recommend(
    max_delay: str,
    no_fluid: bool,
    region: str | None,
    first_day: str | None,
    last_day: str | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Find the cheapest way to pay for each region's jobs.

    Searches on-demand pricing, editions, baselines, maxima, commitments and fluid scaling, and which projects to leave
    on demand. It prints the best choice for each edition and commitment, cheapest first. `slotbook plan` says what to
    change.
    """
    store, print_advice = Store(store_path), partial(_print_advice, output_format=output_format)
    with printing_what_was_done(print_advice):
        print_advice(
            store.recommend(
                max_delay=max_delay, no_fluid=no_fluid, region=region, first_day=first_day, last_day=last_day
            )
        )


def _print_advice(result: RecommendResult, output_format: str) -> None:
    if result.rows or output_format != "table":
        rows = map(_with_projects_as_a_phrase, result.rows) if output_format == "table" else result.rows
        money = [field.name for field in result.schema if field.is_money]
        is_whole = output_format != "table" or has_other_starting_cost(result)
        columns = [name for name in result.columns if is_whole or name != "unchanged_cost"]
        print_rows(columns, ([row[name] for name in columns] for row in rows), output_format, money)
    print_verdicts(result)


def _with_projects_as_a_phrase(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"on_demand_projects": "all" if row["edition"] == "on_demand" else listed(row["on_demand_projects"])}
