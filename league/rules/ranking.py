"""Places and ranks: higher is better, and equals share (1, 2, 2, 4)."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf
from typing import TypeVar

Score = TypeVar("Score", int, tuple[int, int])


def places(scores: Sequence[Score]) -> list[int]:
    ascending = sorted(scores)
    return [len(scores) - bisect_right(ascending, score) + 1 for score in scores]


def places_of_those_who_played(halves: Sequence[int], games: Sequence[int]) -> list[int | None]:
    """On a sheet of points or totals. Who has no game has no points, and so is ahead of nobody."""
    return [place if count else None for place, count in zip(places(halves), games, strict=True)]


def unranked_last(rank: int | None) -> float:
    """For sorting by rank, and for asking whether a rank is among the first few."""
    return inf if rank is None else rank
