"""Where a project sits in its organization."""

from collections.abc import Iterator
from typing import NamedTuple

import duckdb

from slotbook._pull.api import GoogleApi, Record


class Placement(NamedTuple):
    project_number: int | None
    folder_numbers: list[int]
    organization_id: int | None


def read_placements(db: duckdb.DuckDBPyConnection) -> dict[str, Placement]:
    """Where the store last has each project."""
    query = "select project_id, project_number, folder_numbers, organization_id from slotbook.project_ancestry"
    return {project: Placement(*place) for project, *place in db.execute(query).fetchall()}


def new_ancestry(api: GoogleApi, project: str, stored: Placement | None) -> Iterator[Record]:
    """Nothing if the store already has the project there, so that a quiet night makes no batch."""
    ancestry = api.get_ancestry(project)
    if stored is None or _ancestor_ids(ancestry) != _stored_ancestor_ids(stored):
        yield ancestry
    if stored is None or stored.project_number is None:
        yield api.get_project(project)


def _ancestor_ids(ancestry: Record) -> list[str]:
    return [str(step.get("resourceId", {}).get("id")) for step in ancestry["ancestor"][1:]]


def _stored_ancestor_ids(stored: Placement) -> list[str]:
    return [str(number) for number in (*stored.folder_numbers, stored.organization_id) if number is not None]
