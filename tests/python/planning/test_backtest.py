"""The backtest, on invented histories whose RESERVATIONS_TIMELINE comes from the model. Each has its own region."""

import random
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from itertools import groupby

import pytest
from support import TIB, job, reservation_minute
from support.bigquery_model import Reservation, play

import slotbook

MIDNIGHT = datetime(2025, 6, 2, 7)
ETL, BI = Reservation(100, 400), Reservation(150, 300)


@dataclass(frozen=True)
class Phase:
    """Minutes with the same settings."""

    minutes: int
    reservations: list
    committed: int = 0


@dataclass(frozen=True)
class History:
    """`metered` are the minutes whose timeline is loaded, and `lost` is slot-ms by second of jobs that are not."""

    phases: list
    metered: range = range(1440)
    has_details: bool = False
    lost: tuple = ()


EXACT = {
    "alone": History([Phase(120, [ETL])]),
    "lending": History([Phase(120, [ETL, BI])]),
    "committed": History([Phase(120, [ETL, BI], committed=400)]),
    "details": History([Phase(60, [ETL, BI])], has_details=True),
    "no-borrowing": History([Phase(60, [replace(ETL, ignore_idle_slots=True), BI])]),
    "modes": History(
        [Phase(60, [replace(ETL, scaling_mode="ALL_SLOTS"), Reservation(150, 300, True, "AUTOSCALE_ONLY")])]
    ),
    "fluid": History([Phase(60, [replace(ETL, is_fluid=True), BI])]),
    "some-hours": History([Phase(180, [ETL])], metered=range(30, 150)),
    "new-baseline": History([Phase(90, [ETL, replace(BI, baseline=0)]), Phase(90, [ETL, BI])]),
    "raised-maximum": History([Phase(90, [replace(ETL, max_slots=200)]), Phase(90, [ETL])]),
    "lowered-maximum": History([Phase(110, [replace(ETL, max_slots=900)]), Phase(70, [ETL])]),
    "new-borrowing": History([Phase(120, [replace(ETL, ignore_idle_slots=True), BI]), Phase(60, [ETL, BI])]),
    "new-commitment": History([Phase(120, [ETL]), Phase(60, [ETL], committed=300)]),
}
HISTORIES = EXACT | {
    "lost-jobs": History([Phase(60, [ETL])], lost=(400_000,) * 300),
    "no-timeline": History([Phase(60, [ETL])], metered=range(0)),
    "no-whole-hour": History([Phase(60, [ETL])], metered=range(45)),
}


def bursts(rng, seconds):
    """The last ten minutes are quiet, so that all work and every hold ends within its phase."""
    demand = [0] * seconds
    for _ in range(seconds // 200):
        start, slots = rng.randrange(seconds - 900), rng.choice([30, 120, 260, 410, 600])
        for second in range(start, start + rng.choice([1, 3, 10, 40])):
            demand[second] += 1000 * slots
    return demand


@cache
def played(region, with_lost):
    """For each reservation and second: its settings, the slot-ms used and the slots autoscaled."""
    history, rng = HISTORIES[region], random.Random(region)
    seconds = [[] for _ in history.phases[0].reservations]
    for phase in history.phases:
        demands = [bursts(rng, 60 * phase.minutes) for _ in seconds]
        if with_lost:
            demands[0][-400:-100] = history.lost
        records = play(phase.reservations, demands, phase.committed)
        for kept, settings, record in zip(seconds, phase.reservations, records, strict=True):
            kept += [(settings, *second) for second in zip(record.used, record.autoscaled, strict=True)]
    return seconds


def id_of(region, number):
    return f"admin:{region}.r{number}"


def jobs_of(region):
    """A job for each run of seconds with the same use, so that spreading it evenly gives the truth."""
    for number, seconds in enumerate(played(region, False)):
        start = 0
        for used, run in groupby(int(used) for _, used, _ in seconds):
            ran = len(list(run))
            if used:
                yield job(
                    f"job-{start}",
                    str(MIDNIGHT + timedelta(seconds=start)),
                    ran=ran,
                    slot_ms=used * ran,
                    bytes_billed=TIB,
                    project=f"project-{number}",
                    region=region,
                    reservation=id_of(region, number),
                    edition="ENTERPRISE",
                )
            start += ran


def timeline_of(region):
    history = HISTORIES[region]
    for number, seconds in enumerate(played(region, bool(history.lost))):
        for minute in set(history.metered).intersection(range(len(seconds) // 60)):
            start, settings = MIDNIGHT + timedelta(minutes=minute), seconds[60 * minute][0]
            scaled = [slots for *_, slots in seconds[60 * minute : 60 * minute + 60]]
            headroom = 0 if settings.scaling_mode else settings.max_slots - settings.baseline
            columns = {"autoscale": {"current_slots": scaled[-1], "max_slots": headroom}}
            if settings.scaling_mode:
                columns |= {"scaling_mode": settings.scaling_mode, "max_slots": settings.max_slots}
            if history.has_details:
                sizes = {"autoscale_max_slots": headroom, "slots_assigned": settings.baseline}
                columns["per_second_details"] = [
                    {"start_time": f"{start + timedelta(seconds=second)} UTC", "autoscale_current_slots": slots} | sizes
                    for second, slots in enumerate(scaled)
                ]
            else:
                columns["period_autoscale_slot_seconds"] = sum(scaled)
            columns["ignore_idle_slots"] = settings.ignore_idle_slots
            yield reservation_minute(str(start), id_of(region, number), settings.baseline, **columns)


def resources_of(region):
    *earlier, last = HISTORIES[region].phases
    parent = f"projects/admin/locations/{region}"
    if last.committed:
        start = MIDNIGHT + timedelta(minutes=sum(phase.minutes for phase in earlier))
        term = {"commitmentStartTime": f"{start:%FT%TZ}", "commitmentEndTime": f"{start.replace(year=2028):%FT%TZ}"}
        kind = {"plan": "THREE_YEAR", "state": "ACTIVE", "edition": "ENTERPRISE"}
        yield {"name": f"{parent}/capacityCommitments/1", "slotCount": last.committed, **kind, **term}
    if not HISTORIES[region].metered:
        sizes = {"slotCapacity": ETL.baseline, "autoscale": {"maxSlots": ETL.max_slots - ETL.baseline}}
        yield {"name": f"{parent}/reservations/r0", "edition": "ENTERPRISE", **sizes}


def slot_seconds(region, hours):
    """The baselines' and the autoscaled, for the jobs that are loaded."""
    seconds = [second for each in played(region, False) for second in each[3600 * hours.start : 3600 * hours.stop]]
    return sum(settings.baseline for settings, *_ in seconds), sum(slots for *_, slots in seconds)


@pytest.fixture(scope="module")
def store(copy_of, blank):
    workspace = copy_of(blank).workspace
    makers = (jobs_of, timeline_of, resources_of)
    workspace.load(*([record for region in HISTORIES for record in make(region)] for make in makers))
    prices = {"on_demand": 6.25, "enterprise": 0.06, "enterprise_three_year": 0.036}
    lines = [f"{region},{sku},{price}\n" for region in HISTORIES for sku, price in prices.items()]
    workspace.write("store/prices.csv", "".join(["region,sku,price\n", *lines]))
    return slotbook.Store(workspace.store.path)


@pytest.fixture(scope="module")
def verdicts(store):
    return {verdict.region: verdict for verdict in store.recommend().verdicts}


def said(verdict):
    return " ".join(verdict.notes)


@pytest.mark.parametrize("region", EXACT)
def test_a_true_history_replays_to_its_bill(verdicts, region):
    assert verdicts[region].backtest_error == 0
    assert "as rough" not in said(verdicts[region])
    assert ("taken to be on already" in said(verdicts[region])) == (region == "fluid")


@pytest.mark.parametrize(
    ("region", "hours", "span"),
    [
        ("alone", slice(0, 2), "2 hours"),
        ("lending", slice(0, 2), "2 hours"),
        ("committed", slice(0, 2), "2 hours"),
        ("details", slice(0, 1), "1 hour"),
        ("fluid", slice(0, 1), "1 hour"),
        ("some-hours", slice(1, 2), "1 hour"),
        ("new-baseline", slice(2, 3), "1 hour"),
        ("raised-maximum", slice(2, 3), "1 hour"),
    ],
)
def test_the_note_has_the_whole_hours_with_todays_settings(verdicts, region, hours, span):
    baseline, autoscaled = slot_seconds(region, hours)
    assert autoscaled
    assert f"over {span}, today's settings replay to {baseline + autoscaled:,} slot-seconds" in said(verdicts[region])
    assert f"Autoscaling alone is 0.0% from its {autoscaled:,}." in said(verdicts[region])


def test_fluid_scaling_is_found_only_where_it_is_on(verdicts):
    assert "on already in admin:fluid.r0, as" in said(verdicts["fluid"])


def test_jobs_that_are_not_loaded_show_as_an_error_and_a_warning(verdicts):
    baseline, loaded = slot_seconds("lost-jobs", slice(0, 1))
    lost = 300 * 300  # 300 slots above the baseline, for 300 seconds
    verdict = verdicts["lost-jobs"]
    assert verdict.backtest_error == pytest.approx(-lost / (baseline + loaded + lost))
    assert f"autoscaling is {lost / (loaded + lost):.1%} under the bill in admin:lost-jobs.r0" in said(verdict)


@pytest.mark.parametrize(
    ("region", "reason"), [("no-timeline", "load RESERVATIONS_TIMELINE"), ("no-whole-hour", "RESERVATIONS_TIMELINE")]
)
def test_with_no_hour_to_compare_there_is_no_figure(verdicts, region, reason):
    assert verdicts[region].backtest_error is None
    [note] = [note for note in verdicts[region].notes if note.startswith("No backtest")]
    assert reason in note


@pytest.mark.parametrize("region", ["committed", "lost-jobs"])
def test_plan_has_the_same_backtest(store, verdicts, region):
    [planned] = store.plan(region=region).verdicts
    assert planned.backtest_error == verdicts[region].backtest_error
    notes = [note for note in verdicts[region].notes if "acktest" in note or "as rough" in note]
    assert notes
    assert set(notes) <= set(planned.notes)
