"""Seats change at tables whose deals the server has not seen, and every change can be taken back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.actions.corrections.reverting import revert_change
from league.actions.match_days.check_in import check_in
from league.actions.match_days.paper_deals import enter_deals
from league.actions.match_days.seat_reverting import take_back_seats
from league.actions.match_days.seating import leave_table, reinstate, seat_latecomer, substitute
from league.actions.match_days.seats import DealUnknown, MayHaveBegun
from league.actions.match_days.swaps import swap_players
from league.actions.sheets.deals import Seen
from league.actions.sheets.events import note_heard
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.refusals import OutOfStep, Refused
from league.forms.match_days.totals import TotalsForm
from league.models import Attendance, Change, Placement, Sheet
from league.queries.corrections.history import entries_for
from league.queries.sheets.record import current_record
from tests.factories import PlayerFactory, entry, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.match_days.test_seating import FIVE_HANDS, ONE_TOKEN, lines

pytestmark = pytest.mark.django_db

CHANGES = {
    "latecomer": lambda sheet, **when: seat_latecomer(sheet=sheet, player=PlayerFactory(), **when),
    "substitute": lambda sheet, **when: substitute(
        sheet=sheet, leaving=seated(sheet)[1], player=PlayerFactory(), **when
    ),
    "leaver": lambda sheet, **when: leave_table(sheet=sheet, player=seated(sheet)[1], **when),
}


def unseen_table(*rows, heads=5, **fields):
    """On paper if there are no rows. Otherwise its phone fell silent after them."""
    day, _ = evening(heads, deals_per_round=4, **fields)
    (sheet,) = sheets_of(draw(day))
    if rows:
        play(sheet, *rows)
        Sheet.objects.update(heard_at=timezone.now() - timedelta(minutes=5))
    return sheet, seated(sheet)


def everything(sheet):
    sheet.refresh_from_db()
    return (
        list(
            sheet.stints.values_list("player", "seat", "first_deal", "last_deal", "ranked", "games", "halves")
        ),
        set(Placement.objects.values_list("player", "table")),
        set(Attendance.objects.values_list("player", "present", "keeps_score", "fixed_table", "ranked")),
        (sheet.first_dealer, sheet.options, sheet.finished),
    )


def said(change):
    return " ".join(entries_for([change], public=False)[0].details)


@pytest.mark.parametrize("kind", CHANGES)
@pytest.mark.parametrize("rows", [(), (FIVE_HANDS,)], ids=["paper", "no signal"])
def test_change_at_an_unseen_table_needs_its_deal(kind, rows):
    sheet, _ = unseen_table(*rows)
    before = everything(sheet)

    with pytest.raises(DealUnknown, match="Tisch 1"):
        CHANGES[kind](sheet, by=COMMAND)

    assert everything(sheet) == before


@pytest.mark.parametrize("kind", CHANGES)
def test_change_at_an_unseen_token_game_needs_its_deal(kind):
    sheet, _ = unseen_table(heads=3, **ONE_TOKEN)

    with pytest.raises(DealUnknown):
        CHANGES[kind](sheet, by=COMMAND)


def test_paper_typed_in_later_gives_each_hand_to_whoever_held_it():
    sheet, (a, b, c, d, e) = unseen_table()
    spare, late = PlayerFactory.create_batch(2)
    leave_table(sheet=sheet, player=a, from_deal=1, goes_home=False, by=COMMAND)
    substitute(sheet=sheet, leaving=b, player=spare, from_deal=3, by=COMMAND)
    seat_latecomer(sheet=sheet, player=late, from_deal=4, by=COMMAND)

    rows = [", 29*, 28, 27, 26, "] * 3 + [", 29*, 28, 27, 26, 20"]
    enter_deals(sheet=sheet, entries=list(map(entry, rows)), by=COMMAND)

    assert lines(sheet) == [
        (0, a, 0, 0), (1, b, 2, 60), (1, spare, 2, 60), (2, c, 4, 112), (3, d, 4, 108),
        (4, e, 4, 104), (5, late, 1, 20),
    ]  # fmt: skip


def test_totals_offer_each_players_own_games_and_none_for_one_who_came_back():
    sheet, (a, b, *_) = unseen_table()
    substitute(sheet=sheet, leaving=a, player=PlayerFactory(), from_deal=4, by=COMMAND)
    leave_table(sheet=sheet, player=b, from_deal=2, by=COMMAND)
    reinstate(sheet=sheet, player=b, by=COMMAND)

    assert [line.games.value() for line in TotalsForm(current_record(sheet)).lines()] == [3, 1, None, 4, 4, 4]


def test_deals_that_waited_on_a_phone_keep_their_players():
    sheet, (a, b, c, d, e) = unseen_table(FIVE_HANDS)
    spare, late = PlayerFactory.create_batch(2)
    substitute(sheet=sheet, leaving=b, player=spare, from_deal=3, by=COMMAND)
    seat_latecomer(sheet=sheet, player=late, from_deal=4, by=COMMAND)

    play(sheet, FIVE_HANDS, FIVE_HANDS)

    assert [line[1:3] for line in lines(sheet)] == [
        (a, 3),
        (b, 2),
        (spare, 1),
        (c, 3),
        (d, 3),
        (e, 3),
        (late, 0),
    ]


def test_token_game_on_paper_takes_a_substitute_and_a_latecomer_from_a_later_deal():
    sheet, (a, b, c) = unseen_table(heads=3, **ONE_TOKEN)
    spare, late = PlayerFactory.create_batch(2)
    substitute(sheet=sheet, leaving=a, player=spare, from_deal=2, by=COMMAND)
    seat_latecomer(sheet=sheet, player=late, from_deal=2, by=COMMAND)

    play(sheet, "30, 29, 20", "30, 29, ")

    assert [line[1:] for line in lines_of_game(sheet)] == [(a, 0, 0), (spare, 1, 4), (b, 1, 2), (c, 1, 0)]
    assert seated(start_rematch(sheet=sheet, by=COMMAND)) == [spare, b, c, late]


def test_token_game_takes_a_later_deal_although_a_spare_phone_is_in_touch():
    sheet, (a, *_) = unseen_table(heads=3, **ONE_TOKEN)
    note_heard(sheet=sheet)

    substitute(sheet=sheet, leaving=a, player=(spare := PlayerFactory()), from_deal=3, by=COMMAND)

    assert sheet.stints.get(player=spare).first_deal == 3


def lines_of_game(sheet):
    return [(stint.seat, stint.player, stint.games, stint.halves) for stint in sheet.stints.all()]


def test_swap_at_an_unseen_table_needs_the_word_that_it_has_not_begun():
    sheet, (a, b, *rest) = unseen_table()

    with pytest.raises(MayHaveBegun, match="Tisch 1"):
        swap_players(round_=sheet.table.round, one=a, other=b, by=COMMAND)

    assert seated(sheet) == [a, b, *rest]


def test_seats_close_up_and_open_again_only_on_the_word_that_play_has_not_begun():
    sheet, (a, *rest) = unseen_table()
    check_in(day=sheet.match_day, player=a, keeps_score=True, fixed_table=1, by=COMMAND)
    before = everything(sheet)

    change = leave_table(sheet=sheet, player=a, not_begun=True, by=COMMAND)
    assert [line[:2] for line in lines(sheet)] == list(enumerate(rest))
    with pytest.raises(MayHaveBegun):
        take_back_seats(change=change, by=COMMAND)
    take_back_seats(change=change, not_begun=True, by=COMMAND)

    assert everything(sheet) == before


def test_seats_do_not_open_again_under_deals():
    sheet, (a, *_) = unseen_table(heads=6)
    change = leave_table(sheet=sheet, player=a, not_begun=True, by=COMMAND)
    play(sheet, FIVE_HANDS)

    with pytest.raises(Refused, match="Nachzügler"):
        take_back_seats(change=change, not_begun=True, by=COMMAND)


@pytest.mark.parametrize("kind", CHANGES)
@pytest.mark.parametrize("from_deal", [1, 3])
def test_change_is_taken_back_completely_and_so_is_that(kind, from_deal):
    sheet, players = unseen_table()
    check_in(day=sheet.match_day, player=players[1], keeps_score=True, fixed_table=1, by=COMMAND)
    before = everything(sheet)
    change = CHANGES[kind](sheet, from_deal=from_deal, by=COMMAND)
    changed = everything(sheet)

    undone = revert_change(change=change, reason="Vertan", by=COMMAND)
    assert everything(sheet) == before != changed
    revert_change(change=undone, reason="Doch nicht", by=COMMAND)
    assert everything(sheet) == changed


def test_substitute_who_was_in_the_hall_before_stays_checked_in():
    sheet, players = unseen_table()
    spare = check_in(day=sheet.match_day, player=PlayerFactory(), keeps_score=True, by=COMMAND).player
    before = everything(sheet)

    change = substitute(sheet=sheet, leaving=players[0], player=spare, from_deal=2, by=COMMAND)
    take_back_seats(change=change, by=COMMAND)

    assert everything(sheet) == before


def test_latecomer_is_taken_back_only_while_they_have_no_hand():
    sheet, _ = unseen_table()
    booked = seat_latecomer(sheet=sheet, player=PlayerFactory(), from_deal=2, by=COMMAND)
    (deal,) = play(sheet, FIVE_HANDS)
    take_back_seats(change=booked, by=COMMAND)
    deal.refresh_from_db()
    assert len(deal.hands) == len(lines(sheet)) == 5

    played = seat_latecomer(sheet=sheet, player=PlayerFactory(), by=COMMAND)
    play(sheet, f"{FIVE_HANDS}, 20")
    with pytest.raises(Refused, match="Spiel 2"):
        take_back_seats(change=played, by=COMMAND)


def test_change_that_a_later_one_builds_on_is_taken_back_after_it():
    sheet, players = unseen_table()
    before = everything(sheet)
    left = leave_table(sheet=sheet, player=players[1], from_deal=2, by=COMMAND)
    came = seat_latecomer(sheet=sheet, player=PlayerFactory(), from_deal=3, by=COMMAND)

    with pytest.raises(Refused, match="spätere"):
        take_back_seats(change=left, by=COMMAND)
    for change in (came, left):
        take_back_seats(change=change, by=COMMAND)

    assert everything(sheet) == before


def test_leaving_that_ended_a_token_game_is_taken_back():
    sheet, (a, *_) = unseen_table("30, 29, 20", heads=3, **ONE_TOKEN)
    before = everything(sheet)

    take_back_seats(change=leave_table(sheet=sheet, player=a, from_deal=2, by=COMMAND), by=COMMAND)

    assert everything(sheet) == before


def test_latecomer_who_waits_for_the_next_game_is_taken_back():
    sheet, _ = unseen_table("30, 29, 20", heads=3, **ONE_TOKEN)
    before = everything(sheet)

    take_back_seats(change=seat_latecomer(sheet=sheet, player=PlayerFactory(), by=COMMAND), by=COMMAND)

    assert everything(sheet) == before


def test_entry_of_the_first_release_offers_no_taking_back():
    sheet, players = unseen_table()
    change = leave_table(sheet=sheet, player=players[0], from_deal=2, by=COMMAND)
    Change.objects.filter(pk=change.pk).update(before=None, after={"number": 2})
    (logged,) = entries_for([change], public=False)

    assert (logged.revertible, logged.details) == (False, [f"Spieler: {players[0]}", "Ab Spiel: 2"])
    with pytest.raises(Refused):
        take_back_seats(change=logged.change, by=COMMAND)


def test_returning_player_is_a_latecomer_with_their_own_seat():
    sheet, players = unseen_table(FIVE_HANDS)
    leave_table(sheet=sheet, player=players[1], from_deal=2, by=COMMAND)
    play(sheet, "30*, , 28, 27, 26")

    seat_latecomer(sheet=sheet, player=players[1], by=COMMAND)
    play(sheet, FIVE_HANDS)

    assert lines(sheet)[1] == (1, players[1], 2, 58)
    assert Attendance.objects.get(player=players[1]).present


@pytest.mark.parametrize("kind", CHANGES)
def test_change_made_from_an_older_seating_is_refused(kind):
    sheet, players = unseen_table()
    leave_table(sheet=sheet, player=players[4], from_deal=2, by=COMMAND)

    with pytest.raises(OutOfStep):
        CHANGES[kind](sheet, from_deal=3, seen=Seen(epoch=0), by=COMMAND)


def test_effect_is_told_in_names_and_games():
    sheet, (paula, *_) = unseen_table()
    erika = PlayerFactory(name="Erika")

    change = substitute(sheet=sheet, leaving=paula, player=erika, from_deal=3, by=COMMAND)

    assert said(change) == (
        f"{paula} behält Spiel 1 bis 2. Erika spielt ab Spiel 3. "
        f"{paula} ist ausgetragen und wird nicht mehr ausgelost. Erika ist als anwesend eingetragen."
    )
