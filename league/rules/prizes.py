"""Who gets what of a pot. All money is whole cents."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

# A share is in hundredths of a per cent.
WHOLE = 100_00
_ROUND_AMOUNTS = (10_00, 5_00, 1_00, 10, 1)


@dataclass(frozen=True)
class PrizePlan:
    """It goes to a rank, to the best of a category (by its id), or with neither to the last."""

    rank: int | None = None
    category: int | None = None
    cents: int = 0
    share: int = 0
    thing: str = ""

    @property
    def is_for_last(self) -> bool:
        return self.rank is None and self.category is None


class Field(NamedTuple):
    """Players by their ids. `stayed` are those who played every round of their stage."""

    ranks: Mapping[int, int]
    categories: Mapping[int, Collection[int]]
    stayed: Collection[int]


class Award(NamedTuple):
    """Several winners are tied, and each gets `cents_each`. `prizes` are all that they cover."""

    prizes: list[PrizePlan]
    winners: list[int]
    cents_each: int

    @property
    def things(self) -> list[str]:
        return [prize.thing for prize in self.prizes if prize.thing]

    @property
    def is_unsettled(self) -> bool:
        """A thing cannot be shared."""
        return len(self.winners) > 1 and bool(self.things)


class Payout(NamedTuple):
    """`rest` stays in the pot. It is negative where the pot cannot pay the awards."""

    awards: list[Award]
    unclaimed: list[PrizePlan]
    rest: int


def left_by_amounts(pot: int, prizes: Collection[PrizePlan]) -> int:
    """Negative where the amounts exceed the pot."""
    return pot - sum(prize.cents for prize in prizes)


def worth(pot: int, prizes: Collection[PrizePlan]) -> dict[PrizePlan, int]:
    left = max(left_by_amounts(pot, prizes), 0)
    return {prize: prize.cents + left * prize.share // WHOLE for prize in prizes}


def pay_out(pot: int, prizes: Sequence[PrizePlan], field: Field) -> Payout:
    """The awards are in the order of `prizes`, which lists the ranks from the first on."""
    cents, awards, unclaimed = worth(pot, prizes), [], []
    for (_title, winners), group in groupby(prizes, lambda prize: _won_by(prize, field)):
        covered = list(group)
        if winners:
            awards.append(Award(covered, winners, sum(cents[prize] for prize in covered) // len(winners)))
        else:
            unclaimed += covered
    return Payout(awards, unclaimed, pot - sum(one.cents_each * len(one.winners) for one in awards))


def propose(pot: int, count: int) -> list[int]:
    """Round amounts for up to `count` ranks that use up the pot. Three get about 50, 30 and 20 per cent."""
    weights = [1_000_000 // (2 * rank + 1) for rank in range(1, count + 1)]
    exact = [pot * weight // sum(weights) for weight in weights]
    if pot <= 0 or not exact:
        return []
    step = next((one for one in _ROUND_AMOUNTS if exact[-1] >= 4 * one), 1)
    amounts = [cents - cents % step for cents in exact]
    steps, odd = divmod(pot - sum(amounts), step)
    amounts = [cents + step * (index < steps) for index, cents in enumerate(amounts)]
    amounts[0] += odd
    return [cents for cents in amounts if cents]


def _won_by(prize: PrizePlan, field: Field) -> tuple[object, list[int]]:
    """What is won, and by whom. Tied players win all the ranks that they cover as one."""
    if prize.rank is not None:
        covering = sorted(field.ranks.values())[prize.rank - 1 : prize.rank]
        return "rank", [player for player, rank in field.ranks.items() if rank in covering]
    eligible = field.stayed if prize.category is None else field.categories.get(prize.category, ())
    ranks = {player: rank for player, rank in field.ranks.items() if player in eligible}
    winning = (max if prize.is_for_last else min)(ranks.values(), default=None)
    return prize.category, [player for player, rank in ranks.items() if rank == winning]
