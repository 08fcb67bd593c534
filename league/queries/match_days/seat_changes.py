"""What the pages that change seats offer: the players to name, and the changes to take back."""

from collections.abc import Iterable

from league.models import Change, MatchDay, Player, Sheet, Stint
from league.queries.results.log import SEAT_CHANGES, LogEntry, for_display, log_entries


def attending(day: MatchDay, player_ids: Iterable[int]) -> list[Player]:
    return list(Player.objects.filter(pk__in=list(player_ids), attendances__match_day=day))


def who_may_return(sheet: Sheet, stints: list[Stint]) -> list[Stint]:
    """Of the sheet's stints, those that have ended without anyone taking the seat over."""
    last_in_seat = {stint.seat: stint for stint in stints}.values()
    earliest = sheet.deal_count if sheet.rules.has_tokens else 0
    return [stint for stint in last_in_seat if stint.last_deal is not None and stint.last_deal >= earliest]


def seat_changes(sheet: Sheet) -> list[LogEntry]:
    """Those that still stand, newest first."""
    standing = Change.objects.filter(sheet=sheet, action__in=SEAT_CHANGES, reverts=None, reverted_by=None)
    return log_entries(for_display(standing.reverse()), public=False)
