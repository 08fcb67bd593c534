"""What a match day's rounds have been so far, as the next draw needs it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from league.basics.change_kinds import ChangeKind
from league.basics.names import sort_key
from league.draw import Room
from league.draw.sizes import ExactRoom
from league.models import Attendance, Change, MatchDay, Placement, Player, Round, Season, Sheet, Stage, Table
from league.rules.cards import players_served
from league.rules.stages import StagePlan


def present_on(day: MatchDay) -> list[Attendance]:
    """In the order of the players' ids, so that a seed gives the same draw however they were checked in."""
    attendances = day.attendances.filter(present=True, player__merged_into=None, player__anonymised=False)
    return list(attendances.select_related("player__club").order_by("player"))


def next_stage(day: MatchDay) -> Stage | None:
    """The stage of the round that the next draw makes. A round beyond the plan joins the last."""
    if not day.season.is_tournament:
        return None
    own = Q(rounds__settles="")
    stages = list(day.season.stages.annotate(begun=Count("rounds", filter=own)).order_by("number"))
    reached = max((stage.number for stage in stages if stage.begun), default=0)
    waiting = [stage for stage in stages if stage.number >= reached and stage.begun < stage.round_count]
    return next(iter(waiting or stages[-1:]), None)


def stage_of_draw(day: MatchDay, ordinal: int) -> Stage | None:
    """Of a round that is drawn again, or else of the next."""
    drawn = drawn_round(day, ordinal) if day.season.is_tournament else None
    return drawn.stage if drawn else next_stage(day)


def last_stage_of(player: Player, season: Season) -> Stage | None:
    """The last in which the player was seated, or else the first."""
    seated = season.stages.filter(rounds__placements__player=player, rounds__settles="")
    return seated.last() or season.stages.first()


def stage_room(plan: StagePlan, deck: int, table_count: int | None = None) -> Room:
    return ExactRoom.of(
        plan.table_size,
        served=players_served(deck),
        prefers_larger=plan.prefers_larger,
        table_count=table_count,
    )


def room_of(day: MatchDay, stage: Stage | None = None) -> Room:
    rules = day.season.rules
    if stage:
        return stage_room(stage.plan, rules.deck, day.table_count)
    return Room(rules.min_players, rules.max_players, day.table_count)


def odd_rooms(day: MatchDay, room: Room) -> dict[str, Room]:
    """With tables one seat beyond the rules, as far as two can play and the deck serves."""
    served = players_served(day.season.rules.deck)
    return {
        "smaller": replace(room, smallest=max(room.smallest - 1, 2)),
        "larger": replace(room, largest=min(room.largest + 1, served)),
    }


def clubs_on(day: MatchDay) -> dict[int, int | None]:
    """Each attending player's club in this season."""
    own = day.attendances.values_list("player", "player__club")
    return dict([*own, *day.season.memberships.values_list("player", "club")])


def seatings_of(day: MatchDay, *, before: int | None = None) -> list[list[list[int]]]:
    """For each round, for each table, the ids of its players."""
    placements = Placement.objects.filter(round__match_day=day, round__settles="")
    if before is not None:
        placements = placements.filter(round__number__lt=before)
    rounds: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    columns = ("round__number", "table__number", "player_id")
    for round_number, table, player in placements.order_by(*columns).values_list(*columns):
        rounds[round_number][table].append(player)
    return [list(tables.values()) for tables in rounds.values()]


def table_numbers(needed: int, fixed: set[int]) -> list[int]:
    """The lowest, except that a fixed table is used whatever its number: it may be the one by the door."""
    others = (number for number in count(1) if number not in fixed)
    return sorted([*fixed, *islice(others, max(needed - len(fixed), 0))])


def without_card(day: MatchDay, tables: Iterable[int]) -> list[int]:
    """Of these table numbers. A card is made for printing; whether it was printed, the site cannot know."""
    return sorted(set(tables) - set(day.cards.values_list("number", flat=True)))


def drawn_rounds(day: MatchDay) -> QuerySet[Round]:
    return day.rounds.exclude(seating=Round.Seating.FREE)


def drawn_round(day: MatchDay, ordinal: int) -> Round | None:
    return drawn_rounds(day).filter(ordinal=ordinal).first()


def counted_rounds(day: MatchDay) -> QuerySet[Round]:
    """Without the side games."""
    return day.rounds.exclude(ordinal=None)


def next_round_number(day: MatchDay) -> int:
    """The ordinal of the round that the next draw makes."""
    return drawn_rounds(day).count() + 1


def highest_drawn_table(day: MatchDay) -> int:
    highest: int = drawn_rounds(day).aggregate(highest=Max("tables__number", default=0))["highest"]
    return highest


def other_sheets_at(table: Table, sheet: Sheet) -> QuerySet[Sheet]:
    return table.sheets.exclude(pk=sheet.pk).order_by("position")


def waiting_at(table: Table) -> list[Attendance]:
    """Latecomers who have a place at a table of token games, and join its next game."""
    placed = table.placements.exclude(player__stints__sheet__table=table).values("player")
    waiting = Attendance.objects.filter(match_day=table.round.match_day_id, present=True, player__in=placed)
    return list(waiting.select_related("player").order_by("player"))


def seating_version(round_: Round) -> int:
    """Differs after each change of seating in the round, and after a new draw, whose sheets have new ids."""
    sheets = Sheet.objects.filter(table__round=round_)
    version: int = sheets.aggregate(sum=Sum(F("epoch") + F("pk"), default=0))["sum"]
    return version


def is_of_withdrawn_draw(sheet: Sheet) -> bool:
    """A sheet that the log refers to outlives its draw: void, at no table, and nobody's."""
    return sheet.voided and sheet.table_id is None and sheet.started_by_id is None


class Seatless(NamedTuple):
    """Who is checked in and at no table of a round, by name: since before its draw, or since later."""

    sitting_out: list[Player]
    latecomers: list[Player]


def seatless_in(round_: Round) -> Seatless:
    if round_.is_play_off or (round_.stage and round_.stage.number > 1):
        # Those without a seat are not waiting for one.
        return Seatless([], [])
    day = round_.match_day
    here = Player.objects.filter(attendances__match_day=day, attendances__present=True)
    players = sorted(here.exclude(placements__round=round_), key=lambda player: sort_key(player.full_name))
    if not players:
        return Seatless([], [])
    of_day = Change.objects.filter(season=day.season_id, after__day=day.pk)
    draws = of_day.filter(action=ChangeKind.DRAW_ROUND, after__seed=round_.seed)
    # Release 0.1.0 logged a round by its number.
    draw = draws.filter(after__round=round_.ordinal).last() or draws.last()
    arrivals = of_day.filter(action=ChangeKind.CHECK_IN, player__in=players)
    came_at = dict(arrivals.values_list("player", "revision"))
    sitting_out = [one for one in players if draw and came_at.get(one.pk, 0) <= draw.revision]
    return Seatless(sitting_out, [one for one in players if one not in sitting_out])
