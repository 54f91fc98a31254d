"""`slotbook plan`."""

from pathlib import Path

import click

from slotbook import PlanResult, Store
from slotbook._arguments import EDITIONS, TERM_LIMITS
from slotbook._cli.command import StoreCommand
from slotbook._cli.options import (
    first_day_option,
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
@click.option(
    "--workloads",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A CSV file of the reservations wanted: workload,field,pattern,max_delay.",
)
@click.option("--growth", metavar="PERCENT", default="0", help="Plan for more work, or less: 20 is a fifth more.")
@max_delay_option
@click.option(
    "--admin-project", metavar="ID", help="Where new reservations go, but for replacements. Default: the largest."
)
@no_fluid_option
@click.option(
    "--edition",
    type=click.Choice(EDITIONS, case_sensitive=False),
    multiple=True,
    help="An edition that a new reservation may have. Repeatable. Default: any.",
)
@click.option(
    "--commitment",
    type=click.Choice(TERM_LIMITS, case_sensitive=False),
    default=TERM_LIMITS[-1],
    show_default=True,
    help="The longest commitment that the plan may count on buying.",
)
@region_option
@first_day_option
@last_day_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json", "ddl", "terraform"]),
    default="table",
    show_default=True,
    help="Rows, or the statements or resources that make the changes.",
)
@store_option
def plan(
    workloads: Path | None,
    growth: str,
    max_delay: str,
    admin_project: str | None,
    no_fluid: bool,
    edition: tuple[str, ...],
    commitment: str,
    region: str | None,
    first_day: str | None,
    last_day: str | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Say which reservations and assignments to change.

    Replays today's reservations together, sizes each, and prints one row for each with its cost today and after.
    slotbook applies nothing.

    \b
    slotbook plan --region us --format ddl
    """
    result = Store(store_path).plan(
        workloads=workloads,
        growth=growth,
        max_delay=max_delay,
        admin_project=admin_project,
        no_fluid=no_fluid,
        edition=edition,
        commitment=commitment,
        region=region,
        first_day=first_day,
        last_day=last_day,
    )
    if output_format in ("ddl", "terraform"):
        click.echo(result.to_ddl() if output_format == "ddl" else result.to_terraform(), nl=False)
    elif result.rows or output_format != "table":
        _print_plan(result, output_format)
    print_verdicts(result)


def _print_plan(result: PlanResult, output_format: str) -> None:
    """A table stops at the saving, to fit a screen. Its rows must still subtract."""
    columns, rows = result.columns, result.rows
    if output_format == "table":
        columns = columns[: columns.index("saving") + 1]
        if has_other_starting_cost(result):
            columns.insert(columns.index("cost"), "unchanged_cost")
        rows = [row | {"assignees": listed(row["assignees"], 4)} for row in rows]
    money = [field.name for field in result.schema if field.is_money]
    print_rows(columns, ([row[name] for name in columns] for row in rows), output_format, money)
