"""What can be wrong with a deal. The sentences for people are in `league.wording`."""

from dataclasses import dataclass, field
from enum import StrEnum


class Code(StrEnum):
    UNREADABLE_HAND = "unreadable_hand"
    UNKNOWN_CARD = "unknown_card"
    DUPLICATE_CARD = "duplicate_card"
    IMPOSSIBLE_VALUE = "impossible_value"
    VALUE_MISMATCH = "value_mismatch"
    TOO_MANY_ACES = "too_many_aces"
    MISSING_HAND = "missing_hand"
    PLAYER_OUT = "player_out"
    KNOCKER_MISSING = "knocker_missing"
    KNOCKER_INVALID = "knocker_invalid"
    CARDS_NEEDED = "cards_needed"
    PLACES_INVALID = "places_invalid"
    SHEET_FINISHED = "sheet_finished"


@dataclass(frozen=True, slots=True)
class Fault:
    """`case` tells apart the ways to the same code; `facts` fill the gaps of its sentence."""

    code: Code
    seat: int | None = None
    case: str = ""
    facts: dict[str, str | int] = field(default_factory=dict)
