"""Drawing a round, and taking a draw back before play."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from league.actions.match_days.check_in import add_fillers
from league.actions.match_days.days import open_day, open_round
from league.actions.match_days.lots import SEEDS, Wishes, seating_for
from league.actions.sheets.placing import name_rounds
from league.actions.sheets.starting import open_sheet
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Attendance, MatchDay, Round, Sheet, Stage, Table
from league.queries.base.evening import evening_of, sheets_before_draw
from league.queries.base.rounds import drawn_rounds, next_round_number, next_stage
from league.queries.match_days.entrants import entrants, why_not_yet
from league.rules.cards import players_served
from league.rules.options import Options

NO_WISHES = Wishes()
_RESEATING = (ChangeKind.DRAW_ROUND, ChangeKind.SWAP_PLAYERS)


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
        if not despite_open_sheets and (sheets := sheets_before_draw(day)):
            tables = "; ".join(f"{sheet.table.round}, {sheet.table}" for sheet in sheets if sheet.table)
            raise Refused(_("These sheets are still open: %(tables)s.") % {"tables": tables})

        last = day.rounds.last()
        stage = next_stage(day)
        round_ = Round(match_day=day, stage=stage, number=last.number + 1 if last else 1, ordinal=next_number)
        _seat_round(write, round_, wishes)
        name_rounds(day)
        MatchDay.objects.filter(pk=day.pk, round_count__lt=next_number).update(round_count=next_number)
        return round_


def redraw_round(*, round_: Round, wishes: Wishes = NO_WISHES, by: Actor) -> Round:
    """If the new draw is refused, the old one stays."""
    with writing(by) as write:
        round_ = _clear_round(write, round_)
        _seat_round(write, round_, wishes)
        return round_


def discard_round(*, round_: Round, by: Actor) -> None:
    with writing(by) as write:
        _clear_round(write, round_).delete()
        name_rounds(round_.match_day)


def _seat_round(write: Write, round_: Round, wishes: Wishes) -> None:
    day = round_.match_day
    wishes = replace(wishes, seed=secrets.randbelow(SEEDS) if wishes.seed is None else wishes.seed)
    if round_.stage and round_.stage.seeded:
        wishes = replace(wishes, by_standing="season")
    if reason := why_not_yet(day, round_.stage, round_.ordinal or 0):
        raise Refused(reason)
    fillers = add_fillers(day=day, names=wishes.fillers, by=write.by)
    if (among := entrants(day, round_.stage, round_.ordinal or 0)) is not None:
        among |= {one.player_id for one in fillers}
    seating = seating_for(day, wishes, round_.stage, among)
    round_.seating = Round.Seating.BY_STANDING if wishes.by_standing else Round.Seating.DRAWN
    round_.seed, round_.closed = wishes.seed, False
    round_.save()
    sizes = [len(seated) for seated in seating.values()]
    for number, seated in seating.items():
        options = _stage_options(round_.stage, sizes) if round_.stage else _day_options(day, len(seated))
        _open_table(write, Table.objects.create(round=round_, number=number), seated, options)
    asked = {**asdict(wishes), "sitting_out": sorted(wishes.sitting_out)}
    del asked["fillers"]
    write.log(
        ChangeKind.DRAW_ROUND, season=day.season, after={"day": day.pk, "round": round_.ordinal, **asked}
    )


def _clear_round(write: Write, round_: Round) -> Round:
    """Returns the round as it now is, without tables."""
    latest = open_round(round_)
    day = latest.match_day
    write.require_seen(*_RESEATING, season=day.season, after__day=day.pk, after__round=latest.ordinal)
    if latest != drawn_rounds(day).last():
        raise Refused(_("Only the latest round can be taken back."))
    if not evening_of(day).may_redraw(latest):
        raise Refused(_("Play has begun in this round, so its draw stays."))
    write.require_seen(sheet__table__round=latest)
    sheets = Sheet.objects.filter(table__round=latest)
    sheets.update(previous=None)
    sheets.filter(changes=None, deals=None).delete()
    # The log refers to the others, and nobody edits the log: they stay, void and outside the season.
    sheets.update(table=None, started_by=None, voided=True, revision=write.revision)
    latest.tables.all().delete()
    before = {"day": day.pk, "round": latest.ordinal, "seed": latest.seed}
    write.log(ChangeKind.DISCARD_ROUND, season=day.season, before=before)
    return latest


def _day_options(day: MatchDay, heads: int) -> Options:
    rules = day.season.rules
    return replace(
        rules,
        deals=day.deals_per_round,
        min_players=min(rules.min_players, heads),
        max_players=max(rules.max_players, heads),
    )


def _stage_options(stage: Stage, sizes: Sequence[int]) -> Options:
    rules = stage.season.rules
    limits = [*sizes, min(stage.table_size, players_served(rules.deck))]
    return replace(rules, deals=stage.round_length, min_players=min(limits), max_players=max(limits))


def _open_table(write: Write, table: Table, seated: Sequence[Attendance], options: Options) -> None:
    day = table.round.match_day
    fillers = {one.player_id for one in seated if not one.ranked}
    sheet = Sheet(preset=day.season.preset, table=table)
    open_sheet(write, sheet, options, [one.player for one in seated], unranked=fillers, logged=False)
