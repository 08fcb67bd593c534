"""What happens at a table besides deals: leaving and coming back, ending early, confirming the totals."""

from collections.abc import Callable
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from league.actions.sheets.deals import ANY_HISTORY, Outcome, Seen, require_unlocked
from league.actions.sheets.presence import come_back, leave
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Change, Sheet
from league.queries.sheets.deals import stints_by_seat
from league.queries.sheets.record import Record, current_record


class Event(StrEnum):
    LEAVE = "leave"
    RETURN = "return"
    END = "end"
    RESUME = "resume"
    CONFIRM = "confirm"


def record_event(
    *,
    sheet: Sheet,
    event: Event,
    seat: int | None = None,
    event_id: str = "",
    seen: Seen = ANY_HISTORY,
    by: Actor,
) -> Outcome:
    """`event_id` is the phone's name for it: sent again, it changes nothing."""
    with writing(by, within=sheet) as write:
        record = current_record(sheet)
        sheet = record.sheet
        if event_id and sheet.changes.filter(client_id=event_id).exists():
            return Outcome(record, changed=False)
        require_unlocked(sheet)
        seen.require(record)
        _APPLY[event](record, seat)
        if by.via == Change.Via.TABLE:
            sheet.heard_at = timezone.now()
        store_sheet(write, record)
        after = {"seat": seat, "deals": len(record.deals)}
        write.log(ChangeKind(f"table_{event}"), sheet=sheet, client_id=event_id, after=after)
        return Outcome(record, changed=True)


def note_heard(*, sheet: Sheet) -> None:
    """Outside `writing`, because no result depends on it and no cached page shows it, whereas a new
    revision for each table each minute would keep emptying the caches.
    """
    Sheet.objects.filter(pk=sheet.pk).update(heard_at=timezone.now())


def _leave(record: Record, seat: int | None) -> None:
    tally = record.tally()
    if tally.finished or seat is None or seat not in tally.seats_in():
        raise Refused(_("Only someone who is still playing can leave."))
    leave(record, record.stints[tally.seated[seat]], last_deal=len(record.deals))
    record.sheet.epoch += 1


def _return(record: Record, seat: int | None) -> None:
    holders = stints_by_seat(record.stints, len(record.deals) + 1)
    if seat is None or seat not in holders:
        raise Refused(_("Nobody has left this seat."))
    come_back(record, holders[seat])
    record.sheet.epoch += 1


def _end(record: Record, seat: int | None) -> None:
    record.sheet.ended_early = not record.tally().played_out


def _resume(record: Record, seat: int | None) -> None:
    record.sheet.ended_early = False


def _confirm(record: Record, seat: int | None) -> None:
    if not record.sheet.finished:
        raise Refused(_("This sheet is not finished yet. End it first."))
    for stint in record.stints:
        stint.confirmed_halves = stint.halves
    record.sheet.confirmed_at, record.sheet.locked = timezone.now(), True


_APPLY: dict[Event, Callable[[Record, int | None], None]] = {
    Event.LEAVE: _leave,
    Event.RETURN: _return,
    Event.END: _end,
    Event.RESUME: _resume,
    Event.CONFIRM: _confirm,
}
