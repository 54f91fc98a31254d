"""Turns a search into a recommendation: the choices, today's cost, and what the reader must know to trust them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from slotbook._planning.search import Choice, Search
from slotbook._planning.simulation import unmeasured_warnings
from slotbook._planning.tariff import ON_DEMAND
from slotbook._planning.today import HeldCommitment, Today, read_commitments, read_today
from slotbook._planning.window import Window
from slotbook._planning.workload import Workload
from slotbook._wording import counted, dollars, listed

_TERMS = {"annual": "one year", "three_year": "three years"}


@dataclass(frozen=True)
class Recommendation:
    """`choices` are cheapest first. `today_cost` is None if any day of the window has no known cost."""

    region: str
    window: Window
    choices: list[Choice]
    today_cost: Decimal | None
    is_on_demand_today: bool
    notes: list[str]

    def saving(self, choice: Choice) -> Decimal | None:
        return None if self.today_cost is None else self.today_cost - choice.cost

    @property
    def is_worth_a_change(self) -> bool:
        saving = self.saving(self.choices[0]) if self.choices else None
        return saving is not None and saving >= Decimal("0.01")

    @property
    def verdict(self) -> str:
        if not self.choices:
            return "No choice can be priced."
        best, saving = self.choices[0], self.saving(self.choices[0])
        if self.is_on_demand_today and not best.reservation:
            return f"Stay on demand, at {dollars(best.cost)}. No reservation tried costs less."
        plan = f"{describe(best)}, for {dollars(best.cost)}"
        if saving is None or self.today_cost is None:
            return f"Cheapest: {plan}. Today's cost is unknown."
        if not self.is_worth_a_change:
            return f"Keep today's set-up, at {dollars(self.today_cost)}. The best other choice is {plan}."
        share = saving / self.today_cost
        return f"Cheapest: {plan}. That saves {dollars(saving)} ({share:.0%}) of today's {dollars(self.today_cost)}."


def describe(choice: Choice) -> str:
    plan = choice.reservation
    if not plan:
        return "everything on demand"
    baseline = f"{plan.baseline:,} slots committed for {_TERMS[plan.commitment]}" if plan.commitment else "no baseline"
    if choice.held_slots:
        to_buy = plan.baseline - choice.held_slots
        baseline += f" (you hold {choice.held_slots:,}, so buy {f'only {to_buy:,}' if to_buy else 'none'})"
    text = f"{plan.edition.title} edition with {baseline} and a maximum of {plan.max_slots:,} slots"
    if choice.on_demand_projects:
        text += f", leaving {listed(sorted(choice.on_demand_projects))} on demand"
    return text


def assumptions(max_delay_seconds: float) -> list[str]:
    return [
        "The future looks like this window. Jobs use the same slot time and bytes under every choice.",
        f"Work may wait up to {max_delay_seconds:g} s for slots. A delayed job does not delay the jobs that follow it.",
        "The projects on slots share one reservation, which scales at once and borrows no idle slots.",
        "Prices are those of the table slotbook.prices. Spend-based discounts and the free monthly TiB are left out.",
    ]


def recommend_for(workload: Workload, max_delay_seconds: float) -> Recommendation:
    search, today, held = Search(workload, max_delay_seconds), read_today(workload), read_commitments(workload)
    choices = [_with_held_slots(choice, held) for choice in search.choices()]
    notes = [*_notes_on_choices(search, choices), *_notes_on_inputs(search), *_notes_on_today(today)]
    if held or (today.has_slots and today.has_commitments):
        notes.append(_note_on_commitments(held))
    return Recommendation(workload.region, workload.window, choices, today.cost, not today.has_slots, notes)


def _with_held_slots(choice: Choice, held: list[HeldCommitment]) -> Choice:
    if not (plan := choice.reservation) or not plan.commitment:
        return choice
    slots = sum(each.slots for each in held if (each.edition, each.plan) == (plan.edition.name, plan.commitment))
    return replace(choice, held_slots=min(slots, plan.baseline))


def _note_on_commitments(held: list[HeldCommitment]) -> str:
    note = "You hold commitments in this region. They cannot be cancelled, so savings begin as they end."
    parts = [
        f"{each.slots:,} slots"
        + (f" for {_TERMS[each.plan]}" if each.plan in _TERMS else "")
        + (f" until {each.term_end}" if each.term_end else "")
        for each in held
    ]
    return f"{note} Do not buy these again while they run: {'; '.join(parts)}." if parts else note


def _notes_on_today(today: Today) -> Iterator[str]:
    if count := today.unpriced_job_count:
        yield f"Today's cost leaves out {counted(count, 'unpriced job')}, so savings are understated."
    if today.spark_cost:
        yield (
            f"Every cost here leaves out {dollars(today.spark_cost)} of Spark procedures. No reservation can run them, "
            "so they cost the same under each choice."
        )
    if today.cost_from_use:
        yield (
            f"{dollars(today.cost_from_use)} of today's cost is estimated from slots used. Slots held cost "
            "more, so savings are understated. Load RESERVATIONS_TIMELINE for the real figure."
        )
    if today.cost_from_snapshots:
        yield (
            f"{dollars(today.cost_from_snapshots)} of today's cost assumes that commitments seen in a later snapshot "
            "had begun. Load CAPACITY_COMMITMENT_CHANGES for their dates."
        )


def _notes_on_choices(search: Search, choices: list[Choice]) -> Iterator[str]:
    if not choices or not (plan := choices[0].reservation):
        return
    best, days = choices[0], search.workload.window.day_count
    if not plan.edition.has_enterprise_features:
        yield (
            f"{plan.edition.title} edition lacks BigQuery ML, BI Engine, concurrency targets, VPC Service Controls and "
            "more. If you need any of them, take the best choice of another edition."
        )
    if plan.commitment and best.held_slots < plan.baseline:
        yield f"The commitment lasts {_TERMS[plan.commitment]}, and this rests on {counted(days, 'day')} of jobs."
    if (fluid_saving := best.slot_cost - best.fluid_slot_cost) >= Decimal("0.01"):
        yield f"Fluid scaling, which you must opt in to, would save a further {dollars(fluid_saving)}."


def _notes_on_inputs(search: Search) -> Iterator[str]:
    workload = search.workload
    missing = [
        sku for sku in (ON_DEMAND, *(edition.sku() for edition in search.editions)) if not search.tariff.has(sku)
    ]
    if missing:
        yield " ".join([f"Not tried, with no price: {listed(missing)}.", *search.tariff.how_to_price(missing[:1])])
    yield from unmeasured_warnings(workload.projects.values())
    reasons = {
        "Not tried on slots, as too much of their slot time is unknown": search.unmeasured,
        "Not tried on demand, as too much of their work cannot be priced by bytes": search.unpriced,
        f"Not tried on demand, whose {search.on_demand_slots or 0:,} slots would delay them too long": search.too_large,
    }
    for reason, projects in reasons.items():
        if projects:
            yield f"{reason}: {listed(sorted(projects))}."
