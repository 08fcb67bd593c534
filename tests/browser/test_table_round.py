"""A round of several games, entered as places."""

from playwright.sync_api import expect

from tests.browser.helpers import serious_faults
from tests.browser.table import SMALL_SCREEN, Table, stored
from tests.factories import friendly_sheet
from tests.tournaments import StagePlan, draw, sheets_of, tournament


def go_out(table, *seats):
    for seat in seats:
        table.tap("#tie" if seat == "tie" else f'[data-out="{seat}"]')


def test_a_round_of_three_games_without_a_signal(open_page):
    day, _players = tournament(
        4, StagePlan("Vorrunde", round_length=3), rules={"place_points": [16, 12, 8, 4]}
    )
    [sheet] = sheets_of(draw(day))
    table = Table(open_page(sheet.table_url))
    page = table.page
    page.set_viewport_size(SMALL_SCREEN)
    table.set_signal(False)

    table.tap('[data-pad="places"]')
    go_out(table, 0, 1, 2)
    table.tap("#save")
    table.tap("#rematch")
    expect(page.locator("#top-bar h1")).to_have_text("Partie 2 von 3")

    # The first game was the other way round.
    table.choose("#game-before")
    table.undo()
    go_out(table, 0, 1, 2, 3, 3, 2, 1)
    table.tap("#save")
    table.tap("#rematch")
    expect(page.locator(".earlier")).to_have_text(["16 Pkt.", "12 Pkt.", "8 Pkt.", "4 Pkt."])

    go_out(table, 2, 3, "tie", 0)
    expect(page.locator("[data-out] b")).to_have_text(["Rang 2", "Rang 1", "Rang 3", "Rang 3"])
    assert serious_faults(page) == []
    table.tap("#save")
    table.tap("#rematch")
    go_out(table, 3, 2, 1)
    table.tap("#save")
    expect(page.locator(".so-far")).to_have_text(["44", "40", "22", "14"])
    expect(page.locator("#rematch")).to_have_count(0)
    table.confirm(sent=False)

    table.set_signal(True)
    table.expect_sent()
    games = list(sheet.table.sheets.order_by("position"))
    assert [stored(game)[0].places for game in games] == [(1, 2, 3, 4), (2, 1, 3, 3), (1, 2, 3, 4)]
    page.wait_for_url(f"**{games[2].table_url}")
    expect(page.locator("#next")).to_have_attribute("href", f"{games[2].table_url}next/")
    expect(page.locator("#hand_over .address")).to_contain_text(games[2].key)
    page.reload()
    expect(page.locator(".so-far")).to_have_text(["44", "40", "22", "14"])


def test_schnauz_with_24_cards_asks_for_the_cards_of_tied_triples(open_page):
    sheet = friendly_sheet(preset="schnauz", deck=24, max_players=7)
    table = Table(open_page(sheet.table_url))
    table.page.set_viewport_size(SMALL_SCREEN)
    expect(table.page.locator('[data-value="31"]')).to_contain_text("Schnauz")

    table.enter("30.5, 31, 30.5")
    expect(table.page.locator("#guidance")).to_contain_text("Anna")
    for card in ("HK", "SK", "EK", "H9", "S9", "E9"):
        table.tap(f'[data-card="{card}"]')

    expect(table.page.locator("#guidance")).to_have_text("Cilli zahlt.")
    table.tap("#save")
    expect(table.page.locator('[data-pad="values"]')).to_have_attribute("aria-pressed", "true")
