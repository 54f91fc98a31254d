"""Finds the job that an id names, and the jobs under a script."""

import re
from collections.abc import Collection, Iterable

import duckdb

from slotbook._controls import printable
from slotbook._costs.period import Row, named_rows
from slotbook._errors import NotFoundError, SlotbookError
from slotbook._store.database import literal
from slotbook._wording import listed

_MOST_PLACES = 10
_CHILD_COLUMNS = """
    region, project_id, job_id, parent_job_id, job_type, statement_type, is_script, error_reason, creation_time,
    start_time, timeline_from, timeline_to, run_ms
"""


def is_among(column: str, values: Iterable[object]) -> str:
    return f"{column} in ({', '.join(map(literal, values))})"


def is_job(job: Row) -> str:
    """The time says nothing more, and lets DuckDB skip most of the jobs."""
    names = ("region", "project_id", "job_id", "creation_time")
    return " and ".join(f"{name} = {literal(getattr(job, name))}" for name in names)


def find_job(db: duckdb.DuckDBPyConnection, name: str, project: str | None, region: str | None) -> Row:
    """`name` is an id, or one qualified as `project:US.id`, `project:id` or `project.id`."""
    ids = [name, *(name[found.end() :] for found in re.finditer("[.:]", name))]
    found = named_rows(
        db,
        f"""
        select region, project_id, job_id, creation_time from slotbook.loaded_jobs
        where {" or ".join(f"job_id = {literal(each)}" for each in ids)} order by all
        """,
    )
    named = [job for job in found if job.job_id == name] or [job for job in found if _is_qualified_as(job, name)]
    chosen = [job for job in named if project in (None, job.project_id) and region in (None, job.region)]
    if len(chosen) > 1:
        flags = [f"  --project {printable(job.project_id)} --region {printable(job.region)}" for job in chosen]
        more = [f"  and {len(flags) - _MOST_PLACES:,} more"] if len(flags) > _MOST_PLACES else []
        question = f"{len(chosen):,} jobs have the id {printable(name)}. Which one? Add one of these:"
        raise SlotbookError("\n".join([question, *flags[:_MOST_PLACES], *more]))
    if not chosen:
        raise NotFoundError(printable(_not_found(db, name, ids, named or found)))
    return profile(db, chosen[0])


def profile(db: duckdb.DuckDBPyConnection, job: Row) -> Row:
    [row] = named_rows(db, f"from slotbook.job_profiles where {is_job(job)}")
    return row


def descendants(db: duckdb.DuckDBPyConnection, scripts: list[Row]) -> list[list[Row]]:
    """For each of these scripts of one region, its children at any depth."""
    families: list[list[Row]] = [[] for _ in scripts]
    parents = {(script.project_id, script.job_id): family for script, family in zip(scripts, families, strict=True)}
    seen = set(parents)  # records can name each other as parents
    while parents:
        nested = {}
        for child in _children(db, scripts[0].region, parents):
            key, family = (child.project_id, child.job_id), parents.get((child.project_id, child.parent_job_id))
            if family is not None and key not in seen:
                seen.add(key)
                family.append(child)
                if child.is_script:
                    nested[key] = family
        parents = nested
    return families


def _children(db: duckdb.DuckDBPyConnection, region: str, parents: Collection[tuple[str, str]]) -> list[Row]:
    """They are listed first, since profiles are quick to read only by id and time."""
    place = f"region = {literal(region)} and {is_among('project_id', {project for project, _ in parents})}"
    of_parents = f"{place} and {is_among('parent_job_id', {job_id for _, job_id in parents})}"
    found = db.execute(f"select job_id, creation_time from slotbook.loaded_jobs where {of_parents}").fetchall()
    if not found:
        return []
    ids, times = zip(*found, strict=True)
    return named_rows(
        db,
        f"""
        select {_CHILD_COLUMNS} from slotbook.job_profiles
        where {of_parents} and {is_among("job_id", ids)} and creation_time between '{min(times)}' and '{max(times)}'
        order by creation_time, job_id
        """,
    )


def _is_qualified_as(job: Row, name: str) -> bool:
    project, region = job.project_id.lower(), job.region
    qualifiers = (f"{project}:{region}.", f"{project}.{region}.", f"{project}:", f"{project}.", f"{region}.")
    return name.removesuffix(job.job_id).lower() in qualifiers


def _not_found(db: duckdb.DuckDBPyConnection, name: str, ids: list[str], elsewhere: list[Row]) -> str:
    if elsewhere:
        places = listed([f"the project {job.project_id}, region {job.region}" for job in elsewhere])
        return f"There is no job {name} in that project and region. The id {elsewhere[0].job_id} is in {places}."
    children = db.execute(f"""
        select job_id from slotbook.loaded_jobs where {is_among("parent_job_id", ids)} order by creation_time, job_id
    """).fetchall()
    if children:
        return f"The script {name} was never loaded, but its children were: {listed([each for (each,) in children])}."
    return (
        f"There is no job {name} in the store. Ids are case-sensitive. `slotbook status` shows which days are loaded, "
        "and what was set aside."
    )
