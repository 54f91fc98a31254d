"""What the figures may lack."""

from dataclasses import dataclass

from slotbook._costs.warnings import MISSING, cost_warnings
from slotbook._report.scope import Scope
from slotbook._wording import day_name


@dataclass(frozen=True)
class Completeness:
    is_demo: bool
    has_missing_days: bool
    gaps: list[str]


def completeness_of(scope: Scope) -> Completeness:
    [stock] = scope.rows(
        """select (select count(*) from slotbook.set_aside) as set_aside_count,
            (select bool_or(is_demo) from slotbook.batches) as is_demo,
            (select max(last_creation_time) from slotbook.project_regions) as newest"""
    )
    # The counts are of everyone's jobs and money.
    gaps = cost_warnings(scope.db, scope.window.first_day, scope.window.last_day, with_counts=scope.owner is None)
    has_missing_days = any(line.startswith(MISSING) for line in gaps)
    if stock.set_aside_count:
        gaps.append(f"Records or files set aside unread: {stock.set_aside_count:,}. slotbook status gives the reasons.")
    if stock.newest < scope.window.utc_bounds[1]:
        gaps.append(f"The newest job in the store was created on {day_name(stock.newest)} at {stock.newest:%H:%M} UTC.")
    return Completeness(bool(stock.is_demo), has_missing_days, gaps)
