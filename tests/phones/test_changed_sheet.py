"""Seats, corrections, an end or a restored backup meet deals that still wait."""

import json

import pytest
from django.db import transaction

from league.actions.match_days.draws import redraw_round
from league.actions.match_days.seating import seat_latecomer, substitute
from league.actions.sheets.deal_changes import correct_deal
from league.actions.sheets.events import Event, record_event
from league.actions.writing import COMMAND
from league.models import Revision, Sheet
from tests.factories import PlayerFactory, SeasonFactory, entry, friendly_sheet, play, season_sheet
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.phones.phone import POINTS, pays, spans, stored

ONE, TWO, THREE = "28*, 20, 20, 20, 9", "8, 24*, 30, 11, 17", "27, 10, 15*, 24, 25"
SEND = "preview: send"


def without_last(row, mark=""):
    return f"{row.rpartition(',')[0]}, {mark}"


def test_correction_that_puts_a_player_out_asks_before_a_hand_is_left_out(phone_for):
    sheet = friendly_sheet(tokens=2, swimming=False)
    _, second = play(sheet, "20, 21, 9", "8, 21, 30")
    phone = phone_for(sheet).play("20, 8, 30*")
    correct_deal(deal=second, entry=entry("30, 21, 8"), reason="vertauscht", by=COMMAND)

    assert phone.sync().question["faults"] == [
        {"code": "player_out", "seat": 2},
        {"code": "knocker_invalid", "seat": 2},
    ]
    phone.settle("unfit: fit", SEND)

    assert stored(sheet)[1:] == [entry("30, 21, 8"), entry("?20, 8, ")]


def test_undo_of_a_deal_that_was_corrected_meanwhile_is_asked_about(phone_for):
    sheet = friendly_sheet()
    [deal] = play(sheet, "20, 21, 9")
    mending, undoing = phone_for(sheet).do("undo").do("save"), phone_for(sheet).do("undo").do("clear")
    correct_deal(deal=deal, entry=entry("20, 21, 10"), reason="verzählt", by=COMMAND)

    mending.settle("differ: theirs", SEND)
    assert stored(sheet) == [entry("20, 21, 10")]
    assert [deal["hands"] for deal in mending.book["aside"]] == [["20", "21", "9"]]

    undoing.settle("missed: drop", SEND)
    assert stored(sheet) == []


def test_deal_that_was_mended_while_another_phone_played_on_keeps_its_place(phone_for):
    sheet = season_sheet(SeasonFactory(), ONE)
    phone = phone_for(sheet).do("undo").play(without_last(ONE, 10))
    play(sheet, TWO)

    phone.settle()

    assert stored(sheet) == [entry(without_last(ONE, 10)), entry(TWO)]


@pytest.mark.parametrize(("answers", "last_deal"), [(["no"], 1), (["yes", "no"], 2), (["yes", "yes"], 3)])
def test_table_says_who_played_the_waiting_deals_of_a_substituted_seat(phone_for, answers, last_deal):
    sheet = season_sheet(SeasonFactory(), ONE)
    phone = phone_for(sheet).play(TWO, THREE)
    substitute(sheet=sheet, leaving=seated(sheet)[0], player=PlayerFactory(), from_deal=2, by=COMMAND)

    phone.settle(*(f"stayed: {answer}" for answer in answers), SEND)

    assert stored(sheet) == list(map(entry, [ONE, TWO, THREE]))
    assert spans(sheet)[:2] == [(1, last_deal), (last_deal + 1, None)]


def test_latecomer_sits_out_the_deals_that_waited(phone_for):
    sheet = season_sheet(SeasonFactory(), ONE)
    phone = phone_for(sheet).play(TWO, THREE)
    seat_latecomer(sheet=sheet, player=PlayerFactory(), from_deal=2, by=COMMAND)

    phone.settle(SEND)

    assert stored(sheet)[1:] == [entry(f"{TWO}, -"), entry(f"{THREE}, -")]


def test_missed_deals_are_still_played_by_whoever_left_after_them(phone_for):
    sheet = season_sheet(SeasonFactory())
    first = phone_for(sheet).play(ONE, TWO)
    phone_for(sheet).do("announce", "leave", 4).play(without_last(THREE)).settle()

    first.settle("differ: all-mine-first", "stayed: yes", SEND)

    assert (stored(sheet), spans(sheet)[4]) == (list(map(entry, [ONE, TWO, without_last(THREE)])), (1, 2))


def test_deals_that_name_only_other_payers_ask_one_by_one_whether_the_leaver_played(phone_for):
    sheet = friendly_sheet(tokens=3)
    play(sheet, "20, 21, 9")
    phone = phone_for(sheet).play(pays(0), pays(1))
    record_event(sheet=sheet, event=Event.LEAVE, seat=2, by=COMMAND)

    phone.settle("stayed: yes", "stayed: no", SEND)

    assert (len(stored(sheet)), spans(sheet)[2]) == (3, (1, 2))


@pytest.mark.parametrize(("choice", "last_deal"), [("yes", 2), ("no", None)])
def test_player_who_left_here_and_played_on_there_is_asked_about(phone_for, choice, last_deal):
    sheet = season_sheet(SeasonFactory(), ONE)
    phone = phone_for(sheet).do("announce", "leave", 4)
    play(sheet, TWO, without_last(THREE, "-"))

    phone.settle(f"left: {choice}", SEND)

    assert spans(sheet)[4] == (1, last_deal)


@pytest.mark.parametrize(("choice", "deals"), [("count", 2), ("drop", 0)])
def test_ended_sheet_takes_the_deals_played_before(phone_for, choice, deals):
    sheet = season_sheet(SeasonFactory())
    phone = phone_for(sheet).play(ONE, TWO)
    record_event(sheet=sheet, event=Event.END, by=COMMAND)

    phone.settle(f"ended: {choice}", SEND)

    sheet.refresh_from_db()
    assert (sheet.deal_count, sheet.ended_early, len(phone.book["aside"])) == (deals, True, 2 - deals)


@pytest.mark.parametrize("choice", ["end", "play-on"])
def test_end_is_asked_about_if_another_phone_has_played_on(phone_for, choice):
    sheet = season_sheet(SeasonFactory(), ONE)
    phone = phone_for(sheet).do("announce", "end")
    play(sheet, TWO)

    phone.settle(f"played_on: {choice}", SEND)

    sheet.refresh_from_db()
    assert sheet.ended_early is (choice == "end")


def test_refused_step_is_named_and_the_deals_around_it_arrive(phone_for):
    sheet = friendly_sheet(**POINTS)
    phone = phone_for(sheet).play("20*, 9, -").do("announce", "leave", 1)
    record_event(sheet=sheet, event=Event.LEAVE, seat=2, by=COMMAND)

    phone.sync().answer(SEND).sync()
    assert (phone.question["step"]["event"], stored(sheet)) == ("leave", [])
    phone.settle("refused: drop", SEND)

    assert stored(sheet) == [entry("20*, 9, ")]


def test_restored_server_is_sent_again_what_was_played_struck_and_mended(phone_for):
    sheet = season_sheet(SeasonFactory(), ONE, ONE, TWO)
    phone = phone_for(sheet)
    with transaction.atomic():
        correct_deal(deal=sheet.deals.get(number=3), entry=entry(THREE), reason="verzählt", by=COMMAND)
        phone.sync().do("strike", phone.table["deals"][1]["id"]).do("announce", "leave", 4)
        phone.play(without_last(TWO)).settle()
        before = stored(sheet), spans(sheet)
        transaction.set_rollback(True)

    phone.settle()

    assert (stored(sheet), spans(sheet)) == before


def test_restored_server_is_sent_again_an_undo_and_then_what_waited(phone_for):
    sheet = season_sheet(SeasonFactory(), ONE, TWO)
    phone = phone_for(sheet)
    with transaction.atomic():
        phone.do("undo").play(THREE).do("announce", "leave", 4).play(without_last(ONE)).settle()
        before = phone.client.get(phone.api).json()
        transaction.set_rollback(True)
    Revision.objects.update(history="restored", number=before["revision"] + 1)
    Sheet.objects.update(revision=before["revision"] + 1)

    after = phone.play(without_last(TWO)).settle().client.get(phone.api).json()

    assert after["history"] != before["history"]
    assert after["deals"][:3] == before["deals"]
    assert (stored(sheet)[3:], spans(sheet)[4]) == ([entry(without_last(TWO))], (1, 2))


def test_deal_for_a_sheet_that_was_drawn_away_stays_on_the_phone(phone_for):
    round_ = draw(evening(5)[0])
    phone = phone_for(sheets_of(round_)[0]).play(ONE)
    redraw_round(round_=round_, by=COMMAND)

    assert phone.sync().reload().sync().question["kind"] in ("gone", "locked")
    assert [step["entry"]["hands"] for step in phone.book["queue"]] == [list(entry(ONE).hands)]


def test_queue_of_the_first_format_that_had_met_an_ended_sheet_is_still_sent(phone_for):
    sheet = season_sheet(SeasonFactory())
    book = phone_for(sheet).play(ONE, TWO).book
    record_event(sheet=sheet, event=Event.END, by=COMMAND)
    old = {"base": phone_for(sheet).book["base"], "queue": book["queue"], "undone": [], "aside": []}
    storage = {f"hosnobe/{sheet.public_id}/book": json.dumps({"format": 1, "value": old})}

    phone_for(sheet, storage).settle("ended: count", SEND)

    assert stored(sheet) == [entry(ONE), entry(TWO)]


def test_end_that_arrived_unanswered_is_still_taken_back(phone_for):
    sheet = season_sheet(SeasonFactory(), ONE)

    phone_for(sheet).do("announce", "end").sync_losing_the_answer().do("undo").play(TWO).settle()

    sheet.refresh_from_db()
    assert (sheet.deal_count, sheet.ended_early) == (2, False)


def test_hands_of_a_player_who_had_left_are_asked_about_once(phone_for):
    sheet = season_sheet(SeasonFactory())
    phone = phone_for(sheet).play(ONE, TWO)
    record_event(sheet=sheet, event=Event.LEAVE, seat=4, by=COMMAND)

    phone.settle("stayed: no", SEND)

    assert (stored(sheet), len(phone.book["aside"])) == ([entry(without_last(row)) for row in (ONE, TWO)], 2)
