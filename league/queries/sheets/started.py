"""What one scorekeeper has started."""

from django.db.models import Prefetch, Q, QuerySet

from league.basics.change_kinds import ChangeKind
from league.models import Round, Season, Sheet, Stint, Table
from league.queries.base.visibility import outside_regulars


def sheets_started_by(user_id: int | None) -> QuerySet[Sheet]:
    """Newest first. An organiser's drawn tables belong on the desk, not here."""
    if user_id is None:
        return Sheet.objects.none()
    stints = Prefetch("stints", Stint.objects.select_related("player").defer("game_list"))
    own = Sheet.objects.with_season().filter(started_by=user_id, voided=False, totals_only=False)
    own = own.filter(outside_regulars(Sheet))
    free = own.exclude(table__round__seating__in=[Round.Seating.DRAWN, Round.Seating.BY_STANDING])
    return free.prefetch_related(stints).order_by("-started_at")


def linked_sheets(user_id: int | None, seasons: QuerySet[Season]) -> QuerySet[Sheet]:
    """Those whose table link the user may still be shown: an organiser can take it away by replacing it."""
    replaced = Table.objects.filter(sheets__changes__action=ChangeKind.REPLACE_TABLE_LINK)
    in_season = Q(table__round__match_day__season__in=seasons) & ~Q(table__in=replaced)
    return sheets_started_by(user_id).filter(Q(table=None) | in_season)


def recent_names(user_id: int | None) -> list[str]:
    players = (stint.player for sheet in sheets_started_by(user_id)[:5] for stint in sheet.stints.all())
    return list(dict.fromkeys(player.full_name for player in players if not player.anonymised))
