"""What a phone shows its owner: seat, gaps, outlook and career."""

import datetime

import pytest
from django.urls import reverse

from league.actions.match_days.money import set_prizes
from league.actions.results.holding import hold_results, release_results
from league.actions.seasons import close_season
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.models import Category, Season
from league.queries.match_days.players_view import hall_key
from league.rules.prizes import PrizePlan
from league.web.shared_copies import forget_copies
from tests.factories import UserFactory, entry
from tests.leagues import first_sheet, member, parts, played_day, small_season, words
from tests.tournaments import StagePlan, draw, play_round, sheets_of, tournament

pytestmark = pytest.mark.django_db
QUICK = {"tokens": 1, "swimming": False}


def view(client, day, hall=""):
    return client.get(reverse("everyones_view", args=[day.season.slug]), {"hall": hall}).json()


def outlook(client, season, name):
    page = client.get(reverse("season_player", args=[season.slug, member(name).pk]))
    return "".join(parts(page, "section", 'id="outlook"'))


def test_view_has_seats_from_the_draw_and_gaps_from_the_first_results(client):
    stages = StagePlan("Vorrunde", round_count=2, going_on=4), StagePlan("Finale", round_count=1)
    day, players = tournament(8, *stages, rules=QUICK, published=True)
    first = draw(day)
    seats = {
        str(stint.player_id): (sheet.table.number, stint.seat + 1)
        for sheet in sheets_of(first)
        for stint in sheet.stints.all()
    }
    assert {pk: (one["table"], one["seat"]) for pk, one in view(client, day)["players"].items()} == seats

    play_round(first)
    after = view(client, day)
    best, last = (after["players"][str(player.pk)] for player in (players[0], players[-1]))

    assert (after["goal"], best["rank"], best["reached"], "behind" in best) == ("Finale", 1, True, False)
    assert (last["rank"], last["next"], last["behind"], last["short"]) == (7, 5, "1", "2")


def test_held_results_stay_out_of_the_view_and_only_the_hall_sees_seats_and_prizes(client):
    day, players = tournament(4, StagePlan("Vorrunde", round_count=1), rules=QUICK, published=True)
    set_prizes(day=day, prizes=[PrizePlan(rank=1, cents=2000, thing="Speck")], by=COMMAND)
    hold_results(day=day, by=COMMAND)
    play_round(draw(day))

    assert view(client, day)["players"] == view(client, day, "guessed")["players"] == {}
    in_hall = view(client, day, hall_key(day))["players"]
    assert {key for one in in_hall.values() for key in one} == {"name", "table", "seat"}

    release_results(day=day, by=COMMAND)
    [prize] = view(client, day, hall_key(day))["players"][str(players[0].pk)]["prizes"]
    assert ("20" in prize, "Speck" in prize) == (True, True)
    assert "prizes" not in view(client, day)["players"][str(players[0].pk)]


@pytest.mark.parametrize("published", [True, False])
def test_projector_shows_the_code_of_a_published_evening(client, published):
    day, _players = tournament(4, published=published)
    client.force_login(UserFactory(admin=True))

    assert ('id="my-page"' in client.get(reverse("projector", args=[day.pk])).text) is published


def test_outlook_says_what_is_needed_and_leaves_out_held_days_and_hidden_chances(client):
    season = small_season(game_limit=20)
    played_day(season, {"Anna, Bert, Cilli": ["30*, 20, 8", "20*, 30, 8"] * 8})
    before = outlook(client, season, "Bert")
    hold_results(day=played_day(season, {"Anna, Bert": ["8*, Hosn"] * 3}), by=COMMAND)

    assert "4 Spiele stehen noch aus. Nötiger Schnitt, um Anna einzuholen (führt) 30,00 Erster" in before
    assert "%" in before
    assert outlook(client, season, "Bert") == before
    assert "Erster Platz außer Reichweite" in outlook(client, season, "Cilli")

    Season.objects.update(hides_chances=True)
    forget_copies()
    assert "Erster Platz noch offen" in outlook(client, season, "Bert")


def test_what_a_count_takes_over_from_the_last_follows_a_correction(client):
    season = small_season(slug="liga", game_limit=3)
    days = [played_day(season, {"Anna, Bert": ["30*, 20", "20*, 28"]}) for _ in range(3)]
    paths = "/seasons/liga/", "/seasons/liga/records/", f"/seasons/liga/players/{member('Bert').pk}/"

    def pages():
        return [client.get(path).text for path in paths]

    before = pages()
    correct_deal(
        deal=first_sheet(days[0]).deals.first(), entry=entry("8*, Hosn"), reason="Vertippt", by=COMMAND
    )
    taken_over = pages()
    forget_copies()

    assert taken_over == pages()
    assert all(one != other for one, other in zip(before, taken_over, strict=True))


def test_career_and_champions_count_only_what_is_over_and_public(client):
    won, running = (small_season(name=f"Liga {year}", starts_on=f"{year}-01-01") for year in (2020, 2999))
    played_day(won, {"Anna, Bert": ["Hosn, 20", "29*, 20"]})
    close_season(season=won, by=COMMAND)
    played_day(running, {"Anna, Bert": ["20*, 18"]}, date=datetime.date(2999, 1, 2))
    played_day(small_season(name="Geheim", published=False), {"Anna, Bert": ["30*, 18"]})

    career = words(client.get(reverse("career", args=[member("Anna").pk])).text)

    assert "Titel 1 Spiele 3" in career
    assert "Liga 2999 läuft noch 1 von 2" in career
    assert "Geheim" not in career
    assert parts(client.get(reverse("champions")), "ul", 'class="rows"') == ["Liga 2020 Anna"]


def test_a_rankings_download_is_that_ranking(client):
    season = small_season(slug="liga")
    member("Anna", "SV Au"), member("Berta", "SV Au", "Damen")
    played_day(season, {"Anna, Berta": ["30*, 20"]})

    def rows(chosen):
        assert f"standings.csv?ranking={chosen}" in client.get(f"/seasons/liga/?ranking={chosen}").text
        lines = client.get(f"/seasons/liga/standings.csv?ranking={chosen}").text.splitlines()
        return [line.split(";")[:2] for line in lines[1:]]

    assert (rows(Category.objects.get().pk), rows("clubs")) == ([["1", "Berta"]], [["1", "SV Au"]])
