"""Typing in a table's slip, and taking it back.

What the table's phone has sent is never counted again, and gives way only if the organiser says so.
"""

import uuid
from collections.abc import Mapping

from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.actions.match_days.days import open_round
from league.actions.match_days.totals import Total, enter_totals, withdraw_totals
from league.actions.sheets.deals import snapshot
from league.actions.sheets.renumbering import take_out
from league.actions.sheets.starting import open_sheet
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.fields import set_fields
from league.basics.refusals import DealRefused, OutOfStep, Refused
from league.models import Change, Deal, Sheet, Table
from league.queries.base.evening import round_progress
from league.queries.match_days.slips import Slip, SlipGame, games_on_paper, slips_of, standing_slips
from league.queries.sheets.record import Record, current_record
from league.rules.checks import place_faults
from league.rules.sheet import Entry
from league.wording.rules import fault_sentence

# By the number of the game, then by the player's id.
Places = Mapping[int, Mapping[int, int]]


class SlipRefused(Refused):
    """`cells` are the game and the player's id of each place at fault."""

    def __init__(self, sentences: list[str], cells: list[tuple[int, int]]) -> None:
        super().__init__(" ".join(sentences))
        self.cells = cells


class SlipDiffers(Refused):
    """The table has other results. With `replace`, the slip takes their place."""


def enter_places(*, table: Table, places: Places, replace: bool = False, by: Actor) -> None:
    """A game that is left out stays as it is. So does one whose places are these already."""
    with writing(by) as write:
        slip = _current_slip(table)
        if not slip.takes_places or not places.keys() <= {game.number for game in slip.games}:
            raise OutOfStep
        typed = [game for game in slip.games if game.number in places]
        if not typed:
            raise Refused(_("Please type in the places of at least one game."))
        _check(slip, typed, places)
        new = [game for game in typed if not game.is_in or game.places != places[game.number]]
        if objections := [_in_the_way(game) for game in new if _has_play(game)]:
            _require_replace(write, table, " ".join(objections), replace=replace)
        last = slip.sheet
        for game in new:
            if game.sheet:
                record = current_record(game.sheet)
            else:
                record = _next_game(write, slip, last, places[game.number])
                last = record.sheet
            _store(write, record, game, places[game.number])


def enter_points(*, table: Table, halves: Mapping[int, int], replace: bool = False, by: Actor) -> None:
    """`halves` is by the player's id. Raises `TotalsRefused` for points that their games cannot give."""
    with writing(by) as write:
        slip = _current_slip(table)
        if not slip.takes_points or halves.keys() != {player.pk for player in slip.players}:
            raise OutOfStep
        sheet, reason = slip.sheet, ""
        if sheet.totals_only:
            if all(stint.halves == halves[stint.player_id] for stint in slip.stints):
                return
            _require_replace(write, table, _("This table has other points already."), replace=replace)
            reason = _("Slip typed in again")
        totals = {
            stint.player_id: Total(games_on_paper(stint, sheet) or 0, halves[stint.player_id])
            for stint in slip.stints
        }
        enter_totals(sheet=sheet, totals=totals, reason=reason, by=write.by)


def withdraw_slip(*, table: Table, by: Actor) -> None:
    """The table is as it was before its last slip, with whatever that had set aside."""
    with writing(by) as write:
        slip = _current_slip(table)
        write.require_seen(sheet__table=table)
        if slip.sheet.totals_only:
            withdraw_totals(sheet=slip.sheet, reason=_("Slip taken back"), by=write.by)
            return
        entered = standing_slips().filter(sheet__in=slip.sheets)
        if (latest := entered.last()) is None:
            raise Refused(_("This table has no slip to take back."))
        for change in entered.filter(revision=latest.revision).reverse():
            _restore(write, change)


def _current_slip(table: Table) -> Slip:
    slips = slips_of(round_progress(open_round(table.round)))
    if slip := next((one for one in slips if one.table == table), None):
        return slip
    raise Refused(_("This sheet has been voided."))


def _check(slip: Slip, typed: list[SlipGame], places: Places) -> None:
    names = {player.pk: player for player in slip.players}
    sentences, cells = [], []
    for game in slip.games[: typed[-1].number]:
        label, given = _label(game), places.get(game.number)
        if given is None:
            faults = {} if game.is_in else {next(iter(game.places)): _("The places are missing.")}
        elif not given.keys() <= game.places.keys():
            raise OutOfStep
        elif (game.sheet or len(given) < 2) and (absent := [pk for pk in game.places if pk not in given]):
            seated = _("%(name)s has a seat in this game, and needs a place. Who has left comes last.")
            faults = {pk: seated % {"name": names[pk]} for pk in absent}
        else:
            players = list(given)
            faults = {
                players[fault.seat or 0]: f"{names[players[fault.seat or 0]]}: {fault_sentence(fault)}"
                for fault in place_faults(list(given.values()), len(given))
            }
        sentences += [f"{label}: {sentence}" for sentence in faults.values()]
        cells += [(game.number, pk) for pk in faults]
    if sentences:
        raise SlipRefused(sentences, cells)


def _label(game: SlipGame) -> str:
    return pgettext("token game", "Game %(game)s") % {"game": game.number}


def _has_play(game: SlipGame) -> bool:
    return game.is_in or bool(game.sheet and game.sheet.deal_count)


def _in_the_way(game: SlipGame) -> str:
    if game.is_in:
        return _("%(game)s has other places already.") % {"game": _label(game)}
    return _("%(game)s has been begun on a phone.") % {"game": _label(game)}


def _require_replace(write: Write, table: Table, objection: str, *, replace: bool) -> None:
    if not replace:
        raise SlipDiffers(objection)
    write.require_seen(sheet__table=table)


def _next_game(write: Write, slip: Slip, last: Sheet, places: Mapping[int, int]) -> Record:
    """The slip says who played, whoever has gone home since. A phone that asks for the game gets this one."""
    players = [player for player in slip.players if player.pk in places]
    previous = None if Sheet.objects.filter(previous=last).exists() else last
    sheet = Sheet(preset=last.preset, table=slip.table, previous=previous)
    unranked = {stint.player_id for stint in slip.stints if not stint.ranked}
    unranked |= set(
        slip.table.round.match_day.attendances.filter(ranked=False).values_list("player", flat=True)
    )
    return open_sheet(write, sheet, last.rules, players, unranked=unranked)


def _store(write: Write, record: Record, game: SlipGame, places: Mapping[int, int]) -> None:
    """The slip is the table's word, so it confirms the sheet."""
    sheet, replaces = record.sheet, _has_play(game)
    before = {
        **(snapshot(record.deals[0]) if len(record.deals) == 1 else {"number": 1}),
        "deals": [deal.client_id for deal in record.deals],
        "is_new": game.sheet is None,
        "was_ended": sheet.ended_early,
        "was_locked": sheet.locked,
        "confirmed_at": sheet.confirmed_at and sheet.confirmed_at.isoformat(),
        "stints": [
            {"player": one.player_id, "span": [one.first_deal, one.last_deal], "agreed": one.confirmed_halves}
            for one in record.stints
        ],
    }
    while record.deals:
        take_out(record, len(record.deals))
    sheet.ended_early = False
    holders = {stint.seat: stint for stint in record.stints}.values()
    deal = Deal(sheet=sheet, client_id=str(uuid.uuid4()), number=1, corrected=replaces)
    deal.entry = Entry.of_places([places[stint.player_id] for stint in holders])
    if faults := record.tally().check(deal.entry):
        raise DealRefused(faults)
    deal.save()
    record.deals.append(deal)
    result = record.result()
    for stint, recount in zip(record.stints, result.stints, strict=True):
        stint.confirmed_halves = recount.halves
    sheet.confirmed_at, sheet.locked = timezone.now(), True
    sheet.epoch += 1
    store_sheet(write, record, result)
    kind = ChangeKind.MEND_SLIP if replaces else ChangeKind.ENTER_SLIP
    write.log(kind, sheet=sheet, deal=deal, before=before, after=snapshot(deal))


def _restore(write: Write, change: Change) -> None:
    assert change.sheet
    record, before = current_record(change.sheet), change.before or {}
    sheet, kept = record.sheet, {one["player"]: one for one in before["stints"]}
    if record.deals != [change.deal] or kept.keys() != {stint.player_id for stint in record.stints}:
        raise Refused(_("This table has been corrected since its slip. Revert that first."))
    deal = record.deals[0]
    withdrawn = snapshot(deal)
    take_out(record, 1)
    for number, deal_id in enumerate(before["deals"], start=1):
        sheet.deals.filter(client_id=deal_id).update(status=Deal.Status.PLAYED, number=number)
    record = current_record(sheet)
    sheet, table = record.sheet, record.sheet.table
    assert table
    for stint in record.stints:
        stint.first_deal, stint.last_deal = kept[stint.player_id]["span"]
        stint.confirmed_halves = kept[stint.player_id]["agreed"]
    set_fields(
        sheet,
        ended_early=before["was_ended"],
        locked=before["was_locked"] or table.round.closed,
        confirmed_at=parse_datetime(before["confirmed_at"] or ""),
        epoch=sheet.epoch + 1,
    )
    # The table's card opens its last game, which must again be the one that is to be played.
    if before["is_new"] and not table.sheets.filter(voided=False, position__gt=sheet.position).exists():
        sheet.voided, sheet.previous = True, None
    store_sheet(write, record)
    write.log(ChangeKind.WITHDRAW_SLIP, sheet=sheet, deal=deal, before=withdrawn, reverts=change)
