"""Settling a tie by a play-off or a lot. A play-off is voided like any sheet."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.sheets.placing import play_off_round, play_off_table
from league.actions.sheets.starting import open_sheet, require_distinct
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import OutOfStep, Refused
from league.models import LotPlace, MatchDay, Player, Round, Sheet, Stage
from league.queries.match_days.ties import ties_in, unfinished_play_off
from league.queries.results.stages import players_in
from league.rules.cards import players_served
from league.rules.options import CHOICES, Options

FEW_DEALS = 3


def start_play_off(
    *,
    day: MatchDay,
    players: Sequence[Player],
    settles: str = Round.Settles.SEASON,
    stage: Stage | None = None,
    scoring: str = "",
    deals: int | None = None,
    by: Actor,
) -> Sheet:
    """Without `scoring`, it is played as the season is. `deals` are for one that is played for points."""
    with writing(by) as write:
        day = open_day(day)
        _require_tied(day, players, settles, stage)
        options = _options(day.season.rules, len(players), scoring, deals or FEW_DEALS)
        sheet = Sheet(preset=day.season.preset, table=play_off_table(day, settles, stage))
        return open_sheet(write, sheet, options, players).sheet


def record_lot(
    *,
    day: MatchDay,
    players: Sequence[Player],
    behind: Sequence[Player] = (),
    settles: str = Round.Settles.SEASON,
    stage: Stage | None = None,
    by: Actor,
) -> Round:
    """`players` are in the order drawn. Those `behind` were in the hat too, and stay tied."""
    with writing(by) as write:
        day = open_day(day)
        if not players:
            raise Refused(_("Please say who was drawn first."))
        everyone = [*players, *behind]
        _require_tied(day, everyone, settles, stage)
        lot = play_off_round(day, settles, stage)
        LotPlace.objects.bulk_create(
            LotPlace(round=lot, player=player, place=min(place, len(players) + 1))
            for place, player in enumerate(everyone, start=1)
        )
        after = {"day": day.pk, "players": [player.pk for player in everyone]}
        write.log(ChangeKind.RECORD_LOT, season=day.season, after=after)
        return lot


def take_back_lot(*, day: MatchDay, round_id: int, by: Actor) -> None:
    with writing(by) as write:
        day = open_day(day)
        drawn = LotPlace.objects.filter(round=round_id, round__match_day=day)
        if players := list(drawn.values_list("player", flat=True)):
            day.rounds.filter(pk=round_id).delete()
            write.log(ChangeKind.TAKE_BACK_LOT, season=day.season, after={"day": day.pk, "players": players})


def _require_tied(day: MatchDay, players: Sequence[Player], settles: str, stage: Stage | None) -> None:
    if (settles == Round.Settles.STAGE) != (stage is not None and stage.season_id == day.season_id):
        raise ValueError("A stage of the season is named for a tie in that stage, and only then.")
    require_distinct(players)
    if len(players) < 2:
        raise Refused(_("It takes at least two players to settle a tie."))
    ids = {player.pk for player in players}
    if not any(ids <= players_in(tie.rows) for tie in ties_in(day, settles, stage)):
        raise OutOfStep(_("These players are not tied, or no longer. Please look at the ranking again."))
    if unfinished_play_off(day, ids):
        raise Refused(_("A play-off of these players is not finished yet. Finish it, or void its sheet."))


def _options(rules: Options, heads: int, scoring: str, deals: int) -> Options:
    if heads > (served := players_served(rules.deck)):
        raise Refused(_("The deck serves %(most)s players at most. Draw lots instead.") % {"most": served})
    if deals not in CHOICES["deals"]:
        raise Refused(_("A round has 1 to %(most)s games.") % {"most": CHOICES["deals"][-1]})
    rules = rules.changed({"scoring": scoring or rules.scoring})
    # Only the places of a token game are read, so nobody need note who knocked for a bonus.
    bonus = 0 if rules.has_tokens else rules.knock_bonus
    return replace(rules, deals=deals, knock_bonus=bonus, min_players=2, max_players=heads)
