"""Bills the reservations of one admin project and edition, which share commitments and idle slots."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from slotbook._planning.changes import Purchase, Reservation
from slotbook._planning.editions import Edition
from slotbook._planning.estate import Commitment
from slotbook._planning.lending import Outcome
from slotbook._planning.tariff import to_money
from slotbook._planning.workload import Group, Workload


class Member(NamedTuple):
    reservation: Reservation
    streams: Group


@dataclass(frozen=True)
class Pool:
    edition: Edition
    members: tuple[Member, ...]
    held: tuple[Commitment, ...] = ()
    purchase: Purchase | None = None

    @property
    def baseline(self) -> int:
        return sum(member.reservation.baseline or 0 for member in self.members)

    @property
    def committed_slots(self) -> int:
        return sum(each.slots for each in self.held) + (self.purchase.slots if self.purchase else 0)

    @property
    def has_lending(self) -> bool:
        lendable = max(self.baseline, self.committed_slots)
        return any(each.may_borrow and work and lendable > (each.baseline or 0) for each, work in self.members)


@dataclass(frozen=True)
class Charge:
    """`commitment_cost` is the part of `cost` that is commitments' fees."""

    cost: Decimal
    commitment_cost: Decimal
    longest_delay_seconds: float = 0


@dataclass(frozen=True)
class PoolBill:
    """`charges` are by reservation key. `unassigned_cost` is the fee for committed slots beyond the baselines."""

    pool: Pool
    charges: dict[str, Charge]
    unassigned_cost: Decimal

    @property
    def cost(self) -> Decimal:
        return sum((charge.cost for charge in self.charges.values()), self.unassigned_cost)


def fee_of(workload: Workload, commitments: Iterable[Commitment]) -> Decimal:
    return sum((workload.tariff.cost_of_holding(each.sku, each.slots) for each in commitments), Decimal(0))


def bill_pool(workload: Workload, pool: Pool) -> PoolBill:
    """As in the ledger, every baseline slot of a pool pays one blended rate, and a lender pays for what it lends."""
    tariff, edition, outcomes = workload.tariff, pool.edition, _outcomes(workload, pool)
    overtime = max((outcome.overtime_seconds for outcome in outcomes), default=0)
    fee = fee_of(workload, pool.held)
    if purchase := pool.purchase:
        fee += tariff.cost_of_holding(edition.sku(purchase.commitment), purchase.slots, overtime)
    fixed = fee + tariff.cost_of_holding(edition.sku(), max(pool.baseline - pool.committed_slots, 0), overtime)

    slots = [member.reservation.baseline or 0 for member in pool.members]
    slots.append(max(pool.committed_slots - pool.baseline, 0))
    *shares, unassigned = _shares(fixed, slots)
    charges = {
        member.reservation.key: Charge(
            share + tariff.cost(edition.sku(), outcome.autoscaled), fee_share, outcome.longest_delay_seconds
        )
        for member, outcome, share, fee_share in zip(pool.members, outcomes, shares, _shares(fee, slots), strict=False)
    }
    return PoolBill(pool, charges, unassigned)


def autoscaled_cost(workload: Workload, pool: Pool) -> Decimal:
    """The only part of a pool's bill that follows its work."""
    costs = (workload.tariff.cost(pool.edition.sku(), each.autoscaled) for each in _outcomes(workload, pool))
    return sum(costs, Decimal(0))


def _outcomes(workload: Workload, pool: Pool) -> list[Outcome]:
    rules = pool.edition.rules
    if pool.has_lending or not all(_is_plain(member.reservation, rules.step_slots) for member in pool.members):
        return workload.replay_together(pool.members, pool.committed_slots, rules)
    outcomes = []
    for reservation, streams in pool.members:
        replay = workload.replay(streams, reservation.max_slots or 0, rules)
        autoscaled = replay.autoscaled(reservation.is_fluid)[:, (reservation.baseline or 0) // rules.step_slots]
        outcomes.append(Outcome(autoscaled, replay.delay.longest_seconds, replay.overtime_seconds))
    return outcomes


def _is_plain(reservation: Reservation, step_slots: int) -> bool:
    """Whether a replay of it alone, which the search has often made already, can price it."""
    baseline, max_slots = reservation.baseline or 0, reservation.max_slots or 0
    is_in_steps = not baseline % step_slots and not max_slots % step_slots
    return is_in_steps and max(baseline, 1) <= max_slots and reservation.scaling_mode != "IDLE_SLOTS_ONLY"


def _shares(amount: Decimal, weights: list[int]) -> Iterator[Decimal]:
    """Differences of rounded running totals, so that they add up."""
    whole, so_far, given = sum(weights) or 1, 0, Decimal(0)
    for weight in weights:
        so_far += weight
        share = to_money(amount * so_far / whole) - given
        given += share
        yield share
