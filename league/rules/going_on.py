"""Who goes on from a stage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from league.rules.season import Score


class Cut(NamedTuple):
    """`through` go on. Of `tied`, whom the line parts, only as many as there are `places_left` could."""

    through: list[int]
    tied: list[int]
    places_left: int


def cut(best_first: Sequence[Score], count: int, rulings: Mapping[int, bool]) -> Cut:
    """`rulings` say whether a player goes on: one let through in a tie, or one passed over for the next."""
    ranks = {one.player: one.rank for one in best_first if one.rank and rulings.get(one.player, True)}
    order = list(ranks)
    if len(order) <= count or ranks[order[count - 1]] != ranks[order[count]]:
        return Cut(order[:count], [], 0)
    tied = [player for player in order if ranks[player] == ranks[order[count]]]
    ahead = order[: order.index(tied[0])]
    if all(player in rulings for player in tied):
        return Cut(ahead + tied, [], 0)
    return Cut(ahead, tied, count - len(ahead))
