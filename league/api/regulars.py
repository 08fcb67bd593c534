"""A table of regulars. Its key is all the permission that it takes."""

from datetime import timedelta
from typing import Annotated, Any

from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema
from ninja.security import django_auth
from pydantic import Field, StrictInt, StrictStr

from league.actions.regulars.games import game_id, start_regulars_game
from league.actions.regulars.group import found_regulars
from league.actions.writing import TABLE_LINK
from league.api.sheets import CLIENT_ID, started
from league.basics.amounts import Currency
from league.models import Season, Sheet
from league.queries.regulars.games import is_guests, names_of
from league.queries.regulars.tally import balances
from league.rules.halves import as_number
from league.rules.options import options_for
from league.rules.stakes import settling
from league.rules.tally import Total
from league.web.access import actor, regulars_for_player, regulars_for_reader
from league.web.regulars import current_tally
from league.web.throttle import REGULARS_GAMES

router = Router(tags=["regulars"])
LONGEST_WAIT = timedelta(days=366)


class NewRegulars(Schema):
    name: StrictStr
    rules: StrictStr = "hosn-obe"
    options: dict[str, Any] | None = None
    players: list[StrictStr] = Field(max_length=100)
    stake_cents: StrictInt | None = None
    currency: Currency = Currency.EUR


class NewGame(Schema):
    id: StrictStr = Field(pattern=CLIENT_ID)
    players: list[StrictStr | Annotated[StrictInt, Field(ge=0, lt=2**31)]] = Field(
        max_length=50, description="Names or ids, by seat."
    )
    first_dealer: StrictInt = 0
    rules: StrictStr | None = Field(None, description="These four are for a game begun without a signal.")
    options: dict[str, Any] | None = None
    stake_cents: StrictInt | None = None
    begun_seconds_ago: StrictInt = Field(0, ge=0)


@router.post("/regulars", auth=django_auth)
def post_regulars(request: HttpRequest, body: NewRegulars) -> JsonResponse:
    regulars = found_regulars(
        name=body.name,
        preset=body.rules,
        options=options_for(body.rules, body.options),
        players=body.players,
        stake_cents=body.stake_cents or 0,
        currency=body.currency,
        by=actor(request),
    )
    return JsonResponse(
        {"key": regulars.key, "watch_key": regulars.watch_key, **_tally(regulars)}, status=201
    )


@router.get("/regulars/{slug:key}")
def get_regulars(request: HttpRequest, key: str) -> JsonResponse:
    """The key of the read-only link will do."""
    return JsonResponse(_tally(regulars_for_reader(key)), headers={"Cache-Control": "private, no-cache"})


@router.post("/regulars/{slug:key}/sheets")
def post_regulars_sheet(request: HttpRequest, key: str, body: NewGame) -> JsonResponse:
    regulars = regulars_for_player(key)
    is_new = not Sheet.objects.filter(public_id=game_id(regulars, body.id)).exists()
    is_throttled = is_new and is_guests(regulars)
    if is_throttled:
        REGULARS_GAMES.require(request)
    sheet = start_regulars_game(
        regulars=regulars,
        client_id=body.id,
        players=body.players,
        first_dealer=body.first_dealer,
        rules=(body.rules, options_for(body.rules, body.options)) if body.rules else None,
        stake_cents=body.stake_cents,
        begun_ago=timedelta(seconds=min(body.begun_seconds_ago, LONGEST_WAIT.total_seconds())),
        by=TABLE_LINK,
    )
    if is_throttled:
        REGULARS_GAMES.count(request)
    return started(sheet, status=201 if is_new else 200)


def _tally(regulars: Season) -> dict[str, Any]:
    tally = current_tally(regulars)
    open_cents = balances(regulars, tally)
    names = {player.pk: player.name for player in names_of(regulars)}
    ranks = {player: rank for rank, player in tally.all_time.ranked()}
    players = []
    for player in sorted(names, key=lambda one: ranks.get(one, len(names) + 1)):
        total = tally.all_time.totals.get(player, Total())
        sums = {"games": total.games, "wins": total.wins, "points": as_number(total.halves)}
        players.append({"name": names[player], **sums, "cents": open_cents[player]})
    payments = [
        {"from": names[payer], "to": names[payee], "cents": cents}
        for payer, payee, cents in settling(open_cents)
    ]
    return {"name": regulars.name, "currency": regulars.currency, "players": players, "payments": payments}
