"""Writes the jobs of one project that the store lacks to a file, a page at a time."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TextIO

from slotbook._pull.api import GoogleApi, Page, Record
from slotbook._pull.coverage import Window, merged
from slotbook._pull.listing.bookmarks import Bookmark

# Google allows a user far more requests a second than this many connections can make.
_CONNECTIONS = 8
_SECOND_MS = 1000
_HOUR_MS = 3600 * _SECOND_MS


class Download:
    """At any moment `windows` tells what the file holds in full, so a download that fails can still be loaded."""

    def __init__(
        self,
        api: GoogleApi,
        project: str,
        bookmark: Bookmark,
        details: bool,
        file: TextIO,
        show_step: Callable[[str], None],
    ) -> None:
        self.project = project
        self.job_count = 0
        self.windows: list[Window] = []
        self.unreachable_regions: set[str] = set()
        self._api = api
        self._bookmark = bookmark
        self._details = details
        self._file = file
        self._show_step = show_step
        self._followed_scripts: set[str] = set()

    def run(self) -> None:
        self._read_window(self._bookmark.resume_ms, None)
        for hole in reversed(self._bookmark.holes):
            self._read_window(hole.first_ms, hole.last_ms)
        self._read_unfinished()

    def _read_window(self, first_ms: int, last_ms: int | None) -> None:
        # The newest job, not this machine's clock, ends an open window: the two clocks may differ.
        newest_ms = last_ms
        for page in self._api.list_jobs(self.project, first_ms, last_ms):
            self._save(page, [job for job in page.jobs if not self._is_stored(job)])
            if times := [moment for job in page.jobs if (moment := _creation_ms(job)) is not None]:
                newest_ms = max(times) if newest_ms is None else newest_ms
                # The next page may begin with more jobs of the same millisecond.
                self._mark_read(min(times) + 1, newest_ms)
        if newest_ms is not None:
            self._mark_read(first_ms, newest_ms)

    def _read_unfinished(self) -> None:
        """A listing filters on creation, so it never shows by itself that an old job has ended."""
        waiting = [
            moment
            for moment in self._bookmark.unfinished_creation_ms
            if moment < self._bookmark.resume_ms and not any(moment in hole for hole in self._bookmark.holes)
        ]
        seconds = {moment // _SECOND_MS for moment in waiting}  # an export from bq has no fractions
        windows = (Window(second * _SECOND_MS, (second + 1) * _SECOND_MS - 1) for second in seconds)
        for window in merged(windows, within_ms=_HOUR_MS):
            for page in self._api.list_jobs(self.project, window.first_ms, window.last_ms):
                self._save(page, [job for job in page.jobs if (_creation_ms(job) or 0) // _SECOND_MS in seconds])
        self._follow(self._bookmark.scripts_with_unfinished_children)

    def _save(self, page: Page, jobs: list[Record]) -> None:
        self.unreachable_regions.update(region.lower() for region in page.unreachable_regions)
        # Children go first: once a script is stored as finished, no later pull looks at it again.
        self._follow([_reference(job).get("jobId", "") for job in jobs if _is_script(job)])
        if self._details:
            with ThreadPoolExecutor(_CONNECTIONS) as pool:
                jobs = list(pool.map(self._with_details, jobs))
        self._file.writelines(json.dumps(job, sort_keys=True) + "\n" for job in jobs)
        self.job_count += len(jobs)
        self._show_step(f"Fetched {self.job_count:,} jobs of {self.project}")

    def _follow(self, script_ids: list[str]) -> None:
        """A listing leaves out the children of scripts, and gives them only for one parent at a time."""
        new_ids = sorted(set(script_ids) - self._followed_scripts - {""})
        self._followed_scripts.update(new_ids)
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            for pages in pool.map(self._children_of, new_ids):
                for page in pages:
                    self._save(page, page.jobs)

    def _children_of(self, script_id: str) -> list[Page]:
        return list(self._api.list_jobs(self.project, parent_job_id=script_id))

    def _with_details(self, job: Record) -> Record:
        reference = _reference(job)
        if "jobId" not in reference:
            return job
        return self._api.get_job(self.project, reference["jobId"], reference.get("location")) or job

    def _is_stored(self, job: Record) -> bool:
        reference, created_ms = _reference(job), _creation_ms(job) or 0
        key = (reference.get("location", "").lower(), reference.get("jobId"))
        return key in self._bookmark.finished_jobs and any(created_ms in window for window in self._bookmark.read)

    def _mark_read(self, first_ms: int, last_ms: int) -> None:
        if first_ms <= last_ms and not self.unreachable_regions:
            self.windows = merged([*self.windows, Window(first_ms, last_ms)])


def _reference(job: Record) -> dict[str, str]:
    return job.get("jobReference") or {}


def _creation_ms(job: Record) -> int | None:
    """None for a malformed job, which the load will set aside with its reason."""
    try:
        return int(float(job["statistics"]["creationTime"]))
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _is_script(job: Record) -> bool:
    statistics = job.get("statistics") or {}
    has_children = statistics.get("numChildJobs") not in (None, 0, "0")
    return has_children or (statistics.get("query") or {}).get("statementType") == "SCRIPT"
