import pytest

from league.files.spelling import plain_hand
from league.rules.hands import BadHand, read_hand


@pytest.mark.parametrize(
    ("cell", "hand"),
    [
        ("ha hk l9", "HA HK L9"),
        ("HAHKL9", "HA HK L9"),
        ("AH KH 9L", "HA HK L9"),
        ("♥A ♥K ♠9", "HA HK L9"),
        ("A♥️, K♥️, 9♠️", "HA HK L9"),
        ("♦B ♣D ♠10", "SU EO L10"),
        ("Herz Sau, Herz König, Laub Neuner", "HA HK L9"),
        ("Herz-Ass / Herzkönig / Pik 9", "HA HK L9"),
        ("Herz Ass, König und Zehner", "HA HK H10"),
        ("Karo Bube Kreuz Dame Pik As", "SU EO LA"),
        ("Rosen Banner, Schilten Under, Schellen Ober", "H10 LU SO"),
        ("Schellen Sau Eichel Unter Grün 7", "SA EU L7"),
        ("ace of hearts, queen of spades, jack of clubs", "HA LO EU"),
        ("Herz A K 9 = 30", "HA HK H9= 30"),
        ("30½", "30 1/2"),
        ("３０", "30"),
        ("Hosn!", "Hosn"),
        ("30. Mai", "30.5"),
        ("30.05.2026", "30.5"),
        ("2026-05-30", "30.5"),
    ],
)
def test_plain_hand_spelled_out(cell, hand):
    assert plain_hand(cell) == (hand, False)


@pytest.mark.parametrize("cell", ["28*", "28 *", "*28"])
def test_plain_hand_knocker(cell):
    assert plain_hand(cell) == ("28", True)


@pytest.mark.parametrize(
    "cell",
    [
        "Schellen B, Rosen 9, Rosen 8",  # Banner or Bube
        "Eichel D, Laub 9, Laub 8",  # Daus or Dame
        "HA K9",  # König or Karo
        "KA KK K9",  # Karo or Kreuz
        "Sch A, Sch K, Sch 9",  # Schellen or Schilten
        "Herz Ass König",
        "Herz Pik Ass König 9",
        "Ass König 9",
    ],
)
def test_plain_hand_ambiguous_is_never_guessed(cell):
    assert isinstance(read_hand(plain_hand(cell)[0], 36, 66), BadHand)
