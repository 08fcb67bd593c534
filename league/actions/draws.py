"""Drawing a round, and taking a draw back before play."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count, islice
from random import Random
from typing import Literal

from django.utils.translation import gettext as _

from league.actions.check_in import add_fillers
from league.actions.match_days import open_day
from league.actions.refusals import Refused
from league.actions.sheets import open_sheet
from league.actions.writing import Actor, Write, writing
from league.draw import FixedTablesError, Room, draw_round, seat_by_standing
from league.draw.sizes import USUAL_SIZE
from league.models import Attendance, MatchDay, Round, Sheet, Table
from league.queries.rounds import (
    clubs_on,
    has_begun,
    next_round_number,
    odd_rooms,
    open_sheets,
    present_on,
    room_of,
    seatings_of,
)
from league.queries.standings import day_standings, season_standings

SEEDS = 1_000_000


@dataclass(frozen=True)
class Wishes:
    """What the organiser asks of a draw.

    `fillers` are names to check in first, and `odd_table` allows tables one seat beyond the rules.
    """

    seed: int | None = None
    by_standing: Literal["", "day", "season"] = ""
    sitting_out: Collection[int] = ()
    fillers: Sequence[str] = ()
    odd_table: Literal["", "smaller", "larger"] = ""
    table_size: int = USUAL_SIZE

    def room(self, day: MatchDay) -> Room:
        room = replace(room_of(day), aim=self.table_size)
        return odd_rooms(day, room).get(self.odd_table, room)


NO_WISHES = Wishes()


def draw_next_round(
    *,
    day: MatchDay,
    number: int | None = None,
    wishes: Wishes = NO_WISHES,
    despite_open_sheets: bool = False,
    by: Actor,
) -> Round:
    """Seats all who are present, and opens a sheet at each table.

    `number` is the round that the organiser means to draw, so that a form sent twice draws once.
    """
    with writing(by) as write:
        day = open_day(day)
        next_number = next_round_number(day)
        if number not in (None, next_number):
            raise Refused(_("The rounds have changed in the meantime. Please look at them again."))
        if not despite_open_sheets and (sheets := open_sheets(day)):
            tables = "; ".join(f"{sheet.table.round}, {sheet.table}" for sheet in sheets if sheet.table)
            raise Refused(_("These sheets are still open: %(tables)s.") % {"tables": tables})

        wishes = replace(wishes, seed=secrets.randbelow(SEEDS) if wishes.seed is None else wishes.seed)
        add_fillers(day=day, names=wishes.fillers, by=by)
        playing = [one for one in present_on(day) if one.player_id not in wishes.sitting_out]
        seating = _seating(day, playing, wishes)
        kind = Round.Seating.BY_STANDING if wishes.by_standing else Round.Seating.DRAWN
        round_ = Round.objects.create(match_day=day, number=next_number, seating=kind, seed=wishes.seed)
        for table_number, seated in seating.items():
            _open_table(write, Table.objects.create(round=round_, number=table_number), seated)
        drawn = day.rounds.exclude(seating=Round.Seating.FREE).count()
        MatchDay.objects.filter(pk=day.pk, round_count__lt=drawn).update(round_count=drawn)
        asked = {**asdict(wishes), "sitting_out": sorted(wishes.sitting_out)}
        del asked["fillers"]
        write.log("draw_round", season=day.season, after={"day": day.pk, "round": next_number, **asked})
        return round_


def discard_round(*, round_: Round, by: Actor) -> None:
    with writing(by) as write:
        day = open_day(round_.match_day)
        if day.rounds.last() != round_:
            raise Refused(_("Only the latest round can be taken back."))
        if has_begun(round_):
            raise Refused(_("Play has begun in this round, so its draw stays."))
        sheets = Sheet.objects.filter(table__round=round_)
        sheets.update(previous=None)
        sheets.filter(changes=None, deals=None).delete()
        # The log refers to the others, and nobody edits the log: they stay, void and outside the season.
        sheets.update(table=None, started_by=None, voided=True, revision=write.revision)
        round_.tables.all().delete()
        before = {"day": day.pk, "round": round_.number, "seed": round_.seed}
        Round.objects.filter(pk=round_.pk).delete()
        write.log("discard_round", season=day.season, before=before)


def redraw_round(*, round_: Round, wishes: Wishes = NO_WISHES, by: Actor) -> Round:
    """If the new draw is refused, the old one stays."""
    with writing(by):
        discard_round(round_=round_, by=by)
        return draw_next_round(day=round_.match_day, wishes=wishes, despite_open_sheets=True, by=by)


def _seating(day: MatchDay, playing: Sequence[Attendance], wishes: Wishes) -> dict[int, list[Attendance]]:
    """By table number."""
    room, seed = wishes.room(day), wishes.seed or 0
    sizes = room.sizes(len(playing))
    if not sizes:
        raise Refused(no_split_sentence(len(playing), room))
    numbers = _table_numbers(len(sizes), {one.fixed_table for one in playing if one.fixed_table})
    fixed = {one.player_id: numbers.index(one.fixed_table) for one in playing if one.fixed_table}
    attendance = {one.player_id: one for one in playing}
    try:
        if wishes.by_standing:
            best_first = _best_first(day, playing, wishes.by_standing, seed)
            tables = seat_by_standing(best_first, room=room, fixed=fixed)
        else:
            keepers = {one.player_id for one in playing if one.keeps_score}
            earlier, clubs = seatings_of(day), clubs_on(day)
            tables = draw_round(
                attendance, earlier, seed=seed, room=room, clubs=clubs, scorekeepers=keepers, fixed=fixed
            )
    except FixedTablesError:
        raise Refused(
            _("More players are fixed to a table than it has seats. Change that at check-in.")
        ) from None
    return {
        number: [attendance[player] for player in table]
        for number, table in zip(numbers, tables, strict=True)
    }


def no_split_sentence(heads: int, room: Room) -> str:
    facts = {"count": heads, "fewest": room.smallest, "most": room.largest, "tables": room.table_count}
    if room.fillers_needed(heads) is None:
        return (
            _("%(count)s players are too many for the venue (tables: %(tables)s, seats at each: %(most)s).")
            % facts
        )
    if room.smallest == room.largest:
        return _("%(count)s players do not split into tables of %(most)s.") % facts
    return _("%(count)s players do not split into tables of %(fewest)s to %(most)s.") % facts


def _table_numbers(needed: int, fixed: set[int]) -> list[int]:
    """The lowest, except that a fixed table is used whatever its number: it may be the one by the door."""
    if len(fixed) > needed:
        wrong = _("Players are fixed to %(fixed)s different tables, but the round has only %(needed)s.")
        raise Refused(wrong % {"fixed": len(fixed), "needed": needed})
    others = (number for number in count(1) if number not in fixed)
    return sorted([*fixed, *islice(others, needed - len(fixed))])


def _best_first(day: MatchDay, playing: Sequence[Attendance], of: str, seed: int) -> list[int]:
    """The lot decides among equals. Those without a rank come last, and fillers after them."""
    standings = (
        day_standings(day, public=False) if of == "day" else season_standings(day.season, public=False)
    )
    rank = {standing.score.player: standing.score.rank for standing in standings}
    shuffled = Random(seed).sample(playing, len(playing))
    shuffled.sort(key=lambda one: (not one.ranked, rank.get(one.player_id, len(rank) + 1)))
    return [one.player_id for one in shuffled]


def _open_table(write: Write, table: Table, seated: Sequence[Attendance]) -> None:
    day = table.round.match_day
    rules = day.season.rules
    options = replace(
        rules,
        deals=day.deals_per_round,
        min_players=min(rules.min_players, len(seated)),
        max_players=max(rules.max_players, len(seated)),
    )
    fillers = {one.player_id for one in seated if not one.ranked}
    sheet = Sheet(preset=day.season.preset, table=table)
    open_sheet(write, sheet, options, [one.player for one in seated], unranked=fillers, logged=False)
