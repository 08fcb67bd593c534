"""What to know before a draw: the tables that it will make, or the ways out if it makes none."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from league.basics.names import sort_key
from league.draw import Room
from league.models import Attendance, MatchDay, Placement, Player, Round, Stage, Stint
from league.queries.base.rounds import (
    drawn_rounds,
    odd_rooms,
    room_of,
    stage_of_draw,
    table_numbers,
    without_card,
)
from league.queries.match_days.attendance import Attendee, attendees_of
from league.queries.match_days.entrants import entrants


@dataclass(slots=True)
class DrawPlan:
    """`number` is the round's ordinal. `spare` are the fillers whom this round does not need."""

    day: MatchDay
    number: int
    room: Room
    present: list[Attendee]
    spare: list[int]
    stage: Stage | None = None

    @property
    def heads(self) -> int:
        return len(self.present) - len(self.spare)

    @property
    def sizes(self) -> list[int]:
        return self.room.sizes(self.heads)

    @property
    def scorekeepers(self) -> int:
        return sum(one.keeps_score for one in self._playing())

    def without_card(self) -> list[int]:
        fixed = {one.fixed_table for one in self._playing() if one.fixed_table}
        return without_card(self.day, table_numbers(len(self.sizes), fixed))

    def spare_players(self) -> list[Player]:
        return [one.attendance.player for one in self.present if one.attendance.player_id in self.spare]

    def odd_sizes(self) -> dict[str, list[int]]:
        """The tables that one seat fewer or more than the rules allow would make."""
        if self.stage:
            return {}
        sizes = {kind: room.sizes(self.heads) for kind, room in odd_rooms(self.day, self.room).items()}
        return {kind: tables for kind, tables in sizes.items() if tables}

    def suggested_sitters(self) -> list[int]:
        """Fillers first, then those whose games no longer count. The players settle the rest."""
        if self.sizes:
            return self.spare
        needed = self.room.sitters_needed(len(self.present)) or 0
        willing = [one for one in self.present if not one.attendance.ranked]
        willing += [one for one in self.present if one.games_left == 0]
        return [one.attendance.player_id for one in willing[:needed]]

    def rounds_missed(self) -> Counter[int]:
        earlier = Placement.objects.filter(round__in=self._earlier_rounds())
        seated = Counter(earlier.values_list("player", flat=True))
        ids = [one.attendance.player_id for one in self.present]
        return Counter({player: self.number - 1 - seated[player] for player in ids})

    def follows_play(self) -> bool:
        """Whether the day can have a standing to seat by."""
        return self.number > 1 or self.day.rounds.filter(seating=Round.Seating.FREE).exists()

    def left_their_table(self) -> list[Player]:
        """Who left in the round before, and is still checked in."""
        stints = Stint.objects.filter(
            sheet__table__round__match_day=self.day, sheet__table__round__ordinal=self.number - 1
        )
        left = set(stints.exclude(last_deal=None).values_list("player", flat=True))
        return [one.attendance.player for one in self.present if one.attendance.player_id in left]

    def never_checked_in(self) -> list[Player]:
        """Who played the round before, such as one who replaced a wrong name, and would now get no seat."""
        played = Player.objects.filter(
            placements__round__match_day=self.day, placements__round__ordinal=self.number - 1
        )
        return sorted(
            played.exclude(attendances__match_day=self.day), key=lambda one: sort_key(one.full_name)
        )

    def _earlier_rounds(self) -> QuerySet[Round]:
        return drawn_rounds(self.day).filter(ordinal__lt=self.number)

    def _playing(self) -> list[Attendance]:
        return [one.attendance for one in self.present if one.attendance.player_id not in self.spare]


def plan_draw(day: MatchDay, number: int, attendees: list[Attendee] | None = None) -> DrawPlan:
    """Who has read the day's `attendees` already passes them."""
    stage = stage_of_draw(day, number)
    room, among = room_of(day, stage), entrants(day, stage, number)
    present = [one for one in attendees or attendees_of(day) if one.attendance.present]
    present = [one for one in present if among is None or one.attendance.player_id in among]
    fillers = [one.attendance.player_id for one in present if not one.attendance.ranked]
    needed = room.fillers_needed(len(present) - len(fillers))
    return DrawPlan(day, number, room, present, spare=fillers[needed or 0 :], stage=stage)
