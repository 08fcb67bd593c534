"""Where an evening stands: which round is in play, which sheet is at a table, and whether it is over.

The number of queries does not grow with the tables.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.basics.dates import evening_date
from league.models import MatchDay, Round, Sheet, Stage, Stint, Table

# `TableStatus.WAITING` or `PLAYING`, and `PLAYING` alone, for counting in the database.
OPEN = Q(voided=False, totals_only=False, finished=False, locked=False)
PLAYING = OPEN & Q(deal_count__gt=0)


class TableStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CONFIRMED = "confirmed"
    PAPER = "paper"
    STOPPED = "stopped"
    VOIDED = "voided"


def status_of(sheet: Sheet) -> TableStatus:
    if sheet.voided:
        return TableStatus.VOIDED
    if sheet.totals_only:
        return TableStatus.PAPER
    if sheet.finished:
        return TableStatus.CONFIRMED if sheet.confirmed_at else TableStatus.FINISHED
    if sheet.locked:
        return TableStatus.STOPPED
    return TableStatus.PLAYING if sheet.deal_count else TableStatus.WAITING


@dataclass
class TableProgress:
    """`sheets` are in order of play. Only token games and free seating have more than one."""

    number: int
    sheets: list[Sheet]
    parent: "RoundProgress" = field(repr=False, compare=False)

    @cached_property
    def sheet(self) -> Sheet:
        """The one that the table is at."""
        return next((sheet for sheet in reversed(self.sheets) if not sheet.voided), self.sheets[-1])

    @cached_property
    def status(self) -> TableStatus:
        return status_of(self.sheet)

    @cached_property
    def goal(self) -> int | None:
        """The deals to play. A token game has no such number."""
        rules = self.sheet.rules
        return None if rules.has_tokens else rules.deals

    @property
    def begun(self) -> bool:
        return any(sheet.deal_count or sheet.totals_only for sheet in self.sheets)

    @property
    def is_open(self) -> bool:
        return self.status in (TableStatus.WAITING, TableStatus.PLAYING)

    @cached_property
    def game_count(self) -> int | None:
        """The token games to play, where the round has such a number."""
        planned = self.parent.round.game_count
        return planned if planned and self.sheet.rules.has_tokens else None

    @property
    def games_done(self) -> int:
        """Totals from paper may stand for several games."""
        finished = [sheet for sheet in self.sheets if sheet.finished and not sheet.voided]
        return sum(
            max(stint.games for stint in self.parent.stints_by_sheet[sheet.pk]) if sheet.totals_only else 1
            for sheet in finished
        )

    @property
    def done(self) -> bool:
        if self.game_count and not self.sheet.voided:
            return self.games_done >= self.game_count
        return self.sheet.finished or self.sheet.voided

    @property
    def silent_minutes(self) -> int:
        return (timezone.now() - self.sheet.heard_at) // timedelta(minutes=1) if self.sheet.heard_at else 0

    @property
    def is_missing_results(self) -> bool:
        """A rematch that nobody has played leaves nothing out."""
        return not self.done and bool(self.sheet.deal_count or self.game_count or not self.begun)

    @property
    def stints(self) -> list[Stint]:
        return self.parent.stints_by_sheet[self.sheet.pk]

    @property
    def seated(self) -> list[Stint]:
        """Without those who have left."""
        return [stint for stint in self.stints if stint.last_deal is None]


@dataclass
class RoundProgress:
    round: Round
    tables: list[TableProgress] = field(default_factory=list)

    @cached_property
    def stints_by_sheet(self) -> defaultdict[int, list[Stint]]:
        """Read only for a round whose names are shown: live pages ask every few seconds."""
        stints = defaultdict(list)
        for stint in (
            Stint.objects.filter(sheet__table__round=self.round).select_related("player").defer("game_list")
        ):
            stints[stint.sheet_id].append(stint)
        return stints

    @property
    def begun(self) -> bool:
        return any(table.begun for table in self.tables)

    @property
    def done_count(self) -> int:
        return sum(table.done for table in self.tables)

    @property
    def done(self) -> bool:
        return self.done_count == len(self.tables)

    @property
    def open_count(self) -> int:
        return sum(table.is_open for table in self.tables)

    @property
    def is_behind_us(self) -> bool:
        """Nobody is seen playing any more. A table on paper may still have to be typed in."""
        playing = any(table.status is TableStatus.PLAYING for table in self.tables)
        return self.round.closed or (self.done_count > 0 and not playing)

    def table(self, number: int) -> TableProgress | None:
        return next((table for table in self.tables if table.number == number), None)


@dataclass
class Evening:
    """`rounds` are those with sheets, in order of play. Only the drawn ones move the evening on."""

    day: MatchDay
    rounds: list[RoundProgress]

    @cached_property
    def drawn(self) -> list[RoundProgress]:
        return [one for one in self.rounds if one.round.is_drawn]

    @property
    def counted(self) -> list[RoundProgress]:
        """Without the side games and the play-offs."""
        return self.drawn or [one for one in self.rounds if not one.round.is_play_off]

    @property
    def play_offs(self) -> list[RoundProgress]:
        return [one for one in self.rounds if one.round.is_play_off]

    @property
    def stage(self) -> Stage | None:
        """The stage that the hall has come to."""
        reached = self.current or next(reversed(self.counted), None)
        return reached.round.stage if reached else None

    def stage_is_over(self, stage: Stage) -> bool:
        """Whether its last result is in. Closing a round says that no more will come."""
        rounds = [one for one in self.rounds if one.round.stage == stage and not one.round.is_play_off]
        left_behind = any(one.round.stage and one.round.stage.number > stage.number for one in self.rounds)
        elsewhere = stage.rounds.filter(settles="").exclude(match_day=self.day)
        all_there = left_behind or len(rounds) + elsewhere.count() >= stage.round_count
        return all_there and all(one.done or one.round.closed for one in rounds)

    @cached_property
    def ahead(self) -> list[RoundProgress]:
        """Drawn, and later than all that has been played."""
        played = [one.round.number for one in self.drawn if one.begun or one.round.closed]
        return [one for one in self.drawn if one.round.number > max(played, default=0)]

    @cached_property
    def current(self) -> RoundProgress | None:
        """The round that the hall has come to. One that is drawn ahead waits for its turn."""
        played = self.drawn[: len(self.drawn) - len(self.ahead)]
        if self.ahead and (not played or played[-1].is_behind_us):
            return self.ahead[0]
        return played[-1] if played else None

    @property
    def in_play(self) -> Round | None:
        """The current round, until it is closed."""
        return self.current.round if self.current and not self.current.round.closed else None

    @property
    def seats_to_show(self) -> RoundProgress | None:
        """The first table to finish already looks for its next seats."""
        moving_on = self.current and self.current.begun and self.current.done_count
        return self.ahead[0] if moving_on and self.ahead else self.current

    @property
    def to_draw(self) -> range:
        """The ordinals of the planned rounds that are still to be drawn."""
        played_without_draw = self.rounds and not self.drawn and self.day.date < evening_date()
        return range(0) if played_without_draw else range(len(self.drawn) + 1, self.day.round_count + 1)

    @property
    def all_closed(self) -> bool:
        return all(one.round.closed for one in self.counted)

    @property
    def is_over(self) -> bool:
        return not self.to_draw and all(one.round.closed for one in self.drawn)

    @property
    def results_are_in(self) -> bool:
        """Of every planned round, whether or not it has been closed yet."""
        planned = bool(self.counted) and not (self.drawn and self.to_draw)
        return planned and all(one.done or one.round.closed for one in self.counted)

    @property
    def tables_without_results(self) -> int:
        return sum(table.is_missing_results for one in self.rounds for table in one.tables)

    @property
    def is_provisional(self) -> bool:
        """Whether the day's ranking may still change by play."""
        return self.tables_without_results > 0 or not all(one.round.closed for one in self.drawn)

    def drawn_after(self, round_: Round) -> RoundProgress | None:
        return next((one for one in self.drawn if one.round.number > round_.number), None)

    def may_redraw(self, round_: Round) -> bool:
        return bool(self.drawn) and self.drawn[-1].round == round_ and not self.drawn[-1].begun

    def tables_at(self, number: int) -> list[TableProgress]:
        """What a table's card opens, newest first: an earlier round only while its sheet takes deals."""
        tables = [(one, table) for one in reversed(self.drawn) if (table := one.table(number))]
        return [
            table
            for one, table in tables
            if table.is_open or (one is self.drawn[-1] and not table.sheet.voided)
        ]


def evening_of(day: MatchDay) -> Evening:
    return Evening(day, _rounds_of(Sheet.objects.filter(table__round__match_day=day)))


def round_progress(round_: Round) -> RoundProgress:
    return next(
        iter(_rounds_of(Sheet.objects.with_season().filter(table__round=round_))), RoundProgress(round_)
    )


def progress_of(sheet: Sheet, table: Table) -> TableProgress:
    """A table as far as one of its sheets tells."""
    return TableProgress(table.number, [sheet], RoundProgress(table.round))


def sheets_before_draw(day: MatchDay) -> QuerySet[Sheet]:
    """The open sheets whose players a draw would seat a second time."""
    present = day.attendances.filter(present=True).values("player")
    of_the_hall = Stint.objects.filter(player__in=present, last_deal=None).values("sheet")
    sheets = Sheet.objects.with_season().filter(OPEN, table__round__match_day=day)
    side_game = Q(table__round__seating=Round.Seating.FREE)
    return sheets.filter(~side_game | Q(pk__in=of_the_hall)).in_order_of_play()


def _rounds_of(sheets: QuerySet[Sheet]) -> list[RoundProgress]:
    rounds: dict[int, RoundProgress] = {}
    order = ("table__round__number", "table__number", "position")
    for sheet in sheets.select_related("table__round__stage").order_by(*order):
        if at := sheet.table:
            one = rounds.setdefault(at.round_id, RoundProgress(at.round))
            if not one.tables or one.tables[-1].number != at.number:
                one.tables.append(TableProgress(at.number, [], one))
            one.tables[-1].sheets.append(sheet)
    return list(rounds.values())
