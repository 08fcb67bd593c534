"""What the places of a finished token game are worth."""

from collections.abc import Sequence
from fractions import Fraction


def halves_for_places(places: Sequence[int], place_halves: Sequence[int]) -> list[int]:
    """Those who share a place get the mean of the places that they cover, rounded down to a half point.

    Without a list, each opponent who was outlasted is worth a point.
    """
    worth = _stretched(place_halves or (2 * (len(places) - 1), 0), len(places))
    shares = (worth[place - 1 : place - 1 + places.count(place)] for place in places)
    return [sum(covered) // len(covered) for covered in shares]


def _stretched(place_halves: Sequence[int], seats: int) -> list[Fraction]:
    """The first and last values stay, and the others are read off the straight lines between the list's."""
    gaps, worth = max(seats - 1, 1), []
    for place in range(seats):
        below, rest = divmod(place * (len(place_halves) - 1), gaps)
        slope = place_halves[below + 1] - place_halves[below] if rest else 0
        worth.append(place_halves[below] + Fraction(slope * rest, gaps))
    return worth
