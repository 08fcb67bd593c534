"""Play-offs and lots: they only order players who are tied."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple


class PlayOff(NamedTuple):
    """`places` go by player. It settles a tie of the "season", of its "match_day" or of its "stage"."""

    places: Mapping[int, int]
    settles: str
    day: int
    stage: int | None = None
    by_lot: bool = False

    def parts(self, tied: Sequence[int]) -> list[list[int]]:
        """Best first, and those who took no part last. One tied player alone gains nothing by it."""
        if sum(player in self.places for player in tied) < 2:
            return [list(tied)]

        def place(player: int) -> float:
            return self.places.get(player, inf)

        return [list(group) for _, group in groupby(sorted(tied, key=place), place)]


def settling(play_offs: Iterable[PlayOff], settles: str, **which: int) -> list[PlayOff]:
    """`which` names the `day` or the `stage`."""
    return [
        one
        for one in play_offs
        if one.settles == settles and all(getattr(one, name) == value for name, value in which.items())
    ]
