"""The organiser's say in who goes on. It changes no seating: the next draw reads it."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import OutOfStep
from league.models import MatchDay, StageRuling
from league.queries.base.evening import evening_of
from league.queries.match_days.ties import crossings_of
from league.queries.results.stages import Passage, players_in


def let_all_through(*, day: MatchDay, stage_number: int, players: Collection[int], by: Actor) -> None:
    """`players` are the whole of one tie across the line."""
    with writing(by) as write:
        passage = _passage(day, stage_number)
        if not any(one.tied and set(one.tied) == set(players) for one in passage.cuts):
            raise _changed()
        _rule(passage, players, goes_on=True)
        _log(write, ChangeKind.LET_THROUGH, day, players)


def move_up_next(*, day: MatchDay, stage_number: int, gone: int, by: Actor) -> None:
    """For a player who is through and has `gone` home. If the next are tied, that is a tie like any."""
    with writing(by) as write:
        passage = _passage(day, stage_number)
        if gone not in players_in(passage.gone_home):
            raise _changed()
        _rule(passage, [gone], goes_on=False)
        _log(write, ChangeKind.PASS_OVER, day, [gone])


def take_back_rulings(*, day: MatchDay, stage_number: int, players: Collection[int], by: Actor) -> None:
    with writing(by) as write:
        rulings = _passage(day, stage_number).stage.rulings.filter(player__in=players)
        if ruled := list(rulings.values_list("player", flat=True)):
            rulings.delete()
            _log(write, ChangeKind.TAKE_BACK_RULING, day, ruled)


def _passage(day: MatchDay, stage_number: int) -> Passage:
    for crossing in crossings_of(evening_of(open_day(day))):
        if crossing.passage.stage.number == stage_number:
            return crossing.passage
    raise _changed()


def _changed() -> OutOfStep:
    return OutOfStep(_("The list has changed in the meantime. Please look at it again."))


def _rule(passage: Passage, players: Collection[int], *, goes_on: bool) -> None:
    passage.stage.rulings.filter(player__in=players).delete()
    StageRuling.objects.bulk_create(
        StageRuling(stage=passage.stage, player_id=player, goes_on=goes_on) for player in players
    )


def _log(write: Write, kind: ChangeKind, day: MatchDay, players: Collection[int]) -> None:
    write.log(kind, season=day.season, after={"day": day.pk, "players": sorted(players)})
