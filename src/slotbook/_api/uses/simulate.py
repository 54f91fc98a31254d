"""`Store.simulate`."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._arguments import (
    COMMITMENTS,
    EDITIONS,
    MOST_SLOTS,
    Day,
    parse_choice,
    parse_count,
    parse_day,
    parse_region,
)
from slotbook._errors import SlotbookError
from slotbook._planning.editions import read_editions
from slotbook._planning.simulation import Setting, run_simulation
from slotbook._planning.streams import find_reservation, job_window, regions_with_jobs
from slotbook._planning.workload import Workload
from slotbook._store import StoreOnDisk

_COLUMNS = {
    "region": str,
    "first_day": date,
    "last_day": date,
    "used_slot_seconds": Decimal,
    "billed_slot_seconds": int,
    "cost": Decimal,
    "on_demand_cost": Decimal,
    "peak_slots": Decimal,
    "max_delay_seconds": float,
    "mean_delay_seconds": float,
    "delayed_seconds": int,
    "observed_wait_seconds": float,
}


def simulate(
    path: Path,
    *,
    edition: str,
    max_slots: int,
    baseline: int,
    fluid: bool,
    commitment: str | None,
    reservation: str | None,
    exclude_project: str | Iterable[str],
    region: str | None,
    first_day: Day | None,
    last_day: Day | None,
) -> QueryResult:
    edition = parse_choice(edition, EDITIONS, "edition")
    max_slots = parse_count(max_slots, "max_slots", least=1, most=MOST_SLOTS)
    baseline = parse_count(baseline, "baseline", least=0, most=MOST_SLOTS)
    commitment = None if commitment is None else parse_choice(commitment, COMMITMENTS, "commitment")
    excluded = [exclude_project] if isinstance(exclude_project, str) else list(exclude_project)
    region = parse_region(region) if region else None
    first, last = parse_day(first_day, "first_day"), parse_day(last_day, "last_day")

    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db:
        setting = Setting(read_editions(db)[edition], baseline, max_slots, commitment, bool(fluid))
        regions = regions_with_jobs(db, region)
        if reservation is not None:
            regions[0], reservation = find_reservation(db, reservation, region)
        elif len(regions) > 1:
            raise SlotbookError(f"Slots belong to one region. Choose with --region: {', '.join(regions)}.")
        window = job_window(db, first, last, regions[0], reservation)
        result = run_simulation(Workload.read(db, regions[0], window), setting, reservation, excluded)
    schema = schema_of({name: _COLUMNS[name] for name in result.row}, money=("cost", "on_demand_cost"))
    return QueryResult(schema, [list(result.row.values())], store.warning_lines + result.warnings)
