import pytest

from league.rules.halves import as_number
from league.rules.options import options_for
from league.rules.place_points import halves_for_places
from league.rules.replay import replay
from league.rules.sheet import Entry, Setup, Span
from tests.factories import entry


def played(*rows, preset="hosn-obe", seats=3, spans=None, first_dealer=0, ended_early=False, **options):
    spans = tuple(spans or map(Span, range(seats)))
    setup = Setup(options_for(preset, options), spans, first_dealer, ended_early)
    return replay(setup, [entry(row) if isinstance(row, str) else row for row in rows])


def seats(result):
    return [(seat.status, seat.tokens) for seat in result.seats]


def standing(result):
    return [(None if one.halves is None else as_number(one.halves), one.place) for one in result.stints]


@pytest.mark.parametrize(
    ("row", "options", "paid"),
    [
        ("28, 19, 19", {}, (1, 2)),
        ("28, -, 19", {}, (2,)),
        ("30.5, 30, 31", {}, (1,)),
        ("Feuer, 31, 30", {"feuer_rule": "all_pay"}, (1, 2)),
        ("Feuer, 31, 30", {"feuer_rule": "hosn_is_safe"}, (2,)),
        ("Feuer, 31, -", {"feuer_rule": "hosn_is_safe"}, ()),
        ("Feuer, 30.5, 20", {"feuer_rule": "hosn_is_safe"}, (1, 2)),
        ("Feuer, 30, 20", {"feuer_rule": "hosn_cancels"}, (1, 2)),
        ("Feuer, 31, 20", {"feuer_rule": "hosn_cancels"}, (2,)),
        ("Feuer, 31, 30.5", {"feuer_rule": "hosn_cancels"}, (0, 2)),
        ("Feuer, 31, 30.5", {"feuer_rule": "hosn_cancels", "feuer_value": 33}, (2,)),
        ("Feuer, 30, 20", {"feuer_rule": "plain"}, (2,)),
        ("Feuer, 31, -", {"feuer_rule": "plain"}, (0,)),
        ("24, 24, 24", {}, (0, 1, 2)),
        ("24, 24, 24", {"all_tied": "nobody_pays"}, ()),
        ("24, 24, 24", {"replay_final_tie": True}, (0, 1, 2)),
        ("24, 24, -", {"replay_final_tie": True}, ()),
        ("24, 24, -", {}, (0, 1)),
        ("HK SK EK, H7 S7 E7, 31", {}, (0, 1)),
        ("HK SK EK, H7 S7 E7, 31", {"triple_tie": "higher_wins"}, (1,)),
        ("HU SU EU, HO SO EO, H10 S10 E10*", {"triple_tie": "higher_wins", "knocker_tie": "is_safe"}, (2,)),
        ("Feuer, HK SK EK, 31", {"triple_tie": "higher_wins", "feuer_rule": "plain"}, (1,)),
        ("30.5, H7 S7 E7, 31", {"triple_tie": "higher_wins"}, (0, 1)),
        ("19*, 19, 19", {"knocker_tie": "pays_alone", "all_tied": "nobody_pays"}, (0,)),
        ("19*, 19, 28", {"knocker_tie": "is_safe"}, (1,)),
        ("19*, 20, 28", {"knocker_tie": "is_safe"}, (0,)),
        ("28*, 19, 19", {"knocker_tie": "pays_alone"}, (1, 2)),
        ("19*, 19, Feuer", {"knocker_tie": "is_safe"}, (0, 1)),
    ],
)
def test_who_pays(row, options, paid):
    assert played(row, **options).deals[0].paid == paid


def test_last_token_swims_and_the_next_loss_is_out():
    assert seats(played("28, 27, 8", tokens=1)) == [("playing", 1), ("playing", 1), ("swimming", 0)]
    result = played("28, 27, 8", "28, 27, 8", tokens=1)
    assert seats(result) == [("playing", 1), ("playing", 1), ("out", 0)]
    assert standing(result) == [(None, None), (None, None), (None, 3)]


def test_without_swimming_the_last_token_is_out():
    assert seats(played("28, 27, 8", tokens=1, swimming=False))[2] == ("out", 0)


@pytest.mark.parametrize("deal", ["24, 24, 24", Entry((), payers=(0, 1, 2))])
def test_nobody_pays_if_all_would_be_out(deal):
    result = played(deal, tokens=1, swimming=False)
    assert (result.deals[0].paid, result.finished, result.dealer) == ((), False, 0)


def test_who_sat_out_is_still_in_and_can_win():
    result = played("24, 24, -", tokens=1, swimming=False)
    assert (result.finished, result.dealer, standing(result)) == (True, None, [(0.5, 2), (0.5, 2), (2, 1)])


def test_finished_game_gives_points_for_outlasting_and_knocking():
    result = played("28*, 8, 8, 20", "20, , , 21*", seats=4, tokens=1, swimming=False, knock_bonus=2)
    assert standing(result) == [(4, 2), (0.5, 3), (0.5, 3), (5, 1)]


def test_dealer_skips_who_is_out_and_stays_when_nobody_paid():
    rows = ("28, 27, 26, 8", "24, 24, 24,", "28, 8, 26,")
    result = played(*rows, seats=4, first_dealer=2, tokens=1, swimming=False, all_tied="nobody_pays")
    assert ([deal.dealer for deal in result.deals], result.dealer) == ([2, 0, 0], 2)


def test_who_leaves_goes_out_after_those_who_lost_that_deal():
    result = played("28, 27, 8", spans=[Span(0), Span(1, last_deal=1), Span(2)], tokens=1, swimming=False)
    assert (result.finished, standing(result)) == (True, [(2, 1), (1, 2), (0, 3)])


def test_game_ended_early_places_by_tokens():
    result = played("28, 27, 8, 27", "28, 9, 8, 9", "28, 8, 27, 8", seats=4, ended_early=True)
    assert (result.dealer, standing(result)) == (None, [(3, 1), (1.5, 2), (0, 4), (1.5, 2)])


def test_substitute_in_a_token_game_takes_the_seats_tokens_and_its_result():
    spans = [Span(0, last_deal=1), Span(0, first_deal=2), Span(1)]
    result = played("8, 27", "28, 8", "28, 8", spans=spans, tokens=2, swimming=False)
    assert (seats(result), standing(result)) == ([("playing", 1), ("out", 0)], [(0, None), (1, 1), (0, 2)])


@pytest.mark.parametrize(
    ("condition", "row", "total"),
    [
        ("always", "8*, 20, 30", 10),
        ("not_lowest", "8*, 8, 30", 8),
        ("not_lowest", "9*, 8, 30", 11),
        ("highest", "29*, 8, 30", 29),
        ("highest", "30*, 8, 30", 32),
        ("always", "?30, 8, 30", 30),
    ],
)
def test_knock_bonus(condition, row, total):
    assert (
        standing(played(row, preset="bezirkswertung", knock_bonus=2, knock_bonus_if=condition))[0][0] == total
    )


def test_points_sheet_shares_places_and_skips_sitting_out():
    result = played("Feuer, 20, 20, -", "8*, 10, 10, 11", preset="bezirkswertung", seats=4)
    assert standing(result) == [(39.5, 1), (30, 2), (30, 2), (11, 4)]
    assert [len(stint.games) for stint in result.stints] == [2, 2, 2, 1]
    assert [deal.paid for deal in result.deals] == [(), ()]


def test_points_belong_to_who_sat_there_and_the_dealer_skips_an_empty_seat():
    spans = [
        Span(0, last_deal=2),
        Span(0, first_deal=3),
        Span(1, last_deal=1),
        Span(2),
        Span(3, first_deal=3),
    ]
    result = played("Hosn, 20, 10", "Hosn, , 10", "Hosn, , 10, 9", preset="bezirkswertung", spans=spans)
    assert [points for points, _place in standing(result)] == [62, 31, 20, 30, 9]
    assert ([deal.dealer for deal in result.deals], result.dealer) == ([0, 2, 3], 0)
    assert [(seat.stint, seat.status) for seat in result.seats][:2] == [(1, "playing"), (2, "out")]


def test_after_a_correction_no_hand_is_dropped_or_invented():
    # Deal 1 was entered with the third seat lowest, and play went on without it.
    result = played(
        "8, 27, 26, 25", "9*, 27, , 25", "30, 8, ,", "30, 8, ,", seats=4, tokens=1, swimming=False
    )
    assert [(deal.paid, deal.ignored, deal.absent) for deal in result.deals] == [
        ((0,), (), ()),
        ((3,), (0,), (2,)),
        ((), (0,), (2,)),
        ((), (0,), (2,)),
    ]
    assert not result.finished


@pytest.mark.parametrize(
    "options", [{"tokens": 1, "swimming": False}, {"preset": "bezirkswertung", "deals": 1}]
)
def test_deals_past_the_end_stay_and_do_not_count(options):
    result = played("Hosn, 8", "8, Hosn", seats=2, **options)
    assert [deal.counted for deal in result.deals] == [True, False]
    assert [place for _points, place in standing(result)] == [1, 2]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [4, 3, 2, 1]),
        ([3, 1, 2], [1, 4, 2.5]),
        ([1, 2, 3, 4, 5], [4, 3, 2.5, 1.5, 1]),
        ([1, 2, 2, 4], [4, 2.5, 2.5, 1]),
        ([1, 1], [2.5, 2.5]),
    ],
)
def test_place_points_stretch_to_the_table(places, points):
    assert list(map(as_number, halves_for_places(places, (8, 6, 4, 2)))) == points


def test_place_points_replace_those_for_outlasting_and_keep_the_knock_bonus():
    result = played("28*, 19, 19", tokens=1, swimming=False, knock_bonus=1, place_points="16 12 8 4")
    assert standing(result) == [(17, 1), (7, 2), (7, 2)]
