"""Puts the explanation together, topic by topic."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from slotbook._controls import printable
from slotbook._costs.period import Row
from slotbook._diagnosis.case import Case
from slotbook._diagnosis.cost_words import children_words, cost_words, far_above_usual, usual_words
from slotbook._diagnosis.holders import Phase
from slotbook._diagnosis.spelling import clipped, elapsed, figure, percent, slot_time
from slotbook._diagnosis.stage_words import costly_stage, insight_words, stage_advice, stage_words
from slotbook._diagnosis.waste_words import (
    change_words,
    rise_since_change,
    rows_read_in_vain,
    unpruned_words,
    waste_advice,
)
from slotbook._wording import counted, listed, region_name

_MOST_HOLDERS = 3
_MOST_NOTES = 8
_LONG_WAIT_MS = 5000


class Topic(NamedTuple):
    title: str
    text: str


def introduction(job: Row) -> str:
    kind = "script" if job.is_script else (job.job_type or "job").lower()
    kind = "continuous query" if job.is_continuous else f"batch {kind}" if job.priority == "BATCH" else kind
    statement = f" ({clipped(job.statement_type)})" if job.statement_type and not job.is_script else ""
    user = f" by {clipped(job.user_email)}" if job.user_email else ""
    sentences = [
        f"A{'n' * (kind[0] in 'aeiou')} {clipped(kind)}{statement}{user} in {clipped(job.project_id)}, "
        f"{region_name(job.region)}, created {job.creation_time:%Y-%m-%d %H:%M:%S} UTC."
    ]
    if job.dbt_model:
        sentences.append(f"It belongs to the dbt model {clipped(job.dbt_model)}.")
    if job.target_table:
        sentences.append(f"Its target is {clipped(job.target_table)}.")
    if job.parent_job_id:
        sentences.append(f"It is a child of the script {job.parent_job_id}.")
    return printable(" ".join(sentences))


def topics(case: Case) -> list[Topic]:
    """Those that have something to say. Users' text in them is on one line, so it cannot pass for another topic."""
    job = case.job
    whose = "" if case.worker is job else " of that child"
    said: dict[str, Iterable[str]] = {
        "In short": _summary(case),
        "Failure": _failure(job),
        "Cost": cost_words(case),
        "Time": _time(job),
        "Usual runs": usual_words(case),
        "Children": children_words(case) if job.is_script else (),
        f"History{whose}": change_words(case),
        f"Scans{whose}": unpruned_words(case),
        f"Stages{whose}": stage_words(case) if case.stages or not case.worker.is_script else (),
        "What to try": [*waste_advice(case), *stage_advice(case)],
        "Google's insights": insight_words(case),
        "Slots": _slots(case),
        f"SQL{whose}": _sql_notes(case.worker),
    }
    return [Topic(title, text) for title, sentences in said.items() if (text := printable(" ".join(sentences)))]


def _summary(case: Case) -> Iterator[str]:
    job = case.job
    waited_most = (job.queued_ms or 0) >= max(job.run_ms or 0, _LONG_WAIT_MS)
    against_usual = [*([f"it waited {elapsed(job.queued_ms)} to start"] if waited_most else []), *far_above_usual(case)]
    stage = list(costly_stage(case))
    # On demand a stage explains no cost, so it never shares a sentence with one.
    rest = [against_usual, stage] if case.is_on_demand else [against_usual + stage]
    for clauses in (rise_since_change(case), rows_read_in_vain(case), *rest):
        if text := "; ".join(clauses):
            yield f"{text[0].upper()}{text[1:]}." if text.startswith(("it", "the ", "since ")) else f"{text}."


def _failure(job: Row) -> Iterator[str]:
    if job.error_reason:
        outcome = "It was cancelled" if job.error_reason == "stopped" else "It failed"
        message = f": {clipped(job.error_message, 400).rstrip('.')}" if job.error_message else ""
        yield f"{outcome} ({clipped(job.error_reason)}){message}."


def _time(job: Row) -> Iterator[str]:
    seen = f"when last seen, at {job.last_observed_time:%Y-%m-%d %H:%M:%S} UTC"
    if job.state == "PENDING":
        yield f"It was still waiting to start {seen}{f', after {elapsed(job.queued_ms)}' if job.queued_ms else ''}."
        return
    if job.queued_ms is None:
        whole = job.end_time and elapsed((job.end_time - job.creation_time).total_seconds() * 1000)
        yield "Its start time is not recorded" + (f", and it ended {whole} after it was created." if whole else ".")
    else:
        waited = f"It waited {elapsed(job.queued_ms)} to start" if job.queued_ms > 0 else "It started at once"
        if job.state == "RUNNING":
            yield f"{waited}, and was still running {seen}{f', after {elapsed(job.run_ms)}' if job.run_ms else ''}."
        elif job.run_ms is None:
            yield f"{waited}. Its end time is not recorded."
        else:
            yield f"{waited} and ran for {elapsed(job.run_ms)}."
    if job.slot_ms:
        average = f", or {_slot_count(job.slot_ms / job.run_ms)} on average" if (job.run_ms or 0) > 0 else ""
        yield f"It used {slot_time(job.slot_ms)}{' so far' if job.state == 'RUNNING' else ''}{average}."
    elif job.slot_ms is None and not job.cache_hit:
        yield "Its slot time is not recorded."


def _slots(case: Case) -> Iterator[str]:
    job, pool = case.job, case.pool
    if pool.name is None or job.cache_hit or not case.cost.values("pricing_model"):
        return
    used_none = job.state == "PENDING" or (job.slot_ms == 0 and not job.is_script)
    phases = [phase for phase in pool.phases if phase.is_waiting or not used_none]
    if used_none and not phases:
        return
    verb = "waited for" if used_none else "drew on"
    if pool.reservation_id:
        yield f"It {verb} the reservation {clipped(pool.reservation_id)}."
    elif "capacity" in case.cost.values("pricing_model"):
        return  # a script's record can name an edition and no reservation
    else:
        yield f"It {verb} the on-demand slots of the project {clipped(job.project_id)}."
    for phase in phases:
        yield from _holders(phase)


def _holders(phase: Phase) -> Iterator[str]:
    when = "While it waited" if phase.is_waiting else "While it ran"
    if not phase.others:
        yield f"{when}, no other loaded job {'is known to have ' if phase.unmeasured_job_count else ''}used them."
    else:
        names = [
            f"{clipped(holder.user_email or 'an unknown user')} in {clipped(holder.project_id)} "
            f"{percent(holder.slot_ms / phase.slot_ms)} "
            f"({f'{holder.job_count:,} jobs, the largest' if holder.job_count > 1 else 'job'} "
            f"{clipped(holder.largest_job_id)})"
            for holder in phase.others[:_MOST_HOLDERS]
        ]
        if rest := phase.others[_MOST_HOLDERS:]:
            share = percent(sum(holder.slot_ms for holder in rest) / phase.slot_ms)
            names.append(f"{counted(len(rest), 'other')} {share}")
        own = [f"this job {percent(phase.own_slot_ms / phase.slot_ms)}"] if phase.own_slot_ms else []
        in_use = _slot_count(phase.slot_ms / phase.second_count / 1000)
        yield f"{when}, jobs used {in_use} on average: {listed(own + names)}."
    if phase.unmeasured_job_count:
        yield f"That leaves out {counted(phase.unmeasured_job_count, 'job')} with no recorded slot time."


def _slot_count(slots: float) -> str:
    return "under 1 slot" if slots < 0.95 else f"{figure(slots)} slot{'s' * (figure(slots) != '1')}"


def _sql_notes(job: Row) -> Iterator[str]:
    if not job.query:
        return
    if job.is_query_truncated:
        yield "The log cut its text short, so it is not checked for patterns."
        return
    from slotbook._query_text.patterns import notes_on  # the parser takes a while to import

    notes = notes_on(job.query)
    if notes is None:
        yield "Its text could not be parsed, so it is not checked for patterns."
        return
    for note in notes[:_MOST_NOTES]:
        yield note.advice if note.line is None else f"Line {note.line}: {note.advice}"
    if len(notes) > _MOST_NOTES:
        yield f"That leaves out {counted(len(notes) - _MOST_NOTES, 'more note')}."
