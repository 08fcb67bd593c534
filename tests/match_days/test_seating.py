import pytest

from league.actions.match_days.check_in import add_fillers
from league.actions.match_days.closing import close_round
from league.actions.match_days.seat_reverting import take_back_seats
from league.actions.match_days.seating import leave_table, reinstate, seat_latecomer, substitute
from league.actions.match_days.swaps import swap_players
from league.actions.sheets.events import note_heard
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.models import Season
from league.queries.base.rounds import seating_version
from league.queries.sheets.sums import differences
from league.rules.options import options_for
from tests.factories import PlayerFactory, friendly_sheet, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of, tables_of

pytestmark = pytest.mark.django_db

FIVE_HANDS = "30*, 29, 28, 27, 26"
ONE_TOKEN = {
    "season__preset": "hosn-obe",
    "season__options": options_for("hosn-obe", {"tokens": 1, "swimming": False}).as_json(),
}


def one_table(*rows, heads=5, **fields):
    day, _ = evening(heads, deals_per_round=3, **fields)
    (sheet,) = sheets_of(draw(day))
    note_heard(sheet=sheet)
    play(sheet, *rows)
    return sheet, seated(sheet)


def lines(sheet):
    """Each stint as (seat, player, games, points), once the stored sums are seen to be true."""
    assert differences() == []
    stints = list(sheet.stints.all())
    at_table = {s.player_id for other in sheet.table.sheets.all() for s in other.stints.all()}
    assert set(sheet.table.placements.values_list("player", flat=True)) == at_table
    return [(stint.seat, stint.player, stint.games, stint.halves / 2) for stint in stints]


def is_present(sheet, player):
    return sheet.match_day.attendances.filter(player=player, present=True).exists()


def test_latecomer_takes_a_new_seat_and_the_table_finishes():
    sheet, (a, b, c, d, e) = one_table(FIVE_HANDS)
    late = PlayerFactory()

    seat_latecomer(sheet=sheet, player=late, by=COMMAND)
    play(sheet, f"{FIVE_HANDS}, 20", f"{FIVE_HANDS}, 19")

    assert lines(sheet) == [
        (0, a, 3, 93), (1, b, 3, 87), (2, c, 3, 84), (3, d, 3, 81), (4, e, 3, 78), (5, late, 2, 39),
    ]  # fmt: skip
    assert (sheet.finished, sheet.epoch, is_present(sheet, late)) == (True, 1, True)


def test_latecomer_takes_a_seat_that_was_left():
    sheet, players = one_table(FIVE_HANDS)
    late = PlayerFactory()
    leave_table(sheet=sheet, player=players[1], by=COMMAND)
    play(sheet, "30*, , 28, 27, 26")

    seat_latecomer(sheet=sheet, player=late, by=COMMAND)
    play(sheet, "30*, 10, 28, 27, 26")

    assert lines(sheet)[1:3] == [(1, players[1], 1, 29), (1, late, 1, 10)]
    with pytest.raises(Refused, match="inzwischen"):
        reinstate(sheet=sheet, player=players[1], by=COMMAND)


def test_latecomer_at_a_full_table_needs_express_leave():
    sheet, _ = one_table(heads=6)
    late = PlayerFactory()

    with pytest.raises(Refused, match="Tisch 1 ist voll"):
        seat_latecomer(sheet=sheet, player=late, by=COMMAND)
    seat_latecomer(sheet=sheet, player=late, beyond_limit=True, by=COMMAND)

    sheet.refresh_from_db()
    assert (lines(sheet)[-1], sheet.rules.max_players) == ((6, late, 0, 0), 7)


def test_latecomer_who_sits_elsewhere_is_refused():
    day, _ = evening(10)
    first, second = sheets_of(draw(day))

    with pytest.raises(Refused, match="Tisch 2"):
        seat_latecomer(sheet=first, player=seated(second)[0], by=COMMAND)


def test_latecomer_joins_the_next_token_game():
    sheet, players = one_table("30, 29, 20", heads=3, **ONE_TOKEN)
    late = PlayerFactory()

    seat_latecomer(sheet=sheet, player=late, by=COMMAND)
    play(sheet, "30, 29, ")

    assert seated(sheet) == players
    assert seated(start_rematch(sheet=sheet, by=COMMAND)) == [*players, late]


def test_who_left_a_token_table_comes_back_only_before_a_game():
    first, players = one_table("30, 29, 20", heads=3, **ONE_TOKEN)
    leave_table(sheet=first, player=players[2], by=COMMAND)
    play(first, "30, 29, ")
    second = start_rematch(sheet=first, by=COMMAND)
    play(second, "30, 29")

    with pytest.raises(Refused, match="läuft schon"):
        seat_latecomer(sheet=second, player=players[2], by=COMMAND)
    third = start_rematch(sheet=second, by=COMMAND)
    seat_latecomer(sheet=third, player=players[2], from_deal=1, by=COMMAND)

    assert seated(third) == players


@pytest.mark.parametrize(("from_deal", "old", "new"), [(None, 1, 2), (2, 1, 2), (3, 2, 1)])
def test_substitute_and_leaver_each_keep_their_own(from_deal, old, new):
    sheet, players = one_table(FIVE_HANDS)
    spare = PlayerFactory()

    substitute(sheet=sheet, leaving=players[1], player=spare, from_deal=from_deal, by=COMMAND)
    play(sheet, FIVE_HANDS, FIVE_HANDS)

    assert lines(sheet)[1:3] == [(1, players[1], old, 29 * old), (1, spare, new, 29 * new)]
    assert (sheet.finished, is_present(sheet, players[1]), is_present(sheet, spare)) == (True, False, True)


def test_substitute_from_a_past_deal_gets_its_hands_and_taking_back_returns_them():
    sheet, players = one_table(FIVE_HANDS, "20*, 10, 28, 27, 26", FIVE_HANDS)
    spare, as_played = PlayerFactory(), lines(sheet)

    change = substitute(sheet=sheet, leaving=players[1], player=spare, from_deal=2, by=COMMAND)
    assert lines(sheet)[1:3] == [(1, players[1], 1, 29), (1, spare, 2, 39)]

    take_back_seats(change=change, by=COMMAND)
    assert (lines(sheet), is_present(sheet, players[1])) == (as_played, True)


def test_substitute_from_the_first_deal_replaces_the_player():
    sheet, players = one_table(FIVE_HANDS)
    spare = PlayerFactory()

    substitute(sheet=sheet, leaving=players[0], player=spare, from_deal=1, by=COMMAND)

    assert lines(sheet)[:2] == [(0, spare, 1, 31), (1, players[1], 1, 29)]


def test_substitute_who_is_a_filler_stays_outside_the_ranking():
    sheet, players = one_table(FIVE_HANDS)
    (filler,) = add_fillers(day=sheet.match_day, names=["Wirtin"], by=COMMAND)

    substitute(sheet=sheet, leaving=players[0], player=filler.player, by=COMMAND)

    assert [stint.player for stint in sheet.stints.filter(ranked=False)] == [filler.player]


@pytest.mark.parametrize("from_deal", [0, 4, 10**30])
def test_substitute_outside_the_sheet_changes_nothing(from_deal):
    sheet, players = one_table(FIVE_HANDS)
    before = lines(sheet)

    with pytest.raises(Refused, match="von 1 bis 3"):
        substitute(sheet=sheet, leaving=players[0], player=PlayerFactory(), from_deal=from_deal, by=COMMAND)

    assert lines(sheet) == before


def test_leaver_keeps_their_games_and_four_finish():
    sheet, players = one_table(FIVE_HANDS)

    leave_table(sheet=sheet, player=players[4], by=COMMAND)
    play(sheet, "30*, 29, 28, 27, ", "30*, 29, 28, 27, ")

    assert (lines(sheet)[4], sheet.finished) == ((4, players[4], 1, 26), True)
    assert not is_present(sheet, players[4])


def test_leaver_before_play_is_taken_off_the_sheet():
    sheet, players = one_table(heads=6)

    leave_table(sheet=sheet, player=players[2], goes_home=False, by=COMMAND)

    assert lines(sheet) == [(seat, p, 0, 0) for seat, p in enumerate(players[:2] + players[3:])]
    assert is_present(sheet, players[2])


def test_leaving_stops_at_the_last_two():
    sheet, players = one_table(FIVE_HANDS)
    for player in players[:3]:
        leave_table(sheet=sheet, player=player, by=COMMAND)

    with pytest.raises(Refused, match="zwei"):
        leave_table(sheet=sheet, player=players[3], by=COMMAND)


def test_leaver_of_a_token_game_goes_out():
    sheet, (a, b, c) = one_table("30, 29, 20", heads=3, **ONE_TOKEN)

    leave_table(sheet=sheet, player=a, by=COMMAND)

    assert lines(sheet) == [(0, a, 1, 1), (1, b, 1, 2), (2, c, 1, 0)]


@pytest.mark.parametrize("closed", ["round", "season"])
def test_seats_stay_once_closed(closed):
    sheet, players = one_table(FIVE_HANDS)
    if closed == "round":
        close_round(round=sheet.table.round, anyway=True, by=COMMAND)
    else:
        Season.objects.update(closed=True)

    for change in (
        lambda: seat_latecomer(sheet=sheet, player=PlayerFactory(), by=COMMAND),
        lambda: substitute(sheet=sheet, leaving=players[0], player=PlayerFactory(), by=COMMAND),
        lambda: leave_table(sheet=sheet, player=players[0], by=COMMAND),
    ):
        with pytest.raises(Refused, match=r"gesperrt|abgeschlossen"):
            change()


def test_seats_of_a_friendly_sheet_are_refused():
    with pytest.raises(Refused, match="Spieltag"):
        seat_latecomer(sheet=friendly_sheet(), player=PlayerFactory(), by=COMMAND)


@pytest.mark.parametrize(("table", "seat"), [(1, 3), (2, 4)])
def test_swap_moves_only_the_two(table, seat):
    day, _ = evening(11)
    round_ = draw(day)
    expected = tables_of(round_)
    one, other = expected[1][0], expected[table][seat]
    expected[1][0], expected[table][seat] = other, one

    swap_players(round_=round_, one=one, other=other, not_begun=True, by=COMMAND)

    assert {sheet.table.number: [line[1] for line in lines(sheet)] for sheet in sheets_of(round_)} == expected
    assert [sheet.epoch for sheet in sheets_of(round_)] == [1, table - 1]


def test_swap_with_one_who_sits_out():
    day, players = evening(7)
    round_ = draw(day, sitting_out={players[0].pk})
    first, *rest = tables_of(round_)[1]

    swap_players(round_=round_, one=players[0], other=first, not_begun=True, by=COMMAND)

    assert [line[1] for line in lines(sheets_of(round_)[0])] == [players[0], *rest]


def test_swap_sent_twice_is_made_once():
    sheet, (a, b, *rest) = one_table()
    round_ = sheet.table.round
    seen = seating_version(round_)
    swap_players(round_=round_, one=a, other=b, seen=seen, by=COMMAND)

    with pytest.raises(Refused, match="inzwischen"):
        swap_players(round_=round_, one=a, other=b, seen=seen, by=COMMAND)

    assert seated(sheet) == [b, a, *rest]


def test_swap_after_the_first_deal_is_refused():
    sheet, players = one_table(FIVE_HANDS)

    with pytest.raises(Refused, match="Tisch 1 spielt schon"):
        swap_players(round_=sheet.table.round, one=players[0], other=players[1], by=COMMAND)
