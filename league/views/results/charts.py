"""The geometry of line charts, in whole units of an SVG that is about as wide as a phone."""

from collections.abc import Callable, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

# The plot within the `viewBox` of public/parts/line_chart.html.
LEFT, RIGHT, TOP, BOTTOM = 46, 308, 14, 168
MOST_TICKS = 4
LETTER_WIDTH = 8
# The height of the badge at a line's end.
BADGE = 19


class Mark(NamedTuple):
    at: int
    text: str


class Curve(NamedTuple):
    """`badge` is the height of the text at its end."""

    dots: list[tuple[int, int]]
    badge: Mark

    @property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.dots)


class LineChart(NamedTuple):
    """`zero` is the height of the value 0, if that is on the chart."""

    ticks: list[Mark]
    labels: list[Mark]
    curves: list[Curve]
    zero: int | None


def line_chart(
    labels: dict[int, str],
    series: Sequence[tuple[str, Sequence[int | None]]],
    tick_text: Callable[[int], str],
    *,
    unit: int = 1,
    ranks: bool = False,
) -> LineChart:
    """`labels` has a text for each position across, at least two; a series has a badge and a value for each.

    Ticks fall on round multiples of `unit`. With `ranks`, the axis runs down from 1.
    """
    values = [value for _, line in series for value in line if value is not None]
    ticks = _ticks(min(0, *values), max(0, *values), unit)
    if ranks:
        ticks = sorted({1, *ticks[1:], max(ticks[-1], 2)}, reverse=True)
    first, last = min(labels), max(labels)

    def x(position: int) -> int:
        return LEFT + 8 + (position - first) * (RIGHT - LEFT - 16) // (last - first)

    def y(value: int) -> int:
        return BOTTOM - (value - ticks[0]) * (BOTTOM - TOP) // (ticks[-1] - ticks[0])

    dots = [
        [(x(position), y(value)) for position, value in zip(labels, line, strict=True) if value is not None]
        for _, line in series
    ]
    badges = _apart([line[-1][1] for line in dots])
    return LineChart(
        ticks=[Mark(y(tick), tick_text(tick)) for tick in ticks],
        labels=_readable([Mark(x(position), text) for position, text in labels.items()]),
        curves=[
            Curve(line, Mark(at, text)) for line, at, (text, _) in zip(dots, badges, series, strict=True)
        ],
        zero=y(0) if 0 in ticks else None,
    )


def _ticks(lowest: int, highest: int, unit: int) -> list[int]:
    """At least two, a step of 1, 2, 5, 10, ... apart."""
    steps = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_TICKS >= highest - lowest)
    first = lowest // step
    return [step * index for index in range(first, max(ceil(highest / step), first + 1) + 1)]


def _readable(labels: Sequence[Mark]) -> list[Mark]:
    """The last, and going back from it, each that leaves a gap."""
    kept = [labels[-1]]
    for label in reversed(labels[:-1]):
        if kept[0].at - label.at >= LETTER_WIDTH * (len(label.text) + len(kept[0].text) + 4) // 2:
            kept.insert(0, label)
    return kept


def _apart(heights: Sequence[int]) -> list[int]:
    """Moves badges down, and from the bottom edge up, until none covers another."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, free = list(heights), 0
    for below, index in zip(reversed(range(len(order))), order, strict=True):
        placed[index] = min(max(heights[index], free), BOTTOM - below * BADGE)
        free = placed[index] + BADGE
    return placed
