"""A change of seats that was named ahead of the sheet is asked about again when late deals push it."""

import pytest
from django.urls import reverse

from league.actions.match_days.seat_reverting import take_back_seats
from league.actions.match_days.seat_settling import settle_seats
from league.actions.match_days.seating import leave_table, seat_latecomer, substitute
from league.actions.sheets.deal_changes import insert_deal, void_deal
from league.actions.writing import COMMAND
from league.basics.refusals import OutOfStep, Refused
from league.queries.match_days.pushed_seats import pushed_on_sheet
from tests.corrections.steps import text_of
from tests.factories import PlayerFactory, entry, play
from tests.match_days.checked_in import seated
from tests.match_days.test_seat_pages import FIVE_HANDS, drawn, save

pytestmark = pytest.mark.django_db


def one_deal_arrived():
    _, (sheet,) = drawn(5)
    play(sheet, FIVE_HANDS)
    return sheet


def arrives_late(sheet):
    insert_deal(sheet=sheet, number=1, entry=entry(FIVE_HANDS), reason="From the other phone", by=COMMAND)


def hand_over(sheet, leaving, name, from_deal):
    player = PlayerFactory(name=name)
    substitute(sheet=sheet, leaving=leaving, player=player, from_deal=from_deal, by=COMMAND)
    return player


def games(sheet, *players):
    return [sheet.stints.get(player=player).games for player in players]


def asked(sheet):
    return [(one.stint.player, one.leaves, list(one.choices)) for one in pushed_on_sheet(sheet)]


def settle(sheet, from_deal, which=0):
    return settle_seats(sheet=sheet, key=pushed_on_sheet(sheet)[which].key, from_deal=from_deal, by=COMMAND)


def test_pushed_substitution_is_asked_about_on_the_desk_shown_and_settled(admin_client):
    sheet = one_deal_arrived()
    erika = hand_over(sheet, paula := seated(sheet)[1], "Erika", 3)
    play(sheet, FIVE_HANDS)
    arrives_late(sheet)
    day, url = sheet.match_day, reverse("sheet_seating", args=[sheet.public_id])
    closing = reverse("close_round", args=[day.pk, sheet.table.round_id])
    for page in (reverse("desk", args=[day.pk]), closing, url):
        assert "Ab welchem Spiel spielt Erika?" in text_of(admin_client.get(page))

    sheet.refresh_from_db()
    answer = {"do": "settle", "pushed": pushed_on_sheet(sheet)[0].key, "from_deal": 3, "epoch": sheet.epoch}
    shown = admin_client.post(url, answer)
    assert "Erika spielt ab Spiel 3." in text_of(shown)
    assert games(sheet, paula, erika) == [3, 0]

    save(admin_client, shown)
    assert (games(sheet, paula, erika), asked(sheet)) == ([2, 1], [])


def test_answer_may_leave_the_change_where_it_is():
    sheet = one_deal_arrived()
    erika = hand_over(sheet, seated(sheet)[1], "Erika", 3)
    arrives_late(sheet)

    settle(sheet, 4)

    assert (sheet.stints.get(player=erika).first_deal, asked(sheet)) == (4, [])


def test_answer_that_is_taken_back_is_asked_for_again():
    sheet = one_deal_arrived()
    erika = hand_over(sheet, seated(sheet)[1], "Erika", 3)
    arrives_late(sheet)

    take_back_seats(change=settle(sheet, 3), by=COMMAND)

    assert asked(sheet) == [(erika, False, [3, 4])]


def test_latecomer_and_leaver_are_asked_about_too_and_after_a_struck_deal():
    sheet = one_deal_arrived()
    paula, erika = seated(sheet)[1], PlayerFactory()
    seat_latecomer(sheet=sheet, player=erika, from_deal=3, by=COMMAND)
    leave_table(sheet=sheet, player=paula, from_deal=5, by=COMMAND)

    void_deal(deal=sheet.deals.get(), reason="Entered twice", by=COMMAND)
    assert asked(sheet) == [(erika, False, [2, 3]), (paula, True, [4, 5])]

    settle(sheet, 5, which=1)
    assert (sheet.stints.get(player=paula).last_deal, asked(sheet)) == (4, [(erika, False, [2, 3])])


def test_change_at_a_deal_that_the_sheet_had_reached_moves_without_a_question():
    sheet = one_deal_arrived()
    hand_over(sheet, seated(sheet)[1], "Erika", 2)

    arrives_late(sheet)

    assert asked(sheet) == []


def test_answer_passes_no_other_change_and_takes_no_number_that_was_not_offered():
    sheet = one_deal_arrived()
    hand_over(sheet, hand_over(sheet, seated(sheet)[1], "Erika", 3), "Resi", 4)
    arrives_late(sheet)
    arrives_late(sheet)

    with pytest.raises(Refused, match="zuerst"):
        settle(sheet, 4, which=1)
    with pytest.raises(OutOfStep):
        settle(sheet, 2)
