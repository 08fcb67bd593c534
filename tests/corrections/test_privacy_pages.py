import pytest
from django.urls import reverse

from league.actions.match_days.check_in import check_in
from league.actions.sheets.deal_changes import note_deal
from league.actions.writing import COMMAND
from league.models import Adjustment, Player
from tests.factories import (
    FIVE,
    ClubFactory,
    PlayerFactory,
    SeasonFactory,
    friendly_sheet,
    organiser_of,
    season_sheet,
)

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
