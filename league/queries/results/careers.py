"""How seasons and tournaments have ended, for a player's career and the list of champions."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from league.models import Season
from league.queries.base.evening import evening_of
from league.queries.base.visibility import days_of
from league.queries.results.standings import season_standings, with_rank
from league.queries.seasons.days import is_old


class Finish(NamedTuple):
    """`best_sheet` is of those kept deal by deal, because imported totals may be a whole year's."""

    name: str
    rank: int
    halves: int
    games: int
    game_halves: int
    best_sheet: int
    hosn: int

    @property
    def average(self) -> Fraction | None:
        return Fraction(self.game_halves, 2 * self.games) if self.games else None


class Ending(NamedTuple):
    """`finishes` is by player. Nobody has won a season before it `is_over` and the public knows all of it."""

    season: Season
    is_over: bool
    finishes: dict[int, Finish]

    @property
    def winners(self) -> dict[int, Finish]:
        return {player: one for player, one in self.finishes.items() if self.is_over and one.rank == 1}


def ending_of(season: Season) -> Ending:
    days = days_of(season, public=True)
    finishes = {}
    for row in with_rank(season_standings(season, public=True, days=days.visible)):
        score = row.score
        best = max((line.halves for line in score.lines if not line.totals_only), default=0)
        finishes[score.player] = Finish(
            row.name, score.rank or 0, score.halves, score.games, score.game_halves, best, score.hosn
        )
    if days.held or not days.every:
        return Ending(season, False, finishes)
    is_played = evening_of(days.every[-1]).results_are_in if season.is_tournament else is_old(season)
    return Ending(season, season.closed or is_played, finishes)


@dataclass
class Career:
    """`entries` are the newest first. Averages and sheets compare only where points were added up."""

    entries: list[tuple[Ending, Finish]]

    @property
    def titles(self) -> list[Season]:
        return [ending.season for ending, own in self.entries if ending.is_over and own.rank == 1]

    @property
    def games(self) -> int:
        return sum(own.games for _ending, own in self.entries)

    @property
    def _for_points(self) -> list[tuple[Ending, Finish]]:
        return [
            (ending, own) for ending, own in self.entries if own.games and not ending.season.rules.has_tokens
        ]

    @property
    def average(self) -> Fraction | None:
        games = sum(own.games for _ending, own in self._for_points)
        return (
            Fraction(sum(own.game_halves for _ending, own in self._for_points), 2 * games) if games else None
        )

    @property
    def bests(self) -> dict[str, tuple[Ending, Finish] | None]:
        def best(entries: list[tuple[Ending, Finish]], figure: str) -> tuple[Ending, Finish] | None:
            having = (entry for entry in entries if getattr(entry[1], figure))
            return max(having, key=lambda entry: getattr(entry[1], figure), default=None)

        over = (entry for entry in self.entries if entry[0].is_over)
        return {
            "rank": min(over, key=lambda entry: entry[1].rank, default=None),
            "average": best(self._for_points, "average"),
            "sheet": best(self._for_points, "best_sheet"),
            "hosn": best(self.entries, "hosn"),
        }


def career_of(player: int, endings: Iterable[Ending]) -> Career:
    return Career([(ending, ending.finishes[player]) for ending in endings if player in ending.finishes])
