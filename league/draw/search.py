"""Improves a seating by swapping two players at a time (a tabu search). Players and tables are indexes.

It is bounded by steps, never by the clock, so that a seed gives one seating on every machine.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

# For how many steps a player may not return to a table: long enough to leave a dead end.
TABU_STEPS = (2, 9)


@dataclass(frozen=True, slots=True)
class Costs:
    """`pairs[a][b]` is paid if the two share a table, and `seats[a][t]` if `a` sits at table `t`.

    `tiers` are the units of the aims, weightiest first, and `floor` a total that no seating undercuts.
    """

    pairs: Sequence[dict[int, int]]
    seats: Sequence[Sequence[int]]
    tiers: Sequence[int]
    floor: int


class Search:
    def __init__(
        self, table_of: Sequence[int], movable: Sequence[int], keeps_score: Sequence[bool], costs: Costs
    ) -> None:
        self.table_of, self.movable = list(table_of), movable
        self.keeps_score, self.costs = keeps_score, costs
        # What each player would pay at each table, as the others now sit.
        self.price = [list(row) for row in costs.seats]
        self.keepers = [0] * len(costs.seats[0])
        for player, table in enumerate(table_of):
            self.keepers[table] += keeps_score[player]
            for other, cost in costs.pairs[player].items():
                self.price[other][table] += cost
        # `price` holds each pair twice and each seat once.
        self.total = sum(self.price[p][t] + costs.seats[p][t] for p, t in enumerate(table_of)) // 2
        self.barred_until = [[0] * len(self.keepers) for _ in table_of]

    def run(self, random: Random, *, steps: int, patience: int) -> list[int]:
        """Each player's table in the best seating seen. Gives up after `patience` steps without a gain."""
        best, best_total, found_at = list(self.table_of), self.total, 0
        for step in range(1, steps + 1):
            if best_total <= self.costs.floor or step - found_at > patience or not self.movable:
                break
            player = self._troubled_player(random)
            if swap := self._best_swap(player, step, best_total, random):
                partner, change = swap
                here, there = self.table_of[player], self.table_of[partner]
                self._move(player, there, step + random.randint(*TABU_STEPS))
                self._move(partner, here, step + random.randint(*TABU_STEPS))
                self.total += change
            if self.total < best_total:
                best, best_total, found_at = list(self.table_of), self.total, step
        return best

    def _troubled_player(self, random: Random) -> int:
        """Mostly one who offends the weightiest aim that can still be bettered."""
        price, table_of, floor = self.price, self.table_of, self.costs.floor
        for unit in self.costs.tiers:
            if self.total // unit > floor // unit and random.random() < 0.9:
                troubled = [player for player in self.movable if price[player][table_of[player]] >= unit]
                if troubled:
                    return random.choice(troubled)
        return random.choice(self.movable)

    def _best_swap(self, player: int, step: int, best_total: int, random: Random) -> tuple[int, int] | None:
        """The partner and the change in the total. No swap costs the hall a table with a scorekeeper."""
        price, table_of, keepers, keeps_score = self.price, self.table_of, self.keepers, self.keeps_score
        here, own, pairs = table_of[player], price[player], self.costs.pairs[player]
        barred, record = self.barred_until, best_total - self.total
        least, partners = 0, list[int]()
        for other in self.movable:
            there = table_of[other]
            if there == here:
                continue
            theirs = price[other]
            change = own[there] - own[here] + theirs[here] - theirs[there] - 2 * pairs.get(other, 0)
            if partners and change > least:
                continue
            if change >= record and (barred[player][there] > step or barred[other][here] > step):
                continue
            if keeps_score[player] != keeps_score[other]:
                loses, gains = (here, there) if keeps_score[player] else (there, here)
                if keepers[loses] == 1 and keepers[gains]:
                    continue
            if change < least or not partners:
                least, partners = change, []
            partners.append(other)
        return (random.choice(partners), least) if partners else None

    def _move(self, player: int, table: int, barred_until: int) -> None:
        left, self.table_of[player] = self.table_of[player], table
        self.barred_until[player][left] = barred_until
        self.keepers[left] -= self.keeps_score[player]
        self.keepers[table] += self.keeps_score[player]
        for other, cost in self.costs.pairs[player].items():
            row = self.price[other]
            row[left] -= cost
            row[table] += cost
