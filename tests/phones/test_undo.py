"""Undo takes back the last thing done, whatever it was."""

import pytest

from tests.factories import SeasonFactory, entry, friendly_sheet, season_sheet
from tests.phones.phone import spans, stored

ONE, TWO = "28*, 20, 20, 20, 9", "8, 24*, 30, 11, "


@pytest.mark.parametrize("signal", [True, False])
def test_undo_walks_back_through_deals_leaving_returning_and_the_end(phone_for, signal):
    sheet = season_sheet(SeasonFactory())
    phone = phone_for(sheet)
    doings = [
        lambda: phone.play(ONE),
        lambda: phone.do("announce", "leave", 4),
        lambda: phone.play(TWO),
        lambda: phone.do("announce", "return", 4),
        lambda: phone.do("announce", "end"),
        lambda: phone.do("announce", "resume"),
    ]
    tables = []
    for doing in doings:
        tables.append(shown(phone))
        doing()
        if signal:
            phone.settle()

    for table in reversed(tables):
        phone.reload().do("undo").do("clear")
        if signal:
            phone.settle()
        assert shown(phone) == table

    assert (phone.settle().can_undo, stored(sheet), spans(sheet)[4]) == (False, [], (1, None))


def shown(phone):
    table = phone.table
    return (
        [deal["id"] for deal in table["deals"]],
        [one["last_deal"] for one in table["stints"]],
        table["finished"],
    )


def test_undo_of_a_leaving_that_ended_the_game_keeps_the_last_deal(phone_for):
    sheet = friendly_sheet("20, 9", players=["Anna", "Bert"])

    phone = phone_for(sheet).do("announce", "leave", 1).settle().do("undo").settle()

    assert (stored(sheet), phone.table["seatsIn"], phone.draft) == ([entry("20, 9")], [0, 1], None)


def test_undo_of_a_deal_whose_answer_was_lost_takes_it_off_the_server(phone_for):
    sheet = friendly_sheet()
    phone = phone_for(sheet).play("20, 21, 9").sync_losing_the_answer()
    assert stored(sheet) == [entry("20, 21, 9")]

    phone.do("undo").play("8, 21, 30").settle()

    assert stored(sheet) == [entry("8, 21, 30")]
