import re

import pytest

from league.actions.sheets.links import replace_table_link
from league.actions.writing import COMMAND
from league.models import Player, Sheet, SiteSettings
from tests.factories import FIVE, PlayerFactory, SeasonFactory, UserFactory, friendly_sheet

pytestmark = pytest.mark.django_db


@pytest.fixture
def start(client):
    client.force_login(UserFactory())

    def start(*names, **fields):
        rows = {f"player{row}": name for row, name in enumerate(names)}
        return client.post("/new/", {"rules-preset": "hosn-obe", "token": "abc", **rows, **fields})

    return start


def seated():
    return [(stint.player.name, stint.player.is_guest) for stint in Sheet.objects.get().stints.all()]


def test_friendly_sheet_seats_members_and_guests_with_house_rules(start):
    PlayerFactory(name="Resi Huber")
    answer = start("resi  huber", "", "Gast", dealer="2", **{"rules-tokens": "5", "rules-swimming": "false"})
    sheet = Sheet.objects.get()
    assert answer.url == sheet.table_url
    assert seated() == [("Resi Huber", False), ("Gast", True)]
    assert (sheet.first_dealer, sheet.rules.tokens, sheet.rules.swimming, sheet.table) == (1, 5, False, None)


def test_season_sheet_takes_the_seasons_rules_and_adds_new_players(start):
    season = SeasonFactory()
    start(*FIVE, season=season.slug, deals="30", **{"rules-knock_bonus": "5"})
    sheet = Sheet.objects.get()
    assert (sheet.season, sheet.rules.deals, sheet.rules.knock_bonus) == (season, 30, 1)
    assert seated() == [(name, False) for name in FIVE]


def test_form_sent_twice_starts_one_sheet(start):
    assert start("Anna", "Bert").url == start("Anna", "Bert").url != start("Anna", "Cilli").url
    assert Sheet.objects.count() == 2


def answers(page):
    return re.findall(r'name="player0_is" value="([^"]*)"([^>]*checked)?', page.text)


@pytest.mark.parametrize(("answer", "first"), [(0, "Sepp Mayr"), (1, "Sepp Meier")])
def test_similar_name_is_asked_about_until_there_is_an_answer(start, answer, first):
    PlayerFactory(name="Sepp Mayr")
    names, season = ("Sepp Meier", *FIVE[1:]), SeasonFactory().slug
    start(*names, season=season)
    offered = answers(start(*names, season=season))
    assert ([checked for _value, checked in offered], Sheet.objects.count()) == (["", ""], 0)

    start("Sepp Maier", *names[1:], season=season, player0_is=offered[answer][0])
    assert Sheet.objects.count() == 0

    start(*names, season=season, player0_is=offered[answer][0])
    assert seated()[0] == (first, False)


def test_name_of_two_players_is_asked_about(start):
    PlayerFactory(name="Sepp")
    PlayerFactory(name="Sepp", addition="jun.")
    assert len(answers(start("Sepp", "Anna"))) == 2
    assert start("Sepp (jun.)", "Anna").status_code == 302


def test_with_a_season_running_the_purpose_is_asked_and_not_guessed(client, start):
    start(*FIVE, season=SeasonFactory().slug)
    assert not re.search(r'name="season"[^>]*checked', client.get("/new/").text)
    assert "ob diese Liste für eine Saison zählt" in start("Anna", "Bert").text
    assert start("Anna", "Bert", season="").status_code == 302


@pytest.mark.parametrize(
    ("names", "fields", "words"),
    [
        (["Anna"], {}, "nicht für 1"),
        (["Anna", "anna"], {}, "zweimal"),
        (["Anna", "Bert"], {"dealer": "5"}, "Geber"),
        (["Anna", "Bert"], {"rules-max_players": "11"}, "2–9"),
        (["Anna", "Bert"], {"rules-preset": "skat"}, "gültige Auswahl"),
        (["Anna", "Bert"], {"season": "keine"}, "gültige Auswahl"),
        (["Anna", "B" * 120], {}, "zu lang"),
    ],
)
def test_refused_form_keeps_the_names_and_stores_nothing(start, names, fields, words):
    page = start(*names, **fields).text
    assert words in page
    assert 'value="Anna"' in page
    assert (Sheet.objects.count(), Player.objects.count()) == (0, 0)


@pytest.mark.parametrize("shut", [{"closed": True}, {"open_to_scorekeepers": False}, {"published": False}])
def test_scorekeeper_cannot_start_in_a_season_that_is_shut(start, shut):
    assert start(*FIVE, season=SeasonFactory(**shut).slug).status_code == 200
    assert Sheet.objects.count() == 0


def test_my_sheets_lists_only_my_own(client, start):
    other = friendly_sheet()
    own = start("Anna", "Bert").url
    page = client.get("/sheets/").text
    assert (own in page, other.key in page) == (True, False)


def test_visitors_start_only_where_the_site_allows_it_and_only_so_often(client):
    PlayerFactory(name="Resi Huber")
    form = {"rules-preset": "hosn-obe", "player0": "Resi Huber", "player1": "Bert"}
    assert client.post("/new/", form).url == "/accounts/login/?next=/new/"
    SiteSettings.objects.create(guests_may_start=True)
    assert "Resi" not in client.get("/new/").text
    statuses = [client.post("/new/", form).status_code for _ in range(30)]
    assert (statuses[0], statuses[-1]) == (302, 429)
    assert Sheet.objects.count() == statuses.count(302)
    assert not Player.objects.members().get().stints.exists()


def test_my_sheets_does_not_hand_out_a_replaced_link(client, start):
    assert start(*FIVE, season=SeasonFactory().slug).url in client.get("/sheets/").text
    replace_table_link(sheet=Sheet.objects.get(), by=COMMAND)
    assert Sheet.objects.get().key not in client.get("/sheets/").text
