"""What a region paid, and what it would pay if nothing more were changed: the figures that a saving is set against."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from slotbook._arguments import MOST_SLOTS
from slotbook._costs.period import Row, literals, named_rows
from slotbook._planning.changes import Reservation
from slotbook._planning.estate import PoolKey, pool_of
from slotbook._planning.hours import HOUR_MS, read_hours, reservation_hours
from slotbook._planning.pools import Charge, Member, Pool, PoolBill, bill_pool
from slotbook._planning.survey import Survey
from slotbook._planning.tariff import to_money
from slotbook._planning.workload import Workload
from slotbook._store.database import literal

# Costs by reservation key. None has the rest: on-demand work, Spark, and commitments that no baseline takes.
Costs = dict[str | None, Decimal]


@dataclass(frozen=True)
class Today:
    """`billed` is the ledger's. `unchanged` is the same, but where the set-up has changed since or the work grows.

    `replayed` and `bills` have today's reservations under the replay, which is what a change must beat. Of what is paid
    outside them, `unassigned_costs` is for commitments, and `fixed_cost` is what no plan changes.
    """

    billed: Costs
    unchanged: Costs
    replayed: dict[str, Charge]
    bills: dict[PoolKey, PoolBill]
    unassigned_costs: dict[PoolKey, Decimal]
    fixed_cost: Decimal
    spark_cost: Decimal
    has_changed: bool
    cost_from_use: Decimal
    cost_from_snapshots: Decimal
    unrecorded: list[str]

    @property
    def billed_cost(self) -> Decimal:
        return sum(self.billed.values(), Decimal(0))

    @property
    def unchanged_cost(self) -> Decimal:
        return sum(self.unchanged.values(), Decimal(0))

    @property
    def replayed_cost(self) -> Decimal:
        """Like `unchanged_cost`, but with the replay's errors, as any other choice has them."""
        excess = (charge.cost - self.unchanged[key] for key, charge in self.replayed.items())
        unassigned = (bill.unassigned_cost - self.unassigned_costs[pool] for pool, bill in self.bills.items())
        return sum([*excess, *unassigned], self.unchanged_cost)

    @property
    def is_understated(self) -> bool:
        return bool(self.cost_from_use or self.unrecorded)


def price_today(survey: Survey, workload: Workload, growth: float = 1) -> Today:
    """`workload` is the survey's, or some of its days."""
    estate, grown = survey.estate, workload.grown(growth)
    days = literals(workload.days)
    ledger = named_rows(
        workload.db,
        f"""select lower(reservation_id) as key, admin_project_id, edition, is_held, coalesce(sum(cost), 0) as cost,
            coalesce(sum(cost) filter (is_commitment_assumed), 0) as assumed_cost
        from {reservation_hours(workload)} where region = {literal(workload.region)} and billing_date in ({days})
        group by all""",
    )
    spark = sum(workload.daily_totals("spark_cost").values(), Decimal(0))
    billed: Costs = dict.fromkeys(estate.reservations, Decimal(0))
    billed[None] = sum(workload.daily_totals("paid_cost").values(), spark)
    for row in ledger:
        billed[row.key if row.key in billed else None] += row.cost

    changed, unrecorded = set(_changed_pools(survey)), _unrecorded(survey)
    unchanged, replayed, unassigned = dict(billed), {}, {}
    bills = {key: bill_pool(grown, pool) for key, pool in pools_of(survey)}
    for key, now in bills.items():
        then = now if growth == 1 or key in changed else bill_pool(workload, now.pool)
        for name, charge in now.charges.items():
            unchanged[name] = charge.cost if key in changed else billed[name] + charge.cost - then.charges[name].cost
            # A baseline counts only for the hours on record, unless it is known to be new or is committed.
            if key in changed and name in unrecorded and not (now.pool.held or _is_new(survey, name)):
                baseline = workload.tariff.cost_of_holding(
                    now.pool.edition.sku(), estate.reservations[name].baseline or 0
                )
                on_record = charge.cost - to_money(baseline * unrecorded[name])
                unchanged[name] = max(on_record, min(billed[name], charge.cost))
            elif key in changed:
                unrecorded.pop(name, None)
            if estate.reservations[name].max_slots is not None:
                replayed[name] = charge
        unassigned[key] = now.unassigned_cost if key in changed else _unassigned_cost(ledger, now)
    fixed = sum((row.cost for row in ledger if row.key is None and not row.is_held), spark)
    unchanged[None] = grown.cost_by_bytes(estate.streams_in(None)) + sum(unassigned.values(), fixed)
    is_gone = any(row.cost and row.key not in billed for row in ledger)
    return Today(
        billed,
        unchanged,
        replayed,
        bills,
        unassigned,
        fixed,
        spark,
        has_changed=bool(changed) or is_gone,
        cost_from_use=sum((row.cost for row in ledger if not row.is_held), Decimal(0)),
        cost_from_snapshots=sum((row.assumed_cost for row in ledger if row.is_held), Decimal(0)),
        unrecorded=list(unrecorded),
    )


def pools_of(survey: Survey) -> Iterator[tuple[PoolKey, Pool]]:
    """Today's reservations that can be replayed, each with the work that would run in it."""
    estate, members = survey.estate, defaultdict(list)
    for key, reservation in estate.reservations.items():
        if key not in survey.untouchable:
            members[pool_of(reservation)].append(Member(_with_settings(survey, reservation), estate.streams_in(key)))
    commitments = survey.commitments
    for pool in dict.fromkeys([*members, *(each.pool for each in commitments)]):
        held = tuple(each for each in commitments if each.pool == pool)
        editions = survey.workload.editions
        yield pool, Pool(editions.get(pool[1], editions["enterprise"]), tuple(members[pool]), held)


def _with_settings(survey: Survey, reservation: Reservation) -> Reservation:
    """One that only jobs tell of is taken to be the cheapest that delays nothing, much as the ledger takes it."""
    if reservation.max_slots is not None:
        return reservation
    workload = survey.workload
    step = workload.editions[reservation.edition].rules.step_slots
    peak = workload.series(survey.estate.streams_in(reservation.key)).steps_for_no_delay(step) * step
    return replace(reservation, baseline=0, max_slots=min(peak, MOST_SLOTS), is_fluid=True)


def _unassigned_cost(ledger: list[Row], bill: PoolBill) -> Decimal:
    pools = {each.pool for each in bill.pool.held}
    rows = (row for row in ledger if row.key is None and row.is_held and (row.admin_project_id, row.edition) in pools)
    return sum((row.cost for row in rows), Decimal(0))


def _changed_pools(survey: Survey) -> Iterator[PoolKey]:
    """Those whose commitments, baselines or work are not what the window was billed for."""
    workload, estate = survey.workload, survey.estate
    window, reservations = workload.window, estate.reservations
    rows = workload.db.execute(
        f"""select admin_project_id, edition, sum(committed_slot_ms) from (
            select distinct admin_project_id, edition, hour_start, committed_slot_ms from {reservation_hours(workload)}
            where {workload.in_window} and committed_slot_ms > 0
        ) group by all"""
    )
    committed = {(admin, edition): slot_ms for admin, edition, slot_ms in rows.fetchall()}
    for pool in {*committed, *(each.pool for each in estate.commitments)}:
        if committed.get(pool, 0) != estate.committed_slots(pool) * 60_000 * sum(window.day_minutes):
            yield pool

    hours = read_hours(workload, list(reservations))
    for number, (key, reservation) in enumerate(reservations.items()):
        if reservation.baseline is None or key in estate.standbys:
            continue
        excess = (hours.baseline_slot_ms[number] - reservation.baseline * HOUR_MS) * hours.is_held[number]
        # The records may begin and end inside an hour.
        was_other = (excess > 0).any() or excess[hours.is_metered[number]].any() or (excess < 0).sum() > 2
        if was_other or (_is_new(survey, key) and not hours.is_held[number].all()):
            yield pool_of(reservation)

    for stream, home in zip(workload.streams, estate.homes, strict=True):
        if home != stream.reservation_key and (stream.reservation_key or stream.totals.paid_cost):
            yield from (pool_of(reservations[key]) for key in (home, stream.reservation_key) if key in reservations)


def _is_new(survey: Survey, key: str) -> bool:
    """Whether it was made, or its settings changed, after the window began."""
    start = survey.workload.window.utc_bounds[0]
    return survey.estate.change_times.get(key, start) > start


def _unrecorded(survey: Survey) -> dict[str, Decimal]:
    """For reservations of known settings, the share of the window's hours with no record of the slots held."""
    known = {key: each for key, each in survey.estate.reservations.items() if each.max_slots is not None}
    hours = read_hours(survey.workload, list(known))
    shares = zip(known, (~hours.is_held).mean(axis=1).tolist(), strict=True)
    return {key: Decimal(share) for key, share in shares if share}
