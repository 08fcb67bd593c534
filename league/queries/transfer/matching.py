"""Matches the names in files with the league's players, in time that grows linearly with both."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from league.basics.names import NameIndex, club_key, same_key, spelling_key
from league.files.parts import ListPart, Part, TotalsPart
from league.files.people import MAX_ADDITION, Person, in_usual_order
from league.models import Category, Club, Player
from league.queries.players.roster import MOST_CANDIDATES, Roster

NEW = ""


@dataclass
class Match:
    """Who a name stands for: `player`, or the newcomer `same_as`, or else a newcomer of their own.

    `candidates` are the full names to choose from where there is a doubt, and `labels` add their clubs.
    `undecided` needs a choice. `likely` is what a command takes, and a page does not preselect.
    `former` is the spelling of a duplicate that was merged into `player`.
    """

    person: Person
    player: Player | None = None
    same_as: "Match | None" = None
    candidates: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    undecided: bool = False
    likely: bool = False
    former: bool = False

    @property
    def is_new(self) -> bool:
        return self.player is None and self.same_as is None

    @property
    def full_name(self) -> str:
        return (self.player or (self.same_as or self).person).full_name


def person_key(person: Person) -> str:
    """A guest or an anonymised player of another site is never one of the league's, whatever the name."""
    return f"\n{person.key}" if person.is_guest or person.anonymised else person.key


def match_people(
    parts: Sequence[Part], choices: Mapping[str, str], remembered: Mapping[str, Player], *, guess: bool
) -> dict[str, Match]:
    """By `person_key`, like `remembered` and `choices`, whose values are a full name or `NEW`.

    With `guess`, Mueller is Müller and Huber Anna is Anna Huber until chosen otherwise: for a preview.
    """
    people: dict[str, Person] = {}
    for part in parts:
        for person in part.people:
            known = people.setdefault(person_key(person), person)
            people[person_key(person)] = known.joined_with(person)
    club = _speller(Club.objects.values_list("name", flat=True), (one.club for one in people.values()))
    category = _speller(
        Category.objects.values_list("name", flat=True),
        (name for one in people.values() for name in one.categories),
    )
    for key, one in people.items():
        categories = tuple(dict.fromkeys(map(category, one.categories)))
        people[key] = one._replace(club=club(one.club), categories=categories)
    matcher = _Matcher(people, choices, remembered, guess)
    for part in parts:
        matcher.take(part)
    return matcher.matches


def _speller(stored: Iterable[str], written: Iterable[str]) -> Callable[[str], str]:
    """`SV Au`, `S.V. Au` and `sv au` are one club: spelled as it is stored, or else as most rows have it."""
    exact = set(stored)
    spellings: dict[str, str] = {}
    for name in (*sorted(exact), *(name for name, _count in Counter(written).most_common())):
        spellings.setdefault(club_key(name), name)
    return lambda name: name if name in exact else spellings[club_key(name)]


class _Matcher:
    def __init__(
        self,
        people: dict[str, Person],
        choices: Mapping[str, str],
        remembered: Mapping[str, Player],
        guess: bool,
    ) -> None:
        self.people, self.choices, self.remembered, self.guess = people, choices, remembered, guess
        self.new_by_name: dict[str, Match] = {}
        self.matches: dict[str, Match] = {}
        self.roster, self.newcomers = Roster(), NameIndex()
        self.by_short_name = {same_key(one.short_name): one for one in self.roster.players if one.short_name}

    def take(self, part: Part) -> None:
        """Two who stand side by side in one part are two people, however alike their names."""
        people = {key: self.people[key] for key in map(person_key, part.people)}
        if isinstance(part, ListPart | TotalsPart):
            people = {key: self._as_meant(person) for key, person in people.items()}
        beside = dict.fromkeys(person.key for person in people.values())
        fresh = {key: self._match(key, one, beside) for key, one in people.items() if key not in self.matches}
        self.matches |= fresh
        for match in fresh.values():
            if match.is_new and person_key(match.person) == match.person.key:
                self.newcomers.add(match.person.full_name)
                if (first := self.new_by_name.setdefault(match.person.key, match)) is not match:
                    match.same_as, match.candidates, match.likely = first, [], False

    def _as_meant(self, person: Person) -> Person:
        """`Probst, Resi` is Resi Probst unless she is stored the other way, and a village may tell which."""
        if "," in person.name:
            spellings = (person._replace(name=name) for name in (person.name, person.name.replace(",", "")))
            stored = (one for one in spellings if self._players_called(one.full_name))
            person = next(stored, person._replace(name=in_usual_order(person.name)))
        has_namesake = person.village and self.roster.named(person.of_village().full_name)
        return person.of_village() if has_namesake else person

    def _match(self, written: str, person: Person, beside: Mapping[str, None]) -> Match:
        match, key = Match(person), person.key
        choice = self.choices.get(written, self.choices.get(key))
        if person_key(person) != key:
            return match
        if choice is None and written in self.remembered:
            return Match(person, self.remembered[written])
        sure = self.roster.sure_of(person.full_name, person.club)
        found = self._players_called(person.full_name)
        # Of two people with one name, the club tells which is meant.
        by_club = bool(sure and sure.club and person.club and same_key(sure.name) == key)
        if sure and by_club:
            match.player = sure
        elif len(found) == 1:
            player = match.player = found[0]
            clubs = {club_key(name) for name in (person.club, str(player.club or "")) if name}
            match.former = key not in map(same_key, (player.name, player.full_name, player.short_name))
            match.likely = len(clubs) > 1 or bool(person.village and player.addition and not person.addition)
            if match.likely or same_key(player.full_name) != key:
                match.candidates = [player.full_name]
        elif found:
            match.candidates, match.undecided = [player.full_name for player in found], True
        else:
            match.candidates = self._look_alikes(person, beside)
            match.likely = bool(match.candidates)
        for name in match.candidates:
            if (players := self.roster.named(name)) and players[0].club:
                match.labels[name] = f"{name}, {players[0].club}"
        alike = [name for name in match.candidates if spelling_key(name) == spelling_key(person.full_name)]
        if choice is not None:
            self._choose(match, choice)
        elif self.guess and not found and sure and sure.full_name in match.candidates:
            self._choose(match, sure.full_name)
        elif self.guess and len(alike) == 1 and not self.roster.named(alike[0]):
            self._choose(match, alike[0])
        return match

    def _look_alikes(self, person: Person, beside: Mapping[str, None]) -> list[str]:
        """Among the league's players, and among the newcomers of earlier parts."""
        players = [*self.roster.bearers(person.full_name), *self.roster.similar_to(person.full_name)]
        names = [player.full_name for player in players]
        names += [self.newcomers.names[position] for position in self.newcomers.similar_to(person.full_name)]
        return [name for name in dict.fromkeys(names) if same_key(name) not in beside][:MOST_CANDIDATES]

    def _players_called(self, name: str) -> list[Player]:
        """A file that was exported for the public has short names."""
        by_short_name = self.by_short_name.get(same_key(name))
        return self.roster.named(name) or ([by_short_name] if by_short_name else [])

    def _choose(self, match: Match, name: str) -> None:
        person, found = match.person, self._players_called(name)
        earlier = self.matches.get(same_key(name)) or self.new_by_name.get(same_key(name))
        if name == NEW and not match.candidates:
            return  # Nothing is in doubt: an earlier run with this choice has added them.
        match.former = match.former and found == [match.player]
        match.player, match.undecided, match.likely = None, False, False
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
