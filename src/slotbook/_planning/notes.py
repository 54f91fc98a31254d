"""What `recommend` and `plan` both tell their reader: of commitments, quotas, today's cost and the assumptions."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from slotbook._planning.editions import TERMS, Quota, title_of
from slotbook._planning.estate import Commitment
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import CENT
from slotbook._planning.today import Today
from slotbook._wording import dollars, listed

NO_VERDICT = "No verdict: too much is unknown."
UNDER_A_WEEK = "This is from under a week of jobs."


def assumptions(max_delay_seconds: float, on_reservations: str, *, has_other_limits: bool = False) -> list[str]:
    limit = f"{max_delay_seconds:,g} s" + (", or its workload's limit," if has_other_limits else "")
    return [
        "The future looks like this window. Jobs use the same slot time and bytes under every choice.",
        f"Work may wait up to {limit} for slots. A delayed job does not delay the jobs that follow it.",
        on_reservations,
        "Prices are those of the table slotbook.prices. Spend-based discounts and the free monthly TiB are left out.",
    ]


def saves(saving: Decimal, cost_before: Decimal) -> str:
    return f"{dollars(saving)} ({saving / cost_before:.0%})" if cost_before else dollars(saving)


def notes_on_commitments(held: list[Commitment], fee: Decimal, saving_then: Decimal) -> Iterator[str]:
    """`saving_then` is that of the best choice with none of them."""
    parts = [
        f"{each.slots:,} {title_of(each.edition)} slots"
        + (f" for {TERMS[each.plan]}" if each.plan in TERMS else "")
        + (f" until {each.paid_until}" if each.paid_until else ", whose end is not recorded")
        for each in held
    ]
    ends = [each.paid_until for each in held]
    when = "When they have ended" if None in ends else f"From {max(filter(None, ends))}"
    outlook = f"would save {dollars(saving_then)} of today's cost" if saving_then >= CENT else "would save nothing"
    yield (
        f"Commitments cannot be cancelled, so every cost here has {dollars(fee)} for those you hold: "
        f"{'; '.join(parts)}. Do not buy these again while they run. {when}, the best choice without them "
        f"{outlook}. That needs other settings, so search again then."
    )
    if ended := sorted(
        {str(each.term_end) for each in held if each.plan in TERMS and each.term_end != each.paid_until}
    ):
        yield f"A term on record ended on {listed(ended)}, and is taken to have renewed. Load the commitments again."
    if renewing := [each for each in held if each.plan in TERMS and each.renewal_plan != "none"]:
        slots, verb = (
            sum(each.slots for each in renewing),
            "are set to" if all(e.renewal_plan for e in renewing) else "may",
        )
        yield f"{slots:,} of those slots {verb} renew. They end only if you first set their renewal plan to NONE."


def notes_on_quotas(quotas: Mapping[str, Quota], region: str, uses: Iterable[tuple[str, str, int]]) -> Iterator[str]:
    """`uses` are a quota's name, what takes it up, and how much."""
    for name, what, amount in uses:
        if (quota := quotas.get(name)) and amount > quota.most:
            yield (
                f"{what} would be {amount:,}, over the default quota of {quota.most:,} in {region} ({quota.title}). "
                "Check yours, and ask Google for more first."
            )


def notes_on_today(survey: Survey, today: Today) -> Iterator[str]:
    if count := sum(stream.totals.unknown_cost_job_count for stream in survey.workload.streams):
        yield f"Today's cost leaves out {count:,} unpriced job{'s' * (count > 1)}, so savings are understated."
    if today.cost_from_use:
        yield (
            f"{dollars(today.cost_from_use)} of today's cost is estimated from slots used. Slots held cost "
            "more, so savings are understated. Load RESERVATIONS_TIMELINE for the real figure."
        )
    if unrecorded := [key for key in today.unrecorded if key in today.replayed]:
        names = [survey.estate.reservations[key].id for key in unrecorded]
        recorded = sum((today.unchanged[key] for key in unrecorded), Decimal(0))
        replayed = sum((today.replayed[key].cost for key in unrecorded), Decimal(0))
        if replayed - recorded >= CENT:
            yield (
                f"The slots held by {listed(names)} are not on record for the whole window. Today's cost has "
                f"{dollars(recorded)} for them, and their settings replay to {dollars(replayed)}, so savings may be "
                f"{dollars(replayed - recorded)} more."
            )
    if today.cost_from_snapshots:
        yield (
            f"{dollars(today.cost_from_snapshots)} of today's cost assumes that commitments seen in a later snapshot "
            "had begun. Load CAPACITY_COMMITMENT_CHANGES for their dates."
        )


def note_on_changes_made(billed_cost: Decimal, unchanged_cost: Decimal) -> str:
    return (
        f"These days have {dollars(billed_cost)} on record, under other baselines, assignments or commitments than "
        f"today's, or for only part of the time. Today's set-up comes to {dollars(unchanged_cost)}, "
        "and savings are set against that."
    )
