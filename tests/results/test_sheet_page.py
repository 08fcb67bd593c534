import pytest

from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.match_days.seating import substitute
from league.actions.match_days.totals import Total, add_totals_sheet
from league.actions.sheets.deal_changes import correct_deal, void_deal
from league.actions.writing import COMMAND
from league.models import Sheet
from tests.factories import MatchDayFactory, entry, friendly_sheet, organiser_of, play, season_sheet
from tests.leagues import first_sheet, member, parts, played_day, small_season, words

pytestmark = pytest.mark.django_db


def result(page):
    return parts(page, "tr", 'id="stint-')


def deals(page):
    return parts(page, "tr", 'id="deal-')


def deal_page(client, sheet, number):
    return client.get(f"{sheet.get_absolute_url()}deals/{sheet.deals.get(number=number).pk}/")


def test_points_sheet_shows_hands_knocks_substitutes_and_uncounted_games_apart(client):
    sheet = season_sheet(small_season(game_limit=2), "28*, HA HK H9, -", players=["Anna", "Bert", "Cilli"])
    substitute(sheet=sheet, leaving=member("Bert"), player=member("Dora"), by=COMMAND)
    play(sheet, "?20, 30.5, 17", "Hosn, 9, 25*")

    page = client.get(sheet.get_absolute_url())

    assert result(page) == [
        "1 Anna 1 Spiel ist überzählig: 49 Punkte zählen. 3 80",
        "2 Cilli 2 43",
        "3 Dora ab Spiel 2 dabei 2 39½",
        "4 Bert nach Spiel 1 gegangen 1 30",
    ]
    assert deals(page) == ["1 28 geklopft +1 30 –", "2? 20 30½ 17", "3 (31) Hosn 9 25 geklopft +1"]
    assert words(page.text.partition("<tfoot>")[2]).startswith(
        "Blatt 79 30 39½ 42 Klopf. 1 0 0 1 Σ 80 30 39½ 43"
    )
    assert (sheet.key in page.text, sheet.watch_key in page.text) == (False, False)


def test_points_sheet_has_a_subtotal_every_ten_deals(client):
    sheet = first_sheet(played_day(small_season(), {"Anna, Bert": ["20*, 30.5"] * 20}))

    assert parts(client.get(sheet.get_absolute_url()), "tr", 'class="subtotal" id') == ["Σ 210 305"]


def test_sheet_opens_down_to_its_cards(client):
    sheet = season_sheet(small_season(), "Hosn, 20", "28*, HA HK H9", players=["Anna", "Bert"])

    page = deal_page(client, sheet, 2)

    assert parts(page, "ul", 'class="showdown"') == [
        "Anna 28 geklopft +1 Σ 60 Bert 30 A K 9 hat gegeben Σ 50"
    ]
    assert 'aria-label="Herz Sau"' in page.text
    assert deals(client.get(sheet.get_absolute_url(), {"cards": 1}))[1] == "2 28 geklopft +1 A K 9 30"


def test_token_game_shows_who_paid_and_what_a_correction_changed(client):
    season = small_season("hosn-obe", {"tokens": 1})
    rows = ["20, 25, 30", "28, 25, 30", "28, 25, 30", "20, , 30"]
    sheet = season_sheet(season, *rows, players=["Anna", "Bert", "Cilli"])
    assert deals(client.get(sheet.get_absolute_url())) == [
        "1 20 25 30",
        "2 28 25 30",
        "3 28 25 draußen 30",
        "4 20 draußen 30",
    ]

    correct_deal(deal=sheet.deals.get(number=2), entry=entry("24, 25, 30"), reason="Vertippt", by=COMMAND)

    page = client.get(sheet.get_absolute_url())
    assert deals(page)[1:] == ["2 ✎ 24 draußen 25 30", "3 28 zählt nicht 25 30", "4 20 zählt nicht ∅ 30"]
    assert result(page) == ["– Bert –", "– Cilli 1 –", "3 Anna draußen –"]
    assert page.text.count('aria-label="schwimmt"') == 3
    assert "Vertippt" in deal_page(client, sheet, 2).text
    assert "In diesem Spiel hat niemand gezahlt." in deal_page(client, sheet, 4).text


def test_sheet_marks_fillers_and_dropped_days(client):
    season = small_season(limit_per="match_day", best_days=1)
    day = played_day(season, {"Anna, Bert": ["20, Hosn"]}, unranked=[member("Bert").pk])
    played_day(season, {"Anna, Cilli": ["Hosn, 20"]})

    page = client.get(first_sheet(day).get_absolute_url())

    assert result(page) == [
        "1 Bert Aushilfe, außer Wertung 1 31",
        "2 Anna Dieser Spieltag ist ein Streichresultat. 1 20",
    ]
    assert f"/players/{member('Bert').pk}/" not in page.text


def test_totals_only_sheet_says_that_it_has_no_deals(client):
    lines = [(member("Anna"), Total(30, 1501)), (member("Bert"), Total(30, 1600))]
    sheet = add_totals_sheet(day=MatchDayFactory(season=small_season()), lines=lines, by=COMMAND)

    page = client.get(sheet.get_absolute_url())

    assert result(page) == ["1 Bert 30 800", "2 Anna 30 750½"]
    assert "eingetragen sind nur die Summen" in page.text


def test_deal_offers_an_objection_until_the_deadline_and_a_correction_to_organisers(client):
    season = small_season()
    old = first_sheet(played_day(season, {"Anna, Bert": ["Hosn, 20"]}))
    new = season_sheet(season, "Hosn, 20", players=["Anna", "Bert"])

    def offers(sheet):
        page = deal_page(client, sheet, 1).text
        return "/object/" in page, "/organise/sheets/" in page

    assert [offers(old), offers(new)] == [(False, False), (True, False)]
    client.force_login(organiser_of(season))
    assert offers(old) == (False, True)


def test_deal_is_not_found_once_voided_or_under_another_sheet(client):
    season = small_season()
    sheet, other = (season_sheet(season, "Hosn, 20", players=["Anna", "Bert"]) for _ in range(2))
    deal = sheet.deals.get()
    assert client.get(f"{other.get_absolute_url()}deals/{deal.pk}/").status_code == 404

    void_deal(deal=deal, reason="Doppelt", by=COMMAND)

    assert client.get(f"{sheet.get_absolute_url()}deals/{deal.pk}/").status_code == 404


def test_voided_sheet_is_only_for_who_may_correct_it(client):
    sheet = season_sheet(small_season(), "Hosn, 20", players=["Anna", "Bert"])
    void_sheet(sheet=sheet, reason="Doppelt", by=COMMAND)
    assert client.get(sheet.get_absolute_url()).status_code == 404

    client.force_login(organiser_of(sheet.season))

    assert "Gestrichen: Diese Liste zählt nicht" in client.get(sheet.get_absolute_url()).text


def test_friendly_game_is_public_only_once_shared(client):
    sheet = friendly_sheet("20, 25, 30")
    assert client.get(sheet.get_absolute_url()).status_code == 404

    Sheet.objects.update(shared=True)

    assert result(client.get(sheet.get_absolute_url())) == ["– Anna 2 –", "– Bert 3 –", "– Cilli 3 –"]


def test_player_without_a_game_has_no_rank(client):
    sheet = season_sheet(small_season(), "28*, 20, -", players=["Anna", "Bert", "Cilli"])

    assert result(client.get(sheet.get_absolute_url())) == ["1 Anna 1 29", "2 Bert 1 20", "– Cilli 0 0"]
