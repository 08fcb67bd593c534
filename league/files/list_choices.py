"""What the organiser says about a list, where the proposal is wrong or the file is silent."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from league.files.list_columns import Column
from league.files.rows import Row, word_key


class Use(StrEnum):
    """Of a worksheet. As a `CATEGORY`, only its name is taken, as a category of its players."""

    TAKE = "take"
    CATEGORY = "category"
    SKIP = "skip"


@dataclass(frozen=True)
class Choices:
    """`columns` goes by index, heading or letter. `rows` says, by number, whether a row holds a player.

    `games` are those behind each cell of points.
    """

    columns: Mapping[int | str, Column] = field(default_factory=dict)
    rows: Mapping[int, bool] = field(default_factory=dict)
    games: int | None = None
    last_name_first: bool | None = None
    use: Use | None = None
    is_remembered: bool = False


def headings_digest(header: Row) -> str:
    """Choices are remembered under this, so what goes into it must stay as it is."""
    return hashlib.sha256("\n".join(map(word_key, header.cells)).rstrip().encode()).hexdigest()
