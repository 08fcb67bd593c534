from dataclasses import replace
from datetime import timedelta

import pytest

from league.actions.writing import Actor
from league.basics.dates import evening_date
from league.models import Change, Player, Season, Sheet
from league.queries.sheets.sums import differences
from league.web.throttle import REGULARS_GAMES
from tests.factories import UserFactory, play
from tests.regulars.playing import finished_game, game_of, id_of, regulars_of, tally

pytestmark = pytest.mark.django_db


def post(client, path, **body):
    return client.post(path, body, content_type="application/json")


def start(client, regulars, *players, id="erste-partie", **more):
    return post(client, f"/api/regulars/{regulars.key}/sheets", id=id, players=players, **more)


def test_regulars_are_founded_played_and_tallied_through_the_api(client):
    client.force_login(UserFactory())
    founding = {"name": "Montag", "rules": "schnauz", "options": {}, "players": ["Anna", "Bert"]}
    founded = post(client, "/api/regulars", **founding, stake_cents=150)
    namesake = post(client, "/api/regulars", **founding)
    client.logout()
    path = f"/api/regulars/{founded.json()['key']}"

    first, again = (
        post(client, f"{path}/sheets", id="partie-eins", players=["bert", "Anna", "Cilli"]) for _ in "12"
    )
    post(
        client,
        f"/api/sheets/{first.json()['key']}/events",
        id="die-plaetze",
        event="places",
        places=[2, 1, 3],
    )

    assert [one.status_code for one in (founded, namesake, first, again)] == [201, 201, 201, 200]
    assert again.json()["key"] == first.json()["key"]
    assert client.get(path).json() == {
        "name": "Montag",
        "currency": "EUR",
        "players": [
            {"name": "Anna", "games": 1, "wins": 1, "points": 2, "cents": 300},
            {"name": "Bert", "games": 1, "wins": 0, "points": 1, "cents": -150},
            {"name": "Cilli", "games": 1, "wins": 0, "points": 0, "cents": -150},
        ],
        "payments": [
            {"from": "Bert", "to": "Anna", "cents": 150},
            {"from": "Cilli", "to": "Anna", "cents": 150},
        ],
    }
    assert (Player.objects.count(), Season.objects.count(), differences()) == (0, 0, [])


@pytest.mark.parametrize(
    "players", [["Anna"], ["Anna", "anna"], ["Anna", " "], ["Anna", 99999], ["Neu", "neu"]]
)
def test_game_with_impossible_players_is_refused_and_adds_no_name(client, players):
    regulars = regulars_of()

    answer = start(client, regulars, *players)

    assert (answer.status_code, Sheet.objects.count(), len(tally(client, regulars))) == (422, 0, 3)


def test_game_takes_no_player_of_other_regulars(client):
    regulars, others = regulars_of(), regulars_of("Dora", "Emil")

    assert start(client, regulars, "Anna", id_of(others, "Dora")).status_code == 422


def test_game_begun_without_a_signal_keeps_its_evening_its_rules_and_its_stake(client):
    regulars = regulars_of(stake_cents=200)
    as_begun = {"rules": "hosn-obe", "options": {"tokens": 5}, "stake_cents": 50}

    start(client, regulars, "Anna", "Bert", begun_seconds_ago=2 * 24 * 3600, **as_begun)

    sheet = Sheet.objects.get()
    assert (sheet.match_day.date, sheet.rules.tokens, sheet.stake_cents) == (
        evening_date() - timedelta(2),
        5,
        50,
    )


def test_only_finished_games_count_and_whoever_leaves_has_lost_the_stake(client):
    regulars = regulars_of(stake_cents=100, tokens=1, swimming=False)
    play(game_of(regulars, "Anna", "Bert", "Cilli"), "8, 20, 30")
    ended = game_of(regulars, "Anna", "Bert")
    post(client, f"/api/sheets/{ended.key}/events", id="zu-frueh-aus", event="end")
    left = game_of(regulars, "Anna", "Bert", "Cilli")
    post(client, f"/api/sheets/{left.key}/events", id="anna-geht", event="leave", seat=0)
    play(left, ", 8, 30")

    assert tally(client, regulars) == {"Cilli": (1, 1, 200), "Bert": (1, 0, -100), "Anna": (1, 0, -100)}


def test_plain_rematch_of_a_regulars_game_counts_with_the_stake_and_knows_the_evening_so_far(client):
    regulars = regulars_of(stake_cents=100)
    finished_game(regulars, "Bert", "Anna", days_ago=7)
    first = finished_game(regulars, "Anna", "Bert")

    rematch = post(client, f"/api/sheets/{first.key}/rematch").json()

    assert (rematch["regulars"], rematch["stake_cents"]) == (True, 100)
    assert rematch["series"] == {
        "games": 1,
        "players": [
            {"name": "Anna", "games": 1, "wins": 1, "points": 1},
            {"name": "Bert", "games": 1, "wins": 0, "points": 0},
        ],
    }


def test_games_of_regulars_without_an_account_are_throttled(client, monkeypatch):
    monkeypatch.setattr("league.api.regulars.REGULARS_GAMES", replace(REGULARS_GAMES, per_address=1))
    guests, members = regulars_of(by=Actor(Change.Via.VISITOR)), regulars_of()

    tries = [(guests, "partie-1"), (guests, "partie-1"), (guests, "partie-2"), (members, "partie-3")]

    assert [start(client, one, "Anna", "Bert", id=id).status_code for one, id in tries] == [
        201,
        200,
        429,
        201,
    ]
