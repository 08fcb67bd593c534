import datetime

import pytest
from django.urls import reverse

from league.actions.match_days.check_in import add_fillers, check_in
from league.actions.match_days.closing import close_round
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import MatchDay, Round
from tests.corrections.steps import filled_in, text_of
from tests.factories import PlayerFactory, SeasonFactory, organiser_of, play, season_sheet
from tests.match_days.checked_in import draw, evening, sheets_of, tables_of
from tests.sending import send

pytestmark = pytest.mark.django_db


def organised(client, heads, **fields):
    day, players = evening(heads, **fields)
    client.force_login(organiser_of(day.season))
    return day, players


def sizes():
    return [len(table) for table in tables_of(Round.objects.last()).values()]


def test_new_day_is_three_rounds_of_thirty_tonight_and_a_twin_is_asked_about(client):
    season = SeasonFactory()
    client.force_login(organiser_of(season))
    url = reverse("new_day", args=[season.slug])

    send(client, url, venue="Postwirt")
    again = send(client, url)

    day = MatchDay.objects.get()
    assert (day.date, day.venue, day.round_count, day.deals_per_round) == (evening_date(), "Postwirt", 3, 30)
    assert "schon einen Spieltag" in text_of(again)
    send(client, url, beside=day.pk)
    assert list(MatchDay.objects.values_list("position", "venue")) == [(1, "Postwirt"), (2, "Postwirt")]


@pytest.mark.parametrize(
    "typed", [{"date": "0026-01-01"}, {"round_count": 0}, {"deals_per_round": 361}, {"table_count": 10**9}]
)
def test_day_form_refuses_what_cannot_be(client, typed):
    day, _ = organised(client, 0)

    assert list(send(client, reverse("edit_day", args=[day.pk]), **typed).context["form"].errors) == list(
        typed
    )


def test_changed_day_leaves_drawn_sheets_as_they_are(client):
    day, _ = organised(client, 5)
    (before,) = sheets_of(draw(day))

    send(client, reverse("edit_day", args=[day.pk]), deals_per_round=20, date="24.12.2030")

    day.refresh_from_db()
    (after,) = sheets_of(draw(day))
    assert (day.date, before.rules.deals, after.rules.deals) == (datetime.date(2030, 12, 24), 30, 20)


@pytest.mark.parametrize("drawn", [False, True])
def test_day_is_removed_only_without_rounds(client, drawn):
    day, _ = organised(client, 5)
    if drawn:
        draw(day)

    client.post(reverse("remove_day", args=[day.pk]))

    assert MatchDay.objects.exists() == drawn


def test_day_page_leads_from_step_to_step(client):
    day, _ = organised(client, 5, round_count=2)

    def step():
        return client.get(reverse("organise_day", args=[day.pk])).context["step"]

    steps = [step()]
    for _ in range(2):
        round_ = draw(day)
        steps.append(step())
        close_round(round=round_, anyway=True, by=COMMAND)
        steps.append(step())

    assert steps == ["check_in", "play", "draw", "play", "prizes"]


def test_day_that_was_played_without_a_draw_has_no_steps_left(client):
    sheet = season_sheet(SeasonFactory())
    MatchDay.objects.update(date=datetime.date(2020, 1, 1))
    client.force_login(organiser_of(sheet.season))

    page = client.get(reverse("organise_day", args=[sheet.match_day.pk])).context

    assert (page["step"], list(page["evening"].to_draw)) == ("", [])


def test_draw_sent_twice_draws_once(client):
    day, _ = organised(client, 11)
    url = reverse("draw", args=[day.pk])
    data = filled_in(client.get(url))

    first, second = client.post(url, data), client.post(url, {**data, "despite_open_sheets": "on"})

    assert (first.url, Round.objects.count(), sizes()) == (second.url, 1, [6, 5])


@pytest.mark.parametrize(
    ("heads", "table_count", "ways"),
    [
        (3, None, ["fillers"]),
        (7, None, ["fillers", "sit_out", "larger"]),
        (8, None, ["fillers", "sit_out", "smaller"]),
        (19, None, ["fillers", "sit_out", "smaller", "larger"]),
        (14, 2, ["sit_out", "larger"]),
    ],
)
def test_draw_offers_only_the_ways_out_that_work(client, heads, table_count, ways):
    day, _ = organised(client, heads, table_count=table_count)

    form = client.get(reverse("draw", args=[day.pk])).context["form"]

    assert [way for way, _ in form.fields["way"].choices] == ways


@pytest.mark.parametrize(
    ("way", "tables"),
    [("fillers", [5, 5, 5]), ("sit_out", [6, 6]), ("smaller", [5, 4, 4]), ("larger", [7, 6])],
)
def test_each_way_out_seats_thirteen(client, way, tables):
    day, players = organised(client, 13)
    typed = {"way": way, "filler_1": "Wirtin", "filler_2": "Koch", "sitting_out": [players[0].pk]}

    send(client, reverse("draw", args=[day.pk]), **typed)

    assert sizes() == tables


@pytest.mark.parametrize(
    "typed", [{}, {"way": "fillers"}, {"way": "sit_out"}, {"way": "smaller", "seed": 10**20}]
)
def test_draw_without_a_whole_answer_draws_nothing(client, typed):
    day, _ = organised(client, 9)

    page = send(client, reverse("draw", args=[day.pk]), **typed)

    assert (bool(page.context["form"].errors), Round.objects.exists()) == (True, False)


def test_filler_who_is_no_longer_needed_sits_out(client):
    day, players = organised(client, 5)
    add_fillers(day=day, names=["Wirtin"], by=COMMAND)

    send(client, reverse("draw", args=[day.pk]))

    assert set(tables_of(Round.objects.get())[1]) == set(players)


def test_draw_warns_of_open_sheets_until_told_to_go_on(client):
    day, _ = organised(client, 10)
    play(sheets_of(draw(day))[1], "30*, 29, 28, 27, 26")
    url = reverse("draw", args=[day.pk])

    assert "Runde 1, Tisch 1 (0 Spiele) Runde 1, Tisch 2 (1 Spiel)" in text_of(send(client, url))
    assert Round.objects.count() == 1
    send(client, url, despite_open_sheets="on")
    assert Round.objects.count() == 2


def test_redraw_takes_in_who_has_come_and_discard_takes_it_back(client):
    day, _ = organised(client, 10)
    round_ = draw(day)
    check_in(day=day, player=PlayerFactory(), by=COMMAND)

    send(client, reverse("redraw", args=[round_.pk]))
    assert (Round.objects.get(), sizes()) == (round_, [6, 5])

    client.post(reverse("discard_round", args=[round_.pk]))
    assert not Round.objects.exists()
