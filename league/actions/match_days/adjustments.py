"""Penalties and bonuses: lines of their own beside the games."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.players.adding import enrol, require_seatable
from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.basics.texts import checked_reason
from league.models import Adjustment, MatchDay, Player, Stint
from league.queries.base.rounds import last_stage_of

MOST_POINTS = 9999


def ranked_players(day: MatchDay) -> QuerySet[Player]:
    """Who can get a penalty or bonus. A filler cannot: it would put them into the ranking."""
    played = Stint.objects.filter(sheet__table__round__match_day=day, ranked=True).values("player")
    return Player.objects.filter(
        Q(pk__in=played) | Q(pk__in=day.attendances.filter(ranked=True).values("player"))
    )


def give_adjustment(
    *, day: MatchDay, player: Player, halves: int, reason: str, form_id: str = "", by: Actor
) -> None:
    """A penalty has negative `halves`. A form that is sent twice has the same `form_id`, and counts once."""
    with writing(by) as write:
        if form_id and player.changes.filter(action=ChangeKind.GIVE_ADJUSTMENT, client_id=form_id).exists():
            return
        day = open_day(day)
        season = day.season
        if not 0 < abs(halves) <= 2 * MOST_POINTS:
            raise Refused(_("Please enter between ½ and %(most)s points.") % {"most": MOST_POINTS})
        require_seatable(player)
        if not ranked_players(day).filter(pk=player.pk).exists():
            raise Refused(_("%(name)s is not in the ranking of this match day.") % {"name": player})
        reason = checked_reason(reason)
        enrol(season, [player])
        given = Adjustment.objects.create(
            season=season,
            match_day=day,
            stage=last_stage_of(player, season),
            player=player,
            halves=halves,
            reason=reason,
        )
        write.log(
            ChangeKind.GIVE_ADJUSTMENT,
            season=season,
            player=player,
            reason=reason,
            client_id=form_id,
            after=_snapshot(given),
        )


def withdraw_adjustment(*, adjustment: Adjustment, by: Actor) -> None:
    with writing(by) as write:
        adjustment.refresh_from_db()
        require_open(adjustment.season)
        if adjustment.withdrawn:
            return
        adjustment.withdrawn = True
        adjustment.save(update_fields=["withdrawn"])
        write.log(
            ChangeKind.WITHDRAW_ADJUSTMENT,
            season=adjustment.season,
            player=adjustment.player,
            before=_snapshot(adjustment),
        )


def _snapshot(adjustment: Adjustment) -> dict[str, int | None]:
    return {"match_day": adjustment.match_day_id, "halves": adjustment.halves}
