"""What a job cost, and how that compares with its usual runs."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from slotbook._diagnosis.case import Case
from slotbook._diagnosis.spelling import amount, clipped, elapsed, figure, percent, size, slot_time
from slotbook._diagnosis.usual import ENOUGH_RUNS
from slotbook._diagnosis.waste_words import FAR_ABOVE, rise_since_change
from slotbook._wording import counted, listed

# The reasons of job_costs, said of one job.
_DOUBTS = {
    "no_price": "a price for its region or edition is missing, which prices.csv in the store can give",
    "hidden_bytes": "the billed bytes are missing, as they are under row-level security",
    "redacted": "the listing hid its details, which need bigquery.jobs.listAll",
    "unfinished": "it was last seen before it finished, so load it again",
    "no_slot_time": "it pays for slots, and its slot time is missing",
    "no_reservation_id_column": "its export has no reservation_id column, which tells how it pays",
    "no_statement_type_column": "its export has no statement_type column, which tells a script from its children",
    "unlinked_children": "its children seem to be loaded with no parent_job_id, and are charged on their own",
    "children_not_loaded": "some or all of its children were never loaded, so the script's totals stand in for them",
    "model_type_unknown": "the model's type is unknown, so it is charged as the dearest",
    "spark_procedure": "a Spark procedure is charged for its slot time at the Enterprise price",
    "cancelled": "a cancelled job is charged for all its billed bytes, which may be too much",
    "held_slots_unknown": "the slots held are not loaded (RESERVATIONS_TIMELINE has them), so its slot time is priced",
    "used_more_than_held": "its reservation used more slots than it is known to have held or borrowed",
    "commitment_start_unknown": "it is not known when a commitment began",
}
_ALIKE = {"query_hash": "the same query", "dbt_model": "the dbt model {}", "target_table": "jobs that write {}"}
_PRICINGS = {"capacity": "slots", "on_demand": "on demand"}
_ABOUT_THE_SAME = 1.25
# Below these differences, a ratio is no news.
_LEAST_MS = 5000
_LEAST_COST = Decimal("0.01")


def cost_words(case: Case) -> Iterator[str]:
    cost, total = case.cost, case.cost.total("cost")
    if total is None:
        yield f"It is unpriced: {_reasons(cost.values('unpriced_reason'))}."
        return
    models = cost.values("pricing_model")
    bound = "at least " if cost.whole("cost") is None else ""
    opening = f"{'With its children it' if case.children else 'It'} cost {bound}{amount(total)}"
    if "capacity" in models:
        yield from _on_slots(case, opening)
    elif "on_demand" in models:
        billed = sum(row.billed_bytes or 0 for row in cost.rows if row.pricing_model == "on_demand")
        yield f"{opening} on demand, for {size(billed)} billed."
    else:
        yield f"{opening}{_why_free(case)}."
    if reasons := cost.values("unpriced_reason"):
        yield f"Part of it is unpriced: {_reasons(reasons)}."
    if reasons := cost.values("estimate_reason"):
        yield f"That is an estimate: {_reasons(reasons)}."


def children_words(case: Case) -> Iterator[str]:
    job, children = case.job, case.children
    if not children:
        yield "None of its children is loaded. `slotbook pull` and exports of the JOBS views have them."
        return
    nested = sum(child.parent_job_id != job.job_id for child in children)
    yield f"It ran {counted(len(children), 'child job')}{f', {nested:,} of them in nested scripts' if nested else ''}."
    if len(children) < (job.child_job_count or 0):
        yield f"Its record counts {job.child_job_count:,}, so some are not loaded."
    if case.worker is not job:
        used = next(part.cost.total("used_cost") for part in case.parts if part.job.job_id == case.worker.job_id)
        whole = case.cost.total("used_cost")
        share = f", with {amount(used)} or {percent(float(used / whole))} of the used cost" if used and whole else ""
        rank = "That" if len(children) == 1 else "The costliest" if share else "The largest"
        yield f"{rank} is {clipped(case.worker.job_id)}{share}."
    if failed := [clipped(child.job_id) for child in children if child.error_reason]:
        yield f"These failed: {listed(failed)}."


def usual_words(case: Case) -> Iterator[str]:
    job, usual = case.job, case.usual
    if usual is None:
        if job.query_hash or job.dbt_model or job.target_table:
            yield "The store has no other complete run to compare it with."
        else:
            yield "Its record has no query hash, whole text, dbt model or target table by which to find other runs."
        return
    runs = counted(usual.run_count, "earlier run" if usual.are_all_earlier else "other run")
    alike = _ALIKE[usual.basis].format(clipped(usual.subject))
    figures = list(_figures(case))
    if not figures:
        yield f"The store has {runs} of {alike}, with no figures to compare."
        return
    yield f"The median of {runs} of {alike}: {listed([f'{name} {spell(it)}' for name, _, it, spell in figures])}."
    if usual.run_count < ENOUGH_RUNS:
        yield "That is too few to say what is usual."
    if not _did_whole_work(case):
        return
    compared = [(name, own, it, spell) for name, own, it, spell in figures if own is not None]
    differing = [
        f"{name} {spell(own)} ({_against(own, it)})" for name, own, it, spell in compared if _differs(name, own, it)
    ]
    if differing:
        yield f"This run differs in {listed(differing)}."
    elif compared and usual.basis == "query_hash" and any(rise_since_change(case)):
        yield "This run is like those, but far above the runs before the query hash changed."
    elif compared:
        yield "This run is about the same."
    if change := _pricing_change(case):
        yield f"The {change}, so the same work has another price."


def far_above_usual(case: Case) -> Iterator[str]:
    """Clauses for the summary."""
    if case.usual and case.usual.run_count >= ENOUGH_RUNS and _did_whole_work(case):
        for name, own, usual, _ in _figures(case):
            is_cost = name.endswith("cost")
            if not (own and usual and (is_cost or name == "run time")):
                continue
            if own >= max(FAR_ABOVE * usual, usual + (_LEAST_COST if is_cost else _LEAST_MS)):
                reason = _for_bytes(case) if is_cost else ""
                yield f"its {name} was {figure(float(own / usual))} times the usual{reason}"
                if is_cost and (change := _pricing_change(case)):
                    yield f"the {change}"


def _for_bytes(case: Case) -> str:
    assert case.usual
    own, usual = case.job.billed_bytes, case.usual.billed_bytes
    if case.cost.pricing == ("on_demand",) and own and usual and own > _ABOUT_THE_SAME * usual:
        return f", as it billed {size(own)} against the usual {size(usual)}"
    return ""


def _pricing_change(case: Case) -> str | None:
    """Only if half the runs or more paid in another way, since fewer leave the median alone."""
    assert case.usual
    own, pricings = case.cost.pricing, case.usual.pricings
    others = [pricing for pricing, _ in pricings.most_common() if pricing != own]
    if not others or 2 * pricings[own] > pricings.total() or case.cost.whole("used_cost") is None:
        return None
    theirs, ours = (listed([_PRICINGS[model] for model in each] or ["free"]) for each in (others[0], own))
    if case.usual.are_all_earlier:
        return f"pricing model changed from {theirs} to {ours}"
    return f"pricing model was {ours} here and {theirs} in other runs"


def _on_slots(case: Case, opening: str) -> Iterator[str]:
    cost = case.cost
    names = [clipped(name) for name in cost.values("reservation_id")]
    place = f"in the reservation{'s' * (len(names) > 1)} {listed(names)}" if names else "on slots"
    place += " and on demand" if "on_demand" in cost.values("pricing_model") else ""
    if unused := cost.total("unused_cost"):
        yield (
            f"{opening} {place}: {amount(cost.total('used_cost'))} for what it used, and {amount(unused)} as its "
            "share of the slots that were held and unused in those hours."
        )
    elif case.job.cache_hit:
        yield f"{opening} {place}: it was a cache hit."
    else:
        yield f"{opening} {place}{', all for slots that it used' if cost.total('cost') else ''}."
    if names and not case.job.is_continuous and (on_demand := cost.whole("on_demand_cost")):
        yield f"On demand, its {size(cost.total('billed_bytes'))} would have cost {amount(on_demand)}."


def _why_free(case: Case) -> str:
    if case.job.cache_hit:
        return ": it was a cache hit, which is free"
    if case.job.job_type in ("LOAD", "EXTRACT", "COPY"):
        return f": {case.job.job_type.lower()} jobs outside a reservation are free"
    return ": a failed query is free on demand" if case.job.error_reason else ""


def _reasons(reasons: list[str]) -> str:
    return "; ".join(_DOUBTS.get(reason, reason) for reason in reasons)


def _did_whole_work(case: Case) -> bool:
    return not (case.job.error_reason or case.job.cache_hit or case.job.state in ("PENDING", "RUNNING"))


def _figures(case: Case) -> Iterator[tuple[str, Any, Any, Callable[[Any], str]]]:
    """Each figure that the usual runs have: its name, this job's, theirs, and how to spell it."""
    job, usual = case.job, case.usual
    assert usual
    were_on_slots = any("capacity" in pricing for pricing in usual.pricings)
    cost_name = "cost" if case.is_on_demand and not were_on_slots else "used cost"
    figures: list[tuple[str, Any, Any, Callable[[Any], str]]] = [
        (cost_name, case.cost.whole("used_cost"), usual.used_cost, amount),
        ("bytes billed", job.billed_bytes, usual.billed_bytes, size),
        ("slot time", job.slot_ms, usual.slot_ms, slot_time),
        ("wait", job.queued_ms, usual.queued_ms, elapsed),
        ("run time", job.run_ms, usual.run_ms, elapsed),
    ]
    return (each for each in figures if each[2] is not None)


def _differs(name: str, own: Any, usual: Any) -> bool:
    if name in ("wait", "run time") and abs(own - usual) < _LEAST_MS:
        return False
    return max(float(own), float(usual)) > _ABOUT_THE_SAME * min(float(own), float(usual))


def _against(own: Any, usual: Any) -> str:
    if not usual:
        return "usually none"
    ratio = float(own / usual)
    return f"{figure(ratio)} times the median" if ratio > 1 else f"{percent(ratio)} of the median"
