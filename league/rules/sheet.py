"""What goes into the replay of a sheet, and what comes out. Seats count from 0, deals from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, Literal, NamedTuple

from league.rules.hands import Hand
from league.rules.options import Options

UNKNOWN: Final = "unknown"
Knocker = int | Literal["unknown"] | None


class Entry(NamedTuple):
    """A deal as it was entered: a hand, `-` or None for each seat, or just who pays.

    With `places`, one a seat, it stands for a whole token game.
    """

    hands: tuple[str | None, ...]
    knocker: Knocker = None
    payers: tuple[int, ...] | None = None
    places: tuple[int, ...] | None = None

    @classmethod
    def of_places(cls, places: Sequence[int]) -> "Entry":
        return cls((None,) * len(places), places=tuple(places))

    @property
    def lacks_hands(self) -> bool:
        return self.payers is not None or self.places is not None


class Span(NamedTuple):
    """The deals that one stint covers in its seat."""

    seat: int
    first_deal: int = 1
    last_deal: int | None = None

    def covers(self, number: int) -> bool:
        return self.first_deal <= number and (self.last_deal is None or number <= self.last_deal)


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options
    spans: tuple[Span, ...]
    first_dealer: int = 0
    ended_early: bool = False

    @classmethod
    def for_seats(cls, options: Options, count: int) -> "Setup":
        return cls(options, tuple(Span(seat) for seat in range(count)))

    @property
    def seat_count(self) -> int:
        return max(span.seat for span in self.spans) + 1


class Status(StrEnum):
    PLAYING = "playing"
    SWIMMING = "swimming"
    OUT = "out"


class Game(NamedTuple):
    """One game of one player: a deal of a points sheet, or a whole token game.

    `halves` includes `bonus_halves`.
    """

    deal: int
    halves: int
    bonus_halves: int
    knocks: int
    hosn: int
    feuer: int


class DealResult(NamedTuple):
    """`ignored` seats have a hand but were out, and `absent` ones were in but have none."""

    number: int
    entry: Entry
    hands: tuple[Hand | None, ...]
    dealer: int | None
    counted: bool = True
    paid: tuple[int, ...] = ()
    bonus_halves: int = 0
    ignored: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()


class StintResult(NamedTuple):
    games: tuple[Game, ...]
    halves: int | None
    place: int | None


class SeatResult(NamedTuple):
    """`stint` is the index of whoever sits here for the next deal, or else sat here last."""

    stint: int
    status: Status
    tokens: int | None


@dataclass(frozen=True, slots=True)
class Result:
    setup: Setup
    deals: tuple[DealResult, ...]
    seats: tuple[SeatResult, ...]
    stints: tuple[StintResult, ...]
    finished: bool
    dealer: int | None
