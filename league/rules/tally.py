"""What the finished games of a table of regulars add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from league.rules.stakes import winnings

LAST = 1000


class Finish(NamedTuple):
    """One player's part in a game. Whoever never had a hand on a points sheet has no `place`."""

    player: int
    place: int | None
    halves: int
    feuer: int
    won_swimming: bool


@dataclass
class Total:
    """`streak` is the wins in a row up to the player's last game, and `cents` what was won or lost."""

    games: int = 0
    wins: int = 0
    halves: int = 0
    feuer: int = 0
    swimming_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    cents: int = 0

    def add(self, finish: Finish, cents: int) -> None:
        has_won = finish.place == 1
        self.games += 1
        self.wins += has_won
        self.halves += finish.halves
        self.feuer += finish.feuer
        self.swimming_wins += finish.won_swimming
        self.streak = self.streak + 1 if has_won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.cents += cents


@dataclass
class Period:
    games: int = 0
    totals: defaultdict[int, Total] = field(default_factory=lambda: defaultdict(Total))

    def copy(self) -> "Period":
        return Period(self.games, defaultdict(Total, {one: replace(own) for one, own in self.totals.items()}))

    def ranked(self) -> list[tuple[int, int]]:
        """Pairs of rank and player: by wins, and then by points."""
        score = {player: (total.wins, total.halves) for player, total in self.totals.items()}
        return sorted((1 + sum(other > own for other in score.values()), one) for one, own in score.items())


@dataclass
class RunningTally:
    """`ahead` counts, for a pair of players, the games in which the first finished before the second."""

    all_time: Period = field(default_factory=Period)
    years: dict[int, Period] = field(default_factory=dict)
    last_evening: Period = field(default_factory=Period)
    last_date: date | None = None
    ahead: Counter[tuple[int, int]] = field(default_factory=Counter)

    def copy(self) -> "RunningTally":
        years = {year: period.copy() for year, period in self.years.items()}
        periods = (self.all_time.copy(), years, self.last_evening.copy())
        return RunningTally(*periods, self.last_date, self.ahead.copy())

    def add(self, evening: date, stake: int, finishes: Sequence[Finish]) -> None:
        """Games come in the order of play, and their `finishes` by seat."""
        if evening != self.last_date:
            self.last_date, self.last_evening = evening, Period()
            self.years.setdefault(evening.year, Period())
        money = winnings(stake, [finish.place == 1 for finish in finishes])
        for period in (self.all_time, self.years[evening.year], self.last_evening):
            period.games += 1
            for finish, cents in zip(finishes, money, strict=True):
                period.totals[finish.player].add(finish, cents)
        places = [(finish.player, finish.place or LAST) for finish in finishes]
        self.ahead.update((one, other) for one, own in places for other, place in places if own < place)
