import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.actions.corrections.sheet_corrections import replace_player
from league.actions.match_days.days import change_match_day
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND, Actor
from league.models import Change, Player
from tests.corrections.steps import preview, save, submit, text_of
from tests.factories import FIVE, PlayerFactory, SeasonFactory, entry, organiser_of, season_sheet

pytestmark = pytest.mark.django_db

ROW = "20*, 19, 18, 17, 16"


@pytest.fixture
def season():
    return SeasonFactory()


@pytest.fixture
def organiser(client, season):
    user = organiser_of(season)
    client.force_login(user)
    return user


def log_page(client, season, show=""):
    return client.get(reverse("season_log", args=[season.slug]), {"show": show})


def named(name):
    return Player.objects.get(name=name)


def test_season_log_says_who_changed_what_and_why(client, season, organiser):
    sheet, by = season_sheet(season, ROW), Actor(Change.Via.ACCOUNT, organiser.pk)
    correct_deal(deal=sheet.deals.get(), entry=entry("20*, 29, 18, 17, 16"), reason="<b>Verhört</b>", by=by)
    replace_player(sheet=sheet, player=named("Emil"), other="Emma", reason="Verwechselt", by=by)
    change_match_day(day=sheet.match_day, venue="Kirchenwirt", by=by)

    page = log_page(client, season)

    assert "Spiel korrigiert · Spiel 1 Bert: 19 → geändert auf 29 <b>Verhört</b>" in text_of(page)
    assert [(one.who, one.details[-1:]) for one in page.context["entries"]] == [
        (organiser.username, ["Spielort: – → Kirchenwirt"]),
        (organiser.username, ["Spieler: Emil → Emma"]),
        (organiser.username, []),
    ]
    assert [len(log_page(client, season, show).context["entries"]) for show in ("corrections", "all")] == [
        2,
        5,
    ]


def test_season_log_asks_the_same_for_any_length(client, season, organiser):
    counts = []
    for sheets in (1, 4):
        for _ in range(sheets):
            deal = season_sheet(season, ROW).deals.get()
            correct_deal(deal=deal, entry=entry("20*, 29, 18, 17, 16"), reason="Verhört", by=COMMAND)
        with CaptureQueriesContext(connection) as queries:
            log_page(client, season, "all")
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_merge_is_previewed_saved_logged_and_reverted(client, season, organiser):
    season_sheet(season, ROW)
    season_sheet(season, ROW, players=("Anni", *FIVE[1:]))
    page = reverse("merge_players", args=[named("Anni").pk])

    shown = preview(client, page, other=named("Anna").pk, keep="other")
    rows = dict(shown.context["preview"].ranks[0][1].rows)
    assert (rows["Anna"][:2], rows["Anni"][:2]) == ([("1", "2"), ("21", "42")], [("1", "–"), ("21", "–")])
    save(client, page, shown)
    for route, *within in (["player"], ["season_player", season.slug], ["organise_player"]):
        old, new = (reverse(route, args=[*within, named(name).pk]) for name in ("Anni", "Anna"))
        assert client.get(old).url == new
    assert named("Anni").merged_into == named("Anna")
    assert client.get(page).url == reverse("merge_players", args=[named("Anna").pk])

    (logged,) = log_page(client, season).context["entries"]
    submit(client, reverse("revert_change", args=[logged.change.pk]))
    assert named("Anni").merged_into is None


def test_merge_with_a_player_of_another_organiser_is_refused(client, season, organiser):
    season_sheet(season, ROW)
    season_sheet(SeasonFactory(), ROW, players=("Anni", *FIVE[1:]))

    response = preview(client, reverse("merge_players", args=[named("Anna").pk]), other=named("Anni").pk)

    assert list(response.context["form"].errors) == ["other"]


def test_merge_that_is_saved_twice_merges_once(client, season, organiser):
    page = reverse("merge_players", args=[PlayerFactory(name="Anna").pk])
    shown = preview(client, page, other=PlayerFactory(name="Anni").pk)

    assert [save(client, page, shown).status_code for _ in range(2)] == [302, 302]
    assert Change.objects.filter(action="merge_players").count() == 1
