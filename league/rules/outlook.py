"""What a player still needs for a rank, and how likely it is. Points are in halves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import erfc, sqrt
from typing import NamedTuple

# Fewer games than these say too little about their spread.
FEWEST_GAMES = 30
_SPREADS, _STEPS, _NEGLIGIBLE = 4, 32, 1e-4


class Runner(NamedTuple):
    """`game_halves` are what the `games` gave, without penalties or points that were carried over."""

    player: int
    rank: int
    halves: int
    games: int
    game_halves: int
    left: int


class Fate(StrEnum):
    CERTAIN = "certain"
    OPEN = "open"
    OUT_OF_REACH = "out_of_reach"


class _Forecast(NamedTuple):
    mean: float
    spread: float

    def above(self, halves: float) -> float:
        if not self.spread:
            return float(self.mean > halves)
        return erfc((halves - self.mean) / (self.spread * sqrt(2))) / 2


@dataclass
class Race:
    """`runners` come best first. `played` counts the games by their points; none gives over `highest`."""

    runners: Sequence[Runner]
    played: Counter[int]
    highest: int

    def fate(self, own: Runner, ranks: int) -> Fate:
        """Of one of the first `ranks`, whatever the cards, and even if `own` plays no more."""
        ahead = may_be_ahead = 0
        for other in self.runners:
            if other is own:
                continue
            if not (own.left or other.left):
                ahead += other.rank < own.rank
                may_be_ahead += other.rank < own.rank
            else:
                ahead += other.halves > own.halves + own.left * self.highest
                may_be_ahead += other.halves + other.left * self.highest >= own.halves
        return Fate.CERTAIN if may_be_ahead < ranks else Fate.OUT_OF_REACH if ahead >= ranks else Fate.OPEN

    def average_to_catch(self, own: Runner, other: Runner) -> Fraction | None:
        """Points a game, if `other` keeps their pace."""
        if not (own.left and other.games):
            return None
        final = other.halves + Fraction(other.game_halves * other.left, other.games)
        return max(final - own.halves, Fraction()) / (2 * own.left)

    def chance(self, own: Runner, ranks: int) -> float | None:
        """Of one of the first `ranks`, if everyone plays all their games."""
        if not self._forecasts:
            return None
        mine = self._forecasts[own.player]
        others = [one for player, one in self._forecasts.items() if player != own.player]
        if len(others) < ranks:
            return 1
        if not mine.spread:
            return _fewer_above(others, mine.mean, ranks)
        # Only between these is it open whether a total will do.
        lows, highs = (sorted(one.mean + side * _SPREADS * one.spread for one in others) for side in (-1, 1))
        low = max(lows[-ranks], mine.mean - _SPREADS * mine.spread)
        high = min(highs[-ranks], mine.mean + _SPREADS * mine.spread)
        chance, width = mine.above(max(high, low)), max(high - low, 0) / _STEPS
        for step in range(_STEPS if width else 0):
            top = high - step * width
            if (enough := _fewer_above(others, top - width / 2, ranks)) < _NEGLIGIBLE:
                break
            chance += enough * (mine.above(top - width) - mine.above(top))
        return chance

    @cached_property
    def _forecasts(self) -> dict[int, _Forecast]:
        """The likeliest leader first. A player's own average counts as far as averages differ beyond luck."""
        count, begun = self.played.total(), [one for one in self.runners if one.games]
        if count < FEWEST_GAMES or not begun:
            return {}
        usual = sum(halves * times for halves, times in self.played.items()) / count
        luck = sum((halves - usual) ** 2 * times for halves, times in self.played.items()) / (count - 1)
        games = sum(one.games for one in begun)
        mean = sum(one.game_halves for one in begun) / games
        between = sum(one.games * (one.game_halves / one.games - mean) ** 2 for one in begun)
        skill = max(between - (len(begun) - 1) * luck, 0) / games
        forecasts = {}
        for one in self.runners:
            trust = skill * one.games / (skill * one.games + luck) if skill else 0
            pace = mean + trust * (one.game_halves / max(one.games, 1) - mean)
            spread = sqrt(one.left * luck + one.left**2 * (1 - trust) * skill)
            forecasts[one.player] = _Forecast(one.halves + one.left * pace, spread)
        return dict(sorted(forecasts.items(), key=lambda pair: -pair[1].mean))


def _fewer_above(others: Sequence[_Forecast], halves: float, count: int) -> float:
    """The chance that fewer than `count` of them end above this total."""
    exactly = [1.0] + [0.0] * (count - 1)
    for other in others:
        if other.mean + _SPREADS * other.spread >= halves:
            above = other.above(halves)
            for number in range(count - 1, 0, -1):
                exactly[number] += above * (exactly[number - 1] - exactly[number])
            exactly[0] *= 1 - above
            if exactly[-1] < _NEGLIGIBLE and sum(exactly) < _NEGLIGIBLE:
                break
    return sum(exactly)
