"""The money of a table of regulars, in cents."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


def winnings(stake: int, has_won: Sequence[bool]) -> list[int]:
    """By seat, less the player's own stake. Odd cents go to the winners in seat order."""
    winners = [seat for seat, won in enumerate(has_won) if won]
    if not winners:
        return [0] * len(has_won)
    share, odd = divmod(stake * len(has_won), len(winners))
    shares = {seat: share + (turn < odd) for turn, seat in enumerate(winners)}
    return [shares.get(seat, 0) - stake for seat in range(len(has_won))]


def settling(balances: Mapping[int, int]) -> list[Payment]:
    """Each payment clears someone. In a fixed order, so that making one leaves the others as they were."""
    owing = [[player, -cents] for player, cents in sorted(balances.items()) if cents < 0]
    owed = [[player, cents] for player, cents in sorted(balances.items()) if cents > 0]
    payments = []
    while owing and owed:
        cents = min(owing[0][1], owed[0][1])
        payments.append(Payment(owing[0][0], owed[0][0], cents))
        for side in (owing, owed):
            side[0][1] -= cents
            if not side[0][1]:
                side.pop(0)
    return payments
