"""What `Store.job` returns."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from slotbook._api.rows import QueryResult


class JobResult(QueryResult):
    """One job, explained. The rows are its stages, or a script's children, the costliest first.

    A figure that is not known is None.

    Attributes:
        text: The explanation that `slotbook job` prints.
        region: The job's region.
        project_id: The project that ran it.
        job_id: Its id, with no project or region.
        parent_job_id: The script that ran it.
        is_script: Whether the rows are children, and not stages.
        cost: Its sum in `slotbook.job_costs`, with that of a script's children.
        used_cost: The part that its work took.
        unused_cost: Its share of the slots that were held and not used.
        is_estimated: Whether any of the cost is an estimate.
        is_unpriced: Whether any of its work has no price, and so is missing from the cost.
        queued_ms: How long it waited to start.
        run_ms: How long it ran, or had run when it was last seen.
        slot_ms: Its slot time.
        billed_bytes: Its bytes billed, or those that would have been outside a reservation.
        usual_run_count: How many runs it was compared with.
        usual_used_cost: Their median `used_cost`.
        usual_billed_bytes: Their median `billed_bytes`.
        usual_run_ms: Their median `run_ms`.
        output: The absolute path of the page, if one was written.
    """

    text: str
    region: str
    project_id: str
    job_id: str
    parent_job_id: str | None
    is_script: bool
    cost: Decimal | None
    used_cost: Decimal | None
    unused_cost: Decimal | None
    is_estimated: bool
    is_unpriced: bool
    queued_ms: int | None
    run_ms: int | None
    slot_ms: int | None
    billed_bytes: int | None
    usual_run_count: int
    usual_used_cost: Decimal | None
    usual_billed_bytes: float | None
    usual_run_ms: float | None
    output: Path | None

    def __init__(self, *answer: Any, **figures: Any) -> None:
        super().__init__(*answer)
        vars(self).update(figures)
