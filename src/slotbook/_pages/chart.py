"""The geometry of a chart over equal steps of time, which chart.html draws.

Shapes are SVG that stretches, and labels are HTML that does not, so one chart fits a screen, a phone and paper.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import ceil, floor, log10
from typing import Literal, NamedTuple

MOST_TICKS = 5  # as many short labels as fit side by side on a phone
_MOST_LEVELS = 5
_BAR_GAP = 0.1


class Series(NamedTuple):
    """One value for each step, None where it is not known. Bars are stacked, and areas and lines are not."""

    name: str
    values: Sequence[float | None]
    shape: Literal["bars", "area", "line"]
    color: Literal["blue", "pale", "orange", "navy"]


class Mark(NamedTuple):
    """A labelled band behind the steps from `first` to `last`."""

    first: int
    last: int
    label: str


@dataclass(frozen=True)
class Chart:
    """`steps` name each step for the hover text, and `ticks` label some of them, by number, on the axis."""

    description: str
    steps: Sequence[str]
    ticks: Mapping[int, str]
    series: Sequence[Series]
    spell: Callable[[float], str]
    axis_prefix: str = ""
    marks: Sequence[Mark] = ()

    @cached_property
    def drawn(self) -> list[Series]:
        return [each for each in self.series if any(each.values)]

    @cached_property
    def levels(self) -> list[tuple[float, str]]:
        """Round values with their labels, from zero to the top of the chart."""
        highest = max(top for each in self.drawn for top in self._tops(each))
        power = floor(log10(highest / _MOST_LEVELS))
        gap = next(size for factor in (1, 2, 5, 10) if (size := factor * 10.0**power) * _MOST_LEVELS >= highest)
        places = max(0, -floor(log10(gap)), 2 if self.axis_prefix and gap < 1 else 0)
        values = [number * gap for number in range(ceil(round(highest / gap, 9)) + 1)]
        return [(value, f"{self.axis_prefix}{value:,.{places}f}") for value in values]

    def height(self, value: float) -> float:
        """In percent of the chart's."""
        return round(100 * value / self.levels[-1][0], 2)

    def offset(self, step: float) -> float:
        """In percent of the chart's width."""
        return round(100 * step / len(self.steps), 3)

    def path(self, series: Series) -> str:
        """SVG path data, in a box that is one unit wide for each step and 100 high."""
        tops = [f"{100 - self.height(top):g}" for top in self._tops(series)]
        if series.shape == "bars":
            return "".join(
                f"M{step + _BAR_GAP:g} {100 - self.height(bottom):g}V{top}h{1 - 2 * _BAR_GAP:g}"
                f"V{100 - self.height(bottom):g}z"
                for step, (bottom, top) in enumerate(zip(self._bottoms(series), tops, strict=True))
                if series.values[step]
            )
        runs = groupby(range(len(tops)), key=lambda step: series.values[step] is not None)
        known = [list(steps) for is_known, steps in runs if is_known]
        outlines = [(steps[0], "".join(f"V{tops[step]}h1" for step in steps)) for steps in known]
        if series.shape == "area":
            return "".join(f"M{first} 100{outline}V100z" for first, outline in outlines)
        return "".join(f"M{first} {tops[first]}{outline}" for first, outline in outlines)

    def hover_text(self, step: int) -> str:
        values = ((each.name, each.values[step]) for each in self.drawn)
        lines = (f"{name}: {'unknown' if value is None else self.spell(value)}" for name, value in values)
        return "\n".join([self.steps[step], *lines])

    def _bottoms(self, series: Series) -> list[float]:
        below = self.drawn[: self.drawn.index(series)] if series.shape == "bars" else []
        stacked = [each.values for each in below if each.shape == "bars"]
        return [sum(values[step] or 0 for values in stacked) for step in range(len(self.steps))]

    def _tops(self, series: Series) -> list[float]:
        return [bottom + (value or 0) for bottom, value in zip(self._bottoms(series), series.values, strict=True)]
