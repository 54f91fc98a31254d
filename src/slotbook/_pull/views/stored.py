"""What the store knows before a pull."""

from collections import defaultdict
from dataclasses import dataclass, field

from slotbook._pull.ancestry import Placement, read_placements
from slotbook._pull.coverage import Window
from slotbook._pull.views.feeds import Feed
from slotbook._pull.views.logbook import Logbook
from slotbook._pull.views.windows import whole_seconds
from slotbook._store import StoreOnDisk

# A listing that hid users can have millions, so they are taken by the hour.
_INCOMPLETE_JOBS = """
    select region, project_id, min(epoch_ms(creation_time)), max(epoch_ms(creation_time))
    from slotbook.loaded_jobs where is_unfinished or is_redacted
    group by region, project_id, date_trunc('hour', creation_time)
"""


@dataclass
class Stored:
    logbook: Logbook = field(default_factory=Logbook)
    placements: dict[str, Placement] = field(default_factory=dict)
    incomplete: dict[tuple[str, str], list[Window]] = field(default_factory=lambda: defaultdict(list))

    def incomplete_jobs(self, jobs: Feed) -> list[Window]:
        """When the unfinished and the redacted jobs that this view may have were created."""
        return [
            window
            for (region, project), windows in self.incomplete.items()
            if region == jobs.region and (jobs.view.need.resource != "project" or project == jobs.project)
            for window in windows
        ]


def read_stored(store: StoreOnDisk) -> Stored:
    if not store.archive.batches():
        return Stored()
    with store.reading() as db:
        if db.execute("select 1 from slotbook.batches where is_demo").fetchall():
            return Stored()  # the pull replaces it
        stored = Stored(Logbook(store.archive), read_placements(db))
        for region, project, first_ms, last_ms in db.execute(_INCOMPLETE_JOBS).fetchall():
            stored.incomplete[region, project].append(whole_seconds(first_ms, last_ms))
    return stored
