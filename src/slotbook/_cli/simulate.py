"""`slotbook simulate`."""

from pathlib import Path

import click

from slotbook import Store
from slotbook._arguments import COMMITMENTS, EDITIONS, MOST_SLOTS
from slotbook._cli.command import StoreCommand, print_answer
from slotbook._cli.options import first_day_option, format_option, last_day_option, region_option, store_option


@click.command(cls=StoreCommand)
@click.option(
    "--edition",
    type=click.Choice(EDITIONS, case_sensitive=False),
    required=True,
    help="The reservation's edition.",
)
@click.option("--baseline", type=click.IntRange(0, MOST_SLOTS), default=0, metavar="N", help="Slots always held.")
@click.option(
    "--max-slots",
    type=click.IntRange(1, MOST_SLOTS),
    required=True,
    metavar="N",
    help="Most slots, baseline included.",
)
@click.option("--fluid", is_flag=True, help="Fluid scaling: no 60-second minimum.")
@click.option(
    "--commitment", type=click.Choice(COMMITMENTS, case_sensitive=False), help="Buy the baseline as a commitment."
)
@click.option("--reservation", metavar="ID", help="Replay only the work of this reservation, such as admin:US.etl.")
@click.option("--exclude-project", multiple=True, metavar="ID", help="Leave out a project. Repeatable.")
@region_option
@first_day_option
@last_day_option
@format_option
@store_option
def simulate(
    edition: str,
    baseline: int,
    max_slots: int,
    fluid: bool,
    commitment: str | None,
    reservation: str | None,
    exclude_project: tuple[str, ...],
    region: str | None,
    first_day: str | None,
    last_day: str | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Replay one region's jobs against a reservation, and price it.

    \b
    slotbook simulate --region us --edition enterprise --baseline 100 --max-slots 800
    """
    result = Store(store_path).simulate(
        edition=edition,
        baseline=baseline,
        max_slots=max_slots,
        fluid=fluid,
        commitment=commitment,
        reservation=reservation,
        exclude_project=exclude_project,
        region=region,
        first_day=first_day,
        last_day=last_day,
    )
    print_answer(result, output_format)
