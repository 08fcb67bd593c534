"""Correcting the deals of a sheet. Each action returns its entry in the change log."""

import uuid
from collections.abc import Collection

from django.utils.translation import gettext as _

from league.actions.sheets.correcting import DIRECT, Correction, Origin, correcting
from league.actions.sheets.deals import sheet_faults, snapshot
from league.actions.sheets.renumbering import SeatTurnover, put_in, seating_at, take_out
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import DealRefused, Refused
from league.models import Change, Deal, Sheet
from league.queries.sheets.deals import seats_in_deal, tally_before
from league.queries.sheets.record import Record
from league.rules.checks import check_deal, tidy
from league.rules.faults import Code, Fault
from league.rules.sheet import Entry


def correct_deal(*, deal: Deal, entry: Entry, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    with correcting(deal.sheet, reason, origin, by) as correction:
        number, deal = correction.played(deal)
        return rewrite(correction, ChangeKind.CORRECT_DEAL, deal, _checked(correction.record, number, entry))


def move_hand(
    *, deal: Deal, seat: int, to_seat: int, reason: str, origin: Origin = DIRECT, by: Actor
) -> Change:
    """Exchanges what the two seats hold. The knock goes with its hand."""
    with correcting(deal.sheet, reason, origin, by) as correction:
        number, deal = correction.played(deal)
        seats, old = range(correction.record.setup.seat_count), deal.entry
        if seat == to_seat or seat not in seats or to_seat not in seats:
            raise Refused(_("Choose two different players."))
        other = {**{one: one for one in seats}, seat: to_seat, to_seat: seat}
        hands = dict(enumerate(old.hands))
        entry = Entry(
            tuple(hands.get(other[one]) for one in seats),
            other[old.knocker] if isinstance(old.knocker, int) else old.knocker,
            None if old.payers is None else tuple(other[payer] for payer in old.payers),
            old.places and tuple(dict(enumerate(old.places)).get(other[one], 0) for one in seats),
        )
        return rewrite(correction, ChangeKind.MOVE_HAND, deal, _checked(correction.record, number, entry))


def insert_deal(
    *,
    sheet: Sheet,
    number: int,
    entry: Entry,
    seated_as_previous: bool = False,
    stayed: Collection[int] = (),
    deal_id: str = "",
    reason: str,
    origin: Origin = DIRECT,
    by: Actor,
) -> Change:
    """The new deal takes `number`, and the players of the deal that had it, or those of the previous one.

    In the seats `stayed`, a player whose last deal was the previous one plays this one too.
    """
    with correcting(sheet, reason, origin, by) as correction:
        record = correction.record
        correction.require_current(up_to=number)
        if not 1 <= number <= len(record.deals) + 1:
            raise Refused(_("The sheet has no such deal."))
        deal = Deal(sheet=record.sheet, client_id=deal_id or str(uuid.uuid4()), corrected=True)
        seating = seating_for_insert(record, number, seated_as_previous)
        for seat in stayed:
            ends = [stint.last_deal for stint in record.stints if stint.seat == seat]
            if number - 1 in ends:
                seating.gone[seat] = ends.index(number - 1)
                seating.come[seat] = seating.gone[seat] + 1
        put_in(record, deal, number, seating)
        if tally_before(record, number).played_out:
            raise DealRefused([Fault(Code.SHEET_FINISHED)])
        deal.entry = _checked(record, number, entry)
        deal.save()
        return correction.save(ChangeKind.INSERT_DEAL, deal=deal, after=snapshot(deal))


def seating_for_insert(record: Record, number: int, as_previous: bool) -> SeatTurnover:
    """Before the first deal, the previous seating is that in which the table sat down."""
    if number == 1 and as_previous:
        seats = record.setup.seat_count
        return SeatTurnover([min(come, 1) for come in seating_at(record, 1).come], [0] * seats)
    return seating_at(record, number - as_previous)


def void_deal(*, deal: Deal, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    with correcting(deal.sheet, reason, origin, by) as correction:
        number, deal = correction.played(deal)
        before = {**snapshot(deal), "seating": seating_at(correction.record, number)._asdict()}
        deal.corrected = True
        take_out(correction.record, number)
        return correction.save(ChangeKind.VOID_DEAL, deal=deal, before=before)


def note_deal(*, deal: Deal, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    """Notes an error and lets the result stand as played. The reason is the note."""
    with correcting(deal.sheet, reason, origin, by) as correction:
        number, deal = correction.played(deal)
        deal.note = correction.reason
        deal.save()
        store_sheet(correction.write, correction.record)
        return correction.log(ChangeKind.NOTE_DEAL, deal=deal, after={"number": number})


def rewrite(correction: Correction, action: ChangeKind, deal: Deal, entry: Entry) -> Change:
    if entry == deal.entry:
        raise Refused(_("Nothing has been changed."))
    before = snapshot(deal)
    deal.entry, deal.corrected = entry, True
    deal.save()
    return correction.save(action, deal=deal, before=before, after=snapshot(deal))


def _checked(record: Record, number: int, entry: Entry) -> Entry:
    """The checks of the table, against who was in for that deal."""
    others = [deal for deal in record.deals if deal.number != number]
    if others and (entry.places is not None or any(deal.places is not None for deal in others)):
        raise DealRefused([Fault(Code.PLACES_INVALID, case="has_deals")])
    table = (record.sheet.rules, seats_in_deal(record, number), record.setup.seat_count)
    if faults := sheet_faults(record.sheet, entry) or check_deal(entry, *table):
        raise DealRefused(faults, record.sheet.rules)
    return tidy(entry, *table)
