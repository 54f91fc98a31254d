"""Why a storage or dataset view is empty, or may show less than was meant."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from slotbook._googlesql.holdings import sentence
from slotbook._googlesql.session import Session
from slotbook._googlesql.view_names import View
from slotbook._wording import counted


class _Held(NamedTuple):
    """A row of the mart `storage_projects`."""

    view_name: str
    region: str
    project_id: str
    first_day: date
    last_day: date
    has_rows_at_the_clock: bool
    vanished_count: int


class StorageHoldings:
    def __init__(self, session: Session) -> None:
        self._session = session

    @cached_property
    def _held(self) -> list[_Held]:
        rows = self._session.run(f"SELECT {', '.join(_Held._fields)} FROM slotbook.storage_projects")
        return [_Held(*row) for row in rows]

    def lacks(self, view: View) -> bool:
        return all(each.view_name != view.family for each in self._held)

    def about(self, view: View, scope: Mapping[str, Any], region: str | None, is_region_implied: bool) -> Iterator[str]:
        """`scope` is the row of current_storage_scope. A region of None stands for all of them."""
        loaded = [each for each in self._held if each.view_name == view.family]
        project = scope["project_id"] if view.level == "project" else None
        own = [each for each in loaded if project in (each.project_id, None)]
        shown = [each for each in own if region in (each.region, None)]
        other_regions = {each.region for each in own} - {region}
        nothing = f"The store has no rows of {view.family}"
        if not loaded:
            yield f"{nothing}. Load an export of that view."
        elif not own:
            yield f"{nothing} for project {project}.{sentence('It has some for', (each.project_id for each in loaded))}"
        elif is_region_implied and other_regions:
            yield (
                f"With no region in its name, {view.name} reads region-{region}, as in BigQuery."
                f"{sentence('The store has datasets in', other_regions)}"
            )
        elif not shown:
            of_project = f" for project {project}" if project else ""
            yield f"{nothing}{of_project} in region-{region}.{sentence('It has some in', other_regions)}"
        elif not any(each.has_rows_at_the_clock for each in shown):
            yield (
                f"The rows for {view.name} are from {min(each.first_day for each in shown)} to "
                f"{max(each.last_day for each in shown)}, and the view shows the "
                f"{counted(scope['retention_days'], 'day')} up to {scope['clock']:%Y-%m-%d}. "
                "Add --all-history, or set the clock with --as-of."
            )
        if filtered := [each for each in shown if each.vanished_count]:
            yield (
                f"The snapshot in force lacks {counted(sum(each.vanished_count for each in filtered), 'table')} that "
                "the one before it had, and does not list them as deleted. Was its export filtered?"
                f"{sentence('See', (each.project_id for each in filtered))}"
            )
