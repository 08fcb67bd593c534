"""Seats a round. Plain Python: the same arguments and seed give the same tables everywhere."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import combinations, product
from random import Random
from typing import TypeVar

from league.draw.costs import all_costs, repeat_costs
from league.draw.search import Search
from league.draw.sizes import FIVES_AND_SIXES, Room

__all__ = ["FixedTablesError", "Room", "draw_round", "repeat_meetings", "seat_by_standing"]

P = TypeVar("P", bound=Hashable)
Rounds = Iterable[Iterable[Sequence[P]]]

# A step looks at every player, so the steps are this many divided by the head count.
EFFORT = 600_000


class FixedTablesError(ValueError):
    """More players are fixed to tables than those can seat."""


def draw_round(
    players: Iterable[P],
    earlier: Rounds[P],
    *,
    seed: int,
    room: Room = FIVES_AND_SIXES,
    clubs: Mapping[P, Hashable] | None = None,
    scorekeepers: Collection[P] = (),
    fixed: Mapping[P, int] | None = None,
) -> list[list[P]]:
    """This round's tables, each in playing order. `fixed` gives a player's table by its index.

    The aims, in order: fixed tables and a scorekeeper at each table, the fewest repeat meetings, clubmates
    apart, an even share of the larger tables. Raises `ValueError` for a head count that does not split.
    """
    random, order = Random(seed), list(players)
    random.shuffle(order)
    index = _indexes(order)
    rounds = [[list(table) for table in tables] for tables in earlier]
    crowding = _crowding(rounds, index)
    pinned = {index[player]: table for player, table in (fixed or {}).items() if player in index}
    sizes = _sizes(room, len(order), pinned, crowding)
    keeps_score = [player in scorekeepers for player in order]
    movable = [player for player in range(len(order)) if player not in pinned]
    table_of = _fill(sizes, pinned, keeps_score)

    met = ([index[player] for player in table if player in index] for tables in rounds for table in tables)
    repeats = repeat_costs(met, len(order), len(sizes))
    steps = EFFORT // max(len(order), 25)
    # Repeats alone first: the lesser aims would steer the search away from the few seatings without any.
    for costs in (repeats, all_costs(repeats, _members(order, clubs or {}), crowding, sizes)):
        search = Search(table_of, movable, keeps_score, costs)
        table_of = search.run(random, steps=steps, patience=steps // 4)

    tables = _tables(order, table_of)
    for table in tables:
        random.shuffle(table)
    return tables


def seat_by_standing(
    players: Iterable[P],
    *,
    room: Room = FIVES_AND_SIXES,
    scorekeepers: Collection[P] = (),
    fixed: Mapping[P, int] | None = None,
) -> list[list[P]]:
    """`players` come best first, and fill the tables in that order.

    Only fixed tables, and a scorekeeper at each table, go before that.
    """
    order = list(players)
    index = _indexes(order)
    pinned = {index[player]: table for player, table in (fixed or {}).items() if player in index}
    sizes = _sizes(room, len(order), pinned, [0] * len(order))
    table_of = _fill(sizes, pinned, [False] * len(order))
    _spread(table_of, pinned, {index[player] for player in scorekeepers if player in index})
    return _tables(order, table_of)


def repeat_meetings(tables: Iterable[Sequence[P]], earlier: Rounds[P]) -> int:
    """How often those who share one of the tables have met before, over all pairs."""
    met = Counter(
        frozenset(pair) for round_ in earlier for table in round_ for pair in combinations(table, 2)
    )
    return sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))


def _indexes(players: Sequence[P]) -> dict[P, int]:
    index = {player: number for number, player in enumerate(players)}
    if len(index) < len(players):
        raise ValueError("A player is listed twice.")
    return index


def _crowding(rounds: Sequence[Sequence[Sequence[P]]], index: Mapping[P, int]) -> list[int]:
    """For each player, how many more sat at their tables than at each round's smallest."""
    crowding = [0] * len(index)
    for tables in rounds:
        smallest = min(map(len, tables), default=0)
        for table in tables:
            for player in filter(index.__contains__, table):
                crowding[index[player]] += len(table) - smallest
    return crowding


def _members(players: Sequence[P], clubs: Mapping[P, Hashable]) -> list[list[int]]:
    members = defaultdict(list)
    for number, player in enumerate(players):
        if (club := clubs.get(player)) not in (None, ""):
            members[club].append(number)
    return list(members.values())


def _sizes(room: Room, heads: int, pinned: Mapping[int, int], crowding: Sequence[int]) -> list[int]:
    """By table. The larger ones come first, unless the players fixed there need, or have had, their share."""
    sizes = room.sizes(heads)
    if not sizes:
        raise ValueError(f"{heads} players do not split into tables of {room.smallest} to {room.largest}.")
    taken, had = Counter(pinned.values()), Counter[int]()
    for player, table in pinned.items():
        had[table] += crowding[player]
    larger_first = sorted(range(len(sizes)), key=lambda table: (taken[table] <= sizes[-1], had[table]))
    size_of = dict(zip(larger_first, sizes, strict=True))
    if any(count > size_of.get(table, 0) for table, count in taken.items()):
        raise FixedTablesError("The fixed tables cannot seat all who are fixed to them.")
    return [size_of[table] for table in range(len(sizes))]


def _fill(sizes: Sequence[int], pinned: Mapping[int, int], keeps_score: Sequence[bool]) -> list[int]:
    """Each player's table: the fixed ones, a scorekeeper wherever one is missing, then the rest in order."""
    table_of, taken = dict(pinned), Counter(pinned.values())
    served = {table for player, table in pinned.items() if keeps_score[player]}
    wanting = [table for table, size in enumerate(sizes) if table not in served and taken[table] < size]
    keepers = [player for player, keeps in enumerate(keeps_score) if keeps and player not in pinned]
    table_of.update(zip(keepers, wanting, strict=False))
    taken = Counter(table_of.values())
    chairs = (table for table, size in enumerate(sizes) for _ in range(size - taken[table]))
    return [table_of[player] if player in table_of else next(chairs) for player in range(len(keeps_score))]


def _spread(table_of: list[int], pinned: Collection[int], keepers: Collection[int]) -> None:
    """Gives spare scorekeepers to the tables without one, each by the swap that crosses the fewest ranks."""
    movable = [player for player in range(len(table_of)) if player not in pinned]
    while True:
        kept_by = Counter(table_of[keeper] for keeper in keepers)
        spare = [player for player in movable if player in keepers and kept_by[table_of[player]] > 1]
        unserved = [player for player in movable if not kept_by[table_of[player]]]
        if not (spare and unserved):
            return
        keeper, other = min(product(spare, unserved), key=lambda pair: abs(pair[0] - pair[1]))
        table_of[keeper], table_of[other] = table_of[other], table_of[keeper]


def _tables(players: Sequence[P], table_of: Sequence[int]) -> list[list[P]]:
    tables: list[list[P]] = [[] for _ in range(max(table_of) + 1)]
    for player, table in zip(players, table_of, strict=True):
        tables[table].append(player)
    return tables
