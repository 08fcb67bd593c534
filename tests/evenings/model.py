"""What really happened at the tables. It imports nothing of the product, and follows docs/rules.md."""

from collections import defaultdict
from dataclasses import dataclass, field

DEALS_A_ROUND = 8
TOKENS = 2
KNOCK_BONUS = 1
# Evenly spaced, so a place is worth its share of the way from the last value to the first.
PLACE_POINTS = (16, 12, 8, 4)
# None of these needs an ace, so any of them can meet in one deal.
VALUES = (15, 16, 17, 18, 19, 20, 24, 25, 26, 27, 28, 29, 30, 30.5)


@dataclass(eq=False)
class Person:
    """`listed_as` is the entry under which they play tonight, and is empty while the league has none."""

    name: str
    club: str
    addition: str = ""
    misspelt: str = ""
    listed_as: str = ""
    was_listed_as: list = field(default_factory=list)

    def __str__(self):
        return f"{self.name} ({self.addition})" if self.addition else self.name


@dataclass(eq=False)
class Deal:
    """`players` and `values` are by seat, and hold only those who played."""

    number: int
    players: dict
    values: dict
    knocker: int
    payers: list = field(default_factory=list)


class Table:
    """A sheet for points. Whoever is `away` has left the table, and may come back."""

    def __init__(self, players):
        self.seats, self.away, self.deals = dict(enumerate(players)), set(), []
        self.came_for, self.left_before = {}, {}

    @property
    def seats_in(self):
        return sorted(self.seats.keys() - self.away)

    @property
    def is_over(self):
        return len(self.deals) == DEALS_A_ROUND

    def play(self, dice, sitting_out=None):
        players = {seat: self.seats[seat] for seat in self.seats_in if seat != sitting_out}
        values = {seat: dice.choice(VALUES) for seat in players}
        self.deals.append(Deal(len(self.deals) + 1, players, values, dice.choice(list(players))))
        return self.deals[-1]

    def seat(self, person, seat):
        if self.seats.get(seat) is not person or seat in self.away:
            self.came_for[person] = len(self.deals) + 1
        self.seats[seat] = person
        self.away.discard(seat)

    def leave(self, seat):
        self.away.add(seat)
        self.left_before[self.seats[seat]] = len(self.deals) + 1

    def results(self, after=0):
        """Each is a person, their games and their points."""
        for deal in self.deals[after:]:
            for seat, person in deal.players.items():
                yield person, 1, deal.values[seat] + KNOCK_BONUS * (seat == deal.knocker)


class TokenTable(Table):
    """One token game. A seat with no token left is swimming."""

    def __init__(self, players):
        super().__init__(players)
        self.tokens, self.lasted = dict.fromkeys(self.seats, TOKENS), {}

    @property
    def seats_in(self):
        return sorted(self.seats.keys() - self.lasted.keys())

    @property
    def is_over(self):
        return len(self.seats_in) == 1

    def play(self, dice, sitting_out=None):
        deal = super().play(dice, sitting_out)
        lowest = [seat for seat, value in deal.values.items() if value == min(deal.values.values())]
        if any(self.tokens[seat] or seat not in lowest for seat in self.seats_in):
            deal.payers = lowest
        for seat in deal.payers:
            if self.tokens[seat]:
                self.tokens[seat] -= 1
            else:
                self.lasted[seat] = deal.number
        return deal

    def leave(self, seat):
        super().leave(seat)
        self.lasted[seat] = len(self.deals) + 0.5

    def results(self, after=0):
        """Those who are still in when the game is called off stand by their tokens."""
        stood = {seat: self.lasted.get(seat, len(self.deals) + 1 + self.tokens[seat]) for seat in self.seats}
        for seat, person in self.seats.items():
            if seat in self.away:
                # A substitute who leaves again before playing a deal gets no game.
                person = [deal.players[seat] for deal in self.deals if seat in deal.players][-1]
            others = [stood[other] for other in stood if other != seat]
            outlasted = sum(1 if other < stood[seat] else 0.5 * (other == stood[seat]) for other in others)
            yield person, 1, self.points_for(outlasted)

    def points_for(self, outlasted):
        return outlasted


class PrizeTable(TokenTable):
    """A tournament's token game, with points for its places."""

    def points_for(self, outlasted):
        first, *_, last = PLACE_POINTS
        return (2 * last + 2 * outlasted * (first - last) // (len(self.seats) - 1)) / 2


def totals(results):
    """Games and points by person."""
    sums = defaultdict(lambda: (0, 0))
    for person, games, points in results:
        sums[person] = (sums[person][0] + games, sums[person][1] + points)
    return dict(sums)
