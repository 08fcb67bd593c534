"""Counts a tournament's token games with a pencil. It imports nothing of the product."""

import random
from collections import Counter
from fractions import Fraction


def ranks_of(points):
    return {name: 1 + sum(other > own for other in points.values()) for name, own in points.items()}


def on_rank(points, rank):
    return sorted(name for name, own in ranks_of(points).items() if own == rank)


class Scorecard:
    """`fours` and `threes` are the points for the places at such a table, as they stand on the poster."""

    def __init__(self, seed, *, fours, threes=()):
        self.random, self.points = random.Random(seed), Counter()
        self.worth = {4: fours, 3: threes}

    def play_round(self, tables, games, until=lambda points: True):
        """For each table and game, a place a seat. The round is thought up anew `until` the totals suit."""
        for _attempt in range(5000):
            results = [[self._places(len(names)) for _game in range(games)] for names in tables]
            points = self.points.copy()
            for names, played in zip(tables, results, strict=True):
                for places in played:
                    points.update(dict(zip(names, self.points_for(places), strict=True)))
            if until(points):
                self.points = points
                return results
        raise AssertionError("No such round was found.")

    def points_for(self, places):
        """Those who share a place get the mean of the places that they cover."""
        worth = self.worth[len(places)]
        covered = [worth[place - 1 : place - 1 + places.count(place)] for place in places]
        return [Fraction(sum(values)) / len(values) for values in covered]

    def _places(self, seats):
        """Now and then, two go out in the same deal."""
        shared = seats == 4 and self.random.random() < 0.2
        return self.random.sample([1, 2, 2, 4] if shared else range(1, seats + 1), seats)
