"""Places, confirming and the next game, on phones that have no signal until they sync."""

import pytest

from league.actions.match_days.closing import close_round, reopen_round
from league.actions.match_days.seating import seat_latecomer
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.models import Sheet
from league.rules.sheet import Entry
from tests.factories import entry
from tests.leagues import member
from tests.phones.phone import stored
from tests.tournaments import StagePlan, draw, sheets_of, tournament

FIRST, SECOND, THIRD = map(Entry.of_places, ([1, 2, 3, 4], [2, 1, 3, 3], [4, 3, 2, 1]))
FIVE = Entry.of_places([5, 4, 3, 2, 1])


@pytest.fixture
def sheet(db):
    rules = {"place_points": [4, 3, 2, 1]}
    day, _players = tournament(4, StagePlan("Vorrunde", round_length=3), rules=rules)
    return sheets_of(draw(day))[0]


def games(sheet):
    return [stored(one) for one in sheet.table.sheets.order_by("position")]


def seat_a_latecomer(sheet):
    seat_latecomer(sheet=sheet, player=member("Spät"), beyond_limit=True, by=COMMAND)


def test_three_games_without_a_signal_arrive_in_order(phone_for, sheet):
    first = phone_for(sheet).play(FIRST).do("confirm")
    second = first.next_game().play(SECOND)
    third = second.next_game().play(THIRD).reload()

    assert [stint["earlier_points"] for stint in third.table["stints"]] == [7, 7, 3.5, 2.5]
    assert (third.sync().waiting, games(sheet)) == (1, [[]])
    first.sync_losing_the_answer().settle()
    second.sync_losing_the_answer().settle()
    third.settle()

    assert games(sheet) == [[FIRST], [SECOND], [THIRD]]
    played = sheet.table.sheets.order_by("position")
    assert [(one.first_dealer, one.locked) for one in played] == [(0, True), (1, False), (2, False)]
    assert third.book["base"]["game"] == {"number": 3, "count": 3}
    assert [stint["earlier_points"] for stint in third.table["stints"]] == [7, 7, 3.5, 2.5]


def test_two_phones_that_enter_the_same_round_count_it_once(phone_for, sheet):
    firsts = [phone_for(sheet).play(FIRST) for _phone in range(2)]
    seconds = [first.next_game().play(SECOND) for first in firsts]

    for phone in (*firsts, *seconds):
        phone.settle()

    assert games(sheet) == [[FIRST], [SECOND]]


@pytest.mark.parametrize("choice", ["mine", "theirs"])
@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([FIRST], [SECOND]),
        ([FIRST], [entry("20,21,28,29"), entry("21,20,28,29")]),
        ([entry("20,21,28,29"), entry("21,20,28,29")], [FIRST]),
    ],
)
def test_phones_that_disagree_about_a_game_are_asked(phone_for, sheet, mine, theirs, choice):
    late, early = phone_for(sheet).play(*mine), phone_for(sheet).play(*theirs)
    early.settle()

    late.settle(f"places: {choice}", "preview: send")

    assert stored(sheet) == (mine if choice == "mine" else theirs)


def test_undone_places_return_to_the_pad(phone_for, sheet):
    phone = phone_for(sheet).play(SECOND).settle().do("undo").settle()

    assert (phone.draft["out"], stored(sheet)) == ([[2, 3], [0], [1]], [])
    assert (phone.do("save").settle().waiting, stored(sheet)) == (0, [SECOND])


def test_a_latecomer_whom_the_phone_has_heard_of_joins_without_a_signal(phone_for, sheet):
    first = phone_for(sheet).play(FIRST).settle()
    seat_a_latecomer(sheet)

    first.sync().next_game().play(FIVE).settle()

    assert games(sheet) == [[FIRST], [FIVE]]


def test_a_latecomer_joins_a_game_that_has_not_begun(phone_for, sheet):
    first = phone_for(sheet).play(FIRST).settle()
    seat_a_latecomer(sheet)

    assert first.next_game().sync().table["stints"][-1]["name"] == "Spät"


@pytest.mark.parametrize("opened_elsewhere", [False, True])
def test_a_latecomer_waits_on_if_the_game_was_played_without_them(phone_for, sheet, opened_elsewhere):
    first = phone_for(sheet).play(FIRST).settle()
    seat_a_latecomer(sheet)
    if opened_elsewhere:
        phone_for(sheet).next_game().sync()

    second = first.next_game().play(SECOND).settle()
    second.next_game().play(FIVE).settle()

    assert games(sheet) == [[FIRST], [SECOND], [FIVE]]


def test_a_game_that_was_saved_with_other_players_is_not_mixed_in(phone_for, sheet):
    first = phone_for(sheet).play(FIRST).settle()
    seat_a_latecomer(sheet)
    phone_for(sheet).next_game().play(FIVE).settle()

    second = first.next_game().play(SECOND).settle("others: give-up")

    assert games(sheet) == [[FIRST], [FIVE]]
    assert [kept["places"] for kept in second.book["aside"]] == [list(SECOND.places)]


def test_a_game_waits_while_its_round_is_closed(phone_for, sheet):
    second = phone_for(sheet).play(FIRST).settle().next_game().play(SECOND)
    close_round(round=sheet.table.round, anyway=True, by=COMMAND)

    assert second.sync().question["kind"] == "unstarted"
    reopen_round(round=sheet.table.round, by=COMMAND)
    second.settle()
    assert games(sheet) == [[FIRST], [SECOND]]


def test_a_round_takes_its_games_although_the_next_is_drawn(phone_for, sheet):
    second = phone_for(sheet).play(FIRST).settle().next_game().play(SECOND)
    draw(sheet.match_day)

    second.settle()

    assert games(sheet) == [[FIRST], [SECOND]]


def test_a_confirmation_does_not_cover_a_result_that_has_changed(phone_for, sheet):
    phone = phone_for(sheet).play(FIRST).settle().do("confirm")
    correct_deal(deal=sheet.deals.get(), entry=SECOND, reason="vertauscht", by=COMMAND)

    phone.settle()

    assert not Sheet.objects.get(pk=sheet.pk).locked


def test_a_table_link_brings_no_stranger_into_the_next_game(client, phone_for, sheet):
    phone_for(sheet).play(FIRST).settle()
    own = list(sheet.stints.values_list("player", flat=True))
    body = {"players": [*own[:2], member("Fremd").pk]}

    state = client.post(f"/api/sheets/{sheet.key}/rematch", body, content_type="application/json").json()

    assert [stint["player"] for stint in state["stints"]] == own


def test_bare_triples_lead_to_the_card_pad(phone_for, sheet):
    phone = phone_for(sheet).enter("31, 30.5, 31, 30.5")

    assert (phone.draft["seat"], phone.draft["needsCards"]) == (1, True)
