"""Taking back one correction. That is a new entry in the log, which can be reverted in its turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from league.actions.corrections.merging import merge_again, split_players
from league.actions.corrections.moving import revert_move_in, revert_move_out
from league.actions.corrections.sheet_corrections import (
    claim_places,
    exchange_players,
    replace_player,
    void_sheet,
)
from league.actions.match_days.seat_reverting import take_back_seats
from league.actions.match_days.seats import MayHaveBegun
from league.actions.sheets.correcting import DIRECT, Correction, Origin, correcting
from league.actions.sheets.deal_changes import rewrite, void_deal
from league.actions.sheets.deals import snapshot
from league.actions.sheets.renumbering import SeatTurnover, put_in
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Change, Deal
from league.queries.players.merged import as_today
from league.queries.results.log import REVERTIBLE, SEAT_CHANGES, logged_entry
from league.queries.sheets.deals import gap_of


def revert_change(*, change: Change, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    with writing(by):
        if change.action not in REVERTIBLE:
            raise Refused(_("This entry is no correction, and cannot be reverted."))
        if change.reverted_by.exists():
            raise Refused(_("This has been reverted already."))
        origin, voided = replace(origin, reverts=change), change.action == ChangeKind.VOID_SHEET
        if change.action in SEAT_CHANGES:
            return _revert_seats(change, reason, origin, by)
        if change.sheet is None:
            return _revert_merge(change, reason, origin, by)
        with correcting(change.sheet, reason, origin, by, voided=voided) as correction:
            return _ON_SHEET[change.action](correction, change)


def _standing_deal(correction: Correction, change: Change) -> Deal:
    """The deal, if it is still as this change left it."""
    deal = next((deal for deal in correction.record.deals if deal.pk == change.deal_id), None)
    if deal is None:
        raise Refused(_("This deal has been voided or undone, and is no longer on the sheet."))
    correction.played(deal)
    if deal.entry != logged_entry(change.after):
        raise Refused(_("This deal has been changed again since. Revert the later change first."))
    return deal


def _restore_hands(correction: Correction, change: Change) -> Change:
    """Unchecked: these hands were accepted once, and the replay marks what no longer fits."""
    deal = _standing_deal(correction, change)
    return rewrite(correction, ChangeKind(change.action), deal, logged_entry(change.before))


def _void_again(correction: Correction, change: Change) -> Change:
    deal = _standing_deal(correction, change)
    return void_deal(deal=deal, **_passed_on(correction))


def _restore_deal(correction: Correction, change: Change) -> Change:
    deal, before = Deal.objects.get(changes=change), _facts(change.before)
    if correction.record.sheet.totals_only:
        raise Refused(_("This sheet has been replaced by its totals. Withdraw those first."))
    if deal.status != Deal.Status.VOIDED:
        raise Refused(_("This has been reverted already."))
    number = min(gap_of(deal), len(correction.record.deals) + 1)
    correction.require_current(up_to=number)
    put_in(correction.record, deal, number, SeatTurnover(**before["seating"]))
    return correction.save(ChangeKind.RESTORE_DEAL, deal=deal, after=snapshot(deal))


def _withdraw_note(correction: Correction, change: Change) -> Change:
    deal = Deal.objects.get(changes=change)
    standing = deal.changes.filter(action=ChangeKind.NOTE_DEAL, reverted_by=None).exclude(pk=change.pk).last()
    deal.note = standing.reason if standing else ""
    deal.save()
    store_sheet(correction.write, correction.record)
    return correction.log(ChangeKind.WITHDRAW_NOTE, deal=deal, before=change.after)


def _restore_sheet(correction: Correction, change: Change) -> Change:
    record = correction.record
    if record.sheet.table:
        claim_places(record.sheet.table, [stint.player for stint in record.stints])
    record.sheet.voided = False
    return correction.save(ChangeKind.RESTORE_SHEET)


def _void_sheet_again(correction: Correction, change: Change) -> Change:
    sheet = correction.record.sheet
    return void_sheet(sheet=sheet, **_passed_on(correction))


def _put_player_back(correction: Correction, change: Change) -> Change:
    sheet = correction.record.sheet
    was, now = (as_today(_facts(side)["player"]) for side in (change.before, change.after))
    seat = _facts(change.after)["seat"]
    if not sheet.stints.filter(player=now, seat=seat).exists():
        raise Refused(_("Someone else has been put in this seat since. Revert the later change first."))
    action = replace_player if change.action == ChangeKind.REPLACE_PLAYER else exchange_players
    return action(sheet=sheet, player=now, other=was, **_passed_on(correction))


def _revert_seats(change: Change, reason: str, origin: Origin, by: Actor) -> Change:
    try:
        return take_back_seats(change=change, reason=reason, save_id=origin.save_id, by=by)
    except MayHaveBegun as doubt:
        where = _("Take it back on the table's page, under Change seats.")
        raise Refused(f"{doubt} {where}") from None


def _revert_merge(change: Change, reason: str, origin: Origin, by: Actor) -> Change:
    if change.action == ChangeKind.MERGE_PLAYERS:
        return split_players(merge=change, reason=reason, origin=origin, by=by)
    return merge_again(split=change, reason=reason, origin=origin, by=by)


def _passed_on(correction: Correction) -> dict[str, Any]:
    return {"reason": correction.reason, "origin": correction.origin, "by": correction.write.by}


def _facts(side: Any) -> dict[str, Any]:
    return dict(side)


_ON_SHEET: dict[str, Callable[[Correction, Change], Change]] = {
    ChangeKind.CORRECT_DEAL: _restore_hands,
    ChangeKind.MOVE_HAND: _restore_hands,
    ChangeKind.INSERT_DEAL: _void_again,
    ChangeKind.RESTORE_DEAL: _void_again,
    ChangeKind.VOID_DEAL: _restore_deal,
    ChangeKind.NOTE_DEAL: _withdraw_note,
    ChangeKind.VOID_SHEET: _restore_sheet,
    ChangeKind.RESTORE_SHEET: _void_sheet_again,
    ChangeKind.MOVE_INTO_SEASON: revert_move_in,
    ChangeKind.MOVE_OUT_OF_SEASON: revert_move_out,
    ChangeKind.REPLACE_PLAYER: _put_player_back,
    ChangeKind.EXCHANGE_PLAYERS: _put_player_back,
}
