"""Turns a hand as people write it into the spelling that the rules read."""

import re
import unicodedata
from functools import lru_cache

from league.rules.faults import Code
from league.rules.halves import read_number
from league.rules.hands import BadHand, read_hand, sits_out

_FRENCH_SUITS = {
    "H": "herz heart hearts ♥ ♡ ❤",
    "S": "karo diamond diamonds ♦ ♢",
    "E": "kreuz treff club clubs ♣ ♧",
    "L": "pik spade spades ♠ ♤",
}
_OTHER_SUITS = {
    "H": "rose rosen roses rot",
    "S": "schelle schellen schell bell bells",
    "E": "eichel eicheln acorn acorns",
    "L": "laub grün gruen gras blatt schilte schilten leaf leaves shield shields",
}
_RANKS = {
    "A": "a as ass sau daus ace sow",
    "K": "k könig koenig konig king",
    "O": "o ober dame q queen",
    "U": "u unter under bube bauer j jack",
    "10": "10 10er zehn zehner banner ten",
    "9": "9 9er neun neuner nine",
    "8": "8 8er acht achter eight",
    "7": "7 7er sieben siebener siebner seven",
    "6": "6 6er sechs sechser six",
}
# Beside any other suit, B could be a Banner, and D a Daus.
_FRENCH_RANKS = {"O": "d", "U": "b"}


def _by_word(words_of: dict[str, str]) -> dict[str, str]:
    return {word: code for code, words in words_of.items() for word in words.split()}


_FRENCH_SUIT_OF, _RANK_OF, _FRENCH_RANK_OF = map(_by_word, (_FRENCH_SUITS, _RANKS, _FRENCH_RANKS))
_SUIT_OF = {**_FRENCH_SUIT_OF, **_by_word(_OTHER_SUITS), **{suit.lower(): suit for suit in _FRENCH_SUITS}}
_WORD = re.compile("|".join(sorted([*_SUIT_OF, *_RANK_OF, *_FRENCH_RANK_OF], key=len, reverse=True)) + "|.")
_BETWEEN = re.compile(r"\b(?:of|und|and)\b|[\s,;/+&.\ufe0e\ufe0f-]+")
# A German spreadsheet takes a typed 30.5 for the 30th of May.
_THIRTIETH_OF_MAY = re.compile(r"\d{4}-05-30(?: 00:00:00)?|30\.0?5\.(?:\d\d){0,2}|30[. -]+ma[iy]", re.I)
_LONGEST = 200


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("½", " 1/2")).replace("\N{FRACTION SLASH}", "/").strip()
    if _THIRTIETH_OF_MAY.fullmatch(text):
        return "30.5"
    shown, equals, called = text.rstrip(".!").partition("=")
    return (_card_codes(shown) or shown) + equals + called


def plain_hand(cell: str) -> tuple[str, bool]:
    """The hand, and whether the cell marks the knocker. What is no hand is left for the rules to refuse."""
    text = cell.strip("*＊ ")
    return (_plain(text) or text) if len(text) < _LONGEST else text[:_LONGEST], text != cell


def looks_like_hand(cell: str) -> bool:
    """Also a wrong one. A small or large number is rather the number of a deal or a total."""
    text = plain_hand(cell)[0]
    if (number := read_number(text)) is not None:
        return 7 <= number <= 33
    hand = read_hand(text, 36, 66)
    return sits_out(text) or not isinstance(hand, BadHand) or hand.faults[0].code != Code.UNREADABLE_HAND


def is_card_name(suit: str, rank: str) -> bool:
    """Spelt out, as in `Herz König`. A letter beside a word may be an initial."""
    return (
        len(suit) > 1
        and (len(rank) > 1 or rank.isdigit())
        and suit.lower() in _SUIT_OF
        and rank.lower() in _RANK_OF
    )


def _card_codes(text: str) -> str | None:
    """Reads `Herz Ass, Herz König, Laub 9`, `A♥ K♥ 9♠` and `Herz Sau König Zehner`."""
    words = [word for part in _BETWEEN.split(text.lower()) for word in _WORD.findall(part)]
    suit_comes_last = bool(words) and words[0] not in _SUIT_OF
    cards: list[str] = []
    suit, ranks_in_suit = "", 1
    for word in reversed(words) if suit_comes_last else words:
        if word in _SUIT_OF and ranks_in_suit:
            suit, ranks_in_suit = word, 0
            continue
        rank = _RANK_OF.get(word) or (_FRENCH_RANK_OF.get(word) if suit in _FRENCH_SUIT_OF else None)
        # A suit's letter serves one card only: in `HA K9`, the K may well mean Karo.
        if not suit or not rank or (ranks_in_suit and suit.upper() in _FRENCH_SUITS):
            return None
        cards.append(_SUIT_OF[suit] + rank)
        ranks_in_suit += 1
    if len(cards) != 3 or not ranks_in_suit:
        return None
    return " ".join(reversed(cards) if suit_comes_last else cards)
