"""Stores a match day that was played on another site, with its order of play and its change log."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db.models import F, Max
from django.utils.translation import gettext as _

from league.actions.match_days.days import add_match_day, change_match_day
from league.actions.match_days.totals import Total, total_fault
from league.actions.players.adding import enrol
from league.actions.sheets.placing import name_rounds, place_at
from league.actions.sheets.sums import store_sheet
from league.actions.transfer.checks import Item
from league.actions.transfer.day_money import take_over_money
from league.actions.transfer.day_rounds import take_over_rounds, take_over_stages
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.fields import set_fields
from league.basics.refusals import Refused
from league.files.day_checks import mapped, options_of, place_of
from league.files.day_format import MovedDay, MovedSheet, MovedTable, damaged
from league.models import (
    Adjustment,
    Attendance,
    Change,
    Deal,
    ImportedFile,
    MatchDay,
    Objection,
    Player,
    Revision,
    Round,
    Season,
    Sheet,
    Stint,
    Table,
)
from league.queries.results.log import MERGES, for_display, log_entries
from league.queries.results.log_details import DAY_KEYS, PLAYER_KEYS, ids_under
from league.queries.sheets.deals import gap_of
from league.queries.sheets.record import Record
from league.queries.transfer.imported import moved_digest, planned_day_for
from league.rules.ranking import places_of_those_who_played

# No entry about a match day has these, nor is one a merge. Here they would point at other people's rows.
_IDS_OF_THE_SITE = ("account", "organisers", "seasons")


def add_moved_day(
    *, season: Season, item: Item, moved: MovedDay, players: Sequence[Player], by: Actor
) -> None:
    """Part of an import, which has checked the file. The sheets get new keys."""
    steps = sorted({change.step for change in moved.changes})
    # Each step of the log gets a revision of its own, before that of the import.
    Revision.objects.update(number=F("number") + len(steps))
    with writing(by) as write:
        day = item.earlier_day or _day_for(season, moved, item.planned_day, write.by)
        _add_attendances(day, moved, players)
        if moved.stages:
            take_over_stages(day, moved.stages, players)
        rounds = take_over_rounds(day, moved, players)
        records: dict[UUID, tuple[Sheet, dict[str, Deal]]] = {}
        for moved_round, moved_table, moved_sheet in moved.sheets:
            if moved_sheet.public_id in item.present:
                continue
            round_ = rounds[moved_round.number]
            table = _table(round_, moved_table, players, place_of(moved_round, moved_table))
            records[moved_sheet.public_id] = _add_sheet(write, table, moved_sheet, players)
        name_rounds(day)
        if season.is_tournament:
            _follow_plan(day, moved)
        _add_adjustments(day, moved, players)
        take_over_money(day, moved, players, write.by)
        revisions = {step: write.revision - len(steps) + index for index, step in enumerate(steps)}
        _add_log(day, moved, players, records, revisions)
        write.log(ChangeKind.IMPORT_DAY, season=season, after={"day": day.pk, "sheets": len(records)})


def _day_for(season: Season, moved: MovedDay, planned: MatchDay | None, by: Actor) -> MatchDay:
    day = planned or planned_day_for(season, moved)
    if season.is_tournament:
        # It has one day, whose date may have changed and whose list may have been begun here.
        day = day or season.match_days.filter(rounds=None).first()
    day = day or add_match_day(season=season, date=moved.date, by=by)
    day = change_match_day(day=day, date=moved.date, by=by)
    set_fields(day, **moved.model_dump(include={"round_count", "deals_per_round", "table_count"}))
    day.starts_at = moved.starts_at or day.starts_at
    day.venue = day.venue if planned else moved.venue or day.venue
    day.results_held = moved.results_held or day.results_held
    day.save()
    return day


def _follow_plan(day: MatchDay, moved: MovedDay) -> None:
    """A stage is over once its rounds are, so a later file brings what has been closed and replanned."""
    closed = [one.number for one in moved.rounds if one.closed]
    day.rounds.filter(number__in=closed).update(closed=True)
    MatchDay.objects.filter(pk=day.pk).update(round_count=moved.round_count)


def _add_attendances(day: MatchDay, moved: MovedDay, players: Sequence[Player]) -> None:
    attendances = (
        Attendance(match_day=day, **one.model_dump() | {"player": players[one.player]})
        for one in moved.attendances
    )
    Attendance.objects.bulk_create(attendances, ignore_conflicts=True)


def _table(round_: Round, moved: MovedTable, players: Sequence[Player], place: str) -> Table:
    table = Table.objects.get_or_create(round=round_, number=moved.number)[0]
    seated = [players[index] for index in moved.players]
    if elsewhere := round_.placements.filter(player__in=seated).exclude(table=table).first():
        twice = _("%(name)s already has a seat in this round: %(table)s.")
        raise Refused(f"{place}: " + twice % {"name": elsewhere.player, "table": elsewhere.table})
    place_at(table, seated)
    return table


def _add_sheet(
    write: Write, table: Table, moved: MovedSheet, players: Sequence[Player]
) -> tuple[Sheet, dict[str, Deal]]:
    season = table.round.match_day.season
    sheet = Sheet(table=table, **moved.model_dump(exclude={"stints", "deals"}))
    sheet.options, sheet.finished = options_of(moved).as_json(), moved.totals_only
    sheet.position = table.sheets.aggregate(last=Max("position", default=0))["last"] + 1
    if Sheet.objects.filter(public_id=moved.public_id).exists():
        sheet.public_id = uuid4()
    sheet.save()
    stints = [
        Stint(sheet=sheet, **one.model_dump() | {"player": players[one.player]}) for one in moved.stints
    ]
    enrol(season, [stint.player for stint in stints])
    if moved.totals_only:
        order = places_of_those_who_played([one.halves for one in stints], [one.games for one in stints])
        for stint, place in zip(stints, order, strict=True):
            stint.place = place
            if fault := total_fault(Total(stint.games, stint.halves), sheet.rules):
                raise Refused(f"{sheet}, {stint.player}: {fault}")

    deals = []
    for one in moved.deals:
        deals.append(Deal(sheet=sheet, **one.model_dump(exclude={"hands", "knocker", "objections"})))
        deals[-1].entry = one.entry
    Deal.objects.bulk_create(deals)
    Objection.objects.bulk_create(
        Objection(deal=deal, **objection.model_dump())
        for deal, one in zip(deals, moved.deals, strict=True)
        for objection in one.objections
    )
    store_sheet(write, Record(sheet, stints, [deal for deal in deals if deal.number]))
    ImportedFile.objects.create(season=season, digest=moved_digest(moved), sheet=sheet)
    return sheet, {deal.client_id: deal for deal in deals}


def _add_adjustments(day: MatchDay, moved: MovedDay, players: Sequence[Player]) -> None:
    """The moment when one was given tells whether an earlier file brought it."""
    earlier = set(day.adjustments.values_list("given_at", flat=True))
    withdrawn = [one.given_at for one in moved.adjustments if one.withdrawn]
    day.adjustments.filter(given_at__in=withdrawn).update(withdrawn=True)
    stages = {stage.number: stage for stage in day.season.stages.all()}
    added = Adjustment.objects.bulk_create(
        Adjustment(
            season=day.season,
            match_day=day,
            **one.model_dump() | {"player": players[one.player], "stage": stages.get(one.stage or 0)},
        )
        for one in moved.adjustments
        if one.given_at not in earlier
    )
    enrol(day.season, list({adjustment.player for adjustment in added}))


def _add_log(
    day: MatchDay,
    moved: MovedDay,
    players: Sequence[Player],
    records: dict[UUID, tuple[Sheet, dict[str, Deal]]],
    revisions: dict[int, int],
) -> None:
    """An entry that the log's own pages cannot read is refused here, rather than failing there."""
    earlier = set(day.season.changes.filter(sheet=None).values_list("at", "action"))
    added: dict[int, Change] = {}
    try:
        for index, one in enumerate(moved.changes):
            if (one.at, one.action) in earlier if one.sheet is None else one.sheet not in records:
                continue
            # The day has its own entry on this site, from when it was planned or imported.
            if one.action == ChangeKind.ADD_MATCH_DAY:
                continue
            if one.action in MERGES or any(ids_under(_IDS_OF_THE_SITE, [one.before, one.after])):
                raise Refused(damaged(f"changes.{index}"))
            change = Change(
                season=day.season,
                revision=revisions[one.step],
                **one.model_dump(include={"at", "via", "action", "reason"}),
            )
            change.before, change.after = (
                mapped(
                    mapped(side, PLAYER_KEYS, lambda index: players[index].pk), DAY_KEYS, lambda _old: day.pk
                )
                for side in (one.before, one.after)
            )
            change.player = None if one.player is None else players[one.player]
            if one.sheet:
                change.sheet, deals = records[one.sheet]
                change.deal = None if one.deal is None else deals[one.deal]
            added[index] = change
        Change.objects.bulk_create(added.values())
        for index, change in added.items():
            if (reverted := moved.changes[index].reverts) is not None:
                Change.objects.filter(pk=change.pk).update(reverts=added[reverted])
        in_import = day.season.changes.filter(revision__gte=min(revisions.values(), default=0))
        log_entries(for_display(in_import if revisions else in_import.none()), public=False)
        for change in added.values():
            if (
                change.action == ChangeKind.VOID_DEAL
                and change.deal
                and change.deal.status == Deal.Status.VOIDED
            ):
                gap_of(change.deal)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refused(damaged("changes")) from None
