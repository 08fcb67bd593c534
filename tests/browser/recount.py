"""Deals real cards and counts them as a player with a pencil would. It imports nothing of the product."""

import random
from collections import Counter
from fractions import Fraction

WORTH = {"7": 7, "8": 8, "9": 9, "10": 10, "U": 10, "O": 10, "K": 10, "A": 11}
DECK = [(suit, rank) for suit in "HSEL" for rank in WORTH]


def value_of(hand):
    if len({rank for _, rank in hand}) == 1:
        return Fraction(61, 2)
    return max(sum(WORTH[rank] for suit, rank in hand if suit == wanted) for wanted in "HSEL")


def as_written(points):
    return f"{int(points)}½" if points % 1 else str(points)


class Pencil:
    """Each hand's value, and in the Bezirkswertung a point for knocking."""

    def __init__(self, seed, knock_bonus=1):
        self.knock_bonus = knock_bonus
        self.random, self.points, self.games = random.Random(seed), Counter(), Counter()

    def deal(self, names):
        """Notes one deal, and returns its hands and the knocker's seat."""
        cards = self.random.sample(DECK, 3 * len(names))
        hands = [cards[start : start + 3] for start in range(0, len(cards), 3)]
        values = [value_of(hand) for hand in hands]
        knocker = None if 31 in values else self.random.randrange(len(names))
        for seat, name in enumerate(names):
            self.points[name] += values[seat] + self.knock_bonus * (seat == knocker)
            self.games[name] += 1
        return hands, knocker

    def ranking(self):
        """Rank, games and points for each name."""
        return {
            name: (1 + sum(other > points for other in self.points.values()), self.games[name], points)
            for name, points in self.points.items()
        }
