"""Says where some work may be moved: where it can run, where its cost is known, and where it would keep up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from slotbook._planning.editions import ON_DEMAND
from slotbook._planning.needs import described, where_they_run
from slotbook._planning.streams import Totals, totals_of
from slotbook._planning.survey import Survey
from slotbook._planning.workload import Group, Workload
from slotbook._wording import listed

# Work is not moved to a pricing model under which more than this share of it has no known cost.
_MOST_UNKNOWN = Decimal("0.01")


class Freedom:
    """`editions[i]` is where `groups[i]` may run, on demand included. Work may always stay on its pricing model."""

    def __init__(self, survey: Survey, workload: Workload, groups: Sequence[Group], max_delay_seconds: float) -> None:
        self._survey, self._workload, self._groups = survey, workload, groups
        self._on_demand_slots = workload.editions[ON_DEMAND].max_slots
        self._ruled_out: dict[str, set[str]] = defaultdict(set)
        reserved = [group for group in groups if self._is_reserved(group)]
        self._too_large = set(self._too_large_for_on_demand(reserved, max_delay_seconds))
        self.editions = list(map(self._editions_for, groups))

    def notes(self) -> Iterator[str]:
        workload, streams = self._workload, self._survey.streams(frozenset().union(*self._groups))
        if missing := [each.sku() for each in workload.editions.values() if not workload.tariff.has(each.sku())]:
            yield " ".join(
                [f"Not tried, with no price: {listed(missing)}.", *workload.tariff.how_to_price(missing[:1])]
            )
        survey = self._survey
        absent = survey.needs.of_absent_projects(survey.estate.reservations.keys() - survey.untouchable.keys())
        for editions, jobs in described([*survey.needs.of(streams), *absent], list(workload.editions)):
            yield f"Not {editions}: {jobs}."
        for reason, projects in self._ruled_out.items():
            yield f"{reason}: {listed(sorted(projects))}."

    def _is_reserved(self, group: Group) -> bool:
        return any(self._survey.estate.homes[number] for number in group)

    def _editions_for(self, group: Group) -> frozenset[str]:
        survey, streams = self._survey, self._survey.streams(group)
        totals, projects = totals_of(streams), {stream.project_id for stream in streams}
        editions = where_they_run(
            survey.needs.of(streams), (ON_DEMAND, *(each.name for each in self._workload.on_sale))
        )
        for key in {survey.estate.homes[number] for number in group}:
            if key and survey.estate.reservations[key].secondary_location:
                editions = frozenset(name for name in editions if survey.needs.has(name, "failover"))

        if not self._is_reserved(group):
            if _lacks_slot_time(totals):
                self._ruled_out["Not tried on slots, as too much of their slot time is unknown"] |= projects
                return frozenset([ON_DEMAND])
            return editions | {ON_DEMAND}
        if ON_DEMAND not in editions or not self._workload.tariff.has(ON_DEMAND):
            return editions - {ON_DEMAND}
        if _lacks_bytes(totals) or self._is_billed_later(group, totals):
            reason = "Not tried on demand, as too much of their work cannot be priced by bytes"
        elif group in self._too_large:
            reason = f"Not tried on demand, whose {self._on_demand_slots or 0:,} slots would delay them too long"
        else:
            return editions
        self._ruled_out[reason] |= projects
        return editions - {ON_DEMAND}

    def _is_billed_later(self, group: Group, totals: Totals) -> bool:
        """The bytes of a job that is still running at the window's end are in no total."""
        streams, slot_ms = self._survey.streams(group), self._workload.demand.slot_ms(group)
        has_queries = any(stream.job_type != "PIPELINE" and stream.reservation_id for stream in streams)
        return slot_ms > 2 * totals.slot_ms or (has_queries and slot_ms > 0 and not totals.on_demand_cost)

    def _too_large_for_on_demand(self, groups: list[Group], max_delay_seconds: float) -> Iterator[Group]:
        """Where several keep up together, each does alone, so halving finds the few that do not."""
        slots = self._on_demand_slots
        if not groups or not slots:
            return
        if self._workload.series(frozenset().union(*groups)).keeps_up(slots, max_delay_seconds):
            return
        if len(groups) == 1:
            yield groups[0]
            return
        for half in (groups[: len(groups) // 2], groups[len(groups) // 2 :]):
            yield from self._too_large_for_on_demand(half, max_delay_seconds)


def _lacks_slot_time(totals: Totals) -> bool:
    if totals.unmeasured_job_count and not totals.slot_ms:
        return True
    return totals.unmeasured_cost > _MOST_UNKNOWN * totals.on_demand_cost


def _lacks_bytes(totals: Totals) -> bool:
    if totals.unpriced_job_count and not totals.on_demand_cost:
        return True
    return totals.unpriced_slot_ms > _MOST_UNKNOWN * totals.slot_ms
