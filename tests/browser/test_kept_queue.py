"""What waited on a phone under any release is sent by today's page."""

from tests.browser.table import Table
from tests.releases.kept import as_far_as, each_release, read, restore


@each_release
def test_kept_queue_arrives_and_its_draft_goes_on(release, open_page, client):
    kept = restore(release)
    phone, key = read(kept / "phone.json"), read(kept / "places.json")["open"]
    table = Table(open_page("/healthz"))
    table.page.evaluate("(kept) => { Object.assign(localStorage, kept); }", phone["storage"])

    table.page.goto(f"/t/{key}/")
    table.expect_deal(5)
    table.expect_sent()

    assert as_far_as(phone["arrived"], client.get(f"/api/sheets/{key}").json()) == phone["arrived"]

    table.tap('[data-card="H9"]')
    table.play("9")
    table.expect_deal(6)
    table.expect_sent()

    deals = client.get(f"/api/sheets/{key}").json()["deals"]
    assert [deal["hands"] for deal in deals[4:]] == [["27", "HA HK H9", "9", None]]
