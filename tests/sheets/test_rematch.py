import pytest

from league.actions.sheets.events import Event, record_event
from league.actions.sheets.starting import allows_rematch, start_rematch
from league.actions.writing import TABLE_LINK, Actor
from league.basics.refusals import Refused
from league.models import Change, SiteSettings
from tests.factories import UserFactory, friendly_sheet

pytestmark = pytest.mark.django_db


def ended(sheet):
    record_event(sheet=sheet, event=Event.END, by=TABLE_LINK)
    return sheet


def test_rematch_of_a_guest_is_refused_once_guests_are_switched_off():
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests_may_start": True})
    first = ended(friendly_sheet(by=Actor(Change.Via.VISITOR)))
    second = ended(start_rematch(sheet=first, by=TABLE_LINK))

    SiteSettings.objects.update(guests_may_start=False)

    assert not allows_rematch(second)
    with pytest.raises(Refused, match="Gäste"):
        start_rematch(sheet=second, by=TABLE_LINK)
    assert start_rematch(sheet=first, by=TABLE_LINK) == second


def test_rematches_of_an_account_need_no_guests():
    user = UserFactory()
    sheet = friendly_sheet(by=Actor(Change.Via.ACCOUNT, user.pk))

    for _game in range(2):
        sheet = start_rematch(sheet=ended(sheet), by=TABLE_LINK)

    assert sheet.started_by == user
