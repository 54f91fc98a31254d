"""A plan's changes as GoogleSQL statements."""

from slotbook._planning.changes import Assignment, Changes, Purchase, Reservation
from slotbook._planning.statements import notes
from slotbook._planning.statements.assignments import Moves, Step, moves
from slotbook._planning.statements.names import Address, Directory, address, holder, location, new_id
from slotbook._planning.statements.quoting import Note, bq, comment, document, sql_name, sql_string
from slotbook._planning.statements.reservations import Labels, Options, Setting, dropped, fluid_lists, settings

_ONE_REGION = "Run the statements in order, in location {}, and stop at the first error."
_REGIONS = (
    "Run the statements in order, and stop at the first error. A script runs in one location, "
    "so run each location's part on its own, or print one region at a time with --region."
)
_GAP = Note(
    "A move is two statements. In the short gap between them, new jobs run under a folder's or the organization's "
    "assignment, or on demand. The bq command above a pair makes the same move with no gap: use one or the other."
)
_SHRINKING = Note("Go straight on to step 2: a reservation that shrinks here keeps all its work until then.")


def ddl(changes: list[Changes], preamble: list[str]) -> str:
    regions = [(each, moves(each)) for each in changes]
    steps = [step for _, moved in regions for step in moved.steps]
    is_shrinking = any(setting.may_shrink for each in changes for setting in settings(each))
    sections = [
        ([Note("1. Create and alter reservations.")] + [_SHRINKING] * (is_shrinking and bool(steps)), _reservations),
        ([Note("2. Move assignments."), notes.WAIT] + [_GAP] * any(s.old and s.new for s in steps), _assignments),
        ([Note("3. Drop reservations."), notes.DROPPING], _drops),
        ([Note("4. Buy commitments, once the plan has proved itself.")], _purchases),
    ]
    written = [
        (heading, [(location(each.region), found) for each, moved in regions if (found := write(each, moved))])
        for heading, write in sections
    ]
    locations = sorted({name for _, parts in written for name, _ in parts})
    body = []
    for heading, parts in written:
        body += [_comment(*heading)] if parts else []
        for name, paragraphs in parts:
            body += [_comment(Note(f"In location {name}:")), *paragraphs] if len(locations) > 1 else paragraphs
    how = Note(_REGIONS if len(locations) > 1 else _ONE_REGION.format(*locations)) if locations else notes.NOTHING
    return document([_comment(*map(Note, preamble)), _comment(how), *body])


def set_fluid(admin_project_id: str, region: str, fluid: list[Reservation]) -> list[str]:
    names = f"[{', '.join(sql_string(each.name) for each in fluid)}]" if fluid else "NULL"
    option = sql_name(f"region-{region}", notes.FLUID_OPTION)
    return [f"ALTER PROJECT {sql_name(admin_project_id)}", f"SET OPTIONS ({option} = {names});"]


def drop_assignment(assignment: Assignment, region: str) -> str:
    return f"DROP ASSIGNMENT {_name(holder(assignment, region), assignment.assignment_id)};"


def drop_reservation(reservation: Reservation) -> str:
    return f"DROP RESERVATION {_name(address(reservation))};"


def commitment(purchase: Purchase) -> tuple[str, Options]:
    """Its id and options, whose names Terraform shares."""
    return new_id(f"{purchase.edition}-{purchase.commitment}-{purchase.slots}"), {
        "edition": purchase.edition.upper(),
        "slot_count": purchase.slots,
        "plan": purchase.commitment.upper(),
        "renewal_plan": "NONE",
    }


def _reservations(changes: Changes, moved: Moves) -> list[list[str]]:
    return [_setting(setting, moved) for setting in settings(changes)] + [
        _comment(*notes.about_fluid(admin, changes.region, fluid)) + set_fluid(admin, changes.region, fluid)
        for admin, fluid in fluid_lists(changes).items()
    ]


def _setting(setting: Setting, moved: Moves) -> list[str]:
    about, here = _comment(*notes.about_setting(setting, moved)), address(setting.new)
    if not setting.old:
        return [*about, f"CREATE RESERVATION {_name(here)}", _options(setting.options)]
    if "scaling_mode" in setting.options:
        flags = {"slots" if name == "slot_capacity" else name: str(value) for name, value in setting.options.items()}
        command = bq(
            "update", here.id, project_id=here.admin_project_id, location=here.location, reservation=True, **flags
        )
        return about + _comment(Note("DDL cannot alter max_slots or scaling_mode. Run this in a shell:", (command,)))
    statement = [f"ALTER RESERVATION {_name(here)}", f"SET {_options(setting.options)}"]
    return about + (_disabled(statement) if notes.is_held_back(setting, moved) else statement)


def _assignments(changes: Changes, moved: Moves) -> list[list[str]]:
    directory = Directory(changes)
    return [
        *(_step(step, changes.region) for step in moved.steps),
        *(_comment(notes.about_obstacle(obstacle)) for obstacle in moved.obstacles),
        *(_comment(notes.about_override(route, directory)) for route in moved.overrides),
    ]


def _step(step: Step, region: str) -> list[str]:
    lines = _comment(*notes.about_step(step, region))
    if command := notes.move_command(step, region):
        lines += _comment(Note("With no gap:", command))
    if step.old:
        lines.append(drop_assignment(step.old, region))
    if step.new:
        options: Options = {name: value for name, value in step.scope._asdict().items() if value}
        lines += [f"CREATE ASSIGNMENT {_name(step.new, step.new_id)}", _options(options)]
    return lines


def _drops(changes: Changes, moved: Moves) -> list[list[str]]:
    paragraphs = []
    for reservation in dropped(changes):
        statement = [drop_reservation(reservation)]
        reason = notes.reason_to_keep(reservation, changes, moved)
        paragraphs.append(_comment(reason) + _disabled(statement) if reason else statement)
    return paragraphs


def _purchases(changes: Changes, _: Moves) -> list[list[str]]:
    paragraphs = []
    for purchase in changes.purchases:
        name, options = commitment(purchase)
        path = sql_name(purchase.admin_project_id, f"region-{changes.region}", name)
        paragraphs.append(
            _comment(notes.about_purchase(purchase)) + _disabled([f"CREATE CAPACITY {path}", _options(options)])
        )
    return paragraphs


def _name(reservation: Address, *more: str) -> str:
    return sql_name(reservation.admin_project_id, f"region-{reservation.region}", reservation.name, *more)


def _options(options: Options) -> str:
    return f"OPTIONS ({', '.join(f'{name} = {_literal(value)}' for name, value in options.items())});"


def _literal(value: str | int | bool | Labels) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(f'({sql_string(key)}, {sql_string(text)})' for key, text in value)}]"
    return sql_string(value) if isinstance(value, str) else str(value).upper()


def _comment(*said: Note) -> list[str]:
    return comment("--", *said)


def _disabled(statement: list[str]) -> list[str]:
    return [f"-- {line}" for line in statement]
