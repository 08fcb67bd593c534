"""Holds each part of an import against the season: its rules, and what it already has."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.actions.match_days.totals import Total, total_fault
from league.actions.transfer.destinations import Destination
from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.files.day_checks import options_of, place_of
from league.files.day_format import MovedDay
from league.files.parts import DayPart, Part, SheetPart, TotalsPart
from league.files.people import Person
from league.files.problems import in_row
from league.models import MatchDay, Player, Sheet
from league.queries.results.standings import season_standings, with_rank
from league.queries.transfer.imported import (
    OPENING,
    SeasonContent,
    moved_digest,
    opening_of,
    places_digest,
    planned_day_for,
    sheet_digest,
    totals_digest,
    unused_days,
)
from league.queries.transfer.matching import Match, person_key
from league.rules.faults import Code, Fault
from league.rules.options import Options
from league.wording.rules import OPTION_LABELS, fault_sentence, option_value_label

# Tables differ in these as a matter of course.
_A_TABLES_OWN = ("deals", "min_players", "max_players", "faces", "direction", "passing")


@dataclass
class Item:
    """`skipped` says why the part adds nothing. Of a match day, the sheets in `present` came earlier.

    `planned_day` is one of its date whose venue has another name.
    """

    part: Part
    digest: str = ""
    skipped: str = ""
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    present: set[UUID] = field(default_factory=set)
    earlier_day: MatchDay | None = None
    planned_day: MatchDay | None = None

    @property
    def all_notes(self) -> list[str]:
        return [] if self.skipped else list(dict.fromkeys([*self.part.notes, *self.notes]))


class Review:
    def __init__(
        self,
        content: SeasonContent,
        matches: Mapping[str, Match],
        destination: Destination,
        date: datetime.date | None,
    ) -> None:
        self.season, self.content, self.matches = content.season, content, matches
        self.destination, self.date = destination, date
        self.goes_to = destination.sentence(self.season)
        self.earlier: dict[object, str] = {}

    def item(self, part: Part) -> Item:
        item = Item(part)
        if isinstance(part, SheetPart | TotalsPart) and self.goes_to:
            item.notes.append(self.goes_to)
        if isinstance(part, SheetPart):
            self._sheet(item, part)
        elif isinstance(part, TotalsPart):
            self._totals(item, part)
        elif isinstance(part, DayPart):
            self._day(item, part)
        return item

    def _sheet(self, item: Item, part: SheetPart) -> None:
        result, players = part.sheet.result, self._names(part)
        keys = [person.key for person in part.people]
        as_places = any(deal.entry.places for deal in result.deals)
        self._recognise(
            item, places_digest(result, keys, part.label) if as_places else sheet_digest(result, keys)
        )
        first_hands = [deal.entry.hands for deal in result.deals[:OPENING]]
        if not result.deals:
            item.problems.append(_("The sheet has no deals."))
        elif not item.skipped:
            versions = self.content.sheets_opening(opening_of(players, first_hands))
            same = [sheet for sheet in versions if self.content.has_deals(sheet, result, players)]
            if not result.setup.options.has_tokens:
                sums = (
                    (one, len(s.games), s.halves or 0) for one, s in zip(players, result.stints, strict=True)
                )
                same += [
                    sheet for sheet in self.content.sheets_with_sums(frozenset(sums)) if sheet.totals_only
                ]
            if as_places:
                # A game that was played here came from no file, so this can only be its own export.
                self._skip_for(item, [sheet for sheet in same if not self.content.came_from_a_file(sheet)])
                versions = same
            else:
                self._skip_for(item, same)
            if versions:
                alike = _(
                    "It begins like the sheet %(sheet)s, and both will count. "
                    "If it is a newer version of that one, void the old sheet."
                )
                item.notes.append(alike % {"sheet": versions[0]})
        if self.destination.play_off:
            self._look_for_tie(item, part)
        else:
            self._compare_rules(item, result.setup.options)
        for row, deal in zip(part.sheet.rows, result.deals, strict=True):
            if deal.entry.lacks_hands and (
                result.setup.options.knock_bonus or not self.season.hands_optional
            ):
                fault = Fault(Code.MISSING_HAND, case="payers_only")
                item.problems.append(in_row(row, f"{fault_sentence(fault)} [{fault.code}]"))
                break
        if any(deal.ignored or deal.absent or not deal.counted for deal in result.deals):
            item.notes.append(_("Some deals are marked with “!”, and count only in part or not at all."))
        if result.setup.options.has_tokens and not result.finished:
            item.notes.append(_("The game is not finished. It counts once it is played out or ended."))

    def _totals(self, item: Item, part: TotalsPart) -> None:
        lines = [(line.person.key, line.games, line.halves) for line in part.lines]
        players, date = self._names(part), part.sitting.date or self.date
        self._recognise(item, totals_digest(lines, part.sitting), None if part.sitting.date else date)
        dates = set(self.content.digests.get(item.digest, ()))
        # Token games often end alike, so equal sums say nothing there.
        if not (item.skipped or self.season.rules.has_tokens):
            sums = ((one, line.games, line.halves) for one, line in zip(players, part.lines, strict=True))
            equal = {
                sheet: sheet.match_day.date
                for sheet in self.content.sheets_with_sums(frozenset(sums))
                if sheet.match_day
            }
            self._skip_for(item, [sheet for sheet, its_date in equal.items() if date in (None, its_date)])
            dates |= set(equal.values())
        for line in part.lines:
            if sentence := total_fault(Total(line.games, line.halves), self.season.rules):
                item.problems.append(in_row(line.row, sentence, line.person.full_name))
        if dates and not item.skipped:
            twice = _(
                "The same totals count already for %(date)s. If these are no others, do not import them."
            )
            item.notes.append(twice % {"date": date_format(min(dates), "SHORT_DATE_FORMAT")})
        elif self.content.has_totals(players, part.sitting.date):
            item.notes.append(
                _("Some of these players have totals already. The new ones come on top of those.")
            )

    def _day(self, item: Item, part: DayPart) -> None:
        """A later file of the same match day adds the sheets, penalties and decisions that are new."""
        if part.day.is_tournament != self.season.is_tournament:
            item.problems.append(
                _("The file holds a tournament. Import it into a tournament, not into a league.")
                if part.day.is_tournament
                else _("The file holds a league's match day. Import it into a league, not into a tournament.")
            )
        entries = (deal.entry for *_at, sheet in part.day.sheets for deal in sheet.deals if deal.number)
        if not self.season.hands_optional and any(entry.lacks_hands for entry in entries):
            item.problems.append(fault_sentence(Fault(Code.MISSING_HAND, case="payers_only")))
        for round_, table, sheet in part.day.sheets:
            if other := self.earlier.get(sheet.public_id):
                item.skipped = _("The same as %(label)s.") % {"label": other}
                return
            self.earlier[sheet.public_id] = part.label
            if not round_.settles:
                self._compare_rules(item, options_of(sheet))
            if not (copies := self.content.copies.get(sheet.public_id)):
                continue
            item.earlier_day = copies[0].sheet.match_day
            is_same = any(copy.digest in (None, moved_digest(sheet)) for copy in copies)
            counts_here = any(not copy.sheet.voided for copy in copies)
            if is_same or (sheet.voided and not counts_here):
                item.present.add(sheet.public_id)
            elif counts_here:
                changed = _(
                    "%(place)s came earlier with other results. Void that sheet here, then import again."
                )
                item.problems.append(changed % {"place": place_of(round_, table)})
        if item.present:
            item.notes.append(
                _("Sheets that came earlier stay as they are: %(count)s.") % {"count": len(item.present)}
            )
        self._match_guests(item)
        if not (item.earlier_day or self.season.is_tournament or planned_day_for(self.season, part.day)):
            item.planned_day = unused_days(self.season, part.day).first()
        withdrawn = dict(self.season.adjustments.values_list("given_at", "withdrawn"))
        is_new = (
            one.given_at not in withdrawn or one.withdrawn > withdrawn[one.given_at]
            for one in part.day.adjustments
        )
        if len(item.present) == len(part.day.sheets) and not (any(is_new) or self._decides_more(part.day)):
            item.skipped = _("The season already has this.")
        elif item.earlier_day and part.day.version > 1:
            item.notes.append(_("The lots, and who goes on, are taken from the file."))

    def _decides_more(self, day: MovedDay) -> bool:
        """A lot, or who goes on, has no sheet to be known by. Its log entry tells."""
        known = set(self.season.changes.filter(sheet=None).values_list("at", "action"))
        return day.version > 1 and any(
            one.sheet is None and one.action != ChangeKind.ADD_MATCH_DAY and (one.at, one.action) not in known
            for one in day.changes
        )

    def _look_for_tie(self, item: Item, part: SheetPart) -> None:
        playing = {one.pk for person in part.people if (one := self.matches[person_key(person)].player)}
        standings = with_rank(season_standings(self.season, public=False))
        ranks = [row.score.rank for row in standings if row.score.player in playing]
        if len(set(ranks)) == len(ranks):
            item.notes.append(_("No two of these players share a rank now, so it changes nothing yet."))

    def _match_guests(self, item: Item) -> None:
        """A filler from outside the league is the one whom an earlier file of that day brought."""
        guests = Player.objects.filter(is_guest=True, attendances__match_day=item.earlier_day)
        for guest in guests if item.earlier_day else ():
            if match := self.matches.get(person_key(Person(guest.name, is_guest=True))):
                match.player = guest

    def _names(self, part: Part) -> list[str]:
        return [same_key(self.matches[person_key(person)].full_name) for person in part.people]

    def _recognise(self, item: Item, digest: str, date: datetime.date | None = None) -> None:
        """With a `date`, equal results of another date are other results."""
        item.digest = digest
        if digest in self.content.digests and date in (None, *self.content.digests[digest]):
            item.skipped = _("The season already has this.")
        elif digest in self.earlier:
            item.skipped = _("The same as %(label)s.") % {"label": self.earlier[digest]}
        self.earlier.setdefault(digest, item.part.label)

    def _skip_for(self, item: Item, same: list[Sheet]) -> None:
        if same:
            item.skipped = _("The season already has this: %(sheet)s.") % {"sheet": same[0]}

    def _compare_rules(self, item: Item, options: Options) -> None:
        own, usual = options.as_json(), self.season.rules.as_json()
        if own["scoring"] != usual["scoring"]:
            sentence = _("Token games and points sheets do not mix in one season.")
            item.problems += [] if sentence in item.problems else [sentence]
        elif differing := [name for name in own if own[name] != usual[name] and name not in _A_TABLES_OWN]:
            rules = "; ".join(
                f"{OPTION_LABELS[name]}: {option_value_label(name, own[name])}" for name in differing
            )
            item.notes.append(
                _("It keeps house rules that differ from the season's: %(rules)s.") % {"rules": rules}
            )
