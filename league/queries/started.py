"""What one scorekeeper has started."""

from django.db.models import Prefetch, QuerySet

from league.models import Round, Sheet, Stint


def sheets_started_by(user_id: int | None) -> QuerySet[Sheet]:
    """Newest first. An organiser's drawn tables belong on the control desk, not here."""
    if user_id is None:
        return Sheet.objects.none()
    stints = Prefetch("stints", Stint.objects.select_related("player").defer("game_list"))
    own = Sheet.objects.with_season().filter(started_by=user_id, voided=False, totals_only=False)
    free = own.exclude(table__round__seating__in=[Round.Seating.DRAWN, Round.Seating.BY_STANDING])
    return free.prefetch_related(stints).order_by("-started_at")


def recent_names(user_id: int | None) -> list[str]:
    players = (stint.player for sheet in sheets_started_by(user_id)[:5] for stint in sheet.stints.all())
    return list(dict.fromkeys(player.full_name for player in players if not player.anonymised))
