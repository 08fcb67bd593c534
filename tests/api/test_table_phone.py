"""What the API does for the table's page: cheap polls, the heartbeat, overruling, and a guest's rematch."""

import json

import pytest

from league.actions.match_days.closing import lock_sheet
from league.actions.sheets.deals import record_deal
from league.actions.sheets.links import replace_live_link
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.models import Player, Season, Sheet, SiteSettings
from league.queries.base.site import current_revision
from league.queries.sheets.record import outline_of, record_of, sheet_state
from league.rules.sheet import UNKNOWN, Entry
from tests.factories import FIVE, SeasonFactory, entry, friendly_sheet, play, season_sheet

pytestmark = pytest.mark.django_db
JSON = "application/json"


@pytest.mark.parametrize(
    "change",
    [
        lambda sheet: play(sheet, "28*, 20, 20, 20, 9"),
        lambda sheet: lock_sheet(sheet=sheet, by=COMMAND),
        lambda sheet: Player.objects.filter(name="Anna").update(name="Anni"),
        lambda sheet: Season.objects.update(closed=True),
    ],
)
def test_poll_is_304_until_this_sheets_state_changes(client, change):
    sheet = season_sheet(SeasonFactory())
    urls = [f"/api/sheets/{sheet.key}", f"/api/watch/{sheet.watch_key}"]
    etags = {url: client.get(url)["ETag"] for url in urls}

    def polled():
        return [client.get(url, headers={"If-None-Match": etags[url]}).status_code for url in urls]

    friendly_sheet("20, 21, 9")
    assert polled() == [304, 304]
    change(sheet)
    assert polled() == [200, 200]


def test_heartbeat_is_noted_without_a_new_revision(client):
    sheet, before = friendly_sheet(), current_revision().number

    assert client.post(f"/api/sheets/{sheet.key}/heartbeat").status_code == 204

    assert Sheet.objects.get().heard_at is not None
    assert current_revision().number == before


def test_overruling_corrects_once_and_only_the_history_that_was_seen(client):
    sheet = friendly_sheet()
    deal, _ = play(sheet, "20, 21, 9", "20, 21, 8")

    def patch(number, hands, epoch):
        body = {"id": deal.client_id, "hands": hands, "epoch": epoch}
        return client.patch(f"/api/sheets/{sheet.key}/deals/{number}", body, JSON).status_code

    assert patch(2, ["20", "21", "10"], epoch=0) == 409
    assert patch(1, ["20", "21", "12"], epoch=0) == 422
    assert [patch(1, ["20", "21", "10"], epoch=0) for _ in range(2)] == [200, 200]
    assert patch(1, ["20", "21", "11"], epoch=0) == 409
    lock_sheet(sheet=sheet, by=COMMAND)
    assert patch(1, ["20", "21", "11"], epoch=1) == 423

    assert [deal.entry for deal in record_of(sheet).deals] == [entry("20, 21, 10"), entry("20, 21, 8")]
    assert sheet.changes.filter(action="correct_deal").count() == 1


def test_guest_cannot_make_sheets_without_end_by_rematches(client):
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests_may_start": True})
    client.cookies["csrftoken"] = "a" * 32
    key = friendly_sheet().key
    for number in range(11):
        client.post(f"/api/sheets/{key}/events", {"id": f"ending-{number}", "event": "end"}, JSON)
        answer = client.post(f"/api/sheets/{key}/rematch")
        key = answer.json().get("key")

    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (429, "throttled")
    assert Sheet.objects.count() == 11


def test_live_link_leads_on_to_the_rematch_until_that_link_is_replaced(client):
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests_may_start": True})
    sheet = friendly_sheet(preset="bezirkswertung", players=FIVE, deals=1)
    play(sheet, "28*, 20, 20, 20, 9")
    url = f"/api/watch/{sheet.watch_key}"
    before = client.get(url)

    rematch = start_rematch(sheet=sheet, by=COMMAND)
    after = client.get(url, headers={"If-None-Match": before["ETag"]})

    assert (before.json()["rematch_watch_key"], after.json()["rematch_watch_key"]) == (
        None,
        rematch.watch_key,
    )
    assert rematch.key not in after.text
    replace_live_link(sheet=rematch, by=COMMAND)
    assert client.get(url).status_code == 404


def test_outline_gives_the_same_state_as_the_whole_record():
    sheet = friendly_sheet("28*, 20, HA HK H9", "-, 17*, 30.5")
    for number, entered in enumerate([Entry((), None, (0,)), Entry(("20", "21", "24"), UNKNOWN)], start=3):
        record_deal(sheet=sheet, number=number, deal_id=f"outline-{number}", entry=entered, by=COMMAND)
    sheet.deals.filter(number=2).update(corrected=True)

    assert json.dumps(sheet_state(outline_of(sheet))) == json.dumps(sheet_state(record_of(sheet)))
