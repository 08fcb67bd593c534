"""Which of the league's players a typed name may mean."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from league.basics.names import are_similar, matches, same_key, search_key, tidy_name
from league.models import Player
from league.models.players import full_name

_WITH_ADDITION = re.compile(r"(.+?) ?\((.+)\)")


class Newcomer(NamedTuple):
    """Someone who is not yet one of the league's players."""

    name: str
    addition: str = ""
    club: str = ""

    @classmethod
    def typed(cls, text: str, club: str = "") -> "Newcomer":
        """Reads `Hans Huber (jun.)` as a name with its addition."""
        parts = _WITH_ADDITION.fullmatch(tidy_name(text))
        return cls(parts[1], parts[2], club) if parts else cls(tidy_name(text), "", club)

    def __str__(self) -> str:
        return full_name(self.name, self.addition)


class NameFinder:
    def __init__(self, players: Iterable[Player]) -> None:
        self.players = list(players)
        self._pairs = [_letter_pairs(player.name) for player in self.players]
        self._called: defaultdict[str, list[Player]] = defaultdict(list)
        for player in self.players:
            for key in {same_key(player.name), same_key(player.full_name)}:
                self._called[key].append(player)

    def called(self, text: str) -> list[Player]:
        """All who bear this very name: without an addition it may mean any of its namesakes."""
        return self._called.get(same_key(text), [])

    def similar(self, name: str) -> list[Player]:
        """Namesakes, slips of the finger, and first and last name swapped."""
        pairs = _letter_pairs(name)
        # Counting shared pairs of letters first spares nearly all of the slow comparisons.
        return [
            player
            for player, theirs in zip(self.players, self._pairs, strict=True)
            if 2 * len(pairs & theirs) >= len(pairs) and are_similar(name, player.name)
        ]

    def containing(self, text: str) -> list[Player]:
        """Those with a word that starts as typed come first."""
        words = text.replace(",", " ")
        start = search_key(words).strip()
        found = [player for player in self.players if matches(words, player.full_name)]
        return sorted(found, key=lambda player: f" {start}" not in f" {search_key(player.full_name)}")

    def candidates(self, text: str) -> list[Player]:
        """Likeliest first."""
        similar = self.similar(Newcomer.typed(text).name)
        return list(dict.fromkeys([*self.called(text), *self.containing(text), *similar]))


def _letter_pairs(name: str) -> set[tuple[str, str]]:
    return {pair for word in search_key(name).replace(",", " ").split() for pair in pairwise(word)}
