"""One day of the invented company. Hours are US Pacific."""

from dataclasses import dataclass
from datetime import date, timedelta

from slotbook._demo.company import START
from slotbook._demo.jobs import History


@dataclass(frozen=True)
class Day:
    history: History
    number: int

    @property
    def date(self) -> date:
        return START.date() + timedelta(days=self.number)

    @property
    def is_workday(self) -> bool:
        return self.date.weekday() < 5

    def at(self, hour: float) -> float:
        return self.number * 86400 + hour * 3600 + self.history.random.uniform(0, 3)

    def office_hours(self, on_workdays: float, first: float = 8, last: float = 18) -> list[float]:
        """Moments in order, at about the given number on a workday and far fewer at the weekend."""
        random = self.history.random
        count = round(on_workdays * random.uniform(0.8, 1.2) * (1 if self.is_workday else 0.12))
        return sorted(self.at(random.triangular(first, last)) for _ in range(count))
