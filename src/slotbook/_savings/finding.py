"""A finding, and all that a search for savings gives."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from slotbook._planning.plans.advice import Plan
from slotbook._planning.window import Window

ADMINS = "(admins)"


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A row of `savings`. A `fix` is prose, and any statement or config follows it after an empty line."""

    finding: str
    subject: str
    owner: str
    kind: str
    saving: Decimal | None
    monthly_saving: Decimal | None
    slot_hours: float | None
    evidence: str
    fix: str
    title: str
    region: str
    project_id: str | None
    user_email: str | None
    job_count: int
    query_hash: str | None
    first_date: date | None
    last_date: date | None
    trend: str | None


@dataclass(frozen=True)
class Savings:
    """`plans` has one for each region. `notes` say what was not looked for, and what limits the figures."""

    window: Window | None
    findings: list[Finding]
    plans: list[Plan]
    notes: list[str]
