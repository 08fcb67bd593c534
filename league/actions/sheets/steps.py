"""All that waited on a table's phone, taken as a whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from league.actions.sheets.correcting import Origin, correcting
from league.actions.sheets.deal_changes import correct_deal, insert_deal, void_deal
from league.actions.sheets.deals import Outcome, Seen, record_deal, require_unlocked, undo_deal
from league.actions.sheets.events import Event, note_heard, record_event
from league.actions.sheets.presence import leave
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Locked, OutOfStep, Refused
from league.models import Deal, Sheet
from league.queries.sheets.deals import tally_before
from league.queries.sheets.record import current_record, knows_deal, outline_of, read_again
from league.rules.hands import is_hand
from league.rules.sheet import Entry


class StepKind(StrEnum):
    DEAL = "deal"
    UNDO = "undo"
    INSERT = "insert"
    STRIKE = "strike"
    CORRECTION = "correction"
    EVENT = "event"


@dataclass(frozen=True)
class Step:
    """A new deal goes by the step's `id`; `deal` is the id of the one to undo, strike or correct.

    An insert goes in front of the deal `before`, or last. In the seats `stayed`, whoever leaves just there
    still plays it. With `played`, a player left after that many deals, although the sheet has gone on.
    """

    kind: StepKind
    id: str
    entry: Entry
    deal: str = ""
    before: str | None = None
    stayed: Sequence[int] = ()
    event: Event | None = None
    seat: int | None = None
    played: int | None = None


class StepRefused(Refused):
    def __init__(self, step: Step, refusal: Refused) -> None:
        super().__init__(str(refusal))
        self.step, self.refusal = step, refusal


def take_steps(*, sheet: Sheet, steps: Sequence[Step], seen: Seen, by: Actor) -> Outcome:
    """Sent again, the steps change nothing."""
    with writing(by, within=sheet):
        sheet = read_again(sheet)
        if all(_has_arrived(sheet, step) for step in steps):
            return Outcome(outline_of(sheet), changed=False)
        require_unlocked(sheet)
        seen.require(outline_of(sheet))
        for step in steps:
            try:
                if not _has_arrived(sheet, step):
                    _take(sheet, step, by)
            except (OutOfStep, Locked):
                raise
            except Refused as refusal:
                raise StepRefused(step, refusal) from refusal
        note_heard(sheet=sheet)
        return Outcome(current_record(sheet), changed=True)


def _has_arrived(sheet: Sheet, step: Step) -> bool:
    if step.kind in (StepKind.DEAL, StepKind.INSERT):
        return knows_deal(sheet, step.id)
    if step.kind in (StepKind.UNDO, StepKind.STRIKE):
        return sheet.deals.filter(client_id=step.deal, number=None).exists()
    return sheet.changes.filter(client_id=step.id).exists()


def _take(sheet: Sheet, step: Step, by: Actor) -> None:
    origin = Origin(save_id=step.id)
    match step.kind:
        case StepKind.DEAL:
            record_deal(sheet=sheet, number=_next_number(sheet), deal_id=step.id, entry=step.entry, by=by)
        case StepKind.UNDO:
            undo_deal(sheet=sheet, deal_id=step.deal, by=by)
        case StepKind.INSERT:
            insert_deal(
                sheet=sheet,
                number=_played(sheet, step.before)[0] if step.before else _next_number(sheet),
                entry=step.entry,
                deal_id=step.id,
                stayed=step.stayed,
                reason=_("Added at the table"),
                origin=origin,
                by=by,
            )
        case StepKind.STRIKE:
            void_deal(
                deal=_played(sheet, step.deal)[1], reason=_("Struck at the table"), origin=origin, by=by
            )
        case StepKind.CORRECTION:
            deal = _played(sheet, step.deal)[1]
            if deal.entry != step.entry:
                correct_deal(
                    deal=deal, entry=step.entry, reason=_("Mended at the table"), origin=origin, by=by
                )
        case StepKind.EVENT if step.played is not None:
            _leave_earlier(sheet, step.seat, step.played, origin, by)
        case StepKind.EVENT if step.event:
            record_event(sheet=sheet, event=step.event, seat=step.seat, event_id=step.id, by=by)


def _next_number(sheet: Sheet) -> int:
    return sheet.deals.exclude(number=None).count() + 1


def _played(sheet: Sheet, deal_id: str) -> tuple[int, Deal]:
    deal = sheet.deals.filter(client_id=deal_id).first()
    if deal is None or deal.number is None:
        raise Refused(_("The sheet has no such deal."))
    return deal.number, deal


def _leave_earlier(sheet: Sheet, seat: int | None, played: int, origin: Origin, by: Actor) -> None:
    """One phone had the player leave, while the other went on to enter them as sitting out."""
    with correcting(sheet, _("Added at the table"), origin, by) as correction:
        record = correction.record
        tally = tally_before(record, played + 1)
        if played > len(record.deals) or tally.played_out or seat is None or seat not in tally.seats_in():
            raise Refused(_("Only someone who is still playing can leave."))
        stint = record.stints[tally.seated[seat]]
        for deal in record.deals[played : stint.last_deal]:
            if seat in (deal.payers or ()) or is_hand(dict(enumerate(deal.hands)).get(seat)):
                raise Refused(_("%(name)s has played since.") % {"name": stint.player})
        leave(record, stint, last_deal=played)
        correction.save(ChangeKind.TABLE_LEAVE, after={"seat": seat, "deals": played})
