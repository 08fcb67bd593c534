"""The running tally before a game: of its chain of rematches, or of the regulars' evening."""

from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.expressions import RawSQL

from league.models import Player, Sheet, Stint
from league.queries.base.visibility import shown_name
from league.rules.halves import as_number

# One query, however long the chain is.
_CHAIN = f"""
    WITH RECURSIVE chain(id, previous_id) AS (
        SELECT id, previous_id FROM {Sheet._meta.db_table} WHERE id = %s
        UNION ALL
        SELECT sheet.id, sheet.previous_id FROM {Sheet._meta.db_table} sheet, chain
        WHERE sheet.id = chain.previous_id
    ) SELECT id FROM chain
"""


def chain_up_to(sheet_id: int) -> QuerySet[Sheet]:
    """The sheet, and the games whose rematch it is."""
    return Sheet.objects.filter(pk__in=RawSQL(_CHAIN, [sheet_id]))


def whole_chain(sheet: Sheet) -> list[Sheet]:
    """With its later rematches too, in the order of play."""
    chain = list(chain_up_to(sheet.pk).order_by("started_at"))
    while later := Sheet.objects.filter(previous=chain[-1]).first():
        chain.append(later)
    return chain


def played_out(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    """Those that a tally counts. A game that was ended before its first deal was never played."""
    return sheets.filter(finished=True, voided=False, deal_count__gt=0)


def series_of(sheets: QuerySet[Sheet], *, public: bool = False) -> dict[str, Any]:
    games = list(played_out(sheets).values_list("pk", flat=True))
    stints = Stint.objects.filter(sheet__in=games).order_by("player").values_list("player")
    sums = list(stints.annotate(Count("pk"), won=Count("pk", filter=Q(place=1)), total=Sum("halves")))
    players = Player.with_regulars.in_bulk([player for player, *_sums in sums])
    return {
        "games": len(games),
        "players": [
            {
                "name": shown_name(players[player], public=public),
                "games": count,
                "wins": wins,
                "points": as_number(halves),
            }
            for player, count, wins, halves in sums
        ],
    }


def series_before(sheet: Sheet, *, public: bool) -> dict[str, Any] | None:
    earlier: QuerySet[Sheet]
    if sheet.regulars:
        earlier = Sheet.objects.filter(table=sheet.table_id, started_at__lt=sheet.started_at)
    elif sheet.table_id is None and sheet.previous_id:
        earlier = chain_up_to(sheet.previous_id)
    else:
        return None
    return series_of(earlier, public=public)
