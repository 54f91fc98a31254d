"""A run of billing days. Each runs from midnight to midnight in the time zone that Google bills in."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import pairwise
from zoneinfo import ZoneInfo

from slotbook._errors import SlotbookError

_MOST_YEARS = 20


@dataclass(frozen=True)
class Window:
    first_day: date
    last_day: date
    zone: ZoneInfo

    def __post_init__(self) -> None:
        if self.last_day < self.first_day:
            raise SlotbookError(f"The window would run backwards, from {self}. Check --from and --to.")
        if self.day_count > 366 * _MOST_YEARS:
            raise SlotbookError(f"The window {self} is over {_MOST_YEARS} years. Shorten it with --from and --to.")
        if not 1900 < self.first_day.year <= self.last_day.year < 9999:
            raise SlotbookError(f"BigQuery has no billing days from {self}. Check --from and --to.")

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"

    @property
    def day_count(self) -> int:
        return (self.last_day - self.first_day).days + 1

    @property
    def days(self) -> list[date]:
        return [self.first_day + timedelta(days=number) for number in range(self.day_count)]

    @cached_property
    def midnights(self) -> list[int]:
        """When each day begins and the last one ends, in Unix seconds. Some days last 23 or 25 hours."""
        days = [*self.days, self.last_day + timedelta(days=1)]
        return [int(datetime.combine(day, time(), self.zone).timestamp()) for day in days]

    @property
    def day_minutes(self) -> list[int]:
        return [(end - start) // 60 for start, end in pairwise(self.midnights)]

    @property
    def utc_bounds(self) -> tuple[datetime, datetime]:
        """The half-open span, as the warehouse's plain UTC timestamps."""
        epoch = datetime(1970, 1, 1)
        return epoch + timedelta(seconds=self.midnights[0]), epoch + timedelta(seconds=self.midnights[-1])

    def ending_on(self, last_day: date, day_count: int) -> "Window":
        return replace(self, first_day=last_day - timedelta(days=day_count - 1), last_day=last_day)

    def previous(self) -> "Window":
        """The window of the same length that ends the day before this one begins."""
        return self.ending_on(self.first_day - timedelta(days=1), self.day_count)
