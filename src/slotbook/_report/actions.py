"""Chooses the three most valuable things to do."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from slotbook._costs.period import Row
from slotbook._planning.advice import Recommendation
from slotbook._planning.notes import UNDER_A_WEEK
from slotbook._report.figures import Change, NoChange
from slotbook._wording import counted, day_name, dollars

# Tuning a query that is needed wins back only part of its cost, so it is ranked at this share.
_TUNING_SHARE = Decimal("0.2")
# Below this share of the bill an action is not worth a reader's time, even if there is no better one.
_LEAST_SHARE = Decimal("0.001")


@dataclass(frozen=True)
class Action:
    """`basis` says what `amount` measures, and `section` is the id of the part of the page with the evidence."""

    title: str
    detail: str
    amount: Decimal
    basis: str
    section: str
    weight: Decimal = Decimal(1)


def best_actions(
    total_cost: Decimal,
    recommendations: list[Recommendation],
    reservations: list[Row],
    change: Change | NoChange,
    queries: list[Row],
    unread_tables: list[Row],
    failures: list[Row],
    bi_tools: list[Row],
) -> list[Action]:
    rising = _notable_rise(change) if change else None
    # Jobs with neither hash nor text are grouped by who ran them, and are no one query to tune.
    known_queries = [query for query in queries if query.query_hash]
    candidates = [
        *_capacity_actions(recommendations, reservations),
        *([_rise_action(change, rising)] if change and rising else []),
        *map(_unread_action, unread_tables[:1]),
        *map(_failure_action, failures[:1]),
        *map(_bi_action, bi_tools[:1]),
        *(_query_action(query) for query in known_queries[:3] if not rising or query.query_hash != rising.query_hash),
    ]
    worthwhile = [action for action in candidates if action.amount >= max(Decimal("0.01"), total_cost * _LEAST_SHARE)]
    return sorted(worthwhile, key=lambda action: -action.amount * action.weight)[:3]


def _capacity_actions(recommendations: list[Recommendation], reservations: list[Row]) -> Iterator[Action]:
    advised = {advice.region: advice for advice in recommendations if advice.is_worth_a_change}
    for region, advice in advised.items():
        best = advice.choices[0]
        detail = f"The cheapest choice is {advice.describe(best)}. "
        detail += "The command slotbook plan says what to change. It keeps reservations apart, and so may save less."
        detail += f" {UNDER_A_WEEK}" if advice.is_thin else ""
        largest = next((row for row in reservations if row.region == region and row.reservation_id), None)
        if largest and largest.utilization is not None and largest.utilization < 0.5:
            detail = f"{largest.reservation_id} uses {largest.utilization:.0%} of the slots it holds. {detail}"
        if advice.is_on_demand_today:
            title = f"Buy slots in {region}"
        else:
            title = (
                f"Resize the slots in {region}" if best.slots or advice.kept else f"Move {region} to on-demand pricing"
            )
        yield Action(title, detail, advice.saving(best), "simulated saving", "recommendation")
    # Where a search has had its say, unused slots are committed, needed, or not known well enough to cut.
    searched = {advice.region for advice in recommendations}
    for row in reservations:
        if row.region not in searched:
            name = row.reservation_id or f"the commitments in {row.region}"
            detail = "These slots were paid for and no job used them. Hold fewer, or assign them work."
            amount = row.unused_cost or Decimal(0)
            yield Action(f"Cut the unused slots of {name}", detail, amount, "spent on unused slots", "slots")


def _notable_rise(change: Change) -> Row | None:
    """The query that rose most, unless its rise is within the usual noise of a bill."""
    query = change.rising_query
    return query if query and change.amount > 0 and query.cost_change >= change.previous_cost / 20 else None


def _rise_action(change: Change, query: Row) -> Action:
    days = counted(change.recent.day_count, "day")
    before = f"against {dollars(query.previous_cost)} in the {days} before"
    if not query.previous_cost:
        before = f"starting on {day_name(query.first_billing_date)}"
    detail = f"{_subject(query)} cost {dollars(query.cost)} over {counted(query.job_count, 'run')}, {before}."
    return Action(
        f"Look into the rise in {query.project_id}", detail, query.cost_change, f"more in the last {days}", "change"
    )


def _unread_action(table: Row) -> Action:
    detail = (
        f"{table.name} was written {counted(table.write_count, 'time')} and not read by any job. "
        "Check for Storage Read API readers first: they leave no job."
    )
    if table.untraced_job_count:
        detail += f" Check {counted(table.untraced_job_count, 'copy or extract job')} too, whose source is not known."
    return Action("Stop building a table that no job reads", detail, table.used_cost, "spent writing it", "queries")


def _failure_action(failure: Row) -> Action:
    detail = f"{counted(failure.all_job_count, 'job')} failed or were cancelled. The costliest cause is {failure.name}."
    return Action("Fix the jobs that fail", detail, failure.all_used_cost or Decimal(0), "spent on them", "failures")


def _bi_action(tool: Row) -> Action:
    detail = f"It ran {counted(tool.job_count, 'job')}. Summary tables and fewer refreshes would make them cheaper."
    return Action(f"Review what {tool.name} runs", detail, tool.used_cost, "spent on it", "queries", _TUNING_SHARE)


def _query_action(query: Row) -> Action:
    detail = f"{_subject(query)} ran {counted(query.job_count, 'time')}. Check its filters, and how often it must run."
    title = f"Tune a costly query in {query.project_id}"
    return Action(title, detail, query.used_cost, "spent on it", "queries", _TUNING_SHARE)


def _subject(query: Row) -> str:
    if query.dbt_model:
        return f"The dbt model {query.dbt_model}"
    return f"{'One query' if query.query_hash else 'Work'} by {query.user_email or 'an unknown user'}"
