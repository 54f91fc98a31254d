"""What Google sells: the editions, their limits, and the quotas."""

from collections import defaultdict
from dataclasses import dataclass, field

import duckdb

from slotbook._arguments import COMMITMENTS, MOST_SLOTS
from slotbook._errors import SlotbookError
from slotbook._planning.autoscaler import Rules
from slotbook._store.database import literal

ON_DEMAND = "on_demand"
TERMS = {"annual": "one year", "three_year": "three years"}


@dataclass(frozen=True)
class Edition:
    """A row of the seed edition_limits. `skus` has its SKU for each commitment plan, and for None."""

    name: str
    skus: dict[str | None, str] = field(compare=False)
    rules: Rules
    max_slots: int | None
    has_baseline: bool
    has_commitments: bool

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def commitments(self) -> tuple[str, ...]:
        return COMMITMENTS if self.has_commitments else ()

    def sku(self, commitment: str | None = None) -> str:
        return self.skus[commitment]

    @property
    def most_slots(self) -> int:
        return self.max_slots or MOST_SLOTS

    def allows(self, max_slots: int) -> bool:
        return max_slots <= self.most_slots


@dataclass(frozen=True)
class Quota:
    most: int
    title: str


def title_of(edition: str) -> str:
    return "on demand" if edition == ON_DEMAND else edition.replace("_", " ").title()


def read_editions(db: duckdb.DuckDBPyConnection) -> dict[str, Edition]:
    rows = db.execute(
        """select edition, step_slots, hold_seconds, max_slots, has_baseline, has_commitments
        from slotbook.edition_limits"""
    ).fetchall()
    skus: dict[str, dict[str | None, str]] = defaultdict(dict)
    for edition, plan, sku in db.execute(
        "select coalesce(edition, sku), commitment_plan, sku from slotbook.skus where unit != 'GiB-month'"
    ).fetchall():
        skus[edition][plan] = sku
    if unsold := [name for name, *_ in rows if name not in skus]:
        raise SlotbookError(f"The edition {unsold[0]} of the seed edition_limits has no row in the seed skus.")
    return {name: Edition(name, skus[name], Rules(step, hold), *limits) for name, step, hold, *limits in rows}


def read_quotas(db: duckdb.DuckDBPyConnection, region: str) -> dict[str, Quota]:
    """A region's own row comes last, and so replaces the one for every region."""
    rows = db.execute(
        f"""select quota, most, title from slotbook.quotas where region is null or region = {literal(region)}
        order by region nulls first"""
    )
    return {name: Quota(most, title) for name, most, title in rows.fetchall()}
