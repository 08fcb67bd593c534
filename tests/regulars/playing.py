import uuid
from datetime import timedelta

from league.actions.regulars.games import start_regulars_game
from league.actions.regulars.group import found_regulars
from league.actions.sheets.deals import record_places
from league.actions.writing import COMMAND
from league.queries.regulars.games import member_named
from league.queries.regulars.tally import balances, tally_of
from league.rules.options import options_for
from league.rules.stakes import settling


def regulars_of(*players, name="Montagsrunde", preset="hosn-obe", stake_cents=0, by=COMMAND, **options):
    players = players or ("Anna", "Bert", "Cilli")
    rules = options_for(preset, options)
    return found_regulars(
        name=name, preset=preset, options=rules, players=players, stake_cents=stake_cents, by=by
    )


def game_of(regulars, *players, days_ago=0):
    ago = timedelta(days=days_ago)
    return start_regulars_game(
        regulars=regulars, client_id=str(uuid.uuid4()), players=players, begun_ago=ago, by=COMMAND
    )


def finished_game(regulars, *players, places=None, days_ago=0):
    """Without `places`, they finish in the order in which they are named."""
    sheet = game_of(regulars, *players, days_ago=days_ago)
    places = places or range(1, len(players) + 1)
    return record_places(sheet=sheet, places=places, deal_id=str(uuid.uuid4()), by=COMMAND).record.sheet


def open_payments(regulars):
    return settling(balances(regulars, tally_of(regulars)))


def id_of(regulars, name):
    return member_named(regulars, name).pk


def tally(client, regulars):
    """By name: games, wins and the open balance, as the API has them."""
    players = client.get(f"/api/regulars/{regulars.key}").json()["players"]
    return {one["name"]: (one["games"], one["wins"], one["cents"]) for one in players}
