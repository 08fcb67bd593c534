"""How many tables of which size a head count makes."""

from dataclasses import dataclass
from itertools import count

USUAL_SIZE = 5


@dataclass(frozen=True, slots=True)
class Room:
    """The table sizes that the rules allow, and how many tables the venue has.

    Where the rules leave a choice, tables come as near as they can to `aim` or one more.
    """

    smallest: int = 5
    largest: int = 6
    table_count: int | None = None
    aim: int = USUAL_SIZE

    def sizes(self, heads: int) -> list[int]:
        """Largest first, and empty for a head count that does not split."""
        most = min(heads // self.smallest, self.table_count or heads)
        fewest = max(-(-heads // self.largest), 1)
        if fewest > most:
            return []

        def off_aim(tables: int) -> int:
            return max(self.aim - heads // tables, -(-heads // tables) - self.aim - 1, 0)

        return _even(heads, min(range(most, fewest - 1, -1), key=off_aim))

    def fillers_needed(self, heads: int) -> int | None:
        """None where the venue is too small as it is."""
        if self.table_count and heads > self.table_count * self.largest:
            return None
        return next(more for more in count() if self.sizes(heads + more))

    def sitters_needed(self, heads: int) -> int | None:
        """None where too few are there for a single table."""
        return next((fewer for fewer in range(heads) if self.sizes(heads - fewer)), None)


@dataclass(frozen=True, slots=True)
class ExactRoom(Room):
    """A tournament's tables have the size `aim`. Those left over make the fewest that are one seat off."""

    prefers_larger: bool = False

    @classmethod
    def of(
        cls, size: int, *, served: int, prefers_larger: bool = False, table_count: int | None = None
    ) -> "ExactRoom":
        """`served` is the most players that the deck serves."""
        return cls(2, min(size + 1, served), table_count, min(size, served), prefers_larger)

    def sizes(self, heads: int) -> list[int]:
        smaller, larger = _even(heads, -(-heads // self.aim)), _even(heads, heads // self.aim)
        near = [larger, smaller] if self.prefers_larger else [smaller, larger]
        splits = [split for split in near if all(abs(size - self.aim) <= 1 for size in split)]
        splits += [smaller, _even(heads, self.table_count or 0)]
        return next(filter(self._seats, splits), [])

    def _seats(self, split: list[int]) -> bool:
        fits = all(self.smallest <= size <= self.largest for size in split)
        return fits and 0 < len(split) <= (self.table_count or len(split))


def _even(heads: int, tables: int) -> list[int]:
    return [heads // tables + (table < heads % tables) for table in range(tables)]


FIVES_AND_SIXES = Room()
