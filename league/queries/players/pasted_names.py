"""Whom the lines of a pasted list mean."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from league.basics.names import club_key, spelling_key
from league.files.pasted import read_pasted
from league.models import Player
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import Roster


class PastedName(NamedTuple):
    """`sure` is the player if the line can mean nobody else. It `repeats` an earlier line of the list."""

    newcomer: Newcomer
    candidates: list[Player]
    sure: Player | None
    repeats: bool


def split_list(text: str, roster: Roster, clubs: Collection[str]) -> list[Newcomer]:
    known = [player.name for player in roster.players]
    people = read_pasted(
        text, is_player=lambda name: bool(roster.named(name)), clubs=clubs, known_names=known
    )
    return [Newcomer.typed(person.full_name, person.club) for person in people]


def match_list(names: Iterable[Newcomer], roster: Roster) -> list[PastedName]:
    """One name with two clubs is two people, and two namesakes may well both be on the list."""
    found = []
    clubs_seen: defaultdict[object, set[str]] = defaultdict(set)
    for name in names:
        sure, candidates = roster.meaning(str(name), name.club)
        earlier, club = clubs_seen[sure or spelling_key(str(name))], "" if sure else club_key(name.club)
        has_namesakes = not sure and len(roster.bearers(str(name))) > 1
        found.append(PastedName(name, candidates, sure, repeats=club in earlier and not has_namesakes))
        earlier.add(club)
    return found
