"""Gathers, for each team, its cost, its costliest queries and its savings."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from slotbook._costs.period import Row
from slotbook._report.breakdown import Breakdown
from slotbook._report.scope import Scope
from slotbook._savings.finding import ADMINS, Finding

_SAVINGS_OF_A_TEAM = 3


class TeamName(NamedTuple):
    """What other parts of the page need to link to a team."""

    number: int
    name: str


@dataclass(frozen=True)
class Team:
    """`number` makes its anchor. `costs` is None if it ran no job. Each saving has its place among all, from 1."""

    number: int
    owner: str
    name: str
    costs: Row | None
    storage_cost: Decimal | None
    queries: list[Row]
    savings: list[tuple[int, Finding]]
    saving_count: int


def owner_names(breakdown: Breakdown, datasets: list[Row]) -> dict[str, str]:
    """What each owner of jobs or storage is called, costliest first."""
    names = {row.name: row.folder_name or row.name for row in breakdown.of("owner")}
    return names | {row.owner: row.folder_name or row.owner for row in datasets if row.owner not in names}


def owners_of_findings(scope: Scope) -> dict[str, str]:
    """Findings about storage come from the latest snapshot, so their owners may have no cost in these days."""
    return {row.owner: row.owner for row in scope.rows("select distinct owner from slotbook.findings order by owner")}


def teams_of(breakdown: Breakdown, datasets: list[Row], findings: list[Finding]) -> list[Team]:
    savings: dict[str, list[tuple[int, Finding]]] = defaultdict(list)
    for place, finding in enumerate(findings, 1):
        savings[finding.owner].append((place, finding))
    storage: dict[str, Decimal] = defaultdict(Decimal)
    for dataset in datasets:
        if dataset.cost is not None:
            storage[dataset.owner] += dataset.cost
    costs = {row.name: row for row in breakdown.of("owner")}
    names = owner_names(breakdown, datasets)
    names |= {owner: owner for owner in savings if owner not in names and owner != ADMINS}
    return [
        Team(
            number=number,
            owner=owner,
            name=name,
            costs=costs.get(owner),
            storage_cost=storage.get(owner),
            queries=breakdown.of("owner_query", owner),
            savings=savings[owner][:_SAVINGS_OF_A_TEAM],
            saving_count=len(savings[owner]),
        )
        for number, (owner, name) in enumerate(names.items(), 1)
    ]
