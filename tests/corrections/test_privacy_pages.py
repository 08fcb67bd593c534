import pytest
from django.urls import reverse

from league.actions.corrections.objections import raise_objection
from league.actions.match_days.check_in import check_in
from league.actions.sheets.deal_changes import note_deal
from league.actions.writing import COMMAND
from league.models import Adjustment, Change, Objection, Player
from tests.corrections.steps import filled_in, text_of
from tests.factories import (
    FIVE,
    ClubFactory,
    PlayerFactory,
    SeasonFactory,
    UserFactory,
    friendly_sheet,
    organiser_of,
    season_sheet,
)
from tracker.accounts.actions import change_account

pytestmark = pytest.mark.django_db


@pytest.fixture
def franz():
    return PlayerFactory(name="Franz Huber", club=ClubFactory(name="Musterdorf"))


@pytest.fixture
def guest():
    return friendly_sheet("20, 21*, 18", players=["Huber Franz", "Anna", "Bert"]).stints.first().player


def names():
    return [player.public_name for player in Player.objects.filter(name__contains="Huber").order_by("pk")]


def test_short_name_is_set_for_the_ticked_guests_too_and_removed_again(admin_client, franz, guest):
    page = reverse("player_privacy", args=[franz.pk])
    assert admin_client.get(page).context["form"]["guests"].value() == [guest.pk]

    admin_client.post(page, {"short_name": "F. H.", "guests": [guest.pk]})
    assert names() == ["F. H.", "F. H."]

    admin_client.post(page, {"short_name": ""})
    assert names() == ["Franz Huber", "F. H."]


def test_organiser_neither_sees_nor_changes_guests(client, franz, guest):
    client.force_login(organiser_of())
    page = reverse("player_privacy", args=[franz.pk])

    assert "Huber Franz" not in client.get(page).text
    assert client.post(page, {"short_name": "F. H.", "guests": [guest.pk]}).status_code == 200
    assert names() == ["Franz Huber", "Huber Franz"]


def test_organiser_cannot_uncover_a_name_in_someone_elses_season(client):
    player, own = PlayerFactory(name="Franz Huber", short_name="F. H."), SeasonFactory()
    for season in (own, SeasonFactory()):
        season_sheet(season, players=[player, *FIVE[1:]])
    client.force_login(organiser_of(own))
    page = reverse("player_privacy", args=[player.pk])

    assert "einen Admin" in client.get(page).text
    assert (client.post(page, {"short_name": ""}).status_code, names()) == (403, ["F. H."])


def test_anonymise_needs_the_tick_and_may_be_sent_twice(admin_client, franz, guest):
    page = reverse("anonymise_player", args=[franz.pk])

    admin_client.post(page, {"guests": [guest.pk]})
    assert names() == ["Franz Huber", "Huber Franz"]

    for _ in range(2):
        answer = admin_client.post(page, {"guests": [guest.pk], "understood": "on"}, follow=True)
        assert "ist anonymisiert" in answer.text
    assert names() == []


def test_find_person_finds_guests_and_lists_the_hidden(admin_client, franz, guest):
    hidden = PlayerFactory(short_name="T.")

    def found(query):
        return list(admin_client.get(reverse("find_person"), {"q": query}).context["page"])

    assert (found("huber"), found(""), found("\0")) == ([franz, guest], [hidden], [])


def test_export_holds_all_on_the_player_and_no_one_elses_hand(admin_client, franz, guest):
    season = SeasonFactory(name="Winter")
    sheet = season_sheet(season, "20, HA HK H9*, 21, 18, 19", players=["Anna", franz, *FIVE[2:]])
    note_deal(deal=sheet.deals.get(), reason="Huber hat vergeben", by=COMMAND)
    Adjustment.objects.create(season=season, player=franz, halves=-5, reason="zu spät")
    check_in(day=sheet.match_day, player=franz, by=COMMAND)
    day = {"season": "Winter", "date": sheet.match_day.date.isoformat(), "venue": ""}

    answer = admin_client.get(reverse("export_player", args=[franz.pk]), {"guests": [guest.pk, "x"]})

    data = answer.json()
    sheets, log = data.pop("sheets"), data.pop("change_log")
    del data["made_at"], data["penalties_and_bonuses"][0]["given_at"]
    person = {"addition": "", "short_name": "", "categories": []}
    assert answer["Content-Disposition"] == f'attachment; filename="player-{franz.pk}.json"'
    assert data == {
        "format": 1,
        "player": {**person, "id": franz.pk, "name": "Franz Huber", "is_guest": False, "club": "Musterdorf"},
        "other_entries": [{**person, "id": guest.pk, "name": "Huber Franz", "is_guest": True, "club": None}],
        "seasons": [{"season": "Winter", "club": "Musterdorf", "categories": []}],
        "attendance": [{**day, "present": True, "ranked": True, "keeps_score": False, "fixed_table": None}],
        "seating": [{**day, "round": 1, "table": 1}],
        "fees_paid": [],
        "lots": [],
        "going_on": [],
        "penalties_and_bonuses": [
            {"season": "Winter", "points": -2.5, "reason": "zu spät", "withdrawn": False}
        ],
        "mentions": ["Huber hat vergeben"],
    }
    assert [played["deals"] for played in sheets] == [
        [{"number": 1, "hand": "20", "knocked": False}],
        [{"number": 1, "hand": "HA HK H9", "knocked": True}],
    ]
    assert [change["action"] for change in log] == ["check_in"]
    assert sheet.key not in answer.text


def test_anonymise_asks_about_each_word_in_doubt(admin_client):
    deal = season_sheet(SeasonFactory(), "20*, 19, 18, 17, 16", players=["Karl König", *FIVE[1:]]).deals.get()
    note_deal(deal=deal, reason="König hatte Herz König, sagt Karl König", by=COMMAND)
    player = Player.objects.get(name="Karl König")
    page = reverse("anonymise_player", args=[player.pk])
    asked = admin_client.get(page)
    person, card = (name for name in asked.context["form"].fields if name.startswith("meant"))

    unanswered = admin_client.post(page, filled_in(asked, understood="on"))
    assert set(unanswered.context["form"].errors) == {person, card}
    admin_client.post(page, filled_in(asked, understood="on", **{person: "yes", card: "no"}))

    deal.refresh_from_db()
    assert deal.note == deal.changes.last().reason == f"… hatte Herz König, sagt Anonym {player.pk}"


def test_anonymise_first_shows_the_texts_that_a_nickname_adds(admin_client, franz):
    Adjustment.objects.create(season=SeasonFactory(), player=franz, halves=-2, reason="Der Lange kam spät")
    page = reverse("anonymise_player", args=[franz.pk])

    shown = admin_client.post(page, filled_in(admin_client.get(page), also="der Lange", understood="on"))
    assert ("Der Lange kam spät" in text_of(shown), names()) == (True, ["Franz Huber"])

    admin_client.post(page, filled_in(shown))
    assert Adjustment.objects.get().reason == f"Anonym {franz.pk} kam spät"


def test_own_account_and_objections_are_offered_exported_and_erased(admin_client, franz):
    deal = season_sheet(SeasonFactory(), "20*, 19, 18, 17, 16", players=[franz, *FIVE[1:]]).deals.get()
    own, _other = (raise_objection(deal=deal, note=note, by=COMMAND) for note in ("Ruft an: 0664", "Falsch"))
    account = UserFactory(username="fhuber")
    change_account(user=account, username="wirt", role="scorekeeper", by=COMMAND)
    page = reverse("anonymise_player", args=[franz.pk])

    offered = text_of(admin_client.get(page))
    exported = admin_client.get(reverse("export_player", args=[franz.pk]), {"accounts": account.pk})
    admin_client.post(page, {"understood": "on", "accounts": account.pk, "objections": own.pk})

    account.refresh_from_db()
    assert ("wirt" in offered, "0664" in offered, "fhuber" in exported.text) == (True, True, True)
    assert (account.username, "huber" in str(list(Change.objects.values()))) == (
        f"anonym.{account.pk}",
        False,
    )
    assert [objection.note for objection in Objection.objects.all()] == ["…", "Falsch"]
