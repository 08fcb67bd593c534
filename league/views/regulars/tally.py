"""The regulars' own page, their list of games, and their download."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from league.actions.regulars.games import set_game_counts
from league.actions.regulars.money import settle, take_back_settlement
from league.basics.dates import evening_date
from league.models import Season
from league.queries.regulars.download import regulars_grids
from league.queries.regulars.games import games_of, latest_games, names_of, newest_games, settlements_of
from league.queries.regulars.tally import balances, for_phones
from league.rules.stakes import Payment, settling
from league.rules.tally import Period, RunningTally, Total
from league.views.base.organising import as_id, form_page, refusal_as_message
from league.views.sheets.table import blank_table_page
from league.views.sheets.table_offline import with_release
from league.views.transfer.exports import spreadsheet
from league.web.access import actor, regulars_for_player, regulars_for_reader
from league.web.caching import fresh_page
from league.web.regulars import current_tally

GAMES_A_PAGE = 30
NEWEST_GAMES = 3
NEWEST_PAYMENTS = 10
# Of more than these, the most frequent players are compared.
MOST_RIVALS = 8


class TallyRow(NamedTuple):
    rank: int
    name: str
    total: Total


@require_safe
@fresh_page
def tally(request: HttpRequest, key: str) -> HttpResponse:
    regulars = regulars_for_reader(key)
    counted = current_tally(regulars)
    players = names_of(regulars)
    names = {player.pk: player.name for player in players}
    games = latest_games(regulars, NEWEST_GAMES)
    context = {
        "regulars": regulars,
        "key": key,
        "may_play": key == regulars.key,
        "games": games,
        **_periods(counted, names, evening_date()),
        **_rivals(counted, names),
        **_money(regulars, counted, names),
    }
    if key != regulars.key:
        return render(request, "regulars/watch.html", context)
    context |= blank_table_page(request, regulars.rules)
    context["group"] = for_phones(regulars, players, games[0] if games else None)
    return with_release(render(request, "regulars/play.html", context))


def _rows(period: Period, names: Mapping[int, str]) -> list[TallyRow]:
    return [TallyRow(rank, names[player], period.totals[player]) for rank, player in period.ranked()]


def _periods(counted: RunningTally, names: Mapping[int, str], tonight: date) -> dict[str, Any]:
    periods = {
        "evening": counted.last_evening,
        "year": counted.years.get(tonight.year, Period()),
        "all_time": counted.all_time,
    }
    champions = [
        (year, [row for row in _rows(period, names) if row.rank == 1])
        for year, period in sorted(counted.years.items(), reverse=True)
        if year < tonight.year
    ]
    shown = {name: {"games": one.games, "rows": _rows(one, names)} for name, one in periods.items()}
    return {**shown, "tonight": tonight, "last_date": counted.last_date, "champions": champions}


def _rivals(counted: RunningTally, names: Mapping[int, str]) -> dict[str, Any]:
    totals, ahead = counted.all_time.totals, counted.ahead
    rivals = sorted(totals, key=lambda one: -totals[one].games)[:MOST_RIVALS]
    duels = [
        (
            names[one],
            [(names[other], ahead[one, other], ahead[other, one]) for other in rivals if other != one],
        )
        for one in rivals
    ]
    return {"duels": duels}


def _money(regulars: Season, counted: RunningTally, names: Mapping[int, str]) -> dict[str, Any]:
    open_cents = balances(regulars, counted)
    return {
        "has_stakes": any(total.cents for total in counted.all_time.totals.values()),
        "balances": [(names[player], cents) for player, cents in open_cents.most_common() if cents],
        "payments": [(one, names[one.payer], names[one.payee]) for one in settling(open_cents)],
        "settlements": list(settlements_of(regulars)[:NEWEST_PAYMENTS]),
    }


@require_POST
def money(request: HttpRequest, key: str) -> HttpResponse:
    regulars, by = regulars_for_player(key), actor(request, at_table=True)
    with refusal_as_message(request):
        if "take_back" in request.POST:
            take_back_settlement(regulars=regulars, settlement_id=as_id(request.POST["take_back"]), by=by)
        else:
            payment = Payment(*(as_id(request.POST.get(field)) for field in Payment._fields))
            settle(regulars=regulars, payment=payment, by=by)
        return redirect(f"{regulars.get_absolute_url()}?settled#money")
    return redirect(regulars)


@form_page
def games(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        own = games_of(regulars_for_player(key))
        sheet = get_object_or_404(own, pk=as_id(request.POST.get("void") or request.POST.get("restore")))
        set_game_counts(sheet=sheet, counts="restore" in request.POST, by=actor(request, at_table=True))
        return redirect(f"{request.get_full_path()}#game-{sheet.pk}")
    regulars = regulars_for_reader(key)
    page = Paginator(newest_games(regulars), GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"regulars": regulars, "key": key, "may_play": key == regulars.key, "page": page}
    return render(request, "regulars/games.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def download(request: HttpRequest, key: str, extension: str) -> HttpResponse:
    regulars = regulars_for_player(key)
    return spreadsheet(regulars_grids(regulars), extension, regulars.name, _("All games"))
