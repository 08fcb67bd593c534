"""Leaving a table and coming back, for its phone and for the organiser alike.

Parts of actions: they change the record in memory. The phone's copy is in `table/queue/steps.js`.
"""

from django.utils.translation import gettext as _

from league.basics.refusals import Refused
from league.models import Stint
from league.queries.sheets.record import Record


def leave(record: Record, stint: Stint, *, last_deal: int) -> None:
    """A token game is simply won by the last one in, but a points sheet needs two for every deal."""
    rules = record.sheet.rules
    if not rules.has_tokens:
        others = [other.span for other in record.stints if other is not stint]
        missed = range(last_deal + 1, min(stint.last_deal or rules.deals, rules.deals) + 1)
        if any(sum(span.covers(number) for span in others) < 2 for number in missed):
            raise Refused(_("At least two must stay. End the sheet instead."))
    stint.last_deal = last_deal


def come_back(record: Record, stint: Stint) -> None:
    """The seat is theirs again, until a substitute who is booked for a later deal takes it.

    In a token game this only takes back a mistake: who has missed a deal stays out.
    """
    if stint.last_deal is None:
        raise Refused(_("Nobody has left this seat."))
    played = len(record.deals)
    later = record.stints[record.stints.index(stint) + 1 :]
    successor = next((other for other in later if other.seat == stint.seat), None)
    if successor and successor.first_deal <= max(played, stint.last_deal) + 1:
        taken = _("%(name)s has since been given this seat. Take that back, or wait for the next round.")
        raise Refused(taken % {"name": successor.player})
    if record.sheet.rules.has_tokens and stint.last_deal < played:
        raise Refused(_("The game has gone on since. Who left a token game is out."))
    stint.last_deal = successor.first_deal - 1 if successor else None
