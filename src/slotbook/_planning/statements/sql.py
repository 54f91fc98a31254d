"""A plan's changes as GoogleSQL statements."""

from slotbook._planning.changes import Assignment, Changes, Purchase, Reservation
from slotbook._planning.statements import notes
from slotbook._planning.statements.assignments import Moves, Step, moves
from slotbook._planning.statements.names import Address, Directory, address, holder, location, new_id
from slotbook._planning.statements.quoting import Note, bq, comment, document, sql_name, sql_string
from slotbook._planning.statements.reservations import Labels, Options, Setting, dropped, fluid_lists, settings

_HOW = "Run one step at a time, in {}, and stop at the first error."
_SEVERAL_LOCATIONS = "the location named above each part (a script runs in only one)"
_GAP = Note(
    "A move is two statements. In the short gap between them, new jobs run under a folder's or the organization's "
    "assignment, or on demand. The bq command above a pair makes the same move with no gap: use one or the other."
)
_SHRINKING = Note("Go straight on to the next step: a reservation that shrinks here keeps all its work until then.")
_LATER = Note("Do not run it all at once: leave the last statements, which drop reservations, until their jobs end.")
_IN_A_SHELL = Note("DDL cannot make every change here. The first step also has a bq command to run.")


def ddl(changes: list[Changes], preamble: list[str]) -> str:
    regions = [(each, moves(each)) for each in changes]
    all_settings = [setting for each in changes for setting in settings(each)]
    steps = [step for _, moved in regions for step in moved.steps]
    shrinking = [_SHRINKING] if steps and any(setting.may_shrink for setting in all_settings) else []
    gap = [_GAP] if any(step.old and step.new for step in steps) else []
    headings = [
        [Note("Create and alter reservations."), *shrinking],
        [Note("Move assignments."), notes.WAIT, *gap],
        [Note("Drop reservations."), notes.DROPPING],
        [notes.BUYING],
    ]
    written = [
        {location(each.region): found for each, moved in regions if (found := write(each, moved))}
        for write in (_reservations, _assignments, _drops, _purchases)
    ]
    locations = {name for section in written for name in section}
    if not locations:
        return document([_comment(*map(Note, preamble)), _comment(notes.NOTHING)])

    how = [Note(_HOW.format(_SEVERAL_LOCATIONS if len(locations) > 1 else f"location {min(locations)}"))]
    how += [_LATER] if any(map(dropped, changes)) else []
    how += [_IN_A_SHELL] if any(map(_needs_bq, all_settings)) else []
    sections = [
        (heading, _by_location(parts, len(locations) > 1)) for heading, parts in zip(headings, written, strict=True)
    ]
    return document([_comment(*map(Note, preamble)), _comment(*how), *notes.numbered(sections, "--")])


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


def _by_location(parts: dict[str, list[list[str]]], is_named: bool) -> list[list[str]]:
    paragraphs = []
    for name, part in parts.items():
        paragraphs += [_comment(Note(f"In location {name}:")), *part] if is_named else part
    return paragraphs


def _needs_bq(setting: Setting) -> bool:
    return setting.old is not None and "scaling_mode" in setting.options


def _reservations(changes: Changes, moved: Moves) -> list[list[str]]:
    return [_setting(setting, moved) for setting in settings(changes)] + [
        _comment(*notes.about_fluid(admin, changes.region, fluid)) + set_fluid(admin, changes.region, fluid)
        for admin, fluid in fluid_lists(changes).items()
    ]


def _setting(setting: Setting, moved: Moves) -> list[str]:
    about, here = _comment(*notes.about_setting(setting, moved)), address(setting.new)
    if not setting.old:
        return [*about, f"CREATE RESERVATION {_name(here)}", _options(setting.options)]
    if _needs_bq(setting):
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
