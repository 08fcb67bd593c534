"""Whether a season already has what a file holds. Content counts, not the way it was saved."""

import datetime
import hashlib
import json
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from league.basics.names import same_key
from league.files.day_format import MovedDay, MovedSheet
from league.files.totals import Sitting
from league.models import Deal, ImportedFile, MatchDay, Season, Sheet, Stint
from league.models.players import full_name
from league.queries.sheets.record import record_of
from league.rules.hands import is_hand
from league.rules.sheet import Result

# Two sheets of the same players that begin with this many equal deals are versions of one sheet.
OPENING = 3
_NAME = ("player__name", "player__addition")

Opening = tuple[frozenset[str], tuple[tuple[str, ...], ...]]
Sums = frozenset[tuple[str, int, int]]


# Digests are stored. What goes into one must stay as it is, or old files would be added a second time.
def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def sheet_digest(result: Result, players: Sequence[str]) -> str:
    """The order of the columns does not matter, nor that of a hand's cards."""
    columns: list[list[object]] = [
        [
            (deal.number, hand.halves, sorted(hand.cards), deal.entry.knocker == span.seat)
            for deal in result.deals
            if span.covers(deal.number) and (hand := deal.hands[span.seat])
        ]
        for span in result.setup.spans
    ]
    for deal in result.deals:
        for span, column in zip(result.setup.spans, columns, strict=True):
            if deal.entry.lacks_hands and span.covers(deal.number):
                place = dict(enumerate(deal.entry.places or ())).get(span.seat)
                column.append((deal.number, span.seat in (deal.entry.payers or ()), place))
    return _digest(sorted(zip(players, columns, strict=True)))


def places_digest(result: Result, players: Sequence[str], label: str) -> str:
    """The same players often end two games in the same order, so only the same file is the same game."""
    return _digest([sheet_digest(result, players), label])


def totals_digest(lines: Iterable[tuple[str, int, int]], sitting: Sitting) -> str:
    return _digest([str(sitting.date), sitting.round, sitting.table, sorted(lines)])


def moved_digest(sheet: MovedSheet) -> str:
    """The sheet's own id, then its results: the first half finds an earlier state of the same sheet."""
    stints = [(one.seat, one.first_deal, one.last_deal, one.games, one.halves) for one in sheet.stints]
    deals = [
        deal.entry if deal.entry.lacks_hands else (deal.hands, deal.knocker)
        for deal in sheet.deals
        if deal.number
    ]
    return sheet.public_id.hex + _digest([stints, deals, sheet.voided])[:32]


def opening_of(players: Iterable[str], hands: Iterable[Sequence[str | None]]) -> Opening:
    return frozenset(players), tuple(
        tuple(sorted(text for text in one if text and is_hand(text))) for one in hands
    )


def unused_days(season: Season, moved: MovedDay) -> QuerySet[MatchDay]:
    return season.match_days.filter(date=moved.date, rounds=None, attendances=None)


def planned_day_for(season: Season, moved: MovedDay) -> MatchDay | None:
    """The one of that date and place, if nothing has happened on it."""
    venues = ("", same_key(moved.venue))
    return next(
        (day for day in unused_days(season, moved) if same_key(day.venue) in venues or not moved.venue), None
    )


class Copy(NamedTuple):
    """A sheet here, with the `moved_digest` that it came with. The original has none."""

    sheet: Sheet
    digest: str | None


class SeasonContent:
    """Reads what it is asked for once. A sheet that was voided is not there, and can be imported anew.

    A player is the `same_key` of their full name, which a guest has too.
    """

    def __init__(self, season: Season) -> None:
        self.season = season
        self._sheets = Sheet.objects.with_season().filter(table__round__match_day__season=season)
        self._counting = self._sheets.filter(voided=False)

    @cached_property
    def digests(self) -> dict[str, set[datetime.date]]:
        """Each with the dates on which its results count."""
        remembered = ImportedFile.objects.filter(season=self.season).exclude(sheet__voided=True)
        remembered = remembered.filter(Q(sheet=None) | Q(sheet__in=self._sheets))
        dates = defaultdict(set)
        for digest, date in remembered.values_list("digest", "sheet__table__round__match_day__date"):
            dates[digest].add(date)
        return dict(dates)

    def sheets_opening(self, opening: Opening) -> list[Sheet]:
        found = self._by_opening.get(opening)
        return list(self._counting.filter(pk__in=found)) if found else []

    def has_deals(self, sheet: Sheet, result: Result, players: Sequence[str]) -> bool:
        if sheet.deal_count != len(result.deals):
            return False
        record = record_of(sheet)
        own = sheet_digest(record.result(), [same_key(stint.player.full_name) for stint in record.stints])
        return own == sheet_digest(result, players)

    def came_from_a_file(self, sheet: Sheet) -> bool:
        return ImportedFile.objects.filter(sheet=sheet).exists()

    def sheets_with_sums(self, sums: Sums) -> list[Sheet]:
        """`sums` has each player's name, games and half points."""
        found = self._by_sums.get(sums)
        return list(self._counting.filter(pk__in=found)) if found else []

    def has_totals(self, players: Iterable[str], date: datetime.date | None) -> bool:
        """On that date, or else on any."""
        return any(
            dates and (date is None or date in dates) for dates in map(self._totals_dates.get, players)
        )

    @cached_property
    def _totals_dates(self) -> dict[str, set[datetime.date]]:
        dates = defaultdict(set)
        lines = Stint.objects.filter(sheet__in=self._counting.filter(totals_only=True))
        for name, addition, date in lines.values_list(*_NAME, "sheet__table__round__match_day__date"):
            dates[same_key(full_name(name, addition))].add(date)
        return dates

    @cached_property
    def copies(self) -> dict[uuid.UUID, list[Copy]]:
        """By the id that a sheet has on the site where it was played."""
        copies = defaultdict(list)
        digest_of = dict(ImportedFile.objects.filter(season=self.season).values_list("sheet", "digest"))
        for sheet in self._sheets:
            digest = digest_of.get(sheet.pk, sheet.public_id.hex)
            came_as = uuid.UUID(digest[:32])
            copies[came_as].append(Copy(sheet, digest_of.get(sheet.pk)))
            if came_as != sheet.public_id:
                copies[sheet.public_id].append(Copy(sheet, None))
        return copies

    @cached_property
    def _sums(self) -> dict[int, Sums]:
        lines = defaultdict(set)
        stints = Stint.objects.filter(sheet__in=self._counting).order_by()
        for sheet, name, addition, games, halves in stints.values_list("sheet", *_NAME, "games", "halves"):
            lines[sheet].add((same_key(full_name(name, addition)), games, halves))
        return {sheet: frozenset(sums) for sheet, sums in lines.items()}

    @cached_property
    def _by_sums(self) -> dict[Sums, list[int]]:
        sheets = defaultdict(list)
        for sheet, sums in self._sums.items():
            sheets[sums].append(sheet)
        return sheets

    @cached_property
    def _by_opening(self) -> dict[Opening, list[int]]:
        hands, sheets = defaultdict(list), defaultdict(list)
        deals = Deal.objects.filter(sheet__in=self._counting, number__lte=OPENING).order_by("number")
        for sheet, one in deals.values_list("sheet", "hands"):
            hands[sheet].append(one)
        for sheet, sums in self._sums.items():
            sheets[opening_of((line[0] for line in sums), hands[sheet])].append(sheet)
        return sheets
