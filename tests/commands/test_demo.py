from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from league.basics.refusals import Refused
from league.demo.names import invented_names
from league.models import Deal, MatchDay, Season, Stint
from league.queries.results.standings import season_standings
from tests.factories import SeasonFactory, season_sheet

pytestmark = pytest.mark.django_db


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=output)
    return output.getvalue()


@pytest.mark.parametrize("players", [1, 7, 11])
def test_demo_gives_each_player_90_games(players):
    assert "erfunden" in run("demo", "--players", players)
    rows = season_standings(Season.objects.get(slug="demo", published=True, invented=True), public=True)
    assert [row.score.games for row in rows] == [90] * players
    assert all(row.score.knocks and row.score.hosn and row.score.average > 22 for row in rows)
    assert "Alle Summen stimmen" in run("verify")


def test_newest_demo_season_has_the_slug_demo():
    run("demo", "--players", 5, "--seasons", 2)
    older, newest = Season.objects.order_by("starts_on")
    assert (older.closed, newest.closed, newest.slug) == (True, False, "demo")


@pytest.mark.parametrize("players", [2, 13])
def test_demo_tournament_is_played_to_its_last_prize(client, players):
    assert "erfunden" in run("demo", "--kind", "tournament", "--players", players, "--seasons", 2)

    day = MatchDay.objects.get(season__slug="demo", season__kind="tournament", season__invented=True)
    rows = season_standings(day.season, public=True)
    assert [(row.score.rank, row.stage) for row in rows[:2]] == [(1, "Finale"), (2, "Finale")]
    assert (len(rows), day.fee_payments.count(), day.prizes.exists()) == (players, players, True)
    assert players == 2 or any(row.score.decided_by == "play_off" for row in rows)
    assert "Bisherige Sieger" in client.get("/").text
    assert "Alle Summen stimmen" in run("verify")


def test_demo_leaves_a_site_in_use_alone():
    season = SeasonFactory()
    with pytest.raises(Refused, match="leeren Datenordner"):
        run("demo")
    assert list(Season.objects.all()) == [season]


def test_demo_refuses_no_players():
    with pytest.raises(CommandError, match="1 bis"):
        run("demo", "--players", 0)


def test_invented_names_never_repeat():
    assert len(set(invented_names(10_000, Random(1)))) == 10_000


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Stint.objects.filter(seat=1).update(halves=1),
        lambda: Deal.objects.update(hands=["28", "21", "19", "27", "30"]),
    ],
)
def test_verify_names_a_sum_that_differs(damage):
    season_sheet(SeasonFactory(), "28*, 20, 19, 27, 30")
    damage()
    errors = StringIO()
    with pytest.raises(CommandError, match="Mit Abweichung: 1"):
        call_command("verify", stderr=errors)
    assert "Bert: Gespeichert ist halves" in errors.getvalue()
