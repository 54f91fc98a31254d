"""What one reservation would have cost a region's work. It replays what it is asked, and only warns."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal

from slotbook._errors import NotFoundError, SlotbookError
from slotbook._planning.autoscaler import Series
from slotbook._planning.caps import find_full, notes_on_full
from slotbook._planning.editions import ON_DEMAND, Edition, read_quotas
from slotbook._planning.estate import read_commitments, read_estate
from slotbook._planning.evidence import notes_on_jobs_left_out, thin_data_warning
from slotbook._planning.needs import Needs, described
from slotbook._planning.notes import notes_on_quotas
from slotbook._planning.streams import Stream, totals_of
from slotbook._planning.workload import Workload, read_demand
from slotbook._wording import counted, listed


@dataclass(frozen=True)
class Setting:
    """`max_slots` includes the baseline. A commitment covers exactly the baseline."""

    edition: Edition
    baseline: int
    max_slots: int
    commitment: str | None = None
    is_fluid: bool = False

    def __post_init__(self) -> None:
        edition, step = self.edition, self.edition.rules.step_slots
        for flag, slots in (("--baseline", self.baseline), ("--max-slots", self.max_slots)):
            if slots % step:
                raise SlotbookError(f"{flag} is {slots}, but BigQuery sells slots in multiples of {step}.")
        if self.max_slots < self.baseline:
            raise SlotbookError(f"--max-slots includes the baseline, so it must be at least {self.baseline}.")
        if self.baseline and not edition.has_baseline:
            raise SlotbookError(f"{edition.title} edition has no baseline. Use --baseline 0, or another edition.")
        if not edition.allows(self.max_slots):
            raise SlotbookError(f"{edition.title} edition stops at {edition.max_slots:,} slots. Lower --max-slots.")
        if self.commitment and not edition.has_commitments:
            raise SlotbookError(f"{edition.title} edition has no commitments. Leave out --commitment.")
        if self.commitment and not self.baseline:
            raise SlotbookError("A commitment covers the baseline, and --baseline is 0.")


@dataclass(frozen=True)
class Simulation:
    row: dict[str, object]
    warnings: list[str]


def run_simulation(
    workload: Workload, setting: Setting, reservation: str | None = None, excluded: Collection[str] = ()
) -> Simulation:
    """With `reservation`, only the work that ran in it."""
    streams = [each for each in workload.streams if reservation in (None, each.reservation_id)]
    if unknown := sorted(set(excluded) - {each.project_id for each in streams}):
        raise NotFoundError(f"Project {unknown[0]} has no jobs in this replay, so it cannot be excluded.")
    streams = [each for each in streams if each.project_id not in excluded]
    demand = workload.demand
    if reservation:  # a job's seconds may each name their own
        demand = read_demand(workload.db, workload.region, workload.window, workload.streams, reservation)
    [slot_ms] = demand.series([[each.number for each in workload.streams if each.project_id not in excluded]])

    tariff, edition, totals = workload.tariff, setting.edition, totals_of(streams)
    replay = Series(demand.minutes, slot_ms).replay(setting.max_slots, edition.rules, tariff.stretch_ends)
    autoscaled = replay.autoscaled(setting.is_fluid)[:, setting.baseline // edition.rules.step_slots]
    baseline = [setting.baseline * seconds for seconds in tariff.seconds(replay.overtime_seconds)]
    charges = [(edition.sku(), autoscaled.tolist()), (edition.sku(setting.commitment), baseline)]
    is_priced = all(tariff.has(sku) for sku, _ in charges)
    row = {
        "region": workload.region,
        "first_day": workload.window.first_day,
        "last_day": workload.window.last_day,
        "used_slot_seconds": Decimal(int(slot_ms.sum())) / 1000,
        "billed_slot_seconds": sum(baseline) + int(autoscaled.sum()),
        "cost": sum(tariff.cost(*charge) for charge in charges) if is_priced else None,
        "on_demand_cost": None if totals.unpriced_job_count and not totals.on_demand_cost else totals.on_demand_cost,
        "peak_slots": Decimal(int(slot_ms.max(initial=0))) / 1000,
        "max_delay_seconds": round(replay.delay.longest_seconds, 3),
        "mean_delay_seconds": round(replay.delay.mean_seconds, 3),
        "delayed_seconds": replay.delay.seconds_with_backlog,
        "observed_wait_seconds": max((each.longest_wait_seconds for each in streams), default=0.0),
    }
    warnings = tariff.how_to_price(dict.fromkeys([*(sku for sku, _ in charges), ON_DEMAND]))
    warnings += [*_on_the_work(workload, streams), *_on_safety(workload, streams, setting)]
    if replay.overtime_seconds:
        overtime = counted(replay.overtime_seconds, "second")
        warnings.append(f"Carried work ran {overtime} past the end of the window. That time is billed too.")
    return Simulation(row, warnings)


def _on_the_work(workload: Workload, streams: list[Stream]) -> Iterator[str]:
    totals = totals_of(streams)
    if not streams:
        yield f"No jobs ran from {workload.window}."
    elif thin := thin_data_warning(workload):
        yield thin
    yield from notes_on_jobs_left_out(totals)
    if count := totals.spark_job_count:
        yield f"Both costs leave out {counted(count, 'Spark procedure')}, which no reservation can run."
    if (count := totals.unpriced_job_count) and workload.tariff.has(ON_DEMAND):
        yield f"on_demand_cost leaves out {counted(count, 'job')} that cannot be priced by bytes."


def _on_safety(workload: Workload, streams: list[Stream], setting: Setting) -> Iterator[str]:
    db, region, window = workload.db, workload.region, workload.window
    ran_in = {each.reservation_key for each in streams}
    needs = [
        need
        for need in Needs(db, region, workload.streams, window.first_day, window.last_day).of(streams)
        if need.reservation_key in ran_in
    ]
    for _, jobs in described(needs, [setting.edition.name]):
        yield f"{setting.edition.title} edition cannot run this work: {jobs}."
    for _, jobs in described(needs, [ON_DEMAND]):
        yield f"Whatever on_demand_cost says, on-demand pricing cannot run this work: {jobs}."

    uses = [("region_slots", "The maximum", setting.max_slots)]
    if any(each.job_type == "CONTINUOUS" for each in streams):
        if any(each.job_type != "CONTINUOUS" and workload.demand.slot_ms([each.number]) for each in streams):
            yield "Continuous queries cannot share a reservation with other jobs."
        uses.append(("continuous_slots", "The maximum of a reservation for continuous queries", setting.max_slots))
    yield from notes_on_quotas(read_quotas(db, region), region, uses)

    if any(ran_in):
        full = find_full(workload, read_estate(db, region, workload.streams).reservations.values())
        yield from notes_on_full([each for each in full if each.reservation.key in ran_in])
    if held := [
        f"{each.slots:,} slots" + (f" until {each.paid_until}" if each.paid_until else "")
        for each in read_commitments(db, region)
    ]:
        yield f"This prices the reservation alone. Commitments that you hold are paid whatever it is: {listed(held)}."
