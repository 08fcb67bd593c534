import datetime

import pytest
from django.urls import reverse

from league.actions.match_days.days import add_match_day
from league.actions.writing import COMMAND
from league.basics.refusals import Locked
from league.models import MatchDay, Player, Season
from league.rules.options import LATER_OPTIONS, PRESETS
from league.rules.season import Scheme
from league.views.seasons.changing import next_name
from tests.corrections.steps import filled_in, text_of
from tests.factories import ClubFactory, SeasonFactory, UserFactory, organiser_of, play, season_sheet
from tests.sending import send

pytestmark = pytest.mark.django_db

NEW = "/organise/new-season/"


@pytest.fixture
def running(client):
    """Anna wins the first deal, and Emil the two together."""
    season = SeasonFactory(name="Cup 2024/25", starts_on=datetime.date(2024, 2, 29))
    season_sheet(season, "30*, 29, 28, 27, 26", "8, 9, 10, 15, 30*")
    client.force_login(organiser_of(season))
    return season


def test_new_season_asks_outright_and_has_the_bezirkswertungs_defaults(client):
    user = organiser_of()
    client.force_login(user)

    assert list(send(client, NEW).context["form"].errors) == ["limit_per"]
    page = send(client, NEW, limit_per="season", best_days="3", place_halves="not asked")

    season = Season.objects.get()
    assert (season.rules, season.scheme, season.published) == (PRESETS["bezirkswertung"], Scheme(), True)
    assert list(season.organisers.all()) == [user]
    assert (
        "ersten 90 Spiele jedes Spielers in der Saison, ob an einem Abend oder an vielen. unsere"
        in text_of(page)
    )


def test_new_season_takes_every_choice(client):
    client.force_login(organiser_of())
    typed = {"preset": "hosenabe", "tokens": 2, "game_limit": 6, "limit_per": "match_day", "best_days": 4}
    ties = {"tie_break_1": "most_hosn", "tie_break_2": "most_hosn", "tie_break_3": "best_sheet"}

    send(client, NEW, place_halves="5 2½", club_best=3, **typed, **ties)

    season = Season.objects.get()
    assert season.scheme == Scheme(6, True, 4, (10, 5), ("most_hosn", "best_sheet"))
    assert (season.rules, season.club_best) == (PRESETS["hosenabe"].changed({"tokens": 2}), 3)


@pytest.mark.parametrize(
    ("text", "halves"),
    [
        ("10 8 6½", [20, 16, 13]),
        ("10, 8, 6,5", [20, 16, 13]),
        ("10;8;6.5", [20, 16, 13]),
        ("10,8,6", [20, 16, 12]),
        ("10-8-6", [20, 16, 12]),
        ("10 / 8 / 6", [20, 16, 12]),
        ("6 8 10", None),
        ("10 8,3", None),
        ("10 -1", None),
        ("viele", None),
    ],
)
def test_points_for_places_are_read_as_people_write_them(client, text, halves):
    client.force_login(organiser_of())

    send(client, NEW, limit_per="match_day", place_halves=text)

    assert Season.objects.values_list("place_halves", flat=True).first() == halves


def test_sentences_follow_the_form_before_it_is_complete(client):
    client.force_login(organiser_of())

    text = text_of(client.get(reverse("rule_sentences"), {"preset": "hosenabe", "tokens": 2}))

    assert "Jeder beginnt mit 2 Marken. Hausregel" in text


def test_being_given_a_season_does_not_allow_new_ones(client):
    season, user = SeasonFactory(), UserFactory()
    season.organisers.add(user)
    client.force_login(user)

    answers = [
        client.get(url).status_code for url in ("/organise/", NEW, reverse("copy_season", args=[season.slug]))
    ]

    assert answers == [200, 403, 403]


def test_change_of_scoring_shows_its_effect_first_and_is_logged(client, running):
    url = reverse("edit_season", args=[running.slug])

    shown = send(client, url, game_limit=1)
    assert [tuple(shift) for shift in shown.context["effect"].players] == [
        ("Anna", 3, 1, 78, 62), ("Bert", 4, 2, 76, 58), ("Cilli", 4, 3, 76, 56), ("Dora", 2, 4, 84, 54),
        ("Emil", 1, 5, 114, 52),
    ]  # fmt: skip
    other = client.post(url, filled_in(shown, shown=shown.context["shown"], game_limit=2))
    assert (bool(other.context["effect"]), Season.objects.get().game_limit) == (True, 90)

    client.post(url, filled_in(shown, shown=shown.context["shown"], reason="Beschluss"))
    entry = running.changes.last()
    assert (entry.reason, entry.before, entry.after) == ("Beschluss", {"game_limit": 90}, {"game_limit": 1})
    assert Season.objects.get().game_limit == 1


def test_new_name_needs_no_preview_and_keeps_the_address(client, running):
    send(client, reverse("edit_season", args=[running.slug]), name="Pokal")

    assert Season.objects.values_list("name", "slug").get() == ("Pokal", running.slug)


def test_running_season_cannot_change_to_tokens(client, running):
    page = send(client, reverse("edit_season", args=[running.slug]), preset="hosn-obe")

    assert ("zwischen Punkten und Marken" in text_of(page), Season.objects.get().preset) == (
        True,
        "bezirkswertung",
    )


def test_next_season_is_a_copy_with_todays_clubs_and_no_results(client, running):
    club, colleague = ClubFactory(), UserFactory()
    running.organisers.add(colleague)
    Season.objects.update(limit_per="match_day", best_days=3, place_halves=[20, 13], tie_breaks=["most_hosn"])
    Player.objects.update(club=club)
    running.refresh_from_db()

    send(client, reverse("copy_season", args=[running.slug]))

    copy = Season.objects.get(name="Cup 2025/26")
    assert (copy.scheme, copy.rules, copy.starts_on) == (
        running.scheme,
        running.rules,
        datetime.date(2025, 2, 28),
    )
    assert (set(copy.organisers.all()), copy.match_days.count()) == (set(running.organisers.all()), 0)
    assert [[one.club for one in season.memberships.all()] for season in (running, copy)] == [
        [None] * 5,
        [club] * 5,
    ]


@pytest.mark.parametrize(
    ("name", "following"), [("31er 2026", "31er 2027"), ("2098/99", "2099/00"), ("Cup", "Cup")]
)
def test_next_name_raises_only_years(name, following):
    assert next_name(name) == following


def test_closed_season_is_frozen_until_reopened_with_a_reason(client, running):
    url, sheet = reverse("close_season", args=[running.slug]), Player.objects.first().stints.get().sheet
    assert "1 Liste offen" in text_of(client.get(url))

    client.post(url, {"do": "close"})
    client.post(url, {"do": "close"})
    client.post(url, {"do": "reopen", "reason": " "})
    send(client, reverse("edit_season", args=[running.slug]), game_limit=1)
    with pytest.raises(Locked):
        play(sheet, "30*, 29, 28, 27, 26")
    with pytest.raises(Locked):
        add_match_day(season=running, date=running.starts_on, by=COMMAND)
    assert Season.objects.values_list("closed", "game_limit").get() == (True, 90)

    client.post(url, {"do": "reopen", "reason": "Nachtrag"})
    log = running.changes.values_list("action", "reason")
    assert list(log)[-2:] == [("close_season", ""), ("reopen_season", "Nachtrag")]
    assert len(play(sheet, "30*, 29, 28, 27, 26")) == 1


def test_season_with_held_results_stays_open(client, running):
    MatchDay.objects.update(results_held=True)

    page = client.post(reverse("close_season", args=[running.slug]), {"do": "close"})

    assert ("zuerst freigeben" in text_of(page), Season.objects.get().closed) == (True, False)


def test_unpublished_season_leaves_the_public_at_once(client, running):
    visitor = type(client)()
    assert visitor.get(running.get_absolute_url()).status_code == 200

    client.post(reverse("publish_season", args=[running.slug]), {"published": "no"})

    assert visitor.get(running.get_absolute_url()).status_code == 404


def test_organiser_adds_a_colleague_but_cannot_drop_themselves(client, running):
    url, me, colleague = (
        reverse("season_organisers", args=[running.slug]),
        running.organisers.get(),
        UserFactory(),
    )

    client.post(url, {"accounts": [colleague.pk]})
    assert list(running.organisers.all()) == [me]

    client.post(url, {"accounts": [me.pk, colleague.pk]})
    assert set(running.organisers.all()) == {me, colleague}


def test_season_from_before_the_newer_options_is_saved_without_a_change(client, running):
    older = {name: value for name, value in running.options.items() if name not in LATER_OPTIONS}
    Season.objects.update(options=older)

    send(client, reverse("edit_season", args=[running.slug]), name="Pokal")

    assert running.changes.last().after == {"name": "Pokal"}
