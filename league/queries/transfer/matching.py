"""Matches the names in files with the league's players, in time that grows linearly with both."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from league.basics.names import same_key, search_key, sort_key
from league.files.parts import Part
from league.files.people import MAX_ADDITION, Person
from league.models import Category, Club, Player
from league.queries.players.roster import Roster

NEW = ""
_MOST_CANDIDATES = 6


@dataclass
class Match:
    """Who a name stands for: `player`, or the newcomer `same_as`, or else a newcomer of their own.

    `candidates` are the full names to choose from where there is a doubt, and `labels` add their clubs.
    `undecided` needs a choice.
    """

    person: Person
    player: Player | None = None
    same_as: "Match | None" = None
    candidates: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    undecided: bool = False

    @property
    def is_new(self) -> bool:
        return self.player is None and self.same_as is None

    @property
    def full_name(self) -> str:
        return (self.player or (self.same_as or self).person).full_name


def person_key(person: Person) -> str:
    """A guest or an anonymised player of another site is never one of the league's, whatever the name."""
    return f"\n{person.key}" if person.is_guest or person.anonymised else person.key


def match_people(parts: Sequence[Part], choices: Mapping[str, str], *, guess: bool) -> dict[str, Match]:
    """By `person_key`, like `choices`, whose values are a full name or `NEW`.

    With `guess`, Mueller is Müller and Huber Anna is Anna Huber until chosen otherwise: for a preview.
    """
    people: dict[str, Person] = {}
    for part in parts:
        for person in part.people:
            known = people.setdefault(person_key(person), person)
            categories = tuple(dict.fromkeys(known.categories + person.categories))
            people[person_key(person)] = known._replace(club=person.club or known.club, categories=categories)
    club = _speller(Club.objects.values_list("name", flat=True), (one.club for one in people.values()))
    category = _speller(
        Category.objects.values_list("name", flat=True),
        (name for one in people.values() for name in one.categories),
    )
    for key, one in people.items():
        categories = tuple(dict.fromkeys(map(category, one.categories)))
        people[key] = one._replace(club=club(one.club), categories=categories)
    matcher = _Matcher(people, choices, guess)
    for part in parts:
        matcher.take(part)
    return matcher.matches


def _speller(stored: Iterable[str], written: Iterable[str]) -> Callable[[str], str]:
    """`SV Au`, `S.V. Au` and `sv au` are one club: spelled as it is stored, or else as most rows have it."""

    def key(name: str) -> str:
        return re.sub(r"[\s.-]", "", sort_key(name))

    exact = set(stored)
    spellings: dict[str, str] = {}
    for name in (*sorted(exact), *(name for name, _count in Counter(written).most_common())):
        spellings.setdefault(key(name), name)
    return lambda name: name if name in exact else spellings[key(name)]


class _Matcher:
    def __init__(self, people: dict[str, Person], choices: Mapping[str, str], guess: bool) -> None:
        self.people, self.choices, self.guess = people, choices, guess
        self.matches: dict[str, Match] = {}
        self.roster, self.similar = Roster(), _SimilarNames()
        self.by_short_name = {same_key(one.short_name): one for one in self.roster.players if one.short_name}
        self.namesakes: defaultdict[tuple[str, str], list[Player]] = defaultdict(list)
        for player in self.roster.players:
            self.namesakes[same_key(player.name), same_key(str(player.club or ""))].append(player)
            self.similar.add(player.name, player.full_name)

    def take(self, part: Part) -> None:
        """Two who stand side by side in one part are two people, however alike their names."""
        keys = dict.fromkeys(map(person_key, part.people))
        fresh = {key: self._match(key, keys) for key in keys if key not in self.matches}
        self.matches |= fresh
        for key, match in fresh.items():
            if match.is_new and key == match.person.key:
                self.similar.add(match.person.name, match.person.full_name)

    def _match(self, key: str, beside: Mapping[str, None]) -> Match:
        match = Match(person := self.people[key])
        if key != person.key:
            return match
        # Of two people with one name, the club tells which is meant.
        in_club = self.namesakes.get((key, same_key(person.club)), []) if person.club else []
        found = in_club if len(in_club) == 1 else self._players_called(person.full_name)
        if len(found) == 1:
            match.player = found[0]
            clubs = {search_key(name) for name in (person.club, str(found[0].club or "")) if name}
            if len(clubs) > 1 or (same_key(found[0].full_name) != key and not in_club):
                match.candidates = [found[0].full_name]
        elif found:
            match.candidates, match.undecided = [player.full_name for player in found], True
        else:
            match.candidates = [name for name in self.similar.to(person.name) if same_key(name) not in beside]
        for name in match.candidates:
            if (players := self.roster.named(name)) and players[0].club:
                match.labels[name] = f"{name}, {players[0].club}"
        alike = [name for name in match.candidates if _words(name) == _words(person.full_name)]
        if key in self.choices:
            self._choose(match, self.choices[key])
        elif self.guess and len(alike) == 1:
            self._choose(match, alike[0])
        return match

    def _players_called(self, name: str) -> list[Player]:
        """A file that was exported for the public has short names."""
        by_short_name = self.by_short_name.get(same_key(name))
        return self.roster.named(name) or ([by_short_name] if by_short_name else [])

    def _choose(self, match: Match, name: str) -> None:
        person, found, earlier = match.person, self._players_called(name), self.matches.get(same_key(name))
        if name == NEW and not match.candidates:
            return  # Nothing is in doubt: an earlier run with this choice has added them.
        match.player, match.undecided = None, False
        if name == NEW:
            if any(
                same_key(player.full_name) == person.key for player in self.roster.named(person.full_name)
            ):
                match.person = person._replace(
                    addition=f"{person.addition} {person.club or 2}".strip()[:MAX_ADDITION]
                )
        elif len(found) == 1:
            match.player = found[0]
        elif earlier:
            match.player, match.same_as = (
                earlier.player,
                None if earlier.player else earlier.same_as or earlier,
            )
        else:
            match.undecided = True


class _SimilarNames:
    """Finds a slip of one letter, swapped words, and a first or last name alone, by index."""

    def __init__(self) -> None:
        self.by_key: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)

    def add(self, name: str, full_name: str) -> None:
        for key in (*self._keys(name), *((word,) for word in _words(name))):
            if len(names := self.by_key[key]) < _MOST_CANDIDATES:
                names.append(full_name)

    def to(self, name: str) -> list[str]:
        found = (other for key in self._keys(name) for other in self.by_key.get(key, ()))
        return list(dict.fromkeys(found))[:_MOST_CANDIDATES]

    def _keys(self, name: str) -> Iterator[tuple[str, ...]]:
        words = _words(name)
        yield words
        for index, word in enumerate(words):
            if len(word) > 3 and word.isalpha():
                for letter in range(len(word)):
                    shorter = word[:letter] + word[letter + 1 :]
                    yield tuple(sorted((*words[:index], shorter, *words[index + 1 :])))


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", search_key(name)))) or (name,)
