"""What the store has data for, so that a name which matches nothing is never answered in silence."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from slotbook._googlesql.errors import nearest, suggestion
from slotbook._googlesql.session import Session
from slotbook._googlesql.values import text_sql
from slotbook._wording import listed

# By shape, because Google adds regions. Those of BigQuery Omni begin with their cloud.
_REGION = re.compile(
    r"us|eu|(aws-[a-z]{2}|africa|asia|australia|europe|me|northamerica|southamerica|us)"
    r"-(central|north|south|(north|south)?(east|west))-?\d+|azure-[a-z]+\d"
)


class _LastJob(NamedTuple):
    creation_time: datetime
    is_retained: bool


class Holdings:
    """Each list is read when it is first needed, so a query with the right names pays for the first alone."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @cached_property
    def last_jobs(self) -> dict[tuple[str, str], _LastJob]:
        rows = self._session.run(
            "SELECT project_id, region, last_creation_time, has_retained_jobs FROM slotbook.project_regions"
        )
        return {(project, region): _LastJob(*last) for project, region, *last in rows}

    @cached_property
    def _administered(self) -> list[tuple[str, str]]:
        return self._session.run("SELECT project_id, region FROM slotbook.admin_projects")

    @cached_property
    def _project_numbers(self) -> dict[str, int | None]:
        return dict(self._session.run("SELECT project_id, project_number FROM slotbook.known_projects"))

    def newest_if_all_expired(self, project: str | None, region: str | None) -> datetime | None:
        """When the newest job was created, if even that one is past retention. None stands for all of them."""
        found = [
            last
            for (its_project, its_region), last in self.last_jobs.items()
            if project in (its_project, None) and region in (its_region, None)
        ]
        return max(found).creation_time if found and not max(found).is_retained else None

    def region_meant_by(self, name: str) -> str | None:
        """The region, if this is one that stands where a project should."""
        if any(name == project for project, _ in self.last_jobs) or name in self._project_numbers:
            return None
        region, is_marked = re.subn(r"^(region|location)s?[-/]?", "", name.lower().replace("_", "-"))
        held = {each for _, each in self.last_jobs}
        return region if region in held or _REGION.fullmatch(region) else nearest(region, held) if is_marked else None

    def about_project(self, project: str | None) -> str | None:
        """A sentence on a project that the store has never heard of."""
        if project is None or any(project == each for each, _ in self.last_jobs) or project in self._project_numbers:
            return None
        numbered = {str(number): each for each, number in self._project_numbers.items()}
        if project in numbered:
            return f"{project} is a project's number. Write its id, {numbered[project]}."
        hint = suggestion(project, self._project_numbers)
        if not hint and (region := nearest(project, (f"region-{each}" for _, each in self.last_jobs))):
            hint = f" Did you mean `{region}`?"
        if not hint and self._project_numbers:
            hint = f" It knows {listed(sorted(self._project_numbers))}."
        return f"The store has no data for project {project}.{hint}"

    def about_jobs(self, project: str | None, region: str | None) -> str | None:
        """A sentence on a region or project that has no jobs. None stands for all of them."""
        regions = sorted({each for _, each in self.last_jobs})
        if region and region not in regions:
            hint = suggestion(f"region-{region}", (f"region-{each}" for each in regions), cutoff=0.85)
            return f"The store has no jobs for region-{region}.{hint}{sentence('It has jobs in', regions)}"
        own_regions = [each for owner, each in self.last_jobs if owner == project]
        if project is None or (region in own_regions if region else own_regions) or self.about_project(project):
            return None
        where = f" in region-{region}" if own_regions else ""
        return f"The store has no jobs of project {project}{where}.{sentence('It has some in', own_regions)}"

    def about_reservations(self, project: str | None, region: str | None) -> str | None:
        """The same for a region or project in which nothing is administered."""
        own_regions = [each for owner, each in self._administered if project in (owner, None)]
        if region in own_regions if region else own_regions:
            return None
        of_project, where = f" of project {project}" if project else "", f" in region-{region}" if region else ""
        hint = (
            sentence("It has some in", own_regions)
            or sentence("Name an admin project with --project", (owner for owner, _ in self._administered))
            or " Load an export of the reservation views."
        )
        return f"The store has no reservations, assignments or commitments{of_project}{where}.{hint}"

    def about_user(self, email: str, *, counts_policies: bool = False) -> str | None:
        """A sentence on an address that ran no job and, if `counts_policies`, is in no policy either."""
        emails = f"SELECT email FROM slotbook.known_principals WHERE (has_jobs OR {counts_policies})"
        if self._session.run(f"{emails} AND lower(email) = lower({text_sql(email)})"):
            return None
        known = self._session.run(f"{emails} AND email LIKE '%@%'")
        # Colleagues share a domain, which alone would make any two of them look alike.
        by_name = {each.partition("@")[0]: each for (each,) in known}
        name = email.rpartition(":")[2].partition("@")[0]
        near_name = nearest(name, by_name)
        hint = suggestion(email, (each for (each,) in known if each.partition("@")[0] == near_name), cutoff=0)
        return f"No job {'or policy ' * counts_policies}in the store has the user {email}.{hint}"


def sentence(opening: str, names: Iterable[str]) -> str:
    ordered = sorted(set(names))
    return f" {opening}: {listed(ordered, most=10)}." if ordered else ""
