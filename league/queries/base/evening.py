"""How far each table of a match day has come. The number of queries does not grow with the tables."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from functools import cached_property

from django.utils import timezone

from league.models import MatchDay, Round, Sheet, Stint, Table


class Stage(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CONFIRMED = "confirmed"
    PAPER = "paper"
    STOPPED = "stopped"
    VOIDED = "voided"


def stage_of(sheet: Sheet) -> Stage:
    if sheet.voided:
        return Stage.VOIDED
    if sheet.totals_only:
        return Stage.PAPER
    if sheet.finished:
        return Stage.CONFIRMED if sheet.confirmed_at else Stage.FINISHED
    if sheet.locked:
        return Stage.STOPPED
    return Stage.PLAYING if sheet.deal_count else Stage.WAITING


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
    def stage(self) -> Stage:
        return stage_of(self.sheet)

    @cached_property
    def goal(self) -> int | None:
        """The deals to play. A token game has no such number."""
        rules = self.sheet.rules
        return None if rules.has_tokens else rules.deals

    @property
    def begun(self) -> bool:
        return any(sheet.deal_count or sheet.finished for sheet in self.sheets)

    @property
    def done(self) -> bool:
        return self.sheet.finished or self.sheet.voided

    @property
    def silent_minutes(self) -> int:
        return (timezone.now() - self.sheet.heard_at) // timedelta(minutes=1) if self.sheet.heard_at else 0

    @property
    def is_missing_results(self) -> bool:
        """A rematch that nobody has played leaves nothing out."""
        return not self.done and (self.sheet.deal_count > 0 or not self.begun)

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


def day_progress(day: MatchDay, *, table: int | None = None) -> list[RoundProgress]:
    """The rounds that have sheets, in order of play. `table` leaves out all others."""
    sheets = Sheet.objects.filter(table__round__match_day=day).select_related("table__round")
    if table is not None:
        sheets = sheets.filter(table__number=table)
    rounds: dict[int, RoundProgress] = {}
    for sheet in sheets.in_order_of_play():
        if at := sheet.table:
            one = rounds.setdefault(at.round_id, RoundProgress(at.round))
            if not one.tables or one.tables[-1].number != at.number:
                one.tables.append(TableProgress(at.number, [], one))
            one.tables[-1].sheets.append(sheet)
    return list(rounds.values())


def progress_of(sheet: Sheet, table: Table) -> TableProgress:
    """A table as far as one of its sheets tells."""
    return TableProgress(table.number, [sheet], RoundProgress(table.round))


def current_round(rounds: list[RoundProgress]) -> RoundProgress | None:
    """The round whose seating matters now. Rounds that were drawn far ahead wait for their turn."""
    last_begun = max((index for index, one in enumerate(rounds) if one.begun or one.round.closed), default=-1)
    if last_begun < 0:
        return rounds[0] if rounds else None
    running = rounds[last_begun]
    moving_on = running.round.closed or running.done_count > 0
    return rounds[last_begun + 1] if moving_on and last_begun + 1 < len(rounds) else running
