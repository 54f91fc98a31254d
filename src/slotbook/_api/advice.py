"""What `Store.recommend`, `Store.plan` and `Store.savings` return."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Generic, TypeVar

from slotbook._api.rows import QueryResult
from slotbook._api.schema import Field


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `Store.recommend` advises for one region.

    Attributes:
        region: The region.
        first_day: The first billing day that was replayed.
        last_day: The last one.
        text: The advice, in a sentence or two.
        notes: What to know before acting on it.
        backtest_error: How far a replay of today's settings is from the slot-seconds billed: -0.02 is 2% under.
            None where RESERVATIONS_TIMELINE does not tell.
    """

    region: str
    first_day: date
    last_day: date
    text: str
    notes: list[str]
    backtest_error: float | None = None


@dataclass(frozen=True, kw_only=True)
class PlanVerdict(Verdict):
    """What `Store.plan` advises for one region. With too little known for a plan, the figures are None.

    Attributes:
        saving: The sum of the region's rows.
        held_out_first_day: The first of the days that the held-out test prices. None for a window of one day.
        held_out_saving: The saving on those days, of a plan chosen on the days before them.
        higher_demand_cost: What the plan costs if demand is a quarter higher.
    """

    saving: Decimal | None
    held_out_first_day: date | None
    held_out_saving: Decimal | None
    higher_demand_cost: Decimal | None


_Verdict = TypeVar("_Verdict", bound=Verdict)


class _Advice(QueryResult, Generic[_Verdict]):
    def __init__(
        self,
        schema: Iterable[Field],
        rows: Iterable[Sequence[Any]],
        warnings: Iterable[str],
        verdicts: list[_Verdict],
        assumptions: list[str],
    ) -> None:
        notes = (f"{verdict.region}: {note}" for verdict in verdicts for note in verdict.notes)
        super().__init__(schema, rows, [*warnings, *notes])
        self.verdicts, self.assumptions = verdicts, assumptions


class RecommendResult(_Advice[Verdict]):
    """The best choice for each region, edition and commitment, with each region's cheapest first.

    Attributes:
        verdicts: One for each region. Their notes are in `warnings` too.
        assumptions: What every figure rests on.
    """


class PlanResult(_Advice[PlanVerdict]):
    """For each region, a row for each reservation, and one with no `reservation_id` for what is paid outside them.

    Attributes:
        verdicts: One for each region. Their notes are in `warnings` too.
        assumptions: What every figure rests on.
    """

    def __init__(self, *advice: Any, write: Callable[[str], str]) -> None:
        super().__init__(*advice)
        self._write = write

    def to_ddl(self) -> str:
        """The statements that make the changes, in a safe order.

        Raises:
            BadArgumentError: The plan creates a reservation, and no admin project is known or was given.
        """
        return self._write("ddl")

    def to_terraform(self) -> str:
        """The same changes as Terraform resources. It raises as `to_ddl` does."""
        return self._write("terraform")


class SavingsResult(QueryResult):
    """One row for each finding, the most valuable first.

    Attributes:
        first_day: The first billing day that `saving` covers. None if the store has storage and no jobs.
        last_day: The last one.
        query_notes: A row for each SQL pattern found in the costliest queries.
    """

    def __init__(self, *answer: Any, query_notes: QueryResult, first_day: date | None, last_day: date | None) -> None:
        super().__init__(*answer)
        self.query_notes, self.first_day, self.last_day = query_notes, first_day, last_day
