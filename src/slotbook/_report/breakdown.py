"""The period's cost in every dimension, from one pass over the ledger.

Work is ranked by `used_cost`: its `cost` also holds whatever slots stood unused in the hours when it ran.
"""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from slotbook._costs.period import Row, keep_top_queries
from slotbook._report.scope import Scope

_TOP = 8
_TOP_OF_A_TEAM = 3


class Ranked(NamedTuple):
    """A line of a ranking. With no `name`, it stands for the `count` that are not listed."""

    name: str | None
    used_cost: Decimal | None
    other_count: int = 0


class Breakdown:
    """Rows of period_breakdown, costliest first. Only days, regions and owners are all there."""

    def __init__(self, scope: Scope) -> None:
        keep_top_queries(scope.db, _TOP)
        rows = scope.rows(
            f"""from slotbook.period_breakdown
            where dimension in ('day', 'region', 'owner')
                or cost_rank <= case when dimension = 'owner_query' then {_TOP_OF_A_TEAM} else {_TOP} end
            order by cost_rank"""
        )
        self._rows: dict[tuple[str, str | None], list[Row]] = defaultdict(list)
        for row in rows:
            self._rows[row.dimension, row.owner].append(row)
        [self.total] = self.of("total")

    def of(self, dimension: str, owner: str | None = None) -> list[Row]:
        return self._rows[dimension, owner]

    def ranking(self, dimension: str) -> list[Ranked]:
        """Those who used most, then one line for the rest. They add up to all `used_cost`."""
        rows: Sequence[Row] = [row for row in self.of(dimension) if row.name != "(idle)" or row.job_count]
        count = len(rows) if dimension == "owner" or not rows else rows[0].peer_count
        lines = [Ranked(row.folder_name or row.name, row.used_cost) for row in rows]
        if count <= _TOP:
            return lines
        listed = lines[: _TOP - 1]
        rest = self.total.used_cost and self.total.used_cost - sum(line.used_cost or 0 for line in listed)
        # Unpriced work ranks last, so the rest has a price if its first line has.
        return [*listed, Ranked(None, None if lines[_TOP - 1].used_cost is None else rest, count - len(listed))]
