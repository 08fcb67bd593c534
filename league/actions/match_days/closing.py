"""Locking and unlocking: one sheet, or a whole round."""

from django.db import transaction
from django.utils.translation import gettext as _

from league.actions.match_days.days import open_round
from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.basics.signals import round_closed
from league.basics.texts import MAX_REASON, checked_reason, checked_text
from league.models import Round, Sheet
from league.queries.match_days.attention import kept_on_phones, unconfirmed_tables
from league.queries.sheets.record import read_again


class StillOpen(Refused):
    """Some tables have not confirmed their totals, so their phones may still hold deals."""


def close_round(*, round: Round, anyway: bool = False, by: Actor) -> None:
    """Locks the sheets as they are, without ending them: a phone's late deals fit in after a reopening."""
    with writing(by) as write:
        round = open_round(round)
        if round.closed:
            return
        if round.is_drawn:
            write.require_seen(
                ChangeKind.DRAW_ROUND, after__day=round.match_day_id, after__round=round.ordinal
            )
        if not anyway and unconfirmed_tables(round):
            raise StillOpen(_("Not every table has confirmed its totals."))
        round.closed = True
        round.save(update_fields=["closed"])
        Sheet.objects.filter(table__round=round, locked=False).update(locked=True, revision=write.revision)
        write.log(ChangeKind.CLOSE_ROUND, season=round.match_day.season, after=_named(round))
        transaction.on_commit(lambda: round_closed.send(sender=Round))


def reopen_round(*, round: Round, by: Actor) -> None:
    """Sheets that their table has confirmed stay locked, and so do totals from paper."""
    with writing(by) as write:
        round = open_round(round)
        if not round.closed:
            return
        round.closed = False
        round.save(update_fields=["closed"])
        kept_on_phones(round).update(locked=False, revision=write.revision)
        write.log(ChangeKind.REOPEN_ROUND, season=round.match_day.season, after=_named(round))


def unlock_sheet(*, sheet: Sheet, reason: str = "", by: Actor) -> None:
    """Lets the table link write again, also in a closed round. The table must confirm its totals anew."""
    with writing(by) as write:
        sheet = read_again(sheet)
        require_open(sheet.season)
        if sheet.totals_only or sheet.voided:
            raise Refused(_("This sheet takes no deals, so there is nothing to unlock."))
        if not sheet.locked:
            return
        reason = checked_reason(reason) if sheet.confirmed_at else checked_text(reason, MAX_REASON)
        write.log(
            ChangeKind.UNLOCK_SHEET, sheet=sheet, reason=reason, before={"confirmed_at": sheet.confirmed_at}
        )
        Sheet.objects.filter(pk=sheet.pk).update(locked=False, confirmed_at=None, revision=write.revision)


def lock_sheet(*, sheet: Sheet, by: Actor) -> None:
    with writing(by) as write:
        sheet = read_again(sheet)
        require_open(sheet.season)
        if Sheet.objects.filter(pk=sheet.pk, locked=False).update(locked=True, revision=write.revision):
            write.log(ChangeKind.LOCK_SHEET, sheet=sheet)


def _named(round: Round) -> dict[str, int | None]:
    return {"match_day": round.match_day_id, "round": round.ordinal}
