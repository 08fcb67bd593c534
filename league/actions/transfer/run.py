"""Carries out an import in one transaction."""

import datetime
import uuid
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.actions.match_days.totals import Total, add_totals_sheet
from league.actions.sheets.placing import free_table, match_day_on, place_at, play_off_table
from league.actions.sheets.sums import store_sheet
from league.actions.transfer.checks import Item
from league.actions.transfer.days import add_moved_day
from league.actions.transfer.destinations import Destination, count_rounds, stage_for
from league.actions.transfer.people import People
from league.actions.transfer.plan import Plan, Wishes, plan_import
from league.actions.transfer.remembering import remember_choices
from league.actions.transfer.taking_back import highest_ids, id_ranges
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.files.parts import DayPart, ListPart, Part, SheetPart, TotalsPart
from league.files.problems import BadFile
from league.models import Deal, ImportedFile, MatchDay, Player, Round, Season, Sheet, Stage, Stint, Table
from league.queries.seasons.days import tables_are_playing
from league.queries.sheets.record import Record

# The share of the progress that a sheet has, beside one player.
_SHEET_STEPS = 10
# About 70 sheets with their players, or two seconds.
_MOST_STEPS_DURING_PLAY = 1000


class Progress(NamedTuple):
    plan: Plan
    done: int
    total: int


def import_parts(*, season: Season | None, parts: Sequence[Part], wishes: Wishes, by: Actor) -> Plan:
    """Returns what was done. Raises `BadFile` or `Refused`, and then has written nothing."""
    *_earlier, last = import_in_steps(season=season, parts=parts, wishes=wishes, by=by)
    return last.plan


def reason_to_wait(parts: Sequence[Part]) -> str:
    """An import holds the lock, so a large one would hold up every table's saves."""
    sheets = sum(
        sum(len(table.sheets) for one in part.day.rounds for table in one.tables)
        if isinstance(part, DayPart)
        else not isinstance(part, ListPart)
        for part in parts
    )
    steps = _SHEET_STEPS * sheets + len({person.key for part in parts for person in part.people})
    if steps <= _MOST_STEPS_DURING_PLAY or not tables_are_playing():
        return ""
    return _("Tables are playing, and so large an import would hold them up. It can run after the round.")


def import_in_steps(
    *, season: Season | None, parts: Sequence[Part], wishes: Wishes, by: Actor
) -> Generator[Progress, None, None]:
    """The lock is held between the steps, and closing the generator before its end undoes them all."""
    if reason := reason_to_wait(parts):
        raise Refused(reason)
    with writing(by) as write:
        if season:
            season.refresh_from_db()
        plan = plan_import(season, parts, wishes)
        if plan.problems:
            raise BadFile(*plan.problems)
        people, highest = People(plan, season, by), highest_ids()
        done, total = 0, len(plan.newcomers) + len(plan.updates) + _SHEET_STEPS * len(plan.results)
        yield Progress(plan, done, total)
        for done, _player in enumerate(people.write(), start=1):
            yield Progress(plan, done, total)
        if season:
            date = wishes.date or usual_date(season, wishes.destination)
            for item in plan.results:
                meant = item if wishes.same_day else replace(item, planned_day=None)
                _add(write, season, date, wishes.destination, meant, people.of(item.part))
                done += _SHEET_STEPS
                yield Progress(plan, done, total)
        if plan.changes_anything:
            remember_choices(wishes.listings)
            _log(write, season, id_ranges(highest))


def _log(write: Write, season: Season | None, added: dict[str, list[int]]) -> None:
    """Last year's results also move their season's start, so that it is not taken for the newest."""
    before, after = {}, {}
    first = (
        season.match_days.filter(rounds__tables__sheets__pk__gte=added["Sheet"][0]).first()
        if season and "Sheet" in added
        else None
    )
    if season and first and first.date < season.starts_on:
        before["starts_on"], after["starts_on"] = season.starts_on, first.date
        Season.objects.filter(pk=season.pk).update(starts_on=first.date)
    write.log(ChangeKind.IMPORT_FILES, season=season, before=before, after={"added": added, **after})


def usual_date(season: Season, destination: Destination) -> datetime.date:
    """Tonight; or the last match day with a sheet if that is later, since an import comes after all play.

    A tournament has its own day, and a play-off makes no match day.
    """
    latest = season.match_days.filter(rounds__tables__isnull=False).last()
    if season.is_tournament and (own := latest or season.match_days.first()):
        return own.date
    if latest and destination.play_off:
        return latest.date
    return max(evening_date(), latest.date) if latest else evening_date()


def _add(
    write: Write, season: Season, date: datetime.date, to: Destination, item: Item, players: list[Player]
) -> None:
    part = item.part
    if isinstance(part, DayPart):
        add_moved_day(season=season, item=item, moved=part.day, players=players, by=write.by)
        return
    stage = stage_for(write, season, to, len(players))
    if isinstance(part, SheetPart):
        day = match_day_on(season, date)
        table = play_off_table(day, Round.Settles.SEASON) if to.play_off else free_table(day, players, stage)
        sheet = _add_sheet(write, table, part, players)
    elif isinstance(part, TotalsPart):
        sheet = _add_totals(write, match_day_on(season, part.sitting.date or date), stage, part, players)
    if stage:
        count_rounds(stage)
    ImportedFile.objects.create(season=season, digest=item.digest, sheet=sheet)


def _add_sheet(write: Write, table: Table, part: SheetPart, players: list[Player]) -> Sheet:
    """A points sheet ends with its last deal, since no table is playing it. A token game needs its winner."""
    result, setup = part.sheet.result, part.sheet.result.setup
    ended_early = setup.ended_early or not (result.finished or setup.options.has_tokens)
    place_at(table, players)
    sheet = Sheet.objects.create(
        table=table,
        preset=table.round.match_day.season.preset,
        options=setup.options.as_json(),
        first_dealer=setup.first_dealer,
        ended_early=ended_early,
        locked=result.finished or ended_early,
        started_by_id=write.by.user_id,
    )
    unranked = range(len(players)) if table.round.is_play_off else part.sheet.unranked
    stints = [
        Stint(sheet=sheet, player=player, ranked=index not in unranked, **span._asdict())
        for index, (player, span) in enumerate(zip(players, setup.spans, strict=True))
    ]
    deals = [Deal(sheet=sheet, client_id=str(uuid.uuid4()), number=deal.number) for deal in result.deals]
    for deal, played in zip(deals, result.deals, strict=True):
        deal.entry = played.entry
    Deal.objects.bulk_create(deals)
    store_sheet(write, Record(sheet, stints, deals), replace(result, finished=sheet.locked))
    write.log(
        ChangeKind.IMPORT_SHEET,
        sheet=sheet,
        after={"players": [one.pk for one in players], "deals": len(deals)},
    )
    return sheet


def _add_totals(
    write: Write, day: MatchDay, stage: Stage | None, part: TotalsPart, players: list[Player]
) -> Sheet:
    lines = list(zip(players, part.lines, strict=True))
    totals = [(player, Total(line.games, line.halves)) for player, line in lines]
    sheet = add_totals_sheet(day=day, lines=totals, stage=stage, by=write.by)
    sheet.stints.filter(player__in=[player for player, line in lines if not line.ranked]).update(ranked=False)
    return sheet
