"""Where an evening stands, with rounds that are drawn ahead and side games beside the draw."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.closing import close_round
from league.actions.match_days.draws import discard_round, draw_next_round, redraw_round
from league.actions.match_days.table_cards import issue_cards
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.starting import start_rematch, start_season_sheet
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.models import Round, Sheet, Table
from league.queries.base.evening import evening_of
from league.queries.match_days.draw_plan import plan_draw
from league.queries.results.public_count import public_count
from tests.factories import MatchDayFactory, PlayerFactory, SeasonFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.match_days.hall import DEAL, hall, play_out, text_of

pytestmark = pytest.mark.django_db


def side_game(day, players=None):
    return start_season_sheet(season=day.season, players=players or PlayerFactory.create_batch(5), by=COMMAND)


def close(round_):
    close_round(round=round_, anyway=True, by=COMMAND)


def names(day):
    return [str(round_) for round_ in day.rounds.all()]


def scan(client, day, number):
    issue_cards(day=day, count=number, by=COMMAND)
    return client.get(reverse("table_card", args=[day.cards.get(number=number).key])).headers["Location"]


@pytest.mark.parametrize("page", ["check_in", "organise_day", "desk"])
@pytest.mark.parametrize("deals_played", [(0, 0), (1, 0), (2, 1)])
def test_latecomer_is_offered_the_round_in_play_not_one_drawn_ahead(admin_client, page, deals_played):
    day, sheets = hall()
    first, second = sheets[0].table.round, draw(day)
    for sheet, deals in zip(sheets, deals_played, strict=True):
        play(sheet, *[DEAL] * deals)
    check_in(day=day, player=PlayerFactory(), by=COMMAND)

    text = admin_client.get(reverse(page, args=[day.pk])).text

    assert [reverse("latecomer", args=[one.pk]) in text for one in (first, second)] == [True, False]


def test_evening_moves_on_past_a_table_on_paper():
    day, (on_a_phone, _on_paper) = hall()
    second = draw(day)

    play_out(on_a_phone)

    assert evening_of(day).in_play == second


@pytest.mark.parametrize("after_round", [0, 1, 2])
def test_side_game_leaves_the_evening_its_three_rounds(admin_client, after_round):
    day, _ = evening(10, date=evening_date())
    said = []
    for played in range(3):
        if played == after_round:
            close(side_game(day).table.round)
        round_ = draw(day)
        close(round_)
        desk = admin_client.get(reverse("desk", args=[day.pk])).text
        phone = text_of(admin_client.get(reverse("table_next", args=[sheets_of(round_)[0].key])))
        more = f'primary" href="{reverse("draw", args=[day.pk])}"' in desk
        said.append((str(round_), more, "letzte Runde" in phone, evening_of(day).is_over))

    assert said == [
        ("Runde 1", True, False, False),
        ("Runde 2", True, False, False),
        ("Runde 3", False, True, True),
    ]
    assert names(day).index("Nebenspiel") == after_round


def test_side_game_takes_no_card_and_no_number_of_a_drawn_table(client):
    day, sheets = hall()
    play_out(sheets[0])

    beside = side_game(day)

    assert [scan(client, day, number) for number in (1, 2)] == [sheet.table_url for sheet in sheets]
    assert (beside.table.number, scan(client, day, 3).startswith("/c/")) == (3, True)


def test_side_game_before_the_draw_is_opened_by_no_card(client):
    day, _ = evening(10, date=evening_date())
    side_game(day)

    assert "noch nicht ausgelost" in text_of(client.get(scan(client, day, 1)))


def test_side_game_does_not_stand_in_the_way_of_drawing_again():
    day, sheets = hall()
    round_ = sheets[0].table.round
    play(side_game(day), DEAL)

    redraw_round(round_=round_, by=COMMAND)
    assert names(day) == ["Nebenspiel", "Runde 1"]
    discard_round(round_=round_, by=COMMAND)
    assert names(day) == ["Runde 1"]
    draw_next_round(day=day, number=1, by=COMMAND)
    assert names(day) == ["Nebenspiel", "Runde 1"]


def test_draw_asks_about_a_side_game_of_players_who_are_checked_in():
    day, players = evening(10, date=evening_date())
    side_game(day, players[:5])

    with pytest.raises(Refused, match="noch offen"):
        draw_next_round(day=day, by=COMMAND)


def test_side_game_and_its_rematch_count_before_a_round_that_is_drawn_ahead():
    day, (first,) = hall(tables=1)
    (later,) = sheets_of(draw(day))
    play_out(first)

    beside = side_game(day, seated(first))
    play(beside, DEAL)
    record_event(sheet=beside, event=Event.END, by=COMMAND)
    rematch = start_rematch(sheet=beside, by=COMMAND)

    assert list(Sheet.objects.in_order_of_play()) == [first, beside, rematch, later]
    assert names(day) == ["Runde 1", "Nebenspiel", "Runde 2"]


def test_nobody_has_missed_a_round_by_keeping_out_of_a_side_game():
    day, sheets = hall()
    play(sheets[0], DEAL)
    side_game(day)

    assert plan_draw(day, 2).rounds_missed().total() == 0


def test_home_page_counts_only_tables_that_have_begun_as_playing(client):
    _day, sheets = hall(tables=3)
    play(sheets[0], DEAL)

    assert "1 Tisch spielt" in text_of(client.get("/"))


def test_who_sits_out_is_named_on_the_wall_and_is_no_problem_for_the_desk(admin_client):
    day, (resting, *_) = evening(13, date=evening_date())
    draw(day, sitting_out=[resting.pk])
    late = check_in(day=day, player=PlayerFactory(), by=COMMAND).player

    desk, wall, printed = (
        text_of(admin_client.get(reverse(page, args=[day.pk])))
        for page in ("desk", "projector", "print_seating")
    )

    assert f"an keinem Tisch: {late} " in desk
    assert f"In dieser Runde setzt aus: {resting} " in desk
    assert [(f"{resting} setzt aus" in page, f"{late} " in page) for page in (wall, printed)] == [
        (True, False)
    ] * 2


def test_result_list_is_provisional_until_the_round_is_closed(admin_client):
    day, (sheet,) = hall(tables=1, round_count=1)
    play_out(sheet)
    url = reverse("print_results", args=[day.pk])
    assert "(vorläufig)" in text_of(admin_client.get(url))

    close(sheet.table.round)

    assert "vorläufig" not in text_of(admin_client.get(url))


def test_seating_by_standing_gives_each_table_a_scorekeeper():
    day, _ = hall(tables=2)
    for player in seated(sheets_of(draw(day, by_standing="day"))[0])[:2]:
        check_in(day=day, player=player, keeps_score=True, by=COMMAND)

    sheets = sheets_of(draw(day, by_standing="day"))

    assert [day.attendances.filter(player__in=seated(one), keeps_score=True).count() for one in sheets] == [
        1,
        1,
    ]


def test_rematch_with_one_player_left_says_that_too_few_are_left():
    day, (sheet,) = hall(tables=1, season=SeasonFactory(preset="hosn-obe"))
    play(sheet, DEAL)
    record_event(sheet=sheet, event=Event.END, by=COMMAND)
    for player in seated(sheet)[1:]:
        check_out(day=day, player=player, by=COMMAND)

    with pytest.raises(Refused, match="zu wenige Spieler"):
        start_rematch(sheet=sheet, by=COMMAND)


def test_chart_of_an_evening_names_the_rounds_as_the_hall_does():
    day, (first,) = hall(tables=1)
    play_out(first)
    play(side_game(day), DEAL)
    play(sheets_of(draw(day))[0], DEAL)

    checkpoints = public_count(day.season).checkpoints

    assert [(one.round, len(one.scores)) for one in checkpoints] == [(1, 10), (2, 10)]


def test_side_game_that_release_0_1_0_stored_as_a_round_is_read_as_a_side_game(client):
    day, (first,) = hall(tables=1)
    play_out(first)
    side_game(day)
    (second,) = sheets_of(draw(day))
    play(second, DEAL)
    side_game(day)
    regulars = side_game(MatchDayFactory(date=evening_date())).match_day
    Table.objects.update(number=1)
    Round.objects.update(ordinal=None)

    import_module("league.migrations.0002_round_ordinal").count_rounds(apps, connection.schema_editor())

    assert (names(day), names(regulars)) == (["Runde 1", "Nebenspiel", "Runde 2", "Nebenspiel"], ["Runde 1"])
    assert (scan(client, day, 1), list(evening_of(day).to_draw)) == (second.table_url, [3])
