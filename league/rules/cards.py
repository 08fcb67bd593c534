"""The three decks. A card is its code: the suit's letter, then the rank (`HA`, `S10`)."""

from functools import cache

SUITS = ("H", "S", "E", "L")
RANKS = ("6", "7", "8", "9", "10", "U", "O", "K", "A")
ACE = "A"
PIPS = {"6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "U": 10, "O": 10, "K": 10, ACE: 11}


@cache
def deck_of(size: int) -> tuple[str, ...]:
    ranks = RANKS[-(size // len(SUITS)) :]
    return tuple(suit + rank for suit in SUITS for rank in ranks)


def suit_of(card: str) -> str:
    return card[0]


def rank_of(card: str) -> str:
    return card[1:]


def count_aces(cards: tuple[str, ...]) -> int:
    return sum(rank_of(card) == ACE for card in cards)


def players_served(deck_size: int) -> int:
    """Three cards each, and three in the middle."""
    return deck_size // 3 - 1
