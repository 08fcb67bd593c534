"""Two phones have kept the same sheet. Each deal counts once, where it was played."""

import pytest

from league.actions.match_days.closing import lock_sheet
from league.actions.sheets.events import Event, record_event
from league.actions.writing import COMMAND
from tests.factories import FIVE, SeasonFactory, entry, friendly_sheet, play, season_sheet
from tests.phones.phone import POINTS, as_entry, pays, spans, stored

ONE, TWO, THREE, FOUR = "20*, 21, 9", "8, 24*, 30", "27, 10, 15*", "11, 29*, 18"
SEND = "preview: send"


def points_sheet(*rows):
    return friendly_sheet(*rows, **POINTS)


def entries(*deals):
    return list(map(as_entry, deals))


def test_ordinary_evening_and_hand_over_meet_no_question(phone_for):
    sheet = points_sheet()
    first = phone_for(sheet).play(ONE).settle().play(TWO, THREE)
    second = phone_for(sheet).play(TWO, THREE, FOUR).settle()

    first.settle().play(ONE).settle()
    second.settle()

    assert stored(sheet) == entries(ONE, TWO, THREE, FOUR, ONE)
    assert first.table == second.table


@pytest.mark.parametrize("rules", [POINTS, {}])
def test_leaving_on_one_phone_and_sitting_out_on_the_other_count_once(phone_for, rules):
    sheet = friendly_sheet(f"{ONE}, 25", players=FIVE[:4], **rules)
    first = phone_for(sheet).do("announce", "leave", 3).play(f"{TWO}, ", f"{THREE}, ")
    phone_for(sheet).play(f"{TWO}, -", f"{THREE}, -").settle()

    assert len(first.sync().question["sheet"]["deals"]) == 3
    first.settle(SEND)

    assert stored(sheet) == entries(f"{ONE}, 25", f"{TWO}, -", f"{THREE}, -")
    assert spans(sheet)[3] == (1, 1)


def test_missed_deal_of_payers_is_put_where_it_was_played(phone_for):
    sheet = friendly_sheet()
    first = phone_for(sheet).play(pays(0), pays(1), pays(2))
    phone_for(sheet).play(pays(1), pays(2)).settle()

    first.sync().answer("differ: mine-first", "differ: all-same")
    assert [deal["payers"] for deal in first.question["sheet"]["deals"]] == [[0], [1], [2]]
    assert stored(sheet) == [pays(1), pays(2)]
    first.settle(SEND)

    assert stored(sheet) == [pays(0), pays(1), pays(2)]


@pytest.mark.parametrize(("answer", "times"), [("all-same", 1), ("all-mine-first", 2)])
def test_payers_are_asked_about_even_if_both_phones_have_the_same_list(phone_for, answer, times):
    sheet = friendly_sheet()
    first = phone_for(sheet).play(pays(0), pays(1))
    phone_for(sheet).play(pays(0), pays(1)).settle()

    first.settle(f"differ: {answer}", SEND)

    assert stored(sheet) == [pays(0), pays(1)] * times


def test_deal_of_two_players_that_is_tapped_again_with_a_slip_is_asked_about(phone_for):
    sheet = friendly_sheet(players=["Anna", "Bert"])
    second = phone_for(sheet)
    phone_for(sheet).play("25, 20").settle()

    second.sync().play("25, 19").answer("doubled: theirs").settle()

    assert stored(sheet) == entries("25, 20")


def test_missed_deal_and_later_slip_are_each_asked_about_once(phone_for):
    sheet = points_sheet()
    first = phone_for(sheet).play(ONE, TWO, FOUR)
    phone_for(sheet).play(TWO, "11, 29*, 19").settle()

    first.sync().answer("missed: count").reload().settle("differ: mine", SEND)

    assert stored(sheet) == entries(ONE, TWO, FOUR)
    assert [change.action for change in sheet.changes.order_by("pk")][-2:] == ["insert_deal", "correct_deal"]


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [
        ("mine", [ONE, THREE]),
        ("theirs", [TWO, THREE]),
        ("mine-first", [ONE, TWO, THREE]),
        ("theirs-first", [TWO, ONE, THREE]),
    ],
)
def test_two_versions_of_a_deal(phone_for, choice, outcome):
    sheet = points_sheet()
    phone = phone_for(sheet).play(ONE, THREE)
    play(sheet, TWO, THREE)

    phone.settle(f"differ: {choice}", SEND)

    assert stored(sheet) == entries(*outcome)
    assert [deal["hands"] for deal in phone.book["aside"]] == [["20", "21", "9"]] * (choice == "theirs")


def test_cards_equal_their_value_and_a_repeated_deal_stays_two(phone_for):
    sheet = friendly_sheet(tokens=9)
    phone = phone_for(sheet).play("30, 21, 9", "20, 21, 9", "8, 21, 30", "8, 21, 30")
    play(sheet, "HA HK H9, 21*, 9", "20, 21, 10", "8, 21, 30")

    phone.settle("differ: mine", SEND)

    assert stored(sheet) == entries("HA HK H9, 21*, 9", "20, 21, 9", "8, 21, 30", "8, 21, 30")


@pytest.mark.parametrize(("choice", "outcome"), [("mine", [ONE, TWO, THREE]), ("theirs", [TWO, THREE, ONE])])
def test_deal_that_the_other_phone_made_up_for_later_counts_once(phone_for, choice, outcome):
    sheet = points_sheet()
    phone = phone_for(sheet).play(ONE, TWO, THREE)
    play(sheet, TWO, THREE, ONE)

    phone.settle(f"order: {choice}", SEND)

    assert stored(sheet) == entries(*outcome)


def test_answers_can_be_taken_back_until_they_are_sent(phone_for):
    sheet = points_sheet()
    phone = phone_for(sheet).play(ONE)
    play(sheet, TWO)

    phone.settle("differ: theirs", "preview: again", "differ: mine-first", SEND)

    assert stored(sheet) == entries(ONE, TWO)


def test_other_phone_plays_on_while_the_table_is_asked(phone_for):
    sheet = points_sheet()
    phone = phone_for(sheet).play(ONE, TWO)
    play(sheet, TWO)
    phone.sync().answer("missed: count", SEND)
    play(sheet, THREE)

    phone.settle()

    assert stored(sheet) == entries(ONE, TWO, THREE)


@pytest.mark.parametrize(
    ("tapped", "choice", "outcome"),
    [(ONE, "theirs", [ONE]), (ONE, "new", [ONE, ONE]), ("20*, 21, 10", "mine", ["20*, 21, 10"])],
)
def test_deal_that_another_phone_has_just_saved_is_asked_about(phone_for, tapped, choice, outcome):
    sheet = points_sheet()
    second = phone_for(sheet)
    phone_for(sheet).play(ONE).settle()

    second.sync().play(tapped)
    assert second.waiting == 0
    second.answer(f"doubled: {choice}").settle()

    assert (stored(sheet), second.draft) == (entries(*outcome), None)


def test_half_entered_deal_meets_the_other_phones_instead_of_repeating_it(phone_for):
    sheet = points_sheet()
    phone = phone_for(sheet).enter("20, 21")
    play(sheet, ONE)
    assert phone.sync().question["kind"] == "behind"

    phone.play(ONE).settle().enter("8")
    play(sheet, TWO)
    phone.settle("behind: catch-up")

    assert (stored(sheet), len(phone.table["deals"])) == (entries(ONE, TWO), 2)


def test_doubled_deal_is_struck_without_signal_and_undo_brings_it_back(phone_for):
    sheet = points_sheet(ONE, ONE, TWO)
    phone = phone_for(sheet)

    phone.do("strike", phone.table["deals"][1]["id"]).settle()
    assert stored(sheet) == entries(ONE, TWO)

    phone.do("undo").settle()
    assert stored(sheet) == entries(ONE, ONE, TWO)


def test_confirmed_game_keeps_what_waits_and_needs_nothing_that_it_has(phone_for):
    sheet = friendly_sheet()
    ahead, level = phone_for(sheet).play(ONE, TWO), phone_for(sheet).play(ONE)
    play(sheet, ONE)
    for event in (Event.END, Event.CONFIRM):
        record_event(sheet=sheet, event=event, by=COMMAND)

    level.settle()
    assert (ahead.sync().question["kind"], ahead.waiting) == ("locked", 2)
    ahead.settle("locked: give-up")

    assert (len(ahead.book["aside"]), ahead.table, stored(sheet)) == (2, level.table, entries(ONE))


def test_lost_answer_is_no_question_even_if_the_sheet_was_locked_since(phone_for):
    sheet = season_sheet(SeasonFactory())
    phone = phone_for(sheet).play(f"{ONE}, 8, 9").do("announce", "leave", 4).sync_losing_the_answer()
    phone.play(f"{TWO}, 8, ").sync_losing_the_answer().settle().do("announce", "end").sync_losing_the_answer()
    lock_sheet(sheet=sheet, by=COMMAND)

    phone.settle()

    assert stored(sheet) == [entry(f"{ONE}, 8, 9"), entry(f"{TWO}, 8, ")]


def test_deal_that_was_mended_here_and_struck_there_can_come_back(phone_for):
    sheet = points_sheet()
    mending = phone_for(sheet)
    striking = phone_for(sheet).play(ONE).settle()
    mending.sync().play("20*, 21, 10").answer("doubled: mine")
    striking.do("strike", striking.table["deals"][0]["id"]).settle()

    mending.settle("missed: count", SEND)

    assert stored(sheet) == entries("20*, 21, 10")


def test_deals_that_only_look_alike_all_count(phone_for):
    sheet = points_sheet()
    phone = phone_for(sheet).play(ONE, TWO)
    play(sheet, TWO)

    phone.settle("missed: apart", "differ: all-mine-first", SEND)

    assert stored(sheet) == entries(ONE, TWO, TWO)
