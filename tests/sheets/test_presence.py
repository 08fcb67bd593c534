"""Leaving and coming back, as the table's phone announces them."""

import pytest

from league.actions.match_days.seating import leave_table, substitute
from league.actions.sheets.events import Event, record_event
from league.actions.writing import COMMAND, TABLE_LINK
from league.basics.refusals import Refused
from tests.factories import PlayerFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of

pytestmark = pytest.mark.django_db

FIVE_HANDS = "30*, 29, 28, 27, 26"


def after_one_deal():
    day, _ = evening(5, deals_per_round=5)
    (sheet,) = sheets_of(draw(day))
    play(sheet, FIVE_HANDS)
    return sheet, seated(sheet)


def announce(sheet, event, seat):
    record_event(sheet=sheet, event=event, seat=seat, by=TABLE_LINK)


def test_player_comes_back_and_not_the_substitute_who_is_booked_for_later():
    sheet, players = after_one_deal()
    spare = PlayerFactory()
    substitute(sheet=sheet, leaving=players[1], player=spare, from_deal=5, by=COMMAND)

    announce(sheet, Event.LEAVE, 1)
    play(sheet, "30*, , 28, 27, 26")
    announce(sheet, Event.RETURN, 1)
    play(sheet, FIVE_HANDS, FIVE_HANDS, FIVE_HANDS)

    in_seat = sheet.stints.filter(seat=1).values_list("player", "first_deal", "last_deal", "games")
    assert list(in_seat) == [(players[1].pk, 1, 4, 3), (spare.pk, 5, None, 1)]


def test_two_must_stay_also_once_those_have_gone_whose_leaving_is_booked():
    sheet, players = after_one_deal()
    for player in players[:3]:
        leave_table(sheet=sheet, player=player, from_deal=4, by=COMMAND)

    with pytest.raises(Refused, match="zwei"):
        announce(sheet, Event.LEAVE, 4)


@pytest.mark.parametrize("seat", [None, 0, 9])
def test_nobody_comes_back_to_a_seat_that_was_not_left(seat):
    sheet, _ = after_one_deal()

    with pytest.raises(Refused, match="niemand"):
        announce(sheet, Event.RETURN, seat)
