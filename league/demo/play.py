"""Simple simulated players, who are dealt real cards, swap with the middle and knock."""

from collections.abc import Mapping
from functools import cache
from random import Random

from league.rules.cards import deck_of
from league.rules.hands import Kind, value_of
from league.rules.options import Options
from league.rules.replay import tally_of
from league.rules.sheet import Entry, Setup

Cards = tuple[str, ...]

# Those who have not knocked yet grow less choosy by a point each lap, so that every deal ends.
IMPATIENCE_HALVES = 2


@cache
def _value(cards: frozenset[str], feuer_halves: int) -> tuple[int, Kind]:
    return value_of(tuple(cards), feuer_halves)


class SimulatedDeal:
    """`nerve` has, for each seat in playing order after the dealer, the half points that it knocks on."""

    def __init__(self, options: Options, nerve: Mapping[int, int], random: Random) -> None:
        self.options, self.nerve = options, nerve
        cards = random.sample(deck_of(options.deck), 3 * len(nerve) + 3)
        self.hands = {seat: tuple(cards[3 * turn : 3 * turn + 3]) for turn, seat in enumerate(nerve)}
        self.middle = tuple(cards[-3:])
        self.knocker: int | None = None

    def play(self) -> None:
        *_, dealer = self.nerve
        if self._halves(self.hands[dealer]) < 2 * 17:
            self.hands[dealer], self.middle = self.middle, self.hands[dealer]
        if any(map(self._ends_deal, self.hands.values())):
            return
        lap = 0
        while True:
            for seat, nerve in self.nerve.items():
                if seat == self.knocker:
                    return
                held = self._halves(self.hands[seat])
                hand, middle = max(self._swaps(self.hands[seat]), key=lambda swap: self._halves(swap[0]))
                content = held >= nerve - lap * IMPATIENCE_HALVES and self._halves(hand) <= held
                if self.knocker is None and lap and content:
                    self.knocker = seat
                elif self._halves(hand) >= held or self.options.passing == "not_allowed":
                    self.hands[seat], self.middle = hand, middle
                    if self._ends_deal(hand):
                        return
            lap += 1

    def _swaps(self, hand: Cards) -> list[tuple[Cards, Cards]]:
        middle = self.middle
        return [(middle, hand)] + [
            (
                (*hand[:own], middle[other], *hand[own + 1 :]),
                (*middle[:other], hand[own], *middle[other + 1 :]),
            )
            for own in range(3)
            for other in range(3)
        ]

    def _halves(self, cards: Cards) -> int:
        return _value(frozenset(cards), self.options.feuer_halves)[0]

    def _ends_deal(self, cards: Cards) -> bool:
        kind = _value(frozenset(cards), self.options.feuer_halves)[1]
        return kind is Kind.HOSN or (kind is Kind.FEUER and self.options.feuer_value > 31)


def simulate_sheet(options: Options, nerves: list[int], random: Random) -> list[Entry]:
    """A whole sheet, with every hand as its cards."""
    tally = tally_of(Setup.for_seats(options, len(nerves)))
    while not tally.finished:
        dealer = tally.dealer or 0
        order = sorted(tally.seats_in(), key=lambda seat: (seat - dealer - 1) % len(nerves))
        deal = SimulatedDeal(options, {seat: nerves[seat] for seat in order}, random)
        deal.play()
        hands = tuple(" ".join(deal.hands[seat]) if seat in order else None for seat in range(len(nerves)))
        tally.play(Entry(hands, deal.knocker))
    return [deal.entry for deal in tally.deals]
