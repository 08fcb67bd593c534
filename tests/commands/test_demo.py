from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from league.basics.refusals import Refused
from league.demo.names import invented_names
from league.models import Deal, Season, Stint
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
