"""The players of an import: adds the newcomers, and brings the others up to date."""

from collections.abc import Iterator
from functools import cache

from league.actions.corrections.privacy import anonymous_name
from league.actions.players.adding import add_player, enrol
from league.actions.players.details import Details, add_groups_in_season, change_player
from league.actions.players.groups import group_named
from league.actions.transfer.plan import Plan, Update
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.files.parts import Part
from league.files.people import Person
from league.models import Category, Club, Player, Season
from league.queries.players.roster import Roster
from league.queries.transfer.matching import person_key


class People:
    def __init__(self, plan: Plan, season: Season | None, by: Actor) -> None:
        self.plan, self.season, self.by, self.roster = plan, season, by, Roster()
        self.club = cache(lambda name: group_named(Club, name=name, by=by) if name else None)
        self.category = cache(lambda name: group_named(Category, name=name, by=by))
        self.players = {key: match.player for key, match in plan.matches.items() if match.player}

    def write(self) -> Iterator[Player]:
        """Yields each player who is added or updated."""
        matches = self.plan.matches
        key_of = {id(match): key for key, match in matches.items()}
        for key, match in matches.items():
            if match.is_new:
                self.players[key] = self._add(match.person)
                yield self.players[key]
            elif match.same_as:
                self.players[key] = self.players[key_of[id(match.same_as)]]
            self._keep_short_name(self.players[key], match.person)
        for update in self.plan.updates:
            yield self._update(update)
        if self.season:
            self._enrol(self.season)

    def of(self, part: Part) -> list[Player]:
        return [self.players[person_key(person)] for person in part.people]

    def _add(self, person: Person) -> Player:
        if person.anonymised or person.is_guest:
            player = Player.objects.create(
                name=person.name, is_guest=person.is_guest, anonymised=person.anonymised
            )
            if person.anonymised:
                player.name = anonymous_name(player)
                player.save()
            return player
        return add_player(
            name=person.name,
            addition=person.addition,
            club=self.club(person.club),
            categories=list(map(self.category, person.categories)),
            roster=self.roster,
            by=self.by,
        )

    def _keep_short_name(self, player: Player, person: Person) -> None:
        """Who asked on the laptop to appear under a short name must not lose it by the move."""
        if person.short_name and not player.short_name:
            with writing(self.by) as write:
                player.short_name = person.short_name
                player.save(update_fields=["short_name"])
                write.log(ChangeKind.SET_SHORT_NAME, player=player)

    def _update(self, update: Update) -> Player:
        player = update.player
        if update.only_in_season and self.season:
            added, then = list(map(self.category, update.categories)), self.club(update.club)
            add_groups_in_season(player=player, season=self.season, club=then, categories=added, by=self.by)
            return player
        categories = [*player.categories.all(), *map(self.category, update.categories)]
        club = update.club or str(player.club or "")
        details = Details(player.name, player.addition, club, [category.pk for category in categories])
        changed = change_player(
            player=player, details=details, seasons=[self.season.pk] if self.season else [], by=self.by
        )
        player.club = changed.club
        return player

    def _enrol(self, season: Season) -> None:
        keys = [
            person_key(person) for item in self.plan.results for person in item.part.people if item.part.rows
        ]
        enrol(season, list({self.players[key] for key in (*self.plan.joining, *keys)}))
