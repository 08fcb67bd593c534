"""What a typed name can turn out to be. `Roster` finds that out."""

import re
from typing import NamedTuple

from league.basics.names import GENERATIONS, tidy_name
from league.models import Player
from league.models.players import full_name

_WITH_ADDITION = re.compile(rf"(.+?)(?: ?\((.+)\)|,? ((?:{'|'.join(GENERATIONS)})\.|junior|senior|jun|sen))")


class Newcomer(NamedTuple):
    """Someone who is not yet one of the league's players."""

    name: str
    addition: str = ""
    club: str = ""

    @classmethod
    def typed(cls, text: str, club: str = "") -> "Newcomer":
        """Reads `Hans Huber (Au)` and `Hans Huber jun.` as a name with its addition."""
        parts = _WITH_ADDITION.fullmatch(tidy_name(text))
        return cls(parts[1], parts[2] or parts[3], club) if parts else cls(tidy_name(text), "", club)

    def __str__(self) -> str:
        return full_name(self.name, self.addition)


class Meaning(NamedTuple):
    """This player, who is `sure`; else perhaps one of the `candidates`; else someone new."""

    sure: Player | None
    candidates: list[Player]
