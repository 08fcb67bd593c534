"""What the cards are called, under each of the three faces."""

from django.utils.translation import pgettext_lazy

from league.rules.cards import RANKS, SUITS

_SUITS = {
    "austrian": (
        pgettext_lazy("suit", "Hearts"),
        pgettext_lazy("suit", "Bells"),
        pgettext_lazy("suit", "Acorns"),
        pgettext_lazy("suit", "Leaves"),
    ),
    "swiss": (
        pgettext_lazy("suit", "Roses"),
        pgettext_lazy("suit", "Bells"),
        pgettext_lazy("Swiss suit", "Acorns"),
        pgettext_lazy("suit", "Shields"),
    ),
    "french": (
        pgettext_lazy("suit", "Hearts"),
        pgettext_lazy("suit", "Diamonds"),
        pgettext_lazy("suit", "Clubs"),
        pgettext_lazy("suit", "Spades"),
    ),
}
_HIGH_RANKS = {
    "austrian": (
        pgettext_lazy("rank", "Ten"),
        pgettext_lazy("rank", "Unter"),
        pgettext_lazy("rank", "Ober"),
        pgettext_lazy("rank", "King"),
        pgettext_lazy("rank", "Sow"),
    ),
    "swiss": (
        pgettext_lazy("rank", "Banner"),
        pgettext_lazy("rank", "Under"),
        pgettext_lazy("rank", "Ober"),
        pgettext_lazy("rank", "King"),
        pgettext_lazy("rank", "Ace"),
    ),
    "french": (
        pgettext_lazy("French rank", "Ten"),
        pgettext_lazy("rank", "Jack"),
        pgettext_lazy("rank", "Queen"),
        pgettext_lazy("rank", "King"),
        pgettext_lazy("rank", "Ace"),
    ),
}


def suit_names(faces: str) -> dict[str, str]:
    return dict(zip(SUITS, map(str, _SUITS[faces]), strict=True))


def rank_names(faces: str) -> dict[str, str]:
    return dict(zip(RANKS, [*RANKS[:4], *map(str, _HIGH_RANKS[faces])], strict=True))


def rank_marks(faces: str) -> dict[str, str]:
    """The letter or number in a card's corner."""
    marks = {rank: rank for rank in RANKS}
    if faces == "french":
        marks.update({rank: rank_names(faces)[rank][0] for rank in ("U", "O")})
    return marks
