"""The frame that every correction of a sheet shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, Write, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Locked, OutOfStep, Refused
from league.basics.texts import checked_reason
from league.models import Change, Deal, Sheet
from league.queries.sheets.record import Record, current_record

# These change no result, so they stop no edit.
_HARMLESS = (
    *(
        ChangeKind.RAISE_OBJECTION,
        ChangeKind.ANSWER_OBJECTION,
        ChangeKind.NOTE_DEAL,
        ChangeKind.WITHDRAW_NOTE,
    ),
    *(
        ChangeKind.LOCK_SHEET,
        ChangeKind.UNLOCK_SHEET,
        ChangeKind.SHARE_SHEET,
        ChangeKind.REPLACE_TABLE_LINK,
        ChangeKind.REPLACE_LIVE_LINK,
    ),
)


@dataclass(frozen=True)
class Origin:
    """Where a correction comes from: a form that was made at the site's revision `seen`, or a revert."""

    seen: int | None = None
    save_id: str = ""
    reverts: Change | None = None


DIRECT = Origin()


class Overtaken(OutOfStep):
    def __init__(self, changes: Sequence[Change]) -> None:
        super().__init__()
        self.changes = list(changes)


@dataclass
class Correction:
    write: Write
    record: Record
    reason: str
    origin: Origin

    def require_current(self, *, up_to: int | None = None) -> None:
        """Stops an edit whose author has not seen a change that bears on it.

        The deals of a points sheet do not depend on each other, so its table may play on after deal `up_to`.
        """
        sheet = self.record.sheet
        if self.origin.seen is None:
            return
        since = sheet.changes.filter(revision__gt=self.origin.seen).exclude(action__in=_HARMLESS)
        plays_on = up_to is not None and not sheet.rules.has_tokens
        if changes := [change for change in since if not (plays_on and _is_play_after(change, up_to or 0))]:
            raise Overtaken(changes)

    def played(self, deal: Deal) -> tuple[int, Deal]:
        """The deal as it now is, with its number."""
        for number, current in enumerate(self.record.deals, start=1):
            if current.pk == deal.pk:
                self.require_current(up_to=number)
                return number, current
        self.require_current()
        raise Refused(_("This deal has been voided or undone, and is no longer on the sheet."))

    def save(self, action: ChangeKind, **fields: Any) -> Change:
        """Recounts and logs. The new epoch tells the table's phone that its history has changed."""
        self.record.sheet.epoch += 1
        store_sheet(self.write, self.record)
        return self.log(action, **fields)

    def log(self, action: ChangeKind, **fields: Any) -> Change:
        return self.write.log(
            action,
            sheet=self.record.sheet,
            reason=self.reason,
            client_id=self.origin.save_id,
            reverts=self.origin.reverts,
            **fields,
        )


@contextmanager
def correcting(
    sheet: Sheet, reason: str, origin: Origin, by: Actor, *, voided: bool = False
) -> Iterator[Correction]:
    """`voided` lets the block work on a voided sheet."""
    with writing(by) as write:
        record = current_record(sheet)
        require_open(record.sheet.season)
        if by.via == Change.Via.TABLE and not table_may_correct(record.sheet):
            raise Locked(_("This sheet is locked. Only an organiser can change it now."))
        if record.sheet.voided and not voided:
            raise Refused(_("The whole sheet has been voided. Revert that first."))
        yield Correction(write, record, checked_reason(reason), origin)


def table_may_correct(sheet: Sheet) -> bool:
    return not (sheet.is_locked or sheet.confirmed_at or sheet.totals_only)


def _is_play_after(change: Change, number: int) -> bool:
    if change.action not in (ChangeKind.RECORD_DEAL, ChangeKind.UNDO_DEAL):
        return False
    deal = change.after or change.before
    return deal is None or bool(deal["number"] > number)
