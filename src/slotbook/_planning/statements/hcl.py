"""A plan's changes as resources of Terraform's Google provider."""

import re

from slotbook._planning.changes import Changes, Purchase, Reservation
from slotbook._planning.statements import notes, sql
from slotbook._planning.statements.assignments import Moves, Step, moves
from slotbook._planning.statements.names import Address, Directory, address, digest, holder, location
from slotbook._planning.statements.quoting import Note, comment, document, hcl_string
from slotbook._planning.statements.reservations import Labels, Setting, dropped, fluid_lists, options, settings

_RESERVATION = "google_bigquery_reservation"
_ASSIGNMENT = "google_bigquery_reservation_assignment"
_COMMITMENT = "google_bigquery_capacity_commitment"

_HOW = Note(
    "For Terraform 1.5 and the Google provider 7.45, or later. An import block adopts what exists today. If that is "
    "in your state already, leave out the import and copy the arguments into your own resource. Read Terraform's plan "
    "first: it should replace assignments that move, and never a reservation."
)
_GAP = Note(
    "Terraform moves an assignment by destroying it and creating another. In the short gap between, new jobs run "
    "under a folder's or the organization's assignment, or on demand. The bq command above a resource moves it with "
    "no gap: then put the id that bq prints in the import block."
)


def terraform(changes: list[Changes], preamble: list[str]) -> str:
    regions = [(each, moves(each)) for each in changes]
    applied = [
        address(setting.new)
        for each, moved in regions
        for setting in settings(each)
        if not notes.is_held_back(setting, moved)
    ]
    gap = []
    if any(step.old and step.new for _, moved in regions for step in moved.steps):
        # Terraform would not wait for a new reservation before it destroys the old assignment.
        first = " ".join(["terraform apply", *(f"-target={_RESERVATION}.{_label(*each)}" for each in applied)])
        gap = (
            [_GAP, Note("Apply step 1 on its own first, so that the gap stays short:", (first,))] if applied else [_GAP]
        )
    sections = [
        ([Note("Create and alter reservations.")], [p for region in regions for p in _reservations(*region)]),
        (
            [Note("Move assignments."), notes.WAIT, *gap],
            [p for region in regions for p in _assignments(*region, applied)],
        ),
        (
            [Note("Drop reservations, in a later apply."), notes.DROPPING],
            [p for region in regions for p in _drops(*region)],
        ),
        ([notes.BUYING], [_purchase(purchase, each.region) for each in changes for purchase in each.purchases]),
    ]
    body = notes.numbered(sections, "#")
    return document([_comment(*map(Note, preamble)), _comment(_HOW if body else notes.NOTHING), *body])


def _reservations(changes: Changes, moved: Moves) -> list[list[str]]:
    paragraphs = []
    for setting in settings(changes):
        blocks = _reservation(setting)
        is_held_back = notes.is_held_back(setting, moved)
        paragraphs.append(
            _comment(*notes.about_setting(setting, moved)) + (_disabled(blocks) if is_held_back else blocks)
        )
    for admin, fluid in fluid_lists(changes).items():
        statement = tuple(sql.set_fluid(admin, changes.region, fluid))
        how = Note("The provider has no argument for it, so run this in BigQuery after the apply:", statement)
        paragraphs.append(_comment(*notes.about_fluid(admin, changes.region, fluid), how))
    return paragraphs


def _reservation(setting: Setting) -> list[str]:
    """States every setting that is known, and has Terraform leave the others alone: it would reset them."""
    new, here = setting.new, address(setting.new)
    known = options(new) | {name: value for name, value in setting.options.items() if name != "autoscale_max_slots"}
    autoscaled, labels = known.pop("autoscale_max_slots", 0), known.pop("labels", ())
    if "target_job_concurrency" in known:
        known["concurrency"] = known.pop("target_job_concurrency")
    if new.reservation_group:
        known["reservation_group"] = new.reservation_group
    known.setdefault("slot_capacity", 0)
    if not setting.old or setting.old.max_slots is not None:
        known.setdefault("ignore_idle_slots", False)
    provider = {"provider": "google-beta"} if "scaling_mode" in known else {}
    body = _arguments(provider | _identity(here) | {name: _literal(value) for name, value in known.items()})
    if labels:
        body += ["", *_block("labels =", _arguments({hcl_string(key): hcl_string(text) for key, text in new.labels}))]
    if autoscaled:
        body += ["", *_block("autoscale", _arguments({"max_slots": _literal(autoscaled)}))]
    if not setting.old:
        return _resource(_RESERVATION, _label(*here), body)
    unstated = [
        n for n in ("ignore_idle_slots", "concurrency", "secondary_location", "reservation_group") if n not in known
    ]
    # Under a scaling mode BigQuery reports an autoscale block, which must not be set.
    unstated += ["autoscale"] if new.scaling_mode and setting.old.scaling_mode else []
    lifecycle = {"prevent_destroy": "true"} | ({"ignore_changes": f"[{', '.join(unstated)}]"} if unstated else {})
    body += ["", *_block("lifecycle", _arguments(lifecycle))]
    return _resource(_RESERVATION, _label(*here), body, imported=here.path)


def _assignments(changes: Changes, moved: Moves, applied: list[Address]) -> list[list[str]]:
    directory = Directory(changes)
    return [
        *(_step(step, changes.region, applied) for step in moved.steps),
        *(_comment(notes.about_obstacle(obstacle)) for obstacle in moved.obstacles),
        *(_comment(notes.about_override(route, directory)) for route in moved.overrides),
    ]


def _step(step: Step, region: str, applied: list[Address]) -> list[str]:
    lines = _comment(*notes.about_step(step, region))
    if not step.new:
        how = "After the apply, delete the assignment's resource, or if Terraform does not manage it, run:"
        return lines + (_comment(Note(how, (sql.drop_assignment(step.old, region),))) if step.old else [])
    if command := notes.move_command(step, region):
        lines += _comment(Note("With no gap:", command))
    # A reference makes Terraform create or alter the reservation first.
    reservation = f"{_RESERVATION}.{_label(*step.new)}.id" if step.new in applied else hcl_string(step.new.path)
    arguments = {
        "project": hcl_string(step.new.admin_project_id),
        "location": hcl_string(step.new.location),
        "reservation": reservation,
    } | {name: hcl_string(value) for name, value in step.scope._asdict().items() if value}
    imported = f"{holder(step.old, region).path}/assignments/{step.old.assignment_id}" if step.old else None
    return lines + _resource(_ASSIGNMENT, _label(region, step.new_id), _arguments(arguments), imported)


def _drops(changes: Changes, moved: Moves) -> list[list[str]]:
    return [_drop(each, notes.reason_to_keep(each, changes, moved)) for each in dropped(changes)]


def _drop(reservation: Reservation, reason_to_keep: Note | None) -> list[str]:
    here = address(reservation)
    resource = _resource(_RESERVATION, _label(*here), _arguments(_identity(here)))
    return _comment(
        *([reason_to_keep] if reason_to_keep else []),
        Note(f"To drop {here.id}, delete the resource of yours that has these arguments:", tuple(resource)),
        Note("If Terraform does not manage it, run:", (sql.drop_reservation(reservation),)),
    )


def _purchase(purchase: Purchase, region: str) -> list[str]:
    name, terms = sql.commitment(purchase)
    values = {"project": purchase.admin_project_id, "location": location(region), "capacity_commitment_id": name}
    arguments = _arguments({key: _literal(value) for key, value in {**values, **terms}.items()})
    resource = _resource(_COMMITMENT, _label(purchase.admin_project_id, region, name), arguments)
    return _comment(notes.about_purchase(purchase)) + _disabled(resource)


def _identity(reservation: Address) -> dict[str, str]:
    return {
        "project": hcl_string(reservation.admin_project_id),
        "location": hcl_string(reservation.location),
        "name": hcl_string(reservation.name),
    }


def _label(*parts: str) -> str:
    """A resource's name. If the parts had to be changed to make a legal one, a digest keeps it apart from others."""
    label = "_".join(re.sub("[^a-z0-9-]", "-", part) for part in parts)
    return label if label.split("_") == list(parts) and label[0].isalpha() else f"_{label}_{digest(*parts)}"


def _resource(kind: str, label: str, body: list[str], imported: str | None = None) -> list[str]:
    resource = _block(f'resource "{kind}" "{label}"', body)
    if imported is None:
        return resource
    return [*_block("import", _arguments({"to": f"{kind}.{label}", "id": hcl_string(imported)})), "", *resource]


def _block(head: str, body: list[str]) -> list[str]:
    return [f"{head} {{", *(f"  {line}".rstrip() for line in body), "}"]


def _arguments(values: dict[str, str]) -> list[str]:
    width = max(map(len, values))
    return [f"{name:{width}} = {value}" for name, value in values.items()]


def _literal(value: str | int | bool | Labels) -> str:
    return hcl_string(value) if isinstance(value, str) else str(value).lower()


def _comment(*said: Note) -> list[str]:
    return comment("#", *said)


def _disabled(lines: list[str]) -> list[str]:
    return [f"# {line}".rstrip() for line in lines]
