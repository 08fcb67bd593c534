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

        tables = min(range(most, fewest - 1, -1), key=off_aim)
        size, larger = divmod(heads, tables)
        return [size + 1] * larger + [size] * (tables - larger)

    def fillers_needed(self, heads: int) -> int | None:
        """None where the venue is too small as it is."""
        if self.table_count and heads > self.table_count * self.largest:
            return None
        return next(more for more in count() if self.sizes(heads + more))

    def sitters_needed(self, heads: int) -> int | None:
        """None where too few are there for a single table."""
        return next((fewer for fewer in range(heads) if self.sizes(heads - fewer)), None)


FIVES_AND_SIXES = Room()
