"""The regulars' tally, their open balances, and what their phones need to begin the next game."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import Any

from django.db.models import Count, Max, QuerySet, Sum
from django.urls import reverse

from league.basics.dates import evening_date
from league.models import Player, Season, Settlement, Sheet
from league.queries.regulars.games import finished_games, games_of
from league.queries.sheets.series import series_of
from league.rules.tally import RunningTally


def _added(tally: RunningTally, sheets: QuerySet[Sheet]) -> RunningTally:
    for game in finished_games(sheets):
        tally.add(*game)
    return tally


def _before(regulars: Season, evening: date) -> QuerySet[Sheet]:
    return games_of(regulars).filter(table__round__match_day__date__lt=evening)


def earlier_version(regulars: Season, evening: date) -> tuple[Any, ...]:
    """Changes with any write to a game before that evening. Read it before those games."""
    return (evening, *_before(regulars, evening).aggregate(Count("pk"), Max("revision")).values())


def earlier_tally(regulars: Season, evening: date) -> RunningTally:
    return _added(RunningTally(), _before(regulars, evening))


def tally_of(
    regulars: Season, earlier: Callable[[Season, date], RunningTally] = earlier_tally
) -> RunningTally:
    """A reader may give an `earlier` that keeps its answer, so that only tonight's games are read."""
    tonight = evening_date()
    latest = games_of(regulars).filter(table__round__match_day__date__gte=tonight)
    return _added(earlier(regulars, tonight).copy(), latest)


def balances(regulars: Season, tally: RunningTally) -> Counter[int]:
    """By player: what they are still to get, or to pay if it is negative."""
    open_cents = Counter({player: total.cents for player, total in tally.all_time.totals.items()})
    made = Settlement.objects.filter(payer__season=regulars, taken_back=False)
    for payer, payee, cents in made.values_list("payer__player", "payee__player").annotate(Sum("cents")):
        open_cents[payer] += cents
        open_cents[payee] -= cents
    return open_cents


def for_phones(regulars: Season, players: list[Player], last: Sheet | None) -> dict[str, Any]:
    """What `table/queue/regulars.js` calls a group. `last` is the first of `newest_games`."""
    return {
        "slug": regulars.slug,
        "name": regulars.name,
        "page": regulars.get_absolute_url(),
        "api": reverse("api:get_regulars", args=[regulars.key]),
        "worker": reverse("regulars_worker"),
        "rules": regulars.preset,
        "options": regulars.rules.as_json(),
        "stake_cents": regulars.stake_cents,
        "members": [{"player": one.pk, "name": one.name} for one in players if not one.anonymised],
        "removed": [one.pk for one in players if one.anonymised],
        "last": last and _last_game(last),
    }


def _last_game(sheet: Sheet) -> dict[str, Any]:
    return {
        "started_at": sheet.started_ms,
        "first_dealer": sheet.first_dealer,
        "stints": [
            {"player": one.player_id, "seat": one.seat, "last_deal": one.last_deal}
            for one in sheet.stints.all()
        ],
        "series": series_of(Sheet.objects.filter(table=sheet.table_id)),
    }
