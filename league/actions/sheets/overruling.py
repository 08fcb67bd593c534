"""Two phones entered the same deal differently, and the table holds the later one to be right."""

from django.utils.translation import gettext as _

from league.actions.sheets.deal_changes import correct_deal
from league.actions.sheets.deals import Outcome, Seen, require_unlocked
from league.actions.writing import Actor, writing
from league.basics.refusals import OutOfStep
from league.models import Sheet
from league.queries.sheets.record import current_record
from league.rules.sheet import Entry


def overrule_deal(*, sheet: Sheet, number: int, deal_id: str, entry: Entry, seen: Seen, by: Actor) -> Outcome:
    """A correction like any other, so the log keeps both versions. Sent again, it changes nothing."""
    with writing(by):
        record = current_record(sheet)
        deal = next((deal for deal in record.deals if deal.client_id == deal_id), None)
        if deal and deal.entry == entry:
            return Outcome(record, changed=False)
        require_unlocked(record.sheet)
        if deal is None or deal.number != number:
            raise OutOfStep
        seen.require(record)
        correct_deal(deal=deal, entry=entry, reason=_("Entered differently on two phones"), by=by)
        return Outcome(current_record(sheet), changed=True)
