"""The last column of the file of all deals adds up to the standings."""

import csv
from collections import Counter

import pytest

from league.actions.match_days.adjustments import give_adjustment
from league.actions.writing import COMMAND
from league.queries.results.standings import season_standings
from tests.leagues import member, played_day, small_season

pytestmark = pytest.mark.django_db


def two_days(**fields):
    season = small_season(**fields)
    played_day(
        season, {"Anna, Bert, Emil": ["28*, 20, 9", "-, 21*, 9", "30.5, 19*, 9"], "Cilli, Dora": ["10*, 11"]}
    )
    played_day(season, {"Anna, Bert": ["29*, 9", "27*, 8"]})
    return season


def hands_of(client, season):
    answer = client.get(f"/seasons/{season.slug}/deals.csv", headers={"Accept-Language": "en"})
    return list(csv.DictReader(answer.content.decode("utf-8-sig").splitlines(), delimiter=";"))


def halves_by_player(hands):
    halves = Counter()
    for hand in hands:
        halves[hand["Player"]] += 2 * float(hand["Points that count"].replace(",", "."))
    return dict(halves)


@pytest.mark.parametrize("limit", [1, 2, 3, 90])
@pytest.mark.parametrize(
    "counting", [{}, {"limit_per": "match_day"}, {"limit_per": "match_day", "best_days": 1}]
)
def test_column_adds_up_to_each_players_total(client, limit, counting):
    season = two_days(game_limit=limit, **counting)

    totals = {row.name: row.score.halves for row in season_standings(season, public=True)}

    assert halves_by_player(hands_of(client, season)) == totals


def test_hand_that_does_not_count_says_why(client):
    season = two_days(game_limit=2, limit_per="match_day", best_days=1)

    berts = [list(hand.values())[-2:] for hand in hands_of(client, season) if hand["Player"] == "Bert"]

    assert berts == [
        ["", "20"],
        ["", "22"],
        ["past the limit of games", "0"],
        *2 * [["match day dropped", "0"]],
    ]


def test_penalty_is_in_the_total_and_in_no_hand(client):
    season = two_days()
    give_adjustment(
        day=season.match_days.first(), player=member("Dora"), halves=-4, reason="spät", by=COMMAND
    )

    dora = next(row.score for row in season_standings(season, public=True) if row.name == "Dora")

    assert (halves_by_player(hands_of(client, season))["Dora"], dora.halves) == (22, 18)


@pytest.mark.parametrize(
    "fields", [{"preset": "hosn-obe"}, {"limit_per": "match_day", "place_halves": [6, 4]}]
)
def test_column_is_empty_where_places_earn_the_points(client, fields):
    assert {hand["Points that count"] for hand in hands_of(client, two_days(**fields))} == {""}
