"""`Store.job`."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from slotbook._api.explanation import JobResult
from slotbook._api.schema import Field, schema_of
from slotbook._arguments import PathLike, parse_region
from slotbook._controls import printable
from slotbook._diagnosis.case import Case, gather
from slotbook._diagnosis.lookup import find_job
from slotbook._diagnosis.words import introduction, topics
from slotbook._errors import BadArgumentError
from slotbook._pages.output import page_path
from slotbook._store import StoreOnDisk

_LONGEST_NAME = 2048  # an id has at most 1,024 characters
_STAGE_COLUMNS = {
    "stage_id": int,
    "stage_name": str,
    "status": str,
    "input_stages": list[int],
    "slot_ms": int,
    "slot_share": float,
    "duration_ms": int,
    "wait_ms_avg": int,
    "compute_ms_avg": int,
    "compute_ms_max": int,
    "slowest_to_mean": float,
    "records_read": int,
    "records_written": int,
    "spilled_bytes": int,
    "is_costly": bool,
    "verdict": str,
}
_CHILD_COLUMNS = {"job_id": str, "parent_job_id": str, "statement_type": str, "error_reason": str, "run_ms": int}
_CHILD_TOTALS = {"slot_ms": int, "billed_bytes": int, "cost": Decimal, "used_cost": Decimal, "unused_cost": Decimal}


def job(path: Path, job_id: str, project: str | None, region: str | None, output: PathLike | None) -> JobResult:
    name = _checked(job_id.strip(), "job_id")
    project = None if project is None else _checked(project, "project")
    region = None if region is None else parse_region(region)
    page = None if output is None else page_path(Path(output))
    store = StoreOnDisk(path)
    with store.reading(lets_writers_in=True) as db:
        case = gather(db, find_job(db, name, project, region))
        said = topics(case)
        if page:
            from slotbook._diagnosis.page import render_page  # the words alone need no templates

            page.write_text(render_page(db, case, said, store.warning_lines), encoding="utf-8")
    found, cost, usual = case.job, case.cost, case.usual
    opening = f"Job {printable(found.job_id)}\n{introduction(found)}"
    return JobResult(
        *_rows(case),
        store.warning_lines,
        text="\n\n".join([opening, *(f"{topic.title}: {topic.text}" for topic in said)]),
        region=found.region,
        project_id=found.project_id,
        job_id=found.job_id,
        parent_job_id=found.parent_job_id,
        is_script=found.is_script,
        cost=cost.total("cost"),
        used_cost=cost.total("used_cost"),
        unused_cost=cost.total("unused_cost"),
        is_estimated=bool(cost.values("estimate_reason")),
        is_unpriced=bool(cost.values("unpriced_reason")),
        queued_ms=found.queued_ms,
        run_ms=found.run_ms,
        slot_ms=found.slot_ms,
        billed_bytes=found.billed_bytes,
        usual_run_count=usual.run_count if usual else 0,
        usual_used_cost=usual and usual.used_cost,
        usual_billed_bytes=usual and usual.billed_bytes,
        usual_run_ms=usual and usual.run_ms,
        output=page,
    )


def _checked(name: str, argument: str) -> str:
    if not name or len(name) > _LONGEST_NAME:
        raise BadArgumentError(f"It must have 1 to {_LONGEST_NAME:,} characters, and has {len(name):,}.", argument)
    if "\0" in name or name.encode(errors="replace").decode() != name:
        raise BadArgumentError(f"{printable(name)} has a character that no id has.", argument)
    return name


def _rows(case: Case) -> tuple[list[Field], list[list[Any]]]:
    if not case.job.is_script:
        return schema_of(_STAGE_COLUMNS), [[getattr(stage, name) for name in _STAGE_COLUMNS] for stage in case.stages]
    schema = schema_of(_CHILD_COLUMNS | _CHILD_TOTALS, money=["cost", "used_cost", "unused_cost"])
    return schema, [
        [*(getattr(part.job, name) for name in _CHILD_COLUMNS), *map(part.cost.total, _CHILD_TOTALS)]
        for part in case.parts
    ]
