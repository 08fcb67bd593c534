"""A sheet that was kept on paper, typed in deal by deal."""

import uuid
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from league.actions.sheets.deals import ANY_HISTORY, Seen, sheet_faults, snapshot
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Deal, Sheet
from league.queries.sheets.record import Record, current_record
from league.rules.faults import Fault
from league.rules.sheet import Entry


class PaperRefused(Refused):
    """`faults` go by the number of their deal."""

    def __init__(self, faults: Mapping[int, Sequence[Fault]]) -> None:
        super().__init__(_("Nothing is saved yet. Please check the marked deals."))
        self.faults = faults


def enter_deals(*, sheet: Sheet, entries: Sequence[Entry], seen: Seen = ANY_HISTORY, by: Actor) -> Sheet:
    """Adds the next deals, all or none, to a locked sheet too.

    The last deal confirms the sheet, because the paper is the table's word.
    """
    with writing(by) as write:
        record = current_record(sheet)
        sheet = record.sheet
        require_open(sheet.season)
        if sheet.voided:
            raise Refused(_("This sheet has been voided."))
        seen.require(record)
        if not entries:
            raise Refused(_("Please type in at least one deal."))
        deals = _checked_deals(record, entries)
        record.deals += Deal.objects.bulk_create(deals)
        store_sheet(write, record)
        for deal in deals:
            write.log(ChangeKind.RECORD_DEAL, sheet=sheet, deal=deal, after=snapshot(deal))
        if sheet.finished:
            Sheet.objects.filter(pk=sheet.pk).update(locked=False)
            sheet = record_event(sheet=sheet, event=Event.CONFIRM, by=by).record.sheet
        return sheet


def _checked_deals(record: Record, entries: Sequence[Entry]) -> list[Deal]:
    tally, deals, faults = record.tally(), [], {}
    for number, entry in enumerate(entries, start=len(record.deals) + 1):
        if found := sheet_faults(record.sheet, entry) or tally.check(entry):
            faults[number] = found
            if tally.options.has_tokens:
                break  # Who is in for the later deals depends on this one.
        deal = Deal(sheet=record.sheet, client_id=str(uuid.uuid4()), number=number)
        deal.entry = Entry(()) if found else tally.tidy(entry)
        tally.play(deal.entry)
        deals.append(deal)
    if faults:
        raise PaperRefused(faults)
    return deals
