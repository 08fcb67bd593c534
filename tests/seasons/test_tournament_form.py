import datetime
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from league.actions.match_days.money import set_prizes
from league.actions.match_days.tournaments import change_stages
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.models import MatchDay, Season
from league.queries.base.rounds import stage_room
from league.queries.base.site import current_revision
from league.queries.results.pot import prizes_of
from league.queries.seasons.stage_sentences import plans_of
from league.rules.forms_of_play import FormOfPlay, form_of
from league.rules.prizes import PrizePlan
from tests.corrections.steps import filled_in, text_of
from tests.factories import organiser_of
from tests.sending import send
from tests.tournaments import StagePlan, draw, play_round, tournament

pytestmark = pytest.mark.django_db

NEW = "/organise/new-tournament/"
QUICK = {"tokens": 1, "swimming": False}


@pytest.fixture
def organiser(client):
    client.force_login(organiser_of())
    return client


def sentences(client, **typed):
    return text_of(client.get(reverse("tournament_sentences"), filled_in(client.get(NEW), **typed)))


def settings_of(client, day):
    client.force_login(organiser_of(day.season))
    return reverse("edit_season", args=[day.season.slug])


def test_a_name_is_enough_and_the_day_is_made_too(organiser):
    page = send(organiser, NEW, name="Preis-Hosn-obe", date="2031-03-07", starts_at="19:30", venue="Post")

    day = MatchDay.objects.get()
    assert page.redirect_chain == [(reverse("organise_day", args=[day.pk]), 302)]
    assert (day.date, day.starts_at, day.venue) == (datetime.date(2031, 3, 7), datetime.time(19, 30), "Post")
    assert (day.season.kind, day.season.rules.place_points) == ("tournament", (4, 3, 2, 1))
    assert plans_of(day.season) == [StagePlan("Hauptrunde", round_count=3, round_length=3, table_size=4)]


@pytest.mark.parametrize(
    ("typed", "heads", "stage", "sizes", "rules"),
    [
        pytest.param(
            {"play": "points"}, 22, (3, 20), [4] * 4 + [3] * 2, {"scoring": "points"}, id="Klein-Auheim"
        ),
        pytest.param({"round_length": 1}, 31, (3, 1), [4] * 7 + [3], {}, id="Beedenkirchen"),
        pytest.param(
            {"place_points": "16 12 8 4"},
            36,
            (3, 3),
            [4] * 9,
            {"place_points": (16, 12, 8, 4)},
            id="Elmshausen",
        ),
        pytest.param({"round_count": 10, "round_length": 1}, 24, (10, 1), [4] * 6, {}, id="Mönchweiler"),
        pytest.param(
            {"deck": 24, "table_size": 7}, 40, (3, 3), [7] * 4 + [6] * 2, {"deck": 24}, id="Konradsreuth"
        ),
    ],
)
def test_each_known_form_is_set_up_with_the_form(organiser, typed, heads, stage, sizes, rules):
    send(organiser, NEW, name="Preisschnauz", preset="schnauz", **typed)

    season = Season.objects.get()
    [plan] = plans_of(season)
    assert (plan.round_count, plan.round_length) == stage
    assert stage_room(plan, season.rules.deck).sizes(heads) == sizes
    wanted = {"scoring": "tokens", "tokens": 3, "knock_bonus": 0, **rules}
    assert {name: getattr(season.rules, name) for name in wanted} == wanted


def test_the_fee_is_read_in_its_currency(organiser):
    send(organiser, NEW, name="Preisjass", fee_cents="Fr. 12.50", currency="CHF")

    assert MatchDay.objects.values_list("fee_cents", "currency").get() == (1250, "CHF")


def test_sentences_tell_the_evening_for_the_head_count(organiser):
    said = sentences(organiser, play="tokens_final", heads=31, starts_at="19:00", round_length=2)

    assert (
        "Vorrunde: 3 Runden zu je 2 Partien, 31 Spieler an 7 Tischen zu 4 und 1 Tisch zu 3. "
        "Jede Runde wird neu ausgelost. Die besten 4 kommen weiter. "
        "Finale: 1 Runde zu 1 Partie, 4 Spieler an einem Tisch. Alle beginnen wieder bei null."
    ) in said
    assert "ungefähr 3½ Stunden, bis etwa 22:30" in said
    assert not Season.objects.exists()


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ({"table_count": 2}, "Hauptrunde: An diesen Tischen haben 32 nicht Platz."),
        ({"play": "points_final", "finalists": 40}, "Vorrunde: Alle 32 kämen weiter."),
        ({"play": "knock_out", "stage_count": 2}, "Finale: 16 passen nicht an einen Tisch."),
        ({"round_count": 0}, "Runden: "),
    ],
)
def test_sentences_say_what_will_not_work(organiser, typed, warning):
    assert warning in sentences(organiser, **typed)


@pytest.mark.parametrize(("heads", "stages"), [(8, 2), (12, 2), (16, 3), (32, 4), (40, 4), (64, 5)])
def test_knock_out_has_the_stages_that_end_at_one_table(organiser, heads, stages):
    send(organiser, NEW, name="K. o.", play="knock_out", heads=heads)

    assert [plan.going_on for plan in plans_of(Season.objects.get())] == [2] * (stages - 1) + [None]
    assert "Spieler an einem Tisch" in sentences(organiser, play="knock_out", heads=heads)


@pytest.mark.parametrize(
    "typed",
    [
        {"deck": 24, "table_size": 8},
        {"place_points": "1 2 3"},
        {"play": "knock_out", "going_on_per_table": 4},
        {"play": "as_it_is"},
        {"starts_at": "abends"},
        {"fee_cents": "Fr. 5"},
    ],
)
def test_bad_input_is_refused_and_stays_in_the_form(organiser, typed):
    page = send(organiser, NEW, name="Preisschnauz", **typed)

    assert page.context["form"].errors
    assert filled_in(page)["name"] == "Preisschnauz"
    assert not Season.objects.exists()


def test_every_form_of_play_is_read_back_from_its_stages():
    random = Random(31)
    for _case in range(300):
        numbers = ("round_count", "round_length", "table_size", "finalists", "semi_finalists", "final_length")
        form = FormOfPlay(
            random.choice(["tokens", "tokens_final", "points", "points_final", "knock_out"]),
            **{name: random.choice([None, 3, 4, 6]) for name in (*numbers, "final_table_size")},
            **{name: random.random() < 0.5 for name in ("seeded", "final_seeded", "carries_points")},
        )
        stages = form.stages(heads=random.randrange(8, 99), served=9)

        read = form_of(stages, has_tokens=form.scoring == "tokens", served=9)

        assert (read.play, read.stages(heads=2, served=9)) == (form.play, stages)


def test_a_final_is_added_during_the_evening(client):
    day, _players = tournament(8, StagePlan("Hauptrunde", round_count=1), rules=QUICK)
    play_round(draw(day))
    rules = day.season.rules

    send(client, settings_of(client, day), play="tokens_final", finalists=5)

    assert [(plan.name, plan.going_on) for plan in plans_of(day.season)] == [
        ("Vorrunde", 5),
        ("Finale", None),
    ]
    assert (Season.objects.get().rules, MatchDay.objects.get().round_count) == (rules, 2)


def test_a_change_that_loses_a_played_round_changes_nothing(client):
    day, _players = tournament(8, StagePlan("Hauptrunde", round_count=2), rules=QUICK)
    for _round in range(2):
        play_round(draw(day))

    page = send(client, settings_of(client, day), name="Anders", round_count=1)

    assert page.context["form"].non_field_errors()
    assert Season.objects.get().name == day.season.name


def test_a_new_tie_break_shows_its_effect_first(client):
    day, _players = tournament(4, rules=QUICK)
    play_round(draw(day))
    url = settings_of(client, day)

    asked = send(client, url, tie_break_1="best_sheet")
    assert Season.objects.get().tie_breaks == []
    client.post(url, filled_in(asked, shown=asked.context["shown"]))

    assert Season.objects.get().tie_breaks == ["best_sheet"]


def test_stages_that_no_form_makes_are_kept(client):
    stages = [StagePlan("Eins", going_on=12), StagePlan("Zwei", 2, 5, 6, going_on=4), StagePlan("Drei")]
    day, _players = tournament(0, *stages, preset="bezirkswertung")

    send(client, settings_of(client, day), venue="Krone")

    assert (plans_of(day.season), MatchDay.objects.get().venue) == (stages, "Krone")
    assert Season.objects.get().rules == day.season.rules


def test_an_old_tab_does_not_undo_a_change(client):
    day, _players = tournament(0)
    url = settings_of(client, day)
    old, made_from = client.get(url), current_revision().number
    stages = [replace(plans_of(day.season)[0], round_count=5)]
    change_stages(season=day.season, stages=stages, by=COMMAND)

    client.post(url, filled_in(old, venue="Krone", made_from=made_from))

    assert plans_of(day.season) == stages


def test_like_last_year_copies_all_but_the_results(client):
    stages = [StagePlan("Vorrunde", 2, 2, 5, going_on=6), StagePlan("Endspiel", 1, 2, 9, carries_points=True)]
    when = {
        "date": datetime.date(2025, 3, 7),
        "starts_at": datetime.time(19),
        "venue": "Post",
        "fee_cents": 800,
    }
    day, _players = tournament(6, *stages, rules={"deck": 32}, name="14. Preisschnauz 2025", **when)
    set_prizes(day=day, prizes=[PrizePlan(rank=1, thing="Schinken")], by=COMMAND)
    other = organiser_of(day.season)
    client.force_login(organiser_of(day.season))

    send(client, reverse("copy_season", args=[day.season.slug]))

    copy = MatchDay.objects.get(season__name="15. Preisschnauz 2026")
    assert (copy.date, copy.starts_at, copy.venue) == (datetime.date(2026, 3, 6), datetime.time(19), "Post")
    assert (plans_of(copy.season), copy.season.rules) == (stages, day.season.rules)
    assert (copy.fee_cents, prizes_of(copy)) == (800, prizes_of(day))
    assert other in copy.season.organisers.all()
    assert not copy.attendances.exists()


def test_home_page_names_the_winners_of_tournaments_that_are_over_and_public(client):
    def played(year, rounds=1, **fields):
        stage, when = StagePlan("Hauptrunde", round_count=rounds), datetime.date(year, 3, 7)
        day, players = tournament(4, stage, rules=QUICK, name=f"Cup {year}", date=when, **fields)
        play_round(draw(day), lambda player: (players.index(player) - year - 1) % 4)
        return day

    played(2019, published=False)
    played(2020)
    played(2021)
    played(2022, rounds=2)
    hold_results(day=played(2023), by=COMMAND)
    tournament(0, name="Heuer")

    assert "Bisherige Sieger Cup 2023 Cup 2022 Cup 2021 Gast 02 Cup 2020 Gast 01" in text_of(client.get("/"))
    assert "Cup 2019" not in client.get("/").text
