"""What an import would add, skip or refuse. It writes nothing, and so is the preview too."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.actions.transfer.checks import Item, Review
from league.actions.transfer.destinations import LONGEST_STAGE_NAME, Destination
from league.basics.names import one_full_stop, same_key
from league.basics.refusals import Refused
from league.basics.texts import checked_text
from league.files.lists import Listing
from league.files.parts import DayPart, ListPart, Part, SheetPart, TotalsPart
from league.files.problems import in_row
from league.models import Player, Season
from league.queries.seasons.days import is_old
from league.queries.transfer.imported import SeasonContent
from league.queries.transfer.matching import Match, match_people, person_key
from league.queries.transfer.past_imports import remembered_players


@dataclass(frozen=True)
class Wishes:
    """`choices` and `guess` are those of `match_people`. `date` is for results whose file names none.

    `same_day` lets a moved match day fill the one planned for its date, whatever its venue is called there.
    """

    choices: Mapping[str, str] = field(default_factory=dict)
    guess: bool = False
    add_players: bool = True
    date: datetime.date | None = None
    same_day: bool = False
    listings: Sequence[Listing] = ()
    destination: Destination = field(default_factory=Destination)
    may_edit: Callable[[Player], bool] = lambda player: True


@dataclass
class Update:
    """What a file changes for a player whom the league knows. It never takes anything away.

    Results, and the lists of an old season, say how things were then, and so hold `only_in_season`.
    """

    player: Player
    club: str
    categories: list[str]
    old_club: str
    only_in_season: bool

    @property
    def summary(self) -> str:
        moves = self.club and self.old_club and same_key(self.club) != same_key(self.old_club)
        club = f"{self.old_club} → {self.club}" if moves else self.club
        return ", ".join(filter(None, [club, *self.categories]))


@dataclass
class Plan:
    """`joining` has the keys of listed players who are not yet in the season."""

    items: list[Item]
    matches: dict[str, Match]
    updates: list[Update] = field(default_factory=list)
    joining: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def to_add(self) -> list[Item]:
        return [item for item in self.items if not item.skipped]

    @property
    def results(self) -> list[Item]:
        return [item for item in self.to_add if not isinstance(item.part, ListPart)]

    @property
    def newcomers(self) -> list[Match]:
        return [match for match in self.matches.values() if match.is_new]

    @property
    def needs_date(self) -> bool:
        """Also for totals that are skipped, since with another date they are other totals."""
        has_sheets = any(isinstance(item.part, SheetPart) for item in self.to_add)
        return has_sheets or self.has_undated_totals

    @property
    def has_undated_totals(self) -> bool:
        return any(
            isinstance(item.part, TotalsPart) and item.part.sitting.date is None for item in self.items
        )

    @property
    def changes_anything(self) -> bool:
        return bool(self.newcomers or self.updates or self.joining or self.results)


def plan_import(season: Season | None, parts: Sequence[Part], wishes: Wishes) -> Plan:
    """Only player lists go without a season."""
    content = SeasonContent(season) if season else None
    remembered = remembered_players(content, parts) if content else {}
    matches = match_people(parts, wishes.choices, remembered, guess=wishes.guess)
    if season and (problems := _destination_problems(season, parts, wishes.destination)):
        return Plan([], {}, problems=problems)
    review = Review(content, matches, wishes.destination, wishes.date) if content else None
    items = [review.item(part) if review else Item(part) for part in parts]
    # The names in a part that is skipped make no players, unless another name was chosen to be the same.
    needed = {person_key(person) for item in items if not item.skipped for person in item.part.people}
    meant = {id(matches[key].same_as) for key in needed}
    plan = Plan(items, {key: one for key, one in matches.items() if key in needed or id(one) in meant})
    if season and season.closed:
        plan.problems.append(_("The season is closed. An organiser can reopen it."))
    for key in sorted(wishes.choices.keys() - matches.keys() - {one.person.key for one in matches.values()}):
        plan.problems.append(_("The files have no name “%(name)s”.") % {"name": key})
    reported: set[str] = set()
    for item in plan.to_add:
        problems = [*item.problems, *_name_problems(item.part, matches, wishes, reported)]
        plan.problems += [f"{item.part.label}: {problem}" for problem in problems]
    _plan_updates(plan, season, wishes)
    return plan


def _destination_problems(season: Season, parts: Sequence[Part], destination: Destination) -> list[str]:
    if destination.play_off and not all(isinstance(part, SheetPart) for part in parts):
        return [_("Only a sheet can be imported as a play-off.")]
    if not destination.stage:
        return []
    if not season.is_tournament:
        return [_("Only a tournament has stages.")]
    if any(isinstance(part, DayPart) for part in parts):
        return [_("This file names its own stages. Import it without choosing one.")]
    try:
        checked_text(destination.stage, LONGEST_STAGE_NAME)
    except Refused as refusal:
        return [str(refusal)]
    return []


def _name_problems(part: Part, matches: dict[str, Match], wishes: Wishes, reported: set[str]) -> list[str]:
    problems = []
    taken: dict[object, str] = {}
    merged = {
        one.player.pk
        for one in map(matches.get, map(person_key, part.people))
        if one and one.player and one.former
    }
    for index, person in enumerate(part.people):
        match, sentence = matches[key := person_key(person)], ""
        who = match.player.pk if match.player else person_key((match.same_as or match).person)
        facts = {"names": ", ".join(match.candidates), "name": taken.get(who, "")}
        # A list of players may still hold both spellings of a merged duplicate, and counts nothing twice.
        if who in taken and not match.undecided and not (isinstance(part, ListPart) and who in merged):
            sentence = _("This is the same player as %(name)s. Each player needs a name of their own.")
        elif key not in reported:
            sentence = _unknown(match, wishes)
        taken[who] = person.full_name
        if sentence:
            reported.add(key)
            text = one_full_stop(sentence % facts)
            problems.append(
                in_row(part.rows[index], text, person.full_name)
                if part.rows
                else f"{person.full_name}: {text}"
            )
    return problems


def _unknown(match: Match, wishes: Wishes) -> str:
    if match.undecided:
        if match.candidates:
            return _("It is not clear who is meant. Choose one of these: %(names)s.")
        return _("The player who was chosen for this name is not among the league's.")
    if not match.is_new or wishes.add_players or match.person.is_guest:
        return ""
    if match.candidates:
        return _(
            "Nobody has this name, but there is %(names)s. Choose with --same, or add them with --create."
        )
    return _("Nobody has this name. Check it, or add the player with --create.")


def _plan_updates(plan: Plan, season: Season | None, wishes: Wishes) -> None:
    lists = {
        person_key(one): item
        for item in plan.items
        if isinstance(item.part, ListPart)
        for one in item.part.people
    }
    played = (
        person_key(one) for item in plan.results for one in item.part.people if one.club or one.categories
    )
    keys = dict.fromkeys([*lists, *played])
    if not keys:
        return
    today = _groups(Player.objects.values_list("pk", "club__name", "categories__name"))
    in_season = _groups(
        season.memberships.values_list("player", "club__name", "categories__name") if season else []
    )
    is_past = season is not None and is_old(season)
    for key in keys:
        match = plan.matches[key]
        if season and key in lists and not (match.player and match.player.pk in in_season):
            plan.joining.append(key)
        if (player := match.player) is None or match.former or player.is_guest:
            continue
        only_in_season = is_past or key not in lists
        held = [in_season.get(player.pk, today[player.pk]), *([] if only_in_season else [today[player.pk]])]
        club = (
            match.person.club
            if any(same_key(match.person.club) != same_key(one) for one, _names in held)
            else ""
        )
        categories = [
            name
            for name in match.person.categories
            if any(same_key(name) not in names for _one, names in held)
        ]
        if (club or categories) and (only_in_season or wishes.may_edit(player)):
            plan.updates.append(Update(player, club, categories, held[-1][0], only_in_season))
        elif club or categories:
            unchanged = _("%(name)s plays only in other organisers' seasons, and stays unchanged.")
            lists[key].notes.append(unchanged % {"name": player})


def _groups(rows: Iterable[tuple[int, str | None, str | None]]) -> dict[int, tuple[str, set[str]]]:
    """Each player's club, and the keys of their categories."""
    groups: dict[int, tuple[str, set[str]]] = {}
    for player, club, category in rows:
        groups.setdefault(player, (club or "", set()))[1].add(same_key(category or ""))
    return groups
