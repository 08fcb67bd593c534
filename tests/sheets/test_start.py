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


def test_similar_name_joins_the_league_only_when_asked_again(start):
    PlayerFactory(name="Sepp Müller")
    names, season = ("Sepp Mueller", *FIVE[:4]), SeasonFactory().slug
    page = start(*names, season=season).text
    assert "Ist Sepp Müller gemeint?" in page
    assert 'name="new" value="Sepp Mueller"' in page
    assert start(*names, season=season, new="Sepp Mueller").status_code == 302
    assert Player.objects.count() == 6


def test_name_of_two_players_needs_its_addition(start):
    PlayerFactory(name="Sepp", addition="jun.")
    PlayerFactory(name="Sepp", addition="sen.")
    assert "Sepp (jun.), Sepp (sen.)" in start("Sepp", "Anna").text
    assert start("Sepp (jun.)", "Sepp (sen.)").status_code == 302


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
