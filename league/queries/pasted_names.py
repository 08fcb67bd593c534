"""Reads a list of names as people paste it: from a message, a letter or a spreadsheet."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from league.models import Player
from league.names import same_key, search_key, tidy_name
from league.queries.name_matches import NameFinder, Newcomer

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
    lines = [_BULLET.sub("", line) for line in text.splitlines() if line.strip()]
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


def _names_in(line: str, finder: NameFinder, clubs: set[str], *, alone: bool) -> Iterator[Newcomer]:
    cells = [cell for cell in map(tidy_name, re.split(r"[\t;,]", line)) if cell]
    if not cells or same_key(cells[0]).rstrip(":") in _HEADINGS:
        return
    first, *rest = cells
    has_club = any(same_key(cell) in clubs for cell in rest)
    if finder.called(line):
        yield Newcomer.typed(line)
    elif "\t" not in line and not has_club and ((alone and len(cells) > 2) or any(map(finder.called, rest))):
        yield from map(Newcomer.typed, cells)
    else:
        if rest and " " not in first and same_key(rest[0]) not in clubs:
            # "Huber, Anna" puts the last name first; columns are taken as they come.
            first = (
                f"{rest.pop(0)} {first}" if line.strip().startswith(f"{first},") else f"{first} {rest.pop(0)}"
            )
        yield Newcomer.typed(first, club=rest[0] if rest else "")
