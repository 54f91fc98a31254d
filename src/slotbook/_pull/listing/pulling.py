"""One pull of the listings: download what is new, load it as one batch, and note how far it got."""

import json
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from slotbook._diagnostics import progress
from slotbook._errors import CancelledError, SlotbookError
from slotbook._landing import load
from slotbook._private_folder import private_folder
from slotbook._pull.ancestry import Placement, new_ancestry
from slotbook._pull.api import GoogleApi, Record
from slotbook._pull.epoch import epoch_ms
from slotbook._pull.listing.bookmarks import Bookmark, count_redacted, note_of, read_bookmarks, write_notes
from slotbook._pull.listing.download import Download
from slotbook._pull.outcome import Pulled
from slotbook._store import StoreOnDisk

_UNPLACED_ADVICE = "The jobs are not affected. `slotbook status` shows how to place the project."


def pull(
    store: StoreOnDisk,
    projects: list[str],
    since: datetime | None = None,
    details: bool = False,
    endpoint: str | None = None,
) -> Pulled:
    """A project that fails does not stop the others, and what was fetched before a failure or Ctrl-C is kept."""
    started = datetime.now(UTC).replace(tzinfo=None)
    since_ms = None if since is None else max(0, epoch_ms(since))
    result = Pulled()
    with closing(GoogleApi(projects[0], endpoint)) as api, private_folder() as folder:
        bookmarks = read_bookmarks(store, projects, since_ms, details)
        downloads, labels = _download(api, bookmarks, details, folder, result)
        if labels:
            result.loaded = load(store, list(labels), valid_from=started, labels=labels)

    notes = []
    for download in downloads:
        is_whole = _check_nothing_is_hidden(store, download, result)
        windows = download.windows if is_whole else []
        notes.append(note_of(download.project, bookmarks[download.project], details, windows))
    if result.loaded.batch is not None:
        write_notes(store, result.loaded.batch, notes)
    return result


def _download(
    api: GoogleApi, bookmarks: dict[str, Bookmark], details: bool, folder: Path, result: Pulled
) -> tuple[list[Download], dict[Path, str]]:
    """The downloads, and each file that holds something with the name that the store will know it by."""
    downloads: list[Download] = []
    labels: dict[Path, str] = {}
    with progress() as show_step:
        for number, (project, bookmark) in enumerate(bookmarks.items()):
            jobs_path, ancestry_path = folder / f"{number}-jobs.jsonl", folder / f"{number}-ancestry.jsonl"
            labels |= {jobs_path: f"pull:{project}", ancestry_path: f"pull:{project}:ancestry"}
            try:
                with jobs_path.open("w") as file:
                    downloads.append(Download(api, project, bookmark, details, file, show_step))
                    downloads[-1].run()
                records = _new_ancestry(api, project, bookmark.placement, result)
                ancestry_path.write_text("".join(json.dumps(record) + "\n" for record in records))
            except SlotbookError as error:
                result.failures.append(error)
            except KeyboardInterrupt:
                result.failures.append(CancelledError("Interrupted."))
                break
    return downloads, {path: label for path, label in labels.items() if path.exists() and path.stat().st_size}


def _new_ancestry(api: GoogleApi, project: str, stored: Placement | None, result: Pulled) -> list[Record]:
    records: list[Record] = []
    try:
        records.extend(new_ancestry(api, project, stored))
    except SlotbookError as error:
        result.warnings.append(f"{error}\n{_UNPLACED_ADVICE}")
    return records


def _check_nothing_is_hidden(store: StoreOnDisk, download: Download, result: Pulled) -> bool:
    """Warns of what Google left out. Returns whether the windows that were read can be trusted."""
    if download.unreachable_regions:
        result.warnings.append(
            f"Google could not reach {', '.join(sorted(download.unreachable_regions))}, so jobs of {download.project} "
            "may be missing there. The next pull asks for that time again."
        )
    redacted_count = count_redacted(store, download.project, download.windows) if download.job_count else 0
    if redacted_count:
        result.warnings.append(
            f"Google hid the user and the cost of {redacted_count:,} of the jobs of {download.project}. Get "
            "bigquery.jobs.listAll on the project, which roles/bigquery.resourceViewer grants, and pull again."
        )
    return not redacted_count
