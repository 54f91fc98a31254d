"""What one reservation would have cost a workload."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal

from slotbook._errors import NotFoundError
from slotbook._planning.autoscaler import replay
from slotbook._planning.tariff import ON_DEMAND, Reservation, Tariff
from slotbook._planning.workload import ProjectWork, Workload
from slotbook._wording import counted


@dataclass(frozen=True)
class Simulation:
    row: dict[str, object]
    warnings: list[str]


def run_simulation(workload: Workload, reservation: Reservation, fluid: bool, excluded: Collection[str]) -> Simulation:
    if unknown := sorted(set(excluded) - set(workload.projects)):
        raise NotFoundError(f"Project {unknown[0]} has no jobs in this replay, so it cannot be excluded.")
    projects = [work for project_id, work in workload.projects.items() if project_id not in excluded]
    demand = workload.demand([work.project_id for work in projects])
    result = replay(demand, reservation.max_slots, reservation.edition.rules)
    tariff = Tariff(workload.db, workload.region, workload.window)
    bill = tariff.meter(result, fluid=fluid).bill(reservation)

    on_demand_cost = sum((work.on_demand_cost for work in projects), Decimal(0))
    unpriced_job_count = sum(work.unpriced_job_count for work in projects)
    row = {
        "region": workload.region,
        "first_day": workload.window.first_day,
        "last_day": workload.window.last_day,
        "used_slot_seconds": Decimal(sum(int(day.sum()) for day in demand)) / 1000,
        "billed_slot_seconds": bill.baseline_slot_seconds + bill.autoscaled_slot_seconds,
        "cost": bill.cost,
        "on_demand_cost": None if unpriced_job_count and not on_demand_cost else on_demand_cost,
        "peak_slots": Decimal(max(int(day.max()) for day in demand)) / 1000,
        "max_delay_seconds": round(result.delay.longest_seconds, 3),
        "mean_delay_seconds": round(result.delay.mean_seconds, 3),
        "delayed_seconds": result.delay.seconds_with_backlog,
    }

    edition = reservation.edition
    skus = dict.fromkeys([edition.sku(), edition.sku(reservation.commitment), ON_DEMAND])
    warnings = tariff.how_to_price(skus)
    warnings += unmeasured_warnings(projects)
    if count := sum(work.spark_job_count for work in projects):
        warnings.append(f"Both costs leave out {counted(count, 'Spark procedure')}, which no reservation can run.")
    if not projects:
        warnings.append(f"No jobs ran from {workload.window}.")
    if unpriced_job_count and tariff.has(ON_DEMAND):
        warnings.append(
            f"on_demand_cost leaves out {counted(unpriced_job_count, 'job')} that cannot be priced by bytes."
        )
    if (count := sum(work.enterprise_job_count for work in projects)) and not edition.has_enterprise_features:
        warnings.append(
            f"{counted(count, 'job')} used features that {edition.title} edition lacks, such as BigQuery ML."
        )
    if result.overtime_seconds:
        overtime = counted(result.overtime_seconds, "second")
        warnings.append(f"Carried work ran {overtime} past the end of the window. That time is billed too.")
    return Simulation(row, warnings)


def unmeasured_warnings(projects: Iterable[ProjectWork]) -> list[str]:
    count = sum(work.unmeasured_job_count for work in projects)
    message = f"The replay leaves out {counted(count, 'job')} with no slot time. Load total_slot_ms to include them."
    return [message] if count else []
