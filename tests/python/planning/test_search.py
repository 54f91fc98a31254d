"""`recommend` and `plan` against trying every choice, priced by the model, on small random histories.

Each region has one estate, and each of its days is a history. Slots are dear and commitments cheap, so that two
minutes of work can pay for a day of committed slots.
"""

import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from itertools import product
from math import inf

import pytest
from support import MIB, TIB, job
from support.bigquery_model import Reservation, play

from slotbook._planning.advice import recommend_for
from slotbook._planning.plans.advice import plan_for
from slotbook._planning.plans.board import Request
from slotbook._planning.survey import survey_region

# Each has a close call. For a wider sweep, make this range(60).
SEEDS = (1, 7, 9, 26, 34)
DAY_COUNT = 3
FIRST_DAY = date(2025, 6, 2)
DAY, LENGTH = 86400, 100
EDITIONS = ("standard", "enterprise", "enterprise_plus")
TERMS = ("annual", "three_year")
# Dollars a slot-hour, and a TiB.
PRICES = {"standard": 30, "enterprise": 36, "enterprise_plus": 60, "on_demand": 10}
PRICES |= {"enterprise_annual": 0.018, "enterprise_three_year": 0.012}
PRICES |= {"enterprise_plus_annual": 0.03, "enterprise_plus_three_year": 0.02}
AMPLE = 1000
LEAST_SAVING = 1 / 30


@dataclass(frozen=True)
class Project:
    name: str
    home: str | None
    uses_ml: bool
    is_bound_to_slots: bool

    def can_run(self, edition):
        return not {"standard": self.uses_ml, None: self.is_bound_to_slots}.get(edition)


@dataclass(frozen=True)
class Burst:
    project: Project
    start: int
    seconds: int
    slots: int
    bytes_billed: int


@dataclass(frozen=True)
class Estate:
    """Today's reservations are Enterprise ones with no baseline, and so is the commitment of `held` slots."""

    region: str
    projects: tuple
    held: int
    today_max: int

    @property
    def homes(self):
        return sorted({project.home for project in self.projects} - {None})


@dataclass(frozen=True)
class History:
    """The work begins at the second `offset` of its day."""

    estate: Estate
    day: date
    offset: int
    bursts: tuple
    max_delay: int
    tries_fluid: bool
    terms: tuple

    def __str__(self):
        return f"{self.estate.region}-{self.day}"


def histories_of(seed):
    rng = random.Random(seed)
    projects = []
    for name in "abc":
        home = rng.choice([None, None, "etl", "etl", "bi"])
        projects.append(Project(f"project-{name}", home, rng.random() < 0.4, bool(home) and rng.random() < 0.3))
    held = rng.choice([0, 0, 50, 100])
    estate = Estate(f"test-seed{seed}", tuple(projects), held, AMPLE if held or rng.random() < 0.5 else 100)
    for number in range(DAY_COUNT):
        bursts = []
        for project in projects:
            shapes = [(rng.randrange(LENGTH - 10), rng.choice([1, 2, 5, 10])) for _ in range(rng.randint(1, 3))]
            dollars_a_slot_second = rng.choice([0.005, 0.02, 0.05, 0.2])
            for start, seconds in shapes + [(0, LENGTH)] * (rng.random() < 0.4):
                slots = rng.choice([10, 25, 40] if seconds == LENGTH else [20, 50, 70, 100])
                billed = round(slots * seconds * dollars_a_slot_second / PRICES["on_demand"] * TIB / MIB) * MIB
                bursts.append(Burst(project, start, seconds, slots, billed))
        offset = rng.choice([3600, 3600, DAY - LENGTH - 1])
        choices = rng.choice([0, 0, 2, 10, 60]), rng.random() < 0.5, rng.choice([(), TERMS[:1], TERMS, TERMS])
        yield History(estate, FIRST_DAY + timedelta(days=number), offset, tuple(bursts), *choices)


HISTORIES = [history for seed in SEEDS for history in histories_of(seed)]


def jobs_of(history):
    region = history.estate.region
    begins = datetime.combine(history.day, datetime.min.time()) + timedelta(hours=7, seconds=history.offset)
    for number, burst in enumerate(history.bursts):
        project = burst.project
        yield job(
            f"{history.day}-{number}",
            str(begins + timedelta(seconds=burst.start)),
            ran=burst.seconds,
            slot_ms=1000 * burst.slots * burst.seconds,
            bytes_billed=burst.bytes_billed,
            project=project.name,
            region=region,
            query="SELECT * FROM ML.PREDICT(MODEL d.m, TABLE d.t)" if project.uses_ml else "SELECT 1",
            reservation=project.home and f"admin:{region}.{project.home}",
            edition=project.home and "ENTERPRISE",
            extra={"statistics": {"query": {"billingTier": 500 if project.is_bound_to_slots else 1}}},
        )


def resources_of(estate):
    parent = f"projects/admin/locations/{estate.region}"
    for name in estate.homes:
        sizes = {"slotCapacity": 0, "autoscale": {"maxSlots": estate.today_max}}
        yield {"name": f"{parent}/reservations/{name}", "edition": "ENTERPRISE", **sizes}
    if estate.held:
        term = {"commitmentStartTime": "2025-01-15T20:00:00Z", "commitmentEndTime": "2028-01-15T20:00:00Z"}
        kind = {"plan": "THREE_YEAR", "state": "ACTIVE", "edition": "ENTERPRISE"}
        yield {"name": f"{parent}/capacityCommitments/1", "slotCount": estate.held, **kind, **term}


@pytest.fixture(scope="module")
def survey_of(copy_of, blank):
    workspace, estates = copy_of(blank).workspace, dict.fromkeys(history.estate for history in HISTORIES)
    workspace.load(
        [record for history in HISTORIES for record in jobs_of(history)],
        [record for estate in estates for record in resources_of(estate)],
    )
    lines = [f"{estate.region},{sku},{price}\n" for estate in estates for sku, price in PRICES.items()]
    workspace.write("store/prices.csv", "".join(["region,sku,price\n", *lines]))
    with workspace.store.reading() as db:
        yield cache(lambda history: survey_region(db, history.estate.region, history.day, history.day, print))


@cache
def demand_of(history, projects):
    demand = [0] * LENGTH
    for burst in history.bursts:
        for second in range(burst.start, burst.start + burst.seconds) if burst.project in projects else ():
            demand[second] += 1000 * burst.slots
    return demand


@cache
def played(history, members, committed=0):
    """Slot-seconds autoscaled, seconds past midnight and waits. `members` pair a Reservation with its projects."""
    records = play([each for each, _ in members], [demand_of(history, work) for _, work in members], committed)
    overtime = max(sum(map(bool, record.used[DAY - history.offset :])) for record in records)
    return sum(sum(record.autoscaled) for record in records), overtime, [record.longest_wait for record in records]


def keeps_its_limit(history, projects, max_slots):
    return played(history, ((Reservation(0, max_slots, is_fluid=True), projects),))[2][0] <= history.max_delay


def least_maximum(history, projects):
    """That of today's reservation, if it was full for longer than work may wait, and this is most of its work."""
    estate = history.estate
    for home in estate.homes:
        residents = frozenset(project for project in estate.projects if project.home == home)
        demand = demand_of(history, residents)
        was_full = sum(slot_ms >= 980 * estate.today_max for slot_ms in demand) > history.max_delay
        if was_full and 2 * sum(demand_of(history, residents & projects)) > sum(demand):
            return estate.today_max
    return 50


def sizes_for(history, edition, projects, most=0):
    """Every baseline and maximum that keeps the limit with no idle slots, up to a step past the peak."""
    least = least_maximum(history, projects)
    top = max(max(demand_of(history, projects)) // 1000 + 50, least, most)
    for max_slots in range(least, top + 1, 50):
        if keeps_its_limit(history, projects, max_slots):
            yield from product(range(0, 1 if edition == "standard" else max_slots + 1, 50), [max_slots])


def by_bytes(history, projects):
    return sum(burst.bytes_billed for burst in history.bursts if burst.project in projects) / TIB * PRICES["on_demand"]


def held_fee(history):
    return history.estate.held * 24 * PRICES["enterprise_three_year"]


def held_in(history, edition):
    return history.estate.held * (edition == "enterprise")


def baseline_cost(history, edition, term, baseline, seconds=DAY):
    """Of the slots that the commitment held does not cover."""
    return (
        max(baseline - held_in(history, edition), 0) * seconds / 3600 * PRICES[edition + (f"_{term}" if term else "")]
    )


def pool_cost(history, edition, term, members, lends=True):
    autoscaled, overtime, _ = played(history, members, held_in(history, edition) * lends)
    baseline = sum(each.baseline for each, _ in members)
    return autoscaled / 3600 * PRICES[edition] + baseline_cost(history, edition, term, baseline, DAY + overtime)


def every_recommendation(history):
    """The least cost for each edition and commitment to buy."""
    projects, best = history.estate.projects, defaultdict(lambda: inf)
    for picks in product([False, True], repeat=len(projects)):
        reserved = frozenset(project for project, pick in zip(projects, picks, strict=True) if pick)
        left = set(projects) - reserved
        if not all(project.can_run(None) for project in left):
            continue
        rest = by_bytes(history, left) + held_fee(history)
        if not reserved:
            best["on_demand", None] = rest
        for edition in (each for each in EDITIONS if reserved and all(p.can_run(each) for p in reserved)):
            sizes = sizes_for(history, edition, reserved, most=history.estate.held + 50)
            for (baseline, max_slots), is_fluid in product(sizes, {False, history.tries_fluid}):
                members = ((Reservation(baseline, max_slots, is_fluid=is_fluid), reserved),)
                for term in (None, *TERMS) if baseline > held_in(history, edition) else (None,):
                    cost = rest + pool_cost(history, edition, term, members, lends=False)
                    best[edition, term] = min(best[edition, term], cost)
    return {(edition, term): cost for (edition, term), cost in best.items() if not term or cost < best[edition, None]}


@pytest.mark.parametrize("history", HISTORIES, ids=str)
def test_recommend_finds_the_cheapest_of_each_kind(survey_of, history):
    advice, found = recommend_for(survey_of(history), history.max_delay, history.tries_fluid, print), {}
    for choice in advice.choices:
        slots = choice.slots
        left = {project for project in history.estate.projects if project.name in choice.on_demand_projects}
        cost = by_bytes(history, left) + held_fee(history)
        if slots:
            reserved = frozenset(history.estate.projects) - left
            members = ((Reservation(slots.baseline, slots.max_slots, is_fluid=slots.is_fluid), reserved),)
            cost += pool_cost(history, slots.edition.name, slots.purchase, members)
            assert keeps_its_limit(history, reserved, slots.max_slots)
        assert float(advice.cost(choice)) == pytest.approx(cost)
        found[(slots.edition.name, slots.purchase) if slots else ("on_demand", None)] = cost
    assert found == pytest.approx(every_recommendation(history))
    assert found[next(iter(found))] == pytest.approx(min(found.values()))


@cache
def cheapest_pool(history, edition, groups):
    """Fluid scaling never costs more, nor does a longer term."""
    term, best = history.terms[-1] if history.terms else None, inf
    every = product(*(sizes_for(history, edition, group, most=held_in(history, edition)) for group in groups))
    for sizes in sorted(every, key=lambda sizes: sum(baseline for baseline, _ in sizes)):
        baseline = sum(baseline for baseline, _ in sizes)
        if baseline and baseline_cost(history, edition, term, baseline) >= best:
            break
        members = tuple(
            (Reservation(*size, is_fluid=history.tries_fluid), group) for size, group in zip(sizes, groups, strict=True)
        )
        best = min(best, pool_cost(history, edition, term if baseline else None, members))
    return best


def every_layout(history):
    """The projects on demand, those of each reservation by edition, and how many moves and new reservations that is.

    Work in a reservation stays or goes on demand. On-demand work may join any, or a new one of each edition.
    """
    projects, homes = history.estate.projects, history.estate.homes
    options = [(project.home, None) if project.home else (None, *homes, *EDITIONS) for project in projects]
    for places, editions in product(product(*options), product(EDITIONS, repeat=len(homes))):
        edition_of = {None: None} | dict(zip([*homes, *EDITIONS], [*editions, *EDITIONS], strict=True))
        groups, pools = defaultdict(frozenset), defaultdict(tuple)
        for project, place in zip(projects, places, strict=True):
            groups[place] |= {project}
        if all(project.can_run(edition_of[place]) for place, group in groups.items() for project in group):
            left = groups.pop(None, frozenset())
            for place, group in groups.items():
                pools[edition_of[place]] += (group,)
            moves = sum(project.home != place for project, place in zip(projects, places, strict=True))
            yield left, pools, moves + sum(place not in homes or edition_of[place] != "enterprise" for place in groups)


def cheapest_plan(history):
    """With the saving that each change must make."""
    best = inf
    # Large pools are slow to size, so they come last, when most cannot win.
    layouts = sorted(every_layout(history), key=lambda layout: max(map(len, layout[1].values()), default=0))
    for left, pools, change_count in layouts:
        cost = by_bytes(history, left) + held_fee(history) + LEAST_SAVING * change_count
        for edition, groups in sorted(pools.items(), key=lambda pool: len(pool[1])):
            cost += cheapest_pool(history, edition, groups) if cost < best else 0
        best = min(best, cost)
    return best


def pools_of(history, plan):
    """The plan's reservations with their projects, by edition."""
    pools = defaultdict(tuple)
    for row in plan.rows:
        if row.reservation_id and row.action != "drop":
            reservation = Reservation(row.baseline, row.max_slots, is_fluid=row.is_fluid)
            pools[row.edition] += ((reservation, projects_in(history, row)),)
    return pools


def projects_in(history, row):
    return frozenset(project for project in history.estate.projects if project.name in row.assignees)


def cost_of(history, plan):
    terms = {each.edition: each.commitment for each in plan.changes.purchases}
    slots = (pool_cost(history, name, terms.get(name), members) for name, members in pools_of(history, plan).items())
    return sum(slots) + held_fee(history) + by_bytes(history, projects_in(history, plan.rows[-1]))


@pytest.fixture(scope="module")
def plan_of(survey_of):
    @cache
    def plan(history):
        request = Request(history.max_delay, 1, history.tries_fluid, EDITIONS, history.terms, "admin", True)
        return plan_for(survey_of(history), request, print)

    return plan


@pytest.mark.parametrize("history", HISTORIES, ids=str)
def test_plan_finds_the_cheapest_layout_and_sizes(plan_of, history):
    plan = plan_of(history)
    cents = 0.01 * len(pools_of(history, plan))
    assert cost_of(history, plan) <= cheapest_plan(history) + cents + 1e-6


@pytest.mark.parametrize("history", HISTORIES, ids=str)
def test_plan_runs_all_work_where_it_can_and_in_time(plan_of, history):
    plan = plan_of(history)
    assert sorted(name for row in plan.rows for name in row.assignees) == [p.name for p in history.estate.projects]
    assert all(project.can_run(None) for project in projects_in(history, plan.rows[-1]))
    for edition, members in pools_of(history, plan).items():
        assert max(played(history, members, held_in(history, edition))[2]) <= history.max_delay
        for reservation, projects in members:
            assert all(project.can_run(edition) for project in projects)
            assert reservation.max_slots >= least_maximum(history, projects)


@pytest.mark.parametrize("history", HISTORIES, ids=str)
def test_a_plans_rows_add_up_to_its_cost(plan_of, history):
    plan = plan_of(history)
    total, cost = sum(row.cost for row in plan.rows), cost_of(history, plan)
    assert f"${total:,.2f}" in plan.verdict
    assert all(row.saving == row.unchanged_cost - row.cost for row in plan.rows)
    if any(row.action == "keep" and not row.saving for row in plan.rows[:-1]):
        # A reservation that is left alone keeps the ledger's figure, which with no timeline is only its use.
        assert held_fee(history) - 1e-6 <= total <= cost + 1e-6
    else:
        assert float(total) == pytest.approx(cost)
