"""The ranking that is being played for now, and what it holds for one player."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.models import MatchDay, Prize, Stage
from league.queries.base.evening import Evening, evening_of
from league.queries.results.payout import USUAL_PRIZE_RANKS
from league.queries.results.public_count import PublicCount
from league.rules.outlook import Fate, Race, Runner
from league.rules.season import Score, range_of_a_game


class Goal(NamedTuple):
    """One of the first `ranks`."""

    name: str
    ranks: int


class Prospect(NamedTuple):
    """`percent` is a text, because an open goal is never at 0 or 100."""

    goal: Goal
    fate: Fate
    percent: str


class Chase(NamedTuple):
    name: str
    is_leader: bool
    average: Fraction
    is_possible: bool


class Outlook(NamedTuple):
    left: int
    chases: list[Chase]
    prospects: list[Prospect]


@dataclass
class Contest:
    """A league's season, or the stage that a tournament has come to. Readers share it."""

    count: PublicCount

    @cached_property
    def stages(self) -> list[Stage]:
        return list(self.count.season.stages.all()) if self.count.season.is_tournament else []

    @cached_property
    def stage(self) -> Stage | None:
        reached = max((line.stage or 0 for line in self.count.ledger.lines), default=0)
        return next((stage for stage in self.stages if stage.number == reached), None)

    @cached_property
    def scores(self) -> list[Score]:
        """Of those who are in it and have a rank, best first."""
        scores = self.count.scores
        if self.stage:
            scores = [one for score in scores for one in score.stages if one.stage == self.stage.number]
        return sorted((score for score in scores if score.rank), key=lambda score: score.rank or 0)

    @cached_property
    def goals(self) -> list[Goal]:
        """The widest last. Who goes on from each table is not a matter of ranks."""
        stage = self.stage
        if stage and stage != self.stages[-1]:
            following = self.stages[self.stages.index(stage) + 1]
            is_by_rank = stage.going_on and not stage.going_on_per_table
            return [Goal(following.name, stage.going_on or 0)] if is_by_rank else []
        prizes = Prize.objects.filter(match_day__season=self.count.season) if stage else Prize.objects.none()
        last = max(filter(None, prizes.values_list("rank", flat=True)), default=max(USUAL_PRIZE_RANKS))
        among = _("Among the first %(count)s") % {"count": last}
        return [Goal(_("First place"), 1), *([Goal(among, last)] if 1 < last < len(self.scores) else [])]

    @cached_property
    def last_evening(self) -> Evening | None:
        days: list[MatchDay] = self.count.days.visible
        return evening_of(days[-1]) if days else None

    @cached_property
    def games(self) -> int | None:
        """How many each player has in all. A league that counts match days has no such number."""
        season, stage = self.count.season, self.stage
        if stage is None:
            return (
                None
                if season.scheme.per_day or season.is_tournament
                else (0 if season.closed else season.game_limit)
            )
        is_over = season.closed or bool(self.last_evening and self.last_evening.stage_is_over(stage))
        return 0 if is_over else stage.round_count * stage.round_length

    @cached_property
    def race(self) -> Race:
        runners = [
            Runner(
                one.player,
                one.rank or 0,
                one.halves,
                one.games,
                one.game_halves,
                max((self.games or 0) - one.games, 0),
            )
            for one in self.scores
        ]
        return Race(runners, self.count.spread.games, range_of_a_game(self.count.season.rules)[1])

    def outlook_of(self, player: int) -> Outlook | None:
        """None where there is nothing left to play for."""
        if not self.games or not any(one.left for one in self.race.runners):
            return None
        own = next((one for one in self.race.runners if one.player == player), None)
        return own and Outlook(
            own.left, self._chases(own), [self._prospect(own, goal) for goal in self.goals]
        )

    def _chases(self, own: Runner) -> list[Chase]:
        ahead = [
            one for one in self.race.runners if one.rank < own.rank and one.player in self.count.by_player
        ]
        return [
            Chase(
                self.count.by_player[other.player].name,
                other.rank == 1,
                average,
                2 * average <= self.race.highest,
            )
            for other in dict.fromkeys([*ahead[-1:], *ahead[:1]])
            if (average := self.race.average_to_catch(own, other)) is not None
        ]

    def _prospect(self, own: Runner, goal: Goal) -> Prospect:
        fate = self.race.fate(own, goal.ranks)
        is_shown = fate is Fate.OPEN and not self.count.season.hides_chances
        if (chance := self.race.chance(own, goal.ranks) if is_shown else None) is None:
            return Prospect(goal, fate, "")
        percent = round(100 * chance)
        return Prospect(goal, fate, "< 1" if percent < 1 else "> 99" if percent > 99 else str(percent))
