import datetime

import pytest

from league.actions.corrections.merging import merge_players
from league.actions.corrections.privacy import set_short_name
from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.totals import Total, add_totals_sheet
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from tests.factories import organiser_of
from tests.leagues import first_sheet, member, parts, played_day, small_season, words

pytestmark = pytest.mark.django_db


def page_of(client, name):
    return client.get(f"/players/{member(name).pk}/")


def statement(page):
    return parts(page, "section", 'class="card statement"')


def test_player_page_shows_hands_knocks_penalties_and_uncounted_games_apart(client):
    season = small_season(game_limit=3)
    first = played_day(season, {"Anna, Bert": ["28*, 20", "Hosn, 17"]})
    second = played_day(season, {"Anna, Bert": ["20*, 25", "30*, 17"]})
    give_adjustment(day=second, player=member("Anna"), halves=-5, reason="Zu spät", by=COMMAND)

    page = page_of(client, "Anna")

    assert statement(page) == [
        "1. Spieltag 01.01.2020 Runde 1, Tisch 1 2 Spiele: 59 + 1 fürs Klopfen 60",
        "2. Spieltag 08.01.2020 Runde 1, Tisch 1 2 Spiele: 50 + 2 fürs Klopfen 52 1 überzähliges Spiel −31 "
        "Strafpunkte Zu spät −2½ Zählt für die Wertung 18½",
        "Alles zusammen Blattpunkte 79 Klopfpunkte 2 Straf- und Bonuspunkte an Spieltagen −2½ Punkte 78½ "
        "Spiele, die nicht zählen 1",
    ]
    assert parts(page, "p", 'class="progress"') == ["3 von 3 Spielen"]
    assert first_sheet(first).get_absolute_url() in page.text


def test_player_page_gives_each_charts_figures_as_text(client):
    season = small_season()
    played_day(season, {"Anna, Bert": ["20, Hosn"]})
    played_day(season, {"Anna, Bert": ["Hosn, 10"]})

    page = page_of(client, "Anna")

    [points], [ranks], [hands] = (
        parts(page, "section", f'id="{name}"') for name in ("points", "ranks", "hands")
    )
    assert points.endswith("Spiele Punkte Zum Schnitt 1 20 −3 2 51 +5")
    assert ranks.endswith("Nach Rang Spiele Punkte 1.1. 2. 1 20 8.1. 1. 2 51")
    assert hands.startswith(
        "Die Blätter Blätter 2 Hosn 1 Feuer 0 Wert Eigene Alle ≥ 31 50 % 50 % 30½ 0 % 0 %"
    )


def test_player_page_shows_points_for_places_and_dropped_days(client):
    season = small_season(limit_per="match_day", best_days=1, place_halves=[20, 12])
    played_day(season, {"Anna, Bert": ["20, Hosn"]})
    played_day(season, {"Anna, Bert": ["Hosn, 10"]})

    assert statement(page_of(client, "Anna")) == [
        "1. Spieltag 01.01.2020 Runde 1, Tisch 1 1 Spiel 20 Rang 2 am Spieltag bringt 6 Streichresultat 6",
        "2. Spieltag 08.01.2020 Runde 1, Tisch 1 1 Spiel 31 Rang 1 am Spieltag bringt 10 "
        "Zählt für die Wertung 10",
        "Alles zusammen Für Ränge an Spieltagen 10 Punkte 10 Spiele, die nicht zählen 1",
    ]


def test_player_page_says_that_totals_only_sheets_are_left_out(client):
    day = played_day(small_season(), {"Anna, Bert": ["Hosn, 20"]})
    add_totals_sheet(
        day=day, lines=[(member("Anna"), Total(2, 80)), (member("Bert"), Total(2, 90))], by=COMMAND
    )

    page = page_of(client, "Anna")

    assert (
        statement(page)[-1]
        == "Alles zusammen Blattpunkte 31 Klopfpunkte 0 Listen nur mit Summen 40 Punkte 71"
    )
    assert "Sie fehlt in den Zahlen zu Blättern und Klopfern." in words(page.text)


def test_player_page_is_of_the_newest_season_that_the_reader_may_see(client):
    for year, published in ((2020, True), (2021, True), (2022, False)):
        season = small_season(name=f"Liga {year}", starts_on=datetime.date(year, 1, 1), published=published)
        played_day(season, {"Anna, Bert": ["Hosn, 20"]})

    assert parts(page_of(client, "Anna"), "p", 'class="chips"') == ["Liga 2021 Liga 2020"]
    client.force_login(organiser_of(season))
    assert parts(page_of(client, "Anna"), "nav", 'class="crumbs"') == ["Liga 2022"]


def test_player_without_a_public_result_has_no_public_page(client):
    season = small_season(slug="liga")
    played_day(season, {"Anna, Aushilfe": ["Hosn, 20"]}, unranked=[member("Aushilfe").pk])
    held = played_day(season, {"Anna, Bert": ["29*, 20"]})
    give_adjustment(day=held, player=member("Anna"), halves=-5, reason="Zu spät", by=COMMAND)
    hold_results(day=held, by=COMMAND)

    assert [page_of(client, name).status_code for name in ("Aushilfe", "Bert", "Neu")] == [404] * 3
    assert client.get(f"/seasons/liga/players/{member('Bert').pk}/").status_code == 404
    assert client.get("/players/99999999999999999999/").status_code == 404
    page = page_of(client, "Anna").text
    assert [secret in page for secret in ("Bert", "Zu spät", str(first_sheet(held).public_id))] == [False] * 3
    client.force_login(organiser_of(season))
    assert page_of(client, "Neu").status_code == 200


def test_merged_players_addresses_lead_to_the_kept_one(client):
    season = small_season(slug="liga")
    played_day(season, {"Ana, Bert": ["Hosn, 20"]})
    played_day(season, {"Anna, Bert": ["Hosn, 20"]})
    old, kept = member("Ana"), member("Anna")
    merge_players(duplicate=old, into=kept, reason="Dieselbe", by=COMMAND)

    for start in ("/players", "/seasons/liga/players"):
        assert client.get(f"{start}/{old.pk}/").url == f"{start}/{kept.pk}/"
    assert client.get(f"/api/players/{old.pk}").json() == {"id": kept.pk, "name": "Anna", "seasons": ["liga"]}


def test_player_page_hides_a_name_in_reasons_and_duels(client):
    day = played_day(small_season(), {"Anna, Bert Huber": ["Hosn, 20"]})
    give_adjustment(day=day, player=member("Anna"), halves=-2, reason="Streit mit Bert Huber", by=COMMAND)
    set_short_name(player=member("Bert Huber"), short_name="B. H.", by=COMMAND)

    page = page_of(client, "Anna").text

    assert ("Huber" in page, page.count("B. H.")) == (False, 2)
