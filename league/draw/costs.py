"""The aims of a draw as costs, each outweighing all that come after it. Players and tables are indexes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import comb

from league.draw.search import Costs


def repeat_costs(earlier_tables: Iterable[Sequence[int]], heads: int, tables: int) -> Costs:
    """One for each time that two have met."""
    met = [Counter[int]() for _ in range(heads)]
    for table in earlier_tables:
        for one, other in permutations(table, 2):
            met[one][other] += 1
    return Costs(met, [[0] * tables] * heads, tiers=[1], floor=0)


def all_costs(
    repeats: Costs, clubs: Sequence[Sequence[int]], crowding: Sequence[int], sizes: Sequence[int]
) -> Costs:
    """Repeats, then clubmates, then a larger table for those whose `crowding` says they have had one."""
    extra = [size - min(sizes) for size in sizes]
    seats = [[had * more for more in extra] for had in crowding]
    club_unit = sum(map(max, seats)) + 1
    repeat_unit = club_unit * (sum(comb(size, 2) for size in sizes) + 1)

    pairs = [{other: times * repeat_unit for other, times in met.items()} for met in repeats.pairs]
    for club in clubs:
        for one, other in permutations(club, 2):
            pairs[one][other] = pairs[one].get(other, 0) + club_unit

    chairs = sorted(
        (more for size, more in zip(sizes, extra, strict=True) for _ in range(size)), reverse=True
    )
    fairest = sum(had * more for had, more in zip(sorted(crowding), chairs, strict=True))
    unavoidable = sum(_fewest_pairs(len(club), len(sizes)) for club in clubs)
    return Costs(pairs, seats, [repeat_unit, club_unit, 1], unavoidable * club_unit + fairest)


def _fewest_pairs(members: int, tables: int) -> int:
    each, left_over = divmod(members, tables)
    return tables * comb(each, 2) + left_over * each
