"""Moving a sheet into a season, out of one, and back."""

import re

import pytest
from django.urls import reverse

from league.actions.corrections.moving import move_into_season, move_out_of_season
from league.actions.corrections.privacy import set_short_name
from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import replace_player
from league.actions.seasons import close_season
from league.actions.sheets.deals import record_deal
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.models import Change, Player, Round, Sheet
from league.queries.players.name_matches import Newcomer
from league.queries.results.standings import season_standings
from league.queries.sheets.sums import differences
from league.queries.transfer.day_transfer import day_file
from league.rules.sheet import Entry
from tests.doors.world import acting, client_of
from tests.factories import (
    FIVE,
    PlayerFactory,
    SeasonFactory,
    UserFactory,
    friendly_sheet,
    organiser_of,
    season_sheet,
)
from tests.leagues import member, played_day, small_season, words
from tests.transfer.imports import imported

pytestmark = pytest.mark.django_db

ROW = "28*, 27, 21, 18, 19"
POINTS = {"Anna": 29, "Bert": 27, "Cilli": 21, "Emil": 19, "Dora": 18}


def points(season):
    return {row.name: row.score.halves / 2 for row in season_standings(season, public=False)}


def looks_like_a_league_sheet(**options):
    return friendly_sheet(ROW, **{"preset": "bezirkswertung", "players": FIVE, **options})


def move_in(sheet, season, **meant):
    guests = [stint.player for stint in sheet.stints.all() if stint.player.is_guest]
    meant = {guest.pk: meant.get(guest.name, Newcomer(guest.name)) for guest in guests}
    return move_into_season(
        sheet=sheet, season=season, day=evening_date(), meant=meant, reason="vertan", by=COMMAND
    )


def revert(change):
    return revert_change(change=change, reason="doch nicht", by=COMMAND)


def english(user):
    return client_of(user, headers={"Accept-Language": "en"})


def test_moving_in_credits_the_players_meant_and_a_revert_brings_the_guests_back():
    season, sheet, anna = SeasonFactory(), looks_like_a_league_sheet(), PlayerFactory(name="Anna Huber")
    guests = [stint.player for stint in sheet.stints.all()]

    moved = move_in(sheet, season, Anna=anna)
    counted = points(season)
    reverted = revert(moved)

    assert counted == {name.replace("Anna", "Anna Huber"): value for name, value in POINTS.items()}
    assert (points(season), Round.objects.count()) == ({}, 0)
    assert [stint.player for stint in sheet.stints.all()] == guests
    revert(reverted)
    assert (points(season), differences()) == (counted, [])


def test_reverted_move_out_has_its_old_place_in_the_order_of_play():
    season = SeasonFactory(game_limit=1)
    first = season_sheet(season, ROW)
    season_sheet(season, "9*, 9, 9, 9, 9")

    moved = move_out_of_season(sheet=first, reason="nur zum Spaß", by=COMMAND)
    assert points(season)["Bert"] == 9
    revert(moved)

    assert points(season) == POINTS
    assert Sheet.objects.get(pk=first.pk).table == first.table


@pytest.mark.parametrize("way", ["in", "out"])
def test_deal_that_waited_on_a_phone_arrives_after_a_move(client, way):
    season = SeasonFactory()
    sheet = looks_like_a_league_sheet() if way == "in" else season_sheet(season, ROW)
    seen = client.get(f"/api/sheets/{sheet.key}").json()
    waiting = {
        "id": "wartet-noch",
        "after": seen["deals"][0]["id"],
        "epoch": seen["epoch"],
        "hands": ["20"] * 5,
        "knocker": 1,
    }

    if way == "in":
        move_in(sheet, season)
    else:
        move_out_of_season(sheet=sheet, reason="nur zum Spaß", by=COMMAND)
    answer = client.put(f"/api/sheets/{sheet.key}/deals/2", waiting, content_type="application/json")

    assert (answer.status_code, answer.json()["season"]) == (201, season.slug if way == "in" else None)
    assert points(season).get("Bert") == (48 if way == "in" else None)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"preset": "hosn-obe"}, "um Marken gespielt"),
        ({"knock_bonus": 2}, "hier 2, in der Saison 1"),
        ({"deck": 36}, "hier 36, in der Saison 32"),
        ({"players": [*FIVE, "Fritz", "Gustl"], "max_players": 7}, "5 bis 6"),
    ],
)
def test_rules_that_cannot_count_are_refused_with_the_reason(options, why):
    sheet = friendly_sheet(**{"preset": "bezirkswertung", "players": FIVE, **options})
    season = SeasonFactory()

    with pytest.raises(Refused, match=why):
        move_in(sheet, season)

    assert (season.match_days.count(), Player.objects.members().count()) == (0, 0)


def test_deal_without_hands_cannot_count():
    sheet = friendly_sheet()
    record_deal(sheet=sheet, number=1, deal_id="kurz", entry=Entry((), None, (1,)), by=COMMAND)

    with pytest.raises(Refused, match="Spiel 1"):
        move_in(sheet, SeasonFactory(preset="hosn-obe"))


def test_every_guest_must_be_a_player_of_their_own_in_an_open_season():
    season, sheet, anna = SeasonFactory(), looks_like_a_league_sheet(), PlayerFactory(name="Anna Huber")

    with pytest.raises(Refused, match="Anna Huber"):
        move_in(sheet, season, Anna=anna, Bert=anna)
    with pytest.raises(Refused, match="„Anna“"):
        move_into_season(sheet=sheet, season=season, day=evening_date(), meant={}, reason="x", by=COMMAND)
    moved = move_in(sheet, season)
    with pytest.raises(Refused, match="schon"):
        move_in(sheet, SeasonFactory())
    close_season(season=season, by=COMMAND)
    with pytest.raises(Refused, match="abgeschlossen"):
        revert(moved)


def test_match_day_with_moved_sheets_can_go_to_another_site(tmp_path):
    season, elsewhere = SeasonFactory(), SeasonFactory()
    move_out_of_season(sheet=season_sheet(season, ROW), reason="nur zum Spaß", by=COMMAND)
    move_in(looks_like_a_league_sheet(), season, **{name: member(name) for name in FIVE})

    imported(elsewhere, day_file(season.match_days.get()).decode())

    assert points(elsewhere) == POINTS


def test_organiser_is_asked_for_day_and_names_sees_the_effect_and_saves_once():
    season = SeasonFactory(name="Liga")
    hubers = [PlayerFactory(name=name) for name in ("Anna Huber", "Anna Berger")]
    for name in FIVE[1:]:
        member(name)
    sheet, organiser = looks_like_a_league_sheet(by=acting(UserFactory())), english(organiser_of(season))
    url, anna = reverse("move_into_season", args=[sheet.key]), sheet.stints.first().player_id

    form = organiser.get(url)
    typed = {field.name: field.value() or "" for field in form.context["form"]} | {"reason": "vertan"}
    unanswered = organiser.post(url, typed | {"step": "save"})
    typed |= {"day": f"new-{season.pk}", f"guest_{anna}_is": f"{hubers[0].pk}:anna"}
    preview = organiser.post(url, typed | {"step": "preview"})

    assert "Who is “Anna”?" in form.text
    assert re.findall(r'type="radio"[^>]*checked', form.text) == []
    assert set(unanswered.context["form"].errors) == {"day", f"guest_{anna}_is"}
    assert ("Anna → Anna Huber" in preview.text, points(season)) == (True, {})
    saved = [organiser.post(url, typed | {"step": "save"}, follow=True) for _ in range(2)]
    assert [answer.status_code for answer in saved] == [200, 200]
    assert (points(season)["Anna Huber"], Change.objects.filter(action="move_into_season").count()) == (29, 1)


def test_page_says_why_no_season_fits():
    organiser = english(organiser_of(SeasonFactory(name="Liga")))

    page = organiser.get(reverse("move_into_season", args=[friendly_sheet().key]))

    assert "This game was played for tokens, but Liga adds up points." in page.text


def test_only_the_seasons_organiser_puts_a_sheet_back():
    season, scorekeeper = SeasonFactory(), UserFactory()
    sheet, organiser = season_sheet(season, ROW, by=acting(scorekeeper)), english(organiser_of(season))
    save = {"reason": "vertan", "seen": 10**6, "step": "save"}

    taken_out = organiser.post(reverse("move_out_of_season", args=[sheet.public_id]), save, follow=True)
    url = reverse("revert_change", args=[Change.objects.last().pk])

    assert (taken_out.status_code, points(season)) == (200, {})
    assert english(scorekeeper).post(url, save).status_code == 403
    assert "Anna" in words(organiser.post(url, save | {"step": "preview"}).text.partition("Standings:")[2])
    organiser.post(url, save)
    assert points(season) == POINTS


def test_organisers_pages_bear_a_drawn_table_without_its_sheet():
    season = small_season()
    day = played_day(season, {"Anna, Bert": ["28*, 20"]})
    move_out_of_season(sheet=Sheet.objects.get(), reason="nur zum Spaß", by=COMMAND)
    organiser = english(organiser_of(season))
    urls = [reverse(name, args=[day.pk]) for name in ("desk", "organise_day", "projector", "print_menu")]
    urls += [reverse(name, args=[day.rounds.get().pk]) for name in ("organise_round", "latecomer")]
    urls += [reverse("season_log", args=[season.slug]), reverse("day_standings", args=[season.slug, day.pk])]

    assert {url: organiser.get(url, follow=True).status_code for url in urls} == dict.fromkeys(urls, 200)


def test_public_sheet_does_not_tell_the_name_that_a_guest_was_typed_as(client):
    hidden = PlayerFactory(name="Quirin Verborgner")
    set_short_name(player=hidden, short_name="Q. V.", by=COMMAND)
    sheet = looks_like_a_league_sheet(players=["Verborgner", *FIVE[1:]])

    move_in(sheet, SeasonFactory(), Verborgner=hidden)

    page = client.get(sheet.get_absolute_url()).text
    assert ("Q. V." in page, "in die Saison aufgenommen" in page, "Verborgner" in page) == (True, True, False)


def test_guest_who_was_replaced_before_the_move_stays_private(client):
    sheet = looks_like_a_league_sheet(players=["Verborgner", *FIVE[1:]])
    replace_player(sheet=sheet, player=sheet.stints.first().player, other="Anna", reason="vertan", by=COMMAND)

    move_in(sheet, SeasonFactory())

    page = client.get(sheet.get_absolute_url()).text
    assert ("Spieler ersetzt" in page, "Verborgner" in page) == (True, False)


def test_every_page_of_a_sheet_says_whether_it_counts():
    scorekeeper, season = UserFactory(), SeasonFactory(name="Liga")
    sheet, reader = looks_like_a_league_sheet(by=acting(scorekeeper)), english(scorekeeper)
    urls = [
        sheet.table_url,
        reverse("watch", args=[sheet.watch_key]),
        sheet.get_absolute_url(),
        reverse("my_sheets"),
    ]

    def say(sentence):
        return [sentence in words(reader.get(url).text) for url in urls]

    assert say("Friendly game: counts in no standings") == [True] * 4
    move_in(sheet, season)
    assert (say("Counts for Liga"), say("counts in no standings")) == ([True] * 4, [False] * 4)
