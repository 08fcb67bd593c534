"""A player's objection to a deal, and the organiser's answer. Neither text goes into the change log."""

import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.basics.texts import MAX_REASON, checked_text
from league.models import Deal, Objection, Sheet


def objection_deadline(sheet: Sheet) -> datetime.date | None:
    """The last day to object. A friendly game has no organiser to hear one."""
    day = sheet.match_day
    return day.date + datetime.timedelta(days=day.season.objection_days) if day else None


def why_no_objection(sheet: Sheet) -> str:
    """Empty while the sheet takes objections."""
    deadline = objection_deadline(sheet)
    if deadline is None or sheet.season is None or sheet.voided:
        return _("Objections are only for sheets that count in a season.")
    if sheet.season.closed:
        return _("The standings are final and take no more objections.")
    if evening_date() > deadline:
        return _("The time for objections ended on %(date)s.") % {"date": date_format(deadline)}
    return ""


def why_no_objection_to(deal: Deal) -> str:
    if deal.sheet.voided:
        return _("This sheet has been voided and counts for nobody.")
    if deal.number is None:
        return _("This deal has been voided or undone, and is no longer on the sheet.")
    return why_no_objection(deal.sheet)


def raise_objection(*, deal: Deal, note: str, by: Actor) -> Objection:
    """Sent twice, it is kept once."""
    with writing(by) as write:
        deal = Deal.objects.select_related("sheet__table__round__match_day__season").get(pk=deal.pk)
        if refusal := why_no_objection_to(deal):
            raise Refused(refusal)
        if not (note := checked_text(note, MAX_REASON)):
            raise Refused(_("Please write what is wrong."))
        objection, is_new = Objection.objects.get_or_create(deal=deal, note=note, answered_at=None)
        if is_new:
            write.log(ChangeKind.RAISE_OBJECTION, sheet=deal.sheet, deal=deal, after={"number": deal.number})
        return objection


def answer_objection(*, objection: Objection, answer: str, by: Actor) -> None:
    with writing(by) as write:
        objection.refresh_from_db()
        deal = objection.deal
        require_open(deal.sheet.season)
        if not (answer := checked_text(answer, MAX_REASON)):
            raise Refused(_("Please write an answer."))
        if objection.answered_at is None:
            objection.answer, objection.answered_at = answer, timezone.now()
            objection.save()
            write.log(ChangeKind.ANSWER_OBJECTION, sheet=deal.sheet, deal=deal, after={"number": deal.number})
        elif answer != objection.answer:
            raise Refused(_("This objection has been answered in the meantime."))
