"""Whom a typed name means. Every field and file asks here."""

import re
from collections import defaultdict
from collections.abc import Iterable

from league.basics.names import NameIndex, club_key, matches, same_key, search_key, sort_key, spelling_key
from league.models import Player
from league.queries.players.name_matches import Meaning

MOST_CANDIDATES = 6


def league_entries() -> list[Player]:
    """The league's players who can still be seated, and the duplicates that were merged away."""
    players = Player.objects.filter(is_guest=False, anonymised=False).select_related("club")
    return sorted(players, key=lambda player: sort_key(player.full_name))


def members_by_name() -> list[Player]:
    return [player for player in league_entries() if not player.merged_into_id]


class Roster:
    """One query serves any number of names. A merged duplicate's spelling leads to the kept player."""

    def __init__(self, entries: Iterable[Player] | None = None) -> None:
        self.players: list[Player] = []
        self._by_full_name: defaultdict[str, list[Player]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Player]] = defaultdict(list)
        self._by_spelling: defaultdict[tuple[str, ...], list[Player]] = defaultdict(list)
        self._spellings: list[tuple[str, Player]] = []
        self._index = NameIndex()
        by_id = {entry.pk: entry for entry in (league_entries() if entries is None else entries)}
        for entry in by_id.values():
            if not entry.merged_into_id:
                self.add(entry)
        for entry in by_id.values():
            kept: Player | None = entry
            while kept and kept.merged_into_id:
                kept = by_id.get(kept.merged_into_id)
            # A name that a player bears today is theirs alone.
            key = same_key(entry.full_name)
            if kept and not any(same_key(one.full_name) == key for one in self._by_full_name.get(key, ())):
                self._add_spelling(entry, kept)

    def add(self, player: Player) -> None:
        self.players.append(player)
        self._by_full_name.pop(same_key(player.full_name), None)
        self._add_spelling(player, player)

    def meaning(self, text: str, club: str = "") -> Meaning:
        if bearers := self.bearers(text):
            return Meaning(self.sure_of(text, club), bearers)
        alike = self.search(text) if len(text.split()) == 1 else self.similar_to(text)
        return Meaning(None, alike[:MOST_CANDIDATES])

    def sure_of(self, text: str, club: str = "") -> Player | None:
        """Only a whole name that fits one player, whose club does not speak against it."""
        fitting = bearers = self.bearers(text)
        if club:
            in_club = [one for one in bearers if one.club and club_key(one.club.name) == club_key(club)]
            fitting = in_club or [one for one in bearers if not one.club and len(bearers) == 1]
        return fitting[0] if len(fitting) == 1 else None

    def named(self, name: str) -> list[Player]:
        """Takes a name at its word, as for a file. More than one means that it needs its addition."""
        return list(self._by_full_name.get(same_key(name)) or self._by_name.get(same_key(name), []))

    def bearers(self, text: str) -> list[Player]:
        """All whose whole name this is, with or without their addition, in any right spelling."""
        as_written = _once([*self.named(text), *self._by_name.get(same_key(text), ())])
        return as_written or list(self._by_spelling.get(spelling_key(text), ()))

    def similar_to(self, name: str) -> list[Player]:
        """Namesakes included. The index is filled only here, because most names are known at once."""
        for spelling, _player in self._spellings[len(self._index.names) :]:
            self._index.add(spelling)
        return _once(self._spellings[position][1] for position in self._index.similar_to(name))

    def search(self, text: str) -> list[Player]:
        """For a name that is half typed, likeliest first. One word is also looked for inside of words."""
        typed = _words(text)
        if not typed:
            return self.bearers(text)
        holding = [(name, player) for name, player in self._spellings if matches(" ".join(typed), name)]
        starting = [player for name, player in holding if all(_starts_a_word(word, name) for word in typed)]
        inside = [player for _name, player in holding if len(typed) == 1]
        return _once([*self.bearers(text), *starting, *self.similar_to(text), *inside])

    def _add_spelling(self, entry: Player, player: Player) -> None:
        self._spellings.append((entry.full_name, player))
        for bearers in (
            self._by_full_name[same_key(entry.full_name)],
            self._by_name[same_key(entry.name)],
            self._by_spelling[spelling_key(entry.name)],
            self._by_spelling[spelling_key(entry.full_name)],
        ):
            if player not in bearers:
                bearers.append(player)


def _once(players: Iterable[Player]) -> list[Player]:
    return list(dict.fromkeys(players))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,.()-]+", sort_key(text))


def _starts_a_word(start: str, name: str) -> bool:
    return any(search_key(word).startswith(search_key(start)) for word in _words(name))
