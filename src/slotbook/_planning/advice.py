"""Turns a search into a recommendation: the choices, today's cost, and what the reader must know to trust them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from slotbook._planning import notes
from slotbook._planning.changes import Reservation
from slotbook._planning.editions import ON_DEMAND, TERMS
from slotbook._planning.estate import Commitment
from slotbook._planning.evidence import thin_data_warning
from slotbook._planning.pools import fee_of
from slotbook._planning.search import Choice, Search, projects_of
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import CENT
from slotbook._planning.today import Today, price_today
from slotbook._planning.window import Window
from slotbook._wording import counted, dollars, listed

ONE_RESERVATION = "The projects on slots share one reservation, which scales at once and borrows no idle slots."


@dataclass(frozen=True)
class Recommendation:
    """`choices` are cheapest first. Every cost leaves out Spark procedures.

    `common_cost` is in every choice: the fees of `commitments`, and the reservations that stay as they are. `kept` is
    the dearest of those that has work. `unchanged_cost` is `today_cost`, unless the set-up has changed since.
    """

    region: str
    window: Window
    notes: list[str]
    has_verdict: bool = False
    choices: list[Choice] = field(default_factory=list)
    commitments: list[Commitment] = field(default_factory=list)
    kept: Reservation | None = None
    common_cost: Decimal = Decimal(0)
    today_cost: Decimal = Decimal(0)
    unchanged_cost: Decimal = Decimal(0)
    is_on_demand_today: bool = False
    is_thin: bool = False
    is_understated: bool = False
    beats_the_replay_of_today: bool = True
    backtest_error: float | None = None

    def cost(self, choice: Choice) -> Decimal:
        return choice.cost + self.common_cost

    def saving(self, choice: Choice) -> Decimal:
        return self.unchanged_cost - self.cost(choice)

    def commitment(self, choice: Choice) -> str | None:
        """The term to buy, else that of most of the slots held."""
        if not (slots := choice.slots) or slots.purchase or not slots.held_slots:
            return slots.purchase if slots else None
        held = [each for each in self.commitments if each.edition == slots.edition.name]
        return max(held, key=lambda each: each.slots).plan

    def describe(self, choice: Choice) -> str:
        if not (slots := choice.slots):
            if not self.kept:
                return "everything on demand"
            return f"{self.kept.id} as it is" + (", and the rest on demand" if choice.on_demand_projects else "")
        baseline = f"a baseline of {slots.baseline:,} slots" if slots.baseline else "no baseline"
        if slots.purchase:
            baseline = f"{slots.baseline:,} slots committed for {TERMS[slots.purchase]}"
        if slots.held_slots:
            to_buy = f"only {slots.baseline - slots.held_slots:,}" if slots.purchase else "none"
            baseline += f" (you hold {slots.held_slots:,}, so buy {to_buy})"
        parts = [baseline, f"a maximum of {slots.max_slots:,} slots", *["fluid scaling"] * slots.is_fluid]
        text = f"{slots.edition.title} edition with {listed(parts)}"
        if choice.on_demand_projects:
            text += f", leaving {listed(sorted(choice.on_demand_projects))} on demand"
        return text

    @property
    def is_worth_a_change(self) -> bool:
        return bool(self.choices) and self.saving(self.choices[0]) >= CENT and self.beats_the_replay_of_today

    @property
    def verdict(self) -> str:
        if not self.choices:
            return "No one reservation can run this work." if self.has_verdict else notes.NO_VERDICT
        best, today = self.choices[0], dollars(self.unchanged_cost)
        plan = f"{self.describe(best)}, for {dollars(self.cost(best))}"
        if self.is_on_demand_today and not best.slots:
            text = f"Stay on demand, at {dollars(self.cost(best))}. No reservation tried costs less."
        elif self.is_worth_a_change:
            saving = notes.saves(self.saving(best), self.unchanged_cost)
            text = f"Cheapest: {plan}. That saves {saving} of today's {today}."
        elif self.is_understated and self.saving(best) <= -CENT:
            text = f"Cheapest: {plan}. No saving can be shown, as only {today} of today's cost is on record."
        else:
            text = f"Keep today's set-up, at {today}. The best other choice is {plan}."
        return text + (f" {notes.UNDER_A_WEEK}" if self.is_thin else "")


def recommend_for(
    survey: Survey, max_delay_seconds: float, tries_fluid: bool, step: Callable[[str], None]
) -> Recommendation:
    survey = survey.as_one_reservation()
    workload, estate = survey.workload, survey.estate
    if survey.obstacles:
        return Recommendation(workload.region, workload.window, survey.obstacles)
    step(f"Searching the ways to pay in {workload.region}")
    today, held, sample = price_today(survey, workload), survey.commitments, workload.sample()
    projects, freedom = projects_of(survey, max_delay_seconds)
    choices = Search(survey, projects, held, max_delay_seconds, tries_fluid).choices(sample)

    kept = [key for key in survey.untouchable if estate.streams_in(key)]
    kept_cost = sum((today.unchanged[key] for key in survey.untouchable), today.fixed_cost - today.spark_cost)
    fee, unchanged_cost = fee_of(workload, held), today.unchanged_cost - today.spark_cost
    remarks = [*survey.cautions(), *freedom.notes()]
    if held and choices:
        step(f"Searching {workload.region} again, for when its commitments end")
        later = Search(survey, projects, [], max_delay_seconds, tries_fluid).choices(sample)[0]
        remarks += notes.notes_on_commitments(estate.commitments, fee, unchanged_cost - kept_cost - later.cost)
    if choices:
        remarks += _notes_on_the_best(survey, choices[0])
    return Recommendation(
        workload.region,
        workload.window,
        [*remarks, *_notes_on_today(survey, today)],
        has_verdict=True,
        choices=choices,
        commitments=held,
        kept=estate.reservations[max(kept, key=today.unchanged.__getitem__)] if kept else None,
        common_cost=fee + kept_cost,
        today_cost=today.billed_cost - today.spark_cost,
        unchanged_cost=unchanged_cost,
        is_on_demand_today=not any(estate.homes) and not any(map(today.unchanged.get, estate.reservations)),
        is_thin=bool(thin_data_warning(workload)),
        is_understated=today.is_understated,
        beats_the_replay_of_today=bool(choices)
        and choices[0].cost + fee + kept_cost + today.spark_cost + CENT <= today.replayed_cost,
        backtest_error=survey.backtest.error,
    )


def _notes_on_the_best(survey: Survey, best: Choice) -> Iterator[str]:
    workload, estate, slots = survey.workload, survey.estate, best.slots
    moving = [
        stream
        for stream in workload.streams
        if not survey.is_untouchable(stream) and workload.demand.slot_ms([stream.number])
    ]
    reserved = [stream for stream in moving if slots and stream.project_id not in best.on_demand_projects]
    yield from survey.questions(
        (stream.number, slots.edition.name if slots and stream in reserved else ON_DEMAND) for stream in moving
    )
    members = [("the reservation", frozenset(each.number for each in reserved), slots.max_slots)] if slots else []
    uses = [*survey.continuous_quota_uses(members), ("region_slots", "The maximum", slots.max_slots if slots else 0)]
    yield from notes.notes_on_quotas(survey.quotas, workload.region, uses)
    if not slots:
        return
    homes = [estate.reservations[key] for key in sorted({estate.homes[each.number] or "" for each in reserved}) if key]
    if slots.purchase:
        days = counted(workload.window.day_count, "day")
        yield f"The commitment lasts {TERMS[slots.purchase]}, and this rests on {days} of jobs."
    if slots.is_fluid:
        extra = dollars(slots.cost_without_fluid - slots.cost)
        yield f"You must opt in to fluid scaling. Without it this costs {extra} more, and --no-fluid searches again."
    targeted = [each.id for each in homes if each.target_job_concurrency]
    if targeted and not survey.needs.has(slots.edition.name, "target_concurrency"):
        yield f"{slots.edition.title} edition lacks the concurrency target set on {listed(targeted)}."
    if failovers := [each.id for each in homes if each.secondary_location]:
        yield f"The baseline is at least that of {listed(failovers)}, since only a baseline is kept for a failover."
    if not survey.needs.has(slots.edition.name, "folder_assignment") and any(
        assignment.assignee_type != "project" for each in homes for assignment in estate.assignments_to(each.key)
    ):
        yield f"{slots.edition.title} edition takes no assignment of a folder or an organization. Assign each project."
    if {"CONTINUOUS"} < {stream.job_type for stream in reserved}:
        yield "Continuous queries cannot share a reservation with other jobs, so they need one more."


def _notes_on_today(survey: Survey, today: Today) -> Iterator[str]:
    if today.has_changed and abs(today.billed_cost - today.unchanged_cost) >= CENT:
        yield notes.note_on_changes_made(today.billed_cost - today.spark_cost, today.unchanged_cost - today.spark_cost)
    if today.spark_cost:
        yield (
            f"Every cost here leaves out {dollars(today.spark_cost)} of Spark procedures. No reservation can run them, "
            "so they cost the same under each choice."
        )
    yield from notes.notes_on_today(survey, today)
