"""A region's work over some days, ready to be replayed: its streams, their demand, and the prices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from itertools import islice

import duckdb
import numpy as np

from slotbook._arguments import MOST_SLOTS
from slotbook._costs.period import literals, on_days, only_jobs_between
from slotbook._planning.autoscaler import Replay, Rules, Series
from slotbook._planning.changes import Reservation
from slotbook._planning.compiled import Integers
from slotbook._planning.demand import Demand
from slotbook._planning.editions import ON_DEMAND, Edition, read_editions
from slotbook._planning.lending import Outcome, replay_together
from slotbook._planning.streams import Stream, read_streams, streams_table
from slotbook._planning.tariff import Tariff, to_money
from slotbook._planning.window import Window
from slotbook._store.database import literal

Group = frozenset[int]
Members = tuple[tuple[Reservation, Group], ...]

# What one stage of a search may spend, in seconds replayed.
EFFORT = 300_000_000

# DuckDB fills small batches sooner, and a series is summed sooner from few blocks.
_ROWS_OF_A_BATCH = 65_536
_BATCHES_OF_A_BLOCK = 64
# A search on more seconds than these runs on a sample of days.
_MOST_SEARCHED_SECONDS = 3_000_000
_SAMPLE_DAYS = 14
_MOST_STEPS_KEPT = 200_000
# What Python adds to any replay, in seconds replayed.
_EFFORT_OF_A_CALL = 100_000


@dataclass(eq=False)
class _Memory:
    """What has been replayed. `effort` counts the seconds and rows visited: searches stop by it, never by the clock."""

    effort: int = 0
    series: tuple[Group, Series] | None = None
    replays: dict[tuple[Group, int, Rules], Replay] = field(default_factory=dict)
    outcomes: dict[tuple[Members, int, Rules], list[Outcome]] = field(default_factory=dict)
    steps: dict[tuple[Group, int, float], tuple[int, int]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Workload:
    """`by_bytes` is each stream's cost on demand on `days`. The streams' totals are always the whole window's."""

    db: duckdb.DuckDBPyConnection
    region: str
    window: Window
    streams: list[Stream]
    editions: dict[str, Edition]
    tariff: Tariff
    demand: Demand
    by_bytes: list[Decimal]
    memory: _Memory = field(default_factory=_Memory, init=False)

    @classmethod
    def read(cls, db: duckdb.DuckDBPyConnection, region: str, window: Window) -> "Workload":
        streams = read_streams(db, region, window)
        demand, by_bytes = read_demand(db, region, window, streams), list(map(_cost_by_bytes, streams))
        return cls(db, region, window, streams, read_editions(db), Tariff.read(db, region, window), demand, by_bytes)

    @property
    def days(self) -> list[date]:
        days = self.window.days
        return [days[number] for number in self.demand.days]

    @property
    def in_window(self) -> str:
        """An SQL condition on `region` and `billing_date`."""
        return f"region = {literal(self.region)} and {on_days(self.window.first_day, self.window.last_day)}"

    @property
    def on_sale(self) -> list[Edition]:
        """The editions that have a price."""
        return [each for each in self.editions.values() if each.name != ON_DEMAND and self.tariff.has(each.sku())]

    def cost_by_bytes(self, group: Group) -> Decimal:
        return sum((self.by_bytes[number] for number in group), Decimal(0))

    def daily_totals(self, column: str) -> dict[int, Decimal]:
        """A column of daily_streams, summed over `days` for each stream's number."""
        rows = self.db.execute(
            f"""select stream_key, sum({column})::decimal(38, 9) from {streams_table(self.db)}
            where region = {literal(self.region)} and billing_date in ({literals(self.days)}) group by all"""
        )
        sums = dict(rows.fetchall())
        return {stream.number: sums.get(stream.key, Decimal(0)) for stream in self.streams}

    def on_days(self, days: Sequence[int]) -> "Workload":
        """`days` count among this workload's own."""
        demand = self.demand.on_days(self.demand.days[list(days)].tolist())
        part = replace(self, tariff=self.tariff.on_days(days), demand=demand)
        costs = part.daily_totals("if(reservation_id is null, paid_cost, on_demand_cost)")
        return replace(part, by_bytes=[to_money(cost * Decimal(str(demand.scale))) for cost in costs.values()])

    def grown(self, factor: float) -> "Workload":
        """Every second's slots and every job's bytes, multiplied."""
        if factor == 1:
            return self
        by_bytes = [to_money(cost * Decimal(str(factor))) for cost in self.by_bytes]
        return replace(self, demand=replace(self.demand, scale=self.demand.scale * factor), by_bytes=by_bytes)

    def sample(self) -> "Workload":
        """Two of each weekday and the day of the highest peak, if the whole is too long to search on."""
        count = len(self.demand.days)
        if self.demand.second_count <= _MOST_SEARCHED_SECONDS:
            return self
        starts = np.linspace(0, count - 7, _SAMPLE_DAYS).astype(int).tolist()
        days = {start + (weekday - start) % 7 for weekday, start in enumerate(starts)}
        peak_minute = self.demand.minutes[self.series(frozenset(range(len(self.streams)))).slot_ms.argmax() // 60]
        part = self.on_days(sorted({*days, int(np.searchsorted(self.demand.day_ends, peak_minute, side="right"))}))
        # Each stream keeps its cost for a slot-hour, which a rare large job may decide.
        sampled, whole = part.daily_totals("slot_ms"), self.daily_totals("slot_ms")
        by_bytes = [cost * sampled[number] / (whole[number] or 1) for number, cost in enumerate(self.by_bytes)]
        return replace(part, by_bytes=by_bytes)

    @property
    def effort_of_a_replay(self) -> int:
        return self.demand.second_count + _EFFORT_OF_A_CALL

    def series(self, group: Group) -> Series:
        """Only the last is kept, since a long window's takes over a hundred megabytes."""
        if not self.memory.series or self.memory.series[0] != group:
            self.memory.series = None
            self.memory.effort += self.effort_of_a_replay // 2 + self.demand.row_count(group)
            self.memory.series = group, Series(self.demand.minutes, self.demand.series([group])[0])
        return self.memory.series[1]

    def replay(self, group: Group, max_slots: int, rules: Rules) -> Replay:
        if (key := (group, max_slots, rules)) not in self.memory.replays:
            self.memory.effort += self.effort_of_a_replay + 100 * (max_slots // rules.step_slots)
            self.memory.replays[key] = self.series(group).replay(max_slots, rules, self.tariff.stretch_ends)
        return self.memory.replays[key]

    def replay_together(self, members: Members, committed_slots: int, rules: Rules) -> list[Outcome]:
        # Committed slots matter only beyond the baselines.
        committed_slots = max(committed_slots, sum(reservation.baseline or 0 for reservation, _ in members))
        if (key := (members, committed_slots, rules)) not in self.memory.outcomes:
            self.memory.effort += self.effort_together([streams for _, streams in members])
            ends = self.tariff.stretch_ends
            self.memory.outcomes[key] = replay_together(self.demand, members, committed_slots, rules, ends)
        return self.memory.outcomes[key]

    def effort_together(self, groups: Sequence[Group]) -> int:
        return len(groups) * self.effort_of_a_replay + sum(map(self.demand.row_count, groups))

    def maxima(self, group: Group, step_slots: int, max_delay_seconds: float, at_least: int, count: int) -> list[int]:
        """The least maximum within the delay limit, then higher ones, which may end sooner and so cost less.

        These are all that differ, if `count` allows.
        """
        if (key := (group, step_slots, max_delay_seconds)) not in self.memory.steps:
            self.memory.effort += self.effort_of_a_replay
            series = self.series(group)
            least, peak = series.least_steps(step_slots, max_delay_seconds), series.steps_for_no_delay(step_slots)
            self.memory.steps[key] = least, peak
        least, peak = (max(steps, -(-at_least // step_slots)) for steps in self.memory.steps[key])
        # A replay's counts are as long as its maximum has steps, and are kept.
        peak = min(peak, max(least, MOST_SLOTS // step_slots))
        count = min(count, max(_MOST_STEPS_KEPT // peak, 2))
        near = range(least, min(peak + 1, least + count))
        if peak not in near and count > 1:
            spread = np.geomspace(near[count // 2 - 1], peak, count - count // 2 + 1).round().astype(int).tolist()
            return [step_slots * steps for steps in sorted({*near[: count // 2], *spread})]
        return [step_slots * steps for steps in near]

    def affordable(self, effort: float) -> int:
        """How many replays take that effort."""
        return max(int(effort // self.effort_of_a_replay), 0)


def read_demand(
    db: duckdb.DuckDBPyConnection, region: str, window: Window, streams: list[Stream], reservation: str | None = None
) -> Demand:
    """With `reservation`, only the seconds spent in it."""

    def blocks() -> Iterator[tuple[Integers, Integers, Integers]]:
        start, end = window.utc_bounds
        numbers = ", ".join(f"({each.key}::bigint, {each.number})" for each in streams)
        batches = db.sql(
            f"""select streams.number, (epoch_ms(period_start) // 1000 - {window.midnights[0]})::int, slot_ms::bigint
            from {_slot_demand(db, streams)} join (values {numbers}) as streams (stream_key, number) using (stream_key)
            where region = {literal(region)} and period_start >= '{start}' and period_start < '{end}'
                and {"true" if reservation is None else f"reservation_id = {literal(reservation)}"}"""
        ).to_arrow_reader(_ROWS_OF_A_BATCH)
        while block := list(islice(batches, _BATCHES_OF_A_BLOCK)):
            # Arrow's own to_numpy imports pandas.
            stream, second, slot_ms = (
                np.concatenate([np.from_dlpack(batch[column]) for batch in block], dtype=np.int64)
                for column in range(3)
            )
            yield stream, second, slot_ms

    db.execute("set preserve_insertion_order = false")  # or each thread's rows would wait for those before them
    with only_jobs_between(db, *window.utc_bounds):
        demand = Demand.of(blocks() if streams else [], len(streams), window.day_minutes)
    db.execute("reset preserve_insertion_order")
    return demand


def _slot_demand(db: duckdb.DuckDBPyConnection, streams: list[Stream]) -> str:
    """An analyst's edited copy from before streams has no keys. With no workloads, project and reservation will do."""
    if "stream_key" in db.sql("from slotbook.slot_demand").columns or any(stream.workload for stream in streams):
        return "slotbook.slot_demand"
    keys = {
        (each.project_id, each.reservation_key): each.key for each in sorted(streams, key=lambda s: s.totals.slot_ms)
    }
    rows = ", ".join(f"({literal(project)}, {literal(place)}, {key})" for (project, place), key in keys.items())
    return f"""(
        select demand.*, stream_key from slotbook.slot_demand as demand
        join (values {rows}) as keys (project, place, stream_key)
            on project_id = project and lower(reservation_id) is not distinct from place
    )"""


def _cost_by_bytes(stream: Stream) -> Decimal:
    """Work that ran on demand goes on costing what the ledger has for it."""
    return stream.totals.on_demand_cost if stream.reservation_id else stream.totals.paid_cost
