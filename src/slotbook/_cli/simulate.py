"""`slotbook simulate`."""

from datetime import datetime
from pathlib import Path

import click

from slotbook._cli.options import first_day_option, format_option, last_day_option, region_option, store_option
from slotbook._errors import SlotbookError
from slotbook._output import print_rows, warn
from slotbook._planning.simulation import run_simulation
from slotbook._planning.tariff import COMMITMENTS, Reservation, read_editions
from slotbook._planning.workload import Workload, find_reservation, job_window, regions_with_jobs
from slotbook._store import Store

_MOST_SLOTS = 10_000_000


@click.command()
@click.option(
    "--edition",
    type=click.Choice(["standard", "enterprise", "enterprise_plus"], case_sensitive=False),
    required=True,
    help="The reservation's edition.",
)
@click.option("--baseline", type=click.IntRange(0, _MOST_SLOTS), default=0, metavar="N", help="Slots always held.")
@click.option(
    "--max-slots",
    type=click.IntRange(1, _MOST_SLOTS),
    required=True,
    metavar="N",
    help="Most slots, baseline included.",
)
@click.option("--fluid", is_flag=True, help="Fluid scaling: no 60-second minimum.")
@click.option(
    "--commitment", type=click.Choice(COMMITMENTS, case_sensitive=False), help="Buy the baseline as a commitment."
)
@click.option("--reservation", metavar="ID", help="Replay only the work of this reservation, such as admin:US.etl.")
@click.option("--exclude-project", "excluded", multiple=True, metavar="ID", help="Leave out a project. Repeatable.")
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
    excluded: tuple[str, ...],
    region: str | None,
    first_day: datetime | None,
    last_day: datetime | None,
    output_format: str,
    store_path: Path,
) -> None:
    """Replay one region's jobs against a reservation, and price it.

    \b
    slotbook simulate --region us --edition enterprise --baseline 100 --max-slots 800
    """
    with Store(store_path).reading() as db:
        plan = Reservation(read_editions(db)[edition], baseline, max_slots, commitment)
        regions = regions_with_jobs(db, region)
        if reservation is not None:
            regions[0], reservation = find_reservation(db, reservation, region)
        elif len(regions) > 1:
            raise SlotbookError(f"Slots belong to one region. Choose with --region: {', '.join(regions)}.")
        window = job_window(db, first_day and first_day.date(), last_day and last_day.date(), regions[0], reservation)
        result = run_simulation(Workload(db, regions[0], window, reservation), plan, fluid, excluded)
    print_rows(list(result.row), [list(result.row.values())], output_format, money_columns=("cost", "on_demand_cost"))
    for warning in result.warnings:
        warn(warning)
