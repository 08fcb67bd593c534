import pytest

from league.rules.faults import Code
from league.rules.options import options_for
from league.rules.replay import tally_of
from league.rules.sheet import Entry, Setup
from league.wording.rules import FAULT_SENTENCES, fault_sentence
from tests.factories import entry

ONE_TOKEN = options_for("hosn-obe", {"tokens": 1, "swimming": False})


def points_sheet(*rows, **options):
    return tally_of(Setup.for_seats(options_for("bezirkswertung", options), 5), map(entry, rows))


def third_seat_out():
    return tally_of(Setup.for_seats(ONE_TOKEN, 4), [entry("28, 27, 8, 26")])


def found(tally, deal):
    faults = tally.check(entry(deal) if isinstance(deal, str) else deal)
    assert all("%(" not in fault_sentence(fault) for fault in faults)
    return [(fault.code, fault.seat) for fault in faults]


@pytest.mark.parametrize(
    ("row", "faults"),
    [
        ("28*, zwanzig, 19, 27, 30", [("unreadable_hand", 1)]),
        ("28*, H6 H7 H8, 19, 27, 30", [("unknown_card", 1)]),
        ("HA HK H9*, HK S7 S8, 19, 27, 30", [("duplicate_card", 1)]),
        ("28*, 22, 19, 27, 30", [("impossible_value", 1)]),
        ("28*, HA HK S9 = 30, 19, 27, 30", [("value_mismatch", 1)]),
        ("Feuer, 31, 21, 27, 30", [("too_many_aces", None)]),
        ("HA SA E7*, 11, 21, 31, 30", [("too_many_aces", None)]),
        ("Feuer, Feuer, 19, 27, 30", [("too_many_aces", None)]),
        ("28*, , 19, 27, 30", [("missing_hand", 1)]),
        ("28*, 20, 19", [("missing_hand", 3), ("missing_hand", 4)]),
        ("28*, -, -, -, -", [("missing_hand", None)]),
        ("28*, 20, 19, 27, 30, 30", [("player_out", None)]),
        ("28, 20, 19, 27, 30.5", [("knocker_missing", None)]),
        ("31*, 20, 19, 27, 30", [("knocker_invalid", 0)]),
        ("-*, 20, 19, 27, 30", [("knocker_invalid", 0)]),
        ("28*, Hosn, 31, 27, 30", []),
        ("Feuer*, Hosn, 19, 27, 30", []),
        ("Feuer, 20, 19, 27, 30", []),
        ("?28, 20, 19, 27, 30", []),
        ("28*, 20, -, -, -", []),
    ],
)
def test_check_of_a_points_deal(row, faults):
    assert found(points_sheet(), row) == faults


def test_check_reports_every_fault():
    assert found(points_sheet(), "HA HK HU*, HA S7 S8 = 30, 22, , H6 HK E7") == [
        ("missing_hand", 3),
        ("value_mismatch", 1),
        ("duplicate_card", 1),
        ("impossible_value", 2),
        ("unknown_card", 4),
        ("duplicate_card", 4),
        ("knocker_invalid", 0),
    ]


def test_mismatch_gives_both_values():
    [fault] = points_sheet().check(entry("28*, HA HK S9 = 30, 19, 27, 30"))
    assert fault_sentence(fault) == "Angesagt war 30, die Karten ergeben aber 21."


@pytest.mark.parametrize("knocker", [-1, 5, 10**30])
def test_knocker_beyond_the_seats(knocker):
    assert found(points_sheet(), Entry(("28", "20", "19", "27", "30"), knocker)) == [
        ("knocker_invalid", None)
    ]


def test_no_knocker_is_needed_without_a_bonus():
    assert found(points_sheet(knock_bonus=0), "28, 20, 19, 27, 30") == []


def test_full_sheet_takes_no_deal():
    assert found(points_sheet("28*, 20, 19, 27, 30", deals=1), "28*, 20, 19, 27, 30") == [
        ("sheet_finished", None)
    ]


@pytest.mark.parametrize(
    ("deal", "faults"),
    [
        ("28, 27, 20, 26", [("player_out", 2)]),
        ("28, 27, *, 26", [("knocker_invalid", 2)]),
        ("28, 27, -, 26", []),
        (Entry((), payers=(0, 1)), []),
        (Entry((), payers=(2,)), [("player_out", 2)]),
        (Entry((), payers=(9,)), [("player_out", None)]),
        (Entry(("-",), payers=(0,)), [("player_out", 0)]),
        (Entry(("28",), payers=(1,)), [("unreadable_hand", 0)]),
    ],
)
def test_check_with_a_player_out(deal, faults):
    assert found(third_seat_out(), deal) == faults


def test_points_sheet_needs_hands_not_payers():
    assert ("missing_hand", None) in found(points_sheet(), Entry((), payers=(0,)))


def test_tidy_stores_one_spelling():
    assert third_seat_out().tidy(entry("ha hk h9*, –, -, 30½")) == Entry(("HA HK H9", "-", None, "30.5"), 0)


def test_every_code_has_a_sentence():
    assert {code for code, _case in FAULT_SENTENCES} == set(Code)


@pytest.mark.parametrize(
    ("row", "options", "faults"),
    [
        ("30.5, 30.5, 31", {}, [("cards_needed", 0), ("cards_needed", 1)]),
        ("30.5, HK SK EK, 31", {}, [("cards_needed", 0)]),
        ("30.5, 30.5, 30", {}, []),
        ("30.5, 30.5, Feuer", {}, []),
        ("30.5, 30.5, 31", {"triple_tie": "equal"}, []),
        ("28, 19, 19", {"knocker_tie": "is_safe"}, [("knocker_missing", None)]),
        ("31, 19, 19", {"knocker_tie": "is_safe"}, []),
        ("Schnauz, 28, 19", {"deck": 24}, [("impossible_value", 1)]),
    ],
)
def test_schnauz_asks_for_what_decides_who_pays(row, options, faults):
    assert found(tally_of(Setup.for_seats(options_for("schnauz", options), 3)), row) == faults
