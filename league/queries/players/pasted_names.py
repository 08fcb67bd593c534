"""Reads a list of names as people paste it: from a message, a letter or a spreadsheet."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from league.basics.names import same_key, search_key, tidy_name
from league.models import Player
from league.queries.players.name_matches import NameFinder, Newcomer

MOST_CANDIDATES = 6
_BULLET = re.compile(r"^\s*(?:\d{1,4}\s*[.):]?|[-–•*·])[\s,;]*")
_HEADINGS = {
    "name",
    "namen",
    "vorname",
    "nachname",
    "spieler",
    "teilnehmer",
    "player",
    "first name",
    "nr",
    "nr.",
}


class PastedName(NamedTuple):
    """`sure` is the player if the line can mean nobody else. `repeats` an earlier line of the list."""

    newcomer: Newcomer
    candidates: list[Player]
    sure: Player | None
    repeats: bool


def split_list(text: str, finder: NameFinder, clubs: Collection[str]) -> list[Newcomer]:
    """One name a line, with its club after it if there is one; or all names in a single line."""
    lines = [_BULLET.sub("", line.strip()) for line in _visible(text).splitlines() if line.strip()]
    known_clubs = set(map(same_key, clubs))
    return [name for line in lines for name in _names_in(line, finder, known_clubs, alone=len(lines) == 1)]


def match_list(names: list[Newcomer], finder: NameFinder) -> list[PastedName]:
    found, seen = [], set()
    for name in names:
        called, words = finder.called(str(name)), frozenset(search_key(str(name)).split())
        candidates = called or finder.candidates(str(name))[:MOST_CANDIDATES]
        same = called or [one for one in candidates if set(search_key(one.name).split()) == words]
        if len(same) > 1:
            same = [one for one in same if one.club and same_key(one.club.name) == same_key(name.club)]
        sure = same[0] if len(same) == 1 else None
        # Two namesakes may well both be on the list.
        identity = sure or (None if len(called) > 1 else words)
        found.append(PastedName(name, candidates, sure, repeats=identity is not None and identity in seen))
        seen.add(identity)
    return found


def _visible(text: str) -> str:
    """Messengers put invisible marks into their lists, and spreadsheets quote their cells."""
    return "".join(letter for letter in text if letter != '"' and unicodedata.category(letter) != "Cf")


def _names_in(line: str, finder: NameFinder, clubs: set[str], *, alone: bool) -> list[Newcomer]:
    cells = [cell for cell in map(tidy_name, re.split(r"[\t;,]", line)) if cell]
    if not cells or same_key(cells[0]) in _HEADINGS or cells[-1].endswith(":"):
        return []
    if finder.called(line):
        return [Newcomer.typed(line)]
    name, *rest = cells
    is_club = [same_key(cell) in clubs for cell in rest]
    runs_on = (alone and (len(rest) > 1 or " " in name)) or any(map(finder.called, rest))
    if runs_on and "\t" not in line and not any(is_club):
        return list(map(Newcomer.typed, cells))
    if rest and not is_club[0] and (" " not in name or any(is_club[1:2])):
        # "Huber, Anna" puts the last name first; columns are taken as they come.
        parts = [name, rest.pop(0)]
        name = " ".join(reversed(parts) if line.startswith(f"{name},") else parts)
    return [Newcomer.typed(name, club=rest[0] if rest else "")]
