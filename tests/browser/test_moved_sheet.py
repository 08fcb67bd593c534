from playwright.sync_api import expect

from league.actions.corrections.moving import move_out_of_season
from league.actions.writing import COMMAND
from tests.browser.table import Table
from tests.factories import SeasonFactory, season_sheet


def test_phone_sends_its_waiting_deal_and_learns_that_the_sheet_no_longer_counts(open_page):
    sheet = season_sheet(SeasonFactory(name="Liga"))
    table = Table(open_page(sheet.table_url))
    expect(table.page.locator("#counts")).to_contain_text("Zählt für Liga")
    table.set_signal(False)
    table.play("28*, 27, 21, 18, 19")

    move_out_of_season(sheet=sheet, reason="nur zum Spaß", by=COMMAND)
    table.set_signal(True)

    table.expect_sent()
    expect(table.page.locator("#counts")).to_have_text("Freundschaftsspiel: zählt für keine Wertung")
    assert sheet.deals.count() == 1
