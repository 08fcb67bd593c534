import datetime

import pytest
from django.urls import reverse

from league.actions.players.adding import enrol
from league.models import Player
from tests.corrections.steps import filled_in, text_of
from tests.factories import ClubFactory, PlayerFactory, SeasonFactory, UserFactory, organiser_of
from tests.sending import send

pytestmark = pytest.mark.django_db


@pytest.fixture
def anna():
    return PlayerFactory(name="Anna", club=ClubFactory(name="Alt"))


def played_in(player, year, **fields):
    season = SeasonFactory(starts_on=datetime.date(year, 1, 1), **fields)
    enrol(season, [player])
    return season


def clubs_of(player):
    return [str(one.club) for one in player.memberships.order_by("season__starts_on")]


def url_of(player):
    return reverse("organise_player", args=[player.pk])


def test_change_of_club_reaches_the_running_season_only(client, anna):
    seasons = [played_in(anna, 2022, closed=True), played_in(anna, 2023), played_in(anna, 2024)]
    client.force_login(organiser_of(*seasons))

    send(client, url_of(anna), club="Neu", new_category="Damen")

    assert (clubs_of(anna), str(Player.objects.get().club)) == (["Alt", "Alt", "Neu"], "Neu")
    assert [season.memberships.get().categories.count() for season in seasons] == [0, 0, 1]


def test_change_of_club_reaches_an_earlier_season_when_asked(client, anna):
    seasons = [played_in(anna, 2023), played_in(anna, 2024)]
    client.force_login(organiser_of(*seasons))

    send(client, url_of(anna), club="Neu", seasons=[seasons[0].pk])
    send(client, url_of(anna), name="Anni")

    assert (clubs_of(anna), Player.objects.get().name) == (["Neu", "Alt"], "Anni")


def test_closed_and_foreign_seasons_cannot_be_asked_for(client, anna):
    closed, foreign, own = played_in(anna, 2022, closed=True), played_in(anna, 2023), played_in(anna, 2024)
    client.force_login(organiser_of(closed, own))

    for season in (closed, foreign):
        send(client, url_of(anna), club="Neu", seasons=[season.pk])

    assert clubs_of(anna) == ["Alt"] * 3


def test_player_of_other_organisers_too_is_renamed_by_an_admin_only(client, anna):
    _, own = played_in(anna, 2023), played_in(anna, 2024)

    client.force_login(organiser_of(own))
    send(client, url_of(anna), name="Anders", addition="x", club="Neu")
    assert (str(Player.objects.get()), clubs_of(anna)) == ("Anna", ["Alt", "Neu"])

    client.force_login(UserFactory(admin=True))
    send(client, url_of(anna), name="Anders")
    assert str(Player.objects.get()) == "Anders"


def test_rename_to_a_taken_name_is_refused_and_another_is_logged(client, anna):
    PlayerFactory(name="Berta")
    client.force_login(UserFactory(admin=True))

    send(client, url_of(anna), name="berta", checked="berta")
    assert Player.objects.get(pk=anna.pk).name == "Anna"

    send(client, url_of(anna), name="Cilli")
    assert list(anna.changes.values_list("action", "before", "after")) == [
        ("rename_player", {"name": "Anna"}, {"name": "Cilli"})
    ]


def test_anonymised_player_stays_as_they_are(client):
    player = PlayerFactory(name="Anonym 1", anonymised=True)
    client.force_login(UserFactory(admin=True))

    client.post(url_of(player), {"name": "Anna"})

    assert Player.objects.get().name == "Anonym 1"


def test_new_player_joins_the_season_after_a_warning_of_similar_names(client, anna):
    season = SeasonFactory()
    client.force_login(organiser_of(season))
    url = reverse("new_season_player", args=[season.slug])

    warned = send(client, url, name="Annah", club="Alt")
    assert ("Anna, Alt" in text_of(warned), Player.objects.count()) == (True, 1)

    client.post(url, filled_in(warned))
    assert Player.objects.count() == 1

    client.post(url, filled_in(warned, checked="Annah"))
    assert [(str(one.player), str(one.club)) for one in season.memberships.all()] == [("Annah", "Alt")]


def test_list_shows_an_organisers_own_players_in_dictionary_order(client, anna):
    played_in(anna, 2023)
    own = played_in(PlayerFactory(name="Zita"), 2024)
    PlayerFactory(name="Öller"), PlayerFactory(name="Gast", is_guest=True)
    client.force_login(organiser_of(own))

    def names(query):
        return [str(player) for player, _ in client.get("/organise/players/", {"q": query}).context["page"]]

    assert (names(""), names("oeller")) == (["Öller", "Zita"], ["Öller"])
