"""What the store already has of a project, which is where a pull resumes.

A pull notes the windows that it read inside its own batch, so that unloading the batch reopens them.
"""

import json
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path

import duckdb

from slotbook._pull.ancestry import Placement, read_placements
from slotbook._pull.coverage import Window, unread
from slotbook._store import StoreOnDisk
from slotbook._store.disk import write_json

_NOTES = "pull.json"


@dataclass
class Bookmark:
    start_ms: int = 0
    read: list[Window] = field(default_factory=list)
    holes: list[Window] = field(default_factory=list)
    resume_ms: int = 0
    finished_jobs: set[tuple[str, str]] = field(default_factory=set)  # region and id
    unfinished_creation_ms: list[int] = field(default_factory=list)
    scripts_with_unfinished_children: list[str] = field(default_factory=list)
    placement: Placement | None = None


@dataclass
class Note:
    project: str
    start_ms: int
    has_details: bool
    windows: list[tuple[int, int]]


def read_bookmarks(store: StoreOnDisk, projects: list[str], since_ms: int | None, details: bool) -> dict[str, Bookmark]:
    if not store.archive.batches():
        return {project: Bookmark(start_ms=since_ms or 0, resume_ms=since_ms or 0) for project in projects}
    with store.reading() as db:
        paths = (store.archive.folder(batch) / _NOTES for batch in store.archive.batches())
        notes = [note for path in paths for note in _read_notes(path)]
        bookmarks = {
            project: _bookmark([note for note in notes if note.project == project], since_ms, details)
            for project in projects
        }
        placements = read_placements(db)
        for project, bookmark in bookmarks.items():
            _add_stored_jobs(db, project, bookmark)
            bookmark.placement = placements.get(project)
    return bookmarks


def note_of(project: str, bookmark: Bookmark, details: bool, windows: list[Window]) -> Note:
    return Note(project, bookmark.start_ms, details, [astuple(window) for window in windows])


def write_notes(store: StoreOnDisk, batch: int, notes: list[Note]) -> None:
    """A crash before this costs only a second reading of the same windows."""
    with store.writing():
        if batch in store.archive.batches():
            write_json(store.archive.folder(batch) / _NOTES, [asdict(note) for note in notes])


def count_redacted(store: StoreOnDisk, project: str, windows: list[Window]) -> int:
    query = """
        select count(*) from slotbook.loaded_jobs
        where is_redacted and project_id = ? and epoch_ms(creation_time) between ? and ?
    """
    with store.reading() as db:
        return sum(db.execute(query, [project, *astuple(window)]).fetchall()[0][0] for window in windows)


def _read_notes(path: Path) -> list[Note]:
    """Notes that are lost or damaged cost only a second reading of their windows."""
    try:
        return [Note(**note) for note in json.loads(path.read_text())]
    except (FileNotFoundError, ValueError, TypeError):
        return []


def _bookmark(notes: list[Note], since_ms: int | None, details: bool) -> Bookmark:
    read = [Window(*window) for note in notes if note.has_details or not details for window in note.windows]
    starts = [note.start_ms for note in notes] + ([] if since_ms is None else [since_ms])
    start_ms = min(starts, default=0)
    holes, resume_ms = unread(start_ms, read) if since_ms is None else ([], since_ms)
    return Bookmark(start_ms, read, holes, resume_ms)


def _add_stored_jobs(db: duckdb.DuckDBPyConnection, project: str, bookmark: Bookmark) -> None:
    finished = """
        select region, job_id from slotbook.loaded_jobs
        where has_final_listing and project_id = ? and epoch_ms(creation_time) >= ?
    """
    if bookmark.read:
        bookmark.finished_jobs = set(db.execute(finished, [project, bookmark.resume_ms]).fetchall())
    query = """
        select epoch_ms(creation_time), parent_job_id from slotbook.loaded_jobs where is_unfinished and project_id = ?
    """
    unfinished = db.execute(query, [project]).fetchall()
    bookmark.unfinished_creation_ms = [created_ms for created_ms, parent in unfinished if parent is None]
    bookmark.scripts_with_unfinished_children = sorted({parent for _, parent in unfinished if parent is not None})
