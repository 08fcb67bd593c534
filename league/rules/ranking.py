"""Places and ranks: higher is better, and equals share (1, 2, 2, 4)."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf
from typing import TypeVar

Score = TypeVar("Score", int, tuple[int, int])


def places(scores: Sequence[Score]) -> list[int]:
    ascending = sorted(scores)
    return [len(scores) - bisect_right(ascending, score) + 1 for score in scores]


def unranked_last(rank: int | None) -> float:
    """For sorting by rank, and for asking whether a rank is among the first few."""
    return inf if rank is None else rank
