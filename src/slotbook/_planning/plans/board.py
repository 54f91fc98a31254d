"""Sets out what a plan may do: the reservations that there are or could be, and where each piece of work may go."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from slotbook._errors import SlotbookError
from slotbook._planning.changes import Reservation
from slotbook._planning.editions import ON_DEMAND, title_of
from slotbook._planning.freedom import Freedom
from slotbook._planning.needs import where_they_run
from slotbook._planning.streams import Stream
from slotbook._planning.survey import Survey
from slotbook._planning.workload import Group
from slotbook._wording import listed

# BigQuery's name for no reservation.
_NONE = "none"
_LONGEST_NAME = 64
# The job types that any reservation can be assigned.
_PLAIN_JOB_TYPES = ("QUERY", "PIPELINE")


@dataclass(frozen=True)
class Request:
    """What the user allows. `workloads` has the delay limit of each reservation wanted, or is None with no file."""

    max_delay_seconds: float
    growth: float
    tries_fluid: bool
    editions: Collection[str]
    terms: Collection[str]
    admin_project_id: str
    is_admin_given: bool
    workloads: Mapping[str, float] | None = None
    selectors: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Site:
    """A reservation that exists, or with no `today` one that could. `editions` are those it may have, its own first."""

    reservation: Reservation
    today: Reservation | None
    editions: tuple[str, ...]
    max_delay_seconds: float
    is_named: bool = False
    can_be_dropped: bool = True
    idle_projects: tuple[str, ...] = ()
    has_shown_its_need: bool = True
    takes_queries: bool = True


@dataclass(frozen=True, eq=False)
class Work:
    """Streams that go together. `places` are keys of sites, or None for on demand, and it starts at the first."""

    first: Stream
    streams: Group
    slot_ms: int
    home: str | None
    is_self_routed: bool
    editions: frozenset[str] = frozenset()
    places: tuple[str | None, ...] = ()

    @property
    def is_picked_out(self) -> bool:
        """Whether its rule tells jobs of one project apart."""
        return (self.first.workload_field or "").startswith(("user", "label:"))


class Board:
    def __init__(self, survey: Survey, request: Request) -> None:
        self.survey, self.request = survey, request
        self.notes: list[str] = []
        works = _works(survey)
        grown = survey.workload.grown(request.growth)
        freedom = Freedom(survey, grown, [work.streams for work in works], request.max_delay_seconds)
        self.notes += freedom.notes()
        works = [replace(work, editions=each) for work, each in zip(works, freedom.editions, strict=True)]

        self._on_sale = [each.name for each in survey.workload.on_sale if each.name in request.editions]
        self.sites = {
            key: self._existing_site(reservation, [work for work in works if work.home == key])
            for key, reservation in survey.estate.reservations.items()
            if key not in survey.untouchable
        }
        if request.workloads is None:
            for edition in self._on_sale:
                self._add_site(self.free_name("pooled", edition, self._admin_for(edition)), (edition,))
            self.works = [replace(work, places=self._places(work)) for work in works]
        else:
            named = {name: self._named_site(name, limit) for name, limit in request.workloads.items() if name != _NONE}
            self.works = [replace(work, places=(self._place_by_rule(work, named),)) for work in works]

    def free_name(self, name: str, edition: str, admin_project_id: str) -> Reservation:
        """A new reservation, named for its edition too."""
        taken = self.survey.estate.reservations.keys() | self.sites.keys()
        name, number = re.sub(r"-(standard|enterprise|enterprise-plus)(-[0-9]+)?$", "", name), 1
        while True:
            suffix = f"-{edition.replace('_', '-')}" + (f"-{number}" if number > 1 else "")
            new = self._new(name[: _LONGEST_NAME - len(suffix)].rstrip("-") + suffix, edition, admin_project_id)
            if new.key not in taken:
                return new
            number += 1

    def _new(self, name: str, edition: str, admin_project_id: str) -> Reservation:
        region = self.survey.workload.region
        location = region.upper() if region in ("us", "eu") else region
        return Reservation(region, admin_project_id, name, f"{admin_project_id}:{location}.{name}", edition, None, None)

    def _admin_for(self, edition: str) -> str:
        """Commitments serve only their own admin project."""
        held = [each for each in self.survey.commitments if each.edition == edition]
        if held and not self.request.is_admin_given:
            return max(held, key=lambda each: each.slots).admin_project_id
        return self.request.admin_project_id

    def _add_site(self, reservation: Reservation, editions: tuple[str, ...]) -> None:
        self.sites[reservation.key] = Site(reservation, None, editions, self.request.max_delay_seconds)

    def _existing_site(self, today: Reservation, works: list[Work]) -> Site:
        survey = self.survey
        assignments, present = survey.estate.assignments_to(today.key), {_kind(work) for work in works}
        job_types = {each.job_type for each in assignments} | {job_type for _, job_type in present}
        # Jobs that name it, a failover and a group would all be left behind by a reservation of another name.
        is_bound = any(work.is_self_routed for work in works) or bool(
            today.secondary_location or today.reservation_group
        )
        features = {f"{each.assignee_type} assignment": "folder_assignment" for each in assignments}
        features.pop("project assignment", None)
        if today.target_job_concurrency:
            features["concurrency target"] = "target_concurrency"
        # Work on the board answers for its own needs. Other projects that ran here would follow their assignment.
        projects = {project for project, _ in present}
        needs = [
            need for need in survey.needs.all if need.reservation_key == today.key and need.project_id not in projects
        ]
        others = []
        for edition in where_they_run(needs, self._on_sale) - {today.edition}:
            lacking = [title for title, feature in features.items() if not survey.needs.has(edition, feature)]
            if not survey.workload.editions[edition].has_baseline and (odd := job_types - {*_PLAIN_JOB_TYPES}):
                lacking += [f"{job_type} assignment" for job_type in sorted(odd)]
            if lacking and not is_bound:
                self.notes.append(f"Not {title_of(edition)} for {today.id}, which would lose its {listed(lacking)}.")
            elif not is_bound:
                others.append(edition)

        # An assignment with no work in the window may be for work that is rare, or not loaded.
        has_other_assignees = any(
            each.principal or (each.assignee_id, each.job_type) not in present for each in assignments
        )
        is_known_unused = bool(today.baseline and survey.estate.assignments)
        return Site(
            today,
            today,
            (today.edition, *(each for each in self._on_sale if each in others)),
            self.request.max_delay_seconds,
            can_be_dropped=not is_bound and not has_other_assignees and (bool(works) or is_known_unused),
            idle_projects=tuple(
                each.assignee_id
                for each in assignments
                if each.assignee_type == "project" and (each.assignee_id, each.job_type) not in present
            ),
            has_shown_its_need=any(work.slot_ms for work in works),
            takes_queries=not today.secondary_location and (not job_types or "QUERY" in job_types),
        )

    def _places(self, work: Work) -> tuple[str | None, ...]:
        """On-demand queries may join any reservation. Reserved ones may only leave theirs."""
        if work.is_self_routed or work.first.job_type != "QUERY":
            return (work.home,)
        if work.home:
            return (work.home, None) if ON_DEMAND in work.editions else (work.home,)
        if not self.survey.workload.cost_by_bytes(work.streams):
            return (None,)
        sites = self.sites.items()
        return None, *(key for key, site in sites if site.takes_queries and work.editions & {*site.editions})

    def _named_site(self, name: str, max_delay_seconds: float) -> str:
        admin, existing = self.request.admin_project_id, self.survey.estate.reservations.values()
        alike = [each for each in existing if each.name.lower() == name]
        if len(alike) > 1 or self.request.is_admin_given:
            alike = [each for each in alike if each.admin_project_id == admin]
        if alike:
            key = alike[0].key
        elif self._on_sale:
            new = self._new(name, self._on_sale[0], self._admin_for("enterprise"))
            self._add_site(new, tuple(self._on_sale))
            key = new.key
        else:
            raise SlotbookError(f"No edition that may be chosen has a price in {self.survey.workload.region}.")
        if key in self.sites:
            self.sites[key] = replace(self.sites[key], max_delay_seconds=max_delay_seconds, is_named=True)
        return key

    def _place_by_rule(self, work: Work, named: dict[str, str]) -> str | None:
        if (name := work.first.workload) is None or (place := named.get(name)) == work.home:
            return work.home
        job_type, site = work.first.job_type, self.sites.get(place or "")
        if job_type != "QUERY" and not work.home:
            return None  # loads stay in the free pool
        if job_type not in (*_PLAIN_JOB_TYPES, "ML_EXTERNAL"):
            reason = "they need an assignment of their own"
        elif job_type != "QUERY" and not place:
            reason = "only queries can be assigned to none"
        elif work.home and self.survey.estate.reservations[work.home].secondary_location:
            reason = "they would lose their failover"
        elif place and not site:
            reason = "it stays as it is"
        elif site and job_type == "QUERY" and not site.takes_queries and not site.reservation.secondary_location:
            reason = "it is assigned other types of job"
        elif not work.editions & {*(site.editions if site else [ON_DEMAND])}:
            reason = "they cannot run there, or their cost there is unknown"
        else:
            return place
        self.notes.append(f"The {job_type} jobs of {work.first.project_id} do not move to {name}: {reason}.")
        return work.home


def _kind(work: Work) -> tuple[str, str]:
    return work.first.project_id, work.first.job_type


def _works(survey: Survey) -> list[Work]:
    """Largest first."""
    estate, alike = survey.estate, defaultdict(list)
    for stream in survey.workload.streams:
        if not survey.is_untouchable(stream):
            place = estate.homes[stream.number], stream.number in estate.self_routed
            rule = stream.workload, stream.workload_field, stream.principal
            alike[stream.project_id, stream.job_type, rule, place].append(stream)

    def works() -> Iterator[Work]:
        for (*_, place), streams in alike.items():
            group = frozenset(stream.number for stream in streams)
            yield Work(streams[0], group, survey.workload.demand.slot_ms(group), *place)

    return sorted(works(), key=lambda work: -work.slot_ms)
