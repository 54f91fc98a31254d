"""What both formats tell the reader."""

from slotbook._planning.changes import Changes, Purchase, Reservation, Route
from slotbook._planning.statements.assignments import Moves, Obstacle, Step, is_routing
from slotbook._planning.statements.names import Address, Directory, address, holder, is_reservation_name
from slotbook._planning.statements.quoting import Note, bq, comment, sql_name, sql_string
from slotbook._planning.statements.reservations import Setting

FLUID_OPTION = "preflight_fluid_autoscaling_reservations"

NOTHING = Note("Nothing to change: the plan keeps today's reservations and assignments as they are.")
WAIT = Note(
    "Running jobs finish where they started. Wait at least 5 minutes after a new assignment: "
    "until then a query may be billed on demand."
)
BUYING = Note("Buy commitments, once the plan has proved itself.")
DROPPING = Note(
    "Jobs that are still running in a reservation fail when it is dropped, so let them finish, and start continuous "
    "queries anew. Change any job that names the reservation itself. BigQuery refuses the drop while an assignment "
    "is left, even one that only caps a project, which slotbook does not track."
)


def numbered(sections: list[tuple[list[Note], list[list[str]]]], marker: str) -> list[list[str]]:
    """The sections that have paragraphs, each under its heading, whose first note is the title."""
    filled = [(heading, paragraphs) for heading, paragraphs in sections if paragraphs]
    return [
        paragraph
        for number, ((title, *more), paragraphs) in enumerate(filled, 1)
        for paragraph in [comment(marker, Note(f"Step {number}. {title.text}"), *more), *paragraphs]
    ]


def about_setting(setting: Setting, moves: Moves) -> list[Note]:
    new, old, predecessor = setting.new, setting.old, setting.predecessor
    if old:
        texts = [f"{new.id} has {_size(old)} today, and is to have {_size(new)}."]
    else:
        texts = [f"{new.id} is new, with {_size(new)}."]
    if predecessor:
        texts.append(f"It replaces {predecessor.id}, because an edition cannot be altered.")
        lost = {
            "target concurrency": predecessor.target_job_concurrency and not new.target_job_concurrency,
            "scaling mode": predecessor.scaling_mode and not new.scaling_mode,
            "secondary location": predecessor.secondary_location and not new.secondary_location,
            "reservation group": predecessor.reservation_group,
        }
        if any(lost.values()):
            texts.append(f"Not carried over: {', '.join(name for name in lost if lost[name])}.")
    if not old and not is_reservation_name(new.name):
        texts.append("BigQuery will refuse this name: use up to 64 lower-case letters, digits and dashes.")
    if new.scaling_mode and not (old and old.scaling_mode):
        texts.append("A scaling mode needs enable_reservation_based_fairness in the admin project.")
    if is_held_back(setting, moves):
        texts.append("This is commented out, since the moves may leave work there. Apply it once that has gone.")
    return [Note(" ".join(texts))]


def is_held_back(setting: Setting, moves: Moves) -> bool:
    return setting.may_shrink and setting.new.key in moves.occupied


def about_fluid(admin_project_id: str, region: str, fluid: list[Reservation]) -> list[Note]:
    view = f"{sql_name(f'region-{region}')}.INFORMATION_SCHEMA.PROJECT_OPTIONS"
    check = Note(
        f"Fluid scaling is one list for {admin_project_id} in {region}, and this replaces it. slotbook cannot see the "
        "list in force. Run this in that project first, and add any reservation that is to stay on it:",
        (f"SELECT option_value FROM {view} WHERE option_name = '{FLUID_OPTION}';",),
    )
    return [check] + [
        Note(f"{each.name} fails over to {each.secondary_location}. Add it to that region's list too.")
        for each in fluid
        if each.secondary_location
    ]


def about_step(step: Step, region: str) -> list[Note]:
    if step.old and not is_routing(step.old):
        return [Note(f"A deleted user of {step.scope.assignee} is still assigned to {holder(step.old, region).id}.")]
    source = holder(step.old, region) if step.old else step.unexplained
    origin = f" instead of {source.title}" if source else ""
    preview = " Assignments for one user are in Preview." if step.new and step.scope.principal else ""
    notes = [Note(f"{step.scope.title} are to run {step.new.title if step.new else 'on demand'}{origin}.{preview}")]
    if step.unexplained:
        notes.append(_unexplained(step, step.unexplained))
    return notes


def move_command(step: Step, region: str) -> tuple[str, ...]:
    """The command that takes a step with no gap, if it is a move."""
    if not step.old or not step.new:
        return ()
    source = holder(step.old, region)
    return (_move(source, step.old.assignment_id, step.new),)


def about_obstacle(obstacle: Obstacle) -> Note:
    target = obstacle.target.title if obstacle.target else "on demand"
    return Note(f"Not done: {obstacle.scope.title} cannot be sent to run {target}, because {obstacle.reason}.")


def about_override(route: Route, directory: Directory) -> Note:
    jobs = f"{route.job_type} jobs of projects/{route.project_id}"
    if route.selector or route.principal:
        jobs += f" where {route.selector or f'user is {route.principal}'}"
    else:
        jobs += f" that ran in {route.source}" if route.source else " that ran on demand"
    if route.target:
        target = directory[route.target]
        needs = (
            "Their users need bigquery.reservations.use on it, reservation_override_mode must not be "
            "DENY_ANY_OVERRIDE, and a project in Enterprise Plus can name only that edition."
        )
        title, value = target.title, target.path
    else:
        needs = "That needs bigquery.reservations.use, and reservation_override_mode = 'ALLOW_ANY_OVERRIDE' (Preview)."
        title, value = "on demand", "none"
    return Note(
        f"The {jobs} are to run {title}, but no assignment can pick them out. Until each job asks for that, it runs "
        f"with the rest of its project. {needs} Put this value in the job's `reservation` field, "
        "or start the query with:",
        (f"SET @@reservation = {sql_string(value)};",),
    )


def reason_to_keep(reservation: Reservation, changes: Changes, moves: Moves) -> Note | None:
    """Why the reservation cannot be dropped unseen, if it cannot."""
    successor = changes.successors.get(reservation.key)
    is_assigned = any((each.reservation_id or "").lower() == reservation.key for each in changes.assignments)
    if reservation.key not in moves.occupied and (is_assigned or not successor):
        return None
    here = address(reservation)
    commands = [bq("ls", here.id, **_flags(here), reservation_assignment=True)]
    if successor:
        commands.append(_move(here, "ASSIGNMENT_ID", Directory(changes)[successor]))
    return Note(
        f"Do not drop {here.id} yet: work may still run there. List its assignments, "
        f"{'move' if successor else 'remove'} each, and check that no new job uses it.",
        tuple(commands),
    )


def about_purchase(purchase: Purchase) -> Note:
    term = "three years" if purchase.commitment == "three_year" else "a year"
    return Note(
        f"The plan's cost counts on {purchase.slots:,} slots committed for {term}. Without them the baseline works "
        "the same, but is billed at the higher pay-as-you-go price. A commitment is charged from the moment it is "
        "bought and cannot be cancelled, so this is commented out. As written, it does not renew."
    )


def _unexplained(step: Step, source: Address) -> Note:
    project = step.scope.assignee.removeprefix("projects/")
    show = bq(
        "show",
        **_flags(source),
        reservation_assignment=True,
        job_type=step.scope.job_type,
        assignee_type="PROJECT",
        assignee_id=project,
    )
    remove = bq("rm", f"{source.id}.ASSIGNMENT_ID", **_flags(source), reservation_assignment=True)
    return Note(
        "No loaded assignment explains where they ran. Load ASSIGNMENTS and plan again, or look with the first "
        "command. If the assignee is the project itself, drop that assignment with the second, since BigQuery refuses "
        "another. Leave a folder's or the organization's alone.",
        (show, remove),
    )


def _move(source: Address, assignment_id: str, target: Address) -> str:
    return bq(
        "update",
        f"{source.id}.{assignment_id}",
        **_flags(source),
        reservation_assignment=True,
        destination_reservation_id=target.id,
    )


def _flags(reservation: Address) -> dict[str, str]:
    return {"project_id": reservation.admin_project_id, "location": reservation.location}


def _size(reservation: Reservation) -> str:
    if reservation.max_slots is None:
        return "an unknown size"
    baseline = f"a baseline of {reservation.baseline:,}" if reservation.baseline else "no baseline"
    return f"{baseline} and at most {reservation.max_slots:,} slots"
