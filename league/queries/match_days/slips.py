"""A table's slip: its players' places in each token game of the round, or their points."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from league.basics.change_kinds import ChangeKind
from league.models import Change, Placement, Player, Sheet, Stint, Table
from league.queries.base.evening import Evening, RoundProgress, TableProgress
from league.queries.sheets.seats import has_returned

# A league's round has no number of token games.
USUAL_GAMES = 3


@dataclass
class SlipGame:
    """A column of the slip. `places` has the id of each of its players, by seat. It may have no sheet yet."""

    number: int
    sheet: Sheet | None
    places: dict[int, int | None]

    @property
    def is_in(self) -> bool:
        return self.sheet is not None and self.sheet.finished


@dataclass
class Slip:
    """`waiting` are latecomers, who join the next token game."""

    progress: TableProgress
    waiting: list[Player]

    @property
    def sheet(self) -> Sheet:
        return self.progress.sheet

    @cached_property
    def table(self) -> Table:
        assert self.sheet.table
        return self.sheet.table

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [sheet for sheet in self.progress.sheets if not sheet.voided]

    @cached_property
    def stints(self) -> list[Stint]:
        return [stint for sheet in self.sheets for stint in self.progress.parent.stints_by_sheet[sheet.pk]]

    @cached_property
    def takes_places(self) -> bool:
        return self.sheet.hands_optional and not any(sheet.totals_only for sheet in self.sheets)

    @cached_property
    def takes_points(self) -> bool:
        """Only where each player's number of games is certain. Otherwise the page for totals asks."""
        sheet = self.sheet
        if sheet.rules.has_tokens or sheet.deal_count or (sheet.confirmed_at and not sheet.totals_only):
            return False
        return not sheet.epoch or all(games_on_paper(stint, sheet) is not None for stint in self.stints)

    @cached_property
    def games(self) -> list[SlipGame]:
        if not self.sheet.rules.has_tokens:
            return []
        games = []
        for number, sheet in enumerate(self.sheets, start=1):
            # A seat's place goes to whoever has it last.
            holders = {stint.seat: stint for stint in self.stints if stint.sheet_id == sheet.pk}.values()
            places = {one.player_id: one.place if sheet.finished else None for one in holders}
            games.append(SlipGame(number, sheet, places))
        playing_on = [stint.player_id for stint in self.progress.seated] + [one.pk for one in self.waiting]
        count = self.progress.game_count or max(USUAL_GAMES, len(games) + self.sheet.finished)
        later = range(len(games) + 1, count + 1)
        return games + [SlipGame(number, None, dict.fromkeys(playing_on)) for number in later]

    @cached_property
    def players(self) -> list[Player]:
        everyone = dict.fromkeys([*(stint.player for stint in self.stints), *self.waiting])
        if not self.games:
            return [stint.player for stint in self.stints]
        return [one for one in everyone if any(one.pk in game.places for game in self.games)]

    @property
    def halves(self) -> list[tuple[Player, int]]:
        """What the table's sheets of this round give so far."""
        return [
            (player, sum(stint.halves for stint in self.stints if stint.player_id == player.pk))
            for player in self.players
        ]


def slips_of(one: RoundProgress) -> list[Slip]:
    playing = {stint.player_id for stints in one.stints_by_sheet.values() for stint in stints}
    placed = Placement.objects.filter(
        round=one.round,
        player__attendances__match_day=one.round.match_day_id,
        player__attendances__present=True,
    )
    waiting = defaultdict(list)
    for placement in placed.exclude(player__in=playing).select_related("player").order_by("player"):
        waiting[placement.table_id].append(placement.player)
    return [Slip(table, waiting[table.sheet.table_id or 0]) for table in one.tables if not table.sheet.voided]


def games_on_paper(stint: Stint, sheet: Sheet) -> int | None:
    """The deals of a points sheet that are this player's. Nobody knows how many one missed who came back."""
    if sheet.totals_only:
        return stint.games
    if has_returned(stint):
        return None
    last_deal = sheet.rules.deals if stint.last_deal is None else stint.last_deal
    return max(last_deal - stint.first_deal + 1, 0)


def rounds_with_slips(evening: Evening) -> list[RoundProgress]:
    return [one for one in evening.rounds if one.round.is_drawn or one.round.is_play_off]


def round_awaiting_slips(evening: Evening) -> RoundProgress | None:
    """The hall may have moved on while the slips of a round are still on their way."""
    rounds = rounds_with_slips(evening)
    awaiting = [one for one in rounds if not (one.done or one.round.closed)]
    return next(iter(awaiting or rounds[-1:]), None)


def standing_slips() -> QuerySet[Change]:
    """The log's entries for places from a slip that have not been taken back."""
    return Change.objects.filter(action__in=(ChangeKind.ENTER_SLIP, ChangeKind.MEND_SLIP), reverted_by=None)


def tables_with_slips(slips: list[Slip]) -> set[int]:
    """The numbers of the tables that have something to take back."""
    entered = standing_slips().filter(sheet__in=[sheet for slip in slips for sheet in slip.sheets])
    with_totals = {slip.table.number for slip in slips if slip.sheet.totals_only}
    return with_totals | set(entered.values_list("sheet__table__number", flat=True))
