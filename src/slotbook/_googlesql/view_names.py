"""What a view's name and scope say about it."""

from typing import NamedTuple


class View(NamedTuple):
    """A row of the seed `information_schema_views`."""

    name: str
    mart: str
    scope: str

    @property
    def shows_slots(self) -> bool:
        return self.scope == "admin_project"

    @property
    def shows_storage(self) -> bool:
        return self.scope.startswith("storage_")

    @property
    def level(self) -> str:
        """project, folder or organization."""
        return self.scope.rpartition("_")[2]

    @property
    def family(self) -> str:
        return self.name.partition("_BY_")[0]

    @property
    def subject(self) -> str:
        """JOBS, TABLE or SCHEMATA, for the views of which a column may be mistaken for another's."""
        return self.name.partition("_")[0]

    @property
    def implied_region(self) -> str | None:
        """The region that BigQuery reads when the name has none."""
        return "us" if self.name in ("SCHEMATA", "SCHEMATA_OPTIONS") else None

    @property
    def needs_principal(self) -> bool:
        return self.name.endswith("_BY_USER")
