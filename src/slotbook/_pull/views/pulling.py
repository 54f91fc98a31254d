"""One pull of the views: fetch what is due, and load it with its notes as one batch."""

from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime

from slotbook._diagnostics import progress
from slotbook._errors import CancelledError, DeniedError, SlotbookError
from slotbook._landing import load
from slotbook._private_folder import private_folder
from slotbook._pull.ancestry import new_ancestry
from slotbook._pull.api import Record
from slotbook._pull.epoch import epoch_ms, moment
from slotbook._pull.outcome import Pulled
from slotbook._pull.views.feeds import Feed
from slotbook._pull.views.fetching import Fetcher
from slotbook._pull.views.itinerary import Itinerary, Request
from slotbook._pull.views.logbook import NOTES
from slotbook._pull.views.querying import QueryApi, Refusal
from slotbook._pull.views.refusals import Refusals
from slotbook._pull.views.stored import Stored, read_stored
from slotbook._pull.views.windows import RETENTION_DAYS, RETENTION_MS
from slotbook._store import StoreOnDisk
from slotbook._wording import listed


def pull_views(store: StoreOnDisk, request: Request, endpoint: str | None) -> Pulled:
    """A view that is refused does not stop the others, and what was whole before a failure or Ctrl-C is kept."""
    with (
        closing(QueryApi(request.projects[0], endpoint)) as api,
        private_folder() as folder,
    ):
        stored = read_stored(store)
        with progress() as show_step:
            fetcher = Fetcher(api, stored.logbook, folder, show_step, is_dry_run=request.is_dry_run)
            result = _Trip(store, request, stored, api, fetcher, show_step).run()
        if fetcher.labels:
            try:
                result.loaded = load(
                    store,
                    list(fetcher.labels),
                    valid_from=moment(fetcher.now_ms),
                    labels=fetcher.labels,
                    notes={NOTES: stored.logbook.text()},
                )
            except SlotbookError as error:
                result.failures.append(error)
    return result


class _Trip:
    def __init__(
        self,
        store: StoreOnDisk,
        request: Request,
        stored: Stored,
        api: QueryApi,
        fetcher: Fetcher,
        show_step: Callable[[str], None],
    ) -> None:
        self._store = store
        self._request = request
        self._stored = stored
        self._api = api
        self._fetcher = fetcher
        self._show_step = show_step
        self._refusals = Refusals([*request.projects, *request.admin_projects])
        self._itinerary = Itinerary(request, stored, fetcher, self._refusals)
        self._result = Pulled(queries=fetcher.queries)

    def run(self) -> Pulled:
        ending: list[SlotbookError] = []
        try:
            try:
                self._fetch()
            finally:
                self._itinerary.mark_scopes()
        except SlotbookError as error:
            ending.append(error)
        except OSError as error:
            ending.append(SlotbookError(f"Cannot write what was fetched: {error}. $TMPDIR says where it goes."))
        except KeyboardInterrupt:
            ending.append(CancelledError("Interrupted."))
        self._refusals.report(self._result)
        self._result.warnings += self._itinerary.warnings
        self._result.failures += ending
        return self._result

    def _fetch(self) -> None:
        itinerary, since_ms = self._itinerary, self._request.since_ms
        routes = [jobs for jobs in itinerary.routes if self._ask_the_time(jobs)]
        if not routes:
            return
        if not self._request.is_dry_run and not self._store.archive.batches():
            with self._store.writing(create=True):  # a folder that cannot be a store shows before money is spent
                pass
        if since_ms is not None and since_ms < (kept_ms := self._fetcher.now_ms - RETENTION_MS):
            self._result.warnings.append(
                f"BigQuery keeps {RETENTION_DAYS} days of jobs, so it has none that ended before "
                f"{moment(kept_ms):%Y-%m-%d}. Older ones may be in your audit logs."
            )
        for jobs in routes:
            itinerary.read_jobs(jobs)
        # This dates the snapshots. A time after them could bring back what was dropped in between.
        self._ask_the_time(routes[0])
        for step in (itinerary.read_reservation_lists, itinerary.read_storage, itinerary.read_reservation_history):
            for jobs in routes:
                step(jobs)
        for jobs in routes:
            itinerary.read_texts(jobs)
        itinerary.read_bill(self._api)
        if not self._request.is_dry_run:
            self._place_projects()

    def _ask_the_time(self, jobs: Feed) -> bool:
        """The server's clock counts, not this machine's. Returns whether queries can run in that project and region."""
        if self._request.is_dry_run:
            self._fetcher.now_ms = epoch_ms(datetime.now(UTC).replace(tzinfo=None))
            return True
        try:
            self._fetcher.now_ms = epoch_ms(self._api.clock(jobs.runs_in, str(jobs.region)))
        except Refusal as refusal:
            task = f"Cannot run queries in {jobs.runs_in}, in {jobs.region}"
            advice = "It needs bigquery.jobs.create on the project, which roles/bigquery.jobUser grants."
            self._result.failures.append(
                DeniedError(f"{task}. {advice}\nGoogle said: {refusal}")
                if refusal.is_denied
                else SlotbookError(f"{task}: {refusal}")
            )
            return False
        return True

    def _place_projects(self) -> None:
        """The organization's views do not name folders, but Resource Manager does, for nothing."""
        seen = {project for note in self._stored.logbook.new_notes for project in note.projects}
        projects = sorted(seen.union(self._request.projects)) if seen else []
        records: list[Record] = []
        unplaced: dict[str, SlotbookError] = {}
        for index, project in enumerate(projects):
            self._show_step(f"Finding the folders of {project}")
            try:
                records.extend(new_ancestry(self._api, project, self._stored.placements.get(project)))
            except DeniedError as error:
                unplaced[project] = error
            except SlotbookError as error:  # the others would fail in the same way
                unplaced |= dict.fromkeys(projects[index:], error)
                break
        self._fetcher.keep("ancestry", records)
        if unknown := [project for project in unplaced if project not in self._stored.placements]:
            self._result.warnings.append(
                f"The folders of {listed(unknown)} are not known, which changes no total. `slotbook status` shows how "
                f"to load them.\n{unplaced[unknown[0]]}"
            )
