"""The ties that the organiser may settle, and those that the desk points out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from league.models import MatchDay, Round, Sheet, Stage, Stint
from league.queries.base.evening import Evening
from league.queries.results.payout import USUAL_PRIZE_RANKS, prize_ranks
from league.queries.results.play_offs import play_off_rounds
from league.queries.results.stages import Passage, passages_of, players_in, stage_standings
from league.queries.results.standings import Standing, day_standings, season_standings

Settles = Round.Settles


@dataclass
class Tie:
    """`places_left` is set for a tie across the line: so many of them would go on."""

    day: MatchDay
    settles: str
    rows: list[Standing]
    stage: Stage | None = None
    places_left: int = 0

    @property
    def rank(self) -> int:
        return self.rows[0].score.rank or 0

    @property
    def names(self) -> str:
        return ", ".join(row.name for row in self.rows)

    @property
    def key(self) -> str:
        """For an address. It no longer matches once the tie has changed."""
        players = sorted(players_in(self.rows))
        return "-".join(map(str, [self.settles, self.stage.number if self.stage else 0, *players]))

    @property
    def ranking(self) -> str:
        return ranking_name(self.settles, self.day, self.stage)

    @cached_property
    def play_off(self) -> Sheet | None:
        """The one that is under way."""
        return unfinished_play_off(self.day, players_in(self.rows))

    def covers(self, ranks: Collection[int]) -> bool:
        return any(rank in ranks for rank in range(self.rank, self.rank + len(self.rows)))


@dataclass
class Crossing:
    """A passage whose stage is over, for the desk. It is `behind_us` once the next has begun."""

    passage: Passage
    ties: list[Tie]
    behind_us: bool

    @property
    def needs_a_look(self) -> bool:
        return not self.behind_us or bool(self.passage.discrepancies())


def ranking_name(settles: str, day: MatchDay, stage: Stage | None = None) -> str:
    if stage:
        return stage.name
    if day.season.is_tournament:
        return _("Overall ranking")
    return _("Ranking of the match day") if settles == Settles.MATCH_DAY else day.season.name


def ties_in(day: MatchDay, settles: str, stage: Stage | None = None) -> list[Tie]:
    if stage:
        rows = stage_standings(stage, public=False)
    elif settles == Settles.MATCH_DAY:
        rows = day_standings(day, public=False)
    else:
        rows = season_standings(day.season, public=False)
    groups = (list(group) for rank, group in groupby(rows, lambda row: row.score.rank) if rank)
    return [Tie(day, settles, group, stage) for group in groups if len(group) > 1]


def ties_across(day: MatchDay, passage: Passage) -> list[Tie]:
    return [
        Tie(day, Settles.STAGE, passage.rows_of(one.tied), passage.stage, one.places_left)
        for one in passage.cuts
        if one.tied
    ]


def crossings_of(evening: Evening) -> list[Crossing]:
    passages = passages_of(evening.day.season)
    over = [one for one in passages if one.stage.going_on and evening.stage_is_over(one.stage)]
    begun = [one.round.stage for one in evening.counted if one.begun]
    return [Crossing(one, ties_across(evening.day, one), one.after in begun) for one in over]


def final_ties(day: MatchDay) -> list[Tie]:
    """In the rankings that are given prizes. A tournament has one, and a league's day two."""
    ties = [] if day.season.is_tournament else ties_in(day, Settles.MATCH_DAY)
    return ties + ties_in(day, Settles.SEASON)


def prize_ties(evening: Evening) -> list[Tie]:
    """Once the last result is in. A league's own are pointed out on the last of its several match days."""
    if not evening.results_are_in:
        return []
    day = evening.day
    days = list(day.season.match_days.all())
    of_season = day.season.is_tournament or (len(days) > 1 and day == days[-1])
    ties = final_ties(day) if of_season else ties_in(day, Settles.MATCH_DAY)
    own = Settles.SEASON if day.season.is_tournament else Settles.MATCH_DAY
    ranks = prize_ranks(day) if ties else ()
    return [tie for tie in ties if tie.covers(ranks if tie.settles == own else USUAL_PRIZE_RANKS)]


def tie_called(evening: Evening, key: str) -> Tie | None:
    across = [tie for one in crossings_of(evening) for tie in one.ties]
    return next((tie for tie in across + final_ties(evening.day) if tie.key == key), None)


def unfinished_play_off(day: MatchDay, players: Collection[int]) -> Sheet | None:
    stints = Stint.objects.filter(sheet__table__round__in=play_off_rounds([day.pk]), player__in=players)
    return Sheet.objects.filter(pk__in=stints.values("sheet"), finished=False, voided=False).first()


@dataclass
class Settlement:
    """A play-off with its `sheet`, or a lot. Nobody has a place while it is being played."""

    round: Round
    ranking: str
    sheet: Sheet | None
    places: Sequence[tuple[int | None, str]]


def settlements_of(day: MatchDay) -> list[Settlement]:
    rounds = play_off_rounds([day.pk]).select_related("stage")
    found = []
    for round_ in rounds.prefetch_related("lot_places__player", "tables__sheets__stints__player"):
        sheet = next((sheet for table in round_.tables.all() for sheet in table.sheets.all()), None)
        places: list[tuple[int | None, str]] = [
            (one.place, str(one.player)) for one in round_.lot_places.all()
        ]
        if sheet:
            places = [(one.place if sheet.finished else None, str(one.player)) for one in sheet.stints.all()]
        places.sort(key=lambda one: one[0] or len(places))
        if places:
            found.append(Settlement(round_, ranking_name(round_.settles, day, round_.stage), sheet, places))
    return found
