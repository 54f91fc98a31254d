"""What a plan changes in one region: all that the statements and resources are written from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Reservation:
    """A row of the mart held_reservations, or one that a plan wants.

    `max_slots` is the baseline and the most that autoscaling adds. Under a `scaling_mode` it is BigQuery's `max_slots`,
    which counts idle slots too. Both sizes are None where only jobs tell of the reservation.
    """

    region: str
    admin_project_id: str
    name: str
    id: str
    edition: str
    baseline: int | None
    max_slots: int | None
    is_fluid: bool = False
    may_borrow: bool = True
    scaling_mode: str | None = None
    target_job_concurrency: int | None = None
    secondary_location: str | None = None
    reservation_group: str | None = None
    labels: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> str:
        """Ids ignore case."""
        return self.id.lower()


@dataclass(frozen=True)
class Assignment:
    """A row of the mart held_assignments. With no `reservation_id` it puts its assignee on demand."""

    admin_project_id: str
    reservation_name: str
    assignment_id: str
    reservation_id: str | None
    assignee_type: str
    assignee_id: str
    job_type: str
    principal: str | None = None


@dataclass(frozen=True)
class Route:
    """Work of one project that is to run elsewhere. `source` and `target` are reservations' ids, or None for on demand.

    It is all the project's work of that job type, but for what other routes take, unless `principal` narrows it to one
    user's, or `selector` describes the jobs, which only they can then send to the target.
    """

    project_id: str
    job_type: str
    source: str | None
    target: str | None
    principal: str | None = None
    selector: str | None = None


@dataclass(frozen=True)
class Purchase:
    admin_project_id: str
    edition: str
    commitment: str
    slots: int


@dataclass(frozen=True)
class Changes:
    """A reservation only in `today` is dropped, and one only in `wanted` is created. None changes its edition.

    `successors` gives, by a dropped reservation's key, the id of the one that replaces it in another edition. All its
    assignments move there, but for what `routes` sends elsewhere. `ancestors` has the folders above each project,
    nearest first, then its organization, as `folders/1` and `organizations/2`. A project of unknown place is absent.
    """

    region: str
    today: list[Reservation]
    wanted: list[Reservation]
    assignments: list[Assignment] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    successors: dict[str, str] = field(default_factory=dict)
    ancestors: dict[str, list[str]] = field(default_factory=dict)
    purchases: list[Purchase] = field(default_factory=list)
