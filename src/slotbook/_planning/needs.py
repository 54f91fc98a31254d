"""Reads from the mart job_needs where work can run, and words what that rules out and what it cannot tell."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

import duckdb

from slotbook._costs.period import Row, named_rows, on_days
from slotbook._planning.editions import ON_DEMAND, title_of
from slotbook._planning.streams import Stream, read_once
from slotbook._store.database import literal
from slotbook._wording import counted, listed


@dataclass(frozen=True)
class Need:
    """The jobs of one project, workload and reservation that need one feature. `job_id` is the latest."""

    project_id: str
    workload: str | None
    reservation_key: str | None
    title: str
    editions: list[str]
    job_count: int
    last_day: date
    job_id: str


class Needs:
    """The needs of a region's jobs on some days, which may be more than those of the window that `streams` are of."""

    def __init__(
        self,
        db: duckdb.DuckDBPyConnection,
        region: str,
        streams: list[Stream],
        first_day: date,
        last_day: date = date.max,
    ) -> None:
        rows = db.execute(
            f"""select project_id, workload, lower(reservation_id), title, editions, count(*),
                max(billing_date), max_by(job_id, (billing_date, job_id))
            from {read_once(db, "job_needs")} where region = {literal(region)} and {on_days(first_day, last_day)}
            group by all order by all"""
        )
        self.all = [Need(*row) for row in rows.fetchall()]
        self._by_project: dict[str, list[Need]] = defaultdict(list)
        for need in self.all:
            self._by_project[need.project_id].append(need)
        self._present = {(stream.project_id, stream.workload) for stream in streams}
        self._db = db
        self._features: list[Row] = named_rows(db, "from slotbook.edition_features order by title")

    def of(self, streams: Iterable[Stream]) -> list[Need]:
        """Wherever those jobs ran, and of any type. A workload with no job in the window runs with the rest."""
        workloads: dict[str, set[str | None]] = defaultdict(set)
        for stream in streams:
            workloads[stream.project_id].add(stream.workload)
        return [
            need
            for project, names in workloads.items()
            for need in self._by_project.get(project, ())
            if need.workload in names or (project, need.workload) not in self._present
        ]

    def of_absent_projects(self, reservations: Collection[str]) -> list[Need]:
        """Of projects with no job in the window, whose jobs ran in those reservations."""
        present = {project for project, _ in self._present}
        return [need for need in self.all if need.reservation_key in reservations and need.project_id not in present]

    def has(self, edition: str, feature: str) -> bool:
        return all(getattr(row, edition, False) for row in self._features if row.feature == feature)

    def question(self, target: str, sources: Collection[str]) -> str | None:
        """What work that moves from those editions to this one would lose unseen."""
        titles = [
            row.title
            for row in self._features
            if not row.is_always_recorded
            and not getattr(row, target, False)
            and any(getattr(row, source, False) for source in sources)
        ]
        if not titles:
            return None
        place = "on-demand pricing" if target == ON_DEMAND else f"{title_of(target)} edition"
        return f"Check first: does work that moves to {place} use any of these, which it lacks? {'; '.join(titles)}."

    def blind_spots(self) -> Iterator[str]:
        """Columns that would show needs, and that no loaded job has."""
        rows = self._db.execute(
            f"select column_name from {read_once(self._db, 'missing_inputs')} where table_name = 'job_needs' order by 1"
        )
        if columns := [name for (name,) in rows.fetchall()]:
            yield f"Needs may be missed, as no loaded job has {listed(columns, 6)}. See slotbook.missing_inputs."


def where_they_run(needs: Iterable[Need], editions: Iterable[str]) -> frozenset[str]:
    return frozenset(editions).intersection(*(need.editions for need in needs))


def described(needs: Iterable[Need], editions: Collection[str]) -> Iterator[tuple[str, str]]:
    """For each feature that one of the editions lacks: those editions, and the jobs that need it."""
    by_title: dict[str, list[Need]] = defaultdict(list)
    for need in needs:
        by_title[need.title].append(need)
    for title, alike in sorted(by_title.items()):
        if lacking := [title_of(name) for name in editions if name not in where_they_run(alike, editions)]:
            latest = max(alike, key=lambda need: (need.last_day, need.job_id))
            count, projects = sum(need.job_count for need in alike), sorted({need.project_id for need in alike})
            jobs = f"{counted(count, 'job')} in {listed(projects)} {'needs' if count == 1 else 'need'} {title}"
            yield " or ".join(lacking), f"{jobs}, such as {latest.job_id} on {latest.last_day}"
