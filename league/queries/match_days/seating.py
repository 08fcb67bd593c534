"""Who sits where in a round, how well the draw met its aims, and where a latecomer fits."""

from collections import Counter
from dataclasses import dataclass
from math import comb

from league.basics.names import sort_key
from league.draw import repeat_meetings
from league.models import Attendance, Club, Player, Round, Sheet, Stint
from league.queries.base.evening import round_progress
from league.queries.base.rounds import clubs_on, seatings_of, without_card
from league.queries.sheets.seats import known_next_deal


@dataclass(slots=True)
class Sitter:
    """Without a `stint`, they wait for the table's next game or have no seat at all."""

    player: Player
    club: str
    attendance: Attendance | None
    stint: Stint | None = None

    @property
    def has_left(self) -> bool:
        return self.stint is not None and self.stint.last_deal is not None


@dataclass(slots=True)
class TableSeating:
    """`sheet` is the table's latest."""

    number: int
    sheet: Sheet
    sitters: list[Sitter]

    @property
    def staying(self) -> list[Sitter]:
        return [sitter for sitter in self.sitters if not sitter.has_left]

    @property
    def before_play(self) -> bool:
        return not (
            self.sheet.deal_count or self.sheet.position > 1 or self.sheet.finished or self.sheet.locked
        )

    @property
    def takes_latecomers(self) -> bool:
        return self.sheet.rules.has_tokens or not (self.sheet.finished or self.sheet.locked)

    @property
    def is_full(self) -> bool:
        return len(self.staying) >= self.sheet.rules.max_players

    @property
    def has_scorekeeper(self) -> bool:
        return any(sitter.attendance and sitter.attendance.keeps_score for sitter in self.staying)

    @property
    def clubmate_pairs(self) -> int:
        clubs = Counter(sitter.club for sitter in self.staying if sitter.club)
        return sum(comb(members, 2) for members in clubs.values())


@dataclass(slots=True)
class RoundSeating:
    round: Round
    tables: list[TableSeating]
    unseated: list[Sitter]
    earlier: list[list[list[int]]]

    @property
    def repeats(self) -> int:
        return repeat_meetings(map(_ids, self.tables), self.earlier)

    @property
    def clubmate_pairs(self) -> int:
        return sum(table.clubmate_pairs for table in self.tables)

    @property
    def without_scorekeeper(self) -> list[str]:
        """Empty while nobody at all is marked as one."""
        lacking = [str(table.sheet.table) for table in self.tables if not table.has_scorekeeper]
        waiting = any(one.attendance and one.attendance.keeps_score for one in self.unseated)
        return lacking if waiting or len(lacking) < len(self.tables) else []

    def without_card(self) -> list[int]:
        """A table that has begun has found its sheet."""
        return without_card(self.round.match_day, (one.number for one in self.tables if one.before_play))

    def best_table(self, player: Player | None) -> TableSeating | None:
        """For a latecomer: the table that they have left, else their fixed table, else the emptiest.

        Among equals: one whose deal is known, the least familiar, the least advanced.
        """
        known = next((sitter for sitter in self.unseated if sitter.player == player), None)
        fixed = known.attendance.fixed_table if known and known.attendance else None
        club = known.club if known else str(player.club or "") if player else ""
        newcomer = [player.pk] if player else []

        def drawbacks(table: TableSeating) -> tuple[int, ...]:
            ids = _ids(table)
            met = repeat_meetings([ids + newcomer], self.earlier) - repeat_meetings([ids], self.earlier)
            clubmates = sum(bool(club) and sitter.club == club for sitter in table.staying)
            stranger = all(sitter.player != player for sitter in table.sitters)
            unknown = known_next_deal(table.sheet) is None
            return (
                stranger,
                table.number != fixed,
                len(ids),
                unknown,
                met,
                clubmates,
                table.sheet.deal_count,
            )

        return min((table for table in self.tables if table.takes_latecomers), key=drawbacks, default=None)


def seating_of(round_: Round) -> RoundSeating:
    day = round_.match_day
    clubs, club_names = clubs_on(day), dict(Club.objects.values_list("pk", "name"))
    attendances = {one.player_id: one for one in day.attendances.select_related("player")}

    def sitter(player: Player, stint: Stint | None = None) -> Sitter:
        return Sitter(
            player, club_names.get(clubs.get(player.pk) or 0, ""), attendances.get(player.pk), stint
        )

    progress = round_progress(round_)
    tables = {
        table.number: TableSeating(table.number, table.sheet, [sitter(s.player, s) for s in table.stints])
        for table in progress.tables
        if not table.sheet.voided
    }
    sheets = [sheet for table in progress.tables for sheet in table.sheets if not sheet.voided]
    seated = {stint.player_id for sheet in sheets for stint in progress.stints_by_sheet[sheet.pk]}

    placed, unseated = dict(round_.placements.values_list("player", "table__number")), []
    for one in sorted(attendances.values(), key=lambda one: sort_key(one.player.full_name)):
        if one.present and one.player_id not in placed:
            unseated.append(sitter(one.player))
        elif one.present and one.player_id not in seated and placed[one.player_id] in tables:
            tables[placed[one.player_id]].sitters.append(sitter(one.player))
    return RoundSeating(round_, list(tables.values()), unseated, seatings_of(day, before=round_.number))


def _ids(table: TableSeating) -> list[int]:
    return [sitter.player.pk for sitter in table.staying]
