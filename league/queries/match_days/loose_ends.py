"""Where the check-in list says one thing and a sheet another, because the list changed after the draw."""

from django.db.models import Exists, OuterRef, QuerySet

from league.models import MatchDay, Sheet, Stint
from league.queries.base.evening import OPEN


def still_seated(day: MatchDay) -> list[Stint]:
    """The seats on open sheets of those who have been checked out."""
    gone = day.attendances.filter(present=False).values("player")
    open_sheets = Sheet.objects.filter(OPEN, table__round__match_day=day)
    return list(_stints_on(day).filter(player__in=gone, last_deal=None, sheet__in=open_sheets))


def ranked_otherwise(day: MatchDay) -> list[Stint]:
    """One stint for each player and table where the mark "filler" is not what the sheet has."""
    differing = day.attendances.filter(player=OuterRef("player")).exclude(ranked=OuterRef("ranked"))
    stints = _stints_on(day).filter(Exists(differing), sheet__table__round__settles="")
    return list({(stint.player_id, stint.sheet.table_id): stint for stint in stints}.values())


def _stints_on(day: MatchDay) -> QuerySet[Stint]:
    stints = Stint.objects.filter(sheet__table__round__match_day=day, sheet__voided=False)
    stints = stints.select_related("player", "sheet__table__round").defer("game_list")
    return stints.order_by("sheet__table__round__number", "sheet__table__number", "seat")
