"""What check-in and the draw say of cards, scorekeepers and fillers."""

import pytest
from django.urls import reverse

from league.actions.corrections.sheet_corrections import replace_player
from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.check_in import add_fillers, check_in, check_out
from league.actions.match_days.table_cards import issue_cards
from league.actions.writing import COMMAND
from tests.corrections.steps import text_of
from tests.factories import play
from tests.match_days.checked_in import draw, evening, sheets_of

pytestmark = pytest.mark.django_db


def page(client, name, of):
    return text_of(client.get(reverse(name, args=[of.pk])))


@pytest.mark.parametrize(
    ("cards", "warning"),
    [
        (0, "Für diesen Abend gibt es keine Tischkarten."),
        (1, "Für die Tische 2, 14 gibt es keine Karten."),
        (12, "Für Tisch 14 gibt es keine Karte."),
    ],
)
def test_tables_without_a_card_are_named_before_and_after_the_draw(admin_client, cards, warning):
    day, players = evening(15)
    check_in(day=day, player=players[0], fixed_table=14, by=COMMAND)
    if cards:
        issue_cards(day=day, count=cards, by=COMMAND)

    assert warning in page(admin_client, "draw", day)
    assert admin_client.get(reverse("print_menu", args=[day.pk])).context["issuing"]["count"].value() == 14
    assert warning in page(admin_client, "organise_round", draw(day))


def test_table_with_a_card_or_a_deal_needs_no_warning(admin_client):
    day, _players = evening(10)
    issue_cards(day=day, count=1, by=COMMAND)
    round_ = draw(day)
    play(sheets_of(round_)[1], "20*, 19, 18, 17, 16")

    assert "Ohne Karte" not in page(admin_client, "organise_round", round_)


def test_seating_by_standing_names_the_table_without_a_scorekeeper(admin_client):
    day, players = evening(10)
    check_in(day=day, player=players[0], keeps_score=True, by=COMMAND)
    give_adjustment(day=day, player=players[0], halves=20, reason="Vorsprung", by=COMMAND)

    round_ = draw(day, by_standing="season")

    assert "Ohne markierten Schreiber: Tisch 2 " in page(admin_client, "organise_round", round_)


def test_round_whose_only_scorekeeper_sits_out_names_every_table(admin_client):
    day, players = evening(11)
    check_in(day=day, player=players[0], keeps_score=True, by=COMMAND)

    assert "Schreiber: Tisch 1, Tisch 2 " in page(
        admin_client, "organise_round", draw(day, sitting_out=[players[0].pk])
    )


@pytest.mark.parametrize(
    ("heads", "fillers", "tables"),
    [(12, 1, "2 Tische zu 6"), (10, 2, "2 Tische zu 5"), (14, 2, "3 Tische zu 5")],
)
def test_check_in_counts_only_the_fillers_whom_the_draw_needs(admin_client, heads, fillers, tables):
    day, _players = evening(heads)
    add_fillers(day=day, names=["Wirt", "Kellnerin"][:fillers], by=COMMAND)

    pages = [admin_client.get(reverse(name, args=[day.pk])) for name in ("check_in", "draw")]

    assert [one.context["tables"] for one in pages] == [tables, tables]


def test_draw_names_who_replaced_a_wrong_name_and_is_not_checked_in(admin_client):
    day, players = evening(5)
    (sheet,) = sheets_of(draw(day))
    replace_player(sheet=sheet, player=players[0], other="Berta", reason="Verwechselt", by=COMMAND)
    check_out(day=day, player=players[1], by=COMMAND)

    assert "nicht im Los: Berta." in page(admin_client, "draw", day)
