import pytest
from django.test import Client
from django.urls import reverse

from league.actions.sheets.events import Event, record_event
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.models import Change, Sheet, SiteSettings
from tests.doors.world import acting
from tests.factories import SeasonFactory, UserFactory, friendly_sheet, season_sheet

pytestmark = pytest.mark.django_db


def press(client, sheet, button):
    return client.post(reverse("sheet_links", args=[sheet.public_id]), {"do": button}, follow=True)


def opens(sheet):
    paths = (f"/api/sheets/{sheet.key}", f"/api/watch/{sheet.watch_key}")
    return [Client().get(path).status_code for path in paths]


@pytest.mark.parametrize(
    ("button", "statuses"), [("replace_table_link", [404, 200]), ("replace_live_link", [200, 404])]
)
def test_replacing_a_link_ends_the_old_one_and_shows_the_new(admin_client, button, statuses):
    old = friendly_sheet("28*, 20, 21")

    page = press(admin_client, old, button)

    new = Sheet.objects.get()
    assert (opens(old), opens(new)) == (statuses, [200, 200])
    assert f"/t/{new.key}/" in page.text
    assert f"/w/{new.watch_key}/" in page.text
    assert Change.objects.values_list("action", "before", "after").last() == (button, None, None)


def test_replaced_table_link_cannot_be_had_from_the_game_before(admin_client):
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests_may_start": True})
    first = friendly_sheet("28*, 20, 21")
    record_event(sheet=first, event=Event.END, by=COMMAND)

    press(admin_client, start_rematch(sheet=first, by=COMMAND), "replace_table_link")

    assert Client().post(f"/api/sheets/{first.key}/rematch").status_code == 404


def test_friendly_sheet_is_public_only_while_shared(admin_client):
    sheet, visitor = friendly_sheet("28*, 20, 21"), Client()
    seen = [visitor.get(sheet.get_absolute_url()).status_code]

    for button in ("share", "share", "unshare"):
        press(admin_client, sheet, button)
        seen.append(visitor.get(sheet.get_absolute_url()).status_code)

    assert seen == [404, 200, 200, 404]
    assert Change.objects.filter(action="share_sheet").count() == 2


def test_sheet_of_a_season_cannot_be_shared(admin_client):
    sheet = season_sheet(SeasonFactory(published=False))

    assert "wenn die Saison es ist" in press(admin_client, sheet, "share").text
    assert not Sheet.objects.get().shared


def test_whoever_started_a_confirmed_friendly_game_unlocks_it_for_late_deals(client):
    starter = UserFactory()
    sheet = friendly_sheet("20, 21, 9", by=acting(starter))
    for event in (Event.END, Event.CONFIRM):
        record_event(sheet=sheet, event=event, by=COMMAND)
    url = reverse("sheet_links", args=[sheet.public_id])
    client.force_login(starter)

    press(client, sheet, "unlock")
    assert ('value="unlock"' in client.get(url).text, Sheet.objects.get().locked) == (True, True)

    page = client.post(url, {"do": "unlock", "reason": "Zwei Spiele fehlen"}, follow=True)
    assert ('value="unlock"' in page.text, Sheet.objects.get().locked) == (False, False)
