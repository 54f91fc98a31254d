"""How BigQuery spells reservations, principals and ids."""

import hashlib
import re
from typing import NamedTuple

from slotbook._planning.changes import Assignment, Changes, Reservation

ON_DEMAND = "none"

_USER = "principal://goog/subject/"
_SERVICE_ACCOUNT = "principal://iam.googleapis.com/projects/-/serviceAccounts/"


class Address(NamedTuple):
    """Where a reservation is. Assignments to on demand are kept under the name `none`."""

    admin_project_id: str
    region: str
    name: str

    @property
    def location(self) -> str:
        return location(self.region)

    @property
    def id(self) -> str:
        return f"{self.admin_project_id}:{self.location}.{self.name}"

    @property
    def path(self) -> str:
        return f"projects/{self.admin_project_id}/locations/{self.location}/reservations/{self.name}"

    @property
    def title(self) -> str:
        return "on demand" if self.name == ON_DEMAND else f"in {self.id}"


class Scope(NamedTuple):
    """What BigQuery allows one assignment for, in each region. `assignee` is as in `projects/web` or `folders/1`."""

    assignee: str
    job_type: str
    principal: str | None = None

    @property
    def is_project(self) -> bool:
        return self.assignee.startswith("projects/")

    @property
    def title(self) -> str:
        user = f" by {self.principal.removeprefix(_USER).removeprefix(_SERVICE_ACCOUNT)}" if self.principal else ""
        return f"{self.job_type} jobs of {self.assignee}{user}"


class Directory:
    """Finds a reservation's address by its id, in any case."""

    def __init__(self, changes: Changes) -> None:
        self._region = changes.region
        self._known = {
            held.reservation_id.lower(): holder(held, changes.region)
            for held in changes.assignments
            if held.reservation_id
        } | {reservation.key: address(reservation) for reservation in [*changes.today, *changes.wanted]}

    def __getitem__(self, reservation_id: str) -> Address:
        # A domain-scoped project has a colon of its own.
        admin_project_id, _, rest = reservation_id.rpartition(":")
        return self._known.get(reservation_id.lower(), Address(admin_project_id, self._region, rest.partition(".")[2]))


def location(region: str) -> str:
    return region.upper() if region.lower() in ("us", "eu") else region.lower()


def address(reservation: Reservation) -> Address:
    return Address(reservation.admin_project_id, reservation.region, reservation.name)


def holder(assignment: Assignment, region: str) -> Address:
    return Address(assignment.admin_project_id, region, assignment.reservation_name)


def scope_of(assignment: Assignment) -> Scope:
    principal = assignment.principal and (principal_identifier(assignment.principal) or assignment.principal)
    return Scope(f"{assignment.assignee_type}s/{assignment.assignee_id}", assignment.job_type, principal or None)


def principal_identifier(user: str) -> str | None:
    """The form in which an assignment names a user, or None if it cannot."""
    email = user.removeprefix(_USER).removeprefix(_SERVICE_ACCOUNT).lower()
    if email.startswith("principal://"):
        return user
    if "@" not in email:
        return None
    return (_SERVICE_ACCOUNT if email.endswith(".gserviceaccount.com") else _USER) + email


def is_reservation_name(name: str) -> bool:
    return name != ON_DEMAND and re.fullmatch("[a-z]([a-z0-9-]{0,62}[a-z0-9])?", name) is not None


def new_id(words: str, *identity: str | None) -> str:
    """An id that BigQuery takes for an assignment or a commitment. It is the same whenever its arguments are."""
    readable = re.sub("[^a-z0-9]+", "-", words.lower())[:50].strip("-")
    return f"{readable}-{digest(words, *identity)}".lstrip("-")


def digest(*parts: str | None) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:10]
