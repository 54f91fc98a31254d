"""Works out which reservations to create, alter and drop, with only the settings that BigQuery accepts."""

from dataclasses import dataclass, replace

from slotbook._planning.changes import Changes, Reservation

NO_SCALING_MODE = "SCALING_MODE_UNSPECIFIED"

Labels = tuple[tuple[str, str], ...]
Options = dict[str, str | int | bool | Labels]

# What an option is when it is not set. These are all that a plan may alter.
_UNSET: Options = {
    "slot_capacity": 0,
    "autoscale_max_slots": 0,
    "max_slots": 0,
    "scaling_mode": NO_SCALING_MODE,
    "ignore_idle_slots": False,
    "target_job_concurrency": 0,
}


@dataclass(frozen=True)
class Setting:
    """A reservation to create, or to alter from `old`. `options` has what must be set, by its name in DDL."""

    new: Reservation
    options: Options
    old: Reservation | None = None
    predecessor: Reservation | None = None

    @property
    def may_shrink(self) -> bool:
        return self.old is not None and (self.old.max_slots is None or (self.new.max_slots or 0) < self.old.max_slots)


def settings(changes: Changes) -> list[Setting]:
    today = {reservation.key: reservation for reservation in changes.today}
    predecessors = {successor.lower(): today.get(key) for key, successor in changes.successors.items()}
    created, altered = [], []
    for wanted in changes.wanted:
        if old := today.get(wanted.key):
            new = _accepted(wanted)
            if differences := _differences(_accepted(old), new):
                altered.append(Setting(new, differences, old))
        else:
            predecessor = predecessors.get(wanted.key)
            new = _accepted(_inheriting(wanted, predecessor) if predecessor else wanted)
            created.append(Setting(new, options(new), predecessor=predecessor))
    return created + altered


def dropped(changes: Changes) -> list[Reservation]:
    wanted = {reservation.key for reservation in changes.wanted}
    return [reservation for reservation in changes.today if reservation.key not in wanted]


def fluid_lists(changes: Changes) -> dict[str, list[Reservation]]:
    """All the fluid reservations of each admin project in which one starts or stops being fluid."""
    today = {reservation.key for reservation in changes.today if reservation.is_fluid}
    admins = sorted({each.admin_project_id for each in changes.wanted if each.is_fluid != (each.key in today)})
    return {
        admin: [each for each in changes.wanted if each.is_fluid and each.admin_project_id == admin] for admin in admins
    }


def options(reservation: Reservation) -> Options:
    """The options that are known and set. A baseline of 0 is stated, except in Standard edition, which refuses it."""
    found: Options = {}
    if reservation.edition in ("standard", "enterprise", "enterprise_plus"):
        found["edition"] = reservation.edition.upper()
    if reservation.baseline is not None and reservation.edition != "standard":
        found["slot_capacity"] = reservation.baseline
    autoscaled = (reservation.max_slots or 0) - (reservation.baseline or 0)
    others: dict[str, str | int | Labels | None] = {
        "autoscale_max_slots": None if reservation.scaling_mode else max(autoscaled, 0),
        "max_slots": reservation.max_slots if reservation.scaling_mode else None,
        "scaling_mode": reservation.scaling_mode,
        "ignore_idle_slots": not reservation.may_borrow,
        "target_job_concurrency": reservation.target_job_concurrency,
        "secondary_location": reservation.secondary_location,
        "labels": reservation.labels,
    }
    return found | {name: value for name, value in others.items() if value}


def _differences(old: Reservation, new: Reservation) -> Options:
    if new.max_slots is None:
        return {}
    before, after = _UNSET | options(old), _UNSET | options(new)
    names = {name for name in _UNSET if before[name] != after[name]}
    if old.max_slots is None or old.baseline is None:
        names |= {"max_slots" if new.scaling_mode else "autoscale_max_slots", *options(new).keys() & {"slot_capacity"}}
    if names & {"max_slots", "scaling_mode"}:
        names |= {"max_slots", "scaling_mode"}
    return {name: after[name] for name in _UNSET if name in names}


def _inheriting(successor: Reservation, predecessor: Reservation) -> Reservation:
    """A group holds one edition, and only Enterprise Plus fails over, so those two do not carry over."""
    return replace(
        successor,
        labels=successor.labels or predecessor.labels,
        target_job_concurrency=successor.target_job_concurrency or predecessor.target_job_concurrency,
        may_borrow=successor.may_borrow and (predecessor.may_borrow or predecessor.edition == "standard"),
        secondary_location=successor.secondary_location if successor.edition == "enterprise_plus" else None,
        reservation_group=None,
    )


def _accepted(reservation: Reservation) -> Reservation:
    """A scaling mode needs room above the baseline and decides on idle slots. Standard edition must ignore those."""
    mode, is_standard = reservation.scaling_mode, reservation.edition == "standard"
    is_full = reservation.max_slots is not None and reservation.max_slots <= (reservation.baseline or 0)
    if is_full or (is_standard and mode != "AUTOSCALE_ONLY"):
        mode = None
    return replace(
        reservation,
        scaling_mode=mode,
        may_borrow=not is_standard and (mode != "AUTOSCALE_ONLY" if mode else reservation.may_borrow),
        target_job_concurrency=None if is_standard else reservation.target_job_concurrency,
    )
