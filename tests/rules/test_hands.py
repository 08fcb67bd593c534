from collections import Counter
from itertools import combinations

import pytest

from league.rules.cards import deck_of
from league.rules.halves import as_number, as_text, read_halves
from league.rules.hands import BadHand, Kind, bare_values, read_hand

WORTH = {"6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "U": 10, "O": 10, "K": 10, "A": 11}


def counted_by_hand(cards, feuer_value):
    """The rules' sentences again, sharing no code with the product."""
    a, b, c = cards
    if a[1:] == b[1:] == c[1:]:
        return (feuer_value, "feuer") if a[1:] == "A" else (30.5, "triple")
    one_suit = [
        group for size in (1, 2, 3) for group in combinations(cards, size) if len({x[0] for x in group}) == 1
    ]
    value = max(sum(WORTH[card[1:]] for card in group) for group in one_suit)
    is_hosn = a[0] == b[0] == c[0] and sorted(WORTH[card[1:]] for card in cards) == [10, 10, 11]
    return value, "hosn" if is_hosn else "suit"


@pytest.mark.parametrize(("deck", "count", "triples"), [(24, 2024, 20), (32, 4960, 28), (36, 7140, 32)])
@pytest.mark.parametrize("feuer_value", [30.5, 31, 32, 33])
def test_value_of_every_hand(deck, count, triples, feuer_value):
    kinds = Counter()
    for cards in combinations(deck_of(deck), 3):
        hand = read_hand(" ".join(cards), deck, int(feuer_value * 2))
        assert (as_number(hand.halves), hand.kind) == counted_by_hand(cards, feuer_value), cards
        kinds[hand.kind] += 1
    assert kinds == {"feuer": 4, "hosn": 24, "triple": triples, "suit": count - 28 - triples}


@pytest.mark.parametrize(
    ("deck", "feuer_halves", "values"),
    [
        (24, 61, [10, 11, 19, 20, 21, 29, 30, 30.5, 31]),
        (32, 61, [*range(8, 12), *range(15, 22), *range(24, 31), 30.5, 31]),
        (36, 62, [*range(7, 12), *range(13, 31), 30.5, 31]),
        (36, 66, [*range(7, 12), *range(13, 31), 30.5, 31, 33]),
    ],
)
def test_bare_values_are_those_of_the_rules(deck, feuer_halves, values):
    assert [as_number(halves) for halves in bare_values(deck, feuer_halves)] == values


@pytest.mark.parametrize(
    ("deck", "needing"), [(24, {11: 1, 21: 1, 31: 1}), (32, {11: 1, 21: 1, 31: 1}), (36, {11: 1, 31: 1})]
)
def test_bare_values_need_the_fewest_aces(deck, needing):
    assert {as_number(h.halves): h.aces for h in bare_values(deck, 61).values() if h.aces} == needing


@pytest.mark.parametrize(
    ("typed", "feuer_halves", "text", "value", "kind"),
    [
        ("HO H10 SU", 61, "HO H10 SU", 20, Kind.SUIT),
        ("HU SO EK", 61, "HU SO EK", 10, Kind.SUIT),
        ("  ha, hk\N{NO-BREAK SPACE}h9=30 ", 61, "HA HK H9 = 30", 30, Kind.SUIT),
        ("HA HK HU = Hosn", 61, "HA HK HU = 31", 31, Kind.HOSN),
        ("HA SA EA = 30½", 61, "HA SA EA = 30.5", 30.5, Kind.FEUER),
        ("HA SA EA = 31", 62, "HA SA EA = 31", 31, Kind.FEUER),
        ("30½", 61, "30.5", 30.5, Kind.TRIPLE),
        ("30,5", 61, "30.5", 30.5, Kind.TRIPLE),
        ("30 1/2", 61, "30.5", 30.5, Kind.TRIPLE),
        ("27.0", 61, "27", 27, Kind.SUIT),
        ("31", 62, "31", 31, Kind.HOSN),
        ("hosn", 61, "Hosn", 31, Kind.HOSN),
        ("Feia", 61, "Feuer", 30.5, Kind.FEUER),
        ("Füür im Dach", 66, "Feuer", 33, Kind.FEUER),
        ("32", 64, "32", 32, Kind.FEUER),
    ],
)
def test_read_hand_as_typed(typed, feuer_halves, text, value, kind):
    hand = read_hand(typed, 32, feuer_halves)
    assert (hand.text, as_number(hand.halves), hand.kind) == (text, value, kind)
    assert read_hand(hand.text, 32, feuer_halves) == hand


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("HA HK", ["unreadable_hand"]),
        ("HA HK H9 H8", ["unreadable_hand"]),
        ("HA HK H9 = viel", ["unreadable_hand"]),
        ("27 = 27", ["unreadable_hand"]),
        ("nan", ["unreadable_hand"]),
        ("9" * 5000, ["unreadable_hand"]),
        ("H6 XA H7", ["unknown_card", "unknown_card"]),
        ("HA HA H7", ["duplicate_card"]),
        ("22", ["impossible_value"]),
        ("33", ["impossible_value"]),
        ("0", ["impossible_value"]),
        ("-20", ["impossible_value"]),
        ("30.25", ["impossible_value"]),
        ("HA HK S9 = 30", ["value_mismatch"]),
        ("HA HK S9 = 22", ["value_mismatch"]),
    ],
)
def test_read_hand_refuses(typed, codes):
    hand = read_hand(typed, 32, 61)
    assert isinstance(hand, BadHand)
    assert [fault.code for fault in hand.faults] == codes


@pytest.mark.parametrize(("halves", "text"), [(0, "0"), (1, "½"), (-1, "−½"), (61, "30½"), (-20, "−10")])
def test_half_points_are_written_and_read_back(halves, text):
    assert (as_text(halves), read_halves(text)) == (text, halves)
