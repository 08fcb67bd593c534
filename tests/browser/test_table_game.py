"""Whole sheets, tapped on a phone."""

from playwright.sync_api import expect

from league.models import Sheet
from league.queries.sheets import record_of
from tests.browser.table import Table
from tests.factories import FIVE, SeasonFactory, entry, friendly_sheet, season_sheet


def stored(sheet):
    return [deal.entry for deal in record_of(sheet).deals]


def test_token_game_through_swimming_to_winner_undo_and_rematch(open_page):
    sheet = friendly_sheet(tokens=2)
    table = Table(open_page(sheet.table_url))
    page, said = table.page, table.page.locator("#guidance")
    rows = ["HA HK H9*, 20, 27", "Feuer, 30.5, 19", "31, 17, 26", "20, , 20*"]

    expect(table.seat(0)).to_contain_text("gibt")
    table.enter(rows[0])
    expect(table.seat(0).locator(".value")).to_have_text("30")
    expect(said).to_have_text("Bert zahlt.")
    table.tap("#save")
    expect(table.seat(1).get_by_role("img")).to_have_accessible_name("eine Marke")
    expect(table.seat(1)).to_contain_text("gibt")

    table.play(rows[1])
    expect(said).to_have_text("Spiel 2: Feuer! Cilli zahlt. Bert zahlt und schwimmt.")
    expect(table.seat(1)).to_contain_text("schwimmt")
    table.play(rows[2])
    expect(table.seat(1)).to_contain_text("draußen")
    table.play(rows[3])
    expect(table.seat(2)).to_contain_text("schwimmt")
    table.enter("30, , 28*")
    expect(said).to_have_text("Cilli ist draußen. Anna gewinnt!")
    table.tap("#save")
    expect(page.locator("#winner")).to_have_text("Anna gewinnt!")
    expect(page.locator(".places li")).to_have_text(["1.Anna", "2.Cilli", "3.Bert"])

    table.undo()
    table.tap('[data-seat="2"]')
    table.play("29")
    table.expect_sent()
    assert stored(sheet) == [*map(entry, rows), entry("30, , 29*")]

    table.tap("#rematch")
    table.expect_deal(1)
    assert page.url.endswith(Sheet.objects.get(previous=sheet).table_url)
    expect(table.seat(1)).to_contain_text("gibt")


def test_points_sheet_to_its_confirmed_totals(open_page):
    sheet = season_sheet(SeasonFactory(), players=FIVE, deals=2)
    table = Table(open_page(sheet.table_url))

    table.play("28*, 30.5, -, 20, 9")
    expect(table.page.locator(".total")).to_have_text(["29", "30½", "0", "20", "9"])
    table.play("?20, 20, 20, 11, 21")
    expect(table.page.locator(".places li")).to_have_text(
        ["1.Bert50½", "2.Anna49", "3.Dora31", "4.Emil30", "5.Cilli20"]
    )
    table.confirm()

    sheet.refresh_from_db()
    assert sheet.locked
    assert [stint.confirmed_halves for stint in sheet.stints.all()] == [98, 101, 40, 62, 60]
    expect(table.page.locator("#undo")).to_be_disabled()
